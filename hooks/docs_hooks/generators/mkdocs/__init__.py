"""MkDocs, and its successors ProperDocs and Zensical."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.facts.files import Files
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.labels import AutorefsLabels
from docs_hooks.generators.mkdocs.links import MkDocsLinks
from docs_hooks.generators.mkdocs.pages import MkDocsPages, site_info
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.urls import MkDocsUrls
from docs_hooks.model.protocols import Nav
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, site_without_source
from docs_hooks.settings import SiteSetting

# The names that a build takes unasked. Where a folder has several, the first is the one in use.
_USUAL = ("zensical.toml", "properdocs.yml", "properdocs.yaml", "mkdocs.yml", "mkdocs.yaml")
_OTHER = deferred(r"[^/]*(?:mkdocs|properdocs|zensical)[^/]*\.(?:ya?ml|toml)")
_DESCRIBES_A_SITE = deferred(r"(?m)^(?:site_name|INHERIT)[ \t]*+[:=]")


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    if setting is None:
        return _sites_at(context, config)
    if not config:
        message = f"the MkDocs site '{setting.source}' needs `config`, its mkdocs.yml"
        raise context.settings.error(message)
    return [_site(Sources(context, Config(context.files, config), setting, []))]


def _sites_at(context: Context, config: str) -> list[Site]:
    files, tree, folder = context.files, context.tree, paths.folder_of(config)
    usual = next(filter(tree.has_file, (paths.child(folder, name) for name in _USUAL)), None)
    if config != usual and paths.name_of(config) in _USUAL:
        return []
    options = Config(files, config) if config == usual else _if_a_site(files, config)
    if options is None or options.docs_dir is None:
        return []
    source = options.docs_dir
    # MkDocs refuses `pages`, the old name of `nav`, so GitHub Pages' file is the one in use.
    rivals = (paths.child(home, "_config.yml") for home in (folder, source))
    if options["pages"] and any(map(tree.has_file, rivals)):
        return []
    others = [other for other in _beside(files, config) if other.docs_dir == source]
    if config != usual and any(_outranks(other, options) for other in others):
        return []
    if not tree.exists(source):
        is_needed = options.is_certain and not options.plugin_that(Does.ADD_ANYWHERE)
        return [site_without_source(context, source, config)] if is_needed else []
    editions = [
        other
        for other in others
        if other.path not in options.files and paths.name_of(other.path) not in _USUAL
    ]
    return [_site(Sources(context, options, SiteSetting(source), editions))]


def _outranks(other: Config, options: Config) -> bool:
    """Of two configurations for one folder, the site is the usual or else the published one."""
    if paths.name_of(other.path) in _USUAL or options.path in other.files:
        return True
    return other.path not in options.files and bool(other["site_url"]) and not options["site_url"]


def _if_a_site(files: Files, path: str) -> Config | None:
    """A file of another name may as well be a workflow, an environment or a template."""
    try:
        is_site = paths.name_of(path) in _USUAL or _DESCRIBES_A_SITE.search(files.config(path))
        return Config(files, path) if is_site else None
    except Unreadable:
        return None


def _beside(files: Files, config: str) -> Iterator[Config]:
    folder = paths.folder_of(config)
    for path in (p for p in files.tree.under(folder) if p.endswith((".yml", ".yaml", ".toml"))):
        if path != config and _OTHER.fullmatch(paths.below(path, folder)):
            yield from filter(None, [_if_a_site(files, path)])


def _site(sources: Sources) -> Site:
    sources.site = Site(
        sources.context,
        site_info(sources),
        lambda _: MkDocsPages(sources),
        lambda _: MkDocsLinks(sources),
        lambda _: MkDocsUrls(sources),
        lambda _: _nav(sources),
        AutorefsLabels if sources.options.syntax.autorefs else None,
    )
    return sources.site


def _nav(sources: Sources) -> Nav:
    from docs_hooks.generators.mkdocs.nav import MkDocsNav

    return MkDocsNav(sources)
