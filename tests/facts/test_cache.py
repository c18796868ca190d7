"""The cache saves parsing, and whatever is wrong with it changes no verdict."""

import os
import shutil
import subprocess
import sys

import pytest

from docs_hooks.facts import cache, store
from support import PROJECT, page, run, site, write

FILES = site("a", "b", a=".. image:: gone.png", b=":doc:`a`")
EXPECTED = ["docs/a.rst:4 image-missing"]


@pytest.fixture
def scanned(monkeypatch):
    """The texts that have been parsed."""
    texts, scan = [], store.scan
    monkeypatch.setattr(store, "scan", lambda text, *rest: texts.append(text) or scan(text, *rest))
    return texts


def tables(repo):
    return [path for path in (repo.root / ".git/docs-hooks").rglob("*") if path.is_file()]


def assert_quiet_verdict(repo):
    result = repo.check()
    assert (result.places, result.err) == (EXPECTED, "")


def test_second_run_parses_only_the_edited_page(repo, scanned):
    assert repo.places(FILES) == EXPECTED
    scanned.clear()
    assert repo.places({"docs/b.rst": page("B", ":doc:`c`")}) == [
        *EXPECTED,
        "docs/b.rst:4 link-missing",
    ]
    assert scanned == [page("B", ":doc:`c`")]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-3], lambda data: data[:20] + b"\xff" + data[21:]],
)
def test_damaged_cache_is_passed_over(repo, damage):
    repo.places(FILES)
    assert tables(repo)
    for table in tables(repo):
        table.write_bytes(damage(table.read_bytes()))
    assert_quiet_verdict(repo)


def test_cache_that_cannot_be_written_is_done_without(repo):
    repo.stage(FILES)
    (repo.root / ".git/docs-hooks").write_text("a file where the folder belongs")
    assert_quiet_verdict(repo)


def test_another_build_reads_nothing_and_old_builds_go(repo, monkeypatch, scanned):
    repo.places(FILES)
    for build in range(4):
        monkeypatch.setattr(cache, "_build", lambda build=build: [build])
        scanned.clear()
        assert_quiet_verdict(repo)
        assert FILES["docs/a.rst"] in scanned
    assert len(os.listdir(repo.root / ".git/docs-hooks")) == 2


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
@pytest.mark.parametrize("pages", [0, 150])  # with many, git is asked which files are edited
def test_edit_that_git_overlooks_neither_hides_nor_poisons(repo, flag, pages):
    repo.commit(site(*(f"p{number}" for number in range(pages)), "z"))
    assert repo.check().places == []
    repo.git("update-index", flag, "docs/z.rst")
    clean = repo.read("docs/z.rst")
    repo.write({"docs/z.rst": page("z", ".. image:: gone.png")})
    assert repo.check().places == ["docs/z.rst:4 image-missing"]
    repo.write({"docs/z.rst": clean})
    assert repo.check().places == []


def test_facts_of_texts_that_are_gone_do_not_pile_up(repo, monkeypatch):
    monkeypatch.setattr(cache, "_SPARE_ROWS", 3)
    sizes = []
    for number in range(12):
        repo.places({**FILES, "docs/b.rst": page("B", f":doc:`{number:02}`", "Text. " * 200)})
        sizes.append(sum(len(cache.Table(str(table)).rows) for table in tables(repo)))
    assert sizes[-1] == sizes[-4] > sizes[0]


def test_runs_that_share_it_at_once_agree(repo):
    repo.stage(FILES)
    command = [sys.executable, "-m", "docs_hooks", "check"]
    options = {"cwd": repo.root, "env": {**os.environ, "PYTHONPATH": str(PROJECT / "hooks")}}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    runs = [subprocess.Popen(command, **options, **pipes) for _ in range(3)]
    [output] = {process.communicate()[0] for process in runs}
    assert output.startswith(b"docs/a.rst:4:12: image-missing")
    assert_quiet_verdict(repo)


def test_outside_git_there_is_none(repo, tmp_path):
    shutil.rmtree(repo.root / ".git")
    write(repo.root, FILES)
    assert run(repo.root, "check", "--format", "json").places == EXPECTED
    assert repo.snapshot().keys() == FILES.keys()
    assert os.listdir(tmp_path) == ["repo"]
