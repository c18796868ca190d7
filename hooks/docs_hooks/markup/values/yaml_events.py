"""YAML as values. Nothing is constructed, so tags such as `!!python/name` load and never run."""

import re
from typing import Any

import yaml

from docs_hooks.base.errors import Unreadable
from docs_hooks.markup.reference import Positions, check_depth
from docs_hooks.markup.values import ABSENT, UNKNOWN, Span, Value

_LOADER: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# YAML counts these as line ends. Editors, git and our findings do not.
_OTHER_BREAKS = "\x85\u2028\u2029"
_STRAY_BYTE = "\ufffd"
_STANDARD = "tag:yaml.org,2002:"
# Aliases of aliases multiply. Once they have repeated this many values, further ones are unknown.
_MOST_REPEATED = 100_000


def parse(text: str, path: str) -> Value:
    text = text if text.isascii() else re.sub("[\ud800-\udfff]", _STRAY_BYTE, text)
    try:
        return _Composer(text, path).first_document()
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = f"{getattr(error, 'problem', '')}, line {mark.line + 1}" if mark else error
        raise Unreadable(f"is not valid YAML: {cause}") from None


class _Composer:
    """PyYAML's own recurses in C, where too deep a file would crash the process."""

    def __init__(self, text: str, path: str) -> None:
        self._loader, self._path = _LOADER(text), path
        self._positions = Positions(text)
        self._line_starts: list[int] = []
        if any(char in text for char in _OTHER_BREAKS):
            ends = re.finditer(f"\r\n|[\r\n{_OTHER_BREAKS}]|\\Z", text)
            self._line_starts = [0, *(end.end() for end in ends)]
        self._anchors: dict[str, tuple[Value, int, int]] = {}  # each with its size and height
        self._count = self._repeated = self._deepest = 0
        self._end = 0, 0  # of what was read last

    def first_document(self) -> Value:
        self._loader.get_event()
        if isinstance(self._loader.get_event(), yaml.StreamEndEvent):
            return ABSENT
        value = self._value(0)
        while self._loader.get_event():
            pass  # an error may still follow
        return value

    def _at(self, mark: Any) -> tuple[int, int]:
        if self._line_starts:
            return self._positions.at(self._line_starts[mark.line] + mark.column)
        return mark.line + 1, mark.column + 1

    def _value(self, depth: int) -> Value:
        event = self._loader.get_event()
        start, self._end = self._at(event.start_mark), self._at(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        check_depth(depth)
        count, deepest = self._count, self._deepest
        self._count, self._deepest = count + 1, depth
        if isinstance(event, yaml.ScalarEvent):
            value = self._scalar(event, start)
        else:
            value = self._collection(event, start, depth)
        if event.tag and event.tag != "!":
            value.is_computed = event.tag.startswith("!") or ":python/" in event.tag
            value.tag = event.tag.removeprefix(_STANDARD)
        if value.tag == "null":
            value.data = None
        if event.anchor:
            self._anchors[event.anchor] = value, self._count - count, self._deepest - depth
        self._deepest = max(deepest, self._deepest)
        return value

    def _alias(self, event: Any, depth: int) -> Value:
        if event.anchor not in self._anchors:
            raise yaml.MarkedYAMLError(None, None, "found undefined alias", event.start_mark)
        value, size, height = self._anchors[event.anchor]
        if self._repeated + size > _MOST_REPEATED:
            value, size, height = UNKNOWN, 1, 0
        check_depth(depth + height)
        self._count += size
        self._repeated += size
        self._deepest = max(self._deepest, depth + height)
        return value.with_data(value.data)

    def _scalar(self, event: Any, start: tuple[int, int]) -> Value:
        text, style = event.value, event.style or ""
        end = start[0], start[1] + len(text) + 2 * len(style)
        is_verbatim = self._end == end and _STRAY_BYTE not in text
        tag = self._loader.resolve(yaml.ScalarNode, text, event.implicit).removeprefix(_STANDARD)
        return Value(text, tag, Span(self._path, *start, *self._end, style, is_verbatim))

    def _collection(self, event: Any, start: tuple[int, int], depth: int) -> Value:
        if event.anchor:
            self._anchors[event.anchor] = UNKNOWN, 1, 0  # what a value that holds itself sees
        parts = []
        while not isinstance(self._loader.peek_event(), yaml.CollectionEndEvent):
            parts.append(self._value(depth + 1))
        closing = self._loader.get_event()
        is_list, style = isinstance(event, yaml.SequenceStartEvent), ""
        if event.flow_style:
            self._end, style = self._at(closing.end_mark), "[" if is_list else "{"
        span = Span(self._path, *start, *self._end, style)
        return Value(parts if is_list else _table(parts), "", span)


def _table(parts: list[Value]) -> dict[str, Value]:
    """From keys and values in turn. What `<<` merges in yields to what is already there."""
    table: dict[str, Value] = {}
    merged: list[Value] = []
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if key.tag == "merge":
            merged += value.as_list()
        elif not (key.is_list or key.is_table):
            value.key_span = key.span
            table[str(key.data or "")] = value
    for other in merged:
        table |= {key: value for key, value in other.table().items() if key not in table}
    return table
