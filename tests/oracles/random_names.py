"""Small random Sphinx sites with labels, headings in several scripts, and links to both."""

import posixpath
import random
import re

from docutils.nodes import make_id
from myst_parser.mdit_to_docutils.base import default_slugify

from random_site import MYST_WRAPPERS, RST_WRAPPERS, fenced

LABELS = ["tea", "Green Tea", "green-tea", "green_tea", "pot:lid", "größe", "чай", "cup.2"]
TERMS = ["oolong", "Oolong", "first flush"]
# What a label may stand before. Only some of it has a title to lend to a link.
MARKED = [
    "Text.",
    "- An item.",
    ".. note:: Text.",
    ".. rubric:: Title",
    "Term\n   Text.",
    ".. code-block:: text\n\n   x",
    ".. code-block:: text\n   :caption: Title\n\n   x",
]
HEADINGS = [
    "Q & A",
    "1.2 Set-up",
    "Café größe",
    "a -- b",
    "🚀 Go",
    "हिन्दी",
    "安装 pip",
    "Кофе",
    "Go",
]
# An unknown directive may be an extension's, and may make anchors.
KNOWN_WRAPPERS = [wrap for wrap in RST_WRAPPERS if not re.search("nosuch|py:", wrap("x"))]
# An indented `(name)=` counts as a label, since extensions read such blocks as text.
FLUSH_WRAPPERS = [wrap for wrap in MYST_WRAPPERS if "Shown" not in wrap("x")]
CONF = """
extensions = ['myst_parser']
myst_heading_anchors = 6
myst_enable_extensions = ['colon_fence']
html_theme = 'basic'
html_use_index = html_copy_source = False
"""


class NamedSite:
    """Names come from small pools, so that some are missing and some are defined twice."""

    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        names = ["index", "a", "guide/b", "guide/c"]
        self.pages = [name + rng.choice([".rst", ".md"]) for name in names]
        self._links = 0
        self.is_closed = rng.random() < 0.8
        self.files = {page: self.page(page) for page in self.pages}
        self.files["conf.py"] = CONF if self.is_closed else "globals().update(dict())" + CONF
        listed = "\n   ".join(names[1:])
        self.files[self.pages[0]] += self._in_rst(self.pages[0], f".. toctree::\n\n   {listed}")
        marked = rng.choice(MARKED)
        self.files[self.pages[1]] += self._in_rst(
            self.pages[1], f":ref:`plain`\n\n.. _plain:\n\n{marked}"
        )

    @staticmethod
    def _in_rst(page, text):
        return "\n" + (text if page.endswith(".rst") else fenced("{eval-rst}", text)) + "\n"

    def page(self, page):
        rng, is_rst = self.random, page.endswith(".rst")
        blocks = ["Title\n=====" if is_rst else "# Title"]
        for heading in rng.choices(HEADINGS, k=4):
            if rng.random() < 0.25:
                blocks.append((".. _{}:" if is_rst else "({})=").format(rng.choice(LABELS)))
            blocks.append(f"{heading}\n{'-' * 20}" if is_rst else f"## {heading}")
            text = self._rst() if is_rst else self._myst()
            wrap = rng.choice([str, rng.choice(KNOWN_WRAPPERS if is_rst else FLUSH_WRAPPERS)])
            blocks += ["Words.", wrap(text), "Words.", self._anchor_link(page)]
        term, used = rng.choices(TERMS, k=2)
        glossary = self._in_rst(page, f".. glossary::\n\n   {term}\n      Text.")
        blocks.append(f":term:`{used}`" if is_rst else f"{{term}}`it <{used}>`")
        # A glossary makes anchors, so those of its page are not judged.
        blocks += [glossary] * (page in self.pages[2:])
        return "\n\n".join(blocks) + "\n"

    def _rst(self):
        label = self.random.choice(LABELS)
        uses = [f":ref:`it <{label}>`", f":ref:`a\nlong one <{label.upper()}>`"]
        others = [f".. _{label}:\n\nText.", ".. _shop: https://x.invalid", f"An _`{label}`."]
        uses += [":ref:`it <shop>`"] * (self.random.random() < 0.2)
        return self.random.choice([*uses, *uses, *others, f".. tip:: Text.\n   :name: {label}"])

    def _myst(self):
        label = self.random.choice(LABELS)
        uses = [f"{{ref}}`it <{label}>`", fenced("{eval-rst}", f":ref:`it <{label}>`")]
        others = [f"({label})=\nText.", fenced("{tip}", f":name: {label}\n\nText.")]
        return self.random.choice([*uses, *uses, *others])

    def _anchor_link(self, page):
        rng = self.random
        self._links += 1
        other, heading = rng.choice(self.pages[:2]), rng.choice(HEADINGS)
        path = posixpath.relpath(other, posixpath.dirname(page) or ".")
        if page.endswith(".rst"):
            return f"`t{self._links} <{path.rpartition('.')[0]}.html#{make_id(heading) or 'x'}>`__"
        slug = default_slugify(heading) if other.endswith(".md") else make_id(heading) or "x"
        return f"[t{self._links}]({path}#{slug})"
