"""SUMMARY.md, read as mdBook reads it: opening chapters, lists in parts, closing chapters."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import pyromark

from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.finding import Finding
from docs_hooks.markup.markdown.scanner import Offsets, events
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

_DESTINATION = deferred(r"\s*+(?:<([^<>\n]*)>|(\S*))")
_NO_LINK = "a list item in SUMMARY.md must start with a link", "write `[Title]()` for a draft"
_TOO_LATE = (
    "no list or part may follow a closing chapter or a paragraph",
    "make that chapter a list item, or move it to the end",
)


class Summary:
    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text, self._parsed = text, well_formed(text)
        self._offset, self._positions = Offsets(self._parsed), Positions(text)
        self.entries: list[Ref] = []
        self.faults: list[Finding] = []
        self._read()
        self.faults += self._repeats()

    def _tags(self) -> Iterator[tuple[str, Any, Any]]:
        """Each event as a word: the tag that it starts, `/` for an end, or "" for content."""
        for event, span in events(self._parsed, math=False):
            start = None if isinstance(event, str) else event.get("Start")
            if isinstance(start, dict):
                [(name, details)] = start.items()
                yield details["level"] if name == "Heading" else name, details, span
            else:
                yield start or "/" * (not isinstance(event, str) and "End" in event), None, span

    def _read(self) -> None:
        phase, previous = "title", ""
        around: list[str] = []
        item = None  # a list item whose link is still to come
        for name, details, span in self._tags():
            if name == "Link" and (item or (phase != "parts" and "List" not in around)):
                self._take(details, span)
            elif item and name != "Paragraph":
                self._fault(item, _NO_LINK)
            item = span if name == "Item" else item if name == "Paragraph" else None
            if not around and name != "/":
                if phase == "closing" and name in ("List", "H1"):
                    self._fault(span, _TOO_LATE)
                phase, previous = _phase_after(phase, name, previous), name
            if name == "/":
                around.pop()
            elif name:
                around.append(name)

    def _fault(self, span: Any, words: tuple[str, str]) -> None:
        place = self._positions.at(self._offset(span["start"]))
        self.faults.append(Finding(self._path, *place, "toctree-malformed", "", *words))

    def _repeats(self) -> Iterator[Finding]:
        seen = set()
        for ref in self.entries:
            name = re.sub(r"/(?:\.?/)+", "/", file_name(ref))  # but `./a.md` is not `a.md`
            if name in seen:
                words = f"'{ref.target}' is listed twice", "remove one of the two entries"
                place = ref.line, ref.column
                yield Finding(self._path, *place, "toctree-duplicate", ref.target, *words)
            seen.add(name)

    @cached_property
    def _definitions(self) -> dict[str, Any]:
        found = pyromark.reference_definitions(self._parsed)
        return {label.casefold(): definition["span"] for label, definition in found.items()}

    def _take(self, link: Any, span: Any) -> None:
        target, is_inline = link["dest_url"], link["link_type"] == "Inline"
        if not target:
            return  # a draft
        span = span if is_inline else self._definitions.get(link["id"].casefold(), span)
        start, end = self._offset(span["start"]), self._offset(span["end"])
        opening = self._text.rfind("](" if is_inline else "]:", start, end)
        written = _DESTINATION.match(self._text, max(opening + 2, start), end - is_inline)
        assert written
        group = written.lastindex or 2
        raw = written[group] * (written[group] == target)
        spelling = Spelling.URL_IN_QUOTES if group == 1 else Spelling.URL
        place = self._positions.at(written.start(group))
        self.entries.append(Ref(Kind.LINK, target, *place, raw, spelling))


def file_name(entry: Ref) -> str:
    """No other escape is undone, and a `#` is part of the name."""
    return entry.target.replace("%20", " ")


def _phase_after(phase: str, block: str, previous: str) -> str:
    if phase == "title" and block in ("H1", "HtmlBlock"):
        return "opening" if block == "H1" else phase
    if block in ("List", "H1"):
        return "parts"
    if phase == "parts":  # a paragraph right below a part's title is skipped
        return "closing" if block == "Paragraph" and previous != "H1" else phase
    return "opening" if phase == "title" else phase
