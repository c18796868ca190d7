"""From a conf.py to the source folders that it builds."""

import re

from docs_hooks.errors import Unreadable
from docs_hooks.repo import paths
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.conf import Conf
from docs_hooks.sites.site import BrokenSite, Context, Site, is_readme
from docs_hooks.sites.sphinx import SphinxSite
from docs_hooks.sites.sphinx_config import SphinxConfig, sets_sphinx_options

_SPHINX_WORDS = (
    r"(?m)^(?:extensions|master_doc|root_doc|html_theme|source_suffix|exclude_patterns)\b"
)


def _read(tree: Tree, config: str) -> tuple[Conf, set[str]]:
    """The conf.py, and every file that it was read from."""
    files = {config}

    def load(name: str) -> str | None:
        for folder in paths.ancestors(config):
            path = paths.join(folder, name)
            if path and path not in files and tree.is_plain_file(path):
                files.add(path)
                return tree.config_text(path)
        return None

    return Conf(tree.config_text(config), load), files


def sphinx_site(context: Context, config: str, setting: SiteSetting) -> SphinxSite:
    """The site that the settings describe; without a conf.py, `config` is the settings file."""
    conf, files = (
        (Conf(""), set()) if config == context.settings.file else _read(context.tree, config)
    )
    site = SphinxSite(context, config, SphinxConfig(conf, setting.suffixes), setting)
    site.inputs |= files
    return site


def sphinx_sites(context: Context, config: str) -> list[Site]:
    tree, folder = context.tree, paths.folder_of(config)
    try:
        conf, files = _read(tree, config)
    except Unreadable as cause:
        is_sphinx = re.search(_SPHINX_WORDS, tree.peek(config)) is not None
        sources = _sources(
            tree, folder, SphinxConfig(Conf(""), [".rst", ".md", ".txt"]), is_sphinx=is_sphinx
        )
        return [BrokenSite(context, source, config, cause) for source in sources]
    options = SphinxConfig(conf)
    sources = _sources(tree, folder, options, is_sphinx=sets_sphinx_options(conf) or conf.is_opaque)
    sites: list[Site] = [
        SphinxSite(context, config, options, SiteSetting(source)) for source in sources
    ]
    for site in sites:
        site.inputs |= files
    return sites


def _sources(tree: Tree, folder: str, options: SphinxConfig, *, is_sphinx: bool) -> list[str]:
    """Beside conf.py, else in its child folders, else in its parent."""
    suffixes = tuple(
        suffix for suffix in options.parsers if suffix not in options.doubtful_suffixes
    )
    roots = [name + suffix for name in options.root_names for suffix in options.parsers]
    roots += ["_toc.yml"] * ("sphinx_external_toc" in options.extension_names)

    def has_root(source: str) -> bool:
        return any(tree.resolve(paths.child(source, root)) in tree.entries for root in roots)

    def has_pages(source: str) -> bool:
        pages = (
            path for path in tree.under(source) if path.endswith(suffixes) and not is_readme(path)
        )
        return any(paths.folder_of(page) == source for page in pages)

    if has_root(folder):
        return [folder]
    if not is_sphinx:
        return []
    names = {paths.below(path, folder).partition("/")[0] for path in tree.under(folder)}
    children = [
        paths.child(folder, name) for name in sorted(names) if not name.startswith(("_", "."))
    ]
    parent = [paths.folder_of(folder)] if folder else []
    others = [
        other for other in children + parent if paths.child(other, "conf.py") not in tree.entries
    ]
    usual = [other for other in others if paths.name_of(other) in ("source", "src")]
    if found := list(filter(has_root, usual)):
        return found
    if folder and has_pages(folder) and sets_sphinx_options(options.conf):
        return [folder]  # the root page is missing, or made at build time
    found = [other for other in others if other in children and has_root(other)]
    found = found or [other for other in others if has_root(other)]
    if found or not sets_sphinx_options(options.conf):
        return found
    return [other for other in usual + parent if other in others and other and has_pages(other)][:1]
