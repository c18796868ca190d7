"""Overlapping runs, signals, a full disk, odd states of git, and ways out of the repository."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from docs_hooks.repair import apply, renames
from docs_hooks.repo import git
from support import CONF, PROJECT, Repo, page, site, toctree

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")
SOURCES = {f"src/m{number:03}.py": f"x = {number}\n" for number in range(100)}


def start(repo, *args, **options):
    env = {**os.environ, "PYTHONPATH": os.fspath(PROJECT / "hooks")}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": env, **options}
    command = [sys.executable, "-P", "-m", "docs_hooks", *args]
    return subprocess.Popen(command, cwd=repo.root, text=True, **options)


def wait_for(condition, child):
    while child.poll() is None and not condition():
        time.sleep(0.001)


@on_linux
def test_second_fix_waits_for_the_first(repo):
    repo.commit(SOURCES)
    first = start(repo, "asf-license-header", "--fix", *SOURCES)
    wait_for(lambda: "Licensed" in repo.read("src/m000.py"), first)
    first.send_signal(signal.SIGSTOP)
    second = start(repo, "asf-license-header", "--fix", *SOURCES)
    second.stderr.readline()  # it says that it waits, or else it ends
    first.send_signal(signal.SIGCONT)
    first.communicate(), second.communicate()
    assert {repo.read(name).count("Licensed to the") for name in SOURCES} == {1}


@pytest.mark.parametrize(
    ("hook", "name", "edited"),
    [
        ("asf-license-header", "docs/conf.py", "# Copyright 2020 Someone Else\n"),
        ("toctree-refs", "docs/index.rst", page("Home", toctree("guide-v2"))),
    ],
)
def test_file_edited_after_it_was_judged_is_not_written(repo, monkeypatch, hook, name, edited):
    def edit_first(tree, findings, rewrites=apply.rewrites):
        repo.write({name: edited})
        return rewrites(tree, findings)

    repo.commit(site("guide"))
    repo.move("docs/guide.rst", "docs/guide-v2.rst")
    monkeypatch.setattr(apply, "rewrites", edit_first)
    result = repo.run(hook, "--fix", name)
    assert (result.status, repo.read(name)) == (2, edited)
    assert "edited while it was being checked" in result.err


@on_linux
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_signal_leaves_no_draft(repo, stop):
    repo.commit(SOURCES)
    child = start(repo, "asf-license-header", "--fix", *SOURCES)
    wait_for(lambda: len(os.listdir(repo.root / "src")) > len(SOURCES), child)
    child.send_signal(getattr(signal, stop))
    assert "Traceback" not in child.communicate()[1]
    assert repo.snapshot().keys() == SOURCES.keys()


@on_linux
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_signal_leaves_no_lint_worker_and_no_temporary_file(repo, tmp_path, monkeypatch, stop):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", os.fspath(scratch))
    repo.commit({".pymarkdown": "{}", "a.md": "# Title\n\n" + "Some *text*.\n\n" * 50_000})
    child = start(repo, "check", "--select", "pymarkdown")
    wait_for(lambda: list(scratch.glob("*/*/values.json")), child)
    child.send_signal(getattr(signal, stop))
    child.communicate(timeout=60)  # a worker that lived on would hold the pipes open
    assert child.returncode in (143, -9)
    assert list(scratch.iterdir()) == []


@on_linux
def test_report_to_a_full_disk(repo):
    repo.commit({"README.md": "[a](gone.md)\n"})
    with open("/dev/full", "w") as full:
        child = start(repo, "check", stdout=full)
        assert child.communicate()[1] == "error: cannot write: No space left on device\n"
    assert child.returncode == 2


@pytest.mark.parametrize(
    ("link", "end", "output"),
    [("docs.sarif", "../outside.txt", "docs.sarif"), ("out", "..", "out/outside.txt")],
)
def test_output_goes_through_no_link_of_the_repository(repo, tmp_path, link, end, output):
    (tmp_path / "outside.txt").write_text("mine\n")
    (repo.root / link).symlink_to(end)
    repo.commit()
    result = repo.run("check", "--format", "sarif", "--output", output)
    assert (result.status, (tmp_path / "outside.txt").read_text()) == (2, "mine\n")
    assert f"symbolic link {link}" in result.err


def test_check_takes_no_option_for_a_file(repo):
    repo.commit({"--fix": "", "a.py": "x = 1\n"})
    assert repo.run("check", "--select", "asf-license-header", "--fix").status == 1
    assert repo.read("a.py").startswith("# Licensed")


@pytest.mark.parametrize("content", ["x", ""])
def test_intent_to_add_makes_no_file_exist(repo, content):
    repo.commit({**site("a"), "docs/empty.png": ""})
    repo.stage({"docs/a.rst": page("A", ".. image:: new.png", ".. image:: empty.png")})
    repo.write({"docs/new.png": content})
    repo.git("add", "-N", "docs/new.png")
    [finding] = repo.run("image-paths", "--format", "json", "docs/a.rst").findings
    assert finding["hint"] == "docs/new.png is on disk but not added; `git add` it"


def test_unmerged_file_is_named(repo):
    repo.commit(site())
    repo.git("checkout", "-qb", "topic")
    repo.commit(site("theirs"))
    repo.git("checkout", "-q", "main")
    repo.commit(site("ours"))
    repo.git("merge", "topic", check=False)
    repo.write({"docs/index.rst": page("Home", toctree("ours", "theirs"))})
    cause = "docs/index.rst is unmerged; resolve its conflict and `git add` it\n"
    assert repo.run("check", "--staged") == (2, "", f"error: {cause}")
    assert repo.run("check") == (0, "", f"warning: {cause}")


def test_link_into_a_moved_submodule_follows_it(repo, tmp_path):
    inner = Repo(tmp_path / "inner")
    inner.commit({"notes.md": "# Notes\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(inner.root), "lib")
    repo.commit({"README.md": "[notes](lib/notes.md)\n"})
    repo.git("mv", "lib", "vendor")
    assert "was renamed" in repo.run("check", "--staged").out
    repo.run("check", "--staged", "--fix")
    assert repo.read("README.md") == "[notes](vendor/notes.md)\n"


def test_rename_past_the_limit_is_not_called_a_deletion(repo, monkeypatch):
    for module in (git, renames):
        monkeypatch.setattr(module, "EDITED_RENAMES", 2)
    texts = {n: "".join(f"Line {line} of {n}.\n" for line in range(20)) for n in range(3)}
    repo.commit({"README.md": "[a](old/0.md)\n", **{f"old/{n}.md": t for n, t in texts.items()}})
    repo.git("rm", "-qr", "old")
    repo.stage({f"new/p{n}.md": text + "More.\n" for n, text in texts.items()})
    assert "was deleted or renamed" in repo.run("check", "--staged").out


def test_many_edited_renames_are_told_apart_by_their_text(repo):
    def text(number):
        return "".join(f"Line {line} of {max(number, 1)}.\n" for line in range(20)) + f"{number}.\n"

    links = "".join(f"[a](old/{n}.md)\n" for n in range(30))
    repo.commit({"README.md": links, **{f"old/{n}.md": text(n) for n in range(30)}})
    repo.git("rm", "-qr", "old")
    repo.stage({f"new/p{n}.md": text(n) + "More.\n" for n in range(30)})
    left = repo.check("--staged", "--fix").findings
    assert [finding["target"] for finding in left] == ["old/0.md", "old/1.md"]  # near twins


def test_link_in_a_file_that_a_symbolic_link_shows_elsewhere_is_not_rewritten(repo):
    repo.write({"notes.md": "![](logo.png)\n", "logo.png": "1", "sub/logo.png": "2"})
    (repo.root / "sub/notes.md").symlink_to("../notes.md")
    repo.commit()
    repo.move("logo.png", "art/logo.png")
    assert repo.check("--staged", "--fix").places == ["notes.md:1 image-missing"]
    assert repo.read("notes.md") == "![](logo.png)\n"


def test_conf_py_that_this_python_cannot_parse_names_its_version(repo):
    repo.stage({**site("a"), "docs/conf.py": "project = 'x'\nlater syntax = 1\n"})
    result = repo.run("check")
    assert result.status == 2
    assert "Python newer than {}.{}".format(*sys.version_info) in result.err


def sarif_run(repo):
    [run] = json.loads(repo.run("check", "--format", "sarif").out)["runs"]
    return run


def test_sarif_says_whether_the_run_was_complete(repo):
    repo.stage(site("a"))
    assert sarif_run(repo)["invocations"][0]["executionSuccessful"]
    repo.stage({"docs/a.rst": b"\0"})
    [invocation] = sarif_run(repo)["invocations"]
    assert not invocation["executionSuccessful"]
    assert "docs/a.rst is binary" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_backslash_does_not_undo_an_escape_in_sarif(repo):
    repo.stage({**CONF, "docs/index.rst": page("H", toctree(r"\[press\](elsewhere)"))})
    assert r"'\\\[press\\\](elsewhere)'" in sarif_run(repo)["results"][0]["message"]["text"]
