"""mdBook."""

from docs_hooks.base import paths
from docs_hooks.generators.mdbook.config import Book
from docs_hooks.generators.mdbook.links import BookLinks
from docs_hooks.generators.mdbook.nav import BookNav
from docs_hooks.generators.mdbook.pages import BookPages
from docs_hooks.generators.mdbook.urls import BookUrls
from docs_hooks.markup import values
from docs_hooks.markup.reference import INCLUDE_KINDS
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, site_without_source
from docs_hooks.settings import SiteSetting


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    options = values.parse(context.files.config(config) if config else "", config, "toml")
    if setting is None:
        source = paths.join(paths.folder_of(config), options.get("book", "src").string() or "src")
        if source is None or not context.tree.exists(source):
            return [site_without_source(context, source, config)] if source else []
        setting = SiteSetting(source)
    book = Book(context, config or context.settings.file, options, setting)
    is_lost = not (book.makes_summary or context.tree.has_file(book.summary_file))
    info = SiteInfo(
        "mdbook",
        book.source,
        book.config,
        root_page=book.summary_file,
        suffixes=(".md",),
        excludes=setting.exclude or (),
        lacks=book.summary_file if is_lost else "",
        include_kinds=INCLUDE_KINDS,
    )
    return [
        Site(
            context,
            info,
            lambda site: BookPages(site, book),
            lambda site: BookLinks(site, book),
            lambda site: BookUrls(site, book),
            lambda site: BookNav(site, book),
        )
    ]
