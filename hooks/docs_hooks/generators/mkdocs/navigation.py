"""A site's navigation: `nav`, and what plugins make of it or put in its place."""

from collections.abc import Sequence

from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.layout import INCLUDE_ENTRY
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.sites.site import ENTRY


def read(site: Sources, variants: Sequence[Config]) -> Entries:
    """`variants` are further configurations that build the same sources."""
    entries, languages = Entries(site), site.layout.languages
    _Navigation(entries, site.options).read(_nav_of(site.options))
    for language, nav in languages.navs.items():
        entries.language = language
        _Navigation(entries, site.options).read(nav)
    entries.language, entries.doubt = "", reasons.OTHER_CONFIG
    for options in variants:
        leaves = (leaf for _, leaf in options["nav"].leaves())
        if any(leaf.span.path not in site.options.files for leaf in leaves):
            _Navigation(entries, options).read(_nav_of(options))
    return entries


def _nav_of(options: Config) -> Value:
    nav = options["nav"] or options["pages"]
    return nav if nav.items() or nav.table() or nav.is_computed else ABSENT


class _Navigation:
    def __init__(self, entries: Entries, options: Config) -> None:
        self._entries, self._site, self._options = entries, entries.site, options
        self._takes_slash = options.validation("nav", "absolute_links") == "relative_to_docs"
        self._rests: list[str] = []
        self._literate = None
        if "literate-nav" in options.plugins:
            from docs_hooks.generators.mkdocs.literate_nav import LiterateNav

            self._literate = LiterateNav(entries)

    def read(self, nav: Value) -> None:
        plugins, literate = self._options.plugins, self._literate
        if "awesome-nav" in plugins or (not nav and "awesome-pages" in plugins):
            from docs_hooks.generators.mkdocs.awesome import AwesomeNav, AwesomePages

            (AwesomeNav if "awesome-nav" in plugins else AwesomePages)(self._entries).walk()
        elif literate and (not nav or literate.file_in("")):
            literate.include([""])
        elif not nav:
            self._entries.list_all("")
        else:
            self._take_all(nav, "")
            for entry in self._rests:
                self._take_rest(entry)
        if literate:
            literate.finish()

    def _take_all(self, nav: Value, folder: str) -> None:
        for _, value in nav.leaves():
            self._entries.is_complete &= not value.is_computed
            file, ref = value.span.path, value.ref()
            is_rooted = ref.target.startswith("/") and not self._takes_slash
            if '" ' in ref.target and not has_scheme(ref.target):  # as in `api/" target="_blank`
                address = ref.target.partition('"')[0]
                self._entries.add_page(file, ref._replace(raw=""), folder, address, reasons.ADDRESS)
            elif has_scheme(ref.target) or is_rooted:
                self._take_address(file, ref)
            elif ref.target and not ref.target.startswith("#"):
                self._take(file, ref, folder)

    def _take_address(self, file: str, ref: Ref) -> None:
        site = self._site
        self._entries.contents.links += site.address_link(ENTRY, file, site.address(ref, file))

    def _take(self, file: str, ref: Ref, folder: str) -> None:
        plugins = self._options.plugins
        if "monorepo" in plugins and INCLUDE_ENTRY.match(ref.target) and not folder:
            self._take_sites(file, ref)
        elif "awesome-pages" in plugins and ref.target.startswith("..."):
            self._rests.append(ref.target)
        elif self._literate:
            self._literate.take(file, ref, folder, ref.target)
        else:
            self._entries.add_page(file, ref, folder, ref.target)

    def _take_rest(self, entry: str) -> None:
        from docs_hooks.generators.mkdocs.awesome import Rest, RestOfNav

        rest = Rest.of(entry)
        assert rest
        names = self._entries.matching("", rest.glob or "**")
        # With several, a folder's file would be applied to each one's share of the folder.
        if rest.keeps_folders and len(self._rests) == 1:
            RestOfNav(self._entries, names).walk()
        else:
            self._entries.listed.update(names)

    def _take_sites(self, file: str, ref: Ref) -> None:
        site, (lead, _, stem) = self._site, ref.target.partition(" ")
        if lead.startswith("!"):
            home = self._options.folder
            target = FileTarget(ref, file, home, stem, site.tree.has_file, start=lambda _: home)
            links = site.link(ENTRY, file, target._replace(lead=lead + " "), self._entries.doubt)
            self._entries.contents.links += links
        configs = site.layout.included_by(ref.target)
        for _, alias, options in site.layout.mounts[1:]:
            if options.path in configs:
                if nav := _nav_of(options):
                    self._take_all(nav, alias)
                else:
                    self._entries.list_all(alias)
