"""Our addresses are the files that Sphinx writes, and --fix keeps the old ones alive."""

import io
import posixpath
import random
import re
from contextlib import closing
from urllib.parse import unquote

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from docs_hooks import settings
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from support import page

SEEDS = range(4)
FOLDERS = ["", "a/", "a/b/", "c/"]
KEEPERS = [
    {"docs/conf.py": "extensions = ['sphinx_reredirects']\nredirects = {\n 'old': 'P.html',\n}"},
    {"docs/conf.py": 'extensions = ["sphinx_reredirects"]\nredirects = {"old": "/P.html"}\n'},
    {"docs/conf.py": "extensions = ['sphinxext.rediraffe']\nrediraffe_redirects = {'old': 'P'}\n"},
    {
        "docs/conf.py": "extensions = ['sphinxext.rediraffe']\nrediraffe_redirects = 'moved.txt'\n",
        "docs/moved.txt": "old.rst P.rst\n",
    },
]
COMMON = "html_theme = 'basic'\nhtml_static_path = ['art']\nhtml_extra_path = ['extra']\n"
OWN_FILES = re.compile(r"_sources/|_static/(?!logo)|\.|genindex|search|objects\.inv|_rediraffe")


def random_site(rng, keeper):
    names = [
        "p0",
        *(f"{rng.choice(FOLDERS)}{rng.choice([f'p{n}', f'd{n}/index'])}" for n in (1, 2, 3)),
    ]
    files = {"docs/art/logo.svg": "<svg/>", "docs/extra/robots.txt": "x"}
    files["docs/index.rst"] = page("Home", ".. image:: art/logo.svg")
    for number, name in enumerate(names):
        other = rng.randrange(len(names))
        address = posixpath.relpath(f"/{names[other]}.html", posixpath.dirname("/" + name))
        own = [f"Line {n} of KEY{number}, and of no other page." for n in range(5)]
        link = f"`TO{other} <{address.replace(' ', '%20')}>`__"
        files[f"docs/{name}.rst"] = ":orphan:\n\n" + page("Title", *own, link)
    files |= {path: text.replace("P", "p0") for path, text in keeper.items()}
    return names, files | {"docs/conf.py": COMMON + files["docs/conf.py"]}


def built(repo, out, builder="html"):
    source, log = repo.root / "docs", io.StringIO()
    with patch_docutils(source), docutils_namespace():
        Sphinx(source, source, out, out / ".trees", builder, status=None, warning=log).build()
    files = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not OWN_FILES.match(name)}


def followed(files, start, address):
    """The page that a browser ends up at."""
    for _ in range(5):
        start = posixpath.normpath(posixpath.join("/", posixpath.dirname(start), unquote(address)))[
            1:
        ]
        redirect = re.search(r'http-equiv="refresh" content="0; url=([^"]*)"', files[start])
        if not redirect:
            return files[start]
        address = redirect[1]
    raise AssertionError("a loop")


def test_addresses_are_the_files_that_either_builder_writes(repo, tmp_path, seed):
    repo.commit(random_site(random.Random(seed), {"docs/conf.py": ""})[1])
    with closing(Change(str(repo.root))) as change:
        [site] = Project(change.tree, settings.load(change.tree)).sites
        ours = set(site.url_resolver.addresses)
    assert ours == {*built(repo, tmp_path / "html"), *built(repo, tmp_path / "dir", "dirhtml")}


def test_old_addresses_and_links_lead_to_their_pages_after_fix(repo, tmp_path, seed):
    rng = random.Random(seed)
    names, files = random_site(rng, KEEPERS[seed % len(KEEPERS)])
    repo.commit(files)
    assert repo.check().places == []
    for step, name in enumerate(rng.sample(names, 2)):
        repo.move(f"docs/{name}.rst", f"docs/{rng.choice([*FOLDERS, 'e f/'])}new{step}.rst")

    assert repo.check("--staged", "--fix", "--select", "doc-links,site-urls").places == []

    after = built(repo, tmp_path / "html")
    assert "KEY0" in followed(after, "", "old.html")
    for number, name in enumerate(names):
        assert f"KEY{number}" in followed(after, "", name + ".html")
    links = [
        (name, *link)
        for name, text in after.items()
        for link in re.findall(r'href="([^"]*)">TO(\d)', text)
    ]
    assert len(links) == len(names)
    for name, address, number in links:
        assert f"KEY{number}" in followed(after, name, address)
