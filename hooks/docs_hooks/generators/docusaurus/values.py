"""What a piece of JavaScript is worth, as far as that can be told without running it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from docs_hooks.markup.markdown.scanner import Offsets
from docs_hooks.markup.reference import Kind, Positions, Ref

# How a path starts that is absolute, as one made from `__dirname` is.
ROOT = "\0/"


class Source:
    """A parsed file. The parser counts bytes, and findings count characters."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.data = text.encode("utf-8", "replace")

    @cached_property
    def _positions(self) -> Positions:
        return Positions(self.text)

    @cached_property
    def _offset(self) -> Offsets:
        return Offsets(self.data.decode())

    def at(self, byte: int) -> tuple[int, int]:
        return self._positions.at(self._offset(byte))

    def holds(self, text: str, byte: int) -> bool:
        """False where the parser saw a stand-in for a byte that is not UTF-8."""
        return self.text.startswith(text, self._offset(byte))

    def between(self, start: int, end: int) -> str:
        return self.data[start:end].decode()


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.between(self.start, self.end)


class Value(NamedTuple):
    data: "str | bool | Sequence[Value] | Mapping[str, Value] | None" = None
    # Computed: wholly if there is no data, and otherwise it may have more keys or items.
    is_open: bool = False
    span: Span | None = None
    choices: "Sequence[Value]" = ()  # what a condition picks from
    module: str = ""  # the package, or the file as `./` and its path, that it was imported from

    @property
    def is_absent(self) -> bool:
        return self.data is None and not self.is_open

    @property
    def text(self) -> str | None:
        return self.data if isinstance(self.data, str) else None

    @property
    def items(self) -> "Sequence[Value]":
        return self.data if isinstance(self.data, list) else ()

    @property
    def table(self) -> "Mapping[str, Value]":
        return self.data if isinstance(self.data, dict) else {}

    @property
    def strings(self) -> list[str] | None:
        """A string or a list of them; None unless all are known."""
        texts = [item.text for item in (self.items if isinstance(self.data, list) else [self])]
        return None if self.is_open or None in texts else list(map(str, texts))

    def get(self, *keys: str) -> "Value":
        value = self
        for key in keys:
            value = value.table.get(key, UNKNOWN if value.is_open else ABSENT)
        return value

    def alternatives(self) -> "Iterator[Value]":
        yield from self.choices or [self]

    def located(self) -> tuple[str, Ref] | None:
        """A string as a reference, with its file. Only a plain literal can be rewritten."""
        if self.text is None or self.span is None:
            return None
        source, start, _ = self.span
        written = self.span.text
        is_quoted = written[1:-1] == self.text and written[0] in "'\"`"
        is_literal = (is_quoted or written == self.text) and "\n" not in written
        start += is_quoted
        raw = self.text * (is_literal and source.holds(self.text, start))
        ref = Ref(Kind.TEXT, self.text, *source.at(start), raw)
        return source.path, ref


ABSENT, UNKNOWN = Value(), Value(is_open=True)
