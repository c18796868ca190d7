"""Mutate one file at a time in the repositories of some conformance cases, and run the hooks.

A run fails if it raises, if a reference is not where it is said to be, or if a fix does not apply.
"""

import argparse
import contextlib
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

import yaml

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.checks import CORE_HOOKS, HOOKS, REFERENCE_HOOKS
from docs_hooks.finding import Problem
from docs_hooks.project import Project
from docs_hooks.repair import apply
from docs_hooks.repo.change import Change
from docs_hooks.run.judging import Run
from docs_hooks.run.survey import links_in
from docs_hooks.settings import HEADER_HOOK
from fuzz import TESTS, mutated

ALL_HOOKS = [HOOKS[name] for name in (HEADER_HOOK, *REFERENCE_HOOKS)]
RUNS_PER_CASE = 50
Files = dict[str, bytes]


def repositories(names: list[str]) -> list[Files]:
    texts = ((TESTS / f"cases/{name}.yaml").read_bytes() for name in names)
    cases = (case for text in texts for case in yaml.safe_load(text))
    whole = (case["files"] | case.get("change", {}).get("write", {}) for case in cases)
    return [
        {name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()}
        for files in whole
    ]


def check(change: Change) -> None:
    tree = change.tree
    findings = Run(change, ALL_HOOKS, None).judge().findings
    for rewrite in apply.rewrites(tree, findings):
        assert not (isinstance(rewrite, Problem) and "changed while" in rewrite.cause), rewrite
    project = Project(tree, settings.load(tree))
    for site in project.sites:
        list(site.pages.notes())
    for name in CORE_HOOKS:
        for link in links_in(HOOKS[name], project, tree.entries):
            if (ref := link.target.ref).raw:
                line = tree.text(link.path).split("\n")[ref.line - 1]
                assert line.startswith(ref.raw, ref.column - 1), ref


def fuzz(files: Files, samples: dict[str, list[bytes]], rng: random.Random) -> dict[str, str]:
    """An input for each place in the code at which some run failed."""
    failures = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        change = Change(folder)
        names = [name for name in files if Path(name).suffix not in (".png", ".jpg")]
        for name in rng.choices(names, k=RUNS_PER_CASE):
            others = samples[Path(name).suffix]
            data = mutated(rng.choice([files[name], files[name], rng.choice(others)]), others, rng)
            Path(folder, name).write_bytes(data)
            try:
                with contextlib.suppress(Failure):
                    check(change)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                place = f"{frame.filename}:{frame.lineno} {Path(name).suffix}"
                failures[place] = f"{error!r:.300}\n  {name} among {list(files)}\n  {data!r:.2000}"
            Path(folder, name).write_bytes(files[name])
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", help="files in tests/cases, such as hugo")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    cases, samples = repositories(args.cases), dict[str, list[bytes]]()
    for name, data in (item for files in cases for item in files.items()):
        samples.setdefault(Path(name).suffix, []).append(data)
    rng, runs, seen = random.Random(args.seed), 0, set[str]()
    while time.process_time() < args.seconds:
        runs += RUNS_PER_CASE
        for place, failure in fuzz(rng.choice(cases), samples, rng).items():
            if place not in seen:
                seen.add(place)
                print(place, failure, flush=True)
    print(f"{runs} inputs, failures at {len(seen)} places")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main())
