"""The pages that a change has given a new address, and the redirects that they need."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Edit
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource
from docs_hooks.project import Project
from docs_hooks.repair.apply import opener
from docs_hooks.repair.renames import Renames, renames_of
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.site import Site


class Unredirected(NamedTuple):
    site: Site
    move: PageMove
    edits: Sequence[Edit]  # none where no redirect can safely be written


def unredirected(comparison: Comparison) -> Iterator[Unredirected]:
    """In sites that keep redirects, the moves after which nothing answers at the old address."""
    now, open_lines = comparison.now, opener(comparison.now.tree)
    for site in now.sites:
        sources = [source for source in site.url_resolver.redirect_sources if source.entries]
        if not sources:
            continue
        pairs = zip(comparison.before, renames_of(comparison), strict=True)
        first, *others = (dict(_moves(now, it.project, renames, site)) for it, renames in pairs)
        for move in (move for page, move in first.items() if all(page in it for it in others)):
            # One from the new address would lead on from the page, or round in a loop.
            is_free = not site.url_resolver.redirect_at(move.url, exactly=True)
            offers = (source.add(move, open_lines) for source in sources if is_free)
            yield Unredirected(site, move, _if_editable(now.tree, next(filter(None, offers), ())))


def _moves(
    now: Project, before: Project, renames: Renames, site: Site
) -> Iterator[tuple[str, PageMove]]:
    changed, pages = renames.parent.differences.keys(), site.pages.all
    pages = pages if changed & now.files.configs else [page for page in changed if page in pages]
    for page in pages:
        origin, url = renames.origin(page), site.url_resolver.url_of(page)
        old_site = before.renderer_of(origin.path) if origin.certain else None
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


def dropping(tree: Tree, source: RedirectSource, entry: Redirect) -> Sequence[Edit]:
    return _if_editable(tree, source.drop(entry, opener(tree)))


def _if_editable(tree: Tree, edits: Sequence[Edit]) -> Sequence[Edit]:
    return edits if all(tree.is_editable(edit.path) for edit in edits) else ()
