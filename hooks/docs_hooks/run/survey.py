"""Asking one check about one tree, under that tree's own settings."""

from collections.abc import Iterable
from typing import NamedTuple

from docs_hooks.checks import Hook
from docs_hooks.checks.check import Judge, finding_for
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import Link, Status
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.run.outcome import Outcome
from docs_hooks.run.silence import unsilenced

_IN_DOUBT = (Status.BUILT, Status.UNSURE)


class Survey(NamedTuple):
    outcome: Outcome
    unsure: list[Link]  # built or unsure, in a way that evidence can overrule


def surveyed(
    hook: Hook, project: Project, focus: Focus, *, thorough: bool, run: Judge | None = None
) -> Survey:
    """With `thorough`, the check also states the links that only a change can be blamed for."""
    unsure: list[Link] = []
    results: list[Result] = []
    for item in (run or hook.load().run)(project, focus, thorough=thorough):
        if not isinstance(item, Link):
            results.append(item)
        elif item.verdict.status is Status.MISSING:
            results.append(finding_for(item))
        elif item.verdict.status in _IN_DOUBT and not item.verdict.is_final:
            unsure.append(item)
    findings, problems, skips = Outcome.of(results)
    is_excluded = project.settings.excludes(hook.id)
    problems = [problem for problem in problems if not is_excluded(problem.path)]
    return Survey(Outcome(wanted(hook, project, findings), problems, skips), unsure)


def links_in(hook: Hook, project: Project, files: Iterable[str]) -> Iterable[Link]:
    """Every link of those files, and maybe others."""
    focus = frozenset(filter(project.tree.exists, files))
    items = hook.load().run(project, focus, thorough=True) if focus else ()
    return (item for item in items if isinstance(item, Link))


def wanted(hook: Hook, project: Project, findings: list[Finding]) -> list[Finding]:
    """Those of the sorted findings that neither a setting nor a comment turns off."""
    settings, is_excluded = project.settings, project.settings.excludes(hook.id)
    findings = [
        finding
        for finding in findings
        if finding.rule not in settings.disabled
        and not (is_excluded(finding.path) or settings.ignores(finding.target))
    ]
    return unsilenced(project, findings)
