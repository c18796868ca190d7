"""SUMMARY.md's entries, and the pages that it leaves out."""

import re
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mdbook.config import Book, is_a_path
from docs_hooks.generators.mdbook.pages import markdown_files
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import ENTRY, Link, missing
from docs_hooks.model.nav_edits import NavEditor
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents, Listing
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve.site import Site

# Written for whoever browses the repository.
_NO_CHAPTER = deferred(
    r"(?:^|/)(?:[._]|(?:AGENTS|AUTHORS|CHANGE\w+|CLAUDE|CODE.OF.CONDUCT|CONTRIBUT\w+|LICEN[CS]E"
    r"|NOTICE|SECURITY|SUMMARY|TODO)\b[^/]*$)"
)


class BookNav(Nav):
    def __init__(self, site: Site, book: Book) -> None:
        self._site, self._book = site, book

    def contents(self) -> Contents:
        return self._contents

    @cached_property
    def _contents(self) -> Contents:
        book, contents = self._book, Contents()
        contents.problems += filter(None, [book.summary_problem])
        contents.faults += book.summary.faults
        contents.links += map(self._link, book.entries)
        contents.listings += (
            Listing(book.summary_file, link.verdict.file, link.path, link.target.ref)
            for link in contents.links
            if link.verdict.is_found
        )
        return contents

    def _link(self, entry: FileTarget) -> Link:
        book = self._book
        if not is_a_path(entry):
            why = missing("an entry is a path from the source folder")
            return Link(ENTRY, book.summary_source, entry._replace(may_rewrite=False), why)
        # The build writes an empty chapter in its place, which a preprocessor may then fill.
        is_created = book.options.get("build", "create-missing").flag() is not False
        unsure = book.unsure if is_created else None
        return self._site.file_resolver.link(ENTRY, book.summary_source, entry, unsure)[0]

    def unlisted(self) -> list[str]:
        site, resolve = self._site, self._site.tree.resolve
        shown = set(map(resolve, site.pages.all))
        files = [
            path
            for path in markdown_files(site)
            if resolve(path) not in shown
            and not (paths.is_readme(path) or _NO_CHAPTER.search(paths.below(path, site.source)))
        ]
        if not site.source:  # only the folders that hold chapters are the book's
            folders = set(map(paths.folder_of, site.pages.all)) - {""}
            files = [path for path in files if paths.folder_of(path) in folders]
        files = [path for path in files if resolve(path) not in site.parts.views]
        return [path for path in files if paths.name_of(path) not in self._mentioned]

    @cached_property
    def _mentioned(self) -> set[str]:
        """The names of the pages that book.toml or a preprocessor's helper may read."""
        book = self._book
        settings = " ".join(value.string() for _, value in book.options.leaves())
        pages = self._site.pages.all if book.preprocessors else ()
        return set(re.findall(r"[\w.-]++", settings)).union(
            *map(book.probes.preprocessor_words, pages)
        )

    def orphan_words(self, page: str, parent: str) -> tuple[str, str]:
        hint = f"list it in {parent}, or include it in a chapter"
        return "SUMMARY.md does not list this page, so it is not built", hint

    def editor(self, open_lines: OpenLines) -> NavEditor:
        return NavEditor(open_lines)
