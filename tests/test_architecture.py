"""docs/architecture.md is enough to write a generator from."""

import re
import sys
from types import ModuleType

import pytest

from docs_hooks.generators import registry
from docs_hooks.model import protocols
from support import PROJECT

PAGE = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("part", ["Pages", "Links", "Urls", "Nav", "Labels"])
def test_it_names_every_member(part):
    rows = re.search(rf"(?m)^\| \**`{part}`\** \|(.*\n(?:\| \|.*\n)*)", PAGE)[1]
    members = {name for name in vars(getattr(protocols, part)) if not name.startswith("_")}
    assert set(re.findall(r"`(\w+)`", rows)) == members


def test_its_toy_generator_works(repo, monkeypatch):
    toy = ModuleType("docs_hooks.generators.toy")
    exec(re.search(r"(?s)```python\n(.*?)```", PAGE)[1], vars(toy))
    row = eval(re.search(r"`(Generator\(.*?\))`", PAGE)[1], vars(registry))
    monkeypatch.setitem(sys.modules, toy.__name__, toy)
    monkeypatch.setattr(registry, "GENERATORS", (*registry.GENERATORS, row))
    pages = {"pages/index.md": "# Home\n\n[A](a.md#a)\n", "pages/a.md": "# A\n"}
    repo.commit({**pages, "toy.toml": 'menu = ["a.md"]\n'})
    assert repo.check().places == []

    repo.move("pages/a.md", "pages/b.md")
    assert repo.check("--staged").places == ["pages/index.md:3 link-missing", "toy.toml:1 toctree-missing"]
    repo.check("--staged", "--fix")
    assert repo.read("toy.toml") == 'menu = ["b.md"]\n'
    assert repo.places({"pages/b.md": "# B\n", "pages/c.md": "# C\n"}) == [
        "pages/c.md:1 orphan",
        "pages/index.md:3 anchor-missing",
    ]
