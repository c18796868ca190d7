"""Finding the sites of a repository."""

import re
from collections.abc import Iterator

from docs_hooks.errors import Unreadable
from docs_hooks.repo import paths
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.plain import is_not_ours
from docs_hooks.sites.site import BrokenSite, Context, Site, UnjudgedFolder

_CONFIGS = {
    "conf.py": "sphinx",
    "mkdocs.yml": "mkdocs",
    "mkdocs.yaml": "mkdocs",
    "_config.yml": "jekyll",
    "_config.yaml": "jekyll",
}
# Generators with link rules of their own: a file that marks one, and its folders from there.
_OTHER_GENERATORS = {
    **dict.fromkeys(
        ("docusaurus.config.js", "docusaurus.config.ts", "docusaurus.config.mjs"), (".", "../docs")
    ),
    **dict.fromkeys(
        ("hugo.toml", "hugo.yaml", "config.toml", "pelicanconf.py"), ("content", "archetypes")
    ),
    **dict.fromkeys(
        ("astro.config.mjs", "astro.config.ts", "gatsby-config.js"), ("src", "content")
    ),
    **dict.fromkeys(("_quarto.yml", "docfx.json", "mint.json", "myst.yml", "_sidebar.md"), (".",)),
    **dict.fromkeys((".eleventy.js", "eleventy.config.js", ".gitbook.yaml"), (".",)),
    **dict.fromkeys(
        (".vitepress/config.ts", ".vitepress/config.mts", ".vitepress/config.js"), (".",)
    ),
    **dict.fromkeys(
        (".vitepress/config.mjs", ".vuepress/config.js", ".vuepress/config.ts"), (".",)
    ),
    "book.toml": (".",),
    **dict.fromkeys(("config/_default/hugo.toml", "config/_default/hugo.yaml"), ("content",)),
    "config/_default/config.toml": ("content",),
    "make.jl": ("src",),
    "_pkgdown.yml": ("vignettes", "pkgdown"),
    "zensical.toml": ("docs",),
    "src/site/site.xml": ("src/site",),
}
MARKERS = (*_CONFIGS, *_OTHER_GENERATORS, "_toc.yml")


def discover(context: Context) -> list[Site]:
    given = context.settings.sites
    markers = sorted(path for path in context.tree.entries if path.endswith(MARKERS))
    markers = [path for path in markers if not is_not_ours(path)]
    found = [site for path in markers for site in _sites_of(context, path)]
    sites = [_from_setting(context, setting, found) for setting in given]
    taken = {site.source for site in sites}
    configs = {site.config for site in sites}
    # Where two generators claim a folder, the likelier one has it.
    order = ("sphinx", "mkdocs", "unreadable", "none", "jekyll")
    for site in sorted(found, key=lambda site: order.index(site.kind)):
        if site.source not in taken and site.config not in configs:
            taken.add(site.source)
            sites.append(site)
    # A conf.py with no root page, among another site's pages, is a sample.
    sites = [site for site in sites if not _is_sample(site, sites)]
    for site in sites:
        site.others = [other for other in sites if other is not site]
    return sites


def _is_sample(site: Site, sites: list[Site]) -> bool:
    outer = (other for other in sites if other.root_page and other.kind != "jekyll")
    is_rootless = site.kind == "sphinx" and site.root_page is None
    return is_rootless and any(paths.is_within(site.source, other.source) for other in outer)


def _sites_of(context: Context, path: str) -> Iterator[Site]:
    folder, kind = paths.folder_of(path), _CONFIGS.get(paths.name_of(path))
    for marker, folders in _OTHER_GENERATORS.items():
        if ("/" + path).endswith("/" + marker):
            sources = (paths.join(path.removesuffix(marker), name) for name in folders)
            yield from (
                UnjudgedFolder(context, s, path)
                for s in sources
                if s is not None and context.tree.is_folder(s)
            )
    try:
        if kind == "sphinx":
            from docs_hooks.sites.sphinx_discovery import sphinx_sites

            yield from sphinx_sites(context, path)
        elif kind == "mkdocs":
            from docs_hooks.sites.mkdocs import MkDocsSite

            site = MkDocsSite(context, path)
            yield from [site] if site.is_tracked else []
        elif kind == "jekyll":
            yield _site_of_config_yml(context, path)
    except Unreadable as cause:
        yield BrokenSite(
            context, paths.child(folder, "docs") if kind == "mkdocs" else folder, path, cause
        )


def _site_of_config_yml(context: Context, path: str) -> Site:
    """Jupyter Book and Hexo use the same name as Jekyll."""
    folder = paths.folder_of(path)
    if context.tree.has_file(paths.child(folder, "_toc.yml")):
        from docs_hooks.sites.jupyter_book import jupyter_book

        return jupyter_book(context, path)
    if re.search(r"(?m)^(?:source_dir|public_dir):", context.tree.peek(path)):
        return UnjudgedFolder(context, folder, path)
    from docs_hooks.sites.jekyll import JekyllSite

    return JekyllSite(context, path)


def _from_setting(context: Context, setting: SiteSetting, found: list[Site]) -> Site:
    settings, tree = context.settings, context.tree
    if setting.type == "none":
        return UnjudgedFolder(context, setting.source, settings.file)
    same = (
        s.config
        for s in found
        if s.source == setting.source and s.kind in (setting.type, "unreadable")
    )
    config = setting.config or next(same, settings.file)
    try:
        if not tree.exists(setting.source):
            return BrokenSite(
                context,
                setting.source,
                settings.file,
                Unreadable(f"names the site '{setting.source}', but git has no such folder"),
            )
        if setting.type == "sphinx":
            from docs_hooks.sites.sphinx_discovery import sphinx_site

            return sphinx_site(context, config, setting)
        if setting.type == "jekyll":
            from docs_hooks.sites.jekyll import JekyllSite

            return JekyllSite(context, config, setting)
        from docs_hooks.sites.mkdocs import MkDocsSite

        if config == settings.file:
            raise settings.error(
                f"the MkDocs site '{setting.source}' needs `config`, its mkdocs.yml"
            )
        return MkDocsSite(context, config, setting)
    except Unreadable as cause:
        return BrokenSite(context, setting.source, config, cause)
