"""`docs-hooks sites`: what was found, and what had to be assumed."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from docs_hooks import settings
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.model.link import Status
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report import console
from docs_hooks.report.text import inert, shortened
from docs_hooks.resolve.site import Site
from docs_hooks.run.survey import links_in


def run(args: Namespace) -> int:
    with closing(Change(os.getcwd())) as change:
        project = Project(change.tree, settings.load(change.tree))
        for site in project.sites:
            print(*map(inert, _described(site)), "", sep="\n")
        if not project.sites:
            print("no site was found; pages are judged as GitHub shows them")
        for line in _unsure_links(project) if args.verbose else ():
            print(inert(line))
        return 0 if console.tell(list(project.problems())) else 2


def _described(site: Site) -> Iterator[str]:
    info, resolver = site.info, site.url_resolver
    if not info.is_judged:
        notes = [f"  {note}" for note in site.pages.notes()]
        state = f"{info.kind}," if notes else "not judged,"
        yield from (f"{site.source or '.'}: {state} because of {site.config}", *notes)
        return
    yield f"{site.source or '.'}: {info.kind}"
    yield f"  config:    {site.config}"
    yield f"  root page: {info.root_page or 'none'}"
    yield f"  suffixes:  {' '.join(info.suffixes)}"
    yield f"  excludes:  {' '.join(info.excludes)}"
    yield f"  pages:     {len(site.pages.all)}"
    origins = {base.url: base.origin for base in reversed(resolver.bases)}
    yield from (f"  address:   {url} (from {origin})" for url, origin in reversed(origins.items()))
    for source in resolver.redirect_sources:
        yield f"  redirects: {len(source.entries) or 'none that can be judged'} in {source.name}"
    yield from (f"  assumed:   {note}" for note in site.pages.notes())


def _unsure_links(project: Project) -> Iterator[str]:
    """Each reference that is built or unsure, and why."""
    hooks = (HOOKS[name] for name in REFERENCE_HOOKS)
    links = (link for hook in hooks for link in links_in(hook, project, project.tree.entries))
    verdicts = {
        (link.path, ref.line, ref.column, ref.target): link.verdict
        for link in links
        if link.verdict.status in (Status.BUILT, Status.UNSURE) and (ref := link.target.ref)
    }
    for (path, line, column, target), verdict in sorted(verdicts.items(), key=lambda it: it[0]):
        place = f"{path}:{line}:{column}"
        yield f"{place}: {verdict.status.value}: '{shortened(target)}': {verdict.reason}"
