"""Docusaurus. One configuration is one site, as its plugins share a table of routes."""

from functools import partial

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.content import CURRENT, MARKDOWN, OUTSIDE, contents_of
from docs_hooks.generators.docusaurus.javascript.modules import CODE
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.links import DocusaurusLinks
from docs_hooks.generators.docusaurus.nav import DocusaurusNav
from docs_hooks.generators.docusaurus.pages import DocusaurusPages
from docs_hooks.generators.docusaurus.urls import DocusaurusUrls
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import ANCHOR
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting


def load(context: Context, file: str, setting: SiteSetting | None) -> list[Site]:
    """A setting's `source` is the site's folder, or that of its docs."""
    source = setting.source if setting else paths.folder_of(file)
    folders = (source, *paths.ancestors(source))
    near = (paths.child(f, f"docusaurus.config{suffix}") for f in folders for suffix in CODE)
    file = file or next(filter(context.tree.has_file, near), "")
    config = Config(context, file, paths.folder_of(file) if file else source)
    library = Library(config, list(contents_of(config, None if source == config.home else source)))
    absent = (c for c in library.docs if c.version == CURRENT and not c.is_tracked)
    info = SiteInfo(
        "docusaurus",
        source,
        file or context.settings.file,
        suffixes=MARKDOWN,
        silenced=[ANCHOR] * (config.top["onBrokenAnchors"].string() == "ignore"),
        lacks=next((c.folder for c in absent if c.is_folder_known and c.folder != OUTSIDE), ""),
        include_kinds=(Kind.INCLUDE,),
    )
    pages, links = partial(DocusaurusPages, library), partial(DocusaurusLinks, library)
    urls, nav = partial(DocusaurusUrls, library), partial(DocusaurusNav, library)
    return [Site(context, info, pages, links, urls, nav)]
