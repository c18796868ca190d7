"""The mkdocs-redirects plugin: a table from old pages' names to pages or URLs."""

from collections.abc import Sequence

from docs_hooks.base import paths
from docs_hooks.finding import Edit
from docs_hooks.generators.mkdocs.layout import MARKDOWN
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.entry_edits import Entry, value_at
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource
from docs_hooks.model.target import FileTarget


class RedirectMaps(RedirectSource):
    name = "mkdocs-redirects"
    conflicts_with_pages = True  # it writes over the page, and Zensical refuses the entry

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        self._sources, self._site = sources, sources.site
        self._maps = maps = sources.options.plugin("redirects")["redirect_maps"]
        self.is_complete = not (maps.is_computed or sources.has_hook_that("redirects"))
        self._table = maps.table()
        self._last = max(self._table.values(), key=lambda value: value.span.line, default=ABSENT)
        listed = self._table.items()
        self.entries = [self._entry(old, new) for old, new in listed if not self._is_a_stub(old)]

    def _is_a_stub(self, name: str) -> bool:
        """An empty page is there only to be listed in the nav, and replaced."""
        sources, page = self._sources, self._sources.layout.path_of(name)
        is_replaced = page in sources.pages and not sources.options.is_zensical
        return is_replaced and sources.is_blank_or_redirect(page)

    def _entry(self, old: str, value: Value) -> Redirect:
        sources, site, ref, file = self._sources, self._site, value.ref(), value.span.path
        olds = self._urls(old)
        if not ref.target or ref.target.lower().startswith(("http://", "https://")):
            return Redirect(olds, None, file, ref)
        if sources.options.is_zensical and ref.target in self._table:
            return Redirect(olds, self._urls(ref.target)[0], file, ref)
        stem = ref.target.partition("#")[0]
        target = FileTarget(ref, file, site.source, stem, self._is_page)
        target = target._replace(tail=ref.target[len(stem) :], start=lambda _: site.source)
        page = sources.file_for(target, "")
        if page and paths.join("", stem) != stem:
            why = missing(f"the plugin knows the page only as '{sources.name_of(page)}'")
            dead = target._replace(accepts=lambda _: False)
            (link,) = site.file_resolver.link(RULE, file, dead, why)
            return Redirect(olds, None, file, ref, link)
        if page and self._is_page(page):
            (link,) = sources.file_link(RULE, file, target, "")
            return Redirect(olds, site.url_resolver.url_of(page), file, ref, link)
        (link,) = site.file_resolver.link(RULE, file, target)
        if link.verdict.is_missing and stem != old and stem in self._table:
            link = link._replace(verdict=missing("the plugin follows no second redirect"))
        return Redirect(olds, None, file, ref, link)

    def _urls(self, name: str) -> tuple[str, ...]:
        """Zensical can also redirect an anchor, which leaves its page alone."""
        page = name.partition("#")[0] if self._sources.options.is_zensical else name
        urls = self._sources.page_urls(paths.join("", page) or page)
        return tuple(url + name.removeprefix(page) for url in urls)

    def _is_page(self, path: str) -> bool:
        return self._sources.layout.has(path) and path.endswith((*self._sources.suffixes, ".py"))

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        sources, last = self._sources, self._last
        old, new = sources.name_of(move.old_page), sources.name_of(move.page)
        if sources.layout.languages.default:  # the plugin knows nothing of languages
            return ()
        if move.old_url not in sources.page_urls(old):  # as for a post
            old = move.old_url.removesuffix("/").removesuffix(".html") + ".md"
        is_sound = old.endswith(MARKDOWN) and move.old_url in sources.page_urls(old)
        if not (is_sound and last.is_scalar) or "#" in new or old in self._table:
            return ()
        names = {last.key_span: old, last.span: new}
        return self._written(last, open_lines).followed_by_copy(names)

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        return self._written(value_at(entry.ref, self._table.values()), open_lines).dropped()

    def _written(self, value: Value, open_lines: OpenLines) -> Entry:
        return Entry(open_lines(value.span.path), value, in_brackets=bool(self._maps.span.style))
