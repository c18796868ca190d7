"""The places where our six PyMarkdown rules can fire, less their known false hits.

PyMarkdown reads about 40 KB a second, and less in long tables, so it is given only these.
"""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any, NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.markdown.scanner import Offsets, events
from docs_hooks.markup.reference import Positions

_TRIGGER = deferred(
    r"\)\[|(?m:^ {0,3}#++[^\s#]|^ {0,3}#.*[^\s#]#++[ \t]*+$)"
    r"|\[\s|\s\][(\[]|\]\(\s*+(?:#|<#|<>|\))|\]:\s*+#"
)
# `f(x)[0]` is code, and `(see this)[1]` a citation: the brackets must hold an address.
_REVERSED = deferred(
    r"(?<![\w\])\\])\([^()\n]+\)\[(?=[^\]\s]*(?:[a-z]\.[a-z]|/|#))[^\[\]\s^]+\](?![(\[])"
)
# Not an issue's number, a shebang or a line of C.
_UNSPACED = deferred(
    r"(?m)^ {0,3}(#{1,6}(?![#\s\d!\ufe0f]|(?:include|define|pragma|if|ifn?def|endif)\b).+)"
)
_CLOSED = deferred(r" {0,3}#{1,6} .*[^\s#\\]#+(?<!\b[CF]#)[ \t]*$")


class Suspect(NamedTuple):
    rules: tuple[str, ...]
    line: int
    column: int
    text: str  # on one line, as PyMarkdown is to see it
    target: str


def suspects(text: str, dead_fragments: Callable[[], Container[str]]) -> list[Suspect]:
    """`text` has stand-ins for what is not CommonMark."""
    if not _TRIGGER.search(text):
        return []
    dead, positions = cache(dead_fragments), Positions(text)
    return [
        Suspect(rules, *positions.at(start), " ".join(source.split("\n")), target)
        for start, rules, source, target in sorted(_Walk(text).found)
        if rules != ("MD051",) or target in dead()
    ]


class _Walk:
    def __init__(self, text: str) -> None:
        self._text, self._offset = text, Offsets(text)
        self.found: list[tuple[int, tuple[str, ...], str, str]] = []
        self._prose: list[tuple[int, int]] = []  # runs of plain text, line breaks included
        self._last_child = 0
        self._in_code = False
        links: list[Any] = []
        for event, span in events(text):
            if isinstance(event, dict):
                self._take(event, self._offset(span["start"]), self._offset(span["end"]), links)
        self.found += (
            suspect for start, end in self._prose for suspect in self._in_prose(start, end)
        )

    def _take(self, event: dict[str, Any], start: int, end: int, links: list[Any]) -> None:
        ((kind, value),) = event.items()
        tag = next(iter(value)) if isinstance(value, dict) else value
        if kind in ("Start", "End") and tag == "CodeBlock":
            self._in_code = kind == "Start"
        elif kind == "Start" and tag == "Heading":
            self._heading(start, end)
        elif kind == "Start" and tag == "Link":
            links.append(value["Link"])
        elif kind == "End" and tag == "Link":
            self._link(links.pop(), start, end)
        elif kind == "Text" and not self._in_code:
            if self._prose and self._prose[-1][1] == start:
                self._prose[-1] = self._prose[-1][0], end
            else:
                self._prose.append((start, end))
        self._last_child = start + 1 if kind == "Start" else end

    def _heading(self, start: int, end: int) -> None:
        source = self._text[start:end].rstrip()
        if len(source) < 1000 and _CLOSED.match(source):
            self.found.append((start, ("MD020",), source, source))

    def _link(self, link: Any, start: int, end: int) -> None:
        address, source = link["dest_url"], self._text[start:end]
        label = self._text[start + 1 : self._text.find("]", self._last_child)]
        if link["link_type"] in ("Autolink", "Email"):
            return
        if (
            label != label.strip(" ")
            and "\n" not in label
            and "<" not in label
            and "![" not in label
        ):
            self.found.append((start, ("MD039",), f"[{label}](x)", label))
        if not address or (
            address == "#" and not re.search(r"(?i)top|!\[|<img|[^\x00-\x7f]", label)
        ):
            # `[](){#name}` sets an anchor, and a badge often links nowhere.
            if label and "![" not in label and "<img" not in label:
                self.found.append((start, ("MD042",), f"[x]({address})", source))
        elif address.startswith("#") and address != "#":
            self.found.append((start, ("MD051",), f"[x](<{address}>)", address))

    def _in_prose(self, start: int, end: int) -> Iterator[tuple[int, tuple[str, ...], str, str]]:
        for link in _REVERSED.finditer(self._text, start, end):
            yield link.start(), ("MD011",), link[0], link[0]
        line_start = self._text.rfind("\n", max(start - 4, 0), start) + 1 if start > 3 else 0
        if (
            self._text[start : start + 1] == "#"
            and start - line_start < 4
            and (heading := _UNSPACED.match(self._text, line_start))
        ):
            is_after_blank = not self._text[max(line_start - 2, 0) : line_start].strip()
            # A wrapped line of prose may start with a #channel or a #fragment.
            if is_after_blank or re.match("##|#[A-Z]", heading[1]):
                yield start, ("MD018", "MD020"), heading[1], heading[1]
