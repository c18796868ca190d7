"""Settings and front matter as values that know where they are written, whatever the syntax."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from docs_hooks.markup.reference import Kind, Ref

Plain = tuple[Any, ...]  # a value as nothing but tuples, lists, dicts, strings, numbers and None
_TRUE, _FALSE = ("true", "yes", "on"), ("false", "no", "off")


class Span(NamedTuple):
    """Where a value is written, with its quotes or brackets. Lines and columns count from 1."""

    path: str = ""
    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0  # the column after its last character
    style: str = ""  # the quote or bracket that opens it, or YAML's | or >
    is_verbatim: bool = False  # a scalar that stands on one line, without escapes

    @property
    def lines(self) -> range:
        return range(self.line, self.end_line + (self.end_column > 1))


NOWHERE = Span()


class Value:
    """A scalar, a list or a table. Only an absent value is false, and values are never changed.

    A scalar's `data` is always text, and its `tag` says how the syntax types it: str, bool, int,
    float, timestamp or null. A computed value is known only at build time, wholly or in part, and
    its `tag` says how, as in `!ENV`.
    """

    __slots__ = ("data", "is_computed", "key_span", "span", "tag")

    def __init__(
        self,
        data: "str | list[Value] | dict[str, Value] | None" = None,
        tag: str = "",
        span: Span = NOWHERE,
        is_computed: bool = False,
        key_span: Span = NOWHERE,
    ) -> None:
        self.data, self.tag, self.span = data, tag, span
        self.is_computed, self.key_span = is_computed, key_span

    def __repr__(self) -> str:
        return f"Value({self.data!r}, {self.tag!r})"

    def __bool__(self) -> bool:
        return self.data is not None or self.is_computed or self.tag == "null"

    def __getitem__(self, key: str) -> "Value":
        return self.table().get(key, UNKNOWN if self.is_computed else ABSENT)

    def __contains__(self, key: str) -> bool:
        return key in self.table()

    def __iter__(self) -> "Iterator[Value]":
        return iter(self.items())

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.data, str) and not self.is_computed

    @property
    def is_list(self) -> bool:
        return isinstance(self.data, list)

    @property
    def is_table(self) -> bool:
        return isinstance(self.data, dict)

    def get(self, *keys: str) -> "Value":
        value = self
        for key in keys:
            value = value[key]
        return value

    def string(self, default: str = "") -> str:
        return self.data if isinstance(self.data, str) and not self.is_computed else default

    def strings(self) -> list[str]:
        """The text of this scalar or of each one in this list, less those that are empty."""
        return [text for item in self.as_list() if (text := item.string())]

    def flag(self) -> bool | None:
        """None unless this is one of YAML's words for true or false."""
        word = self.string().lower()
        return word in _TRUE if word in _TRUE + _FALSE else None

    def items(self) -> "list[Value]":
        return self.data if isinstance(self.data, list) else []

    def as_list(self) -> "list[Value]":
        """For a setting that takes one thing or a list of them."""
        if isinstance(self.data, list):
            return self.data
        return [self] if self and self.tag != "null" else []

    def table(self) -> "dict[str, Value]":
        return self.data if isinstance(self.data, dict) else {}

    def entries(self) -> "list[tuple[Value, Value]]":
        """A table's keys, as scalars with positions, each with its value."""
        return [(Value(key, "str", value.key_span), value) for key, value in self.table().items()]

    def leaves(self, key: str = "") -> "Iterator[tuple[str, Value]]":
        """Each scalar or computed value in document order, with its key ("" in a list)."""
        if self.is_computed or not (self.is_list or self.is_table):
            yield from [(key, self)] if self else []
            return
        for item in self.items():
            yield from item.leaves()
        for name, value in self.table().items():
            yield from value.leaves(name)

    def ref(self, kind: Kind = Kind.TEXT) -> Ref:
        span, text = self.span, self.string()
        column = span.column + len(span.style) if span.style[:1] in "'\"`" else span.column
        return Ref(kind, text, span.line, column, text if span.is_verbatim else "")

    def with_data(self, data: "str | list[Value] | dict[str, Value] | None") -> "Value":
        return Value(data, self.tag, self.span, self.is_computed, self.key_span)

    def with_lower_keys(self) -> "Value":
        if isinstance(self.data, dict):
            return self.with_data({k.lower(): v.with_lower_keys() for k, v in self.data.items()})
        return self.with_data([item.with_lower_keys() for item in self]) if self.is_list else self

    def over(self, under: "Value") -> "Value":
        """This value where it is present, else `under`. Tables are merged key by key."""
        if not (self.is_table and under.is_table):
            return self or under
        own = {
            key: value.over(under.table().get(key, ABSENT)) for key, value in self.table().items()
        }
        return self.with_data(under.table() | own)

    def bare(self) -> Any:
        """Only the text, lists and dicts, to compare values wherever they are written."""
        if isinstance(self.data, dict):
            return {key: value.bare() for key, value in self.data.items()}
        return [item.bare() for item in self] if self.is_list else self.data

    def to_plain(self) -> Plain:
        data: Any = self.data
        if isinstance(data, dict):
            data = {key: value.to_plain() for key, value in data.items()}
        elif isinstance(data, list):
            data = [item.to_plain() for item in data]
        return data, self.tag, tuple(self.span), self.is_computed, tuple(self.key_span)

    @staticmethod
    def from_plain(plain: Plain) -> "Value":
        data, tag, span, is_computed, key_span = plain
        if isinstance(data, dict):
            data = {key: Value.from_plain(value) for key, value in data.items()}
        elif isinstance(data, list):
            data = list(map(Value.from_plain, data))
        return Value(data, tag, Span._make(span), is_computed, Span._make(key_span))


ABSENT, UNKNOWN = Value(), Value(is_computed=True)


def parse(text: str, path: str = "", syntax: str = "") -> Value:
    """The value of a file, whose syntax (yaml, toml or json) goes by its suffix unless given."""
    syntax = syntax or path.rpartition(".")[2]
    if syntax in ("toml", "json"):
        from docs_hooks.markup.values import toml_json

        return toml_json.parse(text, path, syntax)
    from docs_hooks.markup.values import yaml_events

    return yaml_events.parse(text, path)
