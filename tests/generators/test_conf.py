"""Reading conf.py without running it."""

import pytest

from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.sphinx.conf import Conf


@pytest.mark.parametrize(
    ("code", "sure", "doubtful", "complete"),
    [
        ("x = ['a', 'b']\nx.remove('a')\nx.insert(0, 'c')", "bc", "", True),
        ("x = 'a b'.split()", "ab", "", True),
        ("x = ['a']\nif c:\n  x += ['b']\nelse:\n  x = x + ['b', 'c']", "ab", "c", True),
        ("x = ['a']\ntry:\n  import m\n  x.append('b')\nexcept E:\n  pass", "a", "b", True),
        ("x = []\nfor n in ('a', 'b'):\n  x.append(n)", "ab", "", True),
        ("x = ['a'] if c else ['a', 'b']", "a", "b", True),
        ("x = [n for n in ['a', 'b'] if n]", "", "ab", True),
        ("x = ['a']\ndef f():\n  x = ['b']", "a", "", True),
        ("x = ['a']\ndef setup(app):\n  app.config.x.append('b')", "a", "b", True),
        ("x = ['a', *glob('*')]", "a", "", False),
        ("x = [os.environ.get('X', 'a')]", "", "a", False),
        ("from elsewhere import *\nx += ['a']", "a", "", False),
        ("x = ['a', 'b']\ndel x[0]", "", "ab", True),
        ("x = ['a']\ny = x\ny.append('b')", "ab", "", True),
        ("x = ['a']\ndef hide(items): ...\nhide(x)", "a", "", False),
        ("globals()['x'] = ['a']", "a", "", True),
        ("exec(source)", "", "", False),
        ("exec(source, namespace)", "", "", True),
        ("from elsewhere import x", "", "", False),
    ],
)
def test_list_setting(code, sure, doubtful, complete):
    value = Conf(code).strings("x")
    assert (set(value.sure), set(value.possible), value.complete) == (
        set(sure),
        set(sure + doubtful),
        complete,
    )


def test_keys_of_dicts():
    conf = Conf("g = dict(a='x')\ng['b'] = ['y']\ng.update({'c': Path('p') / 'q'})")
    assert [conf.strings(f"g.{key}", "none").possible for key in "abcd"] == [
        ["x"],
        ["y"],
        ["p/q"],
        ["none"],
    ]


@pytest.mark.parametrize(
    "code",
    [
        "x = ['a']\n" + "x = x + x\n" * 60,
        "x = 'a'\n" + "x = f'{x}{x}'\n" * 60,
        "x = " + "'a' + " * 50_000 + "'a'",
        "".join(" " * n + "for a in ['1', '2', '3', '4', '5', '6']:\n" for n in range(19))
        + " " * 19
        + "b = a",
    ],
    ids=["list", "string", "depth", "loops"],
)
def test_runaway_computation_is_refused(code):
    with pytest.raises(Unreadable):
        Conf(code)
