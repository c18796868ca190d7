"""TOML and JSON as values.

Their libraries give no positions, so they check the text and decode its strings, and one walk over
the valid text finds the rest. To that walk, JSON is an inline table with `:` for `=`.
"""

import re
from collections.abc import Callable
from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.markup.reference import Positions, check_depth
from docs_hooks.markup.values import ABSENT, Span, Value

_GAP = re.compile(r"(?:[\s,]++|#.*+)*+")
_STRING = (
    r'''"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{3,5}|"(?:[^"\\]++|\\.)*+"'''
    r"""|'''(?:[^']++|'(?!''))*+'{3,5}|'[^']*+'"""
)
_KEY = re.compile(rf"{_STRING}|[^\s.=\]]++")
_SCALAR = re.compile(rf"{_STRING}|[^\s,\]}}#]++(?: \d\d:[^\s,\]}}#]++)?")
_TAGS = {"true": "bool", "false": "bool", "null": "null"}


def parse(text: str, path: str, syntax: str) -> Value:
    try:
        if syntax == "json":
            import json

            if not text.strip():
                return ABSENT
            json.JSONDecoder().raw_decode(text.lstrip())  # Hugo ignores what follows
            return _Walk(text, path, json.loads).value(0)
        import tomli  # Zensical takes TOML 1.1, which the standard library does not

        tomli.loads(text)
        return _Walk(text, path, lambda string: tomli.loads(f"a = {string}")["a"]).document()
    except ValueError as error:
        raise Unreadable(f"is not valid {syntax.upper()}: {error}") from None
    except RecursionError:
        check_depth(len(text))
        raise


class _Walk:
    def __init__(self, text: str, path: str, decode: Callable[[str], Any]) -> None:
        self._text, self._path, self._decode = text, path, decode
        self._positions = Positions(text)
        self._offset = 0

    def _peek(self) -> str:
        """The next character that is not blank, a comma or in a comment."""
        self._match(_GAP)
        return self._text[self._offset : self._offset + 1]

    def _match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._offset)
        assert found
        self._offset = found.end()
        return found[0]

    def _take(self, mark: str) -> bool:
        self._peek()
        is_next = self._text.startswith(mark, self._offset)
        self._offset += len(mark) if is_next else 0
        return is_next

    def _here(self) -> tuple[int, int]:
        return self._positions.at(self._offset)

    def document(self) -> Value:
        root = section = Value({}, "", Span(self._path, 1, 1, 1, 1))
        depth = 0
        while self._peek():
            start = self._here()
            closing = "]]" if self._take("[[") else "]" if self._take("[") else ""
            if closing:
                keys = self._keys(0)
                self._take(closing)
                section, depth = _section(root, keys, is_item=closing == "]]"), len(keys)
                section.span = Span(self._path, *start)
            else:
                self._entry(section, depth)
            end_line, end_column = self._here()
            section.span = section.span._replace(end_line=end_line, end_column=end_column)
        return root

    def _keys(self, depth: int) -> list[Value]:
        keys: list[Value] = []
        while not keys or self._take("."):
            keys.append(self._scalar(_KEY))
            check_depth(depth + len(keys))
        return keys

    def _entry(self, table: Value, depth: int) -> None:
        *parents, key = self._keys(depth)
        self._offset += 1  # the = or :
        value = self.value(depth + len(parents) + 1)
        value.key_span = key.span
        _section(table, parents).table()[key.string()] = value

    def value(self, depth: int) -> Value:
        check_depth(depth)
        opening = self._peek()
        if opening not in "[{":
            scalar = self._scalar(_SCALAR)
            return scalar.with_data(None) if scalar.tag == "null" else scalar
        start = self._here()
        self._offset += 1
        value = Value([] if opening == "[" else {})
        while not self._take("]" if value.is_list else "}"):
            if value.is_list:
                value.items().append(self.value(depth + 1))
            else:
                self._entry(value, depth)
        value.span = Span(self._path, *start, *self._here(), opening)
        return value

    def _scalar(self, pattern: re.Pattern[str]) -> Value:
        first, start = self._peek(), self._here()
        text = written = self._match(pattern)
        quote = "" if first not in "\"'" else first * 3 if written[:3] == first * 3 else first
        is_verbatim = "\\" not in written and "\n" not in written
        if quote:
            text = written[len(quote) : -len(quote)] if is_verbatim else self._decode(written)
        span = Span(self._path, *start, *self._here(), quote, is_verbatim)
        return Value(text, "str" if quote else _tag(text), span)


def _tag(word: str) -> str:
    if re.match(r"\d+[-:]\d", word):
        return "timestamp"
    return _TAGS.get(word, "int" if re.fullmatch(r"[-+\d_]+|0[xob].*", word) else "float")


def _section(table: Value, keys: list[Value], *, is_item: bool = False) -> Value:
    """The table that dotted keys name, made if need be. `[[name]]` adds one to a list."""
    for key in keys:
        adds_item = is_item and key is keys[-1]
        new = Value([] if adds_item else {}, "", key.span._replace(style=""), key_span=key.span)
        table = table.table().setdefault(key.string(), new)
        if adds_item:
            table.items().append(Value({}))
        table = table.items()[-1] if table.is_list else table
    return table
