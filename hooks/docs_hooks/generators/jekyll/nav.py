"""Navigation: addresses in data files, and the parents that just-the-docs finds by title."""

from collections.abc import Iterator
from difflib import get_close_matches

from docs_hooks.base import paths
from docs_hooks.finding import Finding
from docs_hooks.generators.jekyll import mentions, probes
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.model.link import ENTRY, Link
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents, Focus
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

_KEYS = ("parent", "grand_parent", "ancestor")


class JekyllNav(Contents, Nav):
    def __init__(self, sources: Sources, site: Site) -> None:
        super().__init__()
        self._site, self._sources = site, sources
        if sources.config.has_parent_titles:
            files = filter(sources.is_built, site.tree.walk(sources.source))
            pages = [path for path in files if sources.is_rendered(path) is not False]
            titles = set(map(self._title, pages))
            faults = [fault for page in pages for fault in self._faults(page, titles)]
            self.faults = [] if faults and site.url_resolver.unknown else faults

    def contents(self) -> Contents:
        return self

    def mentions_in(self, focus: Focus) -> Iterator[Link]:
        """Pages, by their file or their address."""
        site, sources = self._site, self._sources
        for path, key, ref in mentions.in_data(sources, focus):
            # By custom, _data/docs.yml lists the pages below /docs/, even by their bare names.
            label, text = paths.name_of(path).partition(".")[0], ref.target
            folder = label + "/" if label in sources.config.collections else ""
            is_url = key in probes.ADDRESS_KEYS or text.startswith("/") or text.endswith(".html")
            is_entry = is_url or (folder and probes.is_listed_name(key, text))
            if sources.is_markdown(text):
                if key != "path":
                    yield from mentions.file_link(sources, site, ENTRY, path, ref)
            elif is_entry and not mentions.rule_for(text):
                yield from self._by_address(path, ref._replace(spelling=Spelling.URL), folder)

    def _by_address(self, path: str, ref: Ref, folder: str) -> list[Link]:
        resolver, baseurl = self._site.url_resolver, self._sources.config.baseurl
        has_base = bool(baseurl) and ref.target.startswith(baseurl + "/")
        if "{" in ref.target:
            target = self._site.urls.target(ref, path)
        else:
            target = resolver.target(ref, path, from_site=not has_base)
        if target and folder and not target.stem.startswith(folder):
            below = target._replace(start=target.start + folder)
            target = below if resolver.look_up(below) or not resolver.look_up(target) else target
        return pending_link(ENTRY, path, target)

    def _title(self, page: str) -> str:
        sources, document = self._sources, self._sources.document(page)
        if document and document.title:
            return document.title
        takes_heading = not sources.config.lacks("jekyll-titles-from-headings")
        return sources.first_heading(page) if takes_heading and sources.is_markdown(page) else ""

    def _faults(self, page: str, titles: set[str]) -> Iterator[Finding]:
        matter, document = self._sources.front_matter(page), self._sources.document(page)
        if not (document and matter["parent"].string()) or document.get("nav_exclude").flag():
            return
        for key in _KEYS:
            ref = matter[key].ref()
            if ref.target and ref.target not in titles:
                message = f"no page has the title '{ref.target}', so the navigation omits this one"
                similar = get_close_matches(ref.target, sorted(titles), n=1)
                hint = f"did you mean '{similar[0]}'?" if similar else f"set `{key}` to a title"
                path = self._site.tree.resolve(page) or page
                yield Finding(path, ref.line, ref.column, ENTRY, ref.target, message, hint)
