"""The labels that reStructuredText's explicit markup defines."""

import re
from itertools import dropwhile

from docs_hooks.base.regex import deferred
from docs_hooks.markup.directives import WITHOUT_TITLE
from docs_hooks.markup.reference import TITLED_LABEL, UNTITLED, Kind, Ref
from docs_hooks.markup.rst.block import Block

_TARGET = deferred(r"\.\. +_(?!_)(?:`([^`]+)`|((?:[^:\\]++|\\.|:(?!\s|$))++)) ?:(?:\s++|$)")
_ADORNMENT = deferred(r"([!-/:-@\[-`{-~])\1*+$")
# What gives a label its text as a section's title does.
_CAPTIONED = (
    r"\.\. (?:rubric::|(?:list-|csv-)?table:: )"
    r"|\.\. figure::.*(?:\n .+)*+\n\n++ ++(?!\.\.(?:\s|$))"
    r"|\.\. (?:code-block|literalinclude|toctree)::.*(?:\n .+)*?\n ++:caption:(?: |\n ++[^:])"
    r"|(?!\w++[.)] )[\w`].*\n "  # a term and its definition
)
# What surely gives it none, unless that has matched: a paragraph, a list and some directives.
_PLAIN = rf"[\w`*].*+\n(?:[\w`]|\Z)|[-*] |\.\. (?:{'|'.join(sorted(WITHOUT_TITLE))})::"
_LOOKAHEAD = 40  # lines, so that a long run of labels stays linear


def label(block: Block, start: int, end: int) -> Ref | None:
    """The label in `.. _name:`; None for a target that holds a URL, or for other markup."""
    text = "\n".join(block.lines[start:end]).rstrip()
    target = _TARGET.match(text)
    link = text[target.end() :] if target else ""
    if not target or (link and (not link.endswith("_") or "/" in link)):
        return None
    group = target.lastindex or 1
    name = re.sub(r"\\(.)", r"\1", target[group]).strip()
    after = list(dropwhile(_is_passed, block.lines[end : end + _LOOKAHEAD]))
    first, second, *_ = *after, "", ""
    is_titled = _underlines(first, second) or _underlines(second, first) or _has_caption(after)
    may_hold_one = link or any("toctree::" in line for line in after)  # whose caption would serve
    is_plain = re.match(_PLAIN, f"{first}\n{second}") and not may_hold_one
    options = TITLED_LABEL if is_titled else UNTITLED if is_plain else {}
    # One that leads on to another target may turn out to be a URL.
    is_sure = not link and not first.startswith((".. _", "__ "))
    return block.text_at(start, target.start(group), name)._replace(
        kind=Kind.LABEL, certain=is_sure, options=options
    )


def _underlines(line: str, title: str) -> bool:
    return bool(title and _ADORNMENT.match(line)) and len(line) >= min(len(title), 4)


def _is_passed(line: str) -> bool:
    """A blank line or a further label."""
    return not line or (line.startswith(".. _") and line.endswith(":"))


def _has_caption(lines: list[str]) -> bool:
    return re.match(_CAPTIONED, "\n".join(lines)) is not None
