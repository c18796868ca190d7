"""toctree-refs: every entry names a page, once, and no entry leads back to its own page."""

from collections.abc import Iterable, Iterator

from docs_hooks.checks import references
from docs_hooks.finding import Finding, Problem, Result
from docs_hooks.markup.reference import ADDRESSES, CONTENTS
from docs_hooks.model.link import Link
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus
from docs_hooks.sites.site import Listing, Site

reach = references.contents_reach


def check(project: Project, focus: Focus) -> Iterator[Result]:
    return references.worded(survey(project, focus, thorough=False))


def survey(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    for site in project.sites:
        cycles = () if site.silences("toctree-cycle") else _cycles(site)
        entries = site.links(CONTENTS | ADDRESSES * thorough, focus)
        for result in (*entries, *site.contents.problems, *site.contents.faults, *cycles):
            if focus is None or isinstance(result, Problem) or result.path in focus:
                yield result


def _cycles(site: Site) -> Iterator[Finding]:
    parents = {listing.parent for listing in site.contents.listings}
    listings = [
        item for item in site.contents.listings if item.child in parents and item.ref.certain
    ]
    # Sphinx follows a hidden toctree only on its way down from the root.
    reachable: dict[str, str] = {}
    _claim(site.root_page or "", _graph((item.parent, item.child) for item in listings), reachable)
    listings = [item for item in listings if item.parent in reachable or not item.hidden]
    component = _components(listings)
    for parent, child, path, ref, _ in listings:
        if component[parent] == component[child]:
            message = f"'{ref.target}' lists {child}, whose toctrees lead back to {parent}"
            hint = "remove the entry that points back up; link to that page with :doc: instead"
            yield Finding(path, ref.line, ref.column, "toctree-cycle", ref.target, message, hint)


def _graph(edges: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    graph: dict[str, list[str]] = {}
    for start, end in edges:
        graph.setdefault(start, []).append(end)
    return graph


def _claim(start: str, graph: dict[str, list[str]], owners: dict[str, str]) -> None:
    """Give `start` every page that it leads to and that has no owner yet."""
    pending = [start]
    while pending:
        page = pending.pop()
        if page not in owners:
            owners[page] = start
            pending += graph.get(page, ())


def _components(listings: list[Listing]) -> dict[str, str]:
    """One label for all pages that can reach each other (Kosaraju's method, without recursion)."""
    children = _graph((listing.parent, listing.child) for listing in listings)
    parents = _graph((listing.child, listing.parent) for listing in listings)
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
        _claim(leader, parents, component)
    return component
