"""Where an edit put a file's lines, and the ranges of them that pages select."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

_MOST_COMPARED = 20_000  # lines; difflib needs quadratic time


class LineMap:
    """Lines count from 1."""

    def __init__(self, old_text: str, new_text: str) -> None:
        self._old = old_text.removesuffix("\n").split("\n")
        self._new = new_text.removesuffix("\n").split("\n")

    def line(self, number: int) -> int | None:
        """Where an old line is now; None if it was removed."""
        place, is_certain = self._places.get(number, (None, False))
        return place if is_certain else None

    def span(self, first: int | None, last: int | None) -> tuple[int | None, int | None] | None:
        """Where a range is now; None if it moved, and an end was removed. An open end stays so."""
        if first and last:
            return self._closed_span(first, last)
        # Such a range is meant to leave out the lines above it, and to take whatever follows them.
        if first and all(self._places.get(n, (0,))[0] == n for n in range(1, first)):
            return first, None
        span = self._closed_span(first or last or 0, first or last or 0)
        return span and (first and span[0], last and span[1])

    def _closed_span(self, first: int, last: int) -> tuple[int, int] | None:
        block = self._old[first - 1 : last]
        if first < 1 or not block or block == self._new[first - 1 : last]:
            return first, last
        end = first + len(block) - 1  # a range may run past the end of the file
        if all(self._places.get(n, (0,))[0] == n for n in range(first, end + 1)):
            return first, last
        copies = list(_starts(block, self._new))
        start, stop = self.line(first), self.line(end)
        if len(copies) == 1 and len(list(_starts(block, self._old))) == 1:
            start, stop = copies[0], copies[0] + end - first
        return (start, stop if end == last else max(stop, last)) if start and stop else None

    @cached_property
    def _places(self) -> dict[int, tuple[int, bool]]:
        """Each line's new number, and whether it is certain. A reworded line keeps its place."""
        old, new = self._old, self._new
        head = _common_length(old, new)
        tail = _common_length(old[head:][::-1], new[head:][::-1])
        places = {n: (n, True) for n in range(1, head + 1)}
        places |= {len(old) - n: (len(new) - n, True) for n in range(tail)}
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        if max(len(old), len(new)) > _MOST_COMPARED:
            return places | {n: (n, False) for n in range(head + 1, head + len(old) + 1)}
        for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            is_certain = end - start == new_end - new_start
            for index, new_index in zip(range(start, end), range(new_start, new_end), strict=False):
                places[head + index + 1] = head + new_index + 1, is_certain
        return places


def _starts(block: list[str], lines: list[str]) -> Iterator[int]:
    for index, line in enumerate(lines):
        if line == block[0] and lines[index : index + len(block)] == block:
            yield index + 1


def _common_length(old: list[str], new: list[str]) -> int:
    differing = (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))
