"""Stage each of a repository's last commits on its parent, and print what the hooks report.

Each finding is printed once, under the first commit that gives it. The checkout is not changed.
"""

import argparse
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.repo.change import Change
from docs_hooks.run.judging import Run


def git(folder: Path | str, *args: str) -> str:
    command = ["git", "-c", "gc.auto=0", *args]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def reported(folder: str, hooks: list[str]) -> list[str]:
    with closing(Change(folder)) as change:
        named = change.touched & change.tree.entries.keys()
        outcome = Run(change, [HOOKS[name] for name in hooks], named).judge()
    findings = [f"{f.path} {f.rule}: {f.message}" for f in outcome.findings]
    return [*findings, *(f"{problem.path} {problem.cause}" for problem in outcome.problems)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--select", default=",".join((*REFERENCE_HOOKS, *NEWER_HOOKS)))
    parser.add_argument(
        "--moves", metavar="PATHSPEC", help="only commits that move or delete these"
    )
    args = parser.parse_args()
    only = ["--diff-filter=DR", "--", args.moves] if args.moves else []
    log = git(args.checkout, "log", "--no-merges", f"-{args.commits}", "--format=%H %P", *only)
    pairs = [line.split() for line in reversed(log.splitlines()) if len(line.split()) == 2]
    seen, replayed = set[str](), 0
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "-q", "--shared", "--no-checkout", str(args.checkout.resolve()), ".")
        for commit, parent in pairs:
            try:
                git(folder, "checkout", "-qf", "--detach", commit)
            except subprocess.CalledProcessError:
                continue  # the clone lacks one of its files
            git(folder, "reset", "-q", "--soft", parent)
            try:
                lines = reported(folder, args.select.split(","))
            except Failure as failure:
                print(commit[:9], "passed over:", failure)
                continue
            replayed += 1
            for line in lines:
                if line not in seen:
                    seen.add(line)
                    print(commit[:9], line, flush=True)
    print(f"{replayed} commits, {len(seen)} distinct findings")


if __name__ == "__main__":
    main()
