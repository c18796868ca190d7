"""Hints, and what --fix does and refuses to do."""

import json
import subprocess

import pytest

from support import MYST, page, site, toctree

GRID = "+------------------------+\n| .. image:: {:12}|\n+------------------------+"


def hints(result):
    return [finding["hint"] for finding in result.findings]


def fixed(repo, files, moves, name):
    repo.commit(files)
    for old, new in moves.items():
        repo.move(old, new)
    repo.check("--staged", "--fix")
    return repo.read(name)


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("img/Plot.png", "docs/img/plot.png differs only in letter case; write 'img/plot.png'"),
        (
            "plot.png",
            "the only file of that name is at docs/img/plot.png; did you mean 'img/plot.png'?",
        ),
        ("img/plott.png", "did you mean 'img/plot.png'?"),
        ("draft.png", "docs/draft.png is on disk but not added; `git add` it"),
        (
            "img/other.png",
            "correct the reference, or add the file"
            "; if the build makes it, add 'docs/img/other.png' to the `generated` setting",
        ),
    ],
)
def test_hint(repo, written, hint):
    repo.stage({**site("a", a=f".. image:: {written}"), "docs/img/plot.png": "p"})
    repo.write({"docs/draft.png": "d"})
    assert hints(repo.check()) == [hint]


def test_hints_from_the_change(repo):
    repo.commit(site("a", "b"))
    repo.move("docs/a.rst", "docs/g/c.rst")
    repo.git("rm", "-q", "docs/b.rst")
    assert hints(repo.hook("toctree-refs")) == [
        "docs/a.rst was renamed in this change to docs/g/c.rst; write 'g/c'",
        "docs/b.rst was deleted in this change; remove the reference or restore the file"
        "; if the build makes it, add 'docs/b.rst' to the `generated` setting",
    ]


def test_orphan_hint_names_the_toctree_of_its_siblings(repo):
    files = {**site("g/index", **{"g/index": toctree("a")}), "docs/g/a.rst": page()}
    repo.stage({**files, "docs/g/new.rst": page()})
    assert "toctree of docs/g/index.rst" in hints(repo.check())[0]


REWRITES = {
    "space in RST": (".rst", ".. image:: p.png", "my art/p.png", ".. image:: my\\ art/p.png"),
    "wildcard": (".rst", ".. image:: p.*", "art/q.png", ".. image:: art/q.*"),
    "dot slash": (".rst", ".. image:: ./p.png", "art/p.png", ".. image:: ./art/p.png"),
    "after a tab": (".rst", "-\t.. image:: p.png", "q.png", "-\t.. image:: q.png"),
    "shorter in a grid": (".rst", GRID.format("/p.png"), "p.j", GRID.format("/p.j")),
    "longer in a grid": (".rst", GRID.format("p.png"), "art/p.png", GRID.format("p.png")),
    "wrapped": (".rst", ".. image:: p.\n   png", "q.png", ".. image:: p.\n   png"),
    "markup in the name": (".rst", ":download:`p.png`", "a`b.png", ":download:`p.png`"),
    "MyST cannot spell it": (".md", "![](p.png)", "my art/p.png", "![](p.png)"),
    "MyST link": (".md", "[p](p.png)", "my art/p(1).png", "[p](my%20art/p%281%29.png)"),
    "definition": (
        ".md",
        "![][p] [q][p]\n\n[p]: <p.png>",
        "q.png",
        "![][p] [q][p]\n\n[p]: <q.png>",
    ),
    "in a quoted fence": (
        ".md",
        "> ```{note}\n> é ![](p.png)\n> ```",
        "q.png",
        "> ```{note}\n> é ![](q.png)\n> ```",
    ),
}


@pytest.mark.parametrize(("suffix", "old", "moved_to", "new"), REWRITES.values(), ids=REWRITES)
def test_rewrite(repo, suffix, old, moved_to, new):
    name = f"docs/index{suffix}"
    files = {**MYST, name: old + "\n", "docs/p.png": "p"}
    assert fixed(repo, files, {"docs/p.png": f"docs/{moved_to}"}, name) == new + "\n"


def test_every_other_byte_and_the_mode_stay(repo):
    text = b"\xef\xbb\xbf# Caf\xe9\r\n\r\n\xe9 ![](%s) \r\n[x](src/)"
    repo.commit({"README.md": text % b"p.png", "p.png": "p", "src/a.py": "a"})
    (repo.root / "README.md").chmod(0o755)
    mode = (repo.root / "README.md").stat().st_mode
    repo.move("p.png", "art/p.png")
    repo.move("src", "lib")
    repo.check("--fix")
    assert repo.snapshot()["README.md"] == (text % b"art/p.png").replace(b"src/", b"lib/")
    assert (repo.root / "README.md").stat().st_mode == mode


def test_notebook_stays_a_notebook(repo):
    def notebook(path):
        cell = {"cell_type": "markdown", "metadata": {}, "source": ['é "x"\n', f'"y" ![]({path})']}
        return json.dumps({"cells": [cell], "metadata": {}})

    files = {"docs/conf.py": "extensions = ['nbsphinx']", "docs/index.ipynb": notebook("p.png")}
    result = fixed(
        repo, {**files, "docs/p.png": "p"}, {"docs/p.png": "docs/a/p.png"}, "docs/index.ipynb"
    )
    assert result == notebook("a/p.png")


def test_card_keeps_its_html_form(repo):
    files = site("a", "b", a=".. card::\n   :link: b.html#top")
    assert ":link: g/b.html#top" in fixed(repo, files, {"docs/b.rst": "docs/g/b.rst"}, "docs/a.rst")


def test_mkdocs_nav_and_jekyll_liquid(repo):
    liquid = "---\n---\n![]({{{{ '/{}' | relative_url }}}})\n"
    files = {"mkdocs.yml": "nav:\n  - A: 'a.md'  # first\n", "docs/a.md": "# A\n"}
    files |= {"site/_config.yml": "", "site/p.md": liquid.format("p.png"), "site/p.png": "p"}
    moves = {"docs/a.md": "docs/g/a.md", "site/p.png": "site/art/p.png"}
    assert fixed(repo, files, moves, "mkdocs.yml") == "nav:\n  - A: 'g/a.md'  # first\n"
    assert repo.read("site/p.md") == liquid.format("art/p.png")


def test_repaired_include_brings_its_fragment_into_the_same_run(repo):
    files = site("a", a=".. include:: part.inc")
    files |= {"docs/part.inc": ".. image:: p.png\n", "docs/p.png": "p"}
    assert (
        fixed(repo, files, {"docs/a.rst": "docs/g/a.rst"}, "docs/part.inc")
        == ".. image:: ../p.png\n"
    )


def test_fragment_that_two_folders_share_is_left_alone(repo):
    include = ".. include:: /part.inc"
    files = site("a", "b", a=include, b=include)
    files |= {"docs/part.inc": ".. image:: p.png\n", "docs/p.png": "p"}
    assert (
        fixed(repo, files, {"docs/a.rst": "docs/g/a.rst"}, "docs/part.inc") == ".. image:: p.png\n"
    )


def test_twins_are_followed_only_where_their_names_tell_them_apart(repo):
    text = "![](a/x.png) ![](a/y.png)\n"
    files = {"README.md": text, "a/x.png": "same", "a/y.png": "same"}
    assert fixed(repo, files, {"a/x.png": "b/1.png", "a/y.png": "b/2.png"}, "README.md") == text
    repo.git("reset", "-q", "--hard")
    assert fixed(repo, {}, {"a": "b"}, "README.md") == text.replace("a/", "b/")


def test_edited_rename_is_followed_but_a_split_is_not(repo):
    body = "\n\n".join(f"Paragraph number {n} of the guide." for n in range(9))
    repo.commit(site("a", a=body))
    repo.git("rm", "-q", "docs/a.rst")
    repo.stage({"docs/b.rst": page("B", body), "docs/c.rst": page("C", body)})
    assert repo.run("toctree-refs", "--diff").out == ""
    repo.git("rm", "-qf", "docs/c.rst")
    assert "+   b\n" in repo.run("toctree-refs", "--diff").out


def test_diff_changes_nothing_and_fix_stages_nothing(repo):
    repo.commit({"my docs/README.md": "![](p.png)\n", "my docs/p.png": "p"})
    repo.move("my docs/p.png", "my docs/q.png")
    before = repo.snapshot()
    shown = repo.run("check", "--diff")
    assert (shown.status, repo.snapshot()) == (1, before)
    assert shown.out.endswith("-![](p.png)\n+![](q.png)\n")
    result = repo.run("check", "--fix")
    assert result.status == 1
    assert "git add -- 'my docs/README.md'" in result.err
    assert repo.staged() == ["my docs/q.png"]


def test_fix_does_not_report_the_orphan_that_it_has_just_listed(repo):
    repo.commit(site("a"))
    repo.move("docs/a.rst", "docs/b.rst")
    assert repo.check("--staged", "--fix").places == []


@pytest.mark.parametrize("name", ["a b.md", "a\tb.md", "$(a)'*.md"])
def test_patch_and_add_line_work_for_any_name(repo, name):
    repo.commit({name: "![](A.png)\n", "a.png": "a"})
    repo.write({"../patch": repo.run("check", "--diff").out})
    repo.git("apply", "--check", "../patch")
    command = repo.run("check", "--fix").err.splitlines()[-1]
    subprocess.run(["bash", "-c", command], cwd=repo.root, check=True)
    assert repo.staged() == [name]


INCLUDE = ".. include:: ../{}\n"
LEFT_ALONE = {
    "out of MkDocs' folder": (
        {"mkdocs.yml": "", "docs/index.md": "[b](b.md)\n", "docs/b.md": "# B\n"},
        {"docs/b.md": "b.md"},
    ),
    "out of Jekyll's includes": (
        {"_config.yml": "", "a.md": "---\n---\n{% include b.html %}\n", "_includes/b.html": "B"},
        {"_includes/b.html": "_layouts/b.html"},
    ),
    "a fragment of two sites": (
        {
            **dict.fromkeys(["a/conf.py", "b/conf.py"], "project = 'x'\n"),
            **dict.fromkeys(["a/index.rst", "b/index.rst"], INCLUDE.format("part.inc")),
            "part.inc": ".. image:: /p.png\n",
            "a/p.png": "a",
            "b/p.png": "b",
        },
        {"a/p.png": "a/q.png"},
    ),
    "a README that GitHub shows too": (
        {
            **MYST,
            "docs/index.rst": INCLUDE.format("README.rst"),
            "README.rst": ".. image:: p.png\n",
            "p.png": "a",
            "docs/p.png": "b",
        },
        {"docs/p.png": "docs/q.png"},
    ),
    "two empty files": ({"README.md": "[a](a/x.py)\n", "a/x.py": ""}, {"a/x.py": "b/.gitkeep"}),
    "a name that is a keyword": (site("a"), {"docs/a.rst": "docs/self.rst"}),
}


@pytest.mark.parametrize(("files", "moves"), LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_edit_that_would_break_something_else_is_not_made(repo, files, moves):
    repo.commit(files)
    for old, new in moves.items():
        repo.move(old, new)
    before = repo.snapshot()
    assert repo.check("--staged", "--fix").findings
    assert repo.snapshot() == before


def test_path_through_a_linked_folder_keeps_the_link(repo):
    repo.write({"mkdocs.yml": "", "docs/index.md": "[a](ex/a.md)\n", "examples/a.md": "# A\n"})
    (repo.root / "docs/ex").symlink_to("../examples")
    assert fixed(repo, {}, {"examples/a.md": "examples/b.md"}, "docs/index.md") == "[a](ex/b.md)\n"


@pytest.mark.parametrize(
    ("body", "hint"),
    [
        (".. image:: install.png", "correct the reference, or add the file"),
        (toctree("guide"), "docs/guide is a folder; did you mean 'guide/index'?"),
        (":doc:`guide/`", "docs/guide is a folder; did you mean 'guide/index'?"),
        (toctree(":glob:"), "':glob:' is an option, but below a blank line it is read as an entry"),
        (toctree("guide/*"), "a pattern needs the option :glob:"),
    ],
)
def test_hint_fits_the_mistake(repo, body, hint):
    repo.stage(site("a", "install", "guide/index", a=body))
    [found] = hints(repo.check())
    assert found.startswith(hint)


@pytest.mark.parametrize(
    ("name", "text", "mark"),
    [("new.rst", page(), "`:orphan:` above its title"), ("new.md", "# N\n", "`orphan: true`")],
)
def test_orphan_hint_spells_the_mark_out(repo, name, text, mark):
    repo.stage({**site("a"), **MYST, f"docs/{name}": text})
    assert mark in hints(repo.check())[0]


def test_terminal_groups_findings_under_their_cause(repo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    repo.commit(site("g/a", "g/b", "c", c=":doc:`g/a`"))
    repo.move("docs/g", "docs/h")
    result = repo.run("check", "--staged", "--select", "toctree-refs,doc-links", terminal=True)
    assert result.out.splitlines() == [
        "docs/g was moved to docs/h in this change (3 findings):",
        "  docs/c.rst:4:7: link-missing: no page or file 'g/a'; write 'h/a'",
        "  docs/index.rst:6:4: toctree-missing: no document 'g/a'; write 'h/a'",
        "  docs/index.rst:7:4: toctree-missing: no document 'g/b'; write 'h/b'",
    ]
    assert result.err.endswith(
        "  docs-hooks check --fix --staged --select toctree-refs,doc-links\n"
    )


def test_run_says_why_it_left_a_file_unfixed(repo):
    repo.commit(site("a"))
    repo.move("docs/a.rst", "docs/b.rst")
    repo.write({"docs/index.rst": page("Edited", toctree("a"))})
    said = repo.run("check", "--staged", "--fix").err
    assert "not fixed, because of unstaged edits: docs/index.rst" in said


@pytest.mark.parametrize("options", [(), ("--staged",)])
def test_run_says_what_git_has_not_been_told_of(repo, options):
    repo.commit(site("a"))
    (repo.root / "docs/a.rst").rename(repo.root / "a.rst")
    repo.write({"docs/new.rst": page()})
    result = repo.run("check", *options)
    assert result.status == 0
    assert "not staged, so it was not judged: docs/a.rst;" in result.err
    assert "untracked, so not judged: docs/new.rst;" in result.err


@pytest.mark.parametrize("glob", ["recipes/*", "/recipes/**", "recipes/tea-*"])
def test_glob_follows_its_folder(repo, glob):
    pages = {f"docs/recipes/tea-{kind}.rst": page(kind, f"Brew {kind} tea.") for kind in ("a", "b")}
    repo.commit({**site(), **pages, "docs/index.rst": page("H", toctree(glob, options=["glob"]))})
    repo.move("docs/recipes", "docs/teas")
    assert repo.check("--staged").places == ["docs/index.rst:7 toctree-empty-glob"]
    assert repo.check("--staged", "--fix").places == []
    assert f"   {glob.replace('recipes', 'teas')}\n" in repo.read("docs/index.rst")
