"""link-syntax beyond its cases: repairs that would do harm, look-alikes, and its place in a run."""

import pytest

from support import CONF, MYST, page, site

URL = "https://example.org/a"
JEKYLL = {"_config.yml": "title: x\n"}


def rst(text, **more):
    return {**CONF, "docs/index.rst": page("Home", text), **more}


def readme(text):
    return {"README.md": f"# Home\n\n{text}\n"}


NOT_REPAIRED = {
    "title": rst(f"On `tea <{URL}>`\n{'-' * 40}"),
    "grid cell": rst(f"+{'-' * 32}+\n| `tea <{URL}>`  |\n+{'-' * 32}+"),
    "link that a word follows": rst(f"Some [tea]({URL})s."),
    "Markdown image": rst(f"See ![tea]({URL})."),
    "relative Markdown link": rst("See [tea](tea.md)."),
    "markup in the text": rst(f"See [*green* tea]({URL})."),
    "role that nothing may define": rst("See :pot`tea`."),
    "heading, whose anchor would change": readme(f"## [Tea] ({URL})"),
    "two lines": readme(f"> [Tea]\n> ({URL})"),
    "brackets in the text": readme(f"`tea [1] <{URL}>`_"),
}
LOOK_ALIKES = {
    "role after a literal": rst("``'``:class:`Pot`\\ ``'``"),
    "curly apostrophe": rst(":class:`Pot`\u2019s ``lid``"),
    "backtick as a key": rst(":kbd:`Ctrl+``"),
    "escaped role": rst("Write \\:ref:`tea`."),
    "character-level markup": rst(
        "请看:ref:`tea`的。", **{"docs/docutils.conf": "character_level_inline_markup: yes\n"}
    ),
    "targets of every kind": rst(
        f"`Home`_ `a b`_ `inline`_ `named`_ `tip`_ `the pot`_\n\n.. _A  b: {URL}\n\n"
        f"An _`inline` and `named <{URL}>`_.\n\n.. tip:: T.\n   :name: tip\n\n"
        "The ``pot``\n-----------"
    ),
    "target in the epilog": {
        **rst("`tea`_"),
        "docs/conf.py": f"rst_epilog = '.. _tea: {URL}'\n",
    },
    "target in an include": rst(
        "`tea`_\n\n.. include:: a.inc", **{"docs/a.inc": f".. _tea: {URL}"}
    ),
    "target in a docstring": rst("`tea`_\n\n.. automodule:: pot"),
    "Markdown that a page includes": rst(".. include:: ../README.md", **readme(f"[a]({URL})")),
    "escaped brackets": readme(f"\\[a\\] ({URL}) and \\(a)[{URL}]"),
    "comment idiom": readme(f"[//]: # (see [a] or [b][c])\n\n[b][d]\n\n[d]: {URL}"),
    "task and citation": readme(f"- [x] ({URL})\n- [1] ({URL})"),
    "template in an address": readme("[a](./{{ page.name }}.md)"),
    "maths": readme(f"$(a)[./b]$ and\n\n$$\n[a] ({URL})\n$$"),
    "kramdown allows blanks": {**JEKYLL, "a.md": f"---\n---\n[a]({URL}#f(int, int))\n"},
    "role outside MyST": readme("See :ref:`tea`."),
}


@pytest.mark.parametrize("files", NOT_REPAIRED.values(), ids=NOT_REPAIRED)
def test_reported_but_not_repaired(repo, files):
    repo.stage(files)
    before = repo.snapshot()
    assert len(repo.check("--select", "link-syntax", "--fix").findings) == 1
    assert repo.snapshot() == before


@pytest.mark.parametrize("files", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_look_alike_is_left_alone(repo, files):
    assert repo.places(files, "link-syntax") == []


def test_repair_that_keeps_the_width_is_made_in_a_table(repo):
    table = "=============  ==\n{}   b\n=============  =="
    repo.stage(rst(table.format("{doc}`index`")))
    assert repo.check("--select", "link-syntax", "--fix").places == []
    assert repo.read("docs/index.rst") == page("Home", table.format(":doc:`index`"))


def test_message_says_what_is_shown_and_what_to_write(repo):
    repo.stage(rst(f"See `the\nshop <{URL}>`."))
    assert repo.run("check", "--select", "link-syntax").out.splitlines() == [
        f"docs/index.rst:4:5: link-malformed: '`the shop <{URL}>`' is shown as italic text, "
        "not as a link",
        f"  hint: write '`the shop <{URL}>`__'",
    ]


@pytest.mark.parametrize(
    ("files", "other", "rule"),
    [
        (rst("See :ref:`a`b."), "rstcheck", "link-malformed"),
        (rst(f"See `tea?`_.\n\n.. _`tea`: {URL}"), "rstcheck", "link-undefined"),
        (readme(f"(tea)[{URL}]"), "pymarkdown", "link-malformed"),
        (rst("See :doc:`index``."), "doc-links", "link-malformed"),
    ],
)
def test_defect_that_two_hooks_see_is_reported_once(repo, files, other, rule):
    [place] = repo.places(files, other)
    assert repo.places(files, f"{other},link-syntax") == [f"{place.split()[0]} {rule}"]


def test_new_label_makes_a_slip_of_an_address_in_an_untouched_page(repo):
    repo.commit(site("a", "b", a="See `it <brewing>`_."))
    repo.stage({"docs/b.rst": ".. _brewing:\n\n" + page("b")})
    assert repo.hook("link-syntax").places == ["docs/a.rst:4 link-malformed"]


def test_undefined_reference_in_a_directive_of_a_page_that_uses_references(repo):
    text = f"# Home\n\n[a][shop]\n\n```{{note}}\n[b][shop] [c][shops]\n```\n\n[shop]: {URL}\n"
    places = repo.places({**MYST, "docs/index.md": text}, "link-syntax")
    assert places == ["docs/index.md:6 link-undefined"]
