"""Small random Sphinx sites, in reStructuredText and MyST, with live and inert references."""

import posixpath
import random
from textwrap import indent

FOLDERS = ["", "guide/", "guide/deep/", "old/"]


def hanging(marker, text, width=None):
    """`text` starting on the marker's line."""
    first, _, rest = text.partition("\n")
    return f"{marker}{first}\n{indent(rest, ' ' * (width or len(marker)))}".rstrip()


def grid(text):
    lines = text.split("\n")
    width = max(map(len, lines))
    border = f"+------+-{'-' * width}-+"
    rows = (f"| {'side' if n == 0 else '':4} | {line:{width}} |" for n, line in enumerate(lines))
    return "\n".join([border, *rows, border])


def simple_table(text):
    border = "====  " + "=" * max(map(len, text.split("\n")))
    return "\n".join([border, "one   plain", "", hanging("two   ", text), border])


def fenced(opening, body, mark="`"):
    fence = mark * 3
    while fence in body:
        fence += mark
    return f"{fence}{opening}\n{body}\n{fence}"


RST_WRAPPERS = [
    lambda text: ".. note::\n\n" + indent(text, "   "),
    lambda text: hanging(".. warning:: ", text, 3),
    lambda text: ".. only:: latex\n\n" + indent(text, "    "),
    lambda text: ".. container:: box\n\n" + indent(text, "  "),
    lambda text: ".. admonition:: Title\n   :class: tip\n\n" + indent(text, "   "),
    lambda text: ".. versionadded:: 1.0\n\n" + indent(text, "   "),
    lambda text: ".. py:function:: f()\n   :no-index:\n\n" + indent(text, "   "),
    lambda text: ".. list-table::\n\n" + indent(hanging("* ", hanging("- ", text)), "   "),
    lambda text: hanging("- ", text),
    lambda text: hanging("*   ", "Item.\n\n" + text),
    lambda text: hanging("#. ", text) + "\n#. Next.",
    lambda text: hanging("(a) ", text),
    lambda text: "Intro.\n\n" + hanging(":Field: ", text, 3),
    lambda text: hanging("--flag  ", text),
    lambda text: hanging(".. [#] ", text, 3),
    lambda text: "Term\n" + indent(text, "   "),
    lambda text: "Term::\n" + indent(text, "   "),
    lambda text: "Quoted:\n\n" + indent(text, "    "),
    lambda text: "Quoted:\n\n" + indent("Words.\n\n" + hanging("--flag  ", text), "  "),
    lambda text: ".. epigraph::\n\n" + indent("Words.\n\n" + hanging("-- ", text), "   "),
    lambda text: "..\n\n" + indent(text, "   "),
    lambda text: ".. _label:\n" + text,
    grid,
    simple_table,
    lambda text: "Shown::\n\n" + indent(text, "   "),
    lambda text: "Two lines\nand then::\n" + indent(text, "   "),
    lambda text: "::\n\n" + indent(text, " "),
    lambda text: "Unindented::\n\n" + text,
    lambda text: ".. code-block:: text\n\n" + indent(text, "   "),
    lambda text: ".. parsed-literal::\n\n" + indent(text, "   "),
    lambda text: ".. raw:: html\n\n" + indent(text, "   "),
    lambda text: ".. nosuchthing::\n\n" + indent(text, "   "),
    lambda text: ".. A remark.\n\n" + indent(text, "   "),
    lambda text: "..\n" + indent(text, "   "),
    lambda text: ".. note:\n\n" + indent(text, "   "),
    lambda text: "Glued to\n" + text,
    lambda text: ">>> shown()\n" + text,
]
MYST_WRAPPERS = [
    lambda text: fenced("{note}", text),
    lambda text: fenced("{admonition} Title", ":class: tip\n\n" + text, "~"),
    lambda text: fenced("{only} latex", text),
    lambda text: fenced("{tip}", "\n" + text, ":"),
    lambda text: hanging("- ", text),
    lambda text: hanging("1. ", "Item.\n\n" + text),
    lambda text: indent(text, "> ", lambda _: True),
    lambda text: fenced("text", text),
    lambda text: fenced("{code-block} text", text),
    lambda text: "Shown:\n\n" + indent(text, "    "),
    lambda text: f"<!--\n{text}\n-->",
    lambda text: indent(text, "% "),
]


class RandomSite:
    """Each missing target has a name of its own, so that two reports can be compared by it."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.has_myst = rng.random() < 0.35
        self._count, self._written = 0, "ok.py"
        suffixes = [".rst", ".md"] if self.has_myst else [".rst"]
        names = ["index", *(f"{rng.choice(FOLDERS)}p{n}" for n in range(rng.randint(1, 5)))]
        self.pages = {name: rng.choice(suffixes) for name in names}
        self.files = {"docs/conf.py": self._conf(), "docs/img/ok.png": "", "docs/ok.py": "x = 1\n"}
        for name, suffix in self.pages.items():
            self.files[f"docs/{name}{suffix}"] = self.page(name, suffix)

    def _conf(self):
        patterns = self.random.choice([[], [], [], ["old"], ["old/**"], ["**/p1.*"]])
        conf = f"exclude_patterns = {patterns}\n"
        if self.random.random() < 0.2:
            conf += (
                "import pathlib\n(pathlib.Path(__file__).parent / 'readme.txt').write_text('A')\n"
            )
            self._written = "readme.txt"
        if self.has_myst:
            conf += "extensions = ['myst_parser']\nmyst_enable_extensions = ['colon_fence']\n"
        return conf

    def _unique(self):
        self._count += 1
        return f"gone{self._count}x"

    def _path(self, page, existing, suffix=""):
        rng = self.random
        path = existing if rng.random() < 0.55 else rng.choice(FOLDERS) + self._unique() + suffix
        relative = posixpath.relpath("/" + path, "/" + posixpath.dirname(page))
        return rng.choice(["/" + path, relative, relative])

    def page(self, name, suffix):
        rng = self.random
        if suffix == ".md":
            top = rng.choice(["", "", "", "---\norphan: true\n---\n"]) + "# Title"
            blocks = [self._myst(name, 0) for _ in range(rng.randint(0, 3))]
        else:
            lead = rng.choice(
                ["", "", ".. A remark.\n\n", ".. highlight:: c\n\n", ".. index:: a\n\n"]
            )
            top = lead + rng.choice(["", "", "", ":orphan:\n\n"]) + "Title\n====="
            blocks = [self._rst(name, 0) for _ in range(rng.randint(0, 4))]
        text = "\n\n".join([top, *blocks]) + "\n"
        return text.replace("\n", "\r\n") if rng.random() < 0.1 else text

    def _entries(self, page):
        rng, entries = self.random, []
        for _ in range(rng.randint(1, 3)):
            name = self._path(page, rng.choice(list(self.pages)[1:]))
            forms = [
                name,
                name,
                name,
                name + ".rst",
                f"A title <{name}>",
                "self",
                "https://x.invalid",
            ]
            entries.append(
                rng.choice([*forms, rng.choice(["*", "**", "guide/*", "/guide/**", "p?"])])
            )
        slip = rng.choice(["{}"] * 12 + ["  {}", "{}  "])
        return "\n".join([*entries[:-1], slip.format(entries[-1])])

    def _include(self, page, depth, write, suffix):
        """The argument and options of an include of a new fragment."""
        name = f"parts/{self._unique().replace('gone', 'part')}{suffix}"
        first, second = write(page, depth + 2), write(page, depth + 2)
        self.files[f"docs/{name}"] = f"{first}\n\nCUT\n\n{second}\n"
        option = self.random.choice(["", "", ":start-after: CUT", ":end-before: CUT", ":literal:"])
        return self._path(page, name, suffix), option

    def _rst(self, page, depth):
        rng = self.random
        if depth < 3 and rng.random() < 0.55:
            inner = "\n\n".join(self._rst(page, depth + 1) for _ in range(rng.randint(1, 2)))
            return rng.choice(RST_WRAPPERS)(inner)
        image = self._path(page, "img/ok.png", ".png")
        doc = self._path(page, rng.choice(list(self.pages)))
        if depth < 3 and rng.random() < 0.12:
            return ".. include:: {}\n   {}".format(
                *self._include(page, depth, self._rst, ".inc")
            ).strip()
        options = rng.choice(
            ["", "", "   :glob:\n", "   :glob:\n   :maxdepth: 2\n", "   :depth: 1\n"]
        )
        gap = rng.choice(["\n", "\n", "\n", ""])
        toctree = f".. toctree::\n{options}{gap}{indent(self._entries(page), '   ')}"
        return rng.choice(
            [
                toctree,
                toctree,
                toctree,
                f".. image:: {image}",
                f".. image::\n   {image}\n   :alt: Text",
                f".. figure:: {image}\n\n   See :doc:`{doc}`.",
                f"See :doc:`{doc}` and\n:doc:`the rest <{self._unique()}>`.",
                f"Not ``:doc:`{doc}``` nor *:doc:`{self._unique()}` here*.",
                f"| Get :download:`{self._path(page, 'ok.py', '.py')}`.",
                f".. literalinclude:: {self._path(page, 'ok.py', '.py')}",
                f".. literalinclude:: /ok.py\n   :lines: {rng.choice(['1', '1-', '7-9', '1,8'])}",
                f".. include:: /{self._written}",
                "Plain words.",
            ]
        )

    def _myst(self, page, depth):
        rng = self.random
        if depth < 3 and rng.random() < 0.5:
            return rng.choice(MYST_WRAPPERS)(self._myst(page, depth + 1))
        image = self._path(page, "img/ok.png", ".png")
        name = rng.choice(list(self.pages))
        if depth < 3 and rng.random() < 0.12:
            path, option = self._include(page, depth, self._myst, ".inc")
            return fenced(f"{{include}} {path}", option)
        options = rng.choice(["", ":glob:\n", "---\nglob:\n---\n", ":hidden:\n\n"])
        return rng.choice(
            [
                fenced("{toctree}", options + self._entries(page)),
                fenced("{toctree}", options + self._entries(page)),
                fenced("{eval-rst}", f".. image:: {image}"),
                fenced(f"{{figure}} {image}", "A caption."),
                f"Look: ![alt]({image} 'Title') and `![no]({self._unique()}.png)`.",
                f"See [this]({self._path(page, name + self.pages[name], '.md')}).",
                f"See [this]({self._path(page, name)}/).",
                f"See {{doc}}`{self._path(page, name)}`.",
                "Plain words.",
            ]
        )
