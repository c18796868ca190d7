"""Part pages, each at most once however many hooks and trees ask."""

from collections.abc import Callable, Container, Mapping
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from docs_hooks.markup.reference import INCLUDES, Dialect, Ref, shifted
from docs_hooks.repo.tree import Texts, Tree
from docs_hooks.resolve.scripts import Scripts

T = TypeVar("T")
_TEXT_KEPT = 110_000_000  # characters; files beyond that are read again
_SCANNERS = {"rst": "rst.scanner", "notebook": "notebook"}


class Clip(NamedTuple):
    """The part of a file that an include takes."""

    start_line: int | None = None
    end_line: int | None = None
    start_after: str = ""
    end_before: str = ""

    @classmethod
    def of(cls, options: Mapping[str, str]) -> "Clip | None":
        """The part that an include's options ask for; None for the whole file."""
        start, end = (options.get(name) for name in ("start-line", "end-line"))
        lines = (int(start) if start else None), (int(end) if end else None)
        clip = cls(*lines, options.get("start-after", ""), options.get("end-before", ""))
        return clip if clip != cls() else None

    def span(self, text: str) -> tuple[int, int]:
        """Empty if a marker is absent: Sphinx then includes nothing."""
        start, end = 0, len(text)
        if self.start_line or self.end_line is not None:
            lines = text.removesuffix("\n").split("\n")
            first, last, _ = slice(self.start_line, self.end_line).indices(len(lines))
            start = sum(map(len, lines[:first])) + first
            end = max(start, sum(map(len, lines[:last])) + last - 1)
        if self.start_after:
            found = text.find(self.start_after, start, end)
            start = found + len(self.start_after) if found >= 0 else end
        if self.end_before:
            end = max(text.find(self.end_before, start, end), start)
        return start, end


class Reader:
    def __init__(self) -> None:
        # What later hooks will ask of every file and of the named ones, so that one pass serves.
        self.expected = self.expected_of_named = INCLUDES
        self.named: Container[str] = ()
        self._known: dict[tuple[str, str, Dialect, Clip | None], tuple[int, list[Ref]]] = {}
        self._derived: dict[tuple[str, str, object], Any] = {}
        self.texts = Texts(_TEXT_KEPT)
        self._scripts: dict[Tree, Scripts] = {}

    def forget(self, paths: Container[str]) -> None:
        """For files that have been rewritten."""
        stores: list[dict[Any, Any]] = [self.texts, self._known, self._derived]
        for store in stores:
            for key in [key for key in store if key[0] in paths]:
                del store[key]
        self._scripts.clear()

    def scripts(self, tree: Tree) -> Scripts:
        return self._scripts.setdefault(tree, Scripts(tree))

    def derived(self, tree: Tree, path: str, make: Callable[[str], T]) -> T:
        """What `make` gives for the file's text, which is empty if it cannot be read."""
        real = tree.resolve(path) or path
        key = real, tree.version(real), make
        if key not in self._derived:
            self._derived[key] = make(tree.peek(real))
        value: T = self._derived[key]
        return value

    def refs(
        self, tree: Tree, path: str, dialect: Dialect, wanted: int, clip: Clip | None = None
    ) -> list[Ref]:
        key = path, tree.version(path), dialect, clip
        had, refs = self._known.get(key, (0, None))
        if refs is None or wanted & ~had:
            wanted |= had | self.expected | self.expected_of_named * (path in self.named)
            text = tree.text(path)
            refs = (
                scan(text, dialect, wanted)
                if clip is None
                else _clipped(text, dialect, wanted, clip)
            )
            self._known[key] = wanted, refs
        return refs


def _clipped(text: str, dialect: Dialect, wanted: int, clip: Clip) -> list[Ref]:
    start, end = clip.span(text)
    margin = start - text.rfind("\n", 0, start) - 1
    return shifted(scan(text[start:end], dialect, wanted), text.count("\n", 0, start) + 1, [margin])


def scan(text: str, dialect: Dialect, wanted: int) -> list[Ref]:
    return _scanner(dialect.syntax)(text, dialect, wanted)


@cache
def _scanner(syntax: str) -> Callable[[str, Dialect, int], list[Ref]]:
    """Imported on first use, as most runs need only one of them."""
    module = import_module("docs_hooks.markup." + _SCANNERS.get(syntax, "markdown.scanner"))
    scanner: Callable[[str, Dialect, int], list[Ref]] = module.scan
    return scanner
