"""The parts of a MyST directive."""

import re
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.directives import WITHOUT_ARGUMENT, Directive
from docs_hooks.markup.reference import Kind, Ref

_OPTION = deferred(
    r"""\s*+:?([\w-]+):(?:\s++|$)(?:"((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)'|(.*?))(?:\s#.*)?$"""
)
_NO_PLAIN_VALUE = r"#|[|>][-+\d]*$"  # a comment, or the head of a block of lines
_ESCAPES = {"n": "\n", "t": "\t"}


class Fence(NamedTuple):
    """A fenced block. Its first line is what follows the directive's name."""

    name: str
    line: int
    column: int
    lines: list[str]
    margins: list[int]

    def text_at(self, index: int, column: int, text: str) -> Ref:
        return Ref(Kind.TEXT, text, self.line + index, self.margins[index] + column + 1, text)


def _unescaped(text: Ref) -> Ref:
    """A value in double quotes, as YAML reads it."""
    meant = re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text.target)
    return text._replace(target=meant)


def split(fence: Fence) -> tuple[Directive, list[str]]:
    """The directive, and the fence's lines with all but its body blanked."""
    lines = fence.lines
    end = 1
    if len(lines) > 1 and lines[1].startswith("---"):
        closings = (index for index in range(2, len(lines)) if lines[index].startswith("---"))
        end = next(closings, len(lines) - 1) + 1
    else:
        while end < len(lines) and re.match(r"\s*:(?!::)", lines[end]):
            end += 1
    options = {}
    for index in range(1, end):
        if option := _OPTION.match(lines[index].rstrip()):
            value = option.lastindex or 4
            is_unread = value == 4 and re.match(_NO_PLAIN_VALUE, option[4])
            text = fence.text_at(index, option.start(value), "" if is_unread else option[value])
            options[option[1]] = _unescaped(text) if value == 2 else text
    first = lines[0].strip()
    is_argument = first and fence.name not in WITHOUT_ARGUMENT
    argument = fence.text_at(0, lines[0].find(first), first) if is_argument else None
    body = [lines[0].rstrip() if first and not is_argument else "", *[""] * (end - 1), *lines[end:]]

    def content() -> list[Ref]:
        return [fence.text_at(index, 0, line) for index, line in enumerate(body) if line.strip()]

    def lines_of(option: str) -> list[Ref]:
        return list(filter(None, [options.get(option) if option else argument]))

    directive = Directive(
        fence.name, fence.line, fence.column, "markdown", argument, options, content, lines_of
    )
    return directive, body
