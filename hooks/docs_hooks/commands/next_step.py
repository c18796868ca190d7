"""The end of a report: the one command that repairs what it lists."""

import os
import sys
from argparse import Namespace

from docs_hooks.commands.manifest import FIX_VARIABLE
from docs_hooks.finding import Finding
from docs_hooks.report.console import say
from docs_hooks.report.text import count, shell_line
from docs_hooks.run.judging import Run

_FEW_FILES = 10


def tell_next_step(run: Run, findings: list[Finding], args: Namespace) -> None:
    is_hooked = "PRE_COMMIT" in os.environ and args.command != "check"
    # An orphan may be cured by another hook's fix, which a run without that hook does not make.
    may_fix = not args.fix and (is_hooked or any(hook.can_fix for hook in run.hooks))
    certain = sum(finding.fix is not None for finding in findings) if may_fix else 0
    doubtful = sum(bool(finding.unsafe_fix and not finding.fix) for finding in findings)
    doubtful = 0 if args.fix and args.unsafe_fixes else doubtful
    can = "can repair" + " up to" * run.has_untried_repairs
    summary = count(len(findings), "finding") + f"; --fix {can} {certain}" * bool(certain)
    if doubtful:
        summary += f"; --unsafe-fixes {can} {doubtful}{' more' * bool(certain)}, for review"
    if (certain or doubtful) and (args.format == "text" or args.output):
        unsafe = bool(doubtful)
        say(f"{summary}. Run:")
        say(
            "  "
            + (_hooked(run, args, unsafe=unsafe) if is_hooked else _direct(args, unsafe=unsafe))
        )
    elif sys.stdout.isatty() or args.diff:
        say(summary)


def _direct(args: Namespace, *, unsafe: bool) -> str:
    options = ["--fix", *["--unsafe-fixes"] * unsafe]
    kept = (word for word in args.words if word not in ("--diff", *options))
    return shell_line(["docs-hooks", args.command, *options, *kept])


def _hooked(run: Run, args: Namespace, *, unsafe: bool) -> str:
    """A contributor may have no `docs-hooks` on the path, but has what ran it."""
    # `git commit -a` stages into an index of its own, which a blocked commit throws away.
    is_commit_all = os.environ.get("GIT_INDEX_FILE", "").endswith("index.lock")
    wish = f"{FIX_VARIABLE}={'unsafe' if unsafe else 1}"
    return "git add -u && " * is_commit_all + f"{wish} {shell_line(_same_run(run, args))}"


def _same_run(run: Run, args: Namespace) -> list[str]:
    is_prek = any(name.startswith("PREK_HOOK_") for name in os.environ)
    command = ["prek" if is_prek else "pre-commit", "run"]
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        return [*command, "--from-ref", start, "--to-ref", "HEAD"]
    if (run.named or set()) <= run.change.touched or "GIT_INDEX_FILE" in os.environ:
        return command
    is_few = len(args.paths) <= _FEW_FILES and not any(p.startswith("-") for p in args.paths)
    return [*command, "--files", *args.paths] if is_few else [*command, "--all-files"]
