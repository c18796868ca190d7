"""Which files a lint hook judges, and what a worker is told of one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Problem
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.resolve.site import Site

if TYPE_CHECKING:
    from docs_hooks.lint.markdown_suspects import Suspect


class MarkdownTask(NamedTuple):
    path: str
    text: str
    suspects: "Sequence[Suspect]" = ()  # with none, the project's own configuration decides
    lines_cut: int = 0
    values: Mapping[str, Any] | None = None
    ignored: tuple[str, ...] = ()


def rendered(
    project: Project, hook: str, syntax: str, focus: Focus
) -> Iterator[tuple[Site, str, str] | Problem]:
    """Each file in that syntax that something renders: its site, its path and its text."""
    is_excluded = project.settings.excludes(hook)
    seen = set()
    for site in project.renderers:
        parts = site.parts.in_focus(focus)
        for path in (p.path for p in parts if p.dialect.syntax == syntax and p.clip is None):
            if path not in seen and (focus is None or path in focus) and not is_excluded(path):
                seen.add(path)
                try:
                    yield site, path, _text(project, path, syntax)
                except Unreadable as cause:
                    yield Problem.reading(path, cause, is_built=site.info.needs_utf8)


def _text(project: Project, path: str, syntax: str) -> str:
    text = project.tree.text(path)
    if syntax == "markdown":
        from docs_hooks.markup.markdown.scanner import check_size

        check_size(text)
    return text
