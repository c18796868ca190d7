"""The references to files that pages and settings hold, for the checks of images and links."""

from collections.abc import Iterable, Iterator

from docs_hooks.finding import Result
from docs_hooks.markup.reference import INNER_KINDS
from docs_hooks.model.link import IMAGE, PENDING, Link
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.project import Project
from docs_hooks.resolve.site import Site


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
            for link in site.links.resolve(part, ref)
        )
        yield from settled(site, in_pages, thorough=thorough)
        in_settings = site.links.in_settings(focus, thorough=thorough)
        wanted = (link for link in in_settings if (link.rule == IMAGE) == images)
        yield from settled(site, wanted, thorough=thorough)
        yield from site.parts.unreadable.values()


def settled(site: Site, links: Iterable[Link], *, thorough: bool) -> Iterator[Link]:
    """Pending links are looked up with `thorough`, and are otherwise left out."""
    for link in links:
        if link.verdict is not PENDING:
            yield link
        elif thorough:
            yield site.url_resolver.looked_up(link)
