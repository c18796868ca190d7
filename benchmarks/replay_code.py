"""Stage each of a repository's last commits to Python files, and print what code-refs blocks.

The hook runs in this process, in one clone whose cache stays warm. The checkout is not changed.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from docs_hooks.repo.change import Change
from replay import git, judged

SHOWN = 6  # findings for each commit


def staged_commits(clone: str, options: list[str]) -> Iterator[str]:
    """The oldest first. Each is staged on its parent while the caller has it."""
    log = git(clone, "log", "--no-merges", "--format=%h %p", *options, "--", "*.py")
    for commit, *parents in map(str.split, reversed(log.splitlines())):
        try:
            git(clone, "checkout", "-qf", "--detach", commit)
        except subprocess.CalledProcessError:
            continue  # the clone lacks one of its files
        if parents:
            git(clone, "reset", "-q", "--soft", f"{commit}^")
            yield commit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--commits", type=int, default=300)
    parser.add_argument("--tip", default="HEAD", help="the newest commit to replay")
    parser.add_argument("--moves", action="store_true", help="only if a module moved or went")
    args = parser.parse_args()
    options = [f"-{args.commits}", *["--diff-filter=DR"] * args.moves, args.tip]
    seconds, blocked = [], 0
    with tempfile.TemporaryDirectory() as clone:
        git(clone, "clone", "-q", "--shared", "--no-checkout", str(args.checkout.resolve()), ".")
        for commit in staged_commits(clone, options):
            start = time.process_time()
            findings = judged(Change(clone), ["code-refs"]).findings
            seconds.append(time.process_time() - start)
            if findings:
                blocked += 1
                print(commit, git(clone, "log", "-1", "--format=%s", commit).strip())
                for f in findings[:SHOWN]:
                    print(f"  {f.path}:{f.line}: {f.rule}: {f.message}\n    {f.hint}")
                fixable = sum(finding.fix is not None for finding in findings)
                print(f"  {len(findings)} findings, {fixable} with a fix", flush=True)
    if not seconds:
        parser.exit(1, "no commit could be checked out\n")
    median, most = statistics.median(seconds), max(seconds)
    print(
        f"{len(seconds)} commits, {blocked} blocked; CPU median {median:.2f} s, most {most:.2f} s"
    )


if __name__ == "__main__":
    main()
