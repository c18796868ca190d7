"""The hooks' own commands, and `check`."""

import os
import sys
from argparse import Namespace
from contextlib import closing

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS, Hook
from docs_hooks.commands import gate, remarks
from docs_hooks.commands.manifest import FIX_VARIABLE
from docs_hooks.finding import Finding, Problem
from docs_hooks.repo.change import Change
from docs_hooks.repo.git import MANY_COMMITS
from docs_hooks.report import console
from docs_hooks.report.text import inert
from docs_hooks.run import baseline, ci_base
from docs_hooks.run.judging import Repairs, Run, with_unsafe_fixes
from docs_hooks.run.outcome import Outcome


def run_hook(args: Namespace) -> int:
    """One hook, or those of `check`, on the files that pre-commit names."""
    _take_variable(args)
    start, end = (os.environ.get(f"PRE_COMMIT_{side}_REF") or None for side in ("FROM", "TO"))
    with closing(Change(os.getcwd(), start, end)) as change:
        named = change.name(args.paths, must_exist="PRE_COMMIT" not in os.environ)
        is_one = args.command in HOOKS
        if not args.paths and "PRE_COMMIT" not in os.environ:
            selection = f" --select {args.command}" * is_one
            console.say(f"no file is named; to judge all, run: docs-hooks check{selection}")
        only_new = named <= change.touched
        hooks = [HOOKS[args.command]] if is_one else _selected(change, args, only_new=only_new)
        if not (only_new or start):
            _start_from_ci_base(change, hooks)
        run = Run(
            change, hooks, named, is_change=True, only_new=only_new, uses_baseline=args.baseline
        )
        return _finish(run, args)


def _start_from_ci_base(change: Change, hooks: list[Hook]) -> bool:
    """A full run cannot tell what a branch took away, so in CI it judges the branch as well."""
    is_useful = any(hook.crosses_files for hook in hooks)
    base = ci_base.requested(change.git) if change.git and is_useful else None
    if base and base.commit:
        change.start_from(base.commit)
    elif base:
        console.say(f"note: to judge what this branch removes too, fetch its base: {base.cure}")
    return bool(base and base.commit)


def _take_variable(args: Namespace) -> None:
    """pre-commit passes a hook its environment, but no option from its own command line."""
    wish = os.environ.get(FIX_VARIABLE, "")
    if wish not in ("", "0", "1", "unsafe"):
        raise Failure(f"{FIX_VARIABLE} is '{wish}', but must be 1 or unsafe")
    args.fix |= wish == "1" and not args.diff
    args.unsafe_fixes |= wish == "unsafe"


def run_check(args: Namespace) -> int:
    if args.paths and (args.staged or args.from_ref):
        raise Failure("give paths, --staged or --from-ref, but only one of them")
    if args.to_ref and not args.from_ref:
        raise Failure("--to-ref needs --from-ref")
    with closing(
        Change(os.getcwd(), args.from_ref, args.to_ref, staged_text=args.staged)
    ) as change:
        is_change = only_new = bool(args.staged or args.from_ref)
        # `check PATH` asks about those paths alone, whatever is staged.
        named = change.name(args.paths, must_exist=True) if args.paths else None
        hooks = _selected(change, args, only_new=only_new)
        if is_change:
            named = change.touched & change.tree.entries.keys()
        elif named is None:
            is_change = _start_from_ci_base(change, hooks)
        run = Run(
            change,
            hooks,
            named,
            is_change=is_change,
            only_new=only_new,
            uses_baseline=args.baseline,
        )
        return _finish(run, args)


def _selected(change: Change, args: Namespace, *, only_new: bool) -> list[Hook]:
    """An upgrade must not turn a gate red with the old defects that a new hook finds."""
    if args.select is not None:
        return gate.named(args.select)
    hooks = gate.default_hooks(change.tree, settings.load(change.tree))
    is_left_out = gate.ASF_FILE in change.tree.entries and HOOKS[settings.HEADER_HOOK] not in hooks
    if is_left_out and args.command == "check" and not only_new:
        console.say(
            "note: most files have no licence header, so headers were not checked; "
            f"to check them, add a [{settings.HEADER_HOOK}] table to the settings"
        )
    covered = None if only_new or not args.baseline else baseline.covered_hooks(change.tree)
    if covered is None:
        return hooks
    if left_out := ",".join(h.id for h in hooks if h.crosses_files and h.id not in covered):
        console.say(
            "note: the hooks that the baseline does not cover were left out; "
            f"to take them up, run: docs-hooks baseline --select {left_out}"
        )
    return [hook for hook in hooks if hook.id in covered or not hook.crosses_files]


def _finish(run: Run, args: Namespace) -> int:
    change = run.change
    _check_the_ground(change, args)
    args.fix |= args.unsafe_fixes and not args.diff
    run.tries_every_repair = args.fix or args.diff
    if change.git and (args.fix or args.diff):
        change.git.depth = MANY_COMMITS
    if args.fix:
        with change.disk.fixing(lambda: console.say("waiting for another run to finish its fixes")):
            repairs = run.fix(run.judge(), unsafe=args.unsafe_fixes)
    else:
        repairs = Repairs(run.judge(), set(), 0, 0)
    (findings, problems, skips), fixed = repairs.left, repairs.files
    if args.diff:
        refused = _show_diff(run, with_unsafe_fixes(findings) if args.unsafe_fixes else findings)
        problems = Outcome.of([*problems, *refused]).problems
    else:
        console.show(findings, problems, change.tree, args.format, args.output)
    for path, reason in skips if args.verbose else ():
        console.say(f"skipped {path}: {reason}")
    is_complete = console.tell(problems)
    # A mere edit is no half-staged move, and a finding's own hint says what is not staged.
    may_be_half_staged = not (findings or run.scope.comparison.is_contained)
    if args.command == "check" and (run.named is None or (args.staged and may_be_half_staged)):
        remarks.on_unstaged_work(run)
    if is_complete:
        remarks.on_baseline(run, is_fixing=args.fix)
    if is_complete and run.scope.is_full:
        remarks.on_idle_comments(run)
    if findings:
        remarks.on_unstaged_edits(change, findings, is_fixing=args.fix or args.diff)
    if fixed:
        remarks.on_fixes(change, repairs)
    if findings:
        from docs_hooks.commands.next_step import tell_next_step

        tell_next_step(run, findings, args)
    elif sys.stdout.isatty() and is_complete and not fixed:
        console.say("no findings")
    run.keep_facts()
    return 2 if not is_complete else 1 if findings or fixed else 0


def _check_the_ground(change: Change, args: Namespace) -> None:
    if args.output and (link := change.disk.link_on_the_way(args.output)):
        raise Failure(f"--output will not write through the symbolic link {link}")
    for path in change.git.unmerged if change.git else ():
        cause = f"{path} is unmerged; resolve its conflict and `git add` it"
        if getattr(args, "staged", False):
            raise Failure(cause)
        console.say(f"warning: {cause}")


def _show_diff(run: Run, findings: list[Finding]) -> list[Problem]:
    from docs_hooks.repair import apply

    is_shown = sys.stdout.isatty() or "CI" in os.environ  # otherwise it may be a patch to apply
    problems = []
    for group in apply.rewrites(run.change.tree, findings):
        if isinstance(group, Problem):
            problems.append(group)
            continue
        for line in (line for rewrite in group for line in apply.diff(rewrite)):
            sys.stdout.write(inert(line.rstrip("\r\n"), keep="\t") + "\n" if is_shown else line)
    return problems
