"""Same-length stand-ins that let a CommonMark parser read other kinds of Markdown.

No character moves, so positions in the masked text are positions in the file.
"""

import re
from collections.abc import Callable

from docs_hooks.markup.front_matter import block_of

MARGIN = r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+"  # what quotations and lists put before a line
_FENCE = rf"(?m)^({MARGIN})(`{{3,}}+|~{{3,}}+|:{{3,}}+)(.*)"


def blanked(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def without_front_matter(text: str) -> str:
    matter = block_of(text)
    return blanked(matter) + text[len(matter) :]


def without_myst_comments(text: str) -> str:
    """Make each `%` line an empty heading, which ends a paragraph just as the comment does."""
    return _in_lines(rf"({MARGIN})%(.*)", lambda it: f"\n{it[1]}#{' ' * len(it[2])}", text)


def colon_fences_as_code(text: str) -> str:
    """Make each outermost `:::` fence a `~~~` one."""
    if ":::" not in text:
        return text
    opener, indent = "", 0

    def convert(line: re.Match[str]) -> str:
        nonlocal opener, indent
        margin, fence, rest = line.groups()
        if not opener:
            if fence[0] == "`" and "`" in rest:  # a code span
                return line[0]
            opener, indent = fence, len(margin)
        elif fence.startswith(opener) and not rest.strip() and len(margin) < indent + 4:
            opener = ""
        else:
            return margin + fence.replace("~", "x") + rest if opener[0] == ":" else line[0]
        return margin + fence.replace(":", "~") + rest

    return re.sub(_FENCE, convert, text)


def without_markdown_wrappers(text: str) -> str:
    """Make `<div markdown>` a word, so that the Markdown inside it is read."""
    if "markdown" not in text:
        return text
    return re.sub(r"<(?=\w++\s[^<>\n]{0,200}?(?<=\s)markdown\b(?!=.0))", "x", text)


def definitions_as_lists(text: str) -> str:
    return _in_lines(r"([ \t]*+):(?= +\S)", lambda it: f"\n{it[1]}-", text)


def _in_lines(pattern: str, new: Callable[[re.Match[str]], str], text: str) -> str:
    """A line end is found much faster than `^`."""
    return re.sub(rf"\n{pattern}", new, f"\n{text}")[1:]
