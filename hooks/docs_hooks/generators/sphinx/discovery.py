"""From a conf.py to the source folders that it builds."""

import re

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.config import SphinxConfig, sets_sphinx_options
from docs_hooks.generators.sphinx.site import SphinxSite
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context, is_readme
from docs_hooks.sites.site import BrokenSite, Site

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


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    if config and config.endswith(".yml"):
        return _book(context, config)
    conf, files = _read(context.tree, config) if config else (Conf(""), set())
    config = config or context.settings.file
    site = SphinxSite(context, config, SphinxConfig(conf, setting.suffixes), setting)
    site.inputs |= files
    return site


def _book(context: Context, config: str) -> Site:
    from docs_hooks.generators.sphinx.jupyter_book import jupyter_book

    try:
        return jupyter_book(context, config)
    except Unreadable as cause:
        return BrokenSite(context, paths.folder_of(config), config, cause)


def sites_at(context: Context, config: str) -> list[Site]:
    tree, folder = context.tree, paths.folder_of(config)
    if config.endswith("_toc.yml"):
        book = paths.child(folder, "_config.yml")
        return [_book(context, book)] if book in tree.entries else []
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
