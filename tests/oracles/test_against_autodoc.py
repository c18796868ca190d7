"""After a random change to a package, code-refs reports what autodoc and mkdocstrings miss."""

import os
import re
import subprocess
import sys

from random_package import Package
from support import page

SEEDS = range(3)
ROLES = {"module": "mod", "class": "class", "function": "func", "method": "meth"}
# The build goes on after an object that it cannot collect, so that one run names them all.
MKDOCS = """
import sys
from mkdocs.__main__ import cli
from mkdocs.exceptions import PluginError
from mkdocstrings import AutoDocProcessor

def run(self, parent, blocks, run=AutoDocProcessor.run):
    try:
        run(self, parent, blocks)
    except PluginError as error:
        print(error, file=sys.stderr)

AutoDocProcessor.run = run
cli()
"""


def build(repo, package, *args):
    """In a process of its own, since autodoc imports the package."""
    path = {"PYTHONPATH": str(repo.root / package.root), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, *args],
        cwd=repo.root,
        env=os.environ | path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


def change(repo, package, docs):
    repo.commit(package.files() | docs)
    assert repo.check("--select", "code-refs").places == []
    repo.git("rm", "-rq", package.root + package.name)
    for _ in range(package.random.randint(1, 3)):
        package.change()
    repo.stage(package.files())
    return repo.hook("code-refs").findings


def sphinx_page(package):
    blocks = []
    for kind, name in package.names():
        module, short = re.fullmatch(r"(.*?)(?:\.((?:Pot|fire).*))?", name).groups()
        is_short = short and package.random.random() < 0.4
        blocks.append(f".. currentmodule:: {module if is_short else None}")
        written = short if is_short else name
        blocks += [f".. auto{kind}:: {written}", f"See :{ROLES[kind]}:`{written}`."]
    return page("Reference", *blocks)


def test_same_verdicts_as_autodoc(repo, tmp_path, seed):
    package = Package(seed)
    text = sphinx_page(package)
    conf = "extensions = ['sphinx.ext.autodoc']\n"
    findings = change(repo, package, {"docs/conf.py": conf, "docs/index.rst": text})

    def broken_lines():
        log = build(repo, package, "-m", "sphinx", "-nqEb", "dummy", "docs", tmp_path / "out")
        roles = [int(line) for line in re.findall(r"index\.rst:(\d+): WARNING: py:", log)]
        # autodoc gives no line, but each directive stands above the role that links to it.
        assert log.count("WARNING: autodoc: failed to import") == len(roles), log
        return sorted([*roles, *(line - 2 for line in roles)])

    assert [finding["line"] for finding in findings] == broken_lines()
    repo.run("code-refs", "--fix", "--", *repo.staged())
    repo.stage()
    left = repo.check("--select", "code-refs").findings
    rewritten = set(repo.read("docs/index.rst").split("\n")) - set(text.split("\n"))
    assert not any(line.endswith(f":: {f['target']}") for f in left for line in rewritten)


def test_same_verdicts_as_mkdocstrings(repo, tmp_path, seed):
    package = Package(seed)
    options = "{members: false, show_root_heading: true, show_source: false}"
    handler = f"{{python: {{paths: [./{package.root}], options: {options}}}}}"
    config = f"site_name: x\nplugins:\n  - mkdocstrings:\n      handlers: {handler}\n"
    text = "# Reference\n" + "".join(f"\n::: {n}\n\n[See][{n}]\n" for _, n in package.names())
    findings = change(repo, package, {"mkdocs.yml": config, "docs/index.md": text})

    log = build(repo, package, "-c", MKDOCS, "build", "-d", tmp_path / "out")
    missed = re.findall(r"(?m)(?:^Could not collect|cross-reference target) '(.*?)'", log)
    assert sorted(finding["target"] for finding in findings) == sorted(missed)
