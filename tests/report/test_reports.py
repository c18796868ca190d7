"""The command line and its reports."""

import json
import re

import jsonschema
import pytest

from docs_hooks import __version__
from support import PROJECT, page, site

FILES = {**site("install"), "docs/index.rst": page("H", ".. toctree::\n\n   install\n   instal")}
MESSAGE = "no document 'instal' (looked for docs/instal.rst)"
HOSTILE = {"::warning a,b\n::x.md": "![](<\x1b[2J\u202e ##[error]%0A.png>)\n"}


def test_text_and_json(repo):
    repo.stage(FILES)
    assert repo.run("check") == (
        1,
        f"docs/index.rst:7:4: toctree-missing: {MESSAGE}\n  hint: did you mean 'install'?\n",
        "",
    )
    assert repo.check().findings == [
        {
            "path": "docs/index.rst",
            "line": 7,
            "column": 4,
            "rule": "toctree-missing",
            "target": "instal",
            "message": MESSAGE,
            "hint": "did you mean 'install'?",
        }
    ]


def test_terminal_shows_the_line_and_a_count(repo, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    repo.stage({"README.md": "入門 ![](A.png) end\n", "a.png": "a"})
    assert "\x1b[" in repo.run("check", terminal=True).out
    monkeypatch.setenv("NO_COLOR", "1")
    result = repo.run("check", terminal=True)
    assert result.out.splitlines()[1:3] == ["  | 入門 ![](A.png) end", "  |          ^^^^^"]
    assert result.err == "1 finding; --fix can repair 1. Run:\n  docs-hooks check --fix\n"


def test_annotations_appear_beside_the_text_on_github(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    repo.stage(FILES)
    text, _, annotation = repo.run("check").out.splitlines()
    assert text.startswith("docs/index.rst:7:4")
    place = "file=docs/index.rst,line=7,col=4,title=toctree-missing"
    assert annotation == f"::error {place}::{MESSAGE}%0Adid you mean 'install'?"


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "gitlab"])
def test_text_from_documents_stays_text(repo, form):
    repo.stage(HOSTILE)
    result = repo.run("check", "--format", form)
    assert result.status == 1
    assert not re.search("[\x1b\u202e]|##\\[", result.out)
    commands = [line for line in result.out.splitlines() if line.lstrip().startswith("::")]
    assert [line[:8] for line in commands] == ["::error "] * (form == "github")


def test_sarif_is_valid(repo):
    repo.stage({**FILES, **HOSTILE, "docs/lost.rst": page()})
    report = json.loads(repo.run("check", "--format", "sarif").out)
    jsonschema.validate(
        report, json.loads((PROJECT / "tests/sarif-for-github.schema.json").read_text())
    )
    [run] = report["runs"]
    assert {result["ruleId"] for result in run["results"]} == {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    }
    assert len(run["results"]) == 3


def test_gitlab_fingerprints_are_distinct_and_outlive_moved_lines(repo):
    def fingerprints(text):
        repo.stage({"README.md": text})
        result = repo.run("check", "--format", "gitlab", "--output", "../report.json")
        assert result.out.startswith("README.md:")
        return [item["fingerprint"] for item in json.loads(repo.read("../report.json"))]

    first = fingerprints("![](a.png) ![](a.png)\n")
    assert len(set(first)) == 2
    assert fingerprints("# Title\n\n![](a.png)\n![](a.png)\n") == first


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["chek"], "did you mean 'check'?"),
        (["check", "--select", "orphans"], "did you mean 'orphan-docs'?"),
        (["check", "nowhere"], "nowhere: no such file or folder"),
        (["check", "."], "git tracks no file in ."),
        (["check", ".."], "outside the repository"),
        (["check", "--from-ref", "nowhere"], "git knows no commit 'nowhere'"),
        (["check", "--output", "no/where"], "cannot write no/where"),
        (["orphan-docs", "--format", "sarif"], "invalid choice"),
        (["orphan-docs", "--fxi"], "unrecognized arguments"),
    ],
)
def test_bad_usage(repo, args, message):
    result = repo.run(*args)
    assert result.status == 2
    assert message in result.err


def test_file_named_fix_does_not_turn_fixing_on(repo):
    repo.stage({"--fix": "x\n", "a.py": "x = 1\n"})
    repo.run("asf-license-header", "--fix", "a.py")
    assert repo.read("a.py") == "x = 1\n"


def test_help_and_version(repo):
    assert repo.run("--version") == (0, f"docs-hooks {__version__}\n", "")
    assert "examples:" in repo.run("--help").out
    assert "examples:" in repo.run("check", "--help").out
