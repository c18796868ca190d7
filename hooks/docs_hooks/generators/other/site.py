"""A site of any other generator, put together from its parts."""

from functools import partial

from docs_hooks.generators.other.file_names import Layout
from docs_hooks.generators.other.links import Entries, OtherLinks, Resolver
from docs_hooks.generators.other.pages import OtherPages
from docs_hooks.generators.other.probes import Probes
from docs_hooks.generators.other.syntax import DIALECTS
from docs_hooks.generators.other.table import Tool
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting

_PAGES = (*DIALECTS, ".rst")


def make_sites(
    context: Context,
    tool: Tool,
    home: str,
    config: str,
    folders: list[str],
    setting: SiteSetting | None,
) -> list[Site]:
    """None if it has no pages, as most projects with such a marker are not documentation."""
    tree = context.tree
    if not setting:
        folders = [it for it in folders if any(path.endswith(_PAGES) for path in tree.under(it))]
    if not folders:
        return []
    excludes = list(setting.exclude or ()) if setting else []
    file = config or context.settings.file
    info = SiteInfo(
        tool.name, folders[0], file, excludes=excludes, is_judged=False, needs_utf8=False
    )
    layout = Layout(tool, home, folders[0])
    resolver = Resolver(context, layout, Probes(context.files, layout, file))
    pages = partial(OtherPages, tool=tool, folders=folders)
    links, nav = partial(OtherLinks, resolver=resolver), partial(Entries, resolver=resolver)
    return [Site(context, info, pages, links, nav=nav)]
