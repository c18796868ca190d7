"""What a run reports: everything in named files, and what the change newly causes elsewhere."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from docs_hooks.checks import Hook
from docs_hooks.finding import Finding, Identity, Problem, Result, Skip
from docs_hooks.markup.reference import CONTENTS
from docs_hooks.project import Project
from docs_hooks.repo.change import Change


class Outcome(NamedTuple):
    findings: list[Finding]
    problems: list[Problem]
    skips: list[Skip]

    @classmethod
    def of(cls, results: Iterable[Result]) -> "Outcome":
        """Sorted, with each result once."""
        results = list(results)
        findings = {item.place: item for item in reversed(results) if isinstance(item, Finding)}
        problems = {item[:2]: item for item in results if isinstance(item, Problem)}
        skips = {item for item in results if isinstance(item, Skip)}
        return cls(
            [findings[key] for key in sorted(findings)],
            [problems[key] for key in sorted(problems)],
            sorted(skips),
        )


class Scope:
    """`named` is None when every file is, and `accepted` counts the baseline's findings.

    Without `is_change`, only the named files are judged.
    """

    def __init__(
        self,
        change: Change,
        now: Project,
        named: set[str] | None,
        accepted: Counter[Identity],
        *,
        is_change: bool = True,
    ) -> None:
        self._change, self._named, self._accepted = change, named, accepted
        self._is_change = is_change
        self.now = now

    @cached_property
    def _before(self) -> list[Project]:
        return [
            Project(parent.tree, self.now.settings, self.now.reader)
            for parent in self._change.parents
        ]

    def judge(self, hooks: list[Hook]) -> Outcome:
        focuses = self._focuses(hooks)
        for hook in hooks:
            # The hooks for contents read every page, whatever their focus.
            if focuses[hook.id] is None or (focuses[hook.id] and hook.reads == CONTENTS):
                self.now.reader.expected |= hook.reads
        wanted = (hook for hook in hooks if focuses[hook.id] != frozenset())
        return Outcome.of(
            result for hook in wanted for result in self._judge(hook, focuses[hook.id])
        )

    def _focuses(self, hooks: list[Hook]) -> dict[str, frozenset[str] | None]:
        if self._named is None:
            return dict.fromkeys(hook.id for hook in hooks)
        focuses: dict[str, frozenset[str] | None] = {
            hook.id: frozenset(self._named) for hook in hooks
        }
        if crossing := [hook.id for hook in hooks if hook.crosses_files]:
            from docs_hooks.focus import Reach

            reach = Reach(self._change, self._named, self.now, lambda: self._before)
            focuses |= {hook: reach.of(hook) for hook in crossing}
        return focuses

    def _is_named(self, path: str) -> bool:
        if self._named is None or path in self._named:
            return True
        # pre-commit names only files that are on disk, so the user did not leave this one out.
        change = self._change
        return (
            self._is_change
            and path in change.touched
            and path in change.tree.entries
            and not change.disk.has(path)
        )

    def _is_bystander(self, path: str) -> bool:
        return self._is_change and not self._is_named(path) and path not in self._change.touched

    def _judge(self, hook: Hook, focus: frozenset[str] | None) -> list[Result]:
        found = self._run(hook, self.now, focus)
        named = [finding for finding in found.findings if self._is_named(finding.path)]
        elsewhere = [f for f in found.findings if self._is_bystander(f.path)]
        problems = [p for p in found.problems if any(map(self._is_named, (p.path, *p.affects)))]
        unnamed = [p for p in found.problems if p not in problems and self._is_bystander(p.path)]
        suspects = frozenset([*(f.path for f in elsewhere), *(p.path for p in unnamed)])
        known = Counter(self._accepted)
        for before in self._earlier(hook, suspects) if suspects else ():
            known |= Counter(f.identity for f in before.findings if f.path in suspects)
            # What a broken file kept from view is not new, or its repair could not be committed.
            hidden = {path for problem in before.problems for path in problem.affects}
            elsewhere = [finding for finding in elsewhere if finding.path not in hidden]
            broken = {problem.path for problem in before.problems}
            unnamed = [problem for problem in unnamed if problem.path not in broken]
        return [*_beyond(named + elsewhere, known), *problems, *unnamed, *found.skips]

    def _run(self, hook: Hook, project: Project, focus: frozenset[str] | None) -> Outcome:
        is_excluded = project.settings.excludes(hook.id)
        outcome = Outcome.of(hook.load()(project, focus))
        findings = [finding for finding in outcome.findings if not is_excluded(finding.path)]
        if findings:
            from docs_hooks.silence import unsilenced

            findings = unsilenced(project.tree, findings)
        return Outcome(
            findings, [p for p in outcome.problems if not is_excluded(p.path)], outcome.skips
        )

    def _earlier(self, hook: Hook, focus: frozenset[str]) -> list[Outcome]:
        """The same check on each tree before the change, with the paths that its files have now."""
        outcomes = []
        is_merge = len(self._change.parents) > 1
        for parent, project in zip(self._change.parents, self._before, strict=True):
            # Outside a merge, a renamed file is touched, and so is never asked about.
            moved = {old: new for old, new in parent.renames if new in focus} if is_merge else {}
            outcome = self._run(
                hook, project if parent.differences else self.now, focus.union(moved)
            )
            findings = [f._replace(path=moved.get(f.path, f.path)) for f in outcome.findings]
            outcomes.append(outcome._replace(findings=findings))
        return outcomes


def _beyond(findings: list[Finding], known: Counter[Identity]) -> list[Finding]:
    """The findings left when each identity has used up its count."""
    left = []
    for finding in findings:
        known[finding.identity] -= 1
        if known[finding.identity] < 0:
            left.append(finding)
    return left
