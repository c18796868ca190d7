"""Small sound sites for each renderer, whose pages link to one another's sections."""

import posixpath
import random
from dataclasses import dataclass

from myst_parser.mdit_to_docutils.base import default_slugify

OPEN = "intersphinx_mapping = {'other': ('https://other.example/', None)}\n"
MYST = "extensions = ['myst_parser', 'sphinx.ext.intersphinx']\nmyst_heading_anchors = 2\n"
CONFIGS = {
    "closed sphinx": {"docs/conf.py": MYST},
    "open sphinx": {"docs/conf.py": MYST + OPEN},
    "mkdocs": {"mkdocs.yml": "site_name: x\n"},
    "jekyll": {"docs/_config.yml": "title: x\n"},
    "plain": {},
}
WORDS = ["Green tea", "Pots, lids", "Größe", "Чай", "安装 pip", "`boil()`", "Set-up"]


@dataclass(eq=False)
class Section:
    page: str
    number: int
    heading: str
    label: str


class RandomSections:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.kind = list(CONFIGS)[seed % len(CONFIGS)]
        self.is_sphinx = "sphinx" in self.kind
        suffixes = [".md", ".rst"] if self.is_sphinx else [".md"]
        names = ("index", "a", "guide/b", "guide/c")
        self.pages = [f"docs/{name}{rng.choice(suffixes)}" for name in names]
        self._count = 0
        self.sections = [self._section(page) for page in self.pages for _ in range(3)]
        # Each is a page, the section that it names, and whether it does so by the label.
        self.links = [self._link(page) for page in self.pages for _ in range(4)]

    def _section(self, page):
        self._count += 1
        words = WORDS if page.endswith(".md") else WORDS[:2]
        heading = f"{self.random.choice(words)} n{self._count}"
        label = self.random.choice(["part-{}", "Part {}", "teil_{}"]).format(self._count)
        return Section(page, self._count, heading, label)

    def _link(self, page):
        section = self.random.choice(self.sections)
        has_rst = page.endswith(".rst") or section.page.endswith(".rst")
        return page, section, self.is_sphinx and (has_rst or self.random.random() < 0.5)

    def rename(self, section, *, label):
        new = self._section(section.page)
        section.label, section.heading = (
            (new.label, section.heading) if label else (section.label, new.heading)
        )

    def _slug(self, heading):
        if self.kind == "mkdocs":
            from markdown.extensions.toc import slugify

            return slugify(heading, "-")
        return default_slugify(heading)

    def written(self, page, section, by_label):
        if by_label:
            return (":ref:`it <{}>`" if page.endswith(".rst") else "{{ref}}`{}`").format(
                section.label
            )
        path = posixpath.relpath(section.page, posixpath.dirname(page))
        path = path.replace(".md", ".html") if self.kind == "jekyll" else path
        return f"[it]({path * (section.page != page)}#{self._slug(section.heading)})"

    def links_in(self, page):
        return [self.written(*link) for link in self.links if link[0] == page]

    def text(self, page, links=None):
        is_rst = page.endswith(".rst")
        top = "Title\n=====" if is_rst else "---\n---\n" * (self.kind == "jekyll") + "# Title"
        blocks = [top, *(links or self.links_in(page))]
        for section in (it for it in self.sections if it.page == page):
            blocks += [(".. _{}:" if is_rst else "({})=").format(section.label)] * self.is_sphinx
            blocks.append(f"{section.heading}\n{'-' * 30}" if is_rst else f"## {section.heading}")
            blocks.append(f"What only section {section.number} has to say.")
        return "\n\n".join(blocks) + "\n"

    def files(self, links=None):
        """With `links`, each page keeps those, whatever has become of the sections."""
        texts = {page: self.text(page, links and links[page]) for page in self.pages}
        return CONFIGS[self.kind] | texts
