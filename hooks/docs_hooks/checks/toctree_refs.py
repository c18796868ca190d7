"""toctree-refs: every entry names a page, once, and no entry leads back to its own page."""

import re
from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.checks import references
from docs_hooks.checks.check import Check, report_losses
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result, position_after
from docs_hooks.model.link import ENTRY, Link, Loss
from docs_hooks.model.statements import Focus, Listing
from docs_hooks.project import Project


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    for site in project.sites:
        if site.nav is None:
            continue
        contents, info = site.nav.contents(), site.info
        yield from references.settled(site, contents.links_in(focus), thorough=thorough)
        if thorough:
            yield from references.settled(site, contents.mentions_in(focus), thorough=True)
        yield from site.parts.unreadable.values()
        cycles = _cycles(contents.listings, info.root_page or "")
        cycles = iter(()) if "toctree-cycle" in info.silenced else cycles
        yield from contents.problems
        yield from (it for it in (*contents.faults, *cycles) if focus is None or it.path in focus)


def _on_change(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    yield from report_losses(comparison, losses)
    for site, _ in comparison.lost_sites:
        lacks, text = site.info.lacks, comparison.now.tree.peek(site.config)
        written = re.search(rf"(?<![\w.-]){re.escape(paths.name_of(lacks))}(?![\w.-])", text)
        place = position_after(text[: written.start()] if written else "")
        message = f"the site is built from {lacks}, which is missing after this change"
        hint = "restore it, or correct the folder that this configuration names"
        yield Finding(site.config, *place, ENTRY, lacks, message, hint)


def _cycles(entries: list[Listing], root: str) -> Iterator[Finding]:
    parents = {listing.parent for listing in entries}
    listings = [item for item in entries if item.child in parents and item.ref.certain]
    # Sphinx follows a hidden toctree only on its way down from the root.
    reachable: dict[str, str] = {}
    _claim(root, _graph((item.parent, item.child) for item in listings), reachable)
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


CHECK = Check(_run, _on_change)
