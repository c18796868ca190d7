"""`docs-hooks urls`: the other sites' URLs that the docs hold, for a link checker to try."""

import os
import re
from argparse import Namespace
from collections.abc import Iterable
from contextlib import closing

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.checks import own_urls
from docs_hooks.checks.written_urls import Url, find_urls, is_asciidoc
from docs_hooks.comparison import Comparison
from docs_hooks.facts.store import Facts
from docs_hooks.markup.prose import without_code
from docs_hooks.markup.reference import Depth
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report.text import inert


def run(args: Namespace) -> int:
    is_change = args.staged or args.from_ref
    if args.paths and is_change:
        raise Failure("give paths, --staged or --from-ref, but only one of them")
    with closing(Change(os.getcwd(), args.from_ref, staged_text=args.staged)) as change:
        named = change.name(args.paths, must_exist=True) if args.paths else None
        facts = Facts(change.git.git_dir if change.git else None, Depth.FILES)
        project = Project(change.tree, settings.load(change.tree), facts)
        urls = _urls(project, change.touched if is_change else named)
        for _, before in Comparison(change, project).before if is_change else ():
            urls -= _urls(before, change.touched)
    for url in sorted(urls):
        print(inert(url))
    return 0


def _urls(project: Project, files: Iterable[str] | None) -> set[str]:
    focus = None if files is None else frozenset(files)
    is_excluded = project.settings.excludes("site-urls")
    syntaxes = {
        part.path: part.dialect.syntax
        for site in project.renderers
        for part in site.parts.in_focus(focus)
        if (focus is None or part.path in focus) and not is_excluded(part.path)
    }
    written = {
        Url._make(url).written
        for path, syntax in syntaxes.items()
        if syntax != "python"  # a module is mostly code
        for url in find_urls(without_code(project.tree.peek(path), syntax), None, is_asciidoc(path))
    }
    written -= {link.target.ref.target for link in own_urls.links(project, frozenset(syntaxes))}
    return {
        re.sub("^//", "https://", url).replace("&amp;", "&")
        for url in written
        if not project.settings.ignores(url)
    }
