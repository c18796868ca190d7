"""The plugins awesome-pages and awesome-nav: each folder may order itself in a YAML file."""

import re
from collections.abc import Container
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

# awesome-pages' `...` stands for whatever no other entry lists, or for what a pattern picks of it.
_REST = deferred(r"\.{3}\s*+(\|\s*+flat\s*+)?(?:\|\s*+(?:(regex=).*|(?:glob=)?(.*)))?")


class Rest(NamedTuple):
    glob: str  # "" if it takes all, or picks by a regular expression
    keeps_folders: bool  # whether what it takes is known, and still ordered by `.pages` files

    @classmethod
    def of(cls, entry: str) -> "Rest | None":
        rest = _REST.match(entry)
        return rest and cls((rest[3] or "").strip(), not (rest[1] or rest[2]))


def read_rests(entries: Entries, options: Config, rests: list[Rest]) -> None:
    """The `...` entries of `nav`, once all its other entries are known."""
    sources, listed = entries.sources, entries.listed_in_any_language
    unlisted = {sources.name_of(p) for p in sources.pages if sources.shared_name(p) not in listed}
    taken = unlisted & {name for rest in rests for name in entries.matching("", rest.glob or "**")}
    # With several, a folder's file would be applied to each one's share of the folder.
    if len(rests) == 1 and rests[0].keeps_folders:
        folders = {folder for page in taken for folder in paths.ancestors(page) if folder}
        read_folders(entries, options, folders)
        entries.listed -= unlisted - taken
    else:
        entries.listed |= taken


def read_folders(entries: Entries, options: Config, ordered: Container[str]) -> None:
    """From the root down, into each folder that is listed. Only the files of `ordered` count."""
    sources, read = entries.sources, dict[str, Value]()
    plugin = "awesome-nav" if "awesome-nav" in options.plugins else "awesome-pages"

    def file_in(folder: str) -> str:
        return sources.layout.path_of(paths.child(folder, options.folder_files[plugin]))

    entries.include([""])
    for folder in entries.listed_folders():
        if folder not in ordered:
            entries.include(entries.children[folder])
            continue
        read[folder], cause = sources.folder_settings(file_in(folder))
        file = sources.tree.resolve(file_in(folder)) or ""
        entries.contents.problems += [Problem(file, cause)] if cause else []
        own = _Folder(entries, options.plugin(plugin), file, folder)
        if plugin == "awesome-pages":
            own.read_pages_file(read[folder])
        else:
            above = (read.get(name, ABSENT) for name in (folder, *paths.ancestors(folder)))
            appends = next(filter(None, (it["append_unmatched"] for it in above)), ABSENT)
            own.read_nav_file(read[folder], takes_all=bool(appends.flag()))
    for folder in entries.children.keys() - read.keys():
        if sources.folder_settings(file_in(folder))[0]["hide"].flag():
            entries.list_all(folder)  # left out on purpose


class _Folder:
    def __init__(self, entries: Entries, plugin: Value, file: str, folder: str) -> None:
        self._entries, self._plugin, self._file, self._folder = entries, plugin, file, folder

    def read_pages_file(self, settings: Value) -> None:
        entries, usual = self._entries, self._entries.unsure
        if self._folder and settings["hide"].flag():  # the plugin looks no further
            entries.list_all(self._folder)
            return
        if not settings["nav"].items():
            entries.include(entries.children[self._folder])
        is_strict = self._plugin["strict"].flag() is not False
        for title, value in (settings["nav"] or settings["arrange"]).leaves():
            ref = value.ref()
            if rest := Rest.of(ref.target):
                entries.include(entries.matching(self._folder, rest.glob or "*"))
            elif _is_a_path(ref):
                # With a title, whatever is no page or folder is taken for an address.
                is_address = title and not ref.target.endswith(entries.sources.suffixes)
                entries.unsure = usual if is_strict and not is_address else reasons.TOLERATED
                self._add_page_or_folder(ref)
        entries.unsure = usual

    def read_nav_file(self, settings: Value, *, takes_all: bool) -> None:
        if takes_all or "nav" not in settings:
            self._entries.include(self._entries.children[self._folder])
        pending = [("", item) for item in settings["nav"]]
        for title, item in pending:  # grows as it goes
            if "glob" in item:
                self._add_glob(item["glob"].ref(), item)
            elif _is_a_path(item.ref()):
                self._add(title, item.ref())
            else:
                pending += [*item.table().items(), *(("", inner) for inner in item)]

    def _add(self, title: str, ref: Ref) -> None:
        entries = self._entries
        if entries.has_page(self._folder, ref.target):
            self._add_page_or_folder(ref)
        elif not title and re.search(r"[*?\[]|[!@+]\(", ref.target):
            self._add_glob(ref, ABSENT)
        elif "#" in ref.target or (title and entries.has_page("", ref.target)):
            entries.add_page(self._file, ref, "", ref.target, reasons.TOLERATED)  # MkDocs gets it
        else:
            self._add_page_or_folder(ref)

    def _add_page_or_folder(self, ref: Ref) -> None:
        entries, folder = self._entries, self._folder
        is_folder = paths.join(folder, ref.target) in entries.children
        if entries.has_page(folder, ref.target) or (paths.suffix_of(ref.target) and not is_folder):
            entries.add_page(self._file, ref, folder, ref.target)
        else:
            entries.add_folder(self._file, ref, folder, ref.target)

    def _add_glob(self, ref: Ref, settings: Value) -> None:
        """What `ignore` takes away is left out on purpose, so it counts as listed."""
        entries, level = self._entries, self._plugin["logs"]["no_matches"].string()
        if "(" in ref.target or settings["ignore_no_matches"].flag() or level == "info":
            entries.include(
                entries.matching(self._folder, re.sub(r"[?*!@+]?\(.*", "**", ref.target))
            )
        else:
            entries.add_wildcard(self._file, ref, self._folder)
        if settings["append_unmatched"].flag():
            entries.list_all(self._folder)


def _is_a_path(ref: Ref) -> bool:
    return bool(ref.target) and not (has_scheme(ref.target) or ref.target.startswith(("/", "#")))
