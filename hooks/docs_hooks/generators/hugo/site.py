"""A Hugo site, put together from its parts."""

from functools import partial

from docs_hooks.base import paths
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.links import HugoLinks
from docs_hooks.generators.hugo.mounts import Mounts
from docs_hooks.generators.hugo.nav import Menus
from docs_hooks.generators.hugo.pages import HugoPages
from docs_hooks.generators.hugo.probes import Probes
from docs_hooks.generators.hugo.urls import HugoUrls
from docs_hooks.markup.reference import Kind
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site, site_without_source
from docs_hooks.settings import SiteSetting


def make_site(context: Context, home: str, file: str, setting: SiteSetting | None) -> Site:
    files, tree = context.files, context.tree
    config = Config(files, home, file)
    mounts = Mounts(files, config)
    own = [mount for mount in mounts.of["content"] if not mount.is_theme]
    own.sort(key=lambda it: (not tree.is_folder(it.source), it.variant != config.variants.default))
    source = setting.source if setting else own[0].source if own else paths.child(home, "content")
    has_content = bool(setting) or any(tree.exists(mount.source) for mount in own)
    layouts = (mount.source for mount in mounts.of["layouts"] if not mount.is_theme)
    if not (has_content or any(map(tree.exists, layouts))):
        return site_without_source(context, source, file)
    build = Build(tree, mounts, Probes(files.declare, mounts))
    excludes = list(setting.exclude or ()) if setting else []
    homes = (paths.child(source, name) for name in ("_index.md", "_index.html", "index.md"))
    is_theme = tree.has_file(paths.child(home, "theme.toml"))  # which needs no content
    info = SiteInfo(
        "hugo",
        source,
        file or context.settings.file,
        root_page=next(filter(tree.has_file, homes), None),
        suffixes=(*config.markdown[:2], ".html"),
        excludes=[*config.get("ignorefiles").strings(), *excludes],
        lacks="" if has_content or is_theme else source,
        include_kinds=(Kind.LITERAL_INCLUDE,),
    )
    return Site(
        context,
        info,
        pages=partial(HugoPages, build=build, excludes=excludes),
        links=partial(HugoLinks, build=build),
        urls=partial(HugoUrls, build=build),
        nav=partial(Menus, build=build),
    )
