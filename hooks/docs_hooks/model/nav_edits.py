"""Adding an entry to a table of contents and dropping one: the interface, and common parts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Ref
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.model.link import Link
from docs_hooks.model.target import FileTarget

_LIST_ITEM = deferred(r"([ \t]*+(?:[-*+]|\d++[.)])[ \t]++)\[[^\[\]]*+\]\([^()]++\)\s*+")


class Slot(NamedTuple):
    """Where a new entry goes. It reads `before + name + after`, with `\\n` for a line end."""

    like: FileTarget  # a reference at that place, whose form the name takes
    line: int  # it goes at the end of this line
    before: str
    after: str = ""
    # Written once around all the entries that go there, if they need a new list.
    opening: str = ""
    closing: str = ""


class NavEditor:
    """For a Markdown list of links; generators subclass it. If unsure, a method offers nothing."""

    def __init__(self, open_lines: OpenLines) -> None:
        self._open = open_lines

    def slot(self, page: str, parent: Lines, entries: Iterable[Link]) -> Slot | None:
        """`entries` are the sound ones in that file, the best neighbour for the page first."""
        for entry in entries:
            item = _LIST_ITEM.fullmatch(parent[entry.target.ref.line])
            if item and isinstance(entry.target, FileTarget):
                line = parent.block_end(entry.target.ref.line)
                return Slot(entry.target, line, f"\n{item[1]}[{self._title(page)}](", ")")
        return None

    def drop(self, file: Lines, entries: Iterable[Ref]) -> dict[int, list[Edit]]:
        """The edits that drop all of them, for each entry's line."""
        items = (ref.line for ref in entries if _LIST_ITEM.fullmatch(file[ref.line]))
        lines = {line for line in items if file.block_end(line) == line}
        for number in range(1, len(file) + 1):
            # A section that is no link itself must keep an entry.
            if re.match(r"\s*+[-*+]\s++[^\[]", file[number]):
                inner = [
                    n for n in range(number + 1, file.block_end(number) + 1) if file[n].strip()
                ]
                lines -= set(inner) if lines.issuperset(inner) else set()
        return {line: [file.dropped(line)] for line in lines}

    def _title(self, page: str) -> str:
        text = self._open(page).text
        heading = re.search(r"(?m)^# ++([^\[\]{}<>\\\n]++)$", text[len(block_of(text)) :])
        title = heading[1] if heading else paths.name_of(page)
        return re.sub(r"[\[\]\\<>\s]+", " ", title.removesuffix(".md")).strip(" #")
