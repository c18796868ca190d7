"""The prose of a Markdown text: what the parser's events leave over."""

from functools import partial

from docs_hooks.base.regex import deferred
from docs_hooks.markup import malformed
from docs_hooks.markup.malformed import Form, Passage, Piece, Where
from docs_hooks.markup.markdown.malformed_links import FORMS, UNDEFINED_REFERENCE
from docs_hooks.markup.markdown.masks import MARGIN
from docs_hooks.markup.markdown.names import Element
from docs_hooks.markup.reference import Kind, Positions, Ref

PLACES = {
    "Code": Where.CODE,
    "Heading": Where.PROSE,
    **dict.fromkeys(("Link", "Image"), Where.LINK),
    **dict.fromkeys(("InlineHtml", "HtmlBlock"), Where.HTML),
    **dict.fromkeys(("InlineMath", "DisplayMath", "FootnoteReference"), Where.HIDDEN),
    **dict.fromkeys(("CodeBlock", "Fence"), Where.HIDDEN),
}
# The parser has no event for a definition, which also serves as a comment: `[//]: # (text)`.
_DEFINITION = deferred(rf"(?m)^{MARGIN}\[(?!\^)([^\[\]\n]++)\]:.*")
_NOT_SHOWN = deferred(r"(?i)\s*+<(?:!--|script|style|pre|code|textarea)")
_CODE_ELEMENT = deferred(r"(?i)<(code|kbd|samp|tt)\b[^<>]*+>([^<\n]++)</\1>")
likely_forms = partial(malformed.likely, FORMS)


class Prose:
    """`masked` is `text` as the parser sees it."""

    def __init__(self, text: str, masked: str, elements: list[Element]) -> None:
        self._text, self._masked = text, masked
        self._positions = Positions(text)
        self._pieces: list[Piece] = []
        self._heading_lines: set[int] = set()
        for name, start, end in elements:
            if name == "Heading":
                self._heading_lines.add(self._positions.at(start)[0])
                continue
            is_hidden = PLACES[name] is Where.HTML and _NOT_SHOWN.match(masked, start, end)
            self._pieces.append(Piece(Where.HIDDEN if is_hidden else PLACES[name], start, end))
            if name == "InlineHtml" and (code := _CODE_ELEMENT.match(masked, start)):
                self._pieces.append(Piece(Where.HIDDEN, *code.span(2)))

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
        if not unresolved or unresolved & set(map(str.lower, _DEFINITION.findall(self._masked))):
            return refs
        return [ref for ref in refs if not _is_reference(ref)]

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
