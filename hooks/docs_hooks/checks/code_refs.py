"""code-refs: the Python names, paths and line ranges that the docs take from the code."""

from collections.abc import Iterator

from docs_hooks.checks import lost_paths, python_objects, shifted_lines
from docs_hooks.checks.check import Check
from docs_hooks.checks.earlier import Earlier
from docs_hooks.code.probes import BUILD_WORDS, DEFINITIONS
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import Loss
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    yield from python_objects.absent(project, focus)
    yield from python_objects.absent_from_includes(project, focus)


def _on_change(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    """A merge answers only for what it breaks against every parent."""
    rules = python_objects.lost, lost_paths.findings, shifted_lines.findings
    first, *others = (
        {finding.place: finding for rule in rules for finding in rule(comparison.now, earlier)}
        for earlier in (Earlier(comparison, parent) for parent in comparison.change.parents)
    )
    return (first[place] for place in set(first).intersection(*others))


CHECK = Check(_run, _on_change, (DEFINITIONS, BUILD_WORDS))
