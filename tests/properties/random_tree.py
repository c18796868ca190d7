"""Small sound trees for each renderer, which know every reference that they hold.

They also have whatever makes a full run cautious: ignore rules, build scripts, generated pages.
"""

import posixpath
import random
from typing import NamedTuple

FOLDERS = ["docs", "docs/a", "docs/a/b", "docs/c"]
SETTINGS = ".docs-hooks.toml"
CONFIGS = {
    "sphinx": {"docs/conf.py": "extensions = ['myst_parser']\nhtml_static_path = ['_static']\n"},
    "mkdocs": {"mkdocs.yml": "site_name: x\nplugins:\n  - gen-files:\n      scripts: [gen.py]\n"},
    "jekyll": {"docs/_config.yml": "title: x\n"},
    "plain": {},
}
TOPS = {"sphinx": "---\norphan: true\n---\n# Title", "jekyll": "---\n---\n# Title"}
# For each renderer: the kind of file that a form names, and the form.
FORMS = {
    "sphinx": [
        ("page", "[a]({relative})"),
        ("page", "{{doc}}`/{stem}`"),
        ("image", "![a]({relative})"),
        ("image", "```{{image}} /{inside}\n```"),
        ("code", "```{{literalinclude}} {relative}\n```"),
    ],
    "mkdocs": [
        ("page", "[a]({relative})"),
        ("page", "[a](/{stem}/)"),
        ("image", "![a]({relative})"),
        ("image", "![a](/{inside})"),
        ("image", '<img src="../{relative}">'),
        ("code", "[a]({relative})"),
    ],
    "jekyll": [
        ("page", "[a]({{% link {inside} %}})"),
        ("page", "[a](/{stem}.html)"),
        ("image", "![a]({{{{ '/{inside}' | relative_url }}}})"),
        ("image", '<img src="{{{{ site.baseurl }}}}/{inside}">'),
        ("image", "![a]({{{{ site.cdn }}}}/{inside})"),
        ("code", "[a](/{inside})"),
    ],
    "plain": [
        ("page", "[a]({relative})"),
        ("page", "[a](/docs/{inside})"),
        ("image", '<img src="{relative}">'),
        ("code", "[a]({relative})"),
    ],
}
# Each excuses a file that is absent, and none excuses the change that takes one away.
CAUTIONS = [
    {"docs/.gitignore": "a/\n"},
    {"docs/Makefile": "html:\n\tmake-pages --into docs/c --and docs/a/b\n"},
    {"publish.sh": "cp NEWS.md docs/news.md\n"},
    {SETTINGS: "generated = ['docs/cli/']\n"},
    {SETTINGS: "exclude = ['docs/notes.md']\n"},
]
# References to files that only those excuse.
GENERATED = ["[a](news.md)", "[a](cli/run.md)", "![a](a/made.png)", "![a](/made/plot.png)"]


class Reference(NamedTuple):
    page: str
    file: str
    form: str

    def written(self):
        inside = self.file.removeprefix("docs/")
        relative = posixpath.relpath(self.file, posixpath.dirname(self.page))
        return self.form.format(inside=inside, relative=relative, stem=inside.rpartition(".")[0])


class RandomTree:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.kind = list(CONFIGS)[seed % len(CONFIGS)]
        self.pages = [f"{rng.choice(FOLDERS)}/p{n}.md" for n in range(4)]
        pools = {
            "page": self.pages,
            "image": [f"{rng.choice([*FOLDERS, 'docs/art'])}/i{n}.png" for n in range(3)],
            "code": [f"{rng.choice(FOLDERS)}/s{n}.txt" for n in range(2)],
        }
        self.references = [
            Reference(page, rng.choice([file for file in pools[kind] if file != page]), form)
            for page in self.pages
            for kind, form in rng.sample(FORMS[self.kind], 3)
        ]
        self.files = {file: f"content of {file}\n" for file in pools["image"] + pools["code"]}
        self.files |= {page: self.text(page) for page in [*self.pages, "docs/index.md"]}
        self.files |= CONFIGS[self.kind]
        for caution in rng.sample(CAUTIONS, rng.randint(0, 3)):
            self.files |= caution

    def text(self, page, *more):
        name = posixpath.basename(page)
        own = [f"Line {n} of what only {name} has to say, at some length." for n in range(6)]
        links = [ref.written() for ref in self.references if ref.page == page]
        return "\n\n".join([TOPS.get(self.kind, "# Title"), *own, *links, *more]) + "\n"
