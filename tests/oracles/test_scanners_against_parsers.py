"""On random pages, the scanners read names as docutils, Sphinx and markdown-it do."""

import io
import random
import re
from textwrap import indent

import pytest
from docutils.core import publish_doctree
from markdown_it import MarkdownIt
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from docs_hooks.markup.markdown import definitions
from docs_hooks.markup.reference import Depth, Dialect, Kind
from docs_hooks.markup.scanning import scan
from random_site import fenced, grid, hanging
from support import CONF, run, write

SEEDS = range(2)
URL = "https://example.org/a"
RST, MYST = Dialect("rst"), Dialect("markdown", myst=True, colon_fence=True)

# In each of these tables, @ stands for a name of its own.
TARGETS = [
    *(f".. _@: {URL}", f".. _`@`: {URL}", f".. _@:\n   {URL}", f".. _bare-@:\n.. _@: {URL}"),
    *(f".. _bare-@:\n\n.. _@: {URL}", ".. _@:\n\nText.", ".. _@: Title_", "An _`@` here."),
    *(f"`@ <{URL}>`_", f"`@\n<{URL}>`_", "`<@>`_", f"`@ <{URL}>`__", "`a@ <@>`__"),
    *(".. [@] Cited.", ".. [#@] Noted.", ".. tip:: Text.\n   :name: @", ".. contents:: @"),
    *("@\n" + "-" * 20, "``@``\n" + "-" * 20, "~" * 20 + "\n  @\n" + "~" * 20, "Only @."),
]
RST_BLOCKS = [
    *("Title @\n" + "-" * 20, "One line.", "Two\nlines.", "*Stressed* words.", "``Code`` words."),
    *("term\n   Meaning.", "*term*\n   Meaning.", "``term``\n   Meaning.", "- item\n  more"),
    *("1. item\n   more", "#. item", ":field: value", "| line", ">>> 1", "Shown::\n\n   x"),
    *(".. rubric:: R", ".. note:: N.", ".. admonition:: A\n\n   N.", ".. image:: a.png"),
    *(".. figure:: a.png", ".. figure:: a.png\n\n   Caption", ".. figure:: a.png\n\n   ..\n\n   L"),
    *(".. figure:: a.png\n   :alt: a\n\n   Caption", ".. code-block:: c\n\n   x", grid("cell")),
    *(
        ".. code-block:: c\n   :caption: C\n\n   x",
        ".. code-block:: c\n   :caption:\n      C\n\n   x",
    ),
    *(".. list-table:: T\n\n   * - a", ".. list-table::\n\n   * - a", ".. math:: x"),
    *(".. A remark.\n\nTitle @\n" + "-" * 20, ".. index:: x\n\nTitle @\n" + "-" * 20),
    *(".. _also-@:\n\nTitle @\n" + "-" * 20, ".. rst-class:: a\n\nTitle @\n" + "-" * 20),
    *(
        "*Title* @\n" + "-" * 20,
        ".. note::\n\n   .. toctree::\n      :caption: C",
        ".. only:: html\n\n   Text.",
    ),
]
MYST_BLOCKS = [
    *("## Title", "Title\n-----", "One line.", "Two\nlines.", "term\n: Meaning.", "- item"),
    *("term\n\n: Meaning.", "term\n  : Meaning.", ":field: value", "Two line\ntitle\n---"),
    *("% remark\n## Title", "(also-@)=\n## Title", "| a |\n|---|\n| b |", "Text.\n## Title"),
    *(fenced("{figure} a.png", "Caption"), fenced("{note}", "N."), fenced("{rubric} R", "")),
]
NAMED = [
    *(".. note:: N.\n   :name: @", ".. image:: a.png\n   :name: @", ".. rubric:: R\n   :name: @"),
    *(".. figure:: a.png\n   :name: @", ".. figure:: a.png\n   :name: @\n\n   Caption"),
    *(".. code-block:: c\n   :name: @\n\n   x", ".. list-table:: T\n   :name: @\n\n   * - a"),
    *(".. code-block:: c\n   :name: @\n   :caption: C\n\n   x", ".. toctree::\n   :name: @"),
    *(".. literalinclude:: conf.py\n   :name: @\n   :caption:", ".. math:: x\n   :name: @"),
]
TERMS = ["@", "``@``", "*@* tea", "@ : key", "@\nalso @", "Tea  @", ".. @\n\n@"]
OBJECTS = [
    *(":func:`@`", ":py:meth:`~@`", ":class:`text <.@>`", ".. currentmodule:: @", ".. module:: @"),
    *(".. currentmodule:: None", ".. class:: @\n\n   :attr:`@.lid`", "::\n\n   :func:`@`"),
    ".. py:class:: @(size)\n   :module: clay\n\n   .. method:: pour()\n\n      :obj:`@`",
    ".. class:: @\n\n   .. exception:: Crack\n\n      :exc:`@`\n\n   :data:`@`",
]


def filled(rng, tables, prefix="n"):
    blocks = rng.sample(tables, len(tables))
    return [block.replace("@", f"{prefix}{number}x") for number, block in enumerate(blocks)]


def nested(rng, text):
    wraps = [str, str, lambda it: hanging("- ", it), lambda it: f".. tip::\n\n{indent(it, '  ')}"]
    return text if re.search(r"[-=~`]{20}|contents::", text) else rng.choice(wraps)(text)


def joined(title, blocks):
    return "\n\nWords.\n\n".join([title, *blocks]) + "\n"


def of_kind(text, dialect, *kinds):
    return [ref for ref in scan(text, dialect, Depth.ALL) if ref.kind in kinds]


@pytest.fixture
def built(tmp_path):
    """From a page's name and text to Sphinx's environment."""

    def build(name, text):
        conf = "extensions = ['myst_parser']\nmyst_enable_extensions = ['deflist', 'fieldlist']"
        write(tmp_path, {"conf.py": conf * name.endswith(".md"), "a.png": "", name: text})
        out = tmp_path / "_build"
        with patch_docutils(tmp_path), docutils_namespace():
            app = Sphinx(tmp_path, tmp_path, out, out, "dummy", status=None, warning=io.StringIO())
            app.build()
        return app.env

    return build


def test_only_a_target_that_docutils_lacks_is_undefined(tmp_path, seed):
    rng = random.Random(seed)
    blocks = [nested(rng, block) for block in filled(rng, TARGETS)]
    names = [f"n{number}x" for number in range(len(blocks))]
    text = joined("Title\n=====", [*blocks, *(f"See `{name}`_." for name in names)])
    write(tmp_path, {**CONF, "docs/index.rst": text})

    result = run(tmp_path, "check", "--select", "link-syntax", "--format", "json")

    known = publish_doctree(text, settings_overrides={"report_level": 5}).nameids
    undefined = {f["target"].strip("`_") for f in result.findings if f["rule"] == "link-undefined"}
    assert undefined == set(names) - set(known)


@pytest.mark.parametrize("syntax", ["rst", "md"])
def test_a_label_has_a_title_when_sphinx_finds_one(built, syntax, seed):
    rng = random.Random(seed)
    gap = rng.choice(["\n", "\n\n"])
    if syntax == "rst":
        blocks = filled(rng, [*(f".. _@:{gap}{block}" for block in RST_BLOCKS), *NAMED])
        text, dialect = joined("Title\n=====", [nested(rng, block) for block in blocks]), RST
    else:
        blocks = filled(rng, [f"(@)={gap}{block}" for block in MYST_BLOCKS])
        text, dialect = joined("# Title", blocks), MYST

    labels = of_kind(text, dialect, Kind.LABEL)

    domain = built(f"index.{syntax}", text).domains["std"]
    titled, untitled = (
        {ref.target for ref in labels if mark in ref.options} for mark in ("titled", "untitled")
    )
    assert titled
    assert titled <= domain.labels.keys()
    assert untitled
    assert not untitled & domain.labels.keys()


def test_same_terms_as_sphinx(built, seed):
    rng = random.Random(seed)
    entries = "\n\n".join(f"{term}\n   Meaning." for term in filled(rng, TERMS))
    text = joined("Title\n=====", [nested(rng, ".. glossary::\n\n" + indent(entries, "   "))])

    terms = {ref.target for ref in of_kind(text, RST, Kind.TERM)}

    objects = built("index.rst", text).domains["std"].objects
    assert terms == {name for sort, name in objects if sort == "term"}


def test_a_role_has_the_module_and_class_that_sphinx_gives_it(built, seed):
    rng = random.Random(seed)
    text = joined("Title\n=====", [nested(rng, block) for block in filled(rng, OBJECTS * 2)])

    roles = [ref for ref in of_kind(text, RST, Kind.OBJECT) if ref.options["form"] == "role"]

    uses = built("index.rst", text).get_doctree("index").findall(addnodes.pending_xref)
    assert [(r.target.lstrip("."), *map(r.options.get, ("module", "class"))) for r in roles] == [
        (use["reftarget"], use["py:module"], use["py:class"]) for use in uses
    ]


def test_shared_definitions_make_the_links_of_the_pasted_text(seed):
    rng = random.Random(seed)
    forms = [
        *("[text][@]", "[@]", "[@][]", "![text][@]", "![@]", "[*text*][@]", "[text][ @\n]"),
        *("`[@]`", "\\[@]", f"[@]({URL})", "[a [b] c][@]", "[![a](#)][@]", "[[@]]"),
        *("    [@]", "```\n[@]\n```", "> - [@]", "<!-- [@] -->", "[@][other]", "grid[0][@]"),
    ]
    page = joined("# Title", filled(rng, forms, "N"))
    shared = "".join(f"[n{number}x]: {number}.md\n" for number in range(len(forms)))
    dialect = Dialect("markdown", shares_definitions=True)

    uses = definitions.uses(scan(page, dialect, Depth.FILES))
    links = definitions.as_used(scan(shared, dialect, Depth.FILES), uses)

    html = MarkdownIt().render(f"{page}\n{shared}")
    found = re.findall(r'<(a|img) \w+="(\d+\.md)"', html)
    assert {("a" if ref.kind is Kind.LINK else "img", ref.target) for ref in links} == set(found)
