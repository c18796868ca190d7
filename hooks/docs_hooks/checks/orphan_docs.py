"""orphan-docs: every page is listed somewhere."""

from collections.abc import Iterator

from docs_hooks.checks.check import Check
from docs_hooks.finding import Finding, Result
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.repair.parent_finder import ParentFinder


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    is_excluded = project.settings.excludes("orphan-docs")
    index = project.index
    near = {site for path in focus or () for site in (*index.around(path), *index.including(path))}
    for site in project.sites:
        if site.nav is None or not (focus is None or site in near):
            continue
        files = {page: project.tree.resolve(page) or page for page in site.nav.unlisted()}
        files |= {page: page for page in files if page in project.tree.entries}
        contents = site.nav.contents()
        if unreadable := [p for p in contents.problems if not is_excluded(p.path)]:
            # A page that cannot be read may be the one that lists them.
            yield from (it._replace(affects=frozenset(files.values())) for it in unreadable)
        elif wanted := [page for page in files if focus is None or files[page] in focus]:
            parents = ParentFinder(site.info, contents.listings)
            for page in wanted:
                words = site.nav.orphan_words(page, parents.of(page))
                yield Finding(files[page], 1, 1, "orphan", "", *words)


CHECK = Check(_run)
