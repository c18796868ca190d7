"""What Hugo reads before any Markdown: shortcodes, even in code, and then maths."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup import front_matter
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

TRIGGER = r"\{\{[<%]"
REFS = ("ref", "relref")
VARIANT_KEYS = {"lang": "language", "version": "version", "role": "role"}  # of a `ref`
_LINK_KEYS = ("href", "link", "url")
_SHOWN_KEYS = ("alt", "title", "caption", "name", "label", "filename", "header", "text")
_CALL = deferred(
    r"\{\{[<%]\s*+/\*.*?(?:\*/\s*+[>%]\}\}|\Z)"
    r"|\{\{(?P<form>[<%])\s*+(?P<end>/?)\s*+(?P<name>[\w./-]++)"
    r"""(?P<arguments>(?:"(?:[^"\\\n]|\\.)*+"|`[^`]*+`|[^"`>%{]|[>%](?!\}\})|\{(?!\{))*+)[>%]\}\}""",
    re.DOTALL,
)
_ARGUMENT = deferred(r"""(?:([\w-]++)\s*+=\s*+)?(?:"((?:[^"\\]|\\.)*+)"|`([^`]*+)`|(\S+))""")
_COMMENT = deferred(r"<!--.*?(?:-->|\Z)", re.DOTALL)


class Call(NamedTuple):
    name: str  # "" for one that is escaped, and so only shown
    start: int
    end: int
    is_markdown: bool  # written with %
    is_closing: bool
    arguments: tuple[int, int]


def calls(text: str) -> Iterator[Call]:
    for call in _CALL.finditer(text):
        name, is_markdown = call["name"] or "", call["form"] == "%"
        yield Call(name, *call.span(), is_markdown, bool(call["end"]), call.span("arguments"))


def _closings(found: list[Call]) -> dict[Call, int]:
    """For each shortcode that has a closing tag, where that starts."""
    open_calls: dict[str, list[Call]] = {}
    closings = {}
    for call in found:
        if not call.is_closing:
            open_calls.setdefault(call.name, []).append(call)
        elif open_calls.get(call.name):
            closings[open_calls[call.name].pop()] = call.start
    return closings


class FirstPass(NamedTuple):
    """Gives the text with a same-length word for each shortcode, and the files that those name.

    The body of a shortcode is a reference of Kind.TEXT, whose one entry is where the body ends.
    """

    maths: tuple[tuple[str, str], ...] = ()  # the delimiters of the passthrough extension

    def __call__(self, text: str) -> tuple[str, list[Ref]]:
        block = front_matter.block_of(text, any_format=True)
        text = blanked(block) + text[len(block) :]
        found = list(calls(text))
        closings, positions, ends = _closings(found), Positions(text), Positions(text)
        comments = [edge for it in _COMMENT.finditer(text) for edge in it.span()] if found else []
        pieces: list[str] = []
        refs: list[Ref] = []
        done = 0
        for call in found:
            options = {"early": ""} if call.is_markdown else {}  # it runs before Markdown is read
            if bisect_right(comments, call.start) % 2:
                options["commented"] = ""
            refs += _references(text, call, positions, options)
            if call in closings:
                end = Ref(Kind.TEXT, call.name, *ends.at(closings[call]))
                line, column = positions.at(call.end)
                refs.append(Ref(Kind.TEXT, call.name, line, column, options=options, entries=[end]))
            if call.start >= done:
                before = text[done : call.start]
                done = closings.get(call, call.end) if call.name == "highlight" else call.end
                pieces += before, "x" * (call.end - call.start), blanked(text[call.end : done])
        text = "".join([*pieces, text[done:]])
        for opening, closing in self.maths:
            text = _without_maths(text, opening, closing)
        return text, refs


def _without_maths(text: str, opening: str, closing: str) -> str:
    """Maths ends within its paragraph. Outside headings, only the marks of links are hidden."""

    def hidden(match: re.Match[str]) -> str:
        if not match["closing"]:
            return match[0]
        is_heading = text.startswith(
            "#", text.rfind("\n", max(match.start() - 200, 0), match.start()) + 1
        )
        return re.sub("." if is_heading else r"[][<]", "x", match[0])

    maths = rf"{re.escape(opening)}.*?(?:(?P<closing>{re.escape(closing)})|\n[ \t]*+\n|\Z)"
    return re.sub(rf"(?s){maths}|`[^`\n]*+`|\\.", hidden, text) if opening in text else text


def _references(
    text: str, call: Call, positions: Positions, context: dict[str, str]
) -> Iterator[Ref]:
    arguments = list(_ARGUMENT.finditer(text, *call.arguments)) if call.name else []
    named = {argument[1]: argument[argument.lastindex or 0] for argument in arguments}
    for index, argument in enumerate(arguments):
        key, group = argument[1] or "", argument.lastindex or 0
        value = argument[group]
        options = {**context, "tag": call.name, "key": key}
        if call.name in REFS:
            kind = Kind.TAG if key == "path" or not (key or index) else None
            options |= {name: named[name] for name in VARIANT_KEYS if name in named}
        elif (call.name, key) == ("figure", "src"):
            kind = Kind.HTML_IMAGE
        else:
            kind = _kind_of_argument(key, value)
            options["argument"] = ""  # only the shortcode's template knows what it means
        if kind:
            spelling = Spelling.NO_SPACES if group == 4 else Spelling.AS_IS
            raw = "" if "\n" in value or "\\" in value else value
            ref = Ref(kind, value, *positions.at(argument.start(group)), raw, spelling)
            yield ref._replace(certain="argument" not in options, options=options)


def _kind_of_argument(key: str, value: str) -> Kind | None:
    if key in _SHOWN_KEYS:
        return None
    if value.lower().endswith(IMAGE_SUFFIXES):
        return Kind.HTML_IMAGE
    if key in (*REFS, *_LINK_KEYS):
        return Kind.TAG
    return Kind.LITERAL_INCLUDE if "/" in value or "." in value else None
