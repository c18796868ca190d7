"""From a book.toml to its book."""

from docs_hooks.base import paths
from docs_hooks.generators.mdbook.config import Config
from docs_hooks.generators.mdbook.site import BookSite
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import Site


def sites_at(context: Context, config: str) -> list[Site]:
    options = Config(context.tree.config_text(config))
    source = paths.join(paths.folder_of(config), options.string("book", "src") or "src")
    if source is None or not context.tree.exists(source):
        return []
    return [BookSite(context, config, options, SiteSetting(source))]


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    options = Config(context.tree.config_text(config) if config else "")
    return BookSite(context, config or context.settings.file, options, setting)
