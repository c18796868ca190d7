"""`docs-hooks sites`: what was found, and what had to be assumed."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from docs_hooks import settings
from docs_hooks.checks import HOOKS
from docs_hooks.model.link import Link, Status
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report import console
from docs_hooks.report.text import inert, shortened
from docs_hooks.resolve.site import Site


def run(args: Namespace) -> int:
    with closing(Change(os.getcwd())) as change:
        project = Project(change.tree, settings.load(change.tree))
        for site in project.sites:
            print(*map(inert, _described(site)), "", sep="\n")
        if not project.sites:
            print("no site was found; pages are judged as GitHub shows them")
        for line in _doubts(project) if args.verbose else ():
            print(inert(line))
        return 0 if console.tell(list(project.problems())) else 2


def _described(site: Site) -> Iterator[str]:
    if not site.is_judged:
        yield f"{site.source or '.'}: not judged, because of {site.config}"
        return
    yield f"{site.source or '.'}: {site.kind}"
    yield f"  config:    {site.config}"
    yield f"  root page: {site.root_page or 'none'}"
    yield f"  suffixes:  {' '.join(site.suffixes)}"
    yield f"  excludes:  {' '.join(site.excludes)}"
    yield f"  pages:     {len(site.pages)}"
    yield from (f"  address:   {base.url} (from {base.origin})" for base in site.bases)
    for source in site.redirect_sources:
        yield f"  redirects: {len(source.entries) or 'none that can be judged'} in {source.name}"
    yield from (f"  assumed:   {assumption}" for assumption in site.unknowns())


def _doubts(project: Project) -> Iterator[str]:
    """Each reference that is built or unsure, and why."""
    surveys = filter(None, (hook.part("survey") for hook in HOOKS.values() if hook.crosses_files))
    items = (item for survey in surveys for item in survey(project, None, thorough=True))
    doubts = {
        (
            link.path,
            link.target.ref.line,
            link.target.ref.column,
            link.target.ref.target,
        ): link.verdict
        for link in items
        if isinstance(link, Link) and link.verdict.status in (Status.BUILT, Status.UNSURE)
    }
    for (path, line, column, target), verdict in sorted(doubts.items(), key=lambda item: item[0]):
        place = f"{path}:{line}:{column}"
        yield f"{place}: {verdict.status.value}: '{shortened(target)}': {verdict.reason}"
