"""On random packages and galleries, the references that are judged are those that Sphinx reads."""

import random
import re
from itertools import count
from textwrap import indent

import pytest

from sphinx_build import build
from support import page, run, write

SEEDS = range(8)
MEMBERS = ["", ":members:", ":members:", ":members:\n:private-members:"]


class Code:
    """Every reference is dead, and has a name of its own."""

    def __init__(self, seed):
        self.random, self._numbers = random.Random(seed), count()
        self.package = f"kiln{seed}"  # a module is imported only once in a process

    def reference(self):
        forms = [":ref:`{}`", ":doc:`{}`", ":doc:`it </{}>`", "``:ref:`{}```"]
        return "See " + self.random.choice(forms).format(f"gone{next(self._numbers)}x") + "."

    def module(self):
        def method(name):
            docstring = f'"""Text.\n\n{self.reference()}\n"""'
            return indent(f"def {name}(self):\n{indent(docstring, '    ')}", "    ")

        exports = self.random.choice(["", "__all__ = ['Oven', 'fire']", "__all__ = ['Base']"])
        blocks = [
            f'"""{self.reference()}"""\n{exports}',
            f'class Base:\n    """{self.reference()}"""\n{method("cool")}',
            f'class Oven(Base):\n    """{self.reference()}"""\n{method("heat")}\n{method("_vent")}',
            f'def fire():\n    """{self.reference()}"""\n    # {self.reference()}\n    return 1',
            f'def _glaze():\n    """{self.reference()}"""',
        ]
        return "\n\n".join(blocks) + "\n"

    def directive(self):
        rng, top = self.random, self.package
        of_class = [*MEMBERS, ":members: heat", ":members:\n:inherited-members:"]
        of_module = [
            *MEMBERS,
            ":members:\n:exclude-members: fire",
            ":members:\n:ignore-module-all:",
        ]
        head, options = rng.choice(
            [
                (f"automodule:: {top}.ovens", rng.choice(of_module)),
                (f"automodule:: {top}", rng.choice([*MEMBERS, ":members:\n:imported-members:"])),
                (f"autoclass:: {top}{rng.choice(['', '.ovens'])}.Oven", rng.choice(of_class)),
                (f"automethod:: {top}.ovens.Oven.heat", ""),
                (f"currentmodule:: {top}.ovens\n\n.. autofunction:: fire", ""),
                (f"autosummary::\n   :toctree:\n\n   {top}.ovens.fire", ""),
            ]
        )
        return f".. {head}\n{indent(options, '   ')}"

    def files(self):
        exports = self.random.choice(["", "__all__ = ['Oven']"])
        return {
            f"src/{self.package}/__init__.py": f"from .ovens import Oven\n{exports}\n",
            f"src/{self.package}/ovens.py": self.module(),
        }

    def script(self):
        blocks = [f'"""\nTitle\n=====\n\n{self.reference()}\n"""']
        for _ in range(3):
            mark = self.random.choice(["# %%\n", "#%%\n", "#" * 30 + "\n", "", "x = 1\n"])
            blocks.append(f"{mark}# {self.reference()}")
        return "\n\n".join(blocks) + "\n"


def ours_and_sphinxs(tmp_path, files):
    root = tmp_path / "site"
    write(root, files)
    findings = run(root, "check", "--format", "json", "--select", "cross-refs,doc-links").findings

    _, log = build(root / "docs", tmp_path / "out")
    warned = set(re.findall(r"(?:undefined label|unknown document): '/?(\w+)'", log))
    for finding in findings:
        line = files[finding["path"]].split("\n")[finding["line"] - 1]
        assert line[finding["column"] - 1 :].startswith(finding["target"])
    return {finding["target"].lstrip("/") for finding in findings}, warned


STRICT = {".docs-hooks.toml": "[cross-refs]\noutside-labels = []\n"}


def test_autodoc(tmp_path, monkeypatch, seed):
    code = Code(seed)
    monkeypatch.syspath_prepend(tmp_path / "site/src")
    defaults = code.random.choice(["{}", "{}", "{'members': True}"])
    conf = "extensions = ['sphinx.ext.autodoc', 'sphinx.ext.autosummary']\n"
    files = {
        "docs/conf.py": f"{conf}autodoc_default_options = {defaults}\n",
        "docs/index.rst": page("Home", code.directive(), code.directive()),
    }
    ours, warned = ours_and_sphinxs(tmp_path, files | code.files() | STRICT)
    assert ours == warned


def test_gallery(tmp_path, seed):
    pytest.importorskip("sphinx_gallery")
    code = Code(seed)
    settings = {"examples_dirs": "../demos", "gallery_dirs": "shown", "plot_gallery": "False"}
    settings |= {"image_scrapers": (), "reset_modules": (), "ignore_pattern": r"helper\.py"}
    conf = f"extensions = ['sphinx_gallery.gen_gallery']\nsphinx_gallery_conf = {settings}\n"
    scripts = ["plot_a.py", "helper.py", "more/plot_b.py", "no_header/plot_c.py"]
    files = {
        "docs/conf.py": conf,
        "docs/index.rst": page("Home", ":ref:`sphx_glr_shown_more_plot_b.py`"),
        **{f"demos/{name}": code.script() for name in scripts},
        **{f"demos/{it}README.rst": page("Demos", code.reference()) for it in ("", "more/")},
    }
    ours, warned = ours_and_sphinxs(tmp_path, files | STRICT)
    # A relative name leads into the folder that the build fills, where any page may be.
    relative = set(re.findall(r":doc:`(\w+)`", "".join(files.values())))
    assert ours == warned - relative
