"""From a configuration file, whatever it is called, to its site."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import Site

# The names that a build takes unasked. Where a folder has several, the first is the one in use.
_USUAL = ("zensical.toml", "properdocs.yml", "properdocs.yaml", "mkdocs.yml", "mkdocs.yaml")
_OTHER = deferred(r"[^/]*(?:mkdocs|properdocs|zensical)[^/]*\.(?:ya?ml|toml)")
_DESCRIBES_A_SITE = deferred(r"(?m)^(?:site_name|INHERIT)[ \t]*+[:=]")


def sites_at(context: Context, config: str) -> list[Site]:
    tree, folder = context.tree, paths.folder_of(config)
    usual = next(filter(tree.has_file, (paths.child(folder, name) for name in _USUAL)), None)
    if config != usual and paths.name_of(config) in _USUAL:
        return []
    options = Config(tree, config) if config == usual else _if_a_site(tree, config)
    if options is None or options.docs_dir is None or not tree.exists(options.docs_dir):
        return []
    if _is_abandoned(tree, options):
        return []
    others = [other for other in _beside(tree, config) if other.path not in options.files]
    if config != usual:
        # It is a variant or the base of the usual one, or the base of another.
        rivals = [other for other in others if other.path == usual or config in other.files]
        if usual in options.files and Config(tree, usual).docs_dir == options.docs_dir:
            return []
        if any(rival.docs_dir == options.docs_dir for rival in rivals):
            return []
    return [_site(context, options, SiteSetting(options.docs_dir), others)]


def site_for(context: Context, config: str | None, setting: SiteSetting) -> Site:
    if config is None:
        raise context.settings.error(
            f"the MkDocs site '{setting.source}' needs `config`, its mkdocs.yml"
        )
    return _site(context, Config(context.tree, config), setting, [])


def _site(context: Context, options: Config, setting: SiteSetting, others: list[Config]) -> Site:
    from docs_hooks.generators.mkdocs.site import MkDocsSite

    variants = [other for other in others if other.docs_dir == options.docs_dir]
    if paths.name_of(options.path) in _USUAL:
        variants = [other for other in variants if paths.name_of(other.path) not in _USUAL]
    return MkDocsSite(context, options, setting, variants)


def _is_abandoned(tree: Tree, options: Config) -> bool:
    """MkDocs refuses `pages`, the old name of `nav`, so GitHub Pages' file is the one in use."""
    folders = (options.folder, options.docs_dir or "")
    has_rival = any(tree.has_file(paths.child(folder, "_config.yml")) for folder in folders)
    return bool(options["pages"]) and has_rival


def _if_a_site(tree: Tree, path: str) -> Config | None:
    """A file of another name may as well be a workflow, an environment or a template."""
    is_usual = paths.name_of(path) in _USUAL
    try:
        is_site = is_usual or _DESCRIBES_A_SITE.search(tree.peek(path))
        return Config(tree, path) if is_site else None
    except Unreadable:
        return None


def _beside(tree: Tree, config: str) -> Iterator[Config]:
    folder = paths.folder_of(config)
    files = (path for path in tree.under(folder) if path.endswith((".yml", ".yaml", ".toml")))
    for path in files:
        if path != config and _OTHER.fullmatch(paths.below(path, folder)):
            yield from filter(None, [_if_a_site(tree, path)])
