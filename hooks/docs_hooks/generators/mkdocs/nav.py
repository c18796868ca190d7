"""A site's navigation: `nav`, and what plugins make of it or put in its place."""

from functools import cached_property

from docs_hooks.generators.mkdocs import awesome, literate_nav, orphans, reasons
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.layout import INCLUDE_ENTRY
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import ENTRY
from docs_hooks.model.nav_edits import NavEditor
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve.urls import pending_link


class MkDocsNav(Nav):
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    @cached_property
    def _entries(self) -> Entries:
        sources, options = self._sources, self._sources.options
        entries = Entries(sources)
        _Navigation(entries, options).read(_nav_of(options))
        for language, nav in sources.layout.languages.navs.items():
            entries.language = language
            _Navigation(entries, options).read(nav)
        entries.language, entries.unsure = "", reasons.OTHER_CONFIG
        for edition in sources.editions:
            if any(leaf.span.path not in options.files for _, leaf in edition["nav"].leaves()):
                _Navigation(entries, edition).read(_nav_of(edition))
        return entries

    def contents(self) -> Contents:
        return self._entries.contents

    def unlisted(self) -> list[str]:
        return orphans.find(self._entries)

    def orphan_words(self, page: str, parent: str) -> tuple[str, str]:
        return "page is not in the nav", f"add it to the nav in {parent}, or to `not_in_nav`"

    def editor(self, open_lines: OpenLines) -> NavEditor:
        from docs_hooks.generators.mkdocs.nav_edits import MkDocsNavEditor

        return MkDocsNavEditor(open_lines)


def _nav_of(options: Config) -> Value:
    nav = options["nav"] or options["pages"]
    return nav if nav.items() or nav.table() or nav.is_computed else ABSENT


class _Navigation:
    def __init__(self, entries: Entries, options: Config) -> None:
        self._entries, self._site, self._options = entries, entries.site, options
        self._takes_slash = options.validation("nav", "absolute_links") == "relative_to_docs"
        self._rests: list[awesome.Rest] = []

    def read(self, nav: Value) -> None:
        entries, plugins = self._entries, self._options.plugins
        if "awesome-nav" in plugins or (not nav and "awesome-pages" in plugins):
            awesome.read_folders(entries, self._options, entries.children)
        elif self._options.nav_file and (not nav or literate_nav.file_in(entries, "")):
            entries.include([""])
        elif not nav:
            entries.list_all("")
        else:
            self._take_all(nav, "")
        literate_nav.read_folders(entries)
        if self._rests:
            awesome.read_rests(entries, self._options, self._rests)

    def _take_all(self, nav: Value, folder: str) -> None:
        for _, value in nav.leaves():
            self._entries.is_complete &= not value.is_computed
            file, ref = value.span.path, value.ref()
            is_rooted = ref.target.startswith("/") and not self._takes_slash
            if '" ' in ref.target and not has_scheme(ref.target):  # as in `api/" target="_blank`
                address = ref.target.partition('"')[0]
                self._entries.add_page(file, ref._replace(raw=""), folder, address, reasons.ADDRESS)
            elif has_scheme(ref.target) or is_rooted:
                url = self._site.url_resolver.target(ref, file)
                self._entries.contents.links += pending_link(ENTRY, file, url)
            elif ref.target and not ref.target.startswith("#"):
                self._take(file, ref, folder)

    def _take(self, file: str, ref: Ref, folder: str) -> None:
        plugins = self._options.plugins
        if "monorepo" in plugins and INCLUDE_ENTRY.match(ref.target) and not folder:
            self._take_sites(file, ref)
        elif "awesome-pages" in plugins and (rest := awesome.Rest.of(ref.target)):
            self._rests.append(rest)
        elif self._options.nav_file:
            literate_nav.add(self._entries, file, ref, folder)
        else:
            self._entries.add_page(file, ref, folder, ref.target)

    def _take_sites(self, file: str, ref: Ref) -> None:
        layout, (lead, _, stem) = self._entries.sources.layout, ref.target.partition(" ")
        if lead.startswith("!"):
            home = self._options.folder
            target = FileTarget(ref, file, home, stem, self._site.tree.has_file, lead=lead + " ")
            self._entries.add_link(file, target._replace(start=lambda _: home))
        configs = layout.included_by(ref.target)
        for _, alias, options in layout.mounts[1:]:
            if options.path in configs:
                if nav := _nav_of(options):
                    self._take_all(nav, alias)
                else:
                    self._entries.list_all(alias)
