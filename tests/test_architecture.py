"""docs/architecture.md is enough to write a generator from."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from docs_hooks.model import protocols
from support import PROJECT, Run, write

PAGE = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("part", ["Pages", "Links", "Urls", "Nav", "Labels"])
def test_it_names_every_member(part):
    rows = re.search(rf"(?m)^\| \**`{part}`\** \|(.*\n(?:\| \|.*\n)*)", PAGE)[1]
    members = {name for name in vars(getattr(protocols, part)) if not name.startswith("_")}
    assert set(re.findall(r"`(\w+)`", rows)) == members


def test_its_toy_generator_works(repo, tmp_path):
    package = shutil.copytree(PROJECT / "hooks/docs_hooks", tmp_path / "docs_hooks")
    registry, opening = package / "generators/registry.py", "GENERATORS = (\n"
    row = re.search(r"`(Generator\(.*?\))`", PAGE)[1]
    registry.write_text(registry.read_text().replace(opening, f"{opening}{row},\n"))
    write(package, {"generators/toy/__init__.py": re.search(r"(?s)```python\n(.*?)```", PAGE)[1]})

    def places(*options):
        command = [sys.executable, "-m", "docs_hooks", "check", "--format", "json", *options]
        env = {**os.environ, "PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, cwd=repo.root, env=env, capture_output=True, text=True)
        return Run(done.returncode, done.stdout, done.stderr).places

    pages = {"pages/index.md": "# Home\n\n[A](a.md#a)\n", "pages/a.md": "# A\n"}
    repo.commit({**pages, "toy.toml": 'menu = ["a.md"]\n'})
    repo.move("pages/a.md", "pages/b.md")
    assert places("--staged") == ["pages/index.md:3 link-missing", "toy.toml:1 toctree-missing"]
    assert places("--staged", "--fix") == []
    assert repo.read("toy.toml") == 'menu = ["b.md"]\n'
    repo.stage({"pages/b.md": "# B\n", "pages/c.md": "# C\n"})
    assert places() == ["pages/c.md:1 orphan", "pages/index.md:3 anchor-missing"]
