"""Adding an entry to a table of contents and dropping one: the interface, and common parts."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit, line_end_of
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.tree import Tree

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


class Lines:
    """A file's lines, numbered from 1, and edits to whole ones."""

    def __init__(self, tree: Tree, path: str) -> None:
        self.path, self._lines = path, tree.text(path).split("\n")
        self._end = line_end_of(tree.read(path))

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self) else ""

    def indent(self, number: int) -> int:
        return len(self[number]) - len(self[number].lstrip())

    def block_end(self, number: int) -> int:
        """The last of the lines that are indented below this one; itself if there is none."""
        last = number
        for later in range(number + 1, len(self) + 1):
            if self[later].strip():
                if self.indent(later) <= self.indent(number):
                    break
                last = later
        return last

    def appended(self, number: int, text: str) -> Edit:
        """`text` starts with a line end. The edit leaves the line itself free to be dropped."""
        if number < len(self):
            return Edit(self.path, number + 1, 1, "", (text[1:] + "\n").replace("\n", self._end))
        return Edit(self.path, number, len(self[number]) + 1, "", text.replace("\n", self._end))

    def dropped(self, number: int) -> Edit:
        return Edit(self.path, number, 1, self[number] + self._end * (number < len(self)), "")


class ListingEditor:
    """For a Markdown list of links; generators subclass it. If unsure, a method offers nothing."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def cure(self, page: str, home: str) -> str | None:
        """What to tell an orphan's author, if more can be said than `Site.orphan_cure` does."""
        return None

    def slot(self, page: str, home: Lines, entries: Iterable[Link]) -> Slot | None:
        """`entries` are the sound ones in that file, the best neighbour for the page first."""
        for entry in entries:
            item = _LIST_ITEM.fullmatch(home[entry.target.ref.line])
            if item and isinstance(entry.target, FileTarget):
                line = home.block_end(entry.target.ref.line)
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
        text = self._tree.peek(page)
        heading = re.search(r"(?m)^# ++([^\[\]{}<>\\\n]++)$", text[len(block_of(text)) :])
        title = heading[1] if heading else paths.name_of(page)
        return re.sub(r"[\[\]\\<>\s]+", " ", title.removesuffix(".md")).strip(" #")
