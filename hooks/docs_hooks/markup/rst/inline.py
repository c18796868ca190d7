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
_START = deferred(rf"(?=[*`_:]){_BEFORE}{_OPENER}")
_ENDS = {
    "**": deferred(rf"\*\*(?<![\s\\]\*\*){_AFTER}"),
    "*": deferred(rf"\*(?<![\s\\]\*){_AFTER}"),
    "``": deferred(rf"``(?<!\s``){_AFTER}"),
    "_`": deferred(rf"`(?<![\s\\]`){_AFTER}"),
    "`": deferred(rf"`(?<![\s\\]`)({_ROLE})?(__?)?{_AFTER}"),
}
_BLANKS = deferred(r"\s+")
_PAIRS = ('""', "''", "()", "[]", "{}", "<>")


def references(paragraph: Block) -> Iterator[Ref]:
    text = "\n".join(paragraph.lines)
    positions = Positions(text)
    start_of_content = 0

    def place(offset: int, written: str) -> Ref:
        line, column = positions.at(start_of_content + offset)
        ref = paragraph.text_at(line - 1, column - 1, written)
        target = re.sub(r"\\(?:\s|(.))", r"\1", written) if "\\" in written else written
        target = _BLANKS.sub(" ", target)
        return ref if target == written else ref._replace(target=target)

    for start, end in spans(text):
        start_of_content, content = start.end(), text[start.end() : end.start()]
        if start[1] == "_`":
            yield place(0, content)._replace(kind=Kind.LABEL)
        elif start[1] == "``" and code_names.PATH.fullmatch(content):
            yield place(0, content)._replace(kind=Kind.PATH)
        elif not start[1] and (ref := _interpreted(start[2], content, end, place)):
            yield ref


def spans(text: str) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """The start and the end of each piece of inline markup."""
    position = 0
    unclosed = set()  # once an end is not found, looking again would make the scan quadratic
    while start := _next_start(text, position):
        position = start.end()
        opener = start[1] or "`"
        around = text[start.start() - 1 : start.start()] + text[position]
        if opener in unclosed or (not start[2] and around in _PAIRS):
            continue
        end = _ENDS[opener].search(text, position + 1)
        if end is None:
            unclosed.add(opener)
            continue
        yield start, end
        position = end.end()


def _next_start(text: str, position: int) -> re.Match[str] | None:
    """docutils reads on as if the text began here, so a role may touch the markup before it."""
    touching = text.startswith(":", position) and re.compile(_OPENER).match(text, position)
    return touching or _START.search(text, position)


def _interpreted(
    role: str | None, content: str, end: re.Match[str], place: Callable[[int, str], Ref]
) -> Ref | None:
    marks = [mark for mark in (role, end[1], end[2]) if mark]
    if len(marks) != 1:
        return None
    if not end[2]:
        return in_role(marks[0][1:-1], content, place)
    opening = content.rfind("<") + 1
    is_address = opening and content.endswith(">") and not content.endswith("_>")
    is_spaced = opening == 1 or content[opening - 2 : opening - 1].isspace()
    address = uri(content[opening:-1])
    if not (is_address and is_spaced) or address.startswith(REMOTE):
        return None
    written = place(opening, content[opening:-1])
    return written._replace(kind=Kind.HYPERLINK, target=address, spelling=Spelling.URL)
