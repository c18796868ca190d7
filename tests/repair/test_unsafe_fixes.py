"""The repairs that need a glance. --fix alone makes none of them."""

import io
import posixpath
import random
import re

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

import mkdocs_build
from docs_hooks.headers.recognise import ASF_HEADER
from random_mkdocs import RandomMkDocs
from random_site import RandomSite
from support import CONF, MYST, page, site, toctree

SEEDS = range(10)
NEW = {"docs/new.rst": page("New")}
NEW_MD = {"docs/new.md": "# A new page\n"}
PAGES = {f"docs/{name}.md": f"# {name}\n" for name in ("index", "a", "g/b", "g/c")}
NAV = "site_name: x\nnav:\n  - index.md\n  - A: a.md  # first\n  - G:\n    - g/b.md\n    - g/c.md\n"
TOML = '[project]\nsite_name = "x"\nnav = [\n  "index.md",\n  { "A" = "a.md" }\n]\n'
SUMMARY = "# Summary\n\n[Start](index.md)\n\n- [A](a.md)\n  - [B](g/b.md)\n  - [C](g/c.md)\n"
BOOK = {"book.toml": '[book]\nsrc = "docs"\n', **PAGES, "docs/SUMMARY.md": SUMMARY}


def assert_repaired(repo, name, text, *options):
    before = repo.snapshot()
    assert repo.check("--fix", *options).status == 1
    assert repo.snapshot() == before
    assert "--unsafe-fixes" in repo.run("check", *options).err.splitlines()[-1]
    assert repo.check("--unsafe-fixes", *options).findings == []
    assert repo.snapshot() == {**before, name: text.encode()}


def assert_left_alone(repo, *options):
    before = repo.snapshot()
    assert repo.check("--unsafe-fixes", *options).findings
    assert repo.snapshot() == before


def root(*blocks):
    return {**CONF, "docs/index.rst": page("Home", *blocks)}


LISTINGS = {
    "after its siblings": (
        {**site("a", "g/b"), "docs/new.rst": page(), "docs/next.rst": page()},
        "docs/index.rst",
        page("Home", toctree("a", "new", "next", "g/b")),
    ),
    "in the author's form": (
        {**site("a"), "docs/index.rst": "H\r\n=\r\n\r\n.. toctree::\r\n\r\n  A </a.rst>", **NEW},
        "docs/index.rst",
        "H\r\n=\r\n\r\n.. toctree::\r\n\r\n  A </a.rst>\r\n  /new.rst",
    ),
    "empty toctree": (
        {**root(".. toctree::\n   :maxdepth: 2", "Text."), **NEW},
        "docs/index.rst",
        page("Home", ".. toctree::\n   :maxdepth: 2\n\n   new", "Text."),
    ),
    "no toctree": ({**root(), **NEW}, "docs/index.rst", page("Home", toctree("new"))),
    "MyST": (
        {**MYST, "docs/index.md": "# H\n\n```{toctree}\n:hidden:\n```\n", **NEW},
        "docs/index.md",
        "# H\n\n```{toctree}\n:hidden:\n\nnew\n```\n",
    ),
    "not below itself": (
        {**root(toctree()), "docs/new.rst": page("N", toctree("a")), "docs/a.rst": page()},
        "docs/index.rst",
        page("Home", toctree("new")) + "\n",
    ),
    "nav": (
        {"mkdocs.yml": NAV, **PAGES, **NEW_MD, "docs/g/d.md": "# D\n"},
        "mkdocs.yml",
        NAV.replace("first\n", "first\n  - new.md\n") + "    - g/d.md\n",
    ),
    "TOML": (
        {"zensical.toml": TOML, "docs/index.md": "# H\n", "docs/a.md": "# A\n", **NEW_MD},
        "zensical.toml",
        TOML.replace("  {", '  "new.md",\n  {'),
    ),
    "SUMMARY.md": ({**BOOK, **NEW_MD}, "docs/SUMMARY.md", SUMMARY + "- [A new page](new.md)\n"),
}


@pytest.mark.parametrize(("files", "name", "text"), LISTINGS.values(), ids=LISTINGS)
def test_new_page_is_listed(repo, files, name, text):
    repo.stage(files)
    assert_repaired(repo, name, text)


def test_page_without_a_title_is_not_listed(repo):
    repo.stage({**site("a"), "docs/new.rst": "Only text.\n"})
    assert_left_alone(repo)


DROPS = {
    "toctree": (site("a", "b"), ["a.rst"], "docs/index.rst", page("Home", toctree("b"))),
    "nav": (
        {"mkdocs.yml": NAV, **PAGES},
        ["a.md"],
        "mkdocs.yml",
        NAV.replace("  - A: a.md  # first\n", ""),
    ),
    "whole section": (
        {"mkdocs.yml": NAV, **PAGES},
        ["g/b.md", "g/c.md"],
        "mkdocs.yml",
        NAV.partition("  - G")[0],
    ),
    "SUMMARY.md": (BOOK, ["g/b.md"], "docs/SUMMARY.md", SUMMARY.replace("  - [B](g/b.md)\n", "")),
}


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize(("files", "deleted", "name", "text"), DROPS.values(), ids=DROPS)
def test_deleted_page_loses_its_entry(repo, files, deleted, name, text, is_committed):
    repo.commit(files)
    repo.git("rm", "-q", *(f"docs/{path}" for path in deleted))
    if is_committed:
        repo.commit()
    assert_repaired(repo, name, text, *["--staged"] * (not is_committed))


def test_new_page_takes_the_place_of_the_only_entry(repo):
    repo.commit(site("a"))
    repo.git("rm", "-q", "docs/a.rst")
    repo.stage(NEW)
    assert_repaired(repo, "docs/index.rst", page("Home", toctree("new")), "--staged")


def test_entry_with_a_slip_or_with_chapters_below_it_stays(repo):
    repo.commit({**BOOK, "docs/SUMMARY.md": SUMMARY + "- [Later](unwritten.md)\n"})
    repo.git("rm", "-q", "docs/a.md")
    assert_left_alone(repo)


def test_moved_page_is_not_listed_twice_whichever_hook_runs_first(repo):
    repo.commit(site("a", "b"))
    repo.move("docs/a.rst", "docs/c.rst")
    assert "repair the entry 'a'" in repo.hook("orphan-docs", "--unsafe-fixes").findings[0]["hint"]
    repo.hook("toctree-refs", "--unsafe-fixes")
    assert repo.read("docs/index.rst") == page("Home", toctree("c", "b"))


def test_reference_is_pointed_at_the_only_file_of_its_name(repo):
    repo.stage({**site("a", a=".. image:: p.png"), "docs/img/p.png": "p"})
    assert "+.. image:: img/p.png" in repo.run("check", "--diff", "--unsafe-fixes").out
    assert_repaired(repo, "docs/a.rst", page("a", ".. image:: img/p.png"))


@pytest.mark.parametrize("entries", [("g/a", "a"), ("g/a", "h/index")])
def test_entry_is_not_pointed_at_a_listed_page_or_at_any_index(repo, entries):
    repo.stage({**root(toctree(*entries)), "docs/g/a.rst": page()})
    assert_left_alone(repo)


def commented(prefix, text=ASF_HEADER):
    return "".join(f"{prefix}{line}".rstrip() + "\n" for line in text.splitlines())


CUT = "".join(ASF_HEADER.splitlines(keepends=True)[:9])
HEADERS = {
    "cut short": ("a.py", "#!/bin/python\n{}\n# A tool.\nx = 1\n", "# ", CUT),
    "a slip": ("a.py", "{}x = 1\n", "# ", ASF_HEADER.replace("WARRANTIES", "WARANTIES")),
    "block": ("a.md", "---\na: 1\n---\n<!--\n{}-->\n# Title\n", "", CUT),
    "front matter": ("a.md", "---\n{}a: 1\n---\n# Title\n", "# ", CUT),
    "another style": ("a.rs", "{}\nfn main() {{}}\n", "// ", CUT),
}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "form", "prefix", "damaged"), HEADERS.values(), ids=HEADERS)
def test_damaged_header_is_restored(repo, name, form, prefix, damaged, end):
    repo.stage({name: form.format(commented(prefix, damaged)).replace("\n", end)})
    whole = form.format(commented(prefix)).replace("\n", end)
    assert_repaired(repo, name, whole, "--select", "asf-license-header")


@pytest.mark.parametrize(
    "more", ["noqa", "Copyright 2020", "Portions by Example Inc.", "See the file for a copy."]
)
def test_damaged_header_whose_comment_holds_more_stays(repo, more):
    repo.stage({"a.py": commented("# ", CUT + more) + "x = 1\n"})
    assert_left_alone(repo, "--select", "asf-license-header")


def test_restored_notice_keeps_its_years(repo):
    text = "Copyright {year} Example Ltd.\nAll use is subject to the terms\nin the LICENSE file.\n"
    whole = commented("# ", text.format(year="2011-2019"))
    settings = f'[asf-license-header]\nexclude = ["*.toml"]\ntext = """\n{text}"""\n'
    repo.stage({".docs-hooks.toml": settings, "a.py": whole.replace("terms", "turms")})
    assert_repaired(repo, "a.py", whole)


def sphinx_warnings(source, out):
    log = io.StringIO()
    with patch_docutils(source), docutils_namespace():
        Sphinx(source, source, out, out / "trees", "dummy", status=None, warning=log).build()
    lines = re.findall(r"(?m)^.*(?:WARNING|ERROR|CRITICAL).*", log.getvalue())
    return {re.sub(r":\d+:", ":", line) for line in lines}


def stir(repo, rng, pages, folders, text):
    """Delete a page and add some."""
    if pages:
        repo.git("rm", "-q", rng.choice(pages))
    suffix = posixpath.splitext(rng.choice(pages or ["a.rst"]))[1]
    repo.stage({f"{rng.choice(folders)}/added{n}{suffix}": text(suffix, n) for n in range(3)})


def settle(repo):
    first = repo.check("--unsafe-fixes")
    assert "was not fixed" not in first.err
    files = repo.snapshot()
    assert repo.check("--unsafe-fixes").out == first.out
    assert repo.snapshot() == files
    return first


def test_sphinx_warns_of_nothing_new(repo, tmp_path, seed):
    random_site = RandomSite(seed)
    repo.commit(random_site.files)
    pages = [f"docs/{name}{suffix}" for name, suffix in random_site.pages.items()][1:]
    stir(repo, random.Random(seed), pages, ["docs", "docs/guide", "docs/more"], titled)
    before = sphinx_warnings(repo.root / "docs", tmp_path / "before")

    settle(repo)

    after = sphinx_warnings(repo.root / "docs", tmp_path / "after")
    assert after <= before
    assert not [line for line in after if re.search(r"/added\d.*isn't included", line)]


def test_mkdocs_warns_of_nothing_new(repo, tmp_path, seed):
    random_site = RandomMkDocs(seed, is_sound=True)
    repo.commit(random_site.files)
    pages = [random_site.path(name) for name in random_site.listable[1:]]
    stir(repo, random.Random(seed), pages, ["docs", "docs/guide", "docs/more"], titled)
    before = mkdocs_build.mkdocs(repo.root, tmp_path / "before")

    left = settle(repo)

    after = mkdocs_build.mkdocs(repo.root, tmp_path / "after")
    assert after.failure in ("", before.failure)
    assert complaints(after) <= complaints(before)
    assert not [place for place in left.places if place.endswith(("toctree-missing", "orphan"))]


def titled(suffix, number):
    return f"# Added {number}\n" if suffix == ".md" else page(f"Added {number}")


def complaints(build):
    lines = build.log.splitlines()
    return {line for line in lines if not re.search("^Building|built in|^Cleaning", line)}
