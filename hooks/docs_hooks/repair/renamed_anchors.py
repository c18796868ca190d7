"""Which of a page's new labels or headings took the place of an old one."""

from functools import cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from docs_hooks.markup.reference import Kind
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_LINES = 3  # of the text after a definition
_SKIPPED = 20
# A run of names that only one side has goes by the last name before it that both sides have, and
# by whether they are labels.
_Gap = tuple[str, bool]


class NewName(NamedTuple):
    name: str
    is_certain: bool


class Sections:
    """A page's anchors, or its labels, each by its name in lower case."""

    def __init__(self, site: Site | None, page: str, tree: Tree, of_labels: bool = False) -> None:
        if of_labels:
            is_page = site and page in site.pages.all
            definitions = site.labels.in_page(page) if site and site.labels and is_page else ()
        else:
            definitions = anchors_of(site, page).definitions if site and tree.exists(page) else ()
        self.names = {it.name.lower(): it for it in definitions}
        self._places = {(it.path, it.ref.line): it.ref.kind for it in definitions}
        self._lines = cache(lambda path: tree.peek(path).split("\n"))

    def line(self, path: str, number: int) -> str:
        return "".join(self._lines(path)[number - 1 : number]).strip()

    def opening(self, name: str) -> list[str]:
        """The start of the text below a name, past underlines and more definitions of its kind."""
        if name not in self.names:
            return []
        _, _, path, ref = self.names[name]

        def is_passed(number: int) -> bool:
            is_another = self._places.get((path, number)) is ref.kind
            return is_another or len(set(self.line(path, number))) < 2

        numbers = dropwhile(is_passed, range(ref.line + 1, ref.line + 1 + _SKIPPED))
        return list(takewhile(bool, (self.line(path, number) for number in numbers)))[:_LINES]

    def gaps(self, other: "Sections") -> dict[_Gap, list[str]]:
        gaps: dict[_Gap, list[str]] = {}
        kept = {True: "", False: ""}
        for name, definition in self.names.items():
            is_label = definition.ref.kind is Kind.LABEL
            if name in other.names:
                kept[is_label] = name
            else:
                gaps.setdefault((kept[is_label], is_label), []).append(name)
        return gaps


def successors(old: Sections, new: Sections) -> dict[str, NewName | None]:
    """For each name that went. Certain if as many came at that place, above the same text."""
    found: dict[str, NewName | None] = {}
    gained = new.gaps(old)
    for gap, gone in old.gaps(new).items():
        come = gained.get(gap, [])
        by_opening = {tuple(new.opening(name)): name for name in reversed(come)}
        for index, name in enumerate(gone):
            is_paired, opening = len(gone) == len(come), old.opening(name)
            other = come[index] if is_paired else by_opening.get(tuple(opening))
            is_certain = is_paired and new.opening(come[index]) == opening
            found[name] = NewName(new.names[other].name, is_certain) if other else None
    return found
