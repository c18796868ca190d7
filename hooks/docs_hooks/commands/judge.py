"""The hooks' own commands, and `check`."""

import os
import sys
from argparse import Namespace
from collections import Counter
from contextlib import closing

from docs_hooks import baseline, settings
from docs_hooks.checks import HEADER_HOOK, HOOKS, REFERENCE_HOOKS, Hook
from docs_hooks.errors import Failure, nearest
from docs_hooks.finding import Finding, Identity, Problem
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report import console
from docs_hooks.report.text import count, git_add, inert
from docs_hooks.scope import Outcome, Scope
from docs_hooks.settings import Settings
from docs_hooks.sites.reader import Reader

_INCLUDE_DEPTH = 10


def run_hook(args: Namespace) -> int:
    refs = (os.environ.get(f"PRE_COMMIT_{end}_REF") or None for end in ("FROM", "TO"))
    with closing(Change(os.getcwd(), *refs)) as change:
        named = change.name(args.paths, must_exist="PRE_COMMIT" not in os.environ)
        if not args.paths and "PRE_COMMIT" not in os.environ:
            console.say(
                f"no file is named; to judge all, run: docs-hooks check --select {args.command}"
            )
        return _Run(change, settings.load(change.tree), [HOOKS[args.command]], named, args).finish()


def run_check(args: Namespace) -> int:
    if args.paths and (args.staged or args.from_ref):
        raise Failure("give paths, --staged or --from-ref, but only one of them")
    with closing(Change(os.getcwd(), args.from_ref, staged_text=args.staged)) as change:
        named: set[str] | None = None
        if args.staged or args.from_ref:
            named = change.touched & change.tree.entries.keys()
        elif args.paths:
            named = change.name(args.paths, must_exist=True)
        options = settings.load(change.tree)
        hooks = (
            _selected(args.select) if args.select is not None else default_hooks(change, options)
        )
        return _Run(change, options, hooks, named, args).finish()


def _selected(lists: list[str]) -> list[Hook]:
    ids = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    for name in ids or [""]:
        if name not in HOOKS:
            raise Failure(f"--select: no hook '{name}'{nearest(name, list(HOOKS))}")
    return [HOOKS[name] for name in dict.fromkeys(ids)]


def default_hooks(change: Change, options: Settings) -> list[Hook]:
    wants_headers = ".asf.yaml" in change.tree.entries or options.has(HEADER_HOOK)
    return [HOOKS[name] for name in (*[HEADER_HOOK] * wants_headers, *REFERENCE_HOOKS)]


class _Run:
    def __init__(
        self,
        change: Change,
        options: Settings,
        hooks: list[Hook],
        named: set[str] | None,
        args: Namespace,
    ) -> None:
        self._change, self._settings, self._hooks = change, options, hooks
        self._named, self._args = named, args
        self._accepted: Counter[Identity] = baseline.load(change.tree)
        self._reader = Reader()
        self._problems: list[Problem] = []
        self._fixed: Counter[str] = Counter()

    def _judge(self) -> Outcome:
        # `check PATH` asks about those paths alone, whatever is staged.
        is_change = not (self._args.command == "check" and self._args.paths)
        project = Project(self._change.tree, self._settings, self._reader)
        scope = Scope(self._change, project, self._named, self._accepted, is_change=is_change)
        outcome = scope.judge(self._hooks)
        if not any(finding.lookup for finding in outcome.findings):
            return outcome
        from docs_hooks.repair.hints import Adviser

        return outcome._replace(findings=list(map(Adviser(self._change).advised, outcome.findings)))

    def finish(self) -> int:
        args, outcome = self._args, self._judge()
        if args.diff:
            self._show_diff(outcome.findings)
        else:
            outcome = self._fix(outcome) if args.fix else outcome
            console.show(outcome.findings, self._change.tree, args.format, args.output)
        for path, reason in outcome.skips if args.verbose else ():
            console.say(f"skipped {path}: {reason}")
        problems = Outcome.of([*outcome.problems, *self._problems]).problems
        is_complete = console.tell(problems)
        self._conclude(outcome.findings, is_complete=is_complete)
        return 2 if not is_complete else 1 if outcome.findings or self._fixed else 0

    def _fix(self, outcome: Outcome) -> Outcome:
        from docs_hooks.repair import apply

        for _ in range(_INCLUDE_DEPTH):
            cured: list[Finding] = []
            for rewrite in apply.rewrites(self._change.tree, outcome.findings):
                problem = (
                    rewrite
                    if isinstance(rewrite, Problem)
                    else apply.write(self._change.tree, rewrite)
                )
                if problem:
                    self._problems.append(problem)
                elif not isinstance(rewrite, Problem):
                    cured += rewrite.findings
            self._fixed.update(finding.path for finding in cured)
            if not cured:
                break
            # A repair can cure or move other findings, and a repaired include brings more text.
            self._reader.forget(self._fixed)
            outcome = self._judge()
        return outcome

    def _show_diff(self, findings: list[Finding]) -> None:
        from docs_hooks.repair import apply

        is_shown = sys.stdout.isatty() or "CI" in os.environ  # otherwise it may be a patch to apply
        for rewrite in apply.rewrites(self._change.tree, findings):
            if isinstance(rewrite, Problem):
                self._problems.append(rewrite)
                continue
            for line in apply.diff(rewrite):
                sys.stdout.write(inert(line.rstrip("\r\n"), keep="\t") + "\n" if is_shown else line)

    def _conclude(self, findings: list[Finding], *, is_complete: bool) -> None:
        if self._fixed:
            fixed, files = count(self._fixed.total(), "finding"), count(len(self._fixed), "file")
            here = map(os.path.relpath, map(self._change.disk.locate, sorted(self._fixed)))
            console.say(f"fixed {fixed} in {files}; review, then:")
            console.say("  " + git_add([path.replace(os.sep, "/") for path in here]))
        if findings and self._accepted and self._renames_accepted(findings):
            console.say("a renamed file has baseline entries; run: docs-hooks baseline --prune")
        if findings and (sys.stdout.isatty() or self._args.diff):
            fixable = sum(finding.fix is not None for finding in findings)
            repairs = f"; --fix can repair {fixable}" if fixable else ""
            console.say(count(len(findings), "finding") + repairs)
        elif sys.stdout.isatty() and is_complete and not self._fixed:
            console.say("no findings")

    def _renames_accepted(self, findings: list[Finding]) -> bool:
        accepted = {path for path, _, _ in self._accepted}
        reported = {finding.path for finding in findings}
        renames = (rename for parent in self._change.parents for rename in parent.renames)
        return any(old in accepted and new in reported for old, new in renames)
