"""rstcheck: reStructuredText parses as it was meant to, given what its site defines."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Failure
from docs_hooks.checks.check import Check
from docs_hooks.finding import Problem, Result
from docs_hooks.lint.configuration import for_rstcheck
from docs_hooks.lint.files import rendered
from docs_hooks.lint.rst_context import rst_context
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.repo.tree import Tree

if TYPE_CHECKING:
    from rstcheck_core.config import RstcheckConfigFile


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    files = list(rendered(project, "rstcheck", "rst", focus))
    yield from project.problems()
    yield from (file for file in files if isinstance(file, Problem))
    pages = [file for file in files if not isinstance(file, Problem) and _is_rst(file[2])]
    if not pages:
        return
    from docs_hooks.lint import pool, rst

    config_of = cache(lambda folder: _own_config(project.tree, folder))
    tasks = {}
    for site, path, text in pages:
        if max(map(len, text.split("\n"))) > limits.LINT_LINE:
            yield Problem(
                path,
                f"has a line of over {limits.LINT_LINE:,} characters; exclude it",
            )
        else:
            config = config_of(paths.folder_of(path))
            tasks[path] = rst.Task(path, text, config, rst_context(project.tree, site, path))
    seconds = project.settings.of("rstcheck").get("time-limit", limits.LINT_SECONDS)
    yield from pool.lint_all("rstcheck", rst.lint, tasks, project.tree.disk.root, seconds)


def _is_rst(text: str) -> bool:
    """False for a blank file, and for a Jinja template, which is RST only once rendered."""
    return bool(text.strip()) and not re.search(r"(?m)^\{%", text)


def _own_config(tree: Tree, folder: str) -> "RstcheckConfigFile | None":
    found = for_rstcheck(tree, folder)
    if found is None:
        return None
    from docs_hooks.lint.rstcheck_library import configured

    path, values = found
    try:
        return configured(values)
    except (TypeError, ValueError) as error:
        raise Failure(f"{path}: rstcheck cannot read it: {' '.join(str(error).split())}") from None


CHECK = Check(_run)
