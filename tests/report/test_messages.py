"""The whole message and hint of every rule."""

import re

import pytest

from docs_hooks.checks import HOOKS
from docs_hooks.headers.recognise import ASF_HEADER
from support import PROJECT, page, site, toctree

HEADER = "".join(f"# {line}".rstrip() + "\n" for line in ASF_HEADER.splitlines())
REDIRECTS = "extensions = ['sphinx_reredirects']\nredirects = {{'old': '{}.html'}}\n"
PUBLISHED = {**site("glaze"), "docs/conf.py": "html_baseurl = 'https://kiln.example.org/'\n"}


def listing(*entries, options=()):
    return {**site("glaze"), "docs/index.rst": page("Home", toctree(*entries, options=options))}


def saying(text, **files):
    return site("glaze", glaze=text) | {f"docs/{name}": "x\n" for name in files.values()}


# For each rule, a repository that breaks it once.
REPOSITORIES = {
    "header-missing": {"a.py": "print()\n"},
    "header-malformed": {"a.py": HEADER.replace("Version 2.0", "Version 3.0")},
    "header-foreign": {"a.py": "# Copyright (c) 2020 Kiln Works\n# MIT License\nprint()\n"},
    "toctree-missing": listing("glazes"),
    "toctree-excluded": listing("glaze") | {"docs/conf.py": "exclude_patterns = ['glaze.rst']\n"},
    "toctree-empty-glob": listing("glaze", "kilns/*", options=["glob"]),
    "toctree-duplicate": listing("glaze", "glaze"),
    "toctree-cycle": listing("glaze", "index"),
    "toctree-malformed": listing("glaze", options=["hiden"]),
    "orphan": site("glaze") | {"docs/kiln.rst": page()},
    "image-missing": saying(".. image:: Cone.png", image="cone.png"),
    "include-missing": saying(".. include:: parts.inc", part="part.inc"),
    "include-marker-missing": saying(".. include:: a.inc\n   :start-after: CUT", part="a.inc"),
    "link-missing": saying(":doc:`kiln`"),
    "label-missing": saying(".. _firing:\n\nFiring\n------\n\n:ref:`fireing`"),
    "label-duplicate": saying(".. _firing:\n\nOne\n---\n\n.. _firing:\n\nTwo\n---"),
    "anchor-missing": {"README.md": "# Firing\n\n[a](#fireing)\n"},
    "link-malformed": saying("See `the kiln <https://kiln.example.org>`."),
    "link-undefined": {
        "README.md": "[A][kilnshop] [b][kiln-shop].\n\n[kilnshop]: https://kiln.example.org\n"
    },
    "url-missing": PUBLISHED | {"a.py": "# https://kiln.example.org/glaze.html\n"},
    "redirect-missing": site("glaze") | {"docs/conf.py": REDIRECTS.format("index")},
    "redirect-broken": site("glaze") | {"docs/conf.py": REDIRECTS.format("kiln")},
    "address-duplicate": {
        "mkdocs.yml": "site_name: x\n",
        "docs/a.md": "# A\n",
        "docs/a/index.md": "# B\n",
    },
    "object-missing": saying(".. autofunction:: kiln.fires")
    | {
        "docs/conf.py": "extensions = ['sphinx.ext.autodoc']\n",
        "kiln/__init__.py": "def fire(): ...\n",
    },
    "path-missing": saying("Run ``tools/fire.sh``.")
    | {"tools/fire.sh": "fire\n", "tools/cool.sh": "cool\n"},
    "lines-shifted": saying(".. literalinclude:: ../fire.py\n   :lines: 2")
    | {"fire.py": "load()\nfire()\n"},
    "image-unused": saying("Text.", image="cone.png"),
    "rst-syntax": saying("Some **bold text."),
    "MD011": {"README.md": "(a)[https://kiln.example.org]\n"},
    "MD018": {"README.md": "#Firing\n"},
    "MD020": {"README.md": "#Firing#\n"},
    "MD039": {"README.md": "[ a ](https://kiln.example.org)\n"},
    "MD042": {"README.md": "[a]()\n"},
    "MD051": {"README.md": "# Firing\n\n[a](#fireing)\n"},
}
# The rules that only a change can break.
CHANGES = {
    "url-missing": lambda repo: repo.move("docs/glaze.rst", "docs/finish.rst"),
    "redirect-missing": lambda repo: repo.move("docs/glaze.rst", "docs/finish.rst"),
    "path-missing": lambda repo: repo.move("tools/fire.sh", "tools/burn.sh"),
    "lines-shifted": lambda repo: repo.stage({"fire.py": "dry()\nload()\nfire()\n"}),
}
HOOK_OF = {rule: hook.id for hook in HOOKS.values() for rule in hook.rules}
# Each finding as it is printed, by its rule.
REPORTS = {
    report.split(": ")[1]: report
    for report in re.findall(r".+\n(?: .+\n)?", (PROJECT / "tests/messages.txt").read_text())
}


@pytest.mark.parametrize("rule", HOOK_OF)
def test_report(repo, rule):
    repo.commit(REPOSITORIES[rule])
    if rule in CHANGES:
        CHANGES[rule](repo)
    result = repo.run("check", "--select", HOOK_OF[rule], *["--staged"] * (rule in CHANGES))
    assert result.out == REPORTS.get(rule)
