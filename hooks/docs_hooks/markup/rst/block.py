"""A rectangle of reStructuredText that remembers where it stands in its file."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from docs_hooks.markup.reference import Kind, Ref, Spelling

_new = tuple.__new__  # twice as fast as calling the class
_TEXT, _AS_IS = Kind.TEXT, Spelling.AS_IS


class Block(NamedTuple):
    lines: list[str]  # tabs expanded, trailing blanks and the margins removed
    margins: list[int]
    top: int  # the index of the first line in `source`
    source: list[str]  # the file's lines as they are
    rigid: bool = False  # in a table, where a line's length matters

    @classmethod
    def of(cls, text: str) -> "Block":
        source = lines = text.split("\n")
        if "\t" in text or "\f" in text or "\v" in text:
            lines = [line.replace("\f", " ").replace("\v", " ").expandtabs() for line in lines]
        return cls(list(map(str.rstrip, lines)), [0] * len(lines), 0, source)

    def indented_end(self, start: int, indent: int = 1) -> int:
        """The first line from `start` on that is neither blank nor indented by `indent`."""
        lines, prefix = self.lines, " " * indent
        for index in range(start, len(lines)):
            if lines[index] and not lines[index].startswith(prefix):
                return index
        return len(lines)

    def blank_from(self, start: int) -> int:
        try:
            return self.lines.index("", start)
        except ValueError:
            return len(self.lines)

    def part(self, start: int, end: int, *, rigid: bool = False) -> "Block":
        lines, margins = self.lines[start:end], self.margins[start:end]
        return _new(Block, (lines, margins, self.top + start, self.source, rigid or self.rigid))

    def inner(
        self, start: int, end: int, first: int | None = None, rest: int | None = None
    ) -> "Block":
        """Lines `start` to `end`, less `first` columns of the first and `rest` of the others.

        `rest` defaults to the indent that those lines share, and `first` to `rest`.
        """
        lines = self.lines[start:end]
        if rest is None:
            others = lines if first is None else lines[1:]
            rest = min([len(line) - len(line.lstrip(" ")) for line in others if line] or [0])
        inner = [line[rest:] for line in lines]
        margins = [margin + rest for margin in self.margins[start:end]]
        if first is not None:
            inner[0], margins[0] = lines[0][first:], self.margins[start] + first
        return _new(Block, (inner, margins, self.top + start, self.source, self.rigid))

    def text_at(self, index: int, column: int, text: str) -> Ref:
        """`text`, which starts at that place in the block."""
        lines, margins, top, source, rigid = self
        line, start = source[top + index], margins[index] + column
        has_tabs = _has_tabs(line)
        if has_tabs:
            start = _before_expansion(line, start)
        raw = text if line.startswith(text, start) and not (has_tabs and rigid) else ""
        edge = margins[index] + len(lines[index]) + 1 if rigid else 0
        return _new(Ref, (_TEXT, text, top + index + 1, start + 1, raw, _AS_IS, edge, True, {}, ()))

    def texts(self) -> list[Ref]:
        """Each line that is not blank."""
        return [self.text_at(index, 0, line) for index, line in enumerate(self.lines) if line]

    def text(self) -> Ref | None:
        """All of the block's text, placed at its first character."""
        for index, line in enumerate(self.lines):
            if line:
                text = "\n".join(self.lines[index:]).strip()
                return self.text_at(index, len(line) - len(line.lstrip()), text)
        return None


@lru_cache(maxsize=1)  # searching a long line again for each of its references would be quadratic
def _has_tabs(line: str) -> bool:
    return "\t" in line


def _before_expansion(line: str, column: int) -> int:
    """The index in `line` of what stands at `column` once its tabs are expanded."""
    high = min(column, len(line))
    if high > 1000:  # no editor shows it, and asking for each reference would be quadratic
        return high
    return bisect_left(range(high), column, key=lambda index: len(line[:index].expandtabs()))
