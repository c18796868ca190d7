"""A file, or a piece of one, as a page reads it."""

from collections.abc import Mapping
from typing import NamedTuple

from docs_hooks.markup.reference import Dialect


class Clip(NamedTuple):
    """The part of a file that an include takes."""

    start_line: int | None = None
    end_line: int | None = None
    start_after: str = ""
    end_before: str = ""

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "Clip | None":
        """The part that an include's options ask for; None for the whole file."""
        start, end = (options.get(name) for name in ("start-line", "end-line"))
        lines = (int(start) if start else None), (int(end) if end else None)
        clip = cls(*lines, options.get("start-after", ""), options.get("end-before", ""))
        return clip if clip != cls() else None

    def span(self, text: str) -> tuple[int, int]:
        """Empty if a marker is absent: Sphinx then includes nothing."""
        start, end = 0, len(text)
        if self.start_line or self.end_line is not None:
            lines = text.removesuffix("\n").split("\n")
            first, last, _ = slice(self.start_line, self.end_line).indices(len(lines))
            start = sum(map(len, lines[:first])) + first
            end = max(start, sum(map(len, lines[:last])) + last - 1)
        if self.start_after:
            found = text.find(self.start_after, start, end)
            start = found + len(self.start_after) if found >= 0 else end
        if self.end_before:
            end = max(text.find(self.end_before, start, end), start)
        return start, end


class Part(NamedTuple):
    """The page's own text, or a fragment that it includes."""

    page: str
    path: str
    dialect: Dialect
    clip: Clip | None = None
    # Options of the includes that lead here, each with the file that it was given for.
    options: Mapping[str, tuple[str, str]] = {}

    @property
    def key(self) -> tuple[str, Dialect, Clip | None]:
        return self.path, self.dialect, self.clip
