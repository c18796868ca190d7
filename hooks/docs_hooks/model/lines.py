"""A file that is about to be repaired. It is the only text that a site is ever handed."""

from collections.abc import Callable

from docs_hooks.base.text import page_text
from docs_hooks.finding import Edit, line_end_of


class Lines:
    """Its lines, numbered from 1, and edits to whole ones."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path, self.text, self.line_end = path, page_text(data), line_end_of(data)
        self._lines = self.text.split("\n")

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
            return Edit(
                self.path, number + 1, 1, "", (text[1:] + "\n").replace("\n", self.line_end)
            )
        return Edit(self.path, number, len(self[number]) + 1, "", text.replace("\n", self.line_end))

    def dropped(self, number: int) -> Edit:
        return Edit(self.path, number, 1, self[number] + self.line_end * (number < len(self)), "")

    def line_after(self, number: int, text: str) -> Edit:
        """The edit that puts `text` on lines of its own below that line."""
        new = f"\n{text}".replace("\n", self.line_end)
        return Edit(self.path, number, len(self[number]) + 1, "", new)


# From a path to its lines. It raises Unreadable.
OpenLines = Callable[[str], Lines]
