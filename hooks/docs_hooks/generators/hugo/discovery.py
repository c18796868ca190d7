"""From a configuration file to its Hugo site."""

import re

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.hugo.config import home_of, main_file
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import BrokenSite, Site

_KEY = r"""(?im)(?:^|[{,])[ \t\["']*+(?:%s)["']?[ \t]*+[=:\].]"""
_ELSEWHERE = "contentDir|module\\.mounts|defaultContentLanguage"
_HUGOS_OWN = _ELSEWHERE + "|baseURL|languageCode|disableKinds|enableGitInfo|taxonomies|markup"


def sites_at(context: Context, config: str) -> list[Site]:
    tree, home = context.tree, home_of(config)
    if not _is_hugos(tree, home, config) or main_file(tree, home) != config:
        return []
    from docs_hooks.generators.hugo.site import HugoSite

    try:
        site = HugoSite(context, home, config)
    except Unreadable as cause:
        # It might have put the content anywhere below its home.
        is_site = any(tree.exists(paths.child(home, name)) for name in ("content", "layouts"))
        is_site = is_site or re.search(_KEY % _HUGOS_OWN, tree.peek(config)) is not None
        return [BrokenSite(context, home, config, cause)] if is_site else []
    return [site] if site.has_files() else []


def _is_hugos(tree: Tree, home: str, config: str) -> bool:
    """Many tools have a `config.yaml`, and `hugo.yml` is often a workflow."""

    def has(folder: str) -> bool:
        return tree.exists(paths.child(home, folder))

    def sets(keys: str) -> bool:
        return re.search(_KEY % keys, tree.peek(config)) is not None

    if re.search(r"(?:^|/)(?:\.github|themes)/", config):  # a theme's sample is not ours
        return False
    if paths.name_of(config).startswith("hugo.") or "/_default/" in config:
        return True
    if not (has("content") or has("layouts")):
        text = tree.peek(config).lower()
        return ("contentdir" in text or "mounts" in text) and sets(_ELSEWHERE) and sets("baseURL")
    if config.endswith(".toml") and has("content"):
        return not sets("base_url") or sets("baseURL")  # Zola's
    return sets(_HUGOS_OWN) or has("archetypes") or has("layouts/_default")


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    from docs_hooks.generators.hugo.site import HugoSite

    homes = (setting.source, *paths.ancestors(setting.source))
    config = config or next(filter(None, (main_file(context.tree, home) for home in homes)), None)
    home = home_of(config) if config else paths.folder_of(setting.source)
    return HugoSite(context, home, config, setting)
