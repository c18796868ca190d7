"""doc-links: every include and every link to a local page or file has a target."""

from collections.abc import Iterator

from docs_hooks.finding import Result
from docs_hooks.markup.reference import LINKS
from docs_hooks.project import Project
from docs_hooks.sites.site import Focus


def check(project: Project, focus: Focus) -> Iterator[Result]:
    yield from project.problems()
    for site in project.renderers:
        yield from site.broken(LINKS, focus)
