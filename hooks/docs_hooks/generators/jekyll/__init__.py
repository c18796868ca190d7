"""Jekyll."""

from functools import partial

from docs_hooks.base import paths
from docs_hooks.generators.jekyll.config import Config
from docs_hooks.generators.jekyll.pages import JekyllPages
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.model.protocols import Links, Nav, Urls
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, unjudged_folder
from docs_hooks.settings import SiteSetting


def load(context: Context, path: str, setting: SiteSetting | None) -> list[Site]:
    tree, folder = context.tree, paths.folder_of(path)
    if setting:
        return [_site(context, Config(context, path, folder if path else setting.source), setting)]
    if tree.has_file(paths.child(folder, "_toc.yml")):  # Jupyter Book uses the same name
        return []
    config = Config(context, path, folder)
    if "source_dir" in config.values or "public_dir" in config.values:  # and so does Hexo
        return [unjudged_folder(context, folder, path)]
    source = paths.join(folder, config.string("source"))
    if source is None or not tree.exists(source):
        return []
    return [_site(context, config, SiteSetting(source))]


def _site(context: Context, config: Config, setting: SiteSetting) -> Site:
    sources = Sources(context, config, setting)
    indexes = (paths.child(setting.source, "index" + suffix) for suffix in sources.suffixes)
    info = SiteInfo(
        "jekyll",
        setting.source,
        config.path or context.settings.file,
        root_page=next(filter(context.tree.has_file, indexes), None),
        suffixes=sources.suffixes,
        excludes=sources.entries.excludes,
    )
    pages, links = partial(JekyllPages, sources), partial(_links, sources)
    return Site(context, info, pages, links, partial(_urls, sources), partial(_nav, sources))


def _links(sources: Sources, site: Site) -> Links:
    from docs_hooks.generators.jekyll.links import JekyllLinks

    return JekyllLinks(sources, site)


def _urls(sources: Sources, site: Site) -> Urls:
    from docs_hooks.generators.jekyll.urls import JekyllUrls

    return JekyllUrls(sources, site)


def _nav(sources: Sources, site: Site) -> Nav:
    from docs_hooks.generators.jekyll.nav import JekyllNav

    return JekyllNav(sources, site)
