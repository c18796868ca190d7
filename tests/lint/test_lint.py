"""The rstcheck and pymarkdown hooks."""

import http.server
import multiprocessing
import os
import subprocess
import sys
import threading
import time

import pytest

from docs_hooks.base import limits
from docs_hooks.lint import pool
from support import CONF, MYST, page, site


@pytest.fixture(autouse=True, params=sorted({"spawn", pool._CONTEXT.get_start_method()}))
def start_method(request, monkeypatch):
    """macOS and Windows spawn their workers."""
    monkeypatch.setattr(pool, "_CONTEXT", multiprocessing.get_context(request.param))


def messages(repo, files, hook):
    repo.stage(files)
    result = repo.check("--select", hook)
    assert result.err == ""
    return [
        (f["line"], f["rule"] if hook == "pymarkdown" else f["message"]) for f in result.findings
    ]


def test_rstcheck_knows_the_site(repo):
    body = """|release|, |logo|, |part|, shared_, inner_ and :ref:`a`, :pep:`8#x`, :mine:`b`.

.. include:: part.inc

.. only:: html

   .. _inner: https://x.invalid

.. note::
   :collapsible:

   Not ``[a](b.md)``, and a citation from another page: [FAR]_.

.. |r| replace:: :ref:`a`

.. class:: Thing

.. code-block:: python
   :caption: Unfinished

   def f(
"""
    files = {
        "docs/conf.py": "source_suffix = '.txt'\nrst_epilog = '.. |logo| replace:: L'\n",
        "docs/index.txt": page("Home", body, "|unknown|"),
        "docs/part.inc": ".. |part| replace:: |logo|\n.. _shared: https://x.invalid\n",
    }
    assert messages(repo, files, "rstcheck") == [
        (27, 'Undefined substitution referenced: "unknown".')
    ]


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (".. ntoe:: Text", "Did you mean 'note'?"),
        (".. tocktree::", "Did you mean 'toctree'?"),
        (".. warning: Text", "Did you mean 'warning:: '?"),
        (".. image::a.png", "Did you mean 'image:: '?"),
        (".. code-block:: python\n   x = 1", "maximum 1 argument"),
        (".. image:: a.png\n   :widht: 1", 'unknown option: "widht"'),
        ("An anonymous link__.", "Anonymous hyperlink mismatch"),
        ("word " * 3000 + "*open", "start-string without end-string"),
        ("See [this](a.md).", "Markdown style"),
    ],
    ids=lambda value: value[:20],
)
def test_rstcheck_reports(repo, text, part):
    files = {
        **CONF,
        "docs/index.rst": page("Home", text),
        "docutils.conf": "[general]\nreport_level: 5\n",
    }
    [(_, message)] = messages(repo, files, "rstcheck")
    assert part in message


def test_rstcheck_accepts_a_near_name_that_the_site_defines(repo):
    files = {"docs/conf.py": "def setup(app):\n  app.add_directive('notes', N)\n"}
    assert messages(repo, {**files, "docs/index.rst": page("H", ".. notes:: A")}, "rstcheck") == []


def test_own_rstcheck_config_replaces_the_defaults(repo):
    text = page("Long title", ".. code-block:: json\n\n   {,}").replace("=" * 10, "=" * 5)
    assert [line for line, _ in messages(repo, {"README.rst": text}, "rstcheck")] == [2]
    config = {".rstcheck.cfg": "[rstcheck]\nignore_messages = Title underline\n"}
    assert [message[:6] for _, message in messages(repo, config, "rstcheck")] == ["(json)"]


@pytest.mark.parametrize("config", [{}, {".rstcheck.cfg": "[rstcheck]\nignore_languages = json\n"}])
def test_nothing_is_fetched_or_compiled(repo, tmp_path, monkeypatch, config):
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    for tool in ("gcc", "g++", "bash"):
        (tmp_path / tool).write_text(f"#!/bin/sh\necho > {tmp_path}/ran\n")
        (tmp_path / tool).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a"
        fetching = f".. raw:: html\n   :url: {url}\n\n.. CSV-table::\n   :url: {url}"
        code = [f".. code-block:: {language}\n\n   ((" for language in ("c", "cpp", "bash")]
        nested = ".. code-block:: rst\n\n   " + fetching.replace("\n", "\n   ")
        files = {"README.rst": page("R", fetching, nested, *code), "README.md": f"![]({url})\n"}
        places = repo.places({**files, **config}, "rstcheck,pymarkdown")
        server.shutdown()
    assert (places, requests, (tmp_path / "ran").exists()) == ([], [], False)


def test_pymarkdown_defaults(repo):
    text = """---
# A licence line

title: T
---
<!-- A licence comment -->
# Über C#

(reversed)[https://x.invalid] but f(x)[0] and `(a)[b.md]`

#Heading

#123 is an issue.

## Closed#

[ padded](a.md) [empty]() [](){#set} [top](#)

## Own {#own}

[a](#über-c) [b](#own) [c](#set) [d](#L10) <a name="e"></a>[e](#e)
[dead](#nowhere)

```
#Shown [a](#nowhere)
```
"""
    expected = [
        (9, "MD011"),
        (11, "MD018"),
        (15, "MD020"),
        (17, "MD039"),
        (17, "MD042"),
        (22, "MD051"),
    ]
    assert messages(repo, {"README.md": "\ufeff" + text}, "pymarkdown") == expected


def test_pymarkdown_knows_myst_labels_and_liquid(repo):
    files = {
        **MYST,
        "docs/index.md": "[a](#far-label) [b](#pkg.Thing)\n\n% [c](#in-comment)\n\n"
        "[d](#no-label)\n",
        "docs/far.md": "(far-label)=\n# Far\n",
        "site/_config.yml": "",
        "site/p.md": "---\n---\n[a]({{ page.url }}) [{{ page.title }}](#top)\n",
    }
    assert messages(repo, files, "pymarkdown") == [(5, "MD051")]


def test_pymarkdown_gets_through_a_long_table(repo):
    rows = "".join(f"| [row {n}](#title) | text |\n" for n in range(2000))
    files = {"README.md": f"# Title\n\n| a | b |\n|---|---|\n{rows}| [x](#dead) | |\n"}
    assert messages(repo, files, "pymarkdown") == [(2005, "MD051")]


def test_pymarkdown_refuses_a_text_with_too_much_markup(repo):
    repo.stage({"README.md": "|\n" * limits.MARKDOWN_MARKS})
    result = repo.run("check", "--select", "pymarkdown")
    assert (result.status, result.err.count("error: README.md")) == (2, 1)


def test_own_pymarkdown_config_replaces_the_defaults(repo):
    files = {
        "pyproject.toml": "[tool.pymarkdown]\nplugins.md051.enabled = false\n",
        "README.md": "---\na: 1\n---\n\n# R\n\n[a](#dead)\n\n" + "word " * 20 + "end\n",
    }
    assert messages(repo, files, "pymarkdown") == [(9, "MD013")]


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        (".pymarkdown", '{"plugins": {"additional_paths": "rules"}}', 2),
        (".pymarkdown", "{PLUGINS: {'additional\\u005fpaths': ['rules'],}} // JSON5", 2),
        (".pymarkdown.yml", "a: &a {Additional_Paths: rules}\nplugins: {<<: *a}\n", 2),
        (".pymarkdown.yaml", "plugins.additional_paths: rules\n", 0),
        ("pyproject.toml", '[tool]\npymarkdown.plugins.additional_paths = "rules"\n', 2),
        ("pyproject.toml", '[tool."pymarkdown"]\nplugins.additional_paths = "rules"\n', 2),
    ],
)
def test_pymarkdown_plugins_from_the_repository_never_run(repo, tmp_path, name, text, status):
    plugin = f"open({os.fspath(tmp_path / 'ran')!r}, 'w')\n"
    repo.stage({name: text, "a.md": "# A\n", "rules/extra_rule.py": plugin})
    result = repo.run("check", "--select", "pymarkdown")
    assert (result.status, (tmp_path / "ran").exists()) == (status, False)
    assert ("additional_paths" in result.err) == bool(status)


def test_configuration_comes_from_the_judged_tree(repo):
    repo.commit({".pymarkdown": "{}", ".rstcheck.cfg": "[rstcheck]\nignore_messages = Inline\n"})
    repo.stage({"a.md": "Text.\n", "a.rst": page("A", "*open")})
    repo.write({".pymarkdown": '{"plugins": {"additional_paths": "a"}}', ".rstcheck.cfg": ""})
    assert repo.check("--staged", "--select", "pymarkdown,rstcheck").places == ["a.md:1 MD041"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (".pymarkdown.yaml", "# " + "x" * 2**21, "over the size limit of 2 MiB"),
        (".pymarkdown.yaml", "a: !!python/name:os.system", "cannot be parsed"),
        (".pymarkdown", "[1]", "must hold a table"),
        (".pymarkdown", "{", "cannot be parsed"),
        (".rstcheck.cfg", "[rstcheck]\nreport_level = loud\n", "rstcheck cannot read it"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_configuration_is_one_clear_error(repo, name, text, cause):
    repo.stage({name: text, "a.md": "# A\n", "a.rst": page()})
    result = repo.run("check", "--select", "pymarkdown,rstcheck")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert result.err.startswith(f"error: {name}")
    assert cause in result.err


def test_workers_import_nothing_from_the_repository(repo, tmp_path):
    module = f"open({os.fspath(tmp_path / 'ran')!r}, 'w')\n"
    names = ("signal", "multiprocessing", "docutils", "pymarkdown", "pydantic")
    repo.stage({f"{name}.py": module for name in names})
    files = {"a.md": "#Title\n", "a.rst": page("A", "*open")}
    assert repo.places(files, "pymarkdown,rstcheck") == ["a.md:1 MD018", "a.rst:4 rst-syntax"]
    assert not (tmp_path / "ran").exists()


def test_crash_names_the_file_and_the_rest_are_checked(repo):
    deep = "".join(" " * n + "- a\n\n" for n in range(0, 600, 2))
    repo.stage({"a.rst": deep, "b.rst": page("B", "*open")})
    result = repo.check("--select", "rstcheck")
    assert (result.status, result.places) == (2, ["b.rst:4 rst-syntax"])
    assert "a.rst was not checked: rstcheck crashed on it (RecursionError" in result.err


def stall_or_die(task):
    if task == "die":
        os._exit(1)
    time.sleep(600 if task == "stall" else 0)
    return [task]


def test_pool_outlives_a_stall_and_a_death(tmp_path):
    tasks = {"a": "stall", "b": "die", "c": "done"}
    stalled, died, done = pool.lint_all("tool", stall_or_die, tasks, os.fspath(tmp_path), 5)
    assert (stalled.path, died.path, done) == ("a", "b", "done")
    assert "took over 5 s" in stalled.cause
    assert "its process died" in died.cause


def test_other_hooks_import_neither_library(repo):
    repo.stage({**site("a", a=".. image:: gone.png"), "README.md": "[a](gone.md)\n"})
    hooks = "asf-license-header,toctree-refs,orphan-docs,image-paths,doc-links,unused-images"
    code = (
        f"from docs_hooks.cli import *; main(['check', '--select', '{hooks}']); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=repo.root, capture_output=True, text=True, check=True
    )
    packages = {name.partition(".")[0] for name in done.stdout.splitlines()[-1].split()}
    assert "pyromark" in packages
    assert not packages & {"rstcheck", "rstcheck_core", "pymarkdown"}
