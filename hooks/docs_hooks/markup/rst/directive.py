"""Splitting a reStructuredText directive into argument, options and content, as docutils does."""

import re
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.directives import ADMONITIONS, QUOTES, WITHOUT_ARGUMENT, Directive
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.rst.block import Block

DIRECTIVE = deferred(r"\.\. +(\|(?! )[^|]+\| +)?([^\W_]++(?:[-._+:][^\W_]++)*+) ?::(?: +|$)")
FIELD = deferred(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))*+)(?<! ):(?: +|$)")

_FLAG, _NUMBER, _WORDS = ("", "takes no value"), (r"[-+]?\d+", "needs a number"), (".+", "is empty")
_ANYTHING = (".*", "")
_TOCTREE = {
    **dict.fromkeys(("glob", "hidden", "includehidden", "titlesonly", "reversed"), _FLAG),
    "maxdepth": _NUMBER,
    "numbered": (r"(?:[-+]?\d+)?", "takes a number or nothing"),
    "caption": _WORDS,
    "class": _WORDS,
    "name": _ANYTHING,
}
_IMAGE = dict.fromkeys(
    ("alt", "height", "width", "scale", "align", "target", "class", "name", "loading"), _ANYTHING
)
_FIGURE = _IMAGE | dict.fromkeys(("figwidth", "figclass", "figname"), _ANYTHING)
_INCLUDE = {
    **dict.fromkeys(("code", "encoding", "parser", "number-lines", "class", "name"), _ANYTHING),
    **dict.fromkeys(("start-line", "end-line", "tab-width"), _NUMBER),
    **dict.fromkeys(("start-after", "end-before"), _WORDS),
    "literal": _FLAG,
}
_OPTIONS = {"toctree": _TOCTREE, "include": _INCLUDE, "image": _IMAGE, "figure": _FIGURE}
_OPTIONS |= dict.fromkeys(ADMONITIONS, dict.fromkeys(("class", "name", "collapsible"), _ANYTHING))
_WITHOUT_CONTENT = ("image", "include", "literalinclude")
_WITHOUT_OPTIONS = QUOTES | {"replace", "header", "footer"}


class Parts(NamedTuple):
    directive: Directive
    head: Block  # the argument's lines
    fields: Block  # the options' lines
    body: Block
    fault: str | None  # why docutils would discard the directive


def split(block: Block, start: int, end: int, match: re.Match[str]) -> Parts:
    name = match[2].lower()
    inner = block.inner(start, end, first=match.end())
    if not inner.lines[0]:
        inner = inner.part(1, len(inner.lines))
    blank = first_option = inner.blank_from(0)
    if name not in _WITHOUT_OPTIONS:
        first_option = next((i for i in range(blank) if FIELD.match(inner.lines[i])), blank)
    fields = inner.part(first_option, blank)
    options, fault = _options(fields, name)
    if name in WITHOUT_ARGUMENT:
        head = inner.part(0, 0)
        lines = [*inner.lines[:first_option], *[""] * (blank - first_option), *inner.lines[blank:]]
        body = inner._replace(lines=lines)
    else:
        head, body = inner.part(0, first_option), inner.part(blank, len(inner.lines))
    if name in _WITHOUT_CONTENT and any(body.lines):
        fault = "it takes no content"

    def lines_of(option: str) -> list[Ref]:
        return (value_of(fields, option) if option else head).texts()

    place = block.text_at(start, 0, "")
    directive = Directive(
        name, place.line, place.column, "rst", head.text(), options, body.texts, lines_of
    )
    return Parts(directive, head, fields, body, fault)


def value_of(fields: Block, option: str) -> Block:
    """The lines of an option, if it is given."""
    for index, line in enumerate(fields.lines):
        if line.startswith(f":{option}:"):
            return fields.inner(index, fields.indented_end(index + 1), first=len(f":{option}: "))
    return fields.part(0, 0)


def _options(block: Block, directive: str) -> tuple[dict[str, Ref], str | None]:
    options: dict[str, Ref] = {}
    index = 0
    while index < len(block.lines):
        field = FIELD.match(block.lines[index])
        if not field:
            return options, f"'{block.lines[index]}' follows the options with no blank line between"
        end = block.indented_end(index + 1)
        name = field[1].lower()
        value = block.inner(index, end, first=field.end()).text() or block.text_at(index, 0, "")
        if name in options:
            return options, f"the option :{name}: is given twice"
        if fault := _value_fault(directive, name, value.target):
            return options, fault
        options[name], index = value, end
    return options, None


def _value_fault(directive: str, option: str, value: str) -> str | None:
    if directive not in _OPTIONS:
        return None
    if option not in _OPTIONS[directive]:
        return f"it has no option :{option}:"
    pattern, complaint = _OPTIONS[directive][option]
    if re.fullmatch(pattern, value, re.DOTALL):
        return None
    return f"the option :{option}: {complaint}" + (f", not '{value}'" if value else "")
