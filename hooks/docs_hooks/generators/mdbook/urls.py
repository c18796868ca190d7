"""Where a book publishes its chapters and files."""

from collections.abc import Iterable

from docs_hooks.base import paths
from docs_hooks.generators.mdbook import built, reasons
from docs_hooks.generators.mdbook.config import Book
from docs_hooks.generators.mdbook.redirects import Redirects
from docs_hooks.model.link import Verdict, found
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import spellings


def is_elsewhere(site: Site, address: str) -> bool:
    top, is_below, _ = address.partition("/")
    return bool(is_below) and not site.tree.exists(paths.child(site.source, top))


class BookUrls(Urls):
    def __init__(self, site: Site, book: Book) -> None:
        self.site, self._book = site, book

    def of(self, path: str) -> list[str]:
        name = paths.below(path, self.site.source)
        if path not in self.site.pages.all:
            return [name] if self._book.is_copied(path) else []
        stem = built.built_stem(name) if self._book.runs("index") else name.rpartition(".")[0]
        return [stem + ".html"]

    def files(self) -> Iterable[str]:
        copied = filter(self._book.is_copied, self.site.tree.walk(self.site.source))
        return [*self.site.pages.all, *copied]

    def serves(self, address: str) -> Verdict | None:
        """The first chapter is also the book's front page."""
        chapters = self._book.chapters
        return found(chapters[0]) if chapters and "index.html" in spellings(address) else None

    def bases(self) -> list[Base]:
        url, host = (self._book.html[key].string() for key in ("site-url", "cname"))
        urls = [url] if "://" in url else [f"https://{host}{self.base_path()}"] * bool(host)
        return [Base(url, self.site.config) for url in urls]

    def base_path(self) -> str:
        path = self._book.html["site-url"].string().strip("/")
        return f"/{path}/" if path and ":" not in path else "/"

    def redirects(self) -> list[RedirectSource]:
        table = self._book.html["redirect"]
        return [Redirects(self.site, table)] if table.table() else []

    def generated(self, address: str) -> Verdict | None:
        site = self.site
        own = site.links.generated(paths.child(site.source, address or "index.html"))
        return own or (reasons.OTHER_TOOL if is_elsewhere(site, address) else None)

    def duplicates(self) -> Iterable[Duplicate]:
        """README.md and index.md are built as one file."""
        return self.site.url_resolver.shared_addresses(self._book.chapters)

    def unknown(self) -> Verdict | None:
        return self._book.unsure
