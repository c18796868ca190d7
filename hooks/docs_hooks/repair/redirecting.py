"""The pages that a change has given a new address, and the redirects that they need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.comparison import Before, Comparison
from docs_hooks.finding import Edit
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource
from docs_hooks.repair.apply import opener
from docs_hooks.repair.renames import Renames
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.site import Site


class Unredirected(NamedTuple):
    site: Site
    move: PageMove
    edits: Sequence[Edit]  # none where no redirect can safely be written


def unredirected(comparison: Comparison) -> Iterator[Unredirected]:
    """In sites that keep redirects, the moves after which nothing answers at the old address."""
    tree = comparison.now.tree
    for site in comparison.now.sites:
        first, *others = (dict(_moves(comparison, before, site)) for before in comparison.before)
        moves = [move for page, move in first.items() if all(page in other for other in others)]
        if moves and any(source.entries for source in site.url_resolver.redirect_sources):
            yield from (Unredirected(site, move, _edits(tree, site, move)) for move in moves)


def _moves(comparison: Comparison, before: Before, site: Site) -> Iterator[tuple[str, PageMove]]:
    changed, pages, now = before.parent.differences.keys(), site.pages.all, comparison.now
    pages = pages if changed & now.files.configs else [page for page in changed if page in pages]
    renames = Renames(now.tree, before.parent)
    for page in pages:
        origin, url = renames.origin(page), site.url_resolver.url_of(page)
        old_site = before.project.renderer_of(origin.path) if origin.certain else None
        if not (old_site and _is_same_site(old_site, site)) or url is None or _is_asset(page, url):
            continue
        old_urls = old_site.urls.of(origin.path)
        if old_urls and old_urls[0] != url and not any(map(site.url_resolver.answer, old_urls)):
            yield page, PageMove(origin.path, old_urls[0], page, url)


def _is_same_site(old: Site, new: Site) -> bool:
    return old.source == new.source or (old.config == new.config and not new.info.shares_config)


def _is_asset(page: str, url: str) -> bool:
    """A generator may render a style sheet or a feed too, which no redirect page can replace."""
    return not page.endswith((".md", ".mdx")) and paths.suffix_of(url) not in ("", ".html")


def _edits(tree: Tree, site: Site, move: PageMove) -> Sequence[Edit]:
    if site.url_resolver.redirect_at(move.url, exactly=True):
        return ()  # it would lead on from the page, or round in a loop
    sources = (source for source in site.url_resolver.redirect_sources if source.entries)
    offers = (source.add(move, opener(tree)) for source in sources)
    return _if_editable(tree, next(filter(None, offers), ()))


def dropping(tree: Tree, source: RedirectSource, entry: Redirect) -> Sequence[Edit]:
    return _if_editable(tree, source.drop(entry, opener(tree)))


def _if_editable(tree: Tree, edits: Sequence[Edit]) -> Sequence[Edit]:
    return edits if all(tree.is_editable(edit.path) for edit in edits) else ()
