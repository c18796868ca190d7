"""Liquid, which Jekyll expands before it reads any Markdown or HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.markdown.masks import blanked, without_markdown_wrappers
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

INCLUDE_TAGS = ("include", "include_cached", "include_relative")
LINK_TAGS = ("link", "post_url")
# Options of a reference: a path that only some template gives a meaning, such as an include's
# parameter, and one that stands inside a condition or a loop.
MENTION, IN_BRANCH = "mention", "in-branch"
# The options of a mark at the start or the end of an outermost condition or loop.
BRANCH_EDGE = {"branch": "edge"}
IMAGE_NAME = r"\.(?i:png|jpe?g|gif|svg|webp|avif|ico)"

_TOKEN = deferred(
    r"\{%-?\s*+(\w*+)((?:[^%{]|%(?!\})|\{(?!%))*+)%\}|\{\{(?:[^{}]|\{(?![{%]))*+\}\}?"
)
_END_RAW = deferred(r"\{%-?\s*+endraw\s*+-?%\}")
_BRANCHES = ("if", "unless", "case", "for", "tablerow")
# Tags that print nothing themselves.
SILENT_TAGS = frozenset(
    [f"{end}{name}" for name in (*_BRANCHES, "raw", "capture") for end in ("", "end")]
    + ["else", "elsif", "when", "assign", "break", "continue", ""]
)
# Tags that can make no heading, id or link definition. A loop can, from the text inside it.
PLAIN_TAGS = {None, "comment", "raw", "endraw", "highlight", "endhighlight", *LINK_TAGS}
_LINE_END = deferred(r"[ \t]*+(?:\n|\Z)")
_FENCE = deferred(r"[ \t]*+(?:```|~~~)[^\n{]*+")
_QUOTED_IMAGE = rf"""["']([^"'\s{{}}]{{1,500}}{IMAGE_NAME})["']"""
_IMAGE_PARAMETER = deferred(r"=\s*+" + _QUOTED_IMAGE)
# Given to a filter of the site's own. After Jekyll's, it is the address of a link or an image.
_FILTERED_IMAGE = deferred(_QUOTED_IMAGE + r"\s*+\|\s*+(?!relative_url|absolute_url|prepend)")
# CommonMark takes the text after it for HTML too; kramdown does not.
_RULE = deferred(r"(?m)^<hr ?/?>")
_KRAMDOWN_COMMENT = deferred(r"\{::comment\}(?s:.*?)(?:\{:/(?:comment)?\}|\Z)")
_RESOURCE = deferred(
    r"<!--(?s:.*?)(?:-->|\Z)"
    r"|<(?:link|script|iframe|video|audio|embed|object)\s[^<>]{0,500}?"
    r"""(?<=\s)(?:href|src|poster|data)=["']([^"'<>\n]++)["']"""
    r"""|\burl\(["']?+([^"'()<>\s]++)["']?\)"""
)


class Token(NamedTuple):
    start: int
    end: int
    name: str | None  # of a tag; None for `{{ output }}`, or for Liquid that is only shown
    argument: str = ""  # of an output, all of it
    argument_start: int = 0


def tokens(text: str) -> Iterator[Token]:
    """Each tag and output. A comment is one token, whatever it holds."""
    raw_end = comment_start = depth = 0
    for token in _TOKEN.finditer(text):
        name, (start, end) = token[1], token.span()
        if start < raw_end:
            if not depth and end <= raw_end:
                yield Token(start, end, None)
            continue
        if name == "raw":
            closing = _END_RAW.search(text, end)
            raw_end = closing.start() if closing else len(text)
        if name == "comment":
            comment_start = comment_start if depth else start
            depth += 1
        elif not depth:
            group = 0 if name is None else 2
            argument = token[group].removesuffix("-")
            margin = len(argument) - len(argument.lstrip())
            yield Token(start, end, name, argument.strip(), token.start(group) + margin)
        elif name == "endcomment":
            depth -= 1
            if not depth:
                yield Token(comment_start, end, "comment")
    if depth:
        yield Token(comment_start, len(text), "comment")


def _expanded(text: str) -> tuple[str, list[Ref]]:
    """The text with a same-length stand-in for all Liquid, and the files named there."""
    refs: list[Ref] = []
    pieces: list[str] = []
    positions = Positions(text)
    done = depth = 0
    is_code = False
    for token in tokens(text):
        start, end, name = token.start, token.end, token.name or ""
        pieces.append(blanked(text[done:start]) if is_code else text[done:start])
        done = end
        refs += _named(token, positions)
        step = (name in _BRANCHES) - (name.startswith("end") and name[3:] in _BRANCHES)
        if {depth, depth + step} == {0, 1}:
            refs.append(Ref(Kind.TEXT, "", *positions.at(end), options=BRANCH_EDGE))
        depth = max(depth + step, 0)
        is_blank = is_code or name in ("highlight", "comment")
        is_code = name == "highlight" or (is_code and name != "endhighlight")
        is_silent = token.name in SILENT_TAGS
        if is_blank or (is_silent and _LINE_END.match(text, end)):
            pieces.append(blanked(text[start:end]))
        elif is_silent and (fence := _FENCE.match(text, end)):
            pieces.append(fence[0] + " " * (end - start))  # so that it still starts its line
            done = fence.end()
        else:
            pieces.append("x" * (end - start))
    return "".join([*pieces, text[done:]]), refs


def _named(token: Token, positions: Positions) -> Iterator[Ref]:
    name, argument = token.name, token.argument
    if name in INCLUDE_TAGS and argument:
        path, spelling = argument.split(maxsplit=1)[0], Spelling.NO_SPACES
    else:
        path, spelling = argument if name in LINK_TAGS else "", Spelling.AS_IS
    if name and path and "{{" not in path:
        place, raw = positions.at(token.argument_start), "" if "\n" in path else path
        yield Ref(Kind.TAG, path, *place, raw, spelling, options={"tag": name})
    for image in (_IMAGE_PARAMETER if name else _FILTERED_IMAGE).finditer(argument):
        place = positions.at(token.argument_start + image.start(1))
        yield Ref(Kind.HTML_IMAGE, image[1], *place, image[1], Spelling.URL, options={MENTION: ""})


def in_markdown(text: str) -> tuple[str, list[Ref]]:
    masked, refs = _expanded(text)
    masked = _RULE.sub(lambda rule: "x" * len(rule[0]), masked)
    return without_markdown_wrappers(_KRAMDOWN_COMMENT.sub(_without_comment, masked)), refs


def _without_comment(comment: re.Match[str]) -> str:
    return blanked(comment[0]) if comment[0].endswith(("{:/}", "{:/comment}")) else comment[0]


def in_html(text: str) -> tuple[str, list[Ref]]:
    """Also the style sheets, scripts and media that it loads, which a build often makes."""
    masked, refs = _expanded(text)
    positions = Positions(text)
    for resource in _RESOURCE.finditer(masked):
        if group := resource.lastindex:
            path = text[resource.start(group) : resource.end(group)]
            kind = Kind.HTML_IMAGE if re.search(IMAGE_NAME, path) else Kind.HYPERLINK
            place, raw = positions.at(resource.start(group)), "" if "\n" in path else path
            refs.append(Ref(kind, path, *place, raw, Spelling.URL, certain=False))
    return masked, refs


def in_other_text(text: str) -> tuple[str, list[Ref]]:
    """In a feed or a script, only the tags mean anything."""
    return blanked(text), _expanded(text)[1]
