"""On random sites, the hooks and a real Sphinx build find the same things."""

import re

from random_site import RandomSite
from sphinx_build import build
from support import run, write

SEEDS = range(40)
HOOKS = "toctree-refs,orphan-docs,image-paths,doc-links,cross-refs"  # Sphinx is silent on the rest
WARNINGS = {
    "toctree-missing": r"reference to nonexisting document '(.*?)'",
    "toctree-excluded": r"reference to excluded document '(.*?)'",
    "toctree-empty-glob": r"toctree glob pattern '(.*?)' didn't match",
    "toctree-duplicate": r"duplicated entry found in toctree: (.*) \[",
    "toctree-malformed": r'Error in "toctree" directive()',
    "toctree-cycle": r"circular toctree references()",
    "orphan": r"(\S+): WARNING: document isn't included in any toctree",
    "image-missing": r"image file not readable: (.*) \[",
    "include-missing": r"(?:No such file or directory:|Include file|file not found:) '(.*?)'",
    "include-marker-missing": r"line number spec is out of range\(.*?\): '(?:1,)?(\d+)",
    "link-missing": r"(?:unknown document: '|download file not readable: |target not found: '"
    r"|Unknown source document ')([^' ]*)",
    "label-duplicate": r'(?:duplicate label |Duplicate explicit target name: ")([^",]*)',
}


def subject(rule, text):
    """What Sphinx's wording and ours have in common: the target's last name, without a suffix."""
    is_nameless = rule in ("toctree-cycle", "toctree-malformed")
    return rule, "" if is_nameless else re.split(r"[/\\]", text.rstrip("/"))[-1].partition(".")[
        0
    ].strip()


def has_cycle(children, trail=("index",)):
    below = children.get(trail[-1], ())
    return any(page in trail or has_cycle(children, (*trail, page)) for page in below)


def sphinx_verdict(source, out):
    app, text = build(source, out)
    # A hidden cycle below the root gets no warning here, but it crashes the HTML builder.
    found = {subject("toctree-cycle", "")} if has_cycle(app.env.toctree_includes) else set()
    for rule, pattern in WARNINGS.items():
        for target in re.findall(pattern, text):
            # Sphinx calls a page that lists itself "nonexisting" or "excluded".
            lists_itself = (
                rule in ("toctree-missing", "toctree-excluded") and target in app.env.found_docs
            )
            found.add(subject("toctree-cycle" if lists_itself else rule, target))
    return found


def test_same_findings_as_sphinx(tmp_path, seed):
    root = tmp_path / "site"
    write(root, RandomSite(seed).files)

    result = run(root, "check", "--format", "json", "--select", HOOKS)

    assert result.status == bool(result.findings), result.err
    ours = {subject(f["rule"], f["target"] or f["path"]) for f in result.findings}
    assert ours == sphinx_verdict(root / "docs", tmp_path / "out")
