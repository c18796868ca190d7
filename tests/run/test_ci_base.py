"""In a pull or merge request, a full run also judges what the branch took away."""

import pytest

from support import Repo, page, site

OPEN_SITE = {
    **site("a", "b", a=".. _setup:\n\nSet up\n------", b=":ref:`setup`"),
    "docs/conf.py": "extensions = ['sphinx.ext.intersphinx']\n"
    "intersphinx_mapping = {'python': ('https://x.invalid', None)}\n",
}
DEAD = ["docs/b.rst:4 label-missing"]


@pytest.fixture
def branch(repo):
    """It is two commits ahead of origin/main, and the first removed a label."""
    repo.commit(OPEN_SITE)
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.git("checkout", "-qb", "topic")
    repo.commit({"docs/a.rst": page("a")})
    repo.commit({"notes.txt": "More.\n"})
    return repo


def gates(repo):
    hook = repo.run("cross-refs", "--format", "json", *repo.tracked())
    return [repo.check().places, hook.places]


def test_one_tree_cannot_show_it(branch):
    assert gates(branch) == [[], []]


@pytest.mark.parametrize("name", ["DIFF_BASE_SHA", "TARGET_BRANCH_SHA"])
def test_gitlab(branch, monkeypatch, name):
    monkeypatch.setenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "")
    monkeypatch.setenv(f"CI_MERGE_REQUEST_{name}", branch.git("rev-parse", "main").strip())
    assert gates(branch) == [DEAD, DEAD]


def test_github_with_the_branch_checked_out(branch, monkeypatch):
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    assert gates(branch) == [DEAD, DEAD]
    assert branch.check("docs/b.rst").places == []
    branch.stage({"notes.txt": "A commit in CI answers for itself.\n"})
    assert branch.hook("cross-refs").places == []


@pytest.mark.parametrize(("depth", "expected"), [(1, []), (2, DEAD)])
def test_github_with_its_merge_commit(branch, tmp_path, monkeypatch, depth, expected):
    branch.git("checkout", "-q", "--detach", "main")
    branch.git("merge", "-q", "--no-ff", "-m", "merge", "topic")
    branch.git("update-ref", "refs/pull/1/merge", "HEAD")
    clone = Repo(tmp_path / "clone")
    clone.git("fetch", "-q", f"--depth={depth}", branch.root.as_uri(), "refs/pull/1/merge")
    clone.git("checkout", "-q", "FETCH_HEAD")
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    monkeypatch.setenv("GITHUB_REF", "refs/pull/1/merge")
    monkeypatch.setenv("GITHUB_SHA", clone.git("rev-parse", "HEAD").strip())
    result = clone.check()
    assert result.places == expected
    assert result.err.count("fetch-depth: 0") == (not expected)


def test_to_ref_judges_a_branch_that_is_not_checked_out(branch):
    branch.git("checkout", "-q", "main")
    assert branch.check("--from-ref", "main", "--to-ref", "topic").places == DEAD
    assert branch.check("--from-ref", "main").places == []
    assert "needs --from-ref" in branch.run("check", "--to-ref", "topic").err
