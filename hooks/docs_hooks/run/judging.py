"""Judging a repository or a change, and repairing what was found."""

import re
from collections import Counter
from typing import NamedTuple

from docs_hooks import settings
from docs_hooks.base.errors import nearest
from docs_hooks.base.paths import folder_of
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS, Hook
from docs_hooks.facts.store import Facts
from docs_hooks.finding import Finding, Identity, Problem
from docs_hooks.markup.reference import Depth
from docs_hooks.model.link import ENTRY
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run import baseline
from docs_hooks.run.outcome import Outcome
from docs_hooks.run.scope import Scope
from docs_hooks.run.survey import wanted

_ROUNDS = 20


class Repairs(NamedTuple):
    left: Outcome
    files: set[str]  # that were written
    cured: int  # of the findings that the run began with
    revealed: int  # further ones, which came to light as those were repaired


def with_unsafe_fixes(findings: list[Finding]) -> list[Finding]:
    return [finding._replace(fix=finding.fix or finding.unsafe_fix) for finding in findings]


def _check_rule_names(options: settings.Settings) -> None:
    rules = [rule for hook in HOOKS.values() for rule in hook.rules]
    for name in options.disabled:
        if name not in rules and not re.fullmatch(r"(?:MD|PML)\d+", name):
            raise options.error(f"`disable` names no rule '{name}'{nearest(name, rules)}")


def _outside_lost_sites(scope: Scope, findings: list[Finding]) -> list[Finding]:
    """Once the loss of a site is reported, whatever follows from it in its pages is noise."""
    reported = {finding.path for finding in findings if finding.rule == ENTRY}
    for site, old in scope.comparison.lost_sites if reported and scope.is_change else ():
        if site.config in reported:
            renames = scope.comparison.change.parents[0].renames
            files = {*old.pages.all, *(new for name, new in renames if old.pages.owns(name))}
            navs = site.context.files.configs  # where a dead entry has a `lookup`, unlike the loss
            findings = [
                f for f in findings if f.path not in files and not (f.lookup and f.path in navs)
            ]
    return findings


class Run:
    """`named` is None for the whole repository. `Scope` says what the options mean."""

    def __init__(
        self,
        change: Change,
        hooks: list[Hook],
        named: set[str] | None,
        *,
        is_change: bool = False,
        only_new: bool = False,
        uses_baseline: bool = True,
    ) -> None:
        self.change, self.hooks, self.named = change, hooks, named
        self.settings = settings.load(change.tree)
        _check_rule_names(self.settings)
        self.accepted = baseline.load(change.tree) if uses_baseline else Counter[Identity]()
        self.used = Counter[Identity]()  # the accepted findings that the last judgement met
        self.followed_renames = False  # whether the baseline has files under their former names
        self.tries_every_repair = False  # a run that only counts them stops after some megabytes
        self.has_untried_repairs = False
        self.is_change, self.only_new = is_change, only_new
        depth = max((hook.depth for hook in hooks), default=Depth.FILES)
        self._facts = Facts(change.git.git_dir if change.git else None, depth)
        if change.git:
            change.git.remembered = self._facts.remembered

    def judge(self) -> Outcome:
        """The findings, with their hints and fixes."""
        self.project = project = Project(self.change.tree, self.settings, self._facts)
        self.scope = scope = Scope(
            self.change,
            project,
            self.named,
            self.accepted,
            is_change=self.is_change,
            only_new=self.only_new,
        )
        outcome = scope.judge(self.hooks)
        self.used = scope.used
        if self._follow_renames(outcome.findings):
            return self.judge()
        if retargeted := self._retargeted(scope):
            outcome = outcome._replace(findings=Outcome.of(outcome.findings + retargeted).findings)
        outcome = outcome.without_repeats()
        findings = self._advised(scope, _outside_lost_sites(scope, outcome.findings))
        if self.only_new:
            causes = {finding.identity for finding in findings}
            findings = [finding for finding in findings if finding.follows not in causes]
        return outcome._replace(findings=findings)

    def keep_facts(self) -> None:
        self._facts.save(self.change.tree)

    def _follow_renames(self, findings: list[Finding]) -> bool:
        """History is searched only if some finding is like an entry for a file that has gone."""
        entries = self.change.tree.entries
        gone = {(rule, target) for path, rule, target in self.accepted if path not in entries}
        if not any((finding.rule, finding.target) in gone for finding in findings):
            return False
        from docs_hooks.run.baseline_renames import along_commits

        stored, self.accepted = self.accepted, along_commits(self.accepted, self.change)
        self.followed_renames |= stored != self.accepted
        return stored != self.accepted

    def _retargeted(self, scope: Scope) -> list[Finding]:
        hooks = [hook for hook in self.hooks if hook.id in REFERENCE_HOOKS and hook.can_fix]
        if not (hooks and self.is_change and self.named and len(self.change.parents) == 1):
            return []
        renames = self.change.parents[0].renames
        moved = {new for old, new in renames if folder_of(old) != folder_of(new)} & self.named
        if not moved:
            return []
        from docs_hooks.run.retargeted import retargeted

        findings = []
        for hook in hooks:
            found = Outcome.of(retargeted(hook, scope.comparison, frozenset(moved))).findings
            findings += wanted(hook, scope.now, found)
        return findings

    def _advised(self, scope: Scope, findings: list[Finding]) -> list[Finding]:
        if any(finding.lookup for finding in findings):
            from docs_hooks.repair import advice

            findings = advice.advised(scope.comparison, findings)
        if findings and self.accepted:
            from docs_hooks.run import baseline_renames

            findings = baseline_renames.advised(self.accepted, self.change, findings)
        if any(finding.rule in ("orphan", "toctree-missing") for finding in findings):
            from docs_hooks.repair import listings

            findings = listings.advised(scope.comparison, findings)
        if any(finding.fix or finding.unsafe_fix for finding in findings):
            from docs_hooks.repair.verify import verified

            findings, is_complete = verified(scope.now, findings, in_full=self.tries_every_repair)
            self.has_untried_repairs = not is_complete
        return findings

    def fix(self, outcome: Outcome, *, unsafe: bool = False) -> Repairs:
        """The unsafe fixes wait until no certain one is left, which may make them needless."""
        first = Counter(finding.identity for finding in outcome.findings)
        files, cured = set[str](), Counter[Identity]()
        problems: list[Problem] = []
        for _ in range(_ROUNDS):
            written = self._write(outcome.findings, problems, cured)
            if unsafe and not written:
                written = self._write(with_unsafe_fixes(outcome.findings), problems, cured)
            if not written:
                break
            files |= written
            # A repair can cure or move other findings, and a repaired include brings more text.
            self.change.note_writes(written)
            if baseline.FILE in written:
                self.accepted = baseline.load(self.change.tree)
            outcome = self.judge()
        problems = Outcome.of([*outcome.problems, *problems]).problems
        return Repairs(
            outcome._replace(problems=problems),
            files,
            (cured & first).total(),
            (cured - first).total(),
        )

    def _write(
        self, findings: list[Finding], problems: list[Problem], cured: Counter[Identity]
    ) -> set[str]:
        """Gives the files that were written, and adds to `problems` and `cured`."""
        from docs_hooks.repair import apply

        written: set[str] = set()
        for group in apply.rewrites(self.change.tree, findings):
            if isinstance(group, Problem):
                problems.append(group)
            elif problem := apply.write(self.change.tree, group):
                problems.append(problem)
            else:
                written |= {rewrite.path for rewrite in group}
        files = {f.identity: edits[0].path for f in findings if f.fix and (edits := f.fix())}
        cured.update(
            f.identity for f in findings if f.fix and files.get(f.follows or f.identity) in written
        )
        return written
