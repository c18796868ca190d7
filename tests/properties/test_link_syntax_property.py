"""Working links and roles are damaged in each known way, in generated pages.

Every damage is reported, the undamaged page is not, and the real parser reads a repair as it read
the link at first.
"""

import json
import random
from itertools import pairwise
from textwrap import indent
from typing import NamedTuple

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import roles
from markdown_it import MarkdownIt
from mdit_py_plugins.myst_role import myst_role_plugin
from sphinx.util.docutils import docutils_namespace

from docs_hooks.markup.markdown import malformed_links as markdown_forms
from docs_hooks.markup.rst import malformed_links as rst_forms
from random_site import hanging
from support import run, write

SEEDS = range(12)
RST_LINK, RST_ROLE = "`TEXT <URL>`__", ":ROLE:`NAME`"
LINK, ROLE = "[TEXT](URL)", "{ROLE}`NAME`"


class Damage(NamedTuple):
    form: str
    sound: str
    damaged: str
    is_fixed: bool = False


RST = [
    Damage("no underscore", RST_LINK, "`TEXT <URL>`", True),
    Damage("no underscore", RST_LINK, "`TEXT <URL>_`", True),
    Damage("no underscore", RST_LINK, "`TEXT <URL>` _", True),
    Damage("no blank before the address", RST_LINK, "`TEXT<URL>`__", True),
    Damage("blank around the address", RST_LINK, "`TEXT <URL >`__"),
    Damage("blank around the address", RST_LINK, "`TEXT < URL>`__"),
    Damage("address is a target's name", "`TEXT <shop_>`__", "`TEXT <shop>`__", True),
    Damage("address is a label or title", "`TEXT <Title_>`__", "`TEXT <Title>`__"),
    Damage("address is a label or title", ":ref:`TEXT <far-label>`", "`TEXT <far-label>`__"),
    Damage("address is a source file", ":doc:`TEXT <far>`", "`TEXT <far.rst>`__"),
    Damage("doubled scheme", RST_LINK, "`TEXT <http://URL>`__", True),
    Damage("doubled scheme", ".. _TEXT: URL", ".. _TEXT: https:URL", True),
    Damage("no scheme", RST_LINK, "`TEXT <www.example.org>`__"),
    Damage("undefined target", "`Shop`_", "`Shops`_"),
    Damage("link never closed", RST_LINK, "`TEXT <URL>_ and `more`"),
    Damage("stray backtick", RST_LINK, "TEXT <URL>`__"),
    Damage("stray backtick", RST_LINK, "`TEXT` <URL>`__"),
    Damage("stray backtick", RST_LINK, "`TEXT <URL>`__s"),
    Damage("Markdown link", RST_LINK, LINK, True),
    Damage("MyST role", RST_ROLE, ROLE, True),
    Damage("no first colon", RST_ROLE, "ROLE:`NAME`", True),
    Damage("no first colon on the page's own role", ":issue:`NAME`", "issue:`NAME`"),
    Damage("no second colon", RST_ROLE, ":ROLE`NAME`", True),
    Damage("blank after the role", RST_ROLE, ":ROLE: `NAME`", True),
    Damage("doubled backticks", RST_ROLE, ":ROLE:``NAME``"),
    Damage("role with an underscore", RST_ROLE, ":ROLE:`NAME`_"),
    Damage("backtick before the role", RST_ROLE, "`:ROLE:`NAME`"),
    Damage("surplus backtick", RST_ROLE, ":ROLE:`NAME``"),
    Damage("role touches what is before it", RST_ROLE, "see:ROLE:`NAME`"),
    Damage("role never closed", RST_ROLE, ":ROLE:`NAME`s"),
    Damage("role never closed", RST_ROLE, ":ROLE:`NAME"),
    Damage("role never closed", RST_ROLE, ":ROLE:` NAME`"),
    Damage("role never closed", RST_ROLE, ":ROLE:``NAME`"),
    Damage("no backticks", RST_ROLE, ":ROLE:NAME"),
    Damage("no backticks on the page's own role", ":issue:`NAME`", ":issue:NAME"),
    Damage("only the end of a role", RST_ROLE, ":NAME`"),
    Damage("backtick before the role", RST_ROLE, "`:ROLE:`NAME``"),
    Damage("inside emphasis", RST_ROLE, "**see :ROLE:`NAME`**"),
    Damage("inside emphasis", RST_LINK, "*`TEXT <URL>`__*"),
]
MARKDOWN = [
    Damage("reStructuredText link", LINK, "`TEXT <URL>`_", True),
    Damage("reStructuredText link", LINK, "`TEXT <URL>`__", True),
    Damage("brackets reversed", LINK, "(TEXT)[URL]", True),
    Damage("brackets reversed", "见" + LINK, "见(TEXT)[URL]", True),
    Damage("blank before the address", '[TEXT](URL "Title")', '[TEXT] (URL "Title")', True),
    Damage("address in square brackets", LINK, "[TEXT][URL]", True),
    Damage("doubled parentheses", LINK, "[TEXT]((URL))", True),
    Damage("doubled scheme", LINK, "[TEXT](https:URL)", True),
    Damage("doubled scheme", LINK, "[TEXT](http://URL)", True),
    Damage("doubled scheme", "[TEXT]: URL", "[TEXT]: https:URL", True),
    Damage("address in quotes", LINK, "[TEXT]('URL')"),
    Damage("no scheme", LINK, "[TEXT](www.example.org/a)"),
    Damage("no scheme", LINK, "[TEXT](https//example.org/a)"),
    Damage("other brackets", LINK, "[TEXT]\uff08URL\uff09"),
    Damage("other brackets", LINK, "[TEXT](URL]"),
    Damage("blank before the address", LINK, "[TEXT] (URL)", True),
    Damage("no parentheses", LINK, "[TEXT]URL"),
    Damage("blank in the address", "[TEXT](#two-words)", "[TEXT](#two words)"),
    Damage("blank in the address", "![](a/b%20c.png)", "![](a/b c.png)"),
    Damage("parenthesis never closed", LINK, "[TEXT](URL"),
    Damage("quote never closed", "<div><a href='URL'>a</a></div>", "<div><a href='URL>a</a></div>"),
    Damage("quote never closed in a paragraph", "<a href='URL'>a</a>", "<a href='URL>a</a>"),
    Damage("undefined reference", "[TEXT][shop] [b][shop]", "[TEXT][shops] [b][shop]"),
    Damage("undefined footnote", "TEXT[^note]", "TEXT[^notes]"),
]
MYST = [
    Damage("reStructuredText role", ROLE, RST_ROLE, True),
    Damage("blank after the role", ROLE, "{ROLE} `NAME`", True),
    Damage("undefined reference without text", "[](NAME)", "[][NAME]"),
]
RST_PLACES = [
    lambda text: text,
    lambda text: ".. note::\n\n" + indent(text, "   "),
    lambda text: hanging(".. warning:: ", text, 3),
    lambda text: hanging("- ", text),
    lambda text: "Term\n" + indent(text, "   "),
    lambda text: "Intro.\n\n" + hanging(":Field: ", text, 3),
    lambda text: ".. list-table::\n\n" + indent(hanging("* ", hanging("- ", text)), "   "),
]
RST_INERT = [
    lambda text: "Shown::\n\n" + indent(text, "   "),
    lambda text: ".. code:: text\n\n" + indent(text, "   "),
    lambda text: "..\n" + indent(text, "   "),
]
PLACES = [lambda text: text, lambda text: hanging("- ", text), lambda text: indent(text, "> ")]
INERT = [lambda text: f"~~~\n{text}\n~~~", lambda text: f"<!--\n{text}\n-->"]
RST_TOP = ".. _shop: https://example.org/shop\n\nTitle\n=====\n\nSee :issue:`1`."
TOP = "# Title\n\n[shop]: https://example.org/shop\n\n[^note]: A note."


class Page(NamedTuple):
    sound: str
    damaged: str
    repaired: str
    lines: list[int]  # of the damages
    left: list[int]  # of those that have no certain repair
    links: set[tuple[str, str]]  # the text and the address, or role, of the others


def random_page(rng, top, damages, places, inert):
    texts = [[top] for _ in range(3)]
    lines, left, links = [], [], set()
    for number, damage in enumerate(rng.sample(damages, len(damages))):
        words = {
            "TEXT": rng.choice(["the shop", "spares", "Größe 2", "a well-made lid"]) + f"{number}",
            "URL": "https://example.org/" + rng.choice(["", "a_b/c.html", "p?x=1#y", "~a"]),
            "ROLE": rng.choice(["ref", "doc", "func", "py:meth"]),
            "NAME": rng.choice(["lid", "kettle.boil", "lid-care"]) + f"{number}",
        }
        before = rng.choice(["See ", "Ünder ", "A line.\nThen ", "(See "])
        frame = before + "{}" + rng.choice([" now.", ", too."])
        if damage.sound.startswith(("<div", ".. _")):
            frame = "{}"
        if damage.sound.endswith(": URL"):  # a definition, and then its use
            frame = "{}\n\n" + ("`TEXT`_" if damage.sound.startswith("..") else "[TEXT]")
        is_inert = rng.random() < 0.15
        place = rng.choice(inert if is_inert else places)
        block = place(frame.format("\0"))
        is_fixed = damage.is_fixed and not is_inert
        if not is_inert:
            lines.append("\n\n".join([*texts[0], block]).partition("\0")[0].count("\n") + 1)
            left += [] if is_fixed else lines[-1:]
        if is_fixed:
            address = words["URL"] if "URL" in damage.sound else "https://example.org/shop"
            is_role = "ROLE" in damage.sound
            links.add((words["NAME"], words["ROLE"]) if is_role else (words["TEXT"], address))
        forms = damage.sound, damage.damaged, damage.sound if is_fixed else damage.damaged
        for blocks, form in zip(texts, forms, strict=True):
            filled = block.replace("\0", form)
            for word, text in words.items():
                filled = filled.replace(word, text)
            blocks += [filled, "Text."]
    return Page(*("\n\n".join(blocks) + "\n" for blocks in texts), lines, left, links)


def rst_links(text):
    def role(name, _, content, *rest):
        return [nodes.reference(text=content, refuri=name)], []

    with docutils_namespace():
        for name in ("ref", "doc", "func", "py:meth", "issue"):
            roles.register_local_role(name, role)
        tree = publish_doctree(text, settings_overrides={"report_level": 5})
    return {(node.astext(), node.get("refuri")) for node in tree.findall(nodes.reference)}


def markdown_links(text):
    blocks = (
        MarkdownIt().use(myst_role_plugin).parse(text.replace("```{note}", "").replace("```", ""))
    )
    tokens = [token for block in blocks for token in block.children or ()]
    links = {(b.content, a.attrs["href"]) for a, b in pairwise(tokens) if a.type == "link_open"}
    return links | {(t.content, t.meta["name"]) for t in tokens if t.type == "myst_role"}


def check(root, name, page, links_in, save):
    def findings(text, *args):
        write(root, {name: save(text)})
        result = run(root, "link-syntax", "--format", "json", *args, name)
        return [finding["line"] for finding in result.findings]

    def in_file(lines):
        return [line + name.endswith(".ipynb") for line in lines]

    assert findings(page.sound) == []
    assert findings(page.damaged) == in_file(page.lines)
    assert findings(page.damaged, "--fix") == in_file(page.left)
    fixed = (root / name).read_bytes().decode()
    assert fixed == save(page.repaired)
    assert page.links <= links_in(page.repaired)
    assert not page.links & links_in(page.damaged)


def as_saved(rng):
    return rng.choice([str, str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])


def as_notebook(text):
    source = ",\n".join(json.dumps(line, ensure_ascii=False) for line in text.splitlines(True))
    return f'{{"cells": [{{"cell_type": "markdown", "source": [\n{source}\n]}}]}}\n'


def test_each_form_has_a_damage():
    assert {damage.form for damage in RST} == {form.name for form in rst_forms.FORMS}
    assert {d.form for d in MARKDOWN + MYST} == {form.name for form in markdown_forms.FORMS}


def test_restructuredtext(tmp_path, seed):
    rng = random.Random(seed)
    write(tmp_path, {"conf.py": "project = 'x'\n", "far.rst": ".. _far-label:\n\nFar\n===\n"})
    page = random_page(rng, RST_TOP, RST, RST_PLACES, RST_INERT)
    check(tmp_path, "index.rst", page, rst_links, as_saved(rng))


def test_markdown(tmp_path, seed):
    rng = random.Random(seed)
    page = random_page(rng, TOP, MARKDOWN, PLACES, INERT)
    check(tmp_path, "README.md", page, markdown_links, as_saved(rng))


def test_myst_and_its_notebooks(tmp_path, seed):
    rng = random.Random(seed)
    write(tmp_path, {"conf.py": "extensions = ['myst_nb']\n", "index.rst": "Home\n====\n"})
    page = random_page(rng, TOP, MARKDOWN + MYST, [*PLACES, "```{{note}}\n{}\n```".format], INERT)
    name, save = ("a.md", as_saved(rng)) if seed % 2 else ("a.ipynb", as_notebook)
    check(tmp_path, name, page, markdown_links, save)
