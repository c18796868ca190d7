"""The pages that no reader can reach."""

import re
from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.text import unquoted
from docs_hooks.facts.part import Part
from docs_hooks.generators.mkdocs import probes
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.links import Reference, related_links
from docs_hooks.generators.mkdocs.pages import LEADING_KINDS
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import PENDING


def find(entries: Entries) -> list[str]:
    sources, site = entries.sources, entries.site
    listed = entries.listed_in_any_language
    pages = [page for page in sources.pages if sources.shared_name(page) not in listed]
    is_known = pages and entries.is_complete and not sources.why_no_orphans()
    if not is_known or "orphan" in site.info.silenced:
        return []
    pages = _not_exempt(sources, pages, listed)
    if sources.options.validation("nav", "omitted_files") == "warn":
        return pages
    pages = [page for page in pages if page != site.info.root_page and _needs_a_link(sources, page)]
    return _Search(sources, pages).unreached() if pages else []


def _not_exempt(sources: Sources, pages: list[str], listed: set[str]) -> list[str]:
    options, resolve = sources.options, sources.tree.resolve
    is_exempt = git_patterns(options.lines("not_in_nav"))
    if paths.is_within(options.path, sources.source):
        # The site is a whole project, and most Markdown there is not written for it.
        folders = set(map(paths.folder_of, listed)) - {""}
        pages = [page for page in pages if paths.folder_of(sources.name_of(page)) in folders]
    # MkDocs sees one name for a file and for a symbolic link to it.
    files = {resolve(sources.layout.path_of(n)) for n in listed} if sources.tree.has_links else ()
    return [
        page
        for page in pages
        if not (is_exempt(sources.name_of(page)) or resolve(page) in files)
        and not (sources.blog_of(page) or sources.is_blog_view(page))
        and not sources.context.settings.is_generated(page)
    ]


def _needs_a_link(sources: Sources, page: str) -> bool:
    """False for home, error, tagged and empty pages, for redirects and for notes to authors."""
    index = paths.child(paths.folder_of(page), "index.md")
    return not (
        sources.shared_name(page).lower() in ("index.md", "readme.md", "404.md")
        or (paths.is_readme(page) and sources.layout.has(index))
        or ("tags" in sources.options.plugins and sources.meta(page, "tags"))
        or "redirect" in sources.meta(page, "template").string()
        or sources.is_blank_or_redirect(page)
    )


def _stem(path: str) -> str:
    """Translations have it in common."""
    return paths.name_of(path).partition(".")[0]


class _Search:
    """From the pages that can be reached, along their links and includes."""

    def __init__(self, sources: Sources, pages: list[str]) -> None:
        site = sources.site
        self._sources, self._site, self._urls = sources, site, site.url_resolver
        self._lost = dict.fromkeys(pages)
        self._pending = [page for page in sources.pages if page not in self._lost]
        self._by_file = paths.grouped(pages, lambda page: site.tree.resolve(page) or page)
        self._stems = set(map(_stem, [*pages, *self._by_file]))
        self._twins = paths.grouped(pages, sources.shared_name)

    def unreached(self) -> list[str]:
        sources, site = self._sources, self._site
        self._reach(self._named_by_the_theme())
        while self._pending and self._lost:
            page = self._pending.pop()
            self._reach(link.verdict.file for link in related_links(sources, page))
            self._reach(view.include.file for view in site.parts.views_in(page))
            for part in site.parts.of(page):
                self._reach([part.path, *self._linked_from(part), *self._named_by_url(part.path)])
        return list(self._lost)

    def _reach(self, files: Iterable[str]) -> None:
        for file in files:
            twins = self._twins.get(self._sources.shared_name(file), ())
            for page in (*self._by_file.get(file, ()), *twins):
                if page in self._lost:
                    del self._lost[page]
                    self._pending.append(page)

    def _linked_from(self, part: Part) -> Iterator[str]:
        for ref in (ref for ref in self._site.parts.summary(part) if self._may_reach_one(ref)):
            for link in Reference(self._sources, part, ref).links():
                yield (self._urls.looked_up(link) if link.verdict is PENDING else link).verdict.file

    def _may_reach_one(self, ref: Ref) -> bool:
        """Most links name another page's file, which shows without resolving them."""
        path = unquoted(ref.target.partition("#")[0])
        is_promising = _stem(path) in self._stems or not path.endswith(".md")
        return ref.kind in LEADING_KINDS and is_promising

    def _named_by_url(self, path: str) -> Iterator[str]:
        for url in self._sources.own_urls(path):
            for start in filter(url.startswith, map("".join, self._urls.roots)):
                address = re.sub("^(?:latest|stable)/", "", url.removeprefix(start))
                yield self._urls.file_at(address.rstrip(".")) or ""

    def _named_by_the_theme(self) -> Iterator[str]:
        """A footer, a banner, a script or a hook may lead to a page, or take it in."""
        sources, options = self._sources, self._sources.options
        keys = ("extra", "copyright", "plugins", "markdown_extensions", "theme")
        texts = [leaf.string() for key in keys for _, leaf in options[key].leaves()]
        texts += (word for path in options.scripts for word in sources.script_words(path))
        words = probes.paths_in(" ".join(texts)).union(*map(sources.paths_in, sources.theme_files))
        ends = {word[len(f) :].lstrip("/") for word in words for f in paths.ancestors(word[:500])}
        for page in list(self._lost):
            if sources.name_of(page) in ends or (self._urls.url_of(page) or "").rstrip("/") in ends:
                yield page
