"""On random sites, cross-refs reports the labels that Sphinx warns of, and the dead anchors."""

import io
import re
from html import unescape
from urllib.parse import unquote

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from random_names import NamedSite
from support import run, write

SEEDS = range(10)


def build(source, out):
    log = io.StringIO()
    with patch_docutils(source), docutils_namespace():
        Sphinx(source, source, out, out / "trees", "html", status=None, warning=log).build()
    return log.getvalue()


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

    log = build(root, tmp_path / "out").lower()
    repeats = re.findall(r'(?:duplicate label |duplicate explicit target name: ")([^",]*)', log)
    assert named("label-duplicate") == set(repeats)
    # A repeat on one page undefines its label, which is one defect and one finding.
    undefined = set(re.findall(r"undefined label: '(.*?)'", log))
    assert undefined - set(repeats) <= named("label-missing") <= undefined
    lines = (
        site.files[finding["path"]].split("\n")[finding["line"] - 1]
        for finding in findings
        if finding["rule"] == "anchor-missing"
    )
    assert {re.search(r"t\d+", line)[0] for line in lines} == set(dead_links(tmp_path / "out"))
