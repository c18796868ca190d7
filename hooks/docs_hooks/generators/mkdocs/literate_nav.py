"""The literate-nav plugin: a folder's navigation is a Markdown list, or else all that it holds."""

import re

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Problem
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.layout import INDEXES
from docs_hooks.markup.reference import Depth, Kind, Ref, Spelling
from docs_hooks.markup.scanning import scan
from docs_hooks.model.target import has_scheme

_ITEM = deferred(r"[ \t]*+(?:[-*+]|\d+\.)[ \t]++(.*)")
_WILDCARD = deferred(r"[^\s\[]*\*\S*")


class LiterateNav:
    def __init__(self, entries: Entries) -> None:
        self._entries, self._sources = entries, entries.sources
        options = self._sources.options
        self._name = options.nav_file
        self._lists_indexes = options.plugin("literate-nav")["implicit_index"].flag()
        self._seen: set[str] = set()
        self._pending: list[str] = []

    def file_in(self, folder: str) -> str | None:
        layout = self._sources.layout
        name = paths.child(folder, self._name)
        # It is read even if `exclude_docs` keeps it from being a page.
        files = map(layout.path_of, layout.languages.choices(name, self._entries.language))
        return next(filter(self._sources.tree.has_file, files), None) if self._name else None

    def take(self, file: str, ref: Ref, folder: str, written: str) -> None:
        """An entry of a nav file, or of `nav`."""
        if "*" in written and written.endswith("/"):  # the plugin lets it match no folder
            self.include(self._entries.matching(folder, written))
        elif "*" in written:
            self.include(self._entries.add_wildcard(file, ref, folder))
        elif not written.endswith("/"):
            self._entries.add_page(file, ref, folder, written)
        elif (name := self._entries.add_folder(file, ref, folder, written)) is not None:
            self.include([name])

    def include(self, names: list[str]) -> None:
        self._entries.listed.update(names)
        folders = [n for n in names if n in self._entries.children and n not in self._seen]
        self._seen.update(folders)
        self._pending += folders

    def finish(self) -> None:
        """Read the folders that entries have named, and those that they name."""
        entries = self._entries
        while self._pending:
            folder = self._pending.pop()
            file = self.file_in(folder)
            refs = self._items(file) if file else None
            if file is None or refs is None:
                self.include(list(entries.children[folder]))
                continue
            own = [self._name, *(INDEXES if self._lists_indexes else ())]
            entries.listed.update(paths.child(folder, name) for name in own)
            for ref in refs:
                if not (has_scheme(ref.target) or ref.target.startswith("/")):
                    self.take(self._sources.tree.resolve(file) or file, ref, folder, ref.target)

    def _items(self, file: str) -> list[Ref] | None:
        """The links and wildcards of the list that is the navigation; None if there is none."""
        text = self._sources.nav_text(file)
        if not (items := _navigation_list(text)):
            return None
        try:
            refs = scan(text, self._sources.options.syntax.dialect, Depth.FILES)
        except Unreadable as cause:
            self._entries.contents.problems.append(Problem.reading(file, cause))
            return None
        listed = (ref for ref in refs if ref.kind is Kind.LINK and ref.line in items)
        links = [ref._replace(spelling=Spelling.AS_IS) for ref in listed]
        wildcards = [
            Ref(Kind.TEXT, item[1].strip().replace("\\", ""), number, item.start(1) + 1)
            for number, item in items.items()
            if _WILDCARD.fullmatch(item[1].strip()[:500])
        ]
        return links + wildcards


def _navigation_list(text: str) -> dict[int, re.Match[str]]:
    """The items, by line, of the list after `<!--nav-->`, or else of the last list."""
    items: dict[int, re.Match[str]] = {}
    is_marked, is_ended, is_after_gap = False, False, True
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() == "<!--nav-->":
            items, is_marked, is_ended = {}, True, False
        elif item := _ITEM.match(line):
            if is_ended and is_marked:
                break
            items, is_ended = {} if is_ended else items, False
            items[number] = item
        elif line[:1].strip() and (is_after_gap or line.startswith("#")):
            is_ended = bool(items)
        is_after_gap = not line.strip()
    return items
