"""cross-refs beyond its cases: hints, the strict setting, bad input, and full URLs."""

import pytest

from docs_hooks.base import limits
from docs_hooks.repair import name_hints
from support import page, site

OPEN = {"docs/conf.py": "intersphinx_mapping = {'py': ('https://py.example/', None)}\n"}
SITE_URL = "site_name: x\nsite_url: https://tea.example/\n"


def labelled(label, text="Warm the pot."):
    return f".. _{label}:\n\n" + page("Tea", text)


def hints(result):
    return [finding["hint"] for finding in result.findings]


@pytest.mark.parametrize(
    ("new", "hint"),
    [
        (labelled("steeping"), "it was renamed to 'steeping' in this change; write 'steeping'"),
        (
            labelled("steeping").replace("Tea", "Pot"),
            "it may have been renamed to 'steeping' in this change; did you mean 'steeping'?",
        ),
        (
            page("Tea"),
            "this change removed it; restore it, or correct this link "
            "(if it has moved to another project, to 'PROJECT:brewing')",
        ),
    ],
)
def test_hint_says_what_became_of_a_label(repo, new, hint):
    repo.commit({**site("a", "b", a=":ref:`brewing`"), **OPEN, "docs/b.rst": labelled("brewing")})
    repo.stage({"docs/b.rst": new})
    assert hints(repo.hook("cross-refs")) == [hint]


def test_hint_names_the_nearest_heading(repo):
    others = "".join(f"\n## Installing part {number}\n" for number in range(50))
    repo.stage({"README.md": f"[a](#instaling-from-source)\n{others}\n## Installing from source\n"})
    assert hints(repo.check()) == ["did you mean '#installing-from-source'?"]


def test_outside_labels_make_a_full_run_strict(repo):
    files = {**site("a", a=":ref:`tut-files` :ref:`py:any`\n:ref:`typo`"), **OPEN}
    assert repo.places(files) == []
    settings = {".docs-hooks.toml": "[cross-refs]\noutside-labels = ['tut-*']\n"}
    assert repo.places(settings) == ["docs/a.rst:5 label-missing"]


def test_label_on_a_short_title_claims_its_name(repo):
    files = dict.fromkeys(["docs/a.rst", "docs/b.rst"], ".. _go:\n\n" + page("Go"))
    assert repo.places({**site("a", "b"), **files}) == ["docs/b.rst:1 label-duplicate"]


def test_unreadable_page_is_one_error_and_no_finding_for_each_use(repo):
    repo.stage({**site("a", "b", a=":ref:`one` :ref:`two`"), "docs/b.rst": b"\0\1"})
    result = repo.check("--select", "cross-refs")
    assert (result.status, result.places) == (2, [])
    assert result.err.count("error:") == 1


def test_anchor_in_a_full_url_is_judged_by_the_change_or_with_a_setting(repo):
    code = "HELP = 'https://tea.example/pot/#lid'\n"
    pages = {"docs/index.md": "[a](pot.md)\n", "docs/pot.md": "# Pot\n\n## Lid\n\nText.\n"}
    repo.commit({"mkdocs.yml": SITE_URL, "tool.py": code, **pages})
    repo.stage({"docs/pot.md": "# Pot\n\n## Cover\n\nText.\n"})
    assert repo.hook("cross-refs").places == ["tool.py:1 anchor-missing"]
    assert repo.check("--select", "cross-refs").places == []

    settings = "[[sites]]\ntype = 'mkdocs'\nsource = 'docs'\nurl = 'https://tea.example/'\n"
    assert repo.places({".docs-hooks.toml": settings}, "cross-refs") == ["tool.py:1 anchor-missing"]
    assert repo.hook("cross-refs", "--fix").places == []
    assert repo.read("tool.py") == code.replace("#lid", "#cover")


def test_anchor_in_a_url_into_the_repository_follows_github(repo):
    url = "https://github.com/tea/pot/blob/main/README.md#"
    files = {
        ".docs-hooks.toml": "repository = 'https://github.com/tea/pot'\n",
        "README.md": "# Q & A\n",
        "tool.py": f"# {url}q--a\n# {url}q-a\n",
    }
    assert repo.places(files, "cross-refs") == ["tool.py:2 anchor-missing"]


QUIET = {
    "table of contributors": {
        "README.md": "<!-- ALL-CONTRIBUTORS-LIST:START -->\n<a href='#doc-ann'>a</a>\n"
        "<!-- ALL-CONTRIBUTORS-LIST:END -->\n\n<a href='#gone'>b</a>\n"
    },
    "page that another includes": site(
        "a", "b", a=".. include:: b.rst", b="`Up <#a>`_ and `on <#gone>`_."
    ),
    "brackets in a heading": {"README.md": "## grid[0][1]\n\n[a](#grid01)\n[b](#gone)\n"},
}


@pytest.mark.parametrize("files", QUIET.values(), ids=QUIET)
def test_only_the_dead_anchor_is_found(repo, files):
    repo.stage(files)
    [finding] = repo.check("--select", "cross-refs").findings
    assert finding["target"].endswith("#gone")


def test_markdown_past_the_limit_of_markup_is_refused_but_a_long_image_is_not(repo):
    image = f"![a](data:image/png;base64,{'A' * limits.MARKDOWN_MARKS})\n\n[b](#gone)\n"
    assert repo.places({"README.md": image}) == ["README.md:3 anchor-missing"]
    repo.stage({"README.md": "| a | b |\n" * (limits.MARKDOWN_MARKS // 3)})
    result = repo.check()
    assert result.status == 2
    assert "README.md has more than the limit of 2,000,000" in result.err


def test_search_for_similar_names_stops_after_so_many_names(repo, monkeypatch):
    monkeypatch.setattr(name_hints, "_SEARCHED_NAMES", 1)
    repo.stage({"README.md": "# Steeping\n\n# Pouring\n\n[a](#steepin) [b](#pourin)\n"})
    assert hints(repo.check()) == [
        "did you mean '#steeping'?",
        "correct the name, or add the heading",
    ]
