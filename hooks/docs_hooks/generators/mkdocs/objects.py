"""The Python objects that mkdocstrings renders, and those that autorefs links to."""

from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Positions, Ref

_NAME = r"\w++(?:\.\w++)"
_BLOCK = deferred(
    rf"(?m)^(?P<indent>[ \t]*+)(?:#{{1,6}} *+)?::: ?(?P<name>{_NAME}*+) *+$"
    r"(?!\n\n?(?:(?P=indent)[ \t].*+\n){0,50}?[ \t]++handler: *+(?![\"']?python))"
)
_LINK = deferred(rf"(?<=\])\[({_NAME}++)\]|\[`?({_NAME}++)`?\]\[\]")


def references(text: str) -> Iterator[Ref]:
    """`text` has blanks in place of its fences and comments."""
    positions = Positions(text)

    def reference(name: str, start: int, form: str) -> Ref:
        options = {"form": form, "type": "any"}
        return Ref(Kind.OBJECT, name, *positions.at(start), name, options=options)

    for block in _BLOCK.finditer(text) if ":::" in text else ():
        # An indented one may be a sample, so like a link it is judged only in a change.
        yield reference(block["name"], block.start("name"), "role" if block["indent"] else "auto")
    for link in _LINK.finditer(text) if "][" in text else ():
        group = 1 if link[1] else 2
        if f"[{link[group]}]:" not in text:
            yield reference(link[group], link.start(group), "role")
