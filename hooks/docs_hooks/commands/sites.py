"""`docs-hooks sites`: what was found, and what had to be assumed."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing

from docs_hooks import settings
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report import console
from docs_hooks.report.text import inert
from docs_hooks.sites.site import Site


def run(_: Namespace) -> int:
    with closing(Change(os.getcwd())) as change:
        project = Project(change.tree, settings.load(change.tree))
        for site in project.sites:
            print(*map(inert, _described(site)), "", sep="\n")
        if not project.sites:
            print("no Sphinx, MkDocs or Jekyll site; pages are judged as GitHub shows them")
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
    yield from (f"  assumed:   {assumption}" for assumption in site.unknowns())
