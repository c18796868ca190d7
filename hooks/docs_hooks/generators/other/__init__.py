"""Any other generator. Its rules are not known, so only what a change takes away is reported."""

import re

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.other.table import ANY_TOOL, TOOLS, Tool
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting


def load(context: Context, config: str, setting: SiteSetting | None) -> list[Site]:
    tool, home = _marked_by(config) or (ANY_TOOL, "")
    usual = (paths.join(home, folder) or "" for folder in tool.folders)
    folders = [setting.source] if setting else list(filter(context.tree.is_folder, usual))
    if not (setting or (folders and _holds(context, config, tool.sign))):
        return []
    from docs_hooks.generators.other.site import make_sites

    if setting or _holds(context, config, tool.moves_root):
        tool = tool._replace(has_one_root=False)
    return make_sites(context, tool, home, config, folders, setting)


def _marked_by(config: str) -> tuple[Tool, str] | None:
    """The generator, and the folder of its project."""
    pairs = ((tool, marker) for tool in TOOLS for marker in tool.markers)
    marked = ((tool, marker) for tool, marker in pairs if f"/{config}".endswith(f"/{marker}"))
    return next(((tool, config.removesuffix(end).rstrip("/")) for tool, end in marked), None)


def _holds(context: Context, config: str, pattern: str) -> bool:
    try:
        return not pattern or re.search(pattern, context.files.config(config)) is not None
    except Unreadable:
        return False
