"""rstcheck: reStructuredText parses as it was meant to, given what its site defines."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from docs_hooks import limits
from docs_hooks.errors import Failure
from docs_hooks.finding import Problem, Result
from docs_hooks.lint.files import rendered
from docs_hooks.markup.reference import INCLUDES, Kind
from docs_hooks.project import Project
from docs_hooks.repo import paths
from docs_hooks.repo.tree import Tree
from docs_hooks.sites.site import Focus, Site
from docs_hooks.sites.sphinx import SphinxSite

if TYPE_CHECKING:
    from rstcheck_core.config import RstcheckConfigFile

    from docs_hooks.lint.rst import Task

_CONFIG_FILES = (".rstcheck.cfg", "pyproject.toml", "setup.cfg")
# Extensions and conf.py code that define substitutions or rewrite the source.
_DEFINES_NAMES = re.compile(r"substitution|source-read|jinja|emoji", re.IGNORECASE)


def check(project: Project, focus: Focus) -> Iterator[Result]:
    files = list(rendered(project, "rstcheck", "rst", focus))
    yield from project.problems()
    yield from (file for file in files if isinstance(file, Problem))
    pages = [file for file in files if not isinstance(file, Problem) and _is_rst(file[2])]
    if not pages:
        return
    from docs_hooks.lint import pool, rst

    config_of, custom_of = (
        cache(lambda folder: _own_config(project.tree, folder)),
        cache(_custom_directives),
    )
    tasks = {}
    for site, path, text in pages:
        task = rst.Task(path, text, config_of(paths.folder_of(path)))
        if max(map(len, text.split("\n"))) > limits.LINT_LINE:
            yield Problem(
                path,
                f"has a line of over {limits.LINT_LINE:,} characters; exclude it",
            )
        elif isinstance(site, SphinxSite):
            tasks[path] = _in_site(task._replace(custom_directives=custom_of(site)), site)
        else:
            # A file with no title may be a piece of a changelog or of some other page.
            is_whole = re.search(r"(?m)^\S.*\n[=#*~-]{3}", text) and "include::" not in text
            tasks[path] = task._replace(sees_all_names=bool(is_whole))
    seconds = project.settings.of("rstcheck").get("time-limit", limits.LINT_SECONDS)
    yield from pool.lint_all("rstcheck", rst.lint, tasks, project.tree.disk.root, seconds)


def _is_rst(text: str) -> bool:
    """False for a blank file, and for a Jinja template, which is RST only once rendered."""
    return bool(text.strip()) and not re.search(r"(?m)^\{%", text)


def _in_site(task: "Task", site: SphinxSite) -> "Task":
    around = [site.conf.strings(name) for name in ("rst_prolog", "rst_epilog")]
    readings = site.readings.get(task.path, [])
    includes = [
        (r, ref) for r in readings for ref in site.refs(r, INCLUDES) if ref.kind is Kind.INCLUDE
    ]
    texts = [text for strings in around for text in strings.possible]
    fragments = [site.tree.peek(reading.path) for reading in readings[1:]]
    sees_all_names = (
        task.path not in site.fragments
        and all(strings.complete for strings in around)
        and not any("include::" in text for text in texts)
        and all(site.fragment(r, ref) for r, ref in includes if ref.options.get("syntax"))
        and not _DEFINES_NAMES.search(
            " ".join([*site.options.extension_names, *site.conf.working_strings])
        )
        and not re.search(r"\.\. +(?:auto\w+::|include:: +<)", "".join([task.text, *fragments]))
    )
    surroundings = "\n".join([*texts, *fragments])
    return task._replace(
        surroundings=surroundings,
        sees_all_names=sees_all_names,
        has_other_pages=True,
        is_extended=site.options.is_extended,
    )


def _custom_directives(site: Site) -> frozenset[str]:
    """Words that the site's own code quotes, among them the directives that it adds."""
    code = (path for path in site.tree.under(paths.folder_of(site.config)) if path.endswith(".py"))
    texts = (text for text in map(site.tree.peek, code) if "add_" in text or "register_" in text)
    return frozenset(word for text in texts for word in re.findall(r"""["']([\w-]+)["']""", text))


def _own_config(tree: Tree, folder: str) -> "RstcheckConfigFile | None":
    """The nearest rstcheck configuration. rstcheck itself would look past the repository."""
    from rstcheck_core.config import load_config_file

    for parent in (folder, *paths.ancestors(folder)):
        for path in (paths.child(parent, name) for name in _CONFIG_FILES):
            if tree.is_editable(path) and re.search(r"\[(?:tool[.:])?rstcheck\]", tree.peek(path)):
                try:
                    return load_config_file(Path(tree.disk.locate(path)))
                except Exception as error:  # it raises whatever its parsers and validators do
                    raise Failure(
                        f"{path}: rstcheck cannot read it: {' '.join(str(error).split())}"
                    ) from None
    return None
