"""Roles and hyperlinks in a paragraph of reStructuredText, by docutils' recognition rules."""

import re
from collections.abc import Callable, Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.markup import code_names
from docs_hooks.markup.directives import in_role, uri
from docs_hooks.markup.reference import REMOTE, Kind, Positions, Ref, Spelling
from docs_hooks.markup.rst.block import Block

_ROLE = r":[^\W_][\w.+:-]{0,60}:"
_BEFORE = r"(?<![\w!#$%&)*+,.;=>?@\\\]^`|}~])"
_AFTER = r"(?![\w#$%&(*+<=@\[^`{|~])"
_OPENER = rf"(?:(\*\*|\*(?!\*)|``|_`)|({_ROLE})?`(?!`))(?=\S)"
_START, _TOUCHING = deferred(rf"(?=[*`_:]){_BEFORE}{_OPENER}"), deferred(_OPENER)
_ENDS = {
    "**": deferred(rf"\*\*(?<![\s\\]\*\*){_AFTER}"),
    "*": deferred(rf"\*(?<![\s\\]\*){_AFTER}"),
    "``": deferred(rf"``(?<!\s``){_AFTER}"),
    "_`": deferred(rf"`(?<![\s\\]`){_AFTER}"),
    "`": deferred(rf"`(?<![\s\\]`)({_ROLE})?(__?)?{_AFTER}"),
}
_UNUSUAL = deferred(r"[\s\\]")
_PAIRS = ('""', "''", "()", "[]", "{}", "<>")


def references(paragraph: Block) -> Iterator[Ref]:
    text = "\n".join(paragraph.lines)
    if "`" not in text:
        return
    positions = Positions(text)
    start_of_content = 0

    def place(offset: int, written: str) -> Ref:
        line, column = positions.at(start_of_content + offset)
        ref = paragraph.text_at(line - 1, column - 1, written)
        if not _UNUSUAL.search(written):
            return ref
        return ref._replace(target=re.sub(r"\s+", " ", re.sub(r"\\(?:\s|(.))", r"\1", written)))

    for start, end in spans(text):
        start_of_content, content = start.end(), text[start.end() : end.start()]
        if start[1] == "_`":
            yield place(0, content).of_kind(Kind.LABEL)
        elif start[1] == "``" and "/" in content and code_names.PATH.fullmatch(content):
            yield place(0, content).of_kind(Kind.PATH)
        elif not start[1] and (ref := _interpreted(start[2], content, end, place)):
            yield ref


def spans(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """The start and the end of each piece of inline markup."""
    position = 0
    unclosed = set()  # once an end is not found, looking again would make the scan quadratic
    last = max(text.rfind("`"), text.rfind("*"))
    while position < last:
        # docutils reads on as if the text began here, so a role may touch the markup before it.
        touching = text[position] == ":" and _TOUCHING.match(text, position)
        if not (start := touching or _START.search(text, position)):
            return
        position = start.end()
        opener = start[1] or "`"
        is_quoted = (
            not start[2] and text[start.start() - 1 : start.start()] + text[position] in _PAIRS
        )
        if is_quoted or opener in unclosed:
            continue
        end = _ENDS[opener].search(text, position + 1)
        if end is None:
            unclosed.add(opener)
            continue
        yield start, end
        position = end.end()


def _interpreted(
    role: str | None, content: str, end: re.Match[str], place: Callable[[int, str], Ref]
) -> Ref | None:
    suffix, underscores = end.groups()
    if (role, suffix, underscores).count(None) != 2:
        return None
    if not underscores:
        return in_role((role or suffix)[1:-1], content, place)
    opening = content.rfind("<") + 1
    is_address = opening and content.endswith(">") and not content.endswith("_>")
    is_spaced = opening == 1 or content[opening - 2 : opening - 1].isspace()
    address = uri(content[opening:-1])
    if not (is_address and is_spaced) or address.startswith(REMOTE):
        return None
    written = place(opening, content[opening:-1])
    return written._replace(kind=Kind.HYPERLINK, target=address, spelling=Spelling.URL)
