"""What a run reports: everything in named files, and what the change newly causes elsewhere."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from docs_hooks.base.errors import Failure
from docs_hooks.checks import Hook
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Identity, Problem, Result
from docs_hooks.markup.reference import CONTENTS
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run import baseline
from docs_hooks.run.outcome import Outcome
from docs_hooks.run.survey import Focus, Survey, surveyed, wanted_findings


class Scope:
    """`named` is None when every file is, and `accepted` counts the baseline's findings.

    Without `is_change`, only the named files are judged, and no earlier tree is looked at.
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
        self._is_change = is_change and named is not None
        self.now = now
        self.comparison = Comparison(change, now, named or ())
        self.used: Counter[Identity] = Counter()  # the baseline's entries that met a finding

    def judge(self, hooks: list[Hook]) -> Outcome:
        reader = self.now.reader
        reader.named = self._named or ()
        for hook in hooks:
            reader.expected_of_named |= hook.reads
        focuses = {hook.id: self._focus(hook) for hook in hooks}
        for hook in hooks:
            # The hooks for contents read every page, whatever their focus.
            if focuses[hook.id] is None or (focuses[hook.id] and hook.reads == CONTENTS):
                reader.expected |= hook.reads
        wanted = (hook for hook in hooks if focuses[hook.id] != frozenset())
        return Outcome.of(
            result for hook in wanted for result in self._judge(hook, focuses[hook.id])
        )

    def _focus(self, hook: Hook) -> Focus:
        if self._named is None:
            return None
        if not hook.crosses_files:
            return frozenset(self._named)
        reach = hook.part("reach")
        focus: Focus = reach(self.comparison) if reach else None
        return focus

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

    def _is_judged(self, path: str) -> bool:
        return self._is_named(path) or self._is_bystander(path)

    def _judge(self, hook: Hook, focus: Focus) -> list[Result]:
        has_before = self._is_change and bool(self.comparison.changed)
        is_thorough = has_before and hook.crosses_files and self._withdraws(hook)
        now = surveyed(hook, self.now, focus, thorough=is_thorough)
        findings = [f for f in now.outcome.findings if self._is_judged(f.path)]
        problems = [
            problem
            for problem in now.outcome.problems
            if any(map(self._is_named, (problem.path, *problem.affects)))
        ]
        if not has_before:
            named = [finding for finding in findings if self._is_named(finding.path)]
            return [*self._unaccepted(named, self._accepted), *problems, *now.outcome.skips]
        unnamed = [
            p for p in now.outcome.problems if p not in problems and self._is_bystander(p.path)
        ]
        new = self._new(hook, findings, unnamed)
        return [*new, *self._evidence(hook, now), *problems, *now.outcome.skips]

    def _withdraws(self, hook: Hook) -> bool:
        """Whether the change may have taken away something that the hook's links name."""
        withdraws = hook.part("withdraws")
        return not self.comparison.is_local or bool(withdraws and withdraws(self.comparison))

    def _new(self, hook: Hook, findings: list[Finding], problems: list[Problem]) -> list[Result]:
        """What is left when the baseline and, in untouched files, the old trees are taken off."""
        suspects = frozenset(
            [f.path for f in findings if f.identity in self._accepted or self._is_bystander(f.path)]
            + [problem.path for problem in problems]
        )
        old: Counter[Identity] = Counter()
        for before in self._earlier(hook, suspects) if suspects else ():
            old |= Counter(finding.identity for finding in before.findings)
            # What a broken file kept from view is not new, or its repair could not be committed.
            hidden = {path for problem in before.problems for path in problem.affects}
            findings = [f for f in findings if f.path not in hidden or self._is_named(f.path)]
            broken = {problem.path for problem in before.problems}
            problems = [problem for problem in problems if problem.path not in broken]
        # An entry that was stale before the change does not let its defect back in.
        allowed = self._accepted - (self._accepted_before - old)
        reported = old - self._accepted_before
        allowed += Counter({key: n for key, n in reported.items() if self._is_bystander(key[0])})
        return [*self._unaccepted(findings, allowed), *problems]

    @cached_property
    def _accepted_before(self) -> Counter[Identity]:
        if baseline.FILE not in self.comparison.changed:
            return self._accepted
        accepted: Counter[Identity] = Counter()
        for parent in self._change.parents:
            try:
                accepted |= baseline.load(parent.tree)
            except Failure:
                continue  # the change may be its repair
        return accepted

    def _unaccepted(self, findings: Iterable[Finding], allowed: Counter[Identity]) -> list[Finding]:
        """The findings left when each identity has used up its count."""
        left, seen = [], Counter[Identity]()
        for finding in findings:
            seen[finding.identity] += 1
            if seen[finding.identity] > allowed[finding.identity]:
                left.append(finding)
        self.used |= seen & self._accepted
        return left

    def _earlier(self, hook: Hook, focus: frozenset[str]) -> list[Outcome]:
        """The same check on each tree before the change, with the paths that its files have now."""
        outcomes = []
        for parent, project in self.comparison.before:
            moved = {old: new for old, new in parent.renames if new in focus}
            files = frozenset(path for path in focus.union(moved) if path in project.tree.entries)
            outcome = surveyed(hook, project, files, thorough=False).outcome
            findings = [f._replace(path=moved.get(f.path, f.path)) for f in outcome.findings]
            outcomes.append(outcome._replace(findings=findings))
        return outcomes

    def _evidence(self, hook: Hook, now: Survey) -> list[Finding]:
        """What only the change can show, such as a doubtful reference that it withdrew."""
        doubts = [link for link in now.doubts if self._is_judged(link.path)]
        if doubts and (narrow := hook.part("may_be_lost")):
            doubts = narrow(self.comparison, doubts)
        compare = hook.part("compare")
        if not (doubts or compare):
            return []
        from docs_hooks.checks.references import finding_for
        from docs_hooks.run.evidence import lost_links

        lost = lost_links(hook, self.comparison, doubts)
        shown = (
            compare(self.comparison, lost) if compare else (finding_for(loss.now) for loss in lost)
        )
        findings = wanted_findings(hook, self.now, Outcome.of(shown).findings)
        return self._unaccepted((f for f in findings if self._is_judged(f.path)), self._accepted)
