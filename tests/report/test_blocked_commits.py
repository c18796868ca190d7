"""From blocked to committed, under the real pre-commit and the real prek."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support import PROJECT, page, site, toctree

BASELINE = ".docs-hooks-baseline.json"
SEPARATE = ["toctree-refs", "orphan-docs", "image-paths", "doc-links"]
FILES = {**site("a", "b", a=".. image:: p.png", b=":doc:`a`"), "docs/p.png": "p"}


class Contributor:
    """The hooks are the manifest's, run from this checkout. test_pre_commit installs them."""

    def __init__(self, repo, runner):
        self.repo, self.runner = repo, runner

    def set_up(self, hooks, files=FILES):
        manifest = yaml.safe_load((PROJECT / ".pre-commit-hooks.yaml").read_text())
        entries = [entry | {"language": "system"} for entry in manifest if entry["id"] in hooks]
        for entry in entries:
            entry["entry"] = f"'{sys.executable}' -m docs_hooks {entry['entry'].split()[1]}"
            del entry["minimum_pre_commit_version"]
        config = {
            "default_install_hook_types": ["pre-commit", "pre-merge-commit"],
            "repos": [{"repo": "local", "hooks": entries}],
        }
        self.repo.commit({**files, ".pre-commit-config.yaml": yaml.safe_dump(config)})
        assert self.type(f"{self.runner} install").returncode == 0

    def type(self, command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, shell=True, cwd=self.repo.root, check=False, **pipes)

    def follow_the_advice(self, blocked):
        """Type the last command that was printed, then each `git add` line, and commit."""
        assert blocked.returncode == 1, blocked.stdout
        *_, command = (line for line in blocked.stdout.splitlines() if "DOCS_HOOKS_FIX" in line)
        assert f" {self.runner} run" in command
        for line in self.type(command.strip(" │")).stdout.splitlines():
            if "git add --" in line:
                self.type(line.strip(" │"))
        done = self.type("git commit -m done")
        assert done.returncode == 0, done.stdout
        assert self.repo.git("status", "--short") == ""
        assert self.repo.check()[:2] == (0, '{\n  "findings": []\n}\n')


def on_the_path(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", os.fspath(PROJECT / "hooks"))
    for name in ("PRE_COMMIT_HOME", "PREK_HOME"):
        monkeypatch.setenv(name, os.fspath(tmp_path / "home"))


@pytest.fixture(params=["pre-commit", "prek"])
def user(repo, request, tmp_path, monkeypatch):
    on_the_path(tmp_path, monkeypatch)
    return Contributor(repo, request.param)


@pytest.mark.parametrize("hooks", [SEPARATE, ["docs-hooks"]], ids=["separate", "all in one"])
def test_move(user, hooks):
    user.set_up(hooks)
    user.repo.move("docs/a.rst", "docs/g/a.rst")
    user.follow_the_advice(user.type("git commit -m move"))
    assert user.repo.read("docs/g/a.rst") == page("a", ".. image:: ../p.png")


def test_new_page_and_a_deletion_that_only_commit_all_stages(user):
    user.set_up(["docs-hooks"])
    user.repo.stage({"docs/new.rst": page("New", "Quite other words.")})
    (user.repo.root / "docs/b.rst").unlink()
    user.follow_the_advice(user.type("git commit -am replace"))
    assert user.repo.read("docs/index.rst") == page("Home", toctree("a", "new"))


def test_clean_merge_of_a_move_and_a_new_link(user):
    user.set_up(["docs-hooks"])
    repo = user.repo
    repo.git("checkout", "-qb", "side")
    repo.move("docs/p.png", "docs/q.png")
    repo.commit({"docs/a.rst": page("a", ".. image:: q.png")})
    repo.git("checkout", "-q", "main")
    repo.commit({"docs/b.rst": page("b", ".. image:: p.png")})
    user.follow_the_advice(user.type("git merge --no-edit side"))
    assert repo.read("docs/b.rst") == page("b", ".. image:: q.png")
    assert len(repo.git("log", "-1", "--format=%p").split()) == 2


def test_rename_of_a_baselined_file(user):
    user.set_up(SEPARATE, site("a", a=".. image:: gone.png"))
    user.repo.run("baseline")
    user.repo.commit()
    user.repo.move("docs/a.rst", "docs/c.rst")
    user.follow_the_advice(user.type("git commit -m rename"))
    assert '"docs/c.rst"' in user.repo.read(BASELINE)
