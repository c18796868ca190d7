"""Each generator builds the same titles and visible text before and after header `--fix`."""

import os
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from random_includes import random_site

from support import needs, page, toctree

SEEDS = range(1)
BLOCKS = ("table", "tr", "ul", "ol", "li", "pre", "blockquote")
SPHINX = {
    "docs/conf.py": "extensions = ['myst_parser']\ntemplates_path = ['_templates']\n",
    "docs/_templates/layout.html": '{% extends "!layout.html" %}\n'
    "{% block footer %}F{% endblock %}",
    "docs/index.rst": page("Home", toctree("faq", "matter"), ".. include:: part.rst"),
    "docs/part.rst": "  An indented quotation.\n",
    "docs/alone.rst": ":orphan:\n\n" + page("Alone"),
    "docs/faq.md": "# Common questions\n\nNone yet.\n",
    "docs/matter.md": "---\norphan: true\n---\n# With matter\n",
}
MKDOCS = {
    "mkdocs.yml": "site_name: Kettle\nmarkdown_extensions: [pymdownx.snippets]\n",
    "README.md": "# Read me first\n\nText.\n",
    "docs/index.md": "Welcome home\n============\nText.\n",
    "docs/faq.md": "\n# Common questions\nNone yet.\n",
    "docs/bare.md": "# Only a title",
    "docs/code.md": "# Code at once\r\n\r\n    x = 1\r\n",
    "docs/matter.md": "---\nhide: [toc]\n---\n\n# Below matter\n",
    "docs/titled.md": "---\ntitle: Given\n---\n# Other\n",
    "docs/meta.md": "Status: new\n\n# Below metadata\n",
    "docs/defined.md": "[home]: index.md\n\n# Below a definition\n",
    "docs/none.md": "No heading.\n\n# Late\n",
    "docs/snippet.md": '--8<-- "docs/faq.md"\n',
}
JEKYLL = {
    "_config.yml": "title: Kettle\n",
    "_layouts/default.html": "<!DOCTYPE html>\n<title>{{ page.title }}</title>"
    "v{% include version.html %}.{{ content }}",
    "_includes/version.html": "1",
    "_posts/2020-01-01-news.md": "---\nlayout: default\ntitle: News\n---\nFirst words.\n\nMore.\n",
    "index.md": "---\nlayout: default\ntitle: Home\n---\n# Hello\n\n"
    "{% for post in site.posts %}{{ post.excerpt }}{% endfor %}\n",
    "plain.html": "<!DOCTYPE html>\n<title>Plain</title>\n",
}
HUGO = {
    "hugo.toml": 'baseURL = "https://example.org/"\n[markup.goldmark.renderer]\nunsafe = true\n',
    "layouts/_default/baseof.html": '<title>{{ .Title }}</title>{{ block "main" . }}{{ end }}',
    "layouts/_default/single.html": '{{ define "main" }}{{ .Content }}{{ end }}\n',
    "layouts/_default/list.html": '\n{{ define "main" }}{{ range .Pages }}'
    "{{ .Summary | truncate 40 }}{{ end }}{{ end }}\n",
    "layouts/shortcodes/version.html": "1.0",
    "layouts/shortcodes/spaced.html": " and",
    "content/a.md": "---\ntitle: In YAML\n---\n```\nx=={{< version >}}{{< spaced >}}\n```\n",
    "content/b.md": '+++\ntitle = "In TOML"\n+++\nText.\n',
    "content/c.md": '{\n  "title": "In JSON", "summary": "Short."\n}\n\nText.\n',
    "content/d.md": "No front matter.\n",
}
MDBOOK = {
    "book.toml": '[book]\ntitle = "Kettle"\n',
    "src/SUMMARY.md": "# Summary\n\n- [First](a.md)\n- [Second](b.md)\n",
    "src/a.md": "# First chapter\n\n{{#include part.md}}\n",
    "src/b.md": "    indented code\n",
    "src/part.md": "A part.\n",
}
DOCUSAURUS = {
    "package.json": "{}\n",
    "docusaurus.config.js": "module.exports = {title: 'K', url: 'https://example.org',"
    " baseUrl: '/', presets: [['classic', {docs: {routeBasePath: '/'}, blog: false}]]};\n",
    "docs/index.md": "# Welcome home\n\nText.\n",
    "docs/faq.mdx": "import Part from './_part.mdx';\n\n# Common questions\n\n<Part />\n",
    "docs/_part.mdx": "A part.\n",
    "docs/matter.md": "---\nslug: /first\n---\n\n# With matter\n",
}
NODE_MODULES = os.environ.get("DOCUSAURUS_MODULES", "")
SITES = [
    pytest.param(SPHINX, [sys.executable, "-m", "sphinx", "-qEW", "docs"], id="sphinx"),
    pytest.param(MKDOCS, [sys.executable, "-m", "mkdocs", "build", "-qd"], id="mkdocs"),
    pytest.param(JEKYLL, ["jekyll", "build", "-q", "-d"], id="jekyll", marks=needs("jekyll")),
    pytest.param(HUGO, ["hugo", "--quiet", "-d"], id="hugo", marks=needs("hugo")),
    pytest.param(MDBOOK, ["mdbook", "build", "-d"], id="mdbook", marks=needs("mdbook")),
    pytest.param(
        DOCUSAURUS,
        [f"{NODE_MODULES}/.bin/docusaurus", "build", "--no-minify", "--out-dir"],
        id="docusaurus",
        marks=pytest.mark.skipif(not NODE_MODULES, reason="DOCUSAURUS_MODULES is not set"),
    ),
]


class Reader(HTMLParser):
    """The title, description, blocks and words; the lines too, where they are preformatted."""

    def __init__(self, file):
        super().__init__()
        self.text, self._is_code, self._is_hidden = "", False, False
        self.feed(file.read_text(encoding="utf-8"))
        self.words = self.text.split()

    def handle_starttag(self, tag, attributes):
        self._is_code |= tag == "pre"
        self.text += f" <{tag}> " if tag in BLOCKS else " " * (tag in ("p", "h1"))
        self._is_hidden = tag in ("script", "style")
        if ("name", "description") in attributes:
            self.text += f" {dict(attributes).get('content')} "

    def handle_endtag(self, tag):
        self._is_code &= tag != "pre"
        self._is_hidden = False
        self.text += " " * (tag == "title")

    def handle_data(self, data):
        if not self._is_hidden:
            self.text += repr(data) if self._is_code else data


def built(repo, command, name):
    copy = Path(shutil.copytree(repo.root, repo.root.with_name(name)))
    if "docusaurus" in command[0]:
        (copy / "node_modules").mkdir()  # its own, since the bundler keeps a cache there
        for package in Path(NODE_MODULES).glob("[!.]*"):
            (copy / "node_modules" / package.name).symlink_to(package)
    out = repo.root.with_name(f"{name}-out")
    done = subprocess.run([*command, out], cwd=copy, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    pages = {str(file.relative_to(out)): Reader(file).words for file in out.rglob("*.html")}
    data = (file for name in ("search.json", "feed.xml", "map.xml") for file in out.glob(name))
    return pages | {file.name: file.read_text() for file in data}


@pytest.mark.parametrize(("files", "command"), SITES)
def test_headers_change_nothing_that_a_reader_sees(repo, files, command):
    repo.commit(files)
    before = built(repo, command, "before")
    assert repo.check("--select", "asf-license-header", "--fix").findings == []
    assert [name for name in files if "Licensed to the" not in repo.read(name)] == [
        name for name in files if name.endswith(".json")
    ]
    assert repo.check("--select", "asf-license-header").status == 0
    assert any(before.values())
    assert built(repo, command, "after") == before


@pytest.mark.parametrize(
    ("generator", "command"),
    [pytest.param(it.id, it.values[1], id=it.id, marks=it.marks) for it in SITES[:-1]],
)
def test_headers_keep_every_view_in_random_sites(repo, generator, command, seed):
    files = random_site(generator, seed)
    repo.commit(files)
    before = built(repo, command, "before")

    left = repo.check("--select", "asf-license-header", "--fix").findings

    assert built(repo, command, "after") == before
    unstamped = {name for name in files if "Licensed to the" not in repo.read(name)}
    assert {finding["path"] for finding in left} == unstamped
    assert all("is included at" in f["hint"] or "JSON" in f["hint"] for f in left)
    assert unstamped < files.keys()
