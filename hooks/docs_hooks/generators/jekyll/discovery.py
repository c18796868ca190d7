"""From a _config.yml to its Jekyll site."""

import re

from docs_hooks.base import paths
from docs_hooks.generators.jekyll.config import Config
from docs_hooks.generators.jekyll.site import JekyllSite
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import Site, UnjudgedFolder


def sites_at(context: Context, config: str) -> list[Site]:
    """Jupyter Book and Hexo use the same name."""
    folder = paths.folder_of(config)
    if context.tree.has_file(paths.child(folder, "_toc.yml")):
        return []
    if re.search(r"(?m)^(?:source_dir|public_dir):", context.tree.peek(config)):
        return [UnjudgedFolder(context, folder, config)]
    options = Config(context.tree, config, folder)
    source = paths.join(folder, options.string("source"))
    if source is None or not context.tree.exists(source):
        return []
    return [JekyllSite(context, options, SiteSetting(source))]


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    folder = paths.folder_of(config) if config else setting.source
    return JekyllSite(context, Config(context.tree, config, folder), setting)
