"""Navigation: addresses in data files, and the parents that just-the-docs finds by title."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cached_property

from docs_hooks.finding import Finding
from docs_hooks.generators.jekyll.mentions import Mentions
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.model.link import ENTRY, Link
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents, Focus
from docs_hooks.resolve.site import Site

_KEYS = ("parent", "grand_parent", "ancestor")


class _Menus(Contents):
    def __init__(self, mentions: Mentions) -> None:
        super().__init__()
        self._mentions = mentions

    def mentions_in(self, focus: Focus) -> Iterator[Link]:
        return self._mentions.entries(focus)


class JekyllNav(Nav):
    def __init__(self, sources: Sources, site: Site) -> None:
        self._site, self._sources = site, sources

    def contents(self) -> Contents:
        return self._contents

    @cached_property
    def _contents(self) -> Contents:
        sources, contents = self._sources, _Menus(Mentions(self._sources, self._site))
        if not sources.config.has_parent_titles:
            return contents
        files = filter(sources.is_built, self._site.tree.walk(sources.source))
        pages = [path for path in files if sources.is_rendered(path) is not False]
        titles = set(map(self._title, pages))
        faults = [fault for page in pages for fault in self._faults(page, titles)]
        if faults and not self._site.url_resolver.unknown:
            contents.faults += faults
        return contents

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
