"""What a run reports, in the situations that git and pre-commit can put it in."""

import os

import pytest

from support import CONF, page, run, site, toctree, write

FILES = {**site("a", "b", a=".. image:: p.png"), "docs/p.png": "p"}
BROKEN_IMAGE = ["docs/a.rst:4 image-missing"]


def test_touched_file_that_was_not_named_stays_quiet(repo):
    repo.commit(FILES)
    repo.stage({"docs/b.rst": page("B", ".. image:: gone.png")})
    assert repo.run("image-paths", "--format", "json").places == []


def test_old_dead_anchor_stays_old_when_its_link_follows_a_moved_page(repo):
    pages = {"docs/index.md": "[a](b.md#gone)\n", "docs/b.md": "# B\n\nSome text.\n"}
    repo.commit({"mkdocs.yml": "site_name: x\n", **pages})
    repo.move("docs/b.md", "docs/c.md")
    assert repo.check("--staged", "--fix").places == []
    repo.stage()
    assert (repo.read("docs/index.md"), repo.check("--staged").places) == ("[a](c.md#gone)\n", [])
    repo.stage({"docs/index.md": "[a](c.md#other)\n"})
    assert repo.check("--staged").places == ["docs/index.md:1 anchor-missing"]


def test_of_equal_findings_the_added_one_is_new(repo):
    repo.commit(site("a", a="Text.\n\n.. image:: gone.png"))
    repo.stage(
        {"docs/a.rst": page("a", ".. image:: gone.png", "More.", "Text.", ".. image:: gone.png")}
    )
    assert repo.check("--staged").places == ["docs/a.rst:4 image-missing"]


def test_repeats_of_a_finding_are_counted(repo):
    part = ".. image:: gone.png\n\nCUT\n\n.. image:: gone.png\n"
    include = ".. include:: x.inc\n   :end-before: CUT"
    repo.commit({**FILES, "docs/b.rst": page("B", include), "docs/x.inc": part})
    repo.stage({"docs/b.rst": page("B", ".. include:: x.inc")})
    assert repo.check("--staged").places == ["docs/x.inc:5 image-missing"]


def test_edit_to_a_page_breaks_its_untouched_fragment(repo):
    repo.commit({**FILES, "README.rst": ".. image:: docs/p.png\n"})
    repo.stage({"docs/b.rst": page("B", ".. include:: ../README.rst")})
    assert repo.hook("image-paths").places == ["README.rst:1 image-missing"]


def test_fragment_that_is_no_longer_included_is_judged_as_github_shows_it(repo):
    files = {"README.rst": ".. image:: p.png\n", "docs/b.rst": ".. include:: ../README.rst\n"}
    repo.commit({**FILES, **files})
    repo.stage({"docs/b.rst": page()})
    assert repo.hook("image-paths").places == ["README.rst:1 image-missing"]


def test_source_file_that_a_page_includes_is_not_passed_over(repo):
    include = ".. include:: ../tool.py\n   :start-after: BEGIN"
    repo.commit({**FILES, "docs/b.rst": page("B", include), "tool.py": "# BEGIN\n"})
    repo.stage({"tool.py": "# BEGIN\n\n.. image:: gone.png\n"})
    assert repo.hook("image-paths").places == ["tool.py:3 image-missing"]


def test_staged_reads_the_index_and_never_fixes_a_file_with_unstaged_edits(repo):
    repo.commit(FILES)
    repo.move("docs/p.png", "docs/q.png")
    repo.write({"docs/a.rst": page("A", "Unstaged.", ".. image:: p.png")})
    before = repo.snapshot()
    assert repo.check("--staged", "--fix").places == BROKEN_IMAGE
    assert repo.snapshot() == before


def test_check_of_a_path_ignores_what_is_staged_elsewhere(repo):
    repo.commit(FILES)
    repo.git("rm", "-q", "docs/p.png")
    assert repo.check("docs/b.rst").places == []
    assert repo.check("docs").places == BROKEN_IMAGE


def test_named_untracked_file_counts_as_present(repo):
    repo.commit(FILES)
    repo.write({"docs/new.rst": page()})
    assert repo.check("docs/new.rst").places == ["docs/new.rst:1 orphan"]


def test_from_ref_compares_with_the_merge_base(repo):
    repo.commit(FILES)
    repo.git("checkout", "-qb", "side")
    repo.git("rm", "-q", "docs/p.png")
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.commit({"docs/a.rst": page("A", "No image any more.")})
    repo.git("checkout", "-q", "side")
    assert repo.check("--from-ref", "main").places == BROKEN_IMAGE


def test_shallow_clone_names_the_cure(repo, tmp_path):
    repo.commit(FILES)
    repo.commit()
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), os.fspath(tmp_path / "shallow"))
    assert run(tmp_path / "shallow", "check").status == 0
    result = run(tmp_path / "shallow", "check", "--from-ref", "HEAD~")
    assert result.status == 2
    assert "git fetch --unshallow" in result.err


def test_sparse_checkout_reads_from_git(repo):
    repo.commit({**FILES, "docs/a.rst": page("A", ".. image:: ../art/p.png"), "art/p.png": "p"})
    repo.git("sparse-checkout", "set", "art")
    assert not (repo.root / "docs").exists()
    repo.git("rm", "-q", "art/p.png")
    assert repo.hook("image-paths").places == BROKEN_IMAGE


def test_names_are_relative_to_the_working_folder(repo, monkeypatch):
    repo.commit({**FILES, "docs/b.rst": page("B", ".. image:: gone.png")})
    monkeypatch.setenv("GIT_DIR", os.fspath(repo.root / ".git"))
    result = run(repo.root / "docs", "image-paths", "--format", "json", "b.rst")
    assert result.places == ["docs/b.rst:4 image-missing"]


def test_outside_git_the_folder_is_the_tree(tmp_path):
    write(tmp_path, {**FILES, "docs/lost.rst": page()})
    assert run(tmp_path, "check", "--format", "json").places == ["docs/lost.rst:1 orphan"]
    assert run(tmp_path, "check", "--staged").status == 2


BROKEN = {
    "binary root": ("docs/index.rst", b"\0\1\2", "docs/index.rst is binary"),
    "UTF-16 root": ("docs/index.rst", "Home\n".encode("utf-16"), "docs/index.rst is UTF-16"),
    "conf.py": ("docs/conf.py", b"extensions = [\n", "docs/conf.py does not parse"),
}


@pytest.mark.parametrize(("name", "data", "message"), BROKEN.values(), ids=BROKEN)
def test_broken_file_gives_one_message_and_its_repair_is_not_blocked(repo, name, data, message):
    files = {**FILES, "docs/old-orphan.rst": page()}
    repo.commit(files)
    repo.stage({name: data})
    result = repo.check("--staged")
    assert (result.status, result.places) == (2, [])
    assert result.err.count("\n") == 1
    assert message in result.err

    repo.commit()
    repo.stage({"tool.py": "print(1)\n"})
    assert repo.check("--staged") == (0, '{\n  "findings": []\n}\n', "")
    repo.stage({name: files[name]})
    assert repo.check("--staged").status == 0


def test_page_of_a_site_whose_conf_is_broken_does_not_pass_silently(repo):
    repo.commit({**FILES, "docs/conf.py": "extensions = [\n"})
    repo.stage({"docs/b.rst": page("B", "More.")})
    assert repo.hook("image-paths").status == 2


def test_deleting_the_root_page_is_one_error(repo):
    repo.commit(FILES)
    repo.git("rm", "-q", "docs/index.rst")
    result = repo.hook("orphan-docs")
    assert (result.status, result.places) == (2, [])
    assert "docs/conf.py needs the root page docs/index.rst" in result.err


def test_utf16_readme_is_a_warning_since_github_shows_it(repo):
    repo.stage({"README.md": "# R\n".encode("utf-16")})
    result = repo.check()
    assert result.status == 0
    assert "README.md is UTF-16" in result.err


def test_excludes_apply_to_all_hooks_or_to_one(repo):
    settings = "exclude = ['docs/a.rst']\n[orphan-docs]\nexclude = ['docs/drafts/']\n"
    broken = page("T", ".. image:: gone.png")
    files = {**CONF, "docs/index.rst": page("H", toctree("a")), "docs/a.rst": broken}
    files |= {"docs/drafts/d.rst": broken, ".docs-hooks.toml": settings}
    assert repo.places(files) == ["docs/drafts/d.rst:4 image-missing"]


def test_excluded_binary_page_does_not_hide_orphans(repo):
    files = {**site("a"), "docs/a.rst": b"\0", ".docs-hooks.toml": "exclude = ['a.rst']\n"}
    assert repo.places({**files, "docs/lost.rst": page()}) == ["docs/lost.rst:1 orphan"]


def test_staged_run_repairs_and_judges_again_what_it_wrote(repo):
    repo.commit({**FILES, "docs/b.rst": page("B", ".. image:: p.png"), "docs/p.png": "p"})
    repo.move("docs/p.png", "docs/q.png")
    assert repo.check("--staged", "--fix").places == []
    assert ".. image:: q.png" in repo.read("docs/b.rst")


def test_line_ends_that_git_converts_are_no_unstaged_edit(repo):
    text = page("B", ".. image:: p.png").replace("\n", "\r\n")
    repo.commit(
        {**FILES, ".gitattributes": "*.rst eol=crlf\n", "docs/b.rst": text, "docs/p.png": ""}
    )
    repo.move("docs/p.png", "docs/q.png")
    repo.check("--staged", "--fix")
    assert repo.read("docs/b.rst") == text.replace("p.png", "q.png")
