"""The pages that a change has given a new address, and the redirects that they need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.comparison import Before, Comparison
from docs_hooks.finding import Edit
from docs_hooks.model.redirects import PageMove
from docs_hooks.repair.renames import Renames
from docs_hooks.sites.site import Site


class Unredirected(NamedTuple):
    site: Site
    move: PageMove
    edits: Sequence[Edit]  # none where no redirect can safely be written


def unredirected(comparison: Comparison) -> Iterator[Unredirected]:
    """In sites that keep redirects, the moves after which nothing answers at the old address."""
    for site in comparison.now.sites:
        first, *others = (dict(_moves(comparison, before, site)) for before in comparison.before)
        moves = [move for page, move in first.items() if all(page in other for other in others)]
        if moves and any(source.entries for source in site.redirect_sources):
            yield from (Unredirected(site, move, _edits(site, move)) for move in moves)


def _moves(comparison: Comparison, before: Before, site: Site) -> Iterator[tuple[str, PageMove]]:
    changed = before.parent.differences.keys()
    pages = site.pages if changed & site.inputs else [p for p in changed if p in site.pages]
    renames = Renames(site.tree, before.parent) if pages else None
    for page in pages:
        assert renames
        origin, url = renames.origin(page), site.url_of(page)
        old_site = before.project.renderer_of(origin.path) if origin.certain else None
        if not (old_site and _is_same_site(old_site, site)) or url is None or _is_asset(page, url):
            continue
        old_urls = old_site.urls_of(origin.path)
        if old_urls and old_urls[0] != url and not any(map(site.answer, old_urls)):
            yield page, PageMove(origin.path, old_urls[0], page, url)


def _is_same_site(old: Site, new: Site) -> bool:
    return old.source == new.source or (old.config == new.config and not new.shares_config)


def _is_asset(page: str, url: str) -> bool:
    """A generator may render a style sheet or a feed too, which no redirect page can replace."""
    return not page.endswith((".md", ".mdx")) and paths.suffix_of(url) not in ("", ".html")


def _edits(site: Site, move: PageMove) -> Sequence[Edit]:
    if site.redirect_at(move.url, exactly=True):
        return ()  # it would lead on from the page, or round in a loop
    offers = (source.add(move) for source in site.redirect_sources if source.entries)
    edits = next(filter(None, offers), ())
    return edits if all(site.tree.is_editable(edit.path) for edit in edits) else ()
