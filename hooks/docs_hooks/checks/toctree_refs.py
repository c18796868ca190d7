"""toctree-refs: every entry names a page, once, and no entry leads back to its own page."""

from collections.abc import Iterator

from docs_hooks.finding import Finding, Result
from docs_hooks.project import Project
from docs_hooks.sites.site import Focus, Listing


def check(project: Project, focus: Focus) -> Iterator[Result]:
    yield from project.problems()
    for site in project.sites:
        yield from site.contents.problems
        yield from site.contents.faults
        if not site.silences("toctree-cycle"):
            yield from _cycles(
                [listing for listing in site.contents.listings if listing.ref.certain]
            )


def _cycles(listings: list[Listing]) -> Iterator[Finding]:
    parents = {listing.parent for listing in listings}
    listings = [listing for listing in listings if listing.child in parents]
    component = _components(listings)
    for parent, child, path, ref in listings:
        if component[parent] == component[child]:
            message = f"'{ref.target}' lists {child}, whose toctrees lead back to {parent}"
            hint = "remove the entry that points back up; link to that page with :doc: instead"
            yield Finding(path, ref.line, ref.column, "toctree-cycle", ref.target, message, hint)


def _components(listings: list[Listing]) -> dict[str, str]:
    """One label for all pages that can reach each other (Kosaraju's method, without recursion)."""
    children: dict[str, list[str]] = {}
    parents: dict[str, list[str]] = {}
    for listing in listings:
        children.setdefault(listing.parent, []).append(listing.child)
        parents.setdefault(listing.child, []).append(listing.parent)
    finished, seen = [], set()
    stack = [(page, False) for page in children]
    while stack:
        page, is_done = stack.pop()
        if is_done:
            finished.append(page)
        elif page not in seen:
            seen.add(page)
            stack += [(page, True), *((child, False) for child in children.get(page, ()))]
    component: dict[str, str] = {}
    for leader in reversed(finished):
        pending = [leader]
        while pending:
            page = pending.pop()
            if page not in component:
                component[page] = leader
                pending += parents.get(page, ())
    return component
