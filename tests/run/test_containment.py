"""An edit that keeps a file's facts is judged locally, and any other has everything judged."""

import pytest

from docs_hooks.run import scope
from support import page, site

FILES = {
    **site("a", "b", a="Text.", b=".. literalinclude:: ../tool.py"),
    "tool.py": "def run():\n    return 1\n",
    "lib/old.c": "int a;\n",
}


@pytest.mark.parametrize(
    ("edit", "focus"),
    [
        ({"docs/a.rst": page("a", "Other text.")}, {"docs/a.rst"}),
        ({"docs/a.rst": page("a", ":doc:`b`")}, {"docs/a.rst"}),
        ({"tool.py": "def run():\n    return 2\n"}, {"tool.py", "docs/b.rst"}),
        ({"lib/new.c": "int b;\n"}, {"lib/new.c"}),
        ({"docs/a.rst": page("Another title", "Text.")}, None),
        ({"docs/a.rst": page("a", ".. _label:", "Text.")}, None),
        ({"docs/conf.py": "project = 'y'\n"}, None),
        ({"docs/new.png": "p"}, None),
        ({"new/file.c": "int b;\n"}, None),
    ],
)
def test_files_that_are_judged(repo, monkeypatch, edit, focus):
    asked, surveyed = [], scope.surveyed

    def spy(hook, project, focus, **options):
        asked.append(focus)
        return surveyed(hook, project, focus, **options)

    monkeypatch.setattr(scope, "surveyed", spy)
    repo.commit(FILES)
    repo.stage(edit)
    assert repo.hook("cross-refs").places == []
    assert asked == [focus]
