"""Any other generator. Its rules are not known, so only what a change takes away is reported."""

import re
from functools import cache, partial

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.other.table import ANY_TOOL, TOOLS
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    ends = ((tool, end) for tool in TOOLS for end in tool.markers)
    tool, end = next((it for it in ends if f"/{config}".endswith(f"/{it[1]}")), (ANY_TOOL, config))
    home, tree = config.removesuffix(end).rstrip("/"), context.tree
    folders = list(filter(tree.is_folder, (paths.join(home, it) or "" for it in tool.folders)))
    if not (setting or (folders and _holds(context, config, tool.sign))):
        return []
    from docs_hooks.generators.other import file_names, links, pages, probes, syntax

    # Most projects with such a marker are not documentation.
    suffixes = (*syntax.DIALECTS, ".rst")
    with_pages = [it for it in folders if any(path.endswith(suffixes) for path in tree.under(it))]
    if not (folders := [setting.source] if setting else with_pages):
        return []
    if setting or _holds(context, config, tool.moves_root):
        tool = tool._replace(moves_root="")
    info = SiteInfo(
        tool.name,
        folders[0],
        config or context.settings.file,
        excludes=list(setting.exclude or ()) if setting else [],
        is_judged=False,
        needs_utf8=False,
    )
    layout = file_names.Layout(tool, home, info.source)
    asked = probes.Probes(context.files, layout, info.config)
    of_pages = partial(pages.OtherPages, tool=tool, folders=folders)
    of_links = cache(partial(links.OtherLinks, layout=layout, probes=asked))
    return [Site(context, info, of_pages, of_links, nav=of_links)]


def _holds(context: Context, config: str, pattern: str) -> bool:
    try:
        return not pattern or re.search(pattern, context.files.config(config)) is not None
    except Unreadable:
        return False
