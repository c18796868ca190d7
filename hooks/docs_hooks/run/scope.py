"""What a run reports: what a change newly causes anywhere, and whatever else was asked for."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from docs_hooks.base.errors import Failure
from docs_hooks.checks import Hook
from docs_hooks.checks.check import Judge
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Identity, Problem, Result
from docs_hooks.model.link import ANCHOR, Link
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import NameTarget
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run import baseline
from docs_hooks.run.containment import Contained, contained
from docs_hooks.run.outcome import Outcome
from docs_hooks.run.survey import surveyed, wanted


def _anchor_of(finding: Finding) -> tuple[str, str, str]:
    """The file that has the link, the page that it leads to, and the name that is not there."""
    name = finding.lookup
    return finding.path, *((name.file, name.name) if isinstance(name, NameTarget) else ("", ""))


class Scope:
    """`named` is None when every file is, and `accepted` counts the baseline's findings.

    Without `is_change`, only the named files are judged, and no earlier tree is looked at. With
    `only_new`, a finding that a parent had is not reported in a named file either.
    """

    def __init__(
        self,
        change: Change,
        now: Project,
        named: set[str] | None,
        accepted: Counter[Identity],
        *,
        is_change: bool = False,
        only_new: bool = False,
    ) -> None:
        self._change, self._named, self._accepted = change, named, accepted
        self.now, self.comparison = now, Comparison(change, now)
        self.is_change = is_change and bool(self.comparison.changed)
        self._only_new = only_new and self.is_change
        self.used: Counter[Identity] = Counter()  # the baseline's entries that met a finding

    def judge(self, hooks: list[Hook]) -> Outcome:
        crossing = [hook for hook in hooks if hook.crosses_files] if self.is_change else []
        is_narrow = crossing and not self.is_full
        edits = contained(self.now, self._change.parents) if is_narrow else None
        self.comparison.is_contained = edits is not None
        return Outcome.of(
            result
            for hook in hooks
            for result in (
                self._of_change(hook, edits) if hook in crossing else self._of_files(hook)
            )
        )

    @property
    def is_full(self) -> bool:
        named = self._named
        return named is None or (len(named) == len(self.now.tree.entries) and not self._only_new)

    @cached_property
    def _named_focus(self) -> Focus:
        return None if self.is_full else frozenset(self._named or ())

    def _is_named(self, path: str) -> bool:
        if self._named is None or path in self._named:
            return True
        # pre-commit names only files that are on disk, so the user did not leave this one out.
        change = self._change
        return (
            self.is_change
            and path in change.touched
            and path in change.tree.entries
            and not change.disk.has(path)
        )

    def _is_judged(self, path: str) -> bool:
        """A file that the change touches, but that is not named, is one that the user excluded."""
        return self._is_named(path) or (self.is_change and path not in self._change.touched)

    def _is_judged_whole(self, path: str) -> bool:
        return not self._only_new and self._is_named(path)

    def _concerns_a_named_file(self, problem: Problem) -> bool:
        return any(map(self._is_named, (problem.path, *problem.affects)))

    def _of_files(self, hook: Hook) -> list[Result]:
        if self._named is not None and not self._named:
            return []
        findings, problems, skips = surveyed(hook, self.now, self._named_focus, thorough=False)[0]
        named = [finding for finding in findings if self._is_named(finding.path)]
        unaccepted = self._unaccepted(named, self._accepted)
        return [*unaccepted, *filter(self._concerns_a_named_file, problems), *skips]

    def _of_change(self, hook: Hook, edits: Contained | None) -> list[Result]:
        edits = edits if edits and edits.holds_for(hook) else None
        run: Judge | None = hook.load().run
        if edits and self._only_new and hook.reads < edits.alters:
            run = hook.load().run_on_text
        if run is None:
            return list(self._on_evidence(hook, []))
        focus = edits and edits.files.union(self._named or ())
        outcome, unsure = surveyed(hook, self.now, focus, thorough=not edits, run=run)
        findings, problems, skips = outcome
        own = list(filter(self._concerns_a_named_file, problems))
        others = [it for it in problems if it not in own and self._is_judged(it.path)]
        new = self._new(hook, [f for f in findings if self._is_judged(f.path)], others)
        return [*new, *self._on_evidence(hook, [] if edits else unsure), *own, *skips]

    def _new(self, hook: Hook, findings: list[Finding], problems: list[Problem]) -> list[Result]:
        """What is left when the baseline and the old trees are taken off."""
        if not (findings or problems):
            return []
        suspects = {problem.path for problem in problems} | {
            finding.path
            for finding in findings
            if finding.identity in self._accepted or not self._is_judged_whole(finding.path)
        }
        old: Counter[Identity] = Counter()
        for before in self._earlier(hook, suspects) if suspects else ():
            old |= Counter(self._identities_now(before.findings, findings))
            # What a broken file kept from view is not new, or its repair could not be committed.
            hidden = {path for problem in before.problems for path in problem.affects}
            findings = [f for f in findings if f.path not in hidden or self._is_named(f.path)]
            broken = {problem.path for problem in before.problems}
            problems = [problem for problem in problems if problem.path not in broken]
        # An entry that was stale before the change does not let its defect back in.
        allowed = self._accepted - (self._accepted_before - old)
        reported = (old - self._accepted_before).items()
        allowed += Counter({key: n for key, n in reported if not self._is_judged_whole(key[0])})
        return [*self._unaccepted(findings, allowed), *problems]

    def _identities_now(self, old: list[Finding], new: list[Finding]) -> Iterable[Identity]:
        """A dead anchor stays the same one when its link is rewritten to follow a moved page.

        If the baseline has it, it does not, since the full run would no longer know the entry.
        """
        anchors = {_anchor_of(it): it.identity for it in new if it.rule == ANCHOR}
        renames = dict(self._change.parents[0].renames) if anchors else {}
        for finding in old:
            path, page, name = _anchor_of(finding)
            may_follow = page in renames and finding.identity not in self._accepted_before
            now = anchors.get((path, renames[page], name)) if may_follow else None
            yield now or finding.identity

    @cached_property
    def _accepted_before(self) -> Counter[Identity]:
        """The parents' baselines, with the paths that their files have now."""
        accepted: Counter[Identity] = Counter()
        for parent in self._change.parents:
            try:
                is_same = baseline.FILE not in parent.differences
                entries = self._accepted if is_same else baseline.load(parent.tree)
            except Failure:
                continue  # the change may be its repair
            accepted |= baseline.renamed(entries, dict(parent.renames)) if entries else entries
        return accepted

    def _unaccepted(self, findings: list[Finding], allowed: Counter[Identity]) -> list[Finding]:
        """The findings left when each identity has used up its count, on the oldest lines first."""
        counts = Counter(finding.identity for finding in findings)
        self.used |= counts & self._accepted
        mixed = {key[0] for key, count in counts.items() if 0 < allowed[key] < count}
        added = {path: self.comparison.added_lines(path) for path in mixed if self.is_change}
        left, seen = [], Counter[Identity]()
        for finding in sorted(findings, key=lambda it: it.line in added.get(it.path, ())):
            seen[finding.identity] += 1
            if seen[finding.identity] > allowed[finding.identity]:
                left.append(finding)
        return left

    def _earlier(self, hook: Hook, focus: set[str]) -> Iterable[Outcome]:
        """The same check on each tree before the change, with the paths that its files have now."""
        for parent, project in self.comparison.before:
            moved = {old: new for old, new in parent.renames if new in focus}
            files = frozenset(path for path in focus.union(moved) if path in project.tree.entries)
            outcome = surveyed(hook, project, files, thorough=False).outcome
            findings = [f._replace(path=moved.get(f.path, f.path)) for f in outcome.findings]
            yield outcome._replace(findings=findings)

    def _on_evidence(self, hook: Hook, unsure: list[Link]) -> list[Finding]:
        """What only the change can show, such as an unsure link whose target it took away."""
        losses = []
        if unsure := [link for link in unsure if self._is_judged(link.path)]:
            from docs_hooks.run.evidence import lost_links

            losses = lost_links(hook, self.comparison, unsure)
        shown = Outcome.of(hook.load().on_change(self.comparison, losses)).findings
        findings = [f for f in wanted(hook, self.now, shown) if self._is_judged(f.path)]
        return self._unaccepted(findings, self._accepted)
