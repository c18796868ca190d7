"""Files as people save them, loops, links that lead outside, and input past the limits."""

import os
import random
import re
import unicodedata
from importlib import import_module
from pkgutil import walk_packages

import pytest
from sphinx.util.matching import patmatch

import docs_hooks
from docs_hooks.base import limits, paths
from docs_hooks.base.patterns import sphinx_pattern
from docs_hooks.base.regex import deferred
from support import CONF, MYST, page, run, site, toctree, write

SEEDS = range(3)
ALL = "toctree-refs,orphan-docs,image-paths,doc-links,rstcheck,pymarkdown"
CLEAN = {
    **MYST,
    "docs/index.rst": "Home é\n======\n\n.. toctree::\n\n        a\n        gone\n\n*open",
    "docs/a.md": "---\norphan: true\n---\n# A é\n\nShown:\n\n        [a](#dead)\n\n"
    "[b](#dead) ![](gone.png)",
}
SAVED = {
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CR": lambda data: data.replace(b"\n", b"\r"),
    "BOM": lambda data: b"\xef\xbb\xbf" + data,
    "tabs": lambda data: data.replace(b" " * 8, b"\t"),
    "final newline": lambda data: data + b"\n",
    "trailing blanks": lambda data: data.replace(b"\n", b" \n"),
    "Latin-1": lambda data: data.replace("é".encode(), b"\xe9"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_saved_differently(repo, save):
    assert repo.places({name: save(text.encode()) for name, text in CLEAN.items()}, ALL) == [
        "docs/a.md:10 MD051",
        "docs/a.md:10 image-missing",
        "docs/index.rst:7 toctree-missing",
        "docs/index.rst:9 rst-syntax",
    ]


def test_stray_byte_in_conf_py(repo):
    conf = b"# Caf\xe9\nauthor = 'Ren\xe9'\nexclude_patterns = ['x.rst']\n"
    assert repo.places({**site("a"), "docs/conf.py": conf, "docs/x.rst": page()}) == []


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_text", ["NFC", "NFD"])
def test_accents_composed_or_not(repo, on_disk, in_text):
    file, written = (unicodedata.normalize(form, "café/é") for form in (on_disk, in_text))
    index = page("H", toctree(written), f".. image:: {written}.png", f":doc:`{written}`")
    files = {**CONF, "docs/index.rst": index, f"docs/{file}.rst": page(), f"docs/{file}.png": "p"}
    # Sphinx composes the names of documents, but asks Linux for an image by its bytes.
    dead = ["docs/index.rst:8 image-missing"] * (on_disk != in_text)
    assert repo.places(files, ALL + ",unused-images") == dead


@pytest.mark.parametrize("name", ["a b", "-a", "a\nb", "é", os.fsdecode(b"\xe9")])
def test_odd_names(repo, name):
    repo.stage({**site(), f"docs/{name}.rst": page(), f"{name}.md": "![](gone.png)\n"})
    assert repo.run("image-paths", "--format", "json", f"{name}.md").places == [
        f"{name}.md:1 image-missing"
    ]
    repo.run("baseline")
    assert repo.check().places == []


def test_chains_5000_deep(tmp_path):
    files = {f"docs/p{n}.rst": toctree(f"p{n + 1}") for n in range(5000)}
    files |= {f"docs/i{n}.inc": f".. include:: i{n + 1}.inc\n" * 2 for n in range(5000)}
    files |= {
        "docs/p5000.rst": ".. include:: i0.inc",
        "docs/i5000.inc": ".. include:: i0.inc\n.. image:: gone.png",
    }
    write(tmp_path, {**CONF, "docs/index.rst": toctree("p0"), **files})
    assert run(tmp_path, "check", "--format", "json").places == ["docs/i5000.inc:2 image-missing"]


def test_symbolic_links_and_submodules(repo):
    index = page("H", toctree("news", "more/m", "module/any", "loop"), ".. image:: module/a.png")
    repo.write(
        {
            **CONF,
            "docs/index.rst": index,
            "NEWS.rst": ".. image:: gone.png\n",
            "extra/m.rst": page(),
        }
    )
    links = {
        "news.rst": "../NEWS.rst",
        "more": "../extra",
        "loop.rst": "loop.rst",
        "up": "..",
        "self": ".",
    }
    for name, target in links.items():
        (repo.root / "docs" / name).symlink_to(target)
    repo.stage()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},docs/module")
    assert repo.check().places == ["NEWS.rst:1 image-missing", "docs/index.rst:9 toctree-missing"]


def test_nothing_outside_the_repository_is_read_or_written(repo, tmp_path):
    outside = {"out/a.rst": ".. image:: secret.png\n", "out/a.py": "x = 1\n"}
    write(tmp_path, outside)
    includes = [
        f".. include:: {path}"
        for path in ("../../out/a.rst", "link.rst", "dir/a.rst", "swapped/a.rst")
    ]
    repo.stage(
        {
            **CONF,
            "docs/index.rst": page("H", *includes),
            "docs/swapped/a.rst": "",
            "docs/swapped/a.py": "y\n",
        }
    )
    for name, target in {
        "link.rst": "../../out/a.rst",
        "l.py": "../../out/a.py",
        "dir": tmp_path / "out",
    }.items():
        (repo.root / "docs" / name).symlink_to(target)
    repo.stage()
    # The index has a folder here, and the disk a link.
    (repo.root / "docs/swapped").rename(tmp_path / "aside")
    (repo.root / "docs/swapped").symlink_to(tmp_path / "out")
    result = repo.check("--select", ALL + ",asf-license-header", "--fix")
    assert result.places == ["docs/swapped/a.py:1 header-missing"]
    assert {name: (tmp_path / name).read_text() for name in outside} == outside


def test_past_the_limits(repo, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    deep = "".join(" " * n + "- a\n\n" for n in range(0, 300, 2)) + " " * 300 + ".. image:: a.png\n"
    repo.stage({"deep.rst": deep, "large.md": "x" * (2**20 + 1), "mkdocs.yml": "a: " + "[" * 101})
    result = repo.check()
    assert result.status == 2
    assert result.err.splitlines() == [
        "error: deep.rst is nested deeper than the limit of 100 levels",
        "error: large.md is over the size limit of 1 MiB; split or exclude it",
        "error: mkdocs.yml is nested deeper than the limit of 100 levels",
    ]


def test_glob_that_makes_sphinx_backtrack(repo):
    files = {**CONF, "docs/index.rst": toctree("*a" * 40 + "b", "**a" * 40 + "b", options=["glob"])}
    places = repo.places({**files, f"docs/{'a' * 200}.rst": ":orphan:\n"})
    assert places == ["docs/index.rst:4 toctree-empty-glob", "docs/index.rst:5 toctree-empty-glob"]


def test_patterns_match_as_sphinx_does(seed):
    rng = random.Random(seed)
    for _ in range(1500):
        pattern = "".join(
            rng.choices(["a", "b", "/", "*", "*", "**", "?", "[ab]", "[!a]"], k=rng.randint(1, 7))
        )
        for _ in range(10):
            path = "".join(rng.choices("ab/", k=rng.randint(0, 8)))
            assert sphinx_pattern(pattern)(path) == bool(patmatch(path, pattern)), (pattern, path)


def test_binary_and_invalid_notebook_name_the_cause(repo):
    files = {"docs/conf.py": "extensions = ['nbsphinx']\n", "docs/index.ipynb": '{"cells": ['}
    repo.stage(files)
    result = repo.check()
    assert result.status == 2
    assert re.fullmatch(r"error: docs/index.ipynb is not a notebook, .*line 1.*\n", result.err)


def test_entry_with_a_tab_in_its_title_is_placed_on_its_line(repo):
    repo.stage({**CONF, "docs/index.rst": toctree("A\t<gone>")})
    assert [(f["line"], f["column"]) for f in repo.check().findings] == [(3, 4)]


def test_every_deferred_pattern_compiles():
    names = (found.name for found in walk_packages(docs_hooks.__path__, "docs_hooks."))
    values = [value for name in names for value in vars(import_module(name)).values()]
    patterns = [value for value in values if type(value) is type(deferred(""))]
    assert len(patterns) > 100
    assert all(pattern.pattern for pattern in patterns)


def test_folders_of_an_endless_path_are_listed_only_as_deep_as_real_ones_go():
    folders = paths.ancestors("ab/" * limits.PATH_LENGTH + "c")
    assert folders[-3:] == ["ab/ab", "ab", ""]
    assert len(folders[0]) <= limits.PATH_LENGTH


@pytest.mark.parametrize("blank", ["\f", "\N{NO-BREAK SPACE}", "\N{IDEOGRAPHIC SPACE}"])
def test_any_blank_may_follow_the_name_of_a_myst_directive(repo, blank):
    text = f"# Home\n\n```{{image}}{blank}old.png\n```\n\n```{{note}}{blank}![](old.png)\n```\n"
    conf = "extensions = ['myst_parser']\n"
    repo.commit({"docs/conf.py": conf, "docs/index.md": text, "docs/old.png": "pixels"})
    repo.move("docs/old.png", "docs/new.png")
    repo.run("check", "--staged", "--fix")
    assert repo.snapshot()["docs/index.md"].decode() == text.replace("old", "new")
