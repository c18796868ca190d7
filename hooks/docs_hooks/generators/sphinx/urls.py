"""Where Sphinx's HTML builders put each page and file."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.pages import SphinxPages, urls_of_document
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.statements import Base


class SphinxUrls(Urls):
    def __init__(self, pages: SphinxPages) -> None:
        self.site, self._pages = pages.site, pages

    def of(self, path: str) -> list[str]:
        pages = self._pages
        if pages.is_document(path):
            return list(urls_of_document(pages.name_of(path)))
        urls = [
            address + (paths.below(path, folder) or paths.name_of(path))
            for folder, address in pages.output.copied_folders.items()
            if paths.is_within(path, folder)
        ]
        return urls + ["_images/" + paths.name_of(path)] * path.lower().endswith(IMAGE_SUFFIXES)

    def files(self) -> Iterator[str]:
        tree = self.site.tree
        yield from tree.walk(self.site.source)
        for path in self._pages.output.copied_folders:
            yield from [path] if tree.has_file(path) else tree.walk(path)

    def bases(self) -> list[Base]:
        urls = self._pages.conf.strings("html_baseurl").possible
        return [Base(url, self.site.config) for url in urls]

    def redirects(self) -> list[RedirectSource]:
        names = [name for name in self._pages.options.extension_names if "redir" in name]
        if not names:
            return []
        from docs_hooks.generators.sphinx.redirects import SOURCES

        return [SOURCES[name](self._pages) for name in names if name in SOURCES]
