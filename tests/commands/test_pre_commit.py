"""Real commits, through the real pre-commit, which installs this project from a git URL."""

import os
import shutil
import subprocess
import sys

import pytest

from support import PROJECT, Repo, page, site, toctree

pytestmark = pytest.mark.xdist_group("pre-commit")  # one process, so one installation
REFERENCE_HOOKS = ["toctree-refs", "orphan-docs", "image-paths", "doc-links"]
FILES = {**site("a", "b", a=".. image:: p.png"), "docs/p.png": "p"}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("pre-commit")


class Adopter:
    """A repository that runs the hooks on each commit."""

    def __init__(self, repo, home):
        self.repo = repo
        self._source = home / "docs-hooks"
        if not self._source.exists():
            source = Repo(self._source)
            shutil.copytree(
                PROJECT / "hooks", self._source / "hooks", ignore=lambda *_: ["__pycache__"]
            )
            for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
                shutil.copy(PROJECT / name, self._source)
            source.commit()
            source.git("tag", "v0")
        self.configure(REFERENCE_HOOKS)
        assert self.pre_commit("install").returncode == 0

    def configure(self, hooks):
        entries = "".join(f"  - id: {hook}\n" for hook in hooks)
        config = f"repos:\n- repo: {self._source.as_uri()}\n  rev: v0\n  hooks:\n{entries}"
        self.repo.stage({".pre-commit-config.yaml": config})

    def call(self, *command, cwd=None):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=cwd or self.repo.root, check=False, **pipes)

    def pre_commit(self, *args):
        return self.call(sys.executable, "-m", "pre_commit", *args)

    def commit(self, *args, cwd=None):
        return self.call("git", "commit", "-m", "change", *args, cwd=cwd)


@pytest.fixture
def new(repo, home, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", os.fspath(home / "cache"))
    return Adopter(repo, home)


@pytest.fixture
def user(new):
    new.repo.commit(FILES)
    return new


def assert_stopped(done, *findings):
    assert done.returncode == 1, done.stdout
    reported = [line.strip() for line in done.stdout.splitlines() if line.count(":") > 3]
    assert [":".join(line.split(":")[:4]) for line in reported] == list(findings), done.stdout


def assert_passed(done):
    assert done.returncode == 0, done.stdout
    assert "Passed" in done.stdout


def test_first_commit(new):
    new.repo.stage({**FILES, "docs/lost.rst": page()})
    assert_stopped(new.commit(), "docs/lost.rst:1:1: orphan")
    new.repo.git("rm", "-qf", "docs/lost.rst")
    assert_passed(new.commit())


def test_clean_commit_passes_despite_an_old_defect(user):
    user.repo.commit({"docs/a.rst": page("A", ".. image:: gone.png")})
    user.repo.stage({"docs/b.rst": page("B", "More.")})
    assert_passed(user.commit())


@pytest.mark.parametrize("runner", ["pre_commit", "prek"])
def test_commit_answers_for_what_it_causes_and_the_gate_for_everything(user, runner, monkeypatch):
    monkeypatch.setenv("PREK_HOME", os.environ["PRE_COMMIT_HOME"] + "-prek")
    entry = f"{sys.executable} -m docs_hooks docs-hooks"
    hook = f"{{id: a, name: a, language: system, require_serial: true, entry: {entry}}}"
    old = page("A", ".. image:: gone.png")
    config = f"repos: [{{repo: local, hooks: [{hook}]}}]\n"
    user.repo.commit({".pre-commit-config.yaml": config, "docs/a.rst": old})
    assert user.call(sys.executable, "-m", runner, "install", "-f").returncode == 0

    user.repo.stage({"docs/a.rst": f"{old}\n.. image:: new.png\n"})
    assert_stopped(user.commit(), "docs/a.rst:6:12: image-missing")
    user.repo.stage({"docs/a.rst": f"{old}\nMore.\n"})
    gate = user.call(sys.executable, "-m", runner, "run", "--all-files")
    assert_stopped(gate, "docs/a.rst:4:12: image-missing")
    assert_passed(user.commit())


def test_one_defect_for_each_hook(user):
    user.configure(
        ["asf-license-header", *REFERENCE_HOOKS, "unused-images", "rstcheck", "pymarkdown"]
    )
    user.repo.commit({".docs-hooks.toml": "[asf-license-header]\nexclude = ['*.rst', '*.md']\n"})
    user.repo.stage(
        {
            "tool.py": "print(1)\n",
            "docs/b.rst": page("B", toctree("gone"), ".. image:: no.png", ":doc:`no`", "*open"),
            "docs/lost.rst": page(),
            "docs/spare.png": "s",
            "README.md": "# R\n\n[top](#nowhere)\n",
        }
    )
    assert_stopped(
        user.commit(),
        "tool.py:1:1: header-missing",
        "docs/b.rst:6:4: toctree-missing",
        "docs/lost.rst:1:1: orphan",
        "docs/b.rst:8:12: image-missing",
        "docs/b.rst:10:7: link-missing",
        "docs/spare.png:1:1: image-unused",
        "docs/b.rst:12:1: rst-syntax",
        "README.md:3:1: MD051",
    )


def test_deletion_only(user):
    user.repo.git("rm", "-q", "docs/p.png")
    assert_stopped(user.commit(), "docs/a.rst:4:12: image-missing")


def test_rename_is_stopped_and_then_fixed(user):
    user.configure(["toctree-refs\n    args: [--fix]"])
    user.repo.move("docs/b.rst", "docs/g/b.rst")
    done = user.commit()
    assert done.returncode == 1
    assert "git add -- docs/index.rst" in done.stdout
    assert_passed(user.commit("-a"))
    assert "   g/b\n" in user.repo.git("show", "HEAD:docs/index.rst")


def test_partly_staged_file_is_judged_as_staged(user):
    user.repo.stage({"docs/b.rst": page("B", ".. image:: gone.png")})
    user.repo.write({"docs/b.rst": page("B", "Mended, but not staged.")})
    assert_stopped(user.commit(), "docs/b.rst:4:12: image-missing")
    user.repo.stage()
    user.repo.write({"docs/b.rst": page("B", ".. image:: gone.png")})
    assert_passed(user.commit())


def test_commit_all_uses_its_own_index(user):
    (user.repo.root / "docs/b.rst").unlink()
    assert_stopped(user.commit("-a"), "docs/index.rst:7:4: toctree-missing")


def test_merge_with_a_conflict(user):
    repo = user.repo
    repo.git("checkout", "-qb", "side")
    repo.git("rm", "-q", "docs/p.png")
    repo.commit({"docs/a.rst": page("A", ".. image:: theirs.png"), "note.txt": "side\n"})
    repo.git("checkout", "-q", "main")
    repo.commit({"docs/b.rst": page("B", ".. image:: p.png"), "note.txt": "main\n"})
    repo.git("merge", "side", check=False)
    repo.stage({"note.txt": "both\n"})
    # theirs.png was already missing on the other branch; p.png is broken by the merge alone.
    assert_stopped(user.commit(), "docs/b.rst:4:12: image-missing")


def test_file_named_like_an_option(user):
    user.repo.stage({"-x.rst": page("X", ".. image:: gone.png")})
    assert_stopped(user.commit(), "-x.rst:4:12: image-missing")


def test_all_files_and_from_ref(user):
    user.repo.commit({"docs/b.rst": page("B", ".. image:: old.png")})
    user.repo.git("rm", "-q", "docs/p.png")
    user.repo.commit()
    new, old = "docs/a.rst:4:12: image-missing", "docs/b.rst:4:12: image-missing"
    assert_stopped(user.pre_commit("run", "--all-files"), new, old)
    assert_stopped(user.pre_commit("run", "--from-ref", "HEAD~", "--to-ref", "HEAD"), new)


def test_push_of_a_branch_that_is_not_checked_out(user, tmp_path):
    repo = user.repo
    repo.git("init", "-q", "--bare", os.fspath(tmp_path / "remote"))
    repo.git("remote", "add", "origin", os.fspath(tmp_path / "remote"))
    repo.git("push", "-q", "origin", "main")
    user.pre_commit("install", "--hook-type", "pre-push")
    repo.git("checkout", "-qb", "side")
    repo.git("rm", "-q", "docs/p.png")
    repo.commit({"docs/lost.rst": page()})
    repo.git("checkout", "-q", "main")
    done = user.call("git", "push", "origin", "side")
    assert_stopped(done, "docs/lost.rst:1:1: orphan", "docs/a.rst:4:12: image-missing")


def test_linked_worktree_from_a_subfolder(user, tmp_path):
    user.repo.git("worktree", "add", "-q", "-b", "side", os.fspath(tmp_path / "linked"))
    docs = tmp_path / "linked/docs"
    user.call("git", "rm", "-q", "p.png", cwd=docs)
    assert_stopped(user.commit(cwd=docs), "docs/a.rst:4:12: image-missing")
