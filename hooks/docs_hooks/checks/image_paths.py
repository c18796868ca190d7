"""image-paths: every image that a page shows exists."""

from collections.abc import Iterator

from docs_hooks.checks import references
from docs_hooks.finding import Result
from docs_hooks.markup.reference import IMAGES
from docs_hooks.model.link import Link
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus

reach = references.reach


def check(project: Project, focus: Focus) -> Iterator[Result]:
    return references.worded(survey(project, focus, thorough=False))


def survey(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    return references.links(project, IMAGES, focus, thorough=thorough)
