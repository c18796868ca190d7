"""The released Python names, and judging without the command line."""

import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

from docs_hooks import settings
from docs_hooks.checks import HOOKS, Hook
from docs_hooks.checks.check import Check
from docs_hooks.facts.probe import Probe
from docs_hooks.finding import Finding
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run.judging import Run
from support import page, site

FILES = {**site("a", "b"), "docs/lost.rst": page()}


def test_check_takes_a_project_and_a_focus(repo):
    repo.commit(FILES)
    with closing(Change(str(repo.root))) as change:
        project = Project(change.tree, settings.load(change.tree))
        [finding] = HOOKS["orphan-docs"].load().run(project, None, thorough=False)
    assert isinstance(finding, Finding)
    assert finding[:5] == ("docs/lost.rst", 1, 1, "orphan", "")


def is_forbidden(text):
    return "forbidden" in text


def test_check_is_asked_about_every_file_once_its_probe_answers_otherwise(
    repo, monkeypatch, capsys
):
    asked, probe = [], Probe(is_forbidden, bool)

    def check(project, focus, thorough):
        asked.append(focus)
        if project.ask(probe, "tool.py"):
            yield Finding("docs/b.rst", 1, 1, "own-rule", "", "tool.py says so")

    monkeypatch.setitem(
        sys.modules, "docs_hooks.checks.own", SimpleNamespace(CHECK=Check(check, probes=[probe]))
    )
    repo.commit({**FILES, "tool.py": "x = 1\n"})
    repo.stage({"tool.py": "forbidden = 1\n"})
    with closing(Change(str(repo.root))) as change:
        outcome = Run(
            change, [Hook("own", "own", "", {"own-rule": ""})], {"tool.py"}, is_change=True
        ).judge()
    assert [finding.place for finding in outcome.findings] == [("docs/b.rst", 1, 1, "own-rule", "")]
    assert asked == [None, {"docs/b.rst"}]  # the tree now, and then the one before
    assert capsys.readouterr() == ("", "")


def test_module_runs_as_a_command():
    command = [sys.executable, "-m", "docs_hooks", "--version"]
    assert subprocess.check_output(command, text=True).startswith("docs-hooks ")
