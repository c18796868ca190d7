"""Whichever line of a case a commit drops or adds, it reports what the full runs around it imply.

A seeded sample of the lines runs by default, and all of them with --all-lines.
"""

import random
from collections import Counter

import pytest

from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from in_memory import Repository
from test_conformance import CASES, all_expanded

JUDGED = [HOOKS[name] for name in (*REFERENCE_HOOKS, "unused-images")]
SAMPLE = 2  # lines of each case


def tree_of(case):
    """Its files after its change, which is where most cases have their defect."""
    files, change = all_expanded(case["files"]), case.get("change", {})
    for old, new in change.get("move", {}).items():
        moved = [name for name in files if f"{name}/".startswith(f"{old}/")]
        files |= {new + name[len(old) :]: files.pop(name) for name in moved}
    kept = {name: data for name, data in files.items() if name not in change.get("delete", ())}
    return kept | all_expanded(change.get("write", {}))


def identities(outcome):
    return Counter(finding.identity for finding in outcome.findings)


def disagreements(repository, before, after):
    (old_commit, old), (commit, new) = before, after
    staged = repository.judge(JUDGED, commit, old_commit)
    caused, reported = identities(new) - identities(old), identities(staged)
    if old.problems:
        return  # what an unreadable file kept from view is not new
    if any(problem.fatal for problem in new.problems) and not staged.problems:
        yield f"missed {new.problems}"
    yield from (f"missed {identity}" for identity in caused - reported)
    yield from (f"old {identity}" for identity in (reported & identities(new)) - caused)


@pytest.mark.parametrize("case", CASES)
def test_commit_reports_the_difference_of_full_runs(case, tmp_path, pytestconfig):
    files, repository = tree_of(case), Repository(tmp_path)
    lines = {name: data.splitlines(keepends=True) for name, data in files.items()}
    places = [(name, index) for name in files for index in range(len(lines[name]))]
    if not pytestconfig.getoption("all_lines"):
        places = random.Random(case["name"]).sample(places, min(SAMPLE, len(places)))

    def state(files):
        commit = repository.commit(files)
        return commit, repository.judge(JUDGED, commit)

    whole, faults = state(files), []
    for name, index in places:
        try:
            less = state(files | {name: b"".join(lines[name][:index] + lines[name][index + 1 :])})
        except Failure:
            continue  # the settings are broken, which every run says
        for verb, pair in (("dropping", (whole, less)), ("adding", (less, whole))):
            faults += (
                f"{verb} {name}:{index + 1}: {it}" for it in disagreements(repository, *pair)
            )
    assert faults == []
