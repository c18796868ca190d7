"""Moves that are already committed, and references that a move leads to another file."""

import pytest

from support import page, site, toctree

TEXT = "\n\n".join(f"Line {number} of this page." for number in range(9))


def commit_move(repo, old, new):
    repo.move(old, new)
    repo.commit()


def test_link_follows_a_move_that_a_rebase_brought(repo):
    repo.commit(site("a", "b"))
    repo.git("checkout", "-qb", "topic")
    repo.commit({"docs/b.rst": page("b", ":doc:`a`")})
    repo.git("checkout", "-q", "main")
    repo.move("docs/a.rst", "docs/g/a.rst")
    repo.commit({"docs/index.rst": page("Home", toctree("g/a", "b"))})
    repo.git("rebase", "-q", "main", "topic")
    assert "was renamed in commit" in repo.check().findings[0]["hint"]
    assert repo.check("--from-ref", "main", "--fix").findings == []
    assert repo.read("docs/b.rst") == page("b", ":doc:`g/a`")


def test_chain_of_moves_is_followed_to_its_staged_end(repo):
    repo.commit({"README.md": "[a](a.md) [in](old/)\n", "a.md": TEXT, "old/x.txt": "x"})
    commit_move(repo, "a.md", "b.md")
    commit_move(repo, "old", "new")
    commit_move(repo, "b.md", "c.md")
    repo.commit({"b.md": "Another page.\n"})
    repo.move("c.md", "d.md")
    repo.check("--fix")
    assert repo.read("README.md") == "[a](d.md) [in](new/)\n"


def test_page_that_a_commit_moved_gets_its_references_back(repo):
    repo.commit({"a.md": f"![](p.png) ![](q.png)\n\n{TEXT}", "p.png": "p", "q.png": "q"})
    commit_move(repo, "a.md", "g/a.md")
    commit_move(repo, "q.png", "art/r.png")
    repo.check("--fix")
    assert repo.read("g/a.md").startswith("![](../p.png) ![](../art/r.png)\n")


def test_name_with_two_successors_gets_only_a_hint(repo):
    repo.commit({"README.md": "[a](a.md)\n", "a.md": TEXT})
    commit_move(repo, "a.md", "b.md")
    repo.commit({"a.md": "Another page.\n"})
    commit_move(repo, "a.md", "c.md")
    [finding] = repo.check("--fix").findings
    assert "may have been renamed" in finding["hint"]


def test_page_that_was_moved_and_then_deleted_is_called_deleted(repo):
    repo.commit({"README.md": "[a](a.md)\n", "a.md": TEXT})
    commit_move(repo, "a.md", "b.md")
    repo.git("rm", "-q", "b.md")
    repo.commit({"sub/b.md": "Another page.\n"})
    assert "a.md was deleted" in repo.check("--fix").findings[0]["hint"]


def test_reference_that_now_lands_on_another_file_is_repaired(repo):
    repo.commit({"g/a.md": f"![](p.png)\n\n{TEXT}", "g/p.png": "1", "h/p.png": "2"})
    repo.move("g/a.md", "h/a.md")
    [finding] = repo.hook("image-paths").findings
    assert finding["message"] == "'p.png' named g/p.png until its page moved, and now names h/p.png"
    assert repo.hook("image-paths", "--fix").findings == []
    assert repo.read("h/a.md").startswith("![](../g/p.png)\n")


def test_repair_is_not_taken_for_the_reference_that_it_resembles(repo):
    files = {"g/a.md": f"![](p.png) ![](../p.png)\n\n{TEXT}", "g/p.png": "1", "p.png": "2"}
    repo.commit(files)
    repo.move("g/a.md", "g/h/a.md")
    assert repo.check("--staged", "--fix").findings == []
    assert repo.read("g/h/a.md").startswith("![](../p.png) ![](../../p.png)\n")
    repo.stage()
    assert repo.check("--staged").findings == []


@pytest.mark.parametrize(
    ("other", "edit"),
    [("1", {}), ("2", {"h/a.md": f"![](./p.png)\n\n{TEXT}"})],
    ids=["a copy", "written anew"],
)
def test_reference_that_is_meant_to_land_elsewhere_passes(repo, other, edit):
    repo.commit({"g/a.md": f"![](p.png)\n\n{TEXT}", "g/p.png": "1", "h/p.png": other})
    repo.move("g/a.md", "h/a.md")
    repo.stage(edit)
    assert repo.check("--staged").findings == []
