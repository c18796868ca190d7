"""The prose of a paragraph of reStructuredText: what its inline markup leaves over."""

import re
from collections.abc import Iterator
from functools import lru_cache

from docs_hooks.base.regex import deferred
from docs_hooks.markup import malformed
from docs_hooks.markup.malformed import URL, Passage, Piece, Where
from docs_hooks.markup.reference import Positions, Ref
from docs_hooks.markup.rst import inline, target_names
from docs_hooks.markup.rst.block import Block
from docs_hooks.markup.rst.malformed_links import FORMS

_BY_OPENER = {"*": Where.EMPHASIS, "**": Where.EMPHASIS, "``": Where.CODE, "_`": Where.HIDDEN}
_targets_in = lru_cache(maxsize=1)(target_names.explicit)
_CLUES = malformed.any_clue(FORMS)
_SOUND_LINK = deferred(
    rf"(?<=[\s(])`[^`<\s](?:[^`<\n]|\n(?!\n))*+(?<=\s)<{URL}(?!http)[^<>`\s]++>`__?[\s.,:;)]"
)


def clues_in(text: str) -> Iterator[int]:
    """Less those in a link that is plainly sound, as nearly all are."""
    for offset in (found.start() for clue in _CLUES for found in clue.finditer(text)):
        opening = text.rfind("`", max(offset - 200, 0), max(offset - 1, 0))
        if opening < 0 or text[offset] not in "<_":
            yield offset
        elif text[offset] == "<":
            if not _SOUND_LINK.match(text, opening):
                yield offset
        elif target_names.normalised(text[opening + 1 : offset - 1]) not in _targets_in(text):
            yield offset


def malformed_links_in(paragraph: Block, *, is_target: bool = False) -> Iterator[Ref]:
    text = "\n".join(paragraph.lines)
    positions = Positions(text)

    def place(start: int, end: int) -> Ref:
        line, column = positions.at(start)
        return paragraph.text_at(line - 1, column - 1, text[start:end])

    def accepts(start: int, end: int, new: str) -> bool:
        before, after = text[max(start - 1, 0) : start], text[end : end + 1]
        pieces = [piece[1:] for piece in _pieces(before + new + after)]
        return is_target or (before != "!" and pieces == [(len(before), len(before + new))])

    pieces = [Piece(Where.DEFINITION, 0, len(text))] if is_target else _pieces(text)
    passage = Passage("rst", text, pieces, place, accepts)
    return malformed.links(passage, malformed.likely(FORMS, f" {text}\n"))


def _pieces(text: str) -> list[Piece]:
    return [
        Piece(_where(start, end), start.start(), end.end()) for start, end in inline.spans(text)
    ]


def _where(start: re.Match[str], end: re.Match[str]) -> Where:
    if start[1]:
        return _BY_OPENER[start[1]]
    return Where.ROLE if start[2] or end[1] else Where.LINK if end[2] else Where.QUOTED
