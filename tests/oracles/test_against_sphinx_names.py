"""On random sites, cross-refs reports the labels that Sphinx warns of, and the dead anchors."""

import re
from html import unescape
from urllib.parse import unquote

from random_names import NamedSite
from sphinx_build import build
from support import run, write

SEEDS = range(10)


def dead_links(out):
    for page in out.rglob("*.html"):
        for href, token in re.findall(r'href="([^"]*)">(?:<[^<>]*>)*(t\d+)<', page.read_text()):
            path, _, fragment = unquote(unescape(href)).partition("#")
            if (
                fragment
                and f'id="{fragment}"' not in (page.parent / (path or page.name)).read_text()
            ):
                yield token


def test_same_names_as_sphinx(tmp_path, seed):
    root, site = tmp_path / "site", NamedSite(seed)
    write(root, site.files)

    findings = run(root, "check", "--select", "cross-refs", "--format", "json").findings

    def named(rule):
        return {finding["target"].lower() for finding in findings if finding["rule"] == rule}

    log = build(root, tmp_path / "out", "html")[1].lower()
    repeat = r'duplicate (?:label |explicit target name: "|term description of )([^",]*)'
    repeats = re.findall(repeat, log)
    assert named("label-duplicate") == set(repeats)
    # A repeat on one page undefines its label, which is one defect and one finding.
    undefined = set(re.findall(r"(?:undefined label|not in glossary): '(.*?)'", log))
    untitled = set(re.findall(r"a title or caption not found: '(.*?)'", log))
    assert named("label-missing") <= undefined | untitled
    # Settings from a package may bring labels of their own.
    expected = {"plain"} & untitled | (undefined if site.is_closed else set())
    assert expected - set(repeats) <= named("label-missing")
    lines = (
        site.files[finding["path"]].split("\n")[finding["line"] - 1]
        for finding in findings
        if finding["rule"] == "anchor-missing"
    )
    assert {re.search(r"t\d+", line)[0] for line in lines} == set(dead_links(tmp_path / "out"))
