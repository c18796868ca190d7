"""The cases in tests/cases: small repositories, their findings, and their files after --fix."""

import re

import pytest
import yaml

from docs_hooks.headers.recognise import ASF_HEADER
from support import PROJECT

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
CASES = [
    pytest.param(case, id=f"{file.stem}-{case['name']}")
    for file in sorted((PROJECT / "tests/cases").glob("*.yaml"))
    for case in yaml.load(file.read_bytes(), LOADER)
]
HEADER_LINES = ASF_HEADER.splitlines()


def expanded(content):
    """A case's file as bytes; a line with @ASF@ stands for one such line per header line."""
    if isinstance(content, bytes):
        return content
    lines = []
    for line in content.split("\n"):
        parts = re.fullmatch("(\ufeff?)(.*)@ASF@(.*?)(\r?)", line)
        if parts:
            mark, before, after, end = parts.groups()
            line = mark + "\n".join(f"{before}{h}{after}".rstrip() + end for h in HEADER_LINES)
        lines.append(line)
    return "\n".join(lines).encode()


def all_expanded(files):
    return {name: expanded(content) for name, content in files.items()}


def assert_one_header_between(data, want):
    before, after = expanded(want["before"]), expanded(want["after"])
    assert data.startswith(before)
    assert data.endswith(after)
    block = data[len(before) : len(data) - len(after)].decode()
    openers = [want["opens"]] if isinstance(want["opens"], str) else want["opens"]
    assert block.lstrip().startswith(tuple(openers))
    assert all(line.strip() in block for line in HEADER_LINES)
    assert block.count(HEADER_LINES[0]) == 1
    assert block.count("\r\n") == (block.count("\n") if b"\r\n" in before + after else 0)


@pytest.mark.parametrize("case", CASES)
def test_case(repo, case):
    repo.commit(all_expanded(case["files"]))
    change = case.get("change", {})
    for old, new in change.get("move", {}).items():
        repo.move(old, new)
    for name in change.get("delete", []):
        repo.git("rm", "-q", name)
    repo.stage(all_expanded(change.get("write", {})))
    repo.write(all_expanded(case.get("untracked", {})))
    names = repo.staged() if change else repo.tracked()
    original = repo.snapshot()

    result = repo.run(case["hook"], "--format", "json", "--", *names)

    assert sorted(result.places) == sorted(case["expect"])
    assert result.status == (1 if case["expect"] else 0)
    assert repo.snapshot() == original
    if "fixed" not in case and case["hook"] != "asf-license-header":
        return
    fixed = case.get("fixed") or {}
    for _ in range(2):
        repo.run(case["hook"], "--fix", "--", *names)
        now = repo.snapshot()
        assert now.keys() == original.keys()
        for name, data in now.items():
            if isinstance(fixed.get(name), dict):
                assert_one_header_between(data, fixed[name])
            else:
                assert data == expanded(fixed.get(name, original[name]))
