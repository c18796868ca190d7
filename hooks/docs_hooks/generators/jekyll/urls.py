"""Where a Jekyll site publishes its files."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll.redirects import RedirectFrom, RedirectTo
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.generators.jekyll.written import taken_apart
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Verdict, unsure
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.model.target import UrlTarget
from docs_hooks.resolve.site import Site

# Plugins that write pages which have no file of their own, or that move those which have.
_PAGE_MAKERS = deferred("paginate|archives|polyglot|multiple-languages|datapage|autopages")
_TRANSLATORS = deferred("polyglot|multiple-languages")


class JekyllUrls(Urls):
    def __init__(self, sources: Sources, site: Site) -> None:
        self.site, self._sources, self._config = site, sources, sources.config

    def of(self, path: str) -> list[str]:
        return self._sources.urls_of(path)

    def bases(self) -> list[Base]:
        return self._config.bases()

    def base_path(self) -> str:
        return self._config.baseurl + "/"

    def target(self, ref: Ref, page: str) -> UrlTarget | None:
        written = taken_apart(self._sources, page, ref)
        return written and written.address(self._sources, *self.site.url_resolver.roots[0])

    def redirects(self) -> list[RedirectSource]:
        kinds = (RedirectFrom, RedirectTo) if RedirectFrom.name in self._config.plugins else ()
        return [kind(self._sources, self.site) for kind in kinds]

    def unknown(self) -> Verdict | None:
        sources = self._sources
        makers = sorted(filter(_PAGE_MAKERS.search, self._config.plugins))
        makers += sources.plugins_that("makes_pages")
        if makers:
            return unsure("page-maker", f"{makers[0]} may add pages")
        for page in filter(sources.is_built, self.site.pages.all):
            if (document := sources.document(page)) and not document.urls():
                return unsure("permalink", f"the permalink of {page} is known only to the build")
        return None

    def duplicates(self) -> Iterator[Duplicate]:
        """Jekyll warns of a conflict, and publishes only one of the files."""
        sources = self._sources
        if sources.own_plugins or any(map(_TRANSLATORS.search, self._config.plugins)):
            return  # they may give a page another address
        files = [path for path in self.files() if sources.entry(path)]
        # jekyll-readme-index gives way to any other page at the folder's address.
        files = [path for path in files if not paths.is_readme(path) or self._claim(path)]
        files.sort(key=lambda path: bool(self._claim(path)))
        for duplicate in self.site.url_resolver.shared_addresses(files):
            yield duplicate._replace(line=self._claim(duplicate.page) or 1)

    def _claim(self, path: str) -> int:
        """The line of the file's own permalink; 0 if it has none."""
        return self._sources.front_matter(path)["permalink"].span.line
