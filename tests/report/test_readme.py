"""The README's terminal sessions, typed into a real repository."""

import os
import re
import subprocess
from contextlib import suppress

from test_blocked_commits import Contributor, on_the_path

from support import PROJECT, page, toctree

FILES = {
    "docs/conf.py": "extensions = ['sphinx.ext.autodoc']\n",
    "docs/index.rst": page("Pottery", toctree("install", "guide/api")),
    "docs/install.rst": page("Install", ".. image:: img/steps.svg"),
    "docs/guide/api.rst": page(
        "API", "First :doc:`../install` it.", ".. autoclass:: pottery.fire.Kiln"
    ),
    "docs/img/steps.svg": "<svg/>\n",
    "pottery/__init__.py": "",
    "pottery/fire.py": "class Kiln:\n    def fire(self, pot):\n        return pot\n",
}


def in_a_terminal(command, folder):
    ours, theirs = os.openpty()
    with subprocess.Popen(command, shell=True, cwd=folder, stdout=theirs, stderr=theirs):
        os.close(theirs)
        screen = b""
        with suppress(OSError):  # Linux's way of saying that the other end has closed
            while data := os.read(ours, 4096):
                screen += data
    os.close(ours)
    return re.sub(r"\x1b\[[\d;]*m|\r", "", screen.decode())


def test_each_command_prints_what_is_shown(repo, tmp_path, monkeypatch):
    on_the_path(tmp_path, monkeypatch)
    monkeypatch.setenv("TERM", "xterm")
    Contributor(repo, "pre-commit").set_up(["docs-hooks"], FILES)
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    shown = "".join(re.findall(r"(?s)```console\n(.*?)```", readme))
    commands = re.findall(r"(?m)^\$ (.*)", shown)
    typed = "".join(f"$ {command}\n{in_a_terminal(command, repo.root)}" for command in commands)
    assert len(commands) == 7
    assert re.sub("\n+", "\n", typed) == re.sub("\n+", "\n", shown)
