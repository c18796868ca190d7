"""What checks yield."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.base.errors import Absent, NotUtf8, Unreadable

if TYPE_CHECKING:
    from docs_hooks.model.target import Target

Identity = tuple[str, str, str]


class Edit(NamedTuple):
    """Put `new` where `old` stands. Lines and columns count from 1, in characters."""

    path: str
    line: int
    column: int
    old: str
    new: str


def position_after(text: str) -> tuple[int, int]:
    """The line and column at which a file that starts with this text goes on."""
    lines = re.split(r"\r\n?|\n", text)
    return len(lines), len(lines[-1]) + 1


def line_end_of(data: bytes) -> str:
    first = re.search(rb"\r\n?|\n", data)
    return first[0].decode() if first else "\n"


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    rule: str
    target: str
    message: str
    hint: str | None = None
    # Called only by --fix, since making the edits may need a library.
    fix: Callable[[], Sequence[Edit]] | None = None
    # Where a missing target was looked for, from which a hint and a fix are worked out.
    lookup: "Target | None" = None
    unsafe_fix: Callable[[], Sequence[Edit]] | None = None  # likely right, but needs a glance
    cause: str = ""  # such as a move; a terminal shows findings with one cause together
    follows: Identity | None = None  # another finding, whose repair cures this one too

    @property
    def identity(self) -> Identity:
        """What makes two findings the same one, wherever their lines have moved."""
        return self.path, self.rule, self.target

    @property
    def place(self) -> tuple[str, int, int, str, str]:
        return self.path, self.line, self.column, self.rule, self.target


class Problem(NamedTuple):
    """A file that could not be judged, and the other files whose verdict depends on it."""

    path: str
    cause: str
    affects: frozenset[str] = frozenset()
    # False for a warning: the file went unjudged, but nothing is known to be wrong with it.
    fatal: bool = True

    @classmethod
    def reading(cls, path: str, cause: Unreadable, *, is_built: bool = True) -> "Problem":
        """`is_built` says whether a generator, and not only GitHub, has to read the file."""
        is_harmless = isinstance(cause, Absent) or (isinstance(cause, NotUtf8) and not is_built)
        return cls(path, str(cause), fatal=not is_harmless)


class Skip(NamedTuple):
    """A file that a hook leaves alone on purpose; `--verbose` lists these."""

    path: str
    reason: str


Result = Finding | Problem | Skip
