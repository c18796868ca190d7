"""site-urls: the project's own URLs lead somewhere, and a page that moves leaves a redirect."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.checks import own_urls, repository_urls
from docs_hooks.checks.check import Check, finding_for
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import PENDING, Link, Loss
from docs_hooks.model.redirects import RULE, Redirect, RedirectSource, fault
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name


def _urls(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    if thorough or project.settings.has_addresses:
        yield from own_urls.links(project, focus)


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from _urls(project, focus, thorough=thorough)
    for site in project.sites:
        yield from _redirects(project, site)
        for page, other, name, noun, line in site.urls.duplicates():
            message = f"{other} has the {noun} '{name}' too"
            hint = f"give one of them another {noun}"
            yield Finding(page, line, 1, "address-duplicate", name, message, hint)


def _redirects(project: Project, site: Site) -> Iterator[Link | Finding]:
    resolver = site.url_resolver
    for source in resolver.redirect_sources:
        yield from source.faults
        for entry in source.entries:
            ref, link = entry.ref, entry.link
            page = _page_at(site, entry)
            if page and source.conflicts_with_pages:
                yield _over_a_page(project, source, entry, page)
            elif resolver.leads_back(entry):
                message = f"the redirect to '{ref.target}' leads back to itself"
                hint = "point it at a page, outside the addresses that it redirects"
                yield fault(entry.path, ref, message, hint)
            elif link:
                if link.verdict is PENDING:
                    link = resolver.as_published(link, as_prefix=entry.takes_rest)
                if page and not link.verdict.is_found:  # it would be redirected to itself
                    link = link._replace(target=link.target._replace(may_rewrite=False))
                is_stale = link.verdict.is_missing and _page_below(site, entry)
                yield _with_drop(project, source, entry, finding_for(link)) if is_stale else link


def _page_at(site: Site, entry: Redirect) -> str | None:
    """The page with the entry's old address, in any spelling unless that names a file."""
    is_file = not entry.old or paths.suffix_of(entry.old[0])
    return _page_below(site, entry) if is_file else site.url_resolver.file_at(entry.old[0])


def _page_below(site: Site, entry: Redirect) -> str | None:
    """The page that a server would send, but for the redirect."""
    resolver, name = site.url_resolver, entry.old and built_name(entry.old[0])
    page = resolver.addresses.get(name) if name else None
    if page and site.info.has_several_builders:  # one build's redirect may be another's page
        return page if built_name(resolver.url_of(page) or "") == name else None
    return page


def _over_a_page(project: Project, source: RedirectSource, entry: Redirect, page: str) -> Finding:
    message = f"this redirect starts at the address of the live page {page}"
    finding = fault(entry.path, entry.ref, message, "remove the redirect, or the page")
    # If it still leads to another page, the author may have meant to remove this one instead.
    is_stale = entry.new in entry.old or (entry.link and entry.link.verdict.is_missing)
    return _with_drop(project, source, entry, finding) if is_stale else finding


def _with_drop(
    project: Project, source: RedirectSource, entry: Redirect, finding: Finding
) -> Finding:
    """For a redirect that was left behind when its page moved back."""
    from docs_hooks.repair.redirecting import dropping

    edits = dropping(project.tree, source, entry)
    hint = "remove the redirect: its old address has a page again"
    return finding._replace(hint=hint, lookup=None, fix=list(edits).copy) if edits else finding


def _of_loss(project: Project, link: Link) -> Finding:
    for site in project.sites if link.rule == RULE else ():
        for source in site.url_resolver.redirect_sources:
            for entry in source.entries:
                is_its_link = (entry.path, entry.ref) == (link.path, link.target.ref)
                if is_its_link and _page_below(site, entry):
                    return _with_drop(project, source, entry, finding_for(link))
    return finding_for(link)


def _on_change(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    yield from (_of_loss(comparison.now, loss.now) for loss in losses)
    if comparison.is_contained:
        return
    from docs_hooks.repair.redirecting import unredirected

    for site, move, edits in unredirected(comparison):
        resolver = site.url_resolver
        old, new = (resolver.roots[0][1] + url for url in (move.old_url, move.url))
        message = f"the page's address changes from {old} to {new}, with no redirect"
        source = next(source.name for source in resolver.redirect_sources if source.entries)
        path = site.tree.resolve(move.page) or move.page
        finding = Finding(path, 1, 1, "redirect-missing", old, message, f"add one with {source}")
        yield finding._replace(fix=list(edits).copy) if edits else finding


CHECK = Check(_run, _on_change, [repository_urls.DECLARED], run_on_text=_urls)
