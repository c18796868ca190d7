"""pymarkdown: the Markdown mistakes that change what a reader sees, or a project's own rules."""

from collections.abc import Iterator
from functools import partial

from docs_hooks.base import limits
from docs_hooks.base.text import well_formed
from docs_hooks.checks.check import Check
from docs_hooks.checks.cross_refs import dead_fragments
from docs_hooks.finding import Problem, Result
from docs_hooks.lint.configuration import for_pymarkdown
from docs_hooks.lint.files import MarkdownTask, rendered
from docs_hooks.lint.markdown_suspects import suspects
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.markdown.scanner import as_commonmark
from docs_hooks.markup.reference import Dialect
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.resolve.site import Site


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    config = for_pymarkdown(project.tree)
    tasks = {}
    for file in rendered(project, "pymarkdown", "markdown", focus):
        if isinstance(file, Problem):
            yield file
            continue
        site, path, text = file[0], file[1], well_formed(file[2])
        if config is None:
            prose, _ = as_commonmark(text, _dialect(site, path))
            if found := suspects(prose, partial(dead_fragments, project, site, path)):
                tasks[path] = MarkdownTask(path, prose, found)
        elif not config.is_excluded(path):
            body = text if config.reads_front_matter else _without_front_matter(text)
            if body.strip():
                cut = text.count("\n") - body.count("\n")
                ignored = config.ignored_in(path)
                tasks[path] = MarkdownTask(path, body, (), cut, config.values, ignored)
    if tasks:
        from docs_hooks.lint import markdown, pool

        seconds = project.settings.of("pymarkdown").get("time-limit", limits.LINT_SECONDS)
        yield from pool.lint_all(
            "PyMarkdown", markdown.lint, tasks, project.tree.disk.root, seconds
        )


def _without_front_matter(text: str) -> str:
    return text[len(block_of(text)) :].lstrip("\n" * text.startswith(("---", "+++")))


def _dialect(site: Site, path: str) -> Dialect:
    """With `:::` fences left as text, so that their bodies are linted too."""
    parts = site.parts.in_focus(frozenset([path]))
    return next(r.dialect for r in parts if r.path == path)._replace(colon_fence=False)


CHECK = Check(_run)
