"""Adding an entry to a list or a table in the style of its neighbour, and dropping one.

An entry is an item, or a key with its value. The rules hold for YAML, TOML, JSON, Python and
JavaScript alike. Where there is no safe way to make a change, there are no edits.
"""

import json
import re
from collections.abc import Iterable, Mapping

from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import Span, Value
from docs_hooks.model.lines import Lines

_COMMENT = r"(?:#|//)[^\n]*+"
_MARGIN = r"[ \t]*+(?:- ++)?"
_LINE_END = rf"[ \t]*+(,?)[ \t]*+(?:{_COMMENT})?(?:\n|\Z)"
_SEPARATOR = rf"(?:\s|{_COMMENT})*+[,\]}}]"


def quoted(path: str, mark: str) -> str:
    """In these quotes, or in none, if that will do. A JSON string is good in every syntax."""
    if not mark and re.fullmatch(r"(?=.*(?:/|\.[a-z]))[\w/][\w./~+-]*", path):
        return path
    is_literal = mark == "'" and not re.search(r"['\\]", path)
    return f"'{path}'" if is_literal else json.dumps(path, ensure_ascii=False)


def value_at(ref: Ref, values: Iterable[Value]) -> Value:
    """The one of them that the reference was made from."""
    return next(it for it in values if it.ref()._replace(spelling=ref.spelling) == ref)


class Entry:
    def __init__(self, lines: Lines, value: Value, *, in_brackets: bool) -> None:
        """`in_brackets` says that commas part it from its neighbours, and not line ends."""
        self._lines, self._in_brackets = lines, in_brackets
        self._first = first = value.key_span if value.key_span.line else value.span
        self._last = value.span
        self._start, self._end = self._offsets(first)[0], self._offsets(value.span)[1]
        self._before, self._after = lines[first.line][: first.column - 1], lines.text[self._end :]
        self._starts_line = re.fullmatch(_MARGIN, self._before)
        self._line_end = re.match(_LINE_END, self._after)

    def _offsets(self, span: Span) -> tuple[int, int]:
        def offset(line: int, column: int) -> int:
            return sum(len(self._lines[above]) + 1 for above in range(1, line)) + column - 1

        return offset(span.line, span.column), offset(span.end_line, span.end_column)

    @property
    def _is_whole(self) -> bool:
        """False for a YAML alias, and for a value in parentheses or in an expression."""
        if self._in_brackets:
            return self._start < self._end and bool(re.match(_SEPARATOR, self._after))
        return self._start < self._end and bool(self._starts_line and self._line_end)

    def followed_by_copy(self, paths: Mapping[Span, str], gap: str = "\n") -> list[Edit]:
        """The copy has these paths in place of the entry's own keys or values."""
        lines, last = self._lines, self._last
        text = lines.text[: self._end]
        for span, path in sorted(paths.items(), reverse=True):
            start, end = self._offsets(span)
            is_inside = span.path == last.path and self._start <= start < end <= self._end
            if not (is_inside and path.isprintable()) or span.style in ("|", ">"):
                return []
            quote = re.search("['\"`]", text[start:end])
            mark = quote[0] if quote else '"' * bool(span.style or lines.path.endswith(".toml"))
            text = text[:start] + quoted(path, mark) + text[end:]
        if not self._is_whole:
            return []
        copy, comma = text[self._start :], self._line_end[1] if self._line_end else ""
        if self._starts_line and (comma or not self._in_brackets):
            return [lines.appended(last.end_line, gap + self._before + copy + comma)]
        copy = f",\n{self._before}{copy}" if self._starts_line else f", {copy}"
        new = copy.replace("\n", lines.line_end)
        return [Edit(lines.path, last.end_line, last.end_column, "", new)]

    def dropped(self) -> list[Edit]:
        lines, first, last = self._lines, self._first, self._last
        text = lines.text[self._start : self._end]
        if not self._is_whole or re.search(r"(?:^|\s)&", text):  # a YAML anchor may be in use
            return []
        if self._starts_line and self._line_end:
            # The entry before it would be left with a comma, or the next with two.
            is_risky = lines.path.endswith(".json") or self._after.lstrip().startswith(",")
            if is_risky and not self._line_end[1]:
                return []
            return list(map(lines.dropped, range(first.line, last.end_line + 1)))
        text = text.replace("\n", lines.line_end)
        if comma := re.match(r" *+, *+", self._after):
            return [Edit(lines.path, first.line, first.column, text + comma[0], "")]
        if comma := re.search(r", *+$", self._before):
            return [Edit(lines.path, first.line, comma.start() + 1, comma[0] + text, "")]
        return []
