"""Asking one check about one tree, under that tree's own settings."""

from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.catalog import Hook
from docs_hooks.finding import Finding, Result
from docs_hooks.project import Project
from docs_hooks.run.outcome import Outcome

if TYPE_CHECKING:
    from docs_hooks.model.link import Link

Focus = frozenset[str] | None


class Survey(NamedTuple):
    outcome: Outcome
    doubts: "list[Link]"  # built or unsure, in a way that evidence can overrule


def surveyed(hook: Hook, project: Project, focus: Focus, *, thorough: bool) -> Survey:
    """With `thorough`, the check also states the links that only a change can be blamed for."""
    doubts: list[Link] = []
    results: list[Result] = []
    if survey := hook.part("survey"):
        from docs_hooks.checks.references import finding_for
        from docs_hooks.model import link

        for item in survey(project, focus, thorough=thorough):
            if not isinstance(item, link.Link):
                results.append(item)
            elif item.verdict.is_missing:
                results.append(finding_for(item))
            elif not (item.verdict.is_found or item.verdict.is_final):
                doubts.append(item)
    else:
        results += hook.load()(project, focus)
    findings, problems, skips = Outcome.of(results)
    is_excluded = project.settings.excludes(hook.id)
    problems = [problem for problem in problems if not is_excluded(problem.path)]
    return Survey(Outcome(wanted_findings(hook, project, findings), problems, skips), doubts)


def wanted_findings(hook: Hook, project: Project, findings: list[Finding]) -> list[Finding]:
    """Those of the sorted findings that neither a setting nor a comment turns off."""
    is_excluded = project.settings.excludes(hook.id)
    findings = [finding for finding in findings if not is_excluded(finding.path)]
    if not findings:
        return []
    from docs_hooks.run.silence import unsilenced

    return unsilenced(project.tree, findings)
