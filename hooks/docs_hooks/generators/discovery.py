"""Finding the sites of a repository."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators import registry
from docs_hooks.generators.registry import GENERATORS, UNJUDGED, Generator
from docs_hooks.model.site_index import SiteIndex
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.site import BrokenSite, Site, UnjudgedFolder

_MARKERS = (*(marker for known in GENERATORS for marker in known.markers), *UNJUDGED)
_ENDINGS = tuple({marker.rpartition("*")[2] for marker in _MARKERS})
_TAILS = {ending[-4:] for ending in _ENDINGS}


def _matches(path: str, marker: str) -> bool:
    if "*" in marker:
        name = paths.name_of(path)
        return marker.split("*")[1] in name and fnmatchcase(name, marker)
    return f"/{path}".endswith(f"/{marker}")


def is_marker(path: str) -> bool:
    """Whether the file's name is that of a generator's configuration."""
    return path.endswith(_ENDINGS) and any(_matches(path, marker) for marker in _MARKERS)


def discover(context: Context) -> list[Site]:
    files = sorted(path for path in context.tree.entries if path[-4:] in _TAILS)
    found = _found(context, [path for path in files if is_marker(path) and not is_not_ours(path)])
    given = [_from_setting(context, setting, found) for setting in context.settings.sites]
    taken, configs = {site.source for site in given}, {site.config for site in given}
    sites = []
    for site in (site for _, site in found):
        is_replaced = site.config in configs and not site.shares_config
        if site.source not in taken and not is_replaced:
            taken.add(site.source)
            sites.append(site)
    around = SiteIndex([*given, *sites]).around
    sites = [
        site
        for site in sites
        if not any(outer is not site and outer.rules_out(site) for outer in around(site.source))
    ]
    context.neighbours.sites += [*given, *sites]
    return [*given, *sites]


def _found(context: Context, markers: list[str]) -> list[tuple[str, Site]]:
    """Each site with its generator's name, the likelier claims first."""
    first: list[tuple[str, Site]] = []
    last: list[tuple[str, Site]] = []
    for known in GENERATORS:
        for path in markers:
            if any(_matches(path, marker) for marker in known.markers):
                sites = ((known.name, site) for site in _sites_at(context, known, path))
                (last if known.is_last_resort else first).extend(sites)
    claimed = {site.config for _, site in first}
    others = (site for path in markers if path not in claimed for site in _unjudged(context, path))
    return [*first, *((registry.NO_GENERATOR, site) for site in others), *last]


def _sites_at(context: Context, known: Generator, config: str) -> list[Site]:
    try:
        return known.load().sites_at(context, config)
    except Unreadable as cause:
        source = paths.join(paths.folder_of(config), known.source) or ""
        return [BrokenSite(context, source, config, cause)]


def _unjudged(context: Context, path: str) -> Iterator[Site]:
    for marker, folders in UNJUDGED.items():
        for folder in folders if _matches(path, marker) else ():
            source = paths.join(path.removesuffix(marker), folder)
            if source is not None and context.tree.is_folder(source):
                yield UnjudgedFolder(context, source, path)


def _from_setting(context: Context, setting: SiteSetting, found: list[tuple[str, Site]]) -> Site:
    settings = context.settings
    kinds = (kind for kind, site in found if site.source == setting.source)
    usual = next((kind for kind in kinds if kind != registry.NO_GENERATOR), GENERATORS[0].name)
    name = setting.type or (GENERATORS[0].name if setting.config else usual)
    if name == registry.NO_GENERATOR:
        return UnjudgedFolder(context, setting.source, settings.file)
    if not context.tree.exists(setting.source):
        absent = Unreadable(f"names the site '{setting.source}', but git has no such folder")
        return BrokenSite(context, setting.source, settings.file, absent)
    known = registry.BY_TYPE[name]
    same = (s.config for kind, s in found if kind == known.name and s.source == setting.source)
    config = setting.config or next(same, None)
    try:
        return known.load().site_for(context, config, setting)
    except Unreadable as cause:
        return BrokenSite(context, setting.source, config or settings.file, cause)
