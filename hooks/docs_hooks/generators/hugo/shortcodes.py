"""Shortcodes, which Hugo expands before it reads any Markdown, even in code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo.matter import Matter
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

TRIGGER = r"\{\{[<%]"
REFS = ("ref", "relref")
LINK_KEYS = ("href", "link", "url")
_SHOWN_KEYS = ("alt", "title", "caption", "name", "label", "filename", "header", "text")
_CALL = deferred(
    r"\{\{[<%]\s*+/\*.*?(?:\*/\s*+[>%]\}\}|\Z)"
    r"|\{\{(?P<form>[<%])\s*+(?P<end>/?)\s*+(?P<name>[\w./-]++)"
    r"""(?P<arguments>(?:"(?:[^"\\\n]|\\.)*+"|`[^`]*+`|[^"`>%{]|[>%](?!\}\})|\{(?!\{))*+)[>%]\}\}""",
    re.DOTALL,
)
_ARGUMENT = deferred(r"""(?:([\w-]++)\s*+=\s*+)?(?:"((?:[^"\\]|\\.)*+)"|`([^`]*+)`|(\S+))""")


class Call(NamedTuple):
    name: str  # "" for one that is escaped, and so only shown
    start: int
    end: int
    is_markdown: bool  # written with %
    is_closing: bool
    arguments: tuple[int, int]


class Block(NamedTuple):
    """The text between a shortcode and its closing tag."""

    call: Call
    end: int


def calls(text: str) -> Iterator[Call]:
    for call in _CALL.finditer(text):
        name, is_markdown = call["name"] or "", call["form"] == "%"
        yield Call(name, *call.span(), is_markdown, bool(call["end"]), call.span("arguments"))


def blocks(found: list[Call]) -> Iterator[Block]:
    open_calls: dict[str, list[Call]] = {}
    for call in found:
        if not call.is_closing:
            open_calls.setdefault(call.name, []).append(call)
        elif open_calls.get(call.name):
            yield Block(open_calls[call.name].pop(), call.start)


def expand(text: str) -> tuple[str, list[Ref]]:
    """The text with a same-length word for each shortcode, and the files that those name."""
    matter = Matter(text).block
    text = blanked(matter) + text[len(matter) :]
    found = list(calls(text))
    code = {block.call: block.end for block in blocks(found) if block.call.name == "highlight"}
    positions = Positions(text)
    pieces: list[str] = []
    refs: list[Ref] = []
    done = 0
    for call in found:
        refs += _references(text, call, positions)
        if call.start >= done:
            done, before = code.get(call, call.end), text[done : call.start]
            pieces += before, "x" * (call.end - call.start), blanked(text[call.end : done])
    return "".join([*pieces, text[done:]]), refs


def _references(text: str, call: Call, positions: Positions) -> Iterator[Ref]:
    arguments = list(_ARGUMENT.finditer(text, *call.arguments)) if call.name else []
    named = {argument[1]: argument[argument.lastindex or 0] for argument in arguments}
    for index, argument in enumerate(arguments):
        key, group = argument[1] or "", argument.lastindex or 0
        value = argument[group]
        is_ref = call.name in REFS and (key == "path" or (not key and not index))
        is_image = value.lower().endswith(IMAGE_SUFFIXES)
        is_figure = (call.name, key) == ("figure", "src")
        if key in _SHOWN_KEYS or (call.name in REFS and not is_ref):
            continue
        if not (is_ref or is_figure or _may_be_a_path(key, value)):
            continue
        kind = Kind.HTML_IMAGE if (is_figure or is_image) and not is_ref else Kind.TAG
        options = {"tag": call.name, "key": key, "lang": named.get("lang", "") * is_ref}
        if call.is_markdown:
            options["early"] = "it runs before the Markdown is read"
        spelling = Spelling.NO_SPACES if group == 4 else Spelling.AS_IS
        place = positions.at(argument.start(group))
        raw = "" if "\n" in value or "\\" in value else value
        yield Ref(kind, value, *place, raw, spelling, certain=is_ref or is_figure, options=options)


def _may_be_a_path(key: str, value: str) -> bool:
    return key in (*REFS, *LINK_KEYS) or "/" in value or "." in value
