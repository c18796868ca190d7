"""The plugins awesome-pages and awesome-nav: each folder may order itself in a YAML file."""

import re
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Problem
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.target import has_scheme

_REST = deferred(r"\.{3}\s*+(\|\s*+flat\s*+)?(?:\|\s*+(?:(regex|glob)=)?(.*))?")


class Rest(NamedTuple):
    """awesome-pages' `...`, which stands for whatever no other entry lists."""

    glob: str  # "" if it takes all, or picks by a regular expression
    keeps_folders: bool  # whether what it takes is known, and still ordered by `.pages` files

    @classmethod
    def of(cls, entry: str) -> "Rest | None":
        if not (parts := _REST.match(entry)):
            return None
        is_regex = parts[2] == "regex"
        return cls("" if is_regex else (parts[3] or "").strip(), not (parts[1] or is_regex))


class _Folders:
    """Walks down from the root, into each folder that is listed."""

    plugin = ""

    def __init__(self, entries: Entries, options: Config) -> None:
        self._entries, self._sources = entries, entries.sources
        self._own = options.plugin(self.plugin)
        self._name = options.folder_files[self.plugin]
        self._settings: dict[str, Value] = {}
        self._pending: list[str] = []

    def walk(self) -> None:
        self._pending.append("")
        while self._pending:
            folder = self._pending.pop()
            if folder not in self._settings:
                file = self._sources.layout.path_of(paths.child(folder, self._name))
                self._settings[folder] = settings = self._read(file)
                self._visit(self._sources.tree.resolve(file) or file, folder, settings)
        for folder in self._entries.children.keys() - self._settings.keys():
            file = self._sources.layout.path_of(paths.child(folder, self._name))
            if self._sources.folder_settings(file)[0]["hide"].flag():
                self._entries.list_all(folder)  # left out on purpose

    def _read(self, file: str) -> Value:
        settings, cause = self._sources.folder_settings(file)
        self._entries.contents.problems += [Problem(file, cause)] if cause else []
        return settings

    def _include(self, names: list[str]) -> None:
        self._entries.listed.update(names)
        self._pending += (name for name in names if name in self._entries.children)

    def _name_one(self, file: str, ref: Ref, folder: str) -> None:
        entries = self._entries
        is_folder = paths.join(folder, ref.target) in entries.children
        if entries.has_page(folder, ref.target) or (paths.suffix_of(ref.target) and not is_folder):
            entries.add_page(file, ref, folder, ref.target)
        elif (name := entries.add_folder(file, ref, folder, ref.target)) is not None:
            self._include([name])

    def _visit(self, file: str, folder: str, settings: Value) -> None:
        raise NotImplementedError


class AwesomePages(_Folders):
    plugin = "awesome-pages"

    def _visit(self, file: str, folder: str, settings: Value) -> None:
        entries, usual = self._entries, self._entries.unsure
        if not settings["nav"].items():
            self._include(list(entries.children[folder]))
        is_strict = self._own["strict"].flag() is not False
        for title, value in (settings["nav"] or settings["arrange"]).leaves():
            ref = value.ref()
            if rest := Rest.of(ref.target):
                self._include(entries.matching(folder, rest.glob or "*"))
            elif ref.target and not (has_scheme(ref.target) or ref.target.startswith(("/", "#"))):
                # With a title, whatever is no page or folder is taken for an address.
                is_address = title and not ref.target.endswith(self._sources.suffixes)
                entries.unsure = usual if is_strict and not is_address else reasons.TOLERATED
                self._name_one(file, ref, folder)
        entries.unsure = usual


class RestOfNav(AwesomePages):
    """The pages that a `...` in `nav` takes. Only the files of their own folders are read."""

    def __init__(self, entries: Entries, options: Config, names: list[str]) -> None:
        super().__init__(entries, options)
        pages = set(names) - entries.listed - entries.children.keys()
        self._taken = pages.union(*map(paths.ancestors, pages))

    def _include(self, names: list[str]) -> None:
        super()._include([name for name in names if name in self._taken])

    def _visit(self, file: str, folder: str, settings: Value) -> None:
        super()._visit(file, folder, settings if folder else ABSENT)


class AwesomeNav(_Folders):
    plugin = "awesome-nav"

    def _visit(self, file: str, folder: str, settings: Value) -> None:
        above = (self._settings.get(name, ABSENT) for name in (folder, *paths.ancestors(folder)))
        appends = next(filter(None, (own["append_unmatched"] for own in above)), ABSENT)
        if "nav" not in settings or appends.flag():
            self._include(list(self._entries.children[folder]))
        pending = [("", item) for item in settings["nav"]]
        for title, item in pending:  # grows as it goes
            if "glob" in item:
                self._take_glob(file, folder, item["glob"], item)
            elif item.string():
                self._take(file, folder, title, item)
            else:
                pending += [*item.table().items(), *(("", inner) for inner in item)]

    def _take(self, file: str, folder: str, title: str, value: Value) -> None:
        ref, entries = value.ref(), self._entries
        if has_scheme(ref.target) or ref.target.startswith(("/", "#")):
            return
        if entries.has_page(folder, ref.target):
            entries.add_page(file, ref, folder, ref.target)
        elif title and entries.has_page("", ref.target):  # passed on to MkDocs, which finds it
            entries.add_page(file, ref, "", ref.target)
        elif not title and re.search(r"[*?\[]|[!@+]\(", ref.target):
            self._take_glob(file, folder, value, ABSENT)
        elif "#" in ref.target:
            entries.add_page(file, ref, "", ref.target, reasons.TOLERATED)
        else:
            self._name_one(file, ref, folder)

    def _take_glob(self, file: str, folder: str, value: Value, settings: Value) -> None:
        """What `ignore` takes away is left out on purpose, so it counts as listed."""
        ref, entries = value.ref(), self._entries
        level = self._own["logs"]["no_matches"]
        if "(" in ref.target:
            self._include(entries.matching(folder, re.sub(r"[?*!@+]?\(.*", "**", ref.target)))
        elif settings["ignore_no_matches"].flag() or level.string() == "info":
            self._include(entries.matching(folder, ref.target))
        else:
            self._include(entries.add_wildcard(file, ref, folder))
        if settings["append_unmatched"].flag():
            entries.list_all(folder)
