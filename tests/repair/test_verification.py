"""A repair is tried before it is promised or written, and one that fails leaves only a hint."""

import ast
import re

import pytest

from docs_hooks.finding import Edit
from docs_hooks.repair import spelling
from support import CONF, page, site, toctree


def long_page(word):
    return page(word, "".join(f"{word} step {n} of many.\n" for n in range(8)))


def test_redirect_leaves_conf_py_valid(repo):
    conf = "extensions = ['sphinx_reredirects']\n"
    conf += "redirects = {\n    'old': (\n        'https://a.example/a/long/address'\n    ),\n}\n"
    repo.commit({**site("a", a="All about tea."), "docs/conf.py": conf})
    repo.move("docs/a.rst", "docs/c.rst")
    repo.check("--staged", "--fix")
    assert "c" in repo.read("docs/index.rst").split()
    assert ast.parse(repo.read("docs/conf.py"))


MKDOCS = {"mkdocs.yml": "site_name: a\nnav: [index.md, tea.md]\n", "docs/index.md": "# Home\n"}
DOCUSAURUS = {
    "docusaurus.config.js": "export default {presets: [['classic', "
    "{docs: {sidebarPath: './sidebars.js'}}]]};\n",
    "sidebars.js": "export default {main: ['tea']};\n",
}
LOGO = {"docs/conf.py": "html_logo = 'tea.md'\nproject = 'x'\n", "docs/index.rst": page("Home")}


@pytest.mark.parametrize(
    ("files", "holder", "form", "reason"),
    [
        (MKDOCS, "mkdocs.yml", "[{}", "would no longer parse"),
        (MKDOCS, "mkdocs.yml", "{}, more.md", "would change in more than that"),
        (DOCUSAURUS, "sidebars.js", "{}'", "would no longer parse"),
        (LOGO, "docs/conf.py", "{}'", "would no longer parse"),
        ({"README.md": "[a](docs/tea.md)\n"}, "README.md", "{} x", "would change in more"),
    ],
)
def test_a_faulty_repair_is_caught(repo, monkeypatch, files, holder, form, reason):
    def faulty(path, target, new):
        return [Edit(path, target.ref.line, target.ref.column, target.ref.raw, form.format(new))]

    monkeypatch.setattr(spelling, "edits", faulty)
    repo.commit({**files, "docs/tea.md": "# Tea\n\nSteep it.\n"})
    repo.move("docs/tea.md", "docs/brew.md")
    assert "--fix can repair" not in repo.run("check", "--staged").err
    hints = [f["hint"] for f in repo.check("--staged", "--fix").findings if f["path"] == holder]
    assert f"{holder} {reason}" in hints[0]
    assert repo.read(holder) == files[holder]


def test_one_harmful_repair_does_not_hold_up_the_others(repo):
    text = "See `<soup.rst>`_, and again `soup.rst`_.\n\n" + "Or `it <soup.rst>`__.\n" * 9
    repo.commit({"README.rst": text, "soup.rst": long_page("Soup")})
    repo.move("soup.rst", "broth.rst")
    assert "--fix can repair 9" in repo.run("check", "--staged").err
    assert repo.check("--staged", "--fix").places == ["README.rst:1 link-missing"]
    assert repo.read("README.rst") == text.replace("it <soup", "it <broth")


CODE = "".join(f"step_{n} = {n}\n" for n in range(1, 13))
RANGE = page("Home", ".. literalinclude:: ../brew.py\n   :lines: 3-5")


@pytest.mark.parametrize("read_only", ["brew.py", "docs/index.rst"])
def test_a_repair_of_two_files_is_written_to_both_or_neither(repo, read_only):
    repo.commit({**CONF, "docs/index.rst": RANGE, "brew.py": CODE})
    before = repo.snapshot()
    (repo.root / read_only).chmod(0o444)
    result = repo.run("asf-license-header", "--fix", "brew.py")
    assert f"{read_only} could not be fixed" in result.err
    assert repo.snapshot() == before


def test_as_many_are_fixed_as_were_promised(repo):
    repo.commit(site("tea", tea="All about tea."))
    repo.move("docs/tea.rst", "docs/brew.rst")
    promised = re.search(r"can repair (\d+)", repo.run("check", "--staged").err)[1]
    assert f"fixed {promised} finding" in repo.run("check", "--staged", "--fix").err


def test_chain_of_renames_is_no_deletion(repo):
    pages = {f"docs/step{n}.rst": long_page(w) for n, w in enumerate(["Boil", "Pour", "Drink"], 1)}
    home = page("Home", toctree("step1", "step2", "step3"))
    repo.commit({**CONF, "docs/index.rst": home, **pages})
    for n in (3, 2, 1):
        repo.move(f"docs/step{n}.rst", f"docs/step{n + 1}.rst")
    hint = repo.check("--staged").findings[0]["hint"]
    assert "docs/step1.rst was renamed in this change to docs/step2.rst" in hint
    repo.check("--staged", "--unsafe-fixes")
    assert "step1" in repo.read("docs/index.rst")


def test_symbolic_link_to_a_renamed_file_is_no_deletion(repo):
    home = page("Home", toctree("news"))
    repo.write({**CONF, "docs/index.rst": home, "NEWS.rst": long_page("News")})
    (repo.root / "docs/news.rst").symlink_to("../NEWS.rst")
    repo.commit()
    repo.move("NEWS.rst", "HISTORY.rst")
    hint = repo.check("--staged").findings[0]["hint"]
    assert "symbolic link to NEWS.rst, which was renamed in this change to HISTORY.rst" in hint
    repo.check("--staged", "--unsafe-fixes")
    assert repo.read("docs/index.rst") == home


def test_link_follows_a_page_into_another_markup(repo):
    repo.commit({"README.md": "[Tea](docs/tea.rst)\n", "docs/tea.rst": page("Tea", "``Steep``")})
    repo.git("rm", "-q", "docs/tea.rst")
    repo.stage({"docs/tea.md": "# Tea\n\n`Steep`\n"})
    assert repo.check("--staged", "--fix").places == []
    assert repo.read("README.md") == "[Tea](docs/tea.md)\n"


def test_hint_for_a_name_in_another_unicode_form(repo):
    repo.stage({"README.md": "[Tea](th\xe9.md)\n", "the\u0301.md": "# Tea\n"})
    assert "accents are stored" in repo.check().findings[0]["hint"]
    assert repo.check("--fix").places == []


def test_findings_that_a_repair_brings_to_light_are_counted_apart(repo):
    book = {"book.toml": "[book]\ntitle = 'a'\n", "src/SUMMARY.md": "- [A](a.md)\n- [B](b.md)\n"}
    repo.commit({**book, "src/a.md": "# A\n\nSee [B](b.md).\n", "src/b.md": "# B\n"})
    repo.move("src/a.md", "src/in/a.md")
    assert "can repair 1." in repo.run("check", "--staged").err
    said = repo.run("check", "--staged", "--fix").err
    assert "fixed 1 finding, and 1 more that this brought to light, in 2 files" in said


def test_a_large_file_is_tried_only_when_it_is_to_be_written(repo):
    repo.commit({"README.md": "[a](a.md)\n\n" + "Words.\n" * 60_000, "a.md": "# A\n"})
    repo.move("a.md", "b.md")
    assert "can repair up to 1." in repo.run("check", "--staged").err
    assert "+[a](b.md)" in repo.run("check", "--staged", "--diff").out


def test_findings_past_the_last_guess_are_still_reported_and_repaired(repo):
    typos = "".join(f"[a](kettle{n}.md)\n" for n in range(1100))
    repo.commit({"README.md": typos + "[a](pot.md)\n", "kettle.md": "# K\n", "pot.md": "# Pot\n"})
    repo.move("pot.md", "pan.md")
    findings = repo.check("--fix").findings
    assert len(findings) == 1100
    assert ["did you mean" in findings[n]["hint"] for n in (0, -1)] == [True, False]
    assert repo.read("README.md").endswith("[a](pan.md)\n")


GUIDE, GLAZES = "# Guide\n\n## Clay\n\nWedge it.\n", "\n## Glazes\n\nDip it once.\n"


@pytest.mark.parametrize(
    ("gained", "link"),
    [
        ({"in/b.md": "# B\n" + GLAZES}, "in/b.md#glazes"),
        ({"b.md": "# B\n" + GLAZES, "c.md": "# C\n" + GLAZES}, "guide.md#glazes"),
        ({"b.md": "# B\n\n## Glazes\n\nAnother matter.\n"}, "guide.md#glazes"),
    ],
)
def test_link_follows_a_section_only_to_its_one_new_page(repo, gained, link):
    repo.commit({"README.md": "[a](guide.md#glazes)\n", "guide.md": GUIDE + GLAZES})
    repo.stage({"guide.md": GUIDE, **gained})
    repo.check("--staged", "--fix")
    assert repo.read("README.md") == f"[a]({link})\n"


@pytest.mark.parametrize(
    ("files", "folder", "form"),
    [
        ({"_config.yml": "title: a\n"}, "", "/{}.html#glazes"),
        (
            {"hugo.toml": "baseURL = '/'\ntitle = 'a'\n"},
            "content/",
            '{{{{< ref "{}.md#glazes" >}}}}',
        ),
        (
            {"book.toml": "[book]\n", "src/SUMMARY.md": "[a](a.md)\n[g](guide.md)\n[b](b.md)\n"},
            "src/",
            "{}.md#glazes",
        ),
    ],
)
def test_link_to_a_moved_section_keeps_its_form(repo, files, folder, form):
    def pages(**texts):
        return {
            f"{folder}{name}.md": f"---\ntitle: {name}\n---\n{it}" for name, it in texts.items()
        }

    repo.commit(files | pages(a=f"[a]({form.format('guide')})\n", guide=GUIDE + GLAZES, b="# B\n"))
    repo.stage(pages(guide=GUIDE, b="# B\n" + GLAZES))
    assert repo.check("--staged", "--fix").places == []
    assert form.format("b") in repo.read(f"{folder}a.md")


def test_anchor_follows_its_page_into_another_markup(repo):
    repo.commit({"README.md": "[a](tea.rst#tea)\n", "tea.rst": page("Tea", "``Steep``")})
    repo.git("rm", "-q", "tea.rst")
    repo.stage({"tea.md": "# Tea\n\n`Steep`\n"})
    assert repo.check("--staged", "--fix").places == []
    assert repo.read("README.md") == "[a](tea.md#tea)\n"
