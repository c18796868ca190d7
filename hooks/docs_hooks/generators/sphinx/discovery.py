"""From a conf.py to the sites that it builds."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.facts.files import Files
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.config import SphinxConfig, sets_sphinx_options
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.repo.paths import Paths
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, broken_site, site_without_source
from docs_hooks.settings import SiteSetting

_SPHINX_WORDS = (
    r"(?m)^(?:extensions|master_doc|root_doc|html_theme|source_suffix|exclude_patterns)\b"
)


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    tree, folder = context.tree, paths.folder_of(config)
    if config.endswith(".yml"):
        return _book(context, paths.child(folder, "_config.yml"), setting)
    if setting:
        options = SphinxConfig(_read(context.files, config), setting.suffixes)
        return [_site(context, config or context.settings.file, options, setting)]
    try:
        conf = _read(context.files, config)
    except Unreadable as cause:
        any_format = SphinxConfig(Conf(""), [".rst", ".md", ".txt"])
        is_sphinx = _has_sphinx_words(context.files, config)
        sources = _sources(tree, folder, any_format, is_sphinx=is_sphinx)
        return [broken_site(context, source, config, cause) for source in sources]
    options, is_sphinx = SphinxConfig(conf), sets_sphinx_options(conf) or conf.is_opaque
    sources = _sources(tree, folder, options, is_sphinx=is_sphinx)
    if is_sphinx and not sources:
        root_page = paths.child(folder, options.root_names[0] + next(iter(options.parsers)))
        return [site_without_source(context, root_page, config)]
    return [_site(context, config, options, SiteSetting(source)) for source in sources]


def _site(context: Context, config: str, options: SphinxConfig, setting: SiteSetting) -> Site:
    return SphinxPages(context, config, options, setting, partial(_with_parts, context)).site


def _with_parts(context: Context, pages: SphinxPages) -> Site:
    def part(module: str, name: str) -> Callable[[Site], Any]:
        """Its module is imported only if a hook needs it."""
        return lambda _: getattr(import_module(f"{__package__}.{module}"), name)(pages)

    links, urls = part("links", "SphinxLinks"), part("urls", "SphinxUrls")
    nav, labels = part("nav", "SphinxNav"), part("labels", "SphinxLabels")
    return Site(context, pages.info, lambda _: pages, links, urls, nav, labels)


def _book(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    if config not in context.tree.entries and not setting:
        return []
    from docs_hooks.generators.sphinx.jupyter_book import conf_of_book

    setting = setting or SiteSetting(paths.folder_of(config))
    try:
        conf = conf_of_book(context.files.config(config))
    except Unreadable as cause:
        return [broken_site(context, setting.source, config, cause)]
    return [_site(context, config, SphinxConfig(conf), setting)]


def _read(files: Files, config: str) -> Conf:
    seen = {config}

    def load_file(name: str) -> str | None:
        for folder in paths.ancestors(config):
            path = paths.join(folder, name)
            if path and path not in seen and files.tree.is_plain_file(path):
                seen.add(path)
                return files.config(path)
        return None

    return Conf(files.config(config) if config else "", load_file)


def _has_sphinx_words(files: Files, config: str) -> bool:
    try:
        return re.search(_SPHINX_WORDS, files.config(config)) is not None
    except Unreadable:
        return False


def _sources(tree: Paths, folder: str, options: SphinxConfig, *, is_sphinx: bool) -> list[str]:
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
            path
            for path in tree.under(source)
            if path.endswith(suffixes) and not paths.is_readme(path)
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
