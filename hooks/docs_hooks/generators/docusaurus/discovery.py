"""From a configuration file to its Docusaurus site."""

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.modules import CODE
from docs_hooks.generators.docusaurus.site import DocusaurusSite
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import Site


def sites_at(context: Context, config: str) -> list[Site]:
    home = paths.folder_of(config)
    return [DocusaurusSite(context, Config(context.tree, config, home), home)]


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    """`source` is the site's folder, or that of its docs."""
    folders = (setting.source, *paths.ancestors(setting.source))
    near = (paths.child(f, f"docusaurus.config{suffix}") for f in folders for suffix in CODE)
    config = config or next(filter(context.tree.has_file, near), None)
    home = paths.folder_of(config) if config else setting.source
    return DocusaurusSite(context, Config(context.tree, config, home), setting.source)
