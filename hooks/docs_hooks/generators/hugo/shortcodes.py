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
# One that is escaped, and so only shown, has no name.
CALL = deferred(
    r"\{\{[<%]\s*+/\*.*?(?:\*/\s*+[>%]\}\}|\Z)"
    r"|\{\{(?P<form>[<%])\s*+(?P<end>/?)\s*+(?P<name>[\w./-]++)"
    r"""(?P<arguments>(?:"(?:[^"\\\n]|\\.)*+"|`[^`]*+`|[^"`>%{]|[>%](?!\}\})|\{(?!\{))*+)[>%]\}\}""",
    re.DOTALL,
)
_ARGUMENT = deferred(r"""(?:([\w-]++)\s*+=\s*+)?(?:"((?:[^"\\]|\\.)*+)"|`([^`]*+)`|(\S+))""")
_COMMENT = deferred(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def _closings(calls: list[re.Match[str]]) -> dict[re.Match[str], int]:
    """For each shortcode that has a closing tag, where that starts."""
    open_calls: dict[str, list[re.Match[str]]] = {}
    closings = {}
    for call in calls:
        if not call["end"]:
            open_calls.setdefault(call["name"], []).append(call)
        elif open_calls.get(call["name"]):
            closings[open_calls[call["name"]].pop()] = call.start()
    return closings


class FirstPass(NamedTuple):
    """Gives the text with a same-length word for each shortcode, and the files that those name.

    The body of a shortcode is a reference of Kind.TEXT, whose one entry is where the body ends.
    """

    maths: tuple[tuple[str, str], ...] = ()  # the delimiters of the passthrough extension

    def __call__(self, text: str) -> tuple[str, list[Ref]]:
        block = front_matter.block_of(text, any_format=True)
        text = blanked(block) + text[len(block) :]
        calls = list(CALL.finditer(text))
        closings, positions, ends = _closings(calls), Positions(text), Positions(text)
        comments = [edge for it in _COMMENT.finditer(text) for edge in it.span()] if calls else []
        pieces: list[str] = []
        refs: list[Ref] = []
        done = 0
        for call in calls:
            name, (start, end) = call["name"], call.span()
            options = {"early": ""} if call["form"] == "%" else {}  # it runs before Markdown
            if bisect_right(comments, start) % 2:
                options["commented"] = ""
            refs += _references(call, positions, options) if name else ()
            if call in closings:
                last = Ref(Kind.TEXT, name, *ends.at(closings[call]))
                line, column = positions.at(end)
                refs.append(Ref(Kind.TEXT, name, line, column, options=options, entries=[last]))
            if start >= done:
                before = text[done:start]
                done = closings.get(call, end) if name == "highlight" else end
                pieces += before, "x" * (end - start), blanked(text[end:done])
        text = "".join([*pieces, text[done:]])
        for opening, closing in self.maths:
            text = _without_maths(text, opening, closing)
        return text, refs


def _without_maths(text: str, opening: str, closing: str) -> str:
    """Maths ends within its paragraph. Outside headings, only the marks of links are hidden."""

    def hidden(match: re.Match[str]) -> str:
        if not match["closing"]:
            return match[0]
        line = text.rfind("\n", max(match.start() - 200, 0), match.start()) + 1
        return re.sub("." if text[line] == "#" else r"[][<]", "x", match[0])

    maths = rf"{re.escape(opening)}.*?(?:(?P<closing>{re.escape(closing)})|\n[ \t]*+\n|\Z)"
    return re.sub(rf"(?s){maths}|`[^`\n]*+`|\\.", hidden, text) if opening in text else text


def _references(call: re.Match[str], positions: Positions, common: dict[str, str]) -> Iterator[Ref]:
    arguments = list(_ARGUMENT.finditer(call.string, *call.span("arguments")))
    named = {argument[1]: argument[argument.lastindex or 0] for argument in arguments}
    for index, argument in enumerate(arguments):
        key, group = argument[1] or "", argument.lastindex or 0
        value = argument[group]
        options = {**common, "tag": call["name"], "key": key}
        if call["name"] in REFS:
            kind = Kind.TAG if key == "path" or not (key or index) else None
            options |= {name: named[name] for name in VARIANT_KEYS if name in named}
        elif (call["name"], key) == ("figure", "src"):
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
