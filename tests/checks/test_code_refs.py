"""code-refs blocks the change to the code that breaks a page, and repairs the page."""

import pytest

from docs_hooks.code.definitions import definitions
from support import CONF, MYST, page

OVEN = 'class Oven:\n    def heat(self):\n        return "hot"\n'
FIRE = 'def fire():\n    return "lit"\n'
PACKAGE = {"kiln/__init__.py": "", "kiln/oven.py": OVEN + FIRE}
MKDOCS = {"mkdocs.yml": "site_name: x\nplugins: [mkdocstrings]\n"}
SNIPPETS = {"mkdocs.yml": "site_name: x\nmarkdown_extensions: [pymdownx.snippets]\n"}
SAMPLE = "".join(f"step({n})\n" for n in range(1, 9))


def change(repo, before, after):
    """The targets that the commit is blocked for. None deletes a file."""
    repo.commit(before)
    for name in (name for name, text in after.items() if text is None):
        repo.git("rm", "-q", name)
    repo.stage({name: text for name, text in after.items() if text is not None})
    return [finding["target"] for finding in repo.hook("code-refs").findings]


def fixed(repo, name):
    """The file after --fix. A second run must find nothing to do."""
    repo.run("code-refs", "--fix", "--", *repo.staged())
    repo.stage()
    assert repo.hook("code-refs").findings == []
    return repo.read(name)


def sphinx(*blocks):
    return CONF | {"docs/index.rst": page("Home", *blocks)}


@pytest.mark.parametrize(
    ("files", "name", "is_absent"),
    [
        ({}, "kiln.oven.Oven.heat", False),
        ({}, "kiln.oven.Oven.cool", True),
        ({}, "kiln.stove.Oven.heat", True),
        ({}, "numpy.ndarray.nothing", False),
        ({"kiln/a.py": "from .oven import Oven as B\nclass C(B): ..."}, "kiln.a.C.heat", False),
        ({"kiln/a.py": "from .oven import Oven as B\nclass C(B): ..."}, "kiln.a.C.cool", True),
        ({"kiln/a.py": "import click\nclass C(click.Group): ..."}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "class C(dict): ..."}, "kiln.a.C.items", False),
        ({"kiln/a.py": "class C(dict): ..."}, "kiln.a.C.cool", True),
        ({"kiln/a.py": "@magic\nclass C: ..."}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "class C: ...\nC.cool = print"}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "from .oven import *"}, "kiln.a.Oven.heat", False),
        ({"kiln/a.py": "from numpy import *"}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "globals().update(made())"}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "print 'old or new syntax'"}, "kiln.a.C.cool", False),
        ({"kiln/a.py": "from ._native import C"}, "kiln.a.C.cool", False),
        ({"kiln/a.pyi": "class B: ..."}, "kiln.a.C.cool", False),
        ({"kiln/a.pyx": "cdef class C: pass"}, "kiln.a.C.cool", False),
        ({"setup.py": "Extension('kiln.native')"}, "kiln.native.C.cool", False),
        ({".docs-hooks.toml": "generated = ['kiln/a.py']"}, "kiln.a.C.cool", False),
        ({"kiln/__init__.py": "def __getattr__(name): ..."}, "kiln.oven.Oven.cool", True),
        ({"kiln/a.py": "from . import oven\noven.Oven.cool = f"}, "kiln.oven.Oven.cool", False),
        ({"kiln/a.py": "class Oven:\n    cool = f"}, "kiln.oven.Oven.cool", True),
        ({"examples/flask/__init__.py": ""}, "flask.Flask.run", False),
    ],
)
def test_a_full_run_reports_only_what_is_certainly_absent(repo, files, name, is_absent):
    docs = sphinx(f".. automethod:: {name}", f"A link is left alone: :meth:`{name}`.")
    expected = ["docs/index.rst:4 object-missing"] if is_absent else []
    assert repo.places(PACKAGE | files | docs, "code-refs") == expected


LAZY = "def __getattr__(name):\n    return load(name, {})\n"
FOREIGN = "import click\nclass Oven(click.Group):\n"


@pytest.mark.parametrize(
    ("old", "new", "other", "is_lost"),
    [
        (FIRE, "", {}, True),
        (FIRE, "from .more import fire\n", {"kiln/more.py": FIRE}, False),
        (FIRE, "from flames import fire\n", {}, False),
        (FIRE, "fire = made()\n", {}, False),
        (FIRE, "", {"kiln/__init__.py": "from . import oven\noven.fire = made()\n"}, False),
        (FIRE, "def (:\n", {}, False),
        (FIRE, LAZY, {}, False),
        (FIRE + LAZY, LAZY, {}, True),
        (FIRE + LAZY, LAZY.replace("{}", "{'fire': 1}"), {}, False),
        (FIRE + LAZY, LAZY, {"native/bind.cc": 'm.def("fire", fire);'}, False),
        (FIRE, None, {"kiln/oven.pyx": FIRE}, False),
        (FIRE, None, {"kiln/__init__.py": None}, True),
        (FIRE, None, {"kiln/__init__.py": None, "requirements.txt": "kiln>=2\n"}, False),
    ],
)
def test_a_change_is_blamed_unless_it_may_supply_the_name(repo, old, new, other, is_lost):
    docs = sphinx(".. autofunction:: kiln.oven.fire", "See :func:`kiln.oven.fire`.")
    found = change(repo, PACKAGE | docs | {"kiln/oven.py": old}, {"kiln/oven.py": new} | other)
    assert found == ["kiln.oven.fire"] * 2 * is_lost


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([".. currentmodule:: kiln.oven", ":class:`Oven`, :meth:`Oven.heat`"], "Oven Oven.heat"),
        ([":class:`.Oven` and :func:`.fire`"], ".Oven"),
        ([".. autoclass:: kiln.oven.Oven\n   :members: heat"], "kiln.oven.Oven"),
        ([".. currentmodule:: kiln", ".. autosummary::\n\n   ~oven.Oven"], "oven.Oven"),
        ([".. py:class:: kiln.oven.Oven", ":class:`kiln.oven.Oven` is described above."], ""),
        ([":class:`!kiln.oven.Oven`, ``kiln.oven.Oven`` and :class:`Oven`"], ""),
        (["A sample::", "   .. autoclass:: kiln.oven.Oven"], ""),
    ],
)
def test_forms_of_a_name(repo, blocks, expected):
    assert change(repo, PACKAGE | sphinx(*blocks), {"kiln/oven.py": FIRE}) == expected.split()


@pytest.mark.parametrize(
    ("config", "text", "count"),
    [
        (MYST, "{py:class}`kiln.oven.Oven`", 1),
        (MYST, "```{eval-rst}\n.. autoclass:: kiln.oven.Oven\n```", 1),
        (MKDOCS, "## ::: kiln.oven.Oven\n    options:\n      members: []", 1),
        (MKDOCS, "[An oven][kiln.oven.Oven] and [`kiln.oven.Oven`][]", 2),
        (MKDOCS, "[An oven][kiln.oven.Oven]\n\n[kiln.oven.Oven]: https://example.org", 0),
        (MKDOCS, "```\n::: kiln.oven.Oven\n```\n\n<!--\n::: kiln.oven.Oven\n-->", 0),
        (MKDOCS, "::: kiln.oven.Oven\n    handler: crystal", 0),
        (SNIPPETS, "::: kiln.oven.Oven", 0),
    ],
)
def test_forms_of_a_name_in_markdown(repo, config, text, count):
    docs = config | {"docs/index.md": f"# Home\n\n{text}\n"}
    assert change(repo, PACKAGE | docs, {"kiln/oven.py": FIRE}) == ["kiln.oven.Oven"] * count


def test_a_name_with_a_leading_dot_may_be_inherited(repo):
    split = OVEN.replace("Oven", "Box") + "class Oven(Box): ...\n"
    assert change(repo, PACKAGE | sphinx(":meth:`.Oven.heat`"), {"kiln/oven.py": split}) == []


def test_a_page_may_say_what_was_removed(repo):
    role = ":class:`kiln.oven.Oven` in ``kiln/oven.py``"
    before = PACKAGE | sphinx() | {"docs/changelog.rst": page("Changes", f"Added {role}.")}
    before["docs/migration.rst"] = page("Migration", f"Stop using {role}.")
    assert change(repo, before, {"kiln/oven.py": None} | sphinx(f"Removed {role}.")) == []


def test_a_removed_override_may_be_inherited_from_another_package(repo):
    method = "    def main(self):\n        return 1\n"
    before = sphinx(".. automethod:: kiln.oven.Oven.main") | {"kiln/oven.py": FOREIGN + method}
    assert change(repo, PACKAGE | before, {"kiln/oven.py": FOREIGN + "    pass\n"}) == []


RENAMED = {"kiln/oven.py": OVEN.replace("Oven", "Stove") + FIRE}
MOVED = {"kiln/oven.py": FIRE, "kiln/more.py": OVEN}
MODULE_MOVED = {"kiln/oven.py": None, "kiln/hot/__init__.py": "", "kiln/hot/box.py": OVEN + FIRE}
PACKAGE_MOVED = dict.fromkeys(PACKAGE) | {"forge/__init__.py": "", "forge/oven.py": OVEN + FIRE}
EXCERPT = ".. literalinclude:: ../kiln/oven.py\n   :pyobject: "
IN_OVEN = ".. currentmodule:: kiln.oven\n\n"


@pytest.mark.parametrize(
    ("after", "old", "new"),
    [
        (RENAMED, ":meth:`~kiln.oven.Oven.heat`", ":meth:`~kiln.oven.Stove.heat`"),
        (RENAMED, IN_OVEN + ".. autoclass:: Oven", IN_OVEN + ".. autoclass:: Stove"),
        (RENAMED, EXCERPT + "Oven.heat", EXCERPT + "Stove.heat"),
        (RENAMED, ":class:`.Oven`", ":class:`.Stove`"),
        (PACKAGE_MOVED, ".. autoclass:: kiln.oven.Oven", ".. autoclass:: forge.oven.Oven"),
        (MOVED, ":class:`it <kiln.oven.Oven>`", ":class:`it <kiln.more.Oven>`"),
        (MOVED, IN_OVEN + ":class:`Oven`", IN_OVEN + ":class:`~kiln.more.Oven`"),
        (
            MODULE_MOVED,
            IN_OVEN + ":class:`Oven`, :func:`fire`",
            ".. currentmodule:: kiln.hot.box\n\n:class:`Oven`, :func:`fire`",
        ),
        (
            {"kiln/oven.py": OVEN.replace("heat", "warm")},
            ".. autoclass:: kiln.oven.Oven\n   :members: heat",
            ".. autoclass:: kiln.oven.Oven\n   :members: warm",
        ),
    ],
)
def test_fix_follows_an_object(repo, after, old, new):
    assert change(repo, PACKAGE | sphinx(old), after)
    assert fixed(repo, "docs/index.rst") == page("Home", new)


@pytest.mark.parametrize(
    "text",
    [
        "::: kiln.oven\n    options:\n      members: [fire, {}]",
        "::: kiln.oven\n    options:\n      members:\n        - fire  # Oven\n        - {}",
        "[An oven](api.md#kiln.oven.{})",
    ],
)
def test_fix_follows_members_and_anchors_in_mkdocs(repo, text):
    assert (
        len(change(repo, PACKAGE | MKDOCS | {"docs/index.md": text.format("Oven")}, RENAMED)) == 1
    )
    assert fixed(repo, "docs/index.md") == text.format("Stove")


@pytest.mark.parametrize(
    ("docs", "link"),
    [
        (sphinx(".. automodule:: kiln.oven\n   :members:"), ":class:`{}`"),
        (sphinx(".. autofunction:: kiln.oven.bake"), ":meth:`it <kiln.oven.{}.heat>`"),
        (MKDOCS | {"docs/index.md": "::: kiln.oven\n"}, "[it][kiln.oven.{}]"),
    ],
)
def test_fix_follows_a_link_in_a_rendered_docstring(repo, docs, link):
    def module(name, in_docstring):
        shown, hidden = link.format(in_docstring), link.format("Oven")
        functions = f'def bake():\n    """{shown}"""\ndef _cool():\n    """{hidden}"""\n'
        return {"kiln/oven.py": OVEN.replace("Oven", name) + functions}

    assert len(change(repo, PACKAGE | docs | module("Oven", "Oven"), module("Stove", "Oven"))) == 1
    assert {"kiln/oven.py": fixed(repo, "kiln/oven.py")} == module("Stove", "Stove")


def test_a_docstring_may_name_what_its_module_stopped_importing(repo):
    bake = 'def bake():\n    """Takes an :class:`Oven`."""\n'
    before = sphinx(".. automodule:: kiln.bread") | {
        "kiln/bread.py": "from .oven import Oven\n" + bake
    }
    assert change(repo, PACKAGE | before, {"kiln/bread.py": bake}) == []


def test_cross_refs_follows_a_heading_that_autorefs_links_to(repo):
    links = "[Clay][{}], [a shop][Shop] and `m[i][j]`\n\n[shop]: https://example.org\n"
    headings = "# Use\n\n## {}\n\nWedge it well.\n\n## {}\n\nBuy more.\n"
    pages = {"docs/index.md": links.format("clay"), "docs/use.md": headings.format("Clay", "Shop")}
    repo.commit(MKDOCS | pages)
    repo.stage({"docs/use.md": headings.format("Wet clay", "Store")})
    assert repo.hook("cross-refs").places == ["docs/index.md:1 label-missing"]
    repo.hook("cross-refs", "--fix")
    assert repo.read("docs/index.md") == links.format("wet-clay")


def test_fix_leaves_a_name_whose_body_changed_too(repo):
    docs = sphinx(".. autofunction:: kiln.oven.fire")
    assert change(repo, PACKAGE | docs, {"kiln/oven.py": "def light():\n    return 2\n"})
    assert repo.run("code-refs", "--fix", "--", *repo.staged()).status == 1
    assert repo.read("docs/index.rst") == docs["docs/index.rst"]


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("README.md", "`tools/a/run.sh`", "`bin/run.sh`"),
        ("README.md", "`./tools/a/run.sh` in `tools/a/`", "`./bin/run.sh` in `bin/`"),
        ("tools/README.md", "`a/run.sh`", "`../bin/run.sh`"),
        ("README.rst", "``/tools/a/run.sh``", "``/bin/run.sh``"),
        ("README.md", "```sh file=tools/a/run.sh\n```", "```sh file=bin/run.sh\n```"),
    ],
)
def test_fix_follows_a_path(repo, name, old, new):
    before = {name: f"{old}\n", "tools/a/run.sh": SAMPLE}
    assert change(repo, before, {"tools/a/run.sh": None, "bin/run.sh": SAMPLE})
    assert fixed(repo, name) == f"{new}\n"


@pytest.mark.parametrize(
    ("name", "after", "count"),
    [
        ("CONTRIBUTING.md", {}, 1),
        ("CONTRIBUTING.md", {".gitignore": "/conf/local.toml\n"}, 0),
        ("CONTRIBUTING.md", {"conf/local.toml.in": SAMPLE}, 0),
        ("CONTRIBUTING.md", {"src/conf/local.toml": SAMPLE}, 0),
        ("notes/releases/1.2.md", {}, 0),
        ("blog/2020-hello.md", {}, 0),
    ],
)
def test_which_deleted_paths_are_lost(repo, name, after, count):
    before = {name: "Edit `conf/local.toml`, or `conf/never.toml`.\n", "conf/local.toml": SAMPLE}
    assert change(repo, before, {"conf/local.toml": None} | after) == ["conf/local.toml"] * count


def test_a_file_that_has_come_and_gone_before_is_not_lost(repo):
    before = {"RELEASING.md": "Write `dist/notes.txt`, then delete it.\n", "dist/notes.txt": "1"}
    assert change(repo, before, {"dist/notes.txt": None}) == ["dist/notes.txt"]
    repo.commit()
    assert change(repo, before, {"dist/notes.txt": None}) == []


def shown(*ranges):
    return sphinx(*(f".. literalinclude:: ../a.py\n   :lines: {lines}" for lines in ranges))


def included(start, end):
    options = f"   :literal:\n   :start-line: {start}\n   :end-line: {end}"
    return sphinx(f".. include:: ../a.py\n{options}")


def snippet(lines):
    return SNIPPETS | {"docs/index.md": f'```\n--8<-- "a.py:{lines}"\n```\n'}


def book(lines):
    chapter = f"```\n{{{{#include ../a.py:{lines}}}}}\n```\n"
    return {"book.toml": "[book]\n", "src/SUMMARY.md": "- [A](a.md)\n", "src/a.md": chapter}


def linked(lines, branch="main"):
    url = f"https://github.com/clay/kiln/blob/{branch}/a.py#{lines}"
    settings = "repository = 'https://github.com/clay/kiln'\n"
    return {".docs-hooks.toml": settings, "README.md": f"See <{url}>.\n"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (shown("1,3-4,7-"), shown("3,5-6,9-")),
        (shown("1-2", "3-4", "5-6"), shown("3-4", "5-6", "7-8")),
        (included(2, 4), included(4, 6)),
        (snippet("3:5"), snippet("5:7")),
        (book("3:5"), book("5:7")),
        (book("3"), book("5")),
        (linked("L3-L5"), linked("L5-L7")),
        (linked("L3", "v1.0"), linked("L3", "v1.0")),
    ],
)
def test_fix_renumbers_a_range(repo, old, new):
    found = change(repo, old | {"a.py": SAMPLE}, {"a.py": "one()\ntwo()\n" + SAMPLE})
    assert bool(found) == (old != new)
    assert {name: fixed(repo, name) for name in new} == new


@pytest.mark.parametrize("ranges", [["3-4", "5-6"], ["3-4", "5-6", "1-2"], ["3-4"]])
def test_a_range_that_the_change_rewrote_is_left_alone(repo, ranges):
    after = {"a.py": "one()\ntwo()\n" + SAMPLE} | shown(*ranges)
    found = change(repo, shown("1-2", "3-4") | {"a.py": SAMPLE}, after)
    assert found == []


def test_a_range_that_lost_an_end_is_reported_without_a_fix(repo):
    docs = shown("3-4")
    assert change(repo, docs | {"a.py": SAMPLE}, {"a.py": SAMPLE.replace("step(3)\n", "")})
    assert repo.run("code-refs", "--fix", "--", "a.py").status == 1
    assert repo.read("docs/index.rst") == docs["docs/index.rst"]


def test_other_line_ends_shift_nothing(repo):
    saved = "\ufeff" + SAMPLE.replace("\n", "\r\n")
    assert change(repo, shown("1-2") | {"a.py": SAMPLE}, {"a.py": saved}) == []


def test_a_range_that_is_left_past_the_end_is_one_finding(repo):
    change(repo, shown("7-8") | {"a.py": SAMPLE}, {"a.py": SAMPLE.partition("step(3)\n")[2]})
    assert repo.check("--staged").places == ["docs/index.rst:5 lines-shifted"]


@pytest.mark.parametrize(("docs", "count"), [(shown("7-9"), 1), (snippet("7:9"), 0)])
def test_only_literalinclude_objects_to_a_last_line_past_the_end(repo, docs, count):
    assert len(repo.places(docs | {"a.py": SAMPLE}, "doc-links")) == count


def test_fix_follows_a_module_that_an_earlier_commit_moved(repo):
    change(repo, PACKAGE | sphinx(".. autoclass:: kiln.oven.Oven"), MODULE_MOVED)
    repo.commit()
    repo.run("check", "--select", "code-refs", "--fix")
    assert repo.read("docs/index.rst") == page("Home", ".. autoclass:: kiln.hot.box.Oven")


def test_a_missing_pyobject_is_one_finding_that_a_baseline_accepts(repo):
    assert repo.places(PACKAGE | sphinx(EXCERPT + "Stove")) == ["docs/index.rst:5 object-missing"]
    repo.run("baseline")
    assert repo.places({}) == []


def test_a_misspelt_name_gets_a_hint(repo):
    repo.stage(PACKAGE | sphinx(".. automethod:: kiln.oven.Oven.heats"))
    [finding] = repo.check("--select", "code-refs").findings
    assert finding["hint"] == "did you mean 'kiln.oven.Oven.heat'?"


def test_a_merge_is_not_blamed_for_what_a_branch_broke(repo):
    repo.commit(PACKAGE | sphinx(":class:`kiln.oven.Oven` is in ``kiln/oven.py``."))
    repo.git("switch", "-qc", "topic")
    repo.git("rm", "-q", "kiln/oven.py")
    repo.commit()
    assert len(repo.check("--from-ref", "main").findings) == 2
    repo.git("switch", "-q", "main")
    repo.commit({"notes.txt": "x"})
    repo.git("merge", "-q", "--no-commit", "topic")
    assert repo.hook("code-refs").findings == []


def test_an_edit_to_a_body_leaves_the_facts_of_its_module_alone():
    edited = "# A comment.\n" + OVEN.replace('return "hot"', "import os\n        x = os.sep")
    assert definitions(edited) == definitions(OVEN) != definitions(OVEN + FIRE)
