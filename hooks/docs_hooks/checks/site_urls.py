"""site-urls: the project's own URLs lead somewhere, and a page that moves leaves a redirect."""

from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.checks import references
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import Link, Loss
from docs_hooks.model.redirects import RULE, Redirect
from docs_hooks.project import Project
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Focus
from docs_hooks.sites.site import Site

_REDIRECTS = deferred(r"edirect|aliases")


def check(project: Project, focus: Focus) -> Iterator[Result]:
    return references.worded(survey(project, focus, thorough=False))


def survey(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    if thorough or project.settings.has_addresses:
        from docs_hooks.checks import own_urls

        yield from own_urls.links(project, focus)
    if focus is None or any(_may_hold_redirects(project, path) for path in focus):
        for site in project.sites:
            yield from _redirects(site)


def _may_hold_redirects(project: Project, path: str) -> bool:
    if any(path in site.inputs for site in project.sites) or path.endswith(".htaccess"):
        return True
    return bool(project.neighbours.around(path) and _REDIRECTS.search(project.tree.peek(path)))


def _redirects(site: Site) -> Iterator[Link | Finding]:
    entries = [entry for source in site.redirect_sources for entry in source.entries]
    in_loops = _loop_members(site, entries)
    for entry in entries:
        ref, link = entry.ref, entry.link
        if id(entry) in in_loops:
            message = f"the redirect to '{ref.target}' leads back to itself"
            hint = "point it at a page, outside the addresses that it redirects"
            yield Finding(entry.path, ref.line, ref.column, RULE, ref.target, message, hint)
        elif link:
            if link.verdict is guesses.OTHER_PUBLISHER:
                link = site.as_published(link, as_prefix=entry.takes_rest)
            # A page that has moved back would be redirected to itself.
            if not link.verdict.is_found and any(map(site.file_at, entry.old[:1])):
                link = link._replace(target=link.target._replace(may_rewrite=False))
            yield link


def _loop_members(site: Site, entries: list[Redirect]) -> set[int]:
    members: set[int] = set()
    seen: set[int] = set()
    for first in entries:
        trail: list[int] = []
        entry: Redirect | None = first
        while entry and id(entry) not in seen:
            seen.add(id(entry))
            trail.append(id(entry))
            entry = None if entry.new is None else site.redirect_at(entry.new, exactly=True)
        if entry and id(entry) in trail:
            members.update(trail[trail.index(id(entry)) :])
    return members


def reach(comparison: Comparison) -> Focus:
    now, files = comparison.now, comparison.named | comparison.changed
    if comparison.is_local:
        if now.settings.has_addresses:
            return files
        return frozenset(p for p in comparison.edited_markup if _may_hold_redirects(now, p))
    if _withdraws_an_address(comparison) or _tightens_the_settings(comparison):
        return None
    return files.union(
        e.path for site in now.sites for k in site.redirect_sources for e in k.entries
    )


def _withdraws_an_address(comparison: Comparison) -> bool:
    from docs_hooks.checks import own_urls

    serving = comparison.now.neighbours.serving
    for parent, before in comparison.before:
        if parent.removed and own_urls.repositories(comparison.now):
            return True
        for site in (site for site in before.sites if site.bases):
            redirected = (
                old for source in site.redirect_sources for e in source.entries for old in e.old
            )
            host, root = site.roots[0]
            for address in (*site.addresses, *redirected):
                if not any(other.answer(rest) for other, rest in serving(host, root + address)):
                    return True
    return False


def _tightens_the_settings(comparison: Comparison) -> bool:
    """Whether a URL that only a guess covered may now be missing."""
    now = comparison.now
    if not now.settings.has_addresses:
        return False
    if not all(now.renderer_of(path) for path in comparison.changed):
        return True
    tops = [site.top_folders for site in now.sites]
    return any([s.top_folders for s in before.sites] != tops for _, before in comparison.before)


def compare(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    yield from (references.finding_for(loss.now) for loss in losses)
    if comparison.is_local:
        return
    from docs_hooks.repair.redirecting import unredirected

    for site, move, edits in unredirected(comparison):
        old, new = (site.roots[0][1] + url for url in (move.old_url, move.url))
        message = f"the page's address changes from {old} to {new}, with no redirect"
        source = next(source.name for source in site.redirect_sources if source.entries)
        hint = f"add one with {source}"
        path = site.tree.resolve(move.page) or move.page
        finding = Finding(path, 1, 1, "redirect-missing", old, message, hint)
        yield finding._replace(fix=list(edits).copy) if edits else finding
