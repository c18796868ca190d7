"""Working a baseline off."""

import json

from docs_hooks.checks import CORE_HOOKS, REFERENCE_HOOKS
from docs_hooks.settings import HEADER_HOOK
from support import PROJECT, page, site

BASELINE = ".docs-hooks-baseline.json"
GONE = ".. image:: gone.png"


def entries(repo):
    return [f"{e['path']} {e['rule']}" for e in json.loads(repo.read(BASELINE))["findings"]]


def accept(repo, files):
    repo.commit(files)
    result = repo.run("baseline")
    repo.commit()
    return result


def test_accepted_findings_are_shown_repaired_and_then_called_stale(repo):
    accept(repo, {**site("a", a=".. image:: P.png"), "docs/p.png": "p"})
    assert (
        "passed over 1 finding in the baseline; add --no-baseline" in repo.run("check", "--fix").err
    )
    assert repo.check("--no-baseline").places == ["docs/a.rst:4 image-missing"]
    assert repo.check("--no-baseline", "--fix").places == []
    stale = "note: 1 baseline entry is stale; run: docs-hooks baseline --prune\n"
    assert repo.run("check") == (0, "", stale)
    assert repo.run("check", "--select", "doc-links") == (0, "", "")


def test_baseline_says_what_it_added_and_dropped(repo):
    assert "added 2: 2 image-missing" in accept(repo, site("a", "b", a=GONE, b=GONE)).err
    repo.stage({"docs/a.rst": page("A", ":doc:`gone`")})
    said = repo.run("baseline").err
    assert "  added 1: 1 link-missing\n  dropped 1: 1 image-missing\n" in said


def test_select_renews_only_those_hooks(repo):
    accept(repo, site("a", a=GONE))
    repo.stage({"docs/a.rst": page("A", ":doc:`gone`"), "docs/lost.rst": page()})
    repo.run("baseline", "--select", "orphan-docs")
    assert entries(repo) == ["docs/a.rst image-missing", "docs/lost.rst orphan"]
    assert set(json.loads(repo.read(BASELINE))["hooks"]) == set(REFERENCE_HOOKS)


def test_entries_follow_a_committed_rename(repo):
    accept(repo, {"a.md": "![](gone.png)\n"})
    repo.move("a.md", "b.md")
    repo.commit()
    result = repo.run("check")
    assert (result.status, "baseline --prune" in result.err) == (0, True)
    assert "followed a rename for 1" in repo.run("baseline", "--prune").err
    assert entries(repo) == ["b.md image-missing"]
    assert repo.run("check") == (0, "", "")


def test_fix_carries_entries_along_a_staged_rename_and_stamps_nothing(repo):
    accept(
        repo,
        {
            "pyproject.toml": "[tool.docs-hooks.asf-license-header]\nexclude = ['*.toml']\n",
            "theirs.js": "x = 1\n",
        },
    )
    repo.move("theirs.js", "vendor.js")
    assert repo.check("--staged").places == ["vendor.js:1 header-missing"]
    assert repo.check("--staged", "--fix").places == []
    assert (entries(repo), repo.read("vendor.js")) == (["vendor.js header-missing"], "x = 1\n")


def test_stale_entry_does_not_let_its_defect_back_in(repo):
    accept(repo, site("a", a=GONE))
    repo.commit({"docs/a.rst": page()})
    repo.stage({"docs/a.rst": page("A", GONE)})
    assert repo.check("--staged").places == ["docs/a.rst:4 image-missing"]


def test_repository_set_up_by_the_first_release_keeps_its_verdict(repo):
    """Its pre-commit configuration, baseline and report are that release's own output."""
    data = PROJECT / "tests/first-release"
    for file in (path for path in (data / "repository").rglob("*") if path.is_file()):
        name = file.relative_to(data / "repository").as_posix().removesuffix(".stored")
        repo.write({name: file.read_bytes()})
    repo.commit()
    stored = repo.read(BASELINE)
    assert repo.run("check")[:2] == (0, "")
    repo.run("baseline")
    assert repo.read(BASELINE) == stored
    (repo.root / BASELINE).unlink()
    repo.commit()
    first = ",".join((HEADER_HOOK, *CORE_HOOKS))
    assert repo.check("--select", first).places == (data / "findings.txt").read_text().splitlines()
