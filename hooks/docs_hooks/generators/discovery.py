"""Finding the sites of a repository."""

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators import github, registry
from docs_hooks.generators.registry import GENERATORS, Generator
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.resolve.site import Site, broken_site, unjudged_folder
from docs_hooks.resolve.site_index import SiteIndex
from docs_hooks.settings import SiteSetting


class Found(NamedTuple):
    described: list[Site]  # also those whose source folder git lacks
    github: Site


@cache
def _split(markers: tuple[str, ...]) -> tuple[tuple[str, ...], list[str]]:
    """The plain ones as ends of a path, and those with a wildcard."""
    return tuple(f"/{it}" for it in markers if "*" not in it), [it for it in markers if "*" in it]


def _marks(path: str, known: Generator) -> bool:
    (ends, patterns), name = _split(known.markers), paths.name_of(path)
    likely = (pattern for pattern in patterns if pattern.split("*")[1] in name)
    return f"/{path}".endswith(ends) or any(fnmatchcase(name, pattern) for pattern in likely)


def is_marker(path: str) -> bool:
    """Whether the file's name is that of a generator's configuration."""
    return any(_marks(path, known) for known in registry.GENERATORS)


def discover(context: Context) -> Found:
    """It also fills the context's index of sites, and ends the time for reading configuration."""
    endings = tuple(
        {it.rpartition("*")[2] for known in registry.GENERATORS for it in known.markers}
    )
    tails = {ending[-4:] for ending in endings}  # a quick first test, as it is put to every file
    files = sorted(p for p in context.tree.entries if p[-4:] in tails and p.endswith(endings))
    found = _found(context, [path for path in files if is_marker(path) and not is_not_ours(path)])
    absent = [site for _, site in found if site.info.lacks and not site.info.is_judged]
    found = [(kind, site) for kind, site in found if site not in absent]
    given = [_from_setting(context, setting, found) for setting in context.settings.sites]
    taken, configs = {site.source for site in given}, {site.config for site in given}
    sites = []
    for site in (site for _, site in found):
        is_replaced = site.config in configs and not site.info.shares_config
        if site.source not in taken and not is_replaced:
            taken.add(site.source)
            sites.append(site)
    around = SiteIndex([*given, *sites]).around
    sites = given + [
        site
        for site in sites
        if not any(it is not site and it.pages.rules_out(site) for it in around(site.source))
    ]
    context.sites.sites += sites
    rest = github.load(context)
    context.files.is_loading = False
    return Found([*sites, *(site for site in absent if site.config not in configs)], rest)


def _found(context: Context, markers: list[str]) -> list[tuple[str, Site]]:
    """Each site with its generator's name, the likelier claims first."""
    found: list[tuple[str, Site]] = []
    for known in registry.GENERATORS:
        claimed = {site.config for _, site in found} if known.is_fallback else ()
        for path in markers:
            if path not in claimed and _marks(path, known):
                found += ((known.name, site) for site in _sites_at(context, known, path))
    return found


def _sites_at(context: Context, known: Generator, config: str) -> list[Site]:
    try:
        return known.load()(context, config, None)
    except Unreadable as cause:
        source = paths.join(paths.folder_of(config), known.source) or ""
        return [broken_site(context, source, config, cause)]


def _from_setting(context: Context, setting: SiteSetting, found: list[tuple[str, Site]]) -> Site:
    settings = context.settings
    kinds = (kind for kind, site in found if site.source == setting.source)
    usual = next(kinds, GENERATORS[0].name)
    name = setting.type or (GENERATORS[0].name if setting.config else usual)
    if name == registry.NO_GENERATOR:
        return unjudged_folder(context, setting.source, settings.file)
    if not context.tree.exists(setting.source):
        absent = Unreadable(f"names the site '{setting.source}', but git has no such folder")
        return broken_site(context, setting.source, settings.file, absent)
    known = registry.BY_TYPE[name]
    same = (s.config for kind, s in found if kind == known.name and s.source == setting.source)
    config = setting.config or next(same, "")
    try:
        return known.load()(context, config, setting)[0]
    except Unreadable as cause:
        return broken_site(context, setting.source, config or settings.file, cause)
