"""On random files of redirects, site-urls reports a defect exactly when rediraffe does."""

import random
from contextlib import suppress

from sphinx.errors import ExtensionError

from sphinx_build import build
from support import run, site, write

SEEDS = range(10)
CONF = """
extensions = ['sphinxext.rediraffe']
rediraffe_redirects = 'moved.txt'
html_theme = 'basic'
"""


def random_lines(rng):
    for number in range(3):
        old = rng.choice([*[f"old{number}.rst"] * 12, f"'old {number}.rst'", "old0.rst", "a.rst"])
        new = rng.choice([*["a.rst"] * 8, '"index.rst"', "a", "genindex", "old0.rst", "gone.rst"])
        yield rng.choice(
            [*["{} {}"] * 9, "  {}\t{} ", "# {} {}", "", "{} {} # moved", "{}"]
        ).format(old, new)


def test_same_verdict_as_rediraffe(tmp_path, seed):
    rng, root = random.Random(seed), tmp_path / "site"
    moved = {"docs/moved.txt": "\n".join(random_lines(rng))} if rng.random() < 0.9 else {}
    write(root, {**site("a"), "docs/conf.py": CONF, **moved})

    result = run(root, "check", "--format", "json", "--select", "site-urls")

    has_failed = True
    with suppress(ExtensionError):
        app, log = build(root / "docs", tmp_path / "out", "html")
        has_failed = bool(app.statuscode) or "(broken)" in log
    assert {finding["rule"] for finding in result.findings} == (
        {"redirect-broken"} if has_failed else set()
    )
