"""doc-links: every include and every link to a local page or file has a target."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.checks import references
from docs_hooks.comparison import MARKUP_SUFFIXES, Comparison
from docs_hooks.finding import Result
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import LINKS
from docs_hooks.model.link import Link
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus

_DEFINITION = deferred(r"class |def ")


def check(project: Project, focus: Focus) -> Iterator[Result]:
    return references.worded(survey(project, focus, thorough=False))


def survey(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    return references.links(project, LINKS, focus, thorough=thorough)


def reach(comparison: Comparison) -> Focus:
    """An edit to a file can also lose a marker by which some page includes a part of it."""
    files = references.reach(comparison)
    names = [
        paths.name_of(path) for path in comparison.changed if _may_lose_a_marker(comparison, path)
    ]
    if files is None or not names:
        return files
    now = comparison.now
    folders = [folder for site in now.sites if site.has_includes for folder in site.folders()]
    inside = {path for folder in folders for path in now.tree.under(folder)}
    inside |= (
        {path for path in now.tree.entries if path.endswith(MARKUP_SUFFIXES)} if folders else set()
    )
    texts = ((path, now.tree.peek(path)) for path in inside if not path.endswith(IMAGE_SUFFIXES))
    return files.union(path for path, text in texts if any(name in text for name in names))


def _may_lose_a_marker(comparison: Comparison, path: str) -> bool:
    """Not if lines were only added, unless one of them can end a class or function early."""
    new = comparison.now.tree.peek(path)
    for old in comparison.old_texts(path):
        rest = iter(new.split("\n"))
        keeps_lines = all(line in rest for line in old.split("\n"))
        definitions = [len(_DEFINITION.findall(text)) for text in (old, new)]
        if not (new.startswith(old) or (keeps_lines and definitions[0] == definitions[1])):
            return True
    return False
