"""Hugo: from a configuration file to its site."""

import re

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.hugo.config import home_of, main_file
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, broken_site
from docs_hooks.settings import SiteSetting

_KEY = r"""(?im)(?:^|[{,])[ \t\["']*+(?:%s)["']?[ \t]*+[=:\].]"""
_ELSEWHERE = "contentDir|module\\.mounts|defaultContentLanguage"
_HUGOS_OWN = _ELSEWHERE + "|baseURL|languageCode|disableKinds|enableGitInfo|taxonomies|markup"


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    tree, home = context.tree, home_of(config)
    if setting and not config:
        homes = (setting.source, *paths.ancestors(setting.source))
        config = next(filter(None, (main_file(tree, folder) for folder in homes)), "")
        home = home_of(config) if config else paths.folder_of(setting.source)
    if not (setting or (main_file(tree, home) == config and _is_hugos(context, home, config))):
        return []
    from docs_hooks.generators.hugo.site import make_site

    try:
        return [make_site(context, home, config, setting)]
    except Unreadable as cause:
        if setting:
            raise
        # It might have put the content anywhere below its home.
        is_site = any(tree.exists(paths.child(home, name)) for name in ("content", "layouts"))
        is_site = is_site or _sets(context, config, _HUGOS_OWN)
        return [broken_site(context, home, config, cause)] if is_site else []


def _is_hugos(context: Context, home: str, config: str) -> bool:
    """Many tools have a `config.yaml`, and `hugo.yml` is often a workflow."""

    def has(folder: str) -> bool:
        return context.tree.exists(paths.child(home, folder))

    if re.search(r"(?:^|/)(?:\.github|themes)/", config):  # a theme's sample is not ours
        return False
    if paths.name_of(config).startswith("hugo.") or "/_default/" in config:
        return True
    if not (has("content") or has("layouts")):
        return _sets(context, config, "baseURL") and _sets(context, config, _ELSEWHERE)
    if config.endswith(".toml") and has("content"):
        return not _sets(context, config, "base_url") or _sets(context, config, "baseURL")  # Zola's
    return _sets(context, config, _HUGOS_OWN) or has("archetypes") or has("layouts/_default")


def _sets(context: Context, config: str, keys: str) -> bool:
    try:
        return re.search(_KEY % keys, context.files.config(config)) is not None
    except Unreadable:
        return False
