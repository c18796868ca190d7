"""Where a MkDocs site publishes its pages and files."""

from collections.abc import Iterable
from functools import partial

from docs_hooks.base import paths
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.config import fallback
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Verdict
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.model.target import UrlTarget


class MkDocsUrls(Urls):
    def __init__(self, sources: Sources) -> None:
        self.site, self._sources, self._options = sources.site, sources, sources.options

    def files(self) -> Iterable[str]:
        # A translation comes last, as it takes the address from the page that it stands in for.
        sources, default = self._sources, self._sources.layout.languages.default
        files = (path for path, _ in sources.layout.files)
        return sorted(files, key=lambda path: sources.language_of(path) != default)

    def of(self, path: str) -> list[str]:
        sources, layout = self._sources, self._sources.layout
        is_page, languages = path in sources.pages, layout.languages
        language, shared = languages.split(sources.name_of(path))
        if not is_page and (sources.is_rendered(shared) or not layout.has(path)):
            return []
        name: str | None = shared
        if (blog := sources.blog_of(path)) and is_page:
            name = blog.post_name(shared, sources.first_heading(path), partial(sources.meta, path))
        elif blog:
            name = blog.media_name(shared)
        if name is None:
            return []
        folders = [language * (language != languages.default)]
        if is_page and language == languages.default and languages.falls_back:
            others = (x for x in languages.all[1:] if x not in languages.unbuilt)
            folders += [x for x in others if layout.file(shared, x) == path]
        urls = sources.page_urls(name) if is_page else [name]
        return [paths.child(folder, url) for folder in folders for url in urls]

    def bases(self) -> list[Base]:
        value = self._options["site_url"]
        return [Base(fallback(value), value.span.path)] if value else []

    def redirects(self) -> list[RedirectSource]:
        if "redirects" not in self._options.plugins:
            return []
        from docs_hooks.generators.mkdocs.redirects import RedirectMaps

        return [RedirectMaps(self._sources)]

    def target(self, ref: Ref, page: str) -> UrlTarget | None:
        """Zensical starts every relative path at the page's file, and not at its address."""
        target, sources = super().target(ref, page), self._sources
        if target is None or not self._options.is_zensical or sources.blog_of(page):
            return target
        folder = paths.child(paths.folder_of(sources.name_of(page)), "")
        return target._replace(start=self.site.url_resolver.roots[0][1] + folder)

    def unknown(self) -> Verdict | None:
        if plugin := self._options.plugin_that(Does.MOVE_PAGES | Does.ADD_ANYWHERE):
            return reasons.by_plugin(plugin)
        if not self._options.is_certain:
            return reasons.COMPUTED
        posts = filter(self._sources.blog_of, self._sources.pages)
        return None if all(map(self.of, posts)) else reasons.POST_ADDRESS

    def duplicates(self) -> Iterable[Duplicate]:
        """As with `a.md` and `a/index.md`: the build silently writes one over the other."""
        sources, options = self._sources, self._options
        is_unsure = options.plugin_that(Does.MOVE_PAGES | Does.SHAPE_NAV) or not options.is_certain
        if is_unsure or len(options.url_endings) > 1:
            return ()
        # The i18n plugin chooses among the files that stand for one page.
        pages = {sources.layout.languages.split(sources.name_of(p)): p for p in sources.pages}
        duplicates = self.site.url_resolver.shared_addresses(pages.values())
        return (it for it in duplicates if not self._are_alike(it.page, it.other))

    def _are_alike(self, *pages: str) -> bool:
        """Whether one shows the other, so that nothing is lost whichever is published."""
        one, other = ({part.path for part in self.site.parts.of(page)} for page in pages)
        return one >= other or other >= one
