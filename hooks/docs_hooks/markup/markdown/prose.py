"""The prose of a Markdown text: what the parser's events leave over."""

from collections.abc import Callable, Iterable
from typing import Any

from docs_hooks.base.regex import deferred
from docs_hooks.markup import malformed
from docs_hooks.markup.malformed import Form, Passage, Piece, Where
from docs_hooks.markup.markdown.malformed_links import UNDEFINED_REFERENCE
from docs_hooks.markup.reference import Kind, Positions, Ref

_LEAVES = {
    "Code": Where.CODE,
    "InlineHtml": Where.HTML,
    **dict.fromkeys(("InlineMath", "DisplayMath", "FootnoteReference"), Where.HIDDEN),
}
_CONTAINERS = {
    "Link": Where.LINK,
    "Image": Where.LINK,
    "HtmlBlock": Where.HTML,
    "CodeBlock": Where.HIDDEN,
}
# The parser has no event for a definition, which also serves as a comment: `[//]: # (text)`.
_DEFINITION = deferred(r"(?m)^(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+\[(?!\^)([^\[\]\n]++)\]:.*")
_NOT_SHOWN = deferred(r"(?i)\s*+<(?:!--|script|style|pre|code|textarea)")
_CODE_ELEMENT = deferred(r"(?i)<(code|kbd|samp|tt)\b[^<>]*+>([^<\n]++)</\1>")


class Prose:
    """`masked` is `text` as the parser sees it, and `span_of` gives an event's offsets in it."""

    def __init__(
        self,
        text: str,
        masked: str,
        span_of: Callable[[Any], tuple[int, int]],
        events: Iterable[tuple[Any, Any]],
    ) -> None:
        self._text, self._masked, self._span_of = text, masked, span_of
        self._positions = Positions(text)
        self._pieces: list[Piece] = []
        self._done = 0  # in bytes, as events count
        self._heading_lines: set[int] = set()
        self._has_references = False  # whether some `[text][name]` or `[name]` resolves
        for event, span in events:
            is_passed = isinstance(event, str) or "Text" in event or "End" in event
            if not (is_passed or span["start"] < self._done):
                self._take(event, span)

    def _take(self, event: dict[str, Any], span: Any) -> None:
        ((kind, value),) = event.items()
        tag = next(iter(value)) if isinstance(value, dict) else value
        where = _CONTAINERS.get(tag) if kind == "Start" else _LEAVES.get(kind)
        if where:
            start, end = self._span_of(span)
            is_hidden = where is Where.HTML and _NOT_SHOWN.match(self._masked, start, end)
            self._pieces.append(Piece(Where.HIDDEN if is_hidden else where, start, end))
            if kind == "InlineHtml" and (code := _CODE_ELEMENT.match(self._masked, start)):
                self._pieces.append(Piece(Where.HIDDEN, *code.span(2)))
            self._done = span["end"]
            self._has_references |= where is Where.LINK and bool(value[tag]["id"])
        elif kind == "Start" and tag == "Heading":
            self._heading_lines.add(self._positions.at(self._span_of(span)[0])[0])

    def malformed_links(self, forms: list[Form]) -> list[Ref]:
        lines = _DEFINITION.finditer(self._masked) if "]:" in self._masked else ()
        definitions = (Piece(Where.DEFINITION, line.start(1) - 1, line.end()) for line in lines)
        pieces = _outermost([*definitions, *self._pieces])
        passage = Passage("markdown", self._masked, pieces, self._place, self._accepts)
        return list(malformed.links(passage, forms))

    def without_tags(self, refs: list[Ref]) -> list[Ref]:
        """In a page where no reference resolves, `[lid][wip]` is not meant as one."""
        # A directive's body is parsed apart, so there even a sound reference seems undefined.
        unresolved = {ref.options["name"] for ref in refs if _is_reference(ref)}
        if self._has_references or not unresolved or unresolved & self._defined():
            return refs
        return [ref for ref in refs if not _is_reference(ref)]

    def _defined(self) -> set[str]:
        return set(map(str.lower, _DEFINITION.findall(self._masked)))

    def _place(self, start: int, end: int) -> Ref:
        written = self._text[start:end]
        return Ref(Kind.TEXT, written, *self._positions.at(start), written)

    def _accepts(self, start: int, end: int, _: str) -> bool:
        """A heading's anchor would change, and a stand-in may hide anything."""
        is_as_written = self._text[start:end] == self._masked[start:end]
        return is_as_written and self._positions.at(start)[0] not in self._heading_lines


def _outermost(pieces: list[Piece]) -> list[Piece]:
    """In order. One that starts inside another becomes part of it."""
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda it: it.start):
        if kept and piece.start < kept[-1].end:
            kept[-1] = kept[-1]._replace(end=max(kept[-1].end, piece.end))
        else:
            kept.append(piece)
    return kept


def _is_reference(ref: Ref) -> bool:
    return ref.options.get("form") == UNDEFINED_REFERENCE.name
