"""The references to files that pages and settings hold, for the checks of images and links."""

from collections.abc import Iterable, Iterator
from itertools import chain

from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.finding import Result
from docs_hooks.markup.reference import INNER_KINDS, Kind, Ref
from docs_hooks.model.link import IMAGE, LINK, PENDING, Link, missing
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.model.target import FileTarget, names_a_file
from docs_hooks.project import Project
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site

_ADDRESSES = (*IMAGE_KINDS, Kind.LINK, Kind.HYPERLINK)
_ON_A_MACHINE = deferred(r"(?:file:/*+)?[A-Za-z]:[\\/](?!/)|(?:file:/*)?/(?:home|Users)/[^/]++/")
# The guesses that cover any address outside the site's own folders.
_ELSEWHERE = (guesses.OTHER_PUBLISHER, guesses.OTHER_ROOT, guesses.THEME)


def links(
    project: Project, focus: Focus, *, images: bool, thorough: bool
) -> Iterator[Link | Result]:
    """Either the images or all the other links, sound ones included."""
    yield from project.problems()
    for site in project.renderers:
        in_pages = (
            link
            for part in site.parts.in_focus(focus)
            for ref in site.parts.refs(part)
            if ref.target and (ref.kind in IMAGE_KINDS) == images and ref.kind not in INNER_KINDS
            for link in _resolved(site, part, ref)
        )
        yield from settled(site, in_pages, thorough=thorough)
        in_settings = site.links.in_settings(focus, thorough=thorough)
        wanted = (link for link in in_settings if (link.rule == IMAGE) == images)
        yield from settled(site, wanted, thorough=thorough)
        yield from site.parts.unreadable.values()


def _resolved(site: Site, part: Part, ref: Ref) -> Iterable[Link]:
    """A path on the author's own disk is dead under any generator, unless the site serves it."""
    stated = site.links.resolve(part, ref)
    if not (ref.kind in _ADDRESSES and ref.certain and _is_on_a_machine(site, ref.target)):
        return stated
    links = list(settled(site, stated, thorough=True))
    rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
    is_dead = all(link.verdict.is_missing or link.verdict in _ELSEWHERE for link in links)
    if not is_dead or rule in site.info.silenced:
        return links
    local = FileTarget(ref, part.page, "", ref.target.replace("\\", "/"), site.tree.exists)
    return [Link(rule, part.path, local, missing("it is a path on someone's own machine"))]


def _is_on_a_machine(site: Site, address: str) -> bool:
    """A built page may be meant for the reader's own disk, and `/home` may be part of a site."""
    if not (_ON_A_MACHINE.match(address) and names_a_file(address)) or address.endswith(".html"):
        return False
    top = address[: address.find("/", 1) + 1].lower()
    places = chain(site.tree.paths, (root for _, root in site.context.sites.by_root))
    return address[0] != "/" or not any(top in f"/{place}".lower() for place in places)


def settled(site: Site, links: Iterable[Link], *, thorough: bool) -> Iterator[Link]:
    """Pending links are looked up with `thorough`, and are otherwise left out."""
    for link in links:
        if link.verdict is not PENDING:
            yield link
        elif thorough:
            yield site.url_resolver.looked_up(link)
