"""mdBook's rules that random books do not reach: preprocessors, layouts and bad input."""

import pytest

BOOK = {"book.toml": "[book]\n", "src/SUMMARY.md": "- [A](a.md)\n", "src/a.md": "# A\n"}


@pytest.mark.parametrize(
    ("preprocessor", "expected"),
    [("mermaid", ["src/a.md:1 link-missing", "src/a.md:2 include-missing"]), ("own", None)],
)
def test_an_unknown_preprocessor_may_supply_a_page_but_no_include(repo, preprocessor, expected):
    files = {
        "book.toml": f"[preprocessor.{preprocessor}]\n",
        "src/a.md": "[b](b.md)\n{{#include b.rs}}\n",
    }
    assert repo.places(BOOK | files) == (expected or ["src/a.md:2 include-missing"])


def test_a_change_is_blamed_in_spite_of_a_preprocessor(repo):
    config = {"book.toml": "[preprocessor.own]\n"}
    repo.commit(BOOK | config | {"src/a.md": "![](a.png)\n", "src/a.png": ""})
    repo.git("rm", "-q", "src/a.png")
    assert repo.check("--staged").places == ["src/a.md:1 image-missing"]


def test_another_tool_may_fill_a_folder_that_the_book_lacks(repo):
    text = "[a](api/index.html) [b](/elsewhere.html) [c](../above.html)\n[d](api/gone.md)\n"
    assert repo.places(BOOK | {"src/a.md": text}) == ["src/a.md:2 link-missing"]


def test_a_book_at_the_top_leaves_other_files_to_github(repo):
    files = {
        "book.toml": '[book]\nsrc = "."\n',
        "SUMMARY.md": "- [A](use/a.md)\n",
        "use/a.md": "# A\n",
        "use/lost.md": "# Lost\n",
        "HACKING.md": "[a](use/a.html) [code](tools)\n[b](gone.md)\n",
        "tools/notes.md": "# Notes\n",
    }
    assert repo.places(files) == ["HACKING.md:2 link-missing", "use/lost.md:1 orphan"]


def test_without_a_summary_every_page_is_a_chapter(repo):
    files = {"book.toml": "", "src/a.md": "[b](b.html)\n[c](gone.html)\n", "src/b.md": ""}
    assert repo.places(files) == ["src/a.md:2 link-missing"]


def test_files_as_windows_saves_them(repo):
    files = {
        "book.toml": '\ufeff[book] \r\nsrc = "text"\t\r\n',
        "text/SUMMARY.md": "\ufeff# Summary\r\n\r\n- [A](a.md) \r\n\t- [B](gone.md)\r\n",
        "text/a.md": "{{#include k.rs:boil}}\r\n",
        "text/k.rs": "// ANCHOR: boil\r\n// ANCHOR_END: boil\r\n",
    }
    assert repo.places(files) == ["text/SUMMARY.md:4 toctree-missing"]


def test_a_configuration_that_does_not_parse_is_one_error_with_its_line(repo):
    repo.stage(BOOK | {"book.toml": "[book]\ntitle = \n", "src/a.md": "[b](gone.md)\n"})
    result = repo.check()
    assert (result.status, result.findings) == (2, [])
    assert "book.toml" in result.err
    assert "line 2" in result.err


def test_a_redirect_must_lead_somewhere(repo):
    table = '[output.html.redirect]\n"/b.html" = "a.html"\n"/c.html" = "gone.html"\n'
    assert repo.places(BOOK | {"book.toml": table}) == ["book.toml:3 redirect-broken"]


def test_a_link_out_of_the_book_is_dead_only_if_nothing_builds_its_file(repo):
    files = {
        "src/SUMMARY.md": "- [A](a.md)\n- [News](NEWS.md)\n",
        "src/a.md": "[a](../HACKING.md)\n[b](../NEWS.md) [c](../gone.md) [d](../api/src/a.md)\n",
        "src/NEWS.md": "# News\n",  # a browser stops at the host's root, and so finds this one
        "HACKING.md": "# Hacking\n",
        "NEWS.md": "# News\n",
    }
    other = {f"api/{name}": text for name, text in BOOK.items()}
    assert repo.places(BOOK | other | files) == ["src/a.md:1 link-missing"]


def test_a_script_that_is_included_among_html_is_not_markdown(repo):
    text = "<div><script>\n{{#include k.js}}\n</script>\n\n{{#include k.txt}}\n"
    files = {"src/a.md": text, "src/k.js": "steps[0](a.md);[1](gone.md)", "src/k.txt": "[a](b.md)"}
    assert repo.places(BOOK | files) == ["src/k.txt:1 link-missing"]


def test_a_readme_and_an_index_have_one_address(repo):
    summary = "- [A](README.md)\n- [B](index.md)\n- [C](a.md)\n- [C](./a.md)\n"
    files = {"src/SUMMARY.md": summary, "src/README.md": "", "src/index.md": ""}
    assert repo.places(BOOK | files) == ["src/index.md:1 address-duplicate"]


def test_a_chapter_that_moves_back_loses_its_redirect(repo):
    table = '[output.html.redirect]\n"/a" = "https://a.org"\n"/c.html" = "https://a.org"\n'
    moved = {"src/SUMMARY.md": "- [A](b.md)\n", "src/b.md": "# A\n"}
    repo.commit(moved | {"book.toml": table + '"/a.html" = "b.html"\n'})
    repo.move("src/b.md", "src/a.md")
    assert repo.check("--staged", "--fix").places == []
    assert repo.read("book.toml") == table + '"/b.html" = "a.html"\n'


def test_a_new_use_of_a_shared_definition_is_blamed_for_its_dead_path(repo):
    text = "{{#include ../links.md}}\n\nSee lids.\n"
    repo.commit(BOOK | {"src/a.md": text, "links.md": "[lids]: lids.md\n"})
    assert repo.check().places == []
    repo.stage({"src/a.md": text.replace("lids", "[lids]")})
    assert repo.hook("doc-links").places == ["links.md:1 link-missing"]
