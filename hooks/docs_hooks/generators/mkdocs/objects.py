"""The Python objects that mkdocstrings renders, and the names that autorefs links to."""

import re
from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.markup.code_names import AUTOREF
from docs_hooks.markup.reference import Kind, Positions, Ref

_BLOCK = deferred(
    r"(?m)^(?P<indent>[ \t]*+)(?:#{1,6} *+)?::: ?(?P<name>\w++(?:\.\w++)*+) *+$"
    r"(?P<options>\n?(?:\n(?P=indent)[ \t].*+)++)?"
)
_OTHER_HANDLER = deferred(r"""\shandler: *+(?!["']?python)""")
_MEMBERS = deferred(r"\smembers: *+(\[[^\]]*+\]|(?:\n[ \t]*+- .*+)++)")
_ANCHOR_OF_OBJECT = deferred(r"\]\([^\s:#()]*+#(\w++(?:\.\w++)++)\)")
_HEADING_NAME = deferred(r"(?<=\])\[([\w-]++)\]")


def references(text: str) -> Iterator[Ref]:
    """`text` has blanks in place of its fences and comments."""
    positions = Positions(text)

    def reference(match: re.Match[str], group: int | str, **options: str) -> Ref:
        name, place = match[group], positions.at(match.start(group))
        return Ref(
            Kind.OBJECT, name, *place, name, options={"form": "role", "type": "any"} | options
        )

    for block in _BLOCK.finditer(text) if ":::" in text else ():
        if not _OTHER_HANDLER.search(block[0]):
            # An indented one may be a sample, so like a link it is judged only in a change.
            yield reference(block, "name", form="role" if block["indent"] else "auto")
            if listed := _MEMBERS.search(text, *block.span()):
                for member in re.compile(r"#.*|(\w++)").finditer(text, *listed.span(1)):
                    if member[1]:
                        yield reference(member, 1, type="member", owner=block["name"])
    yield from (reference(link, 1) for link in _ANCHOR_OF_OBJECT.finditer(text))
    defined = {label.lower() for label in re.findall(r"\[([\w.-]++)\]:", text)}
    for link in (*AUTOREF.finditer(text), *_HEADING_NAME.finditer(text)) if "][" in text else ():
        ref = reference(link, link.lastindex or 1)
        if ref.target.lower() not in defined:
            yield ref if "." in ref.target else ref._replace(kind=Kind.LABEL_USE, options={})
