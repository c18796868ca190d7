"""Judge each of a repository's last commits as a change to its parent, and print what blocks it.

No baseline is used, and the checkout is not changed.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.repo.change import Change
from docs_hooks.run.judging import Run
from docs_hooks.run.outcome import Outcome

PAGES = ["*.md", "*.mdx", "*.rst"]


def git(folder: Path | str, *args: str) -> str:
    command = ["git", "-c", "gc.auto=0", *args]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def judged(change: Change, hooks: Iterable[str]) -> Outcome:
    """The change as a commit, with no baseline."""
    with closing(change):
        named = change.touched & change.tree.entries.keys()
        chosen = [HOOKS[name] for name in hooks]
        run = Run(change, chosen, named, is_change=True, only_new=True, uses_baseline=False)
        outcome = run.judge()
        run.keep_facts()
    return outcome


def reported(change: Change, hooks: Iterable[str]) -> list[str]:
    """What would block it."""
    findings, problems, _ = judged(change, hooks)
    errors = [f"{problem.path} {problem.cause}" for problem in problems if problem.fatal]
    return [*(f"{f.path}:{f.line} {f.rule}: {f.message}" for f in findings), *errors]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkout", type=Path)
    add("paths", nargs="*", default=PAGES, help="only commits that touch these (default: pages)")
    add("--commits", type=int, default=200)
    add("--select", default=",".join(REFERENCE_HOOKS))
    add("--moves", action="store_true", help="only commits that move or delete one of those")
    args = parser.parse_args()
    only = [*["--diff-filter=DR"] * args.moves, "--", *args.paths]
    log = git(args.checkout, "log", "--no-merges", f"-{args.commits}", "--format=%H", *only)
    replayed = blocked = 0
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "-q", "--shared", "--no-checkout", str(args.checkout.resolve()), ".")
        git(folder, "symbolic-ref", "HEAD", "refs/heads/unborn")  # so that all text comes from git
        for commit in reversed(log.split()):
            try:
                lines = reported(Change(folder, f"{commit}^", commit), args.select.split(","))
            except Failure as failure:
                print(commit[:10], "passed over:", failure)
                continue
            replayed, blocked = replayed + 1, blocked + bool(lines)
            for line in lines:
                print(commit[:10], line, flush=True)
    print(f"{replayed} commits, {blocked} blocked")


if __name__ == "__main__":
    main()
