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


def file_in(entries: Entries, folder: str) -> str | None:
    """It is read even if `exclude_docs` keeps it from being a page."""
    sources, name = entries.sources, entries.sources.options.nav_file
    names = sources.layout.languages.choices(paths.child(folder, name), entries.language)
    files = filter(sources.tree.has_file, map(sources.layout.path_of, names))
    return next(files, None) if name else None


def add(entries: Entries, file: str, ref: Ref, folder: str) -> None:
    """An entry of a nav file, or of `nav`."""
    written = ref.target
    if "*" in written and written.endswith("/"):  # the plugin lets it match no folder
        entries.include(entries.matching(folder, written))
    elif "*" in written:
        entries.add_wildcard(file, ref, folder)
    elif written.endswith("/"):
        entries.add_folder(file, ref, folder, written)
    else:
        entries.add_page(file, ref, folder, written)


def read_folders(entries: Entries) -> None:
    options = entries.sources.options
    lists_indexes = options.plugin("literate-nav")["implicit_index"].flag()
    for folder in entries.listed_folders():
        file = file_in(entries, folder)
        refs = _items(entries, file) if file else None
        if file is None or refs is None:
            entries.include(entries.children[folder])
            continue
        own = [options.nav_file, *(INDEXES if lists_indexes else ())]
        entries.listed.update(paths.child(folder, name) for name in own)
        for ref in refs:
            if not (has_scheme(ref.target) or ref.target.startswith("/")):
                add(entries, entries.site.tree.resolve(file) or file, ref, folder)


def _items(entries: Entries, file: str) -> list[Ref] | None:
    """The links and wildcards of the list that is the navigation; None if there is none."""
    text = entries.sources.nav_text(file)
    if not (items := _navigation_list(text)):
        return None
    try:
        refs = scan(text, entries.sources.options.syntax.dialect, Depth.FILES)
    except Unreadable as cause:
        entries.contents.problems.append(Problem.reading(file, cause))
        return None
    listed = (ref for ref in refs if ref.kind is Kind.LINK and ref.line in items)
    wildcards = [
        Ref(Kind.TEXT, item[1].strip().replace("\\", ""), number, item.start(1) + 1)
        for number, item in items.items()
        if _WILDCARD.fullmatch(item[1].strip()[:500])
    ]
    return [ref._replace(spelling=Spelling.AS_IS) for ref in listed] + wildcards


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
