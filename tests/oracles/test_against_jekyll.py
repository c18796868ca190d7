"""Random sites, judged by us and by Jekyll: by its errors, and by following what it built."""

import json
import os
import posixpath
import re
import shutil
from collections import Counter
from contextlib import closing
from html import unescape
from pathlib import Path
from subprocess import PIPE, Popen
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

import pytest

from docs_hooks import settings
from docs_hooks.checks import references
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.resolve.urls import built_name, spellings
from random_jekyll import Line, RandomJekyll
from support import needs, run, write

SEEDS = range(4)
pytestmark = needs("jekyll")
TAGS = ("link", "post_url", "include", "include_relative")
# For what becomes of a reference in the build, our verdicts that say the same.
AGREEING = {
    "live": ("found",),
    "dead": ("missing",),
    "failed": ("missing",),
    "inert": ("quiet", "found"),
    "unbuilt": ("quiet", "found"),
}
# Where we differ on purpose.
DIFFERENCES = {
    "another tool may publish an address, so only a change is blamed for it": lambda case: (
        case.is_("dead", "quiet")
        and not (case.line.is_image or case.is_markdown_link or case.names_a_sibling)
    ),
    "the path of an image or a copied file may work from the source file, as on GitHub": (
        lambda case: (
            case.is_("dead", "found quiet") and case.works_from_source and not case.names_a_page
        )
    ),
    "jekyll-relative-links overlooks `collections_dir`, which is not modelled": lambda case: (
        case.is_("dead", "found")
        and case.is_markdown_link
        and "content/" in case.line.page + case.line.target
        and "jekyll-relative-links" in case.site.config["plugins"]
    ),
    "what leads out of the base URL may belong to another site on the host": lambda case: (
        case.is_("dead", "quiet") and case.site.base and case.line.form in ("source", "address")
    ),
    "the first folder of a rooted path may be a base URL that is given later": lambda case: (
        case.is_("dead", "found") and case.line.form == "host" and case.has_namesake_above
    ),
    "a post is judged as it will be on its day": lambda case: (
        (case.is_("unbuilt", "missing") and "2999" in case.line.page)
        or (case.is_("dead failed", "found") and "2999" in case.line.target)
        or (case.is_("dead", "quiet") and "2999" in case.line.page and case.names_a_sibling)
    ),
    "other pages may show the text of a collection that has no output": lambda case: (
        case.is_("unbuilt", "missing") and "_docs/" in case.line.page and not case.has_output
    ),
    "copied Markdown, a README and a dot folder are still read on GitHub": lambda case: (
        case.is_("unbuilt", "missing") and case.is_for_github
    ),
    "at the top of a repository, Markdown without front matter is judged as GitHub shows it": (
        lambda case: case.is_plain and not case.site.source and case.outcome != "unbuilt"
    ),
    "an include is judged, whether or not a page shows it": lambda case: (
        case.is_("unbuilt", "missing") and "_includes/" in case.line.page
    ),
    "HTML without front matter is only copied, and is not judged": lambda case: (
        case.is_("live dead", "quiet") and case.is_plain and case.line.page.endswith(".html")
    ),
    "a tag's path may start with a slash, which Jekyll allows only for some files": lambda case: (
        case.is_("failed", "found") and re.search("(link|post_url) /", case.text)
    ),
    "where Liquid is turned off, its paths and comments still count as meant": lambda case: (
        (case.shows_liquid and case.line.form not in TAGS and case.verdict != "missing")
        or (case.shows_liquid and case.is_("inert", "missing") and case.line.form == "site")
    ),
}


class Case(NamedTuple):
    site: RandomJekyll
    built: "Built"
    line: Line
    outcome: str
    verdict: str

    def is_(self, outcomes, verdicts):
        return self.outcome in outcomes.split() and self.verdict in verdicts.split()

    @property
    def is_markdown_link(self):
        return re.search(r"\]\(.*\.(md|markdown)\b", self.text)

    @property
    def works_from_source(self):
        path = re.search(r"""(?:\]\(|=')([^')]*)""", self.text)[1]
        file = posixpath.join(posixpath.dirname(self.line.page), unquote(path))
        return posixpath.normpath(file) in self.site.files

    @property
    def names_a_page(self):
        written = self.built.written.get(self.line.target, "")
        return self.is_markdown_link and not written.endswith((".md", ".markdown"))

    @property
    def names_a_sibling(self):
        return self.line.form == "sibling" and self.line.target in self.built.written

    @property
    def has_namesake_above(self):
        name = self.line.target.removeprefix(self.site.source).partition("/")[2]
        return self.site.source + name in self.site.files

    @property
    def has_output(self):
        return self.site.config["collections"]["docs"]["output"]

    @property
    def is_plain(self):
        return self.line.page not in self.site.matter

    @property
    def is_for_github(self):
        return self.is_plain or re.search(r"README|\.dot/", self.line.page)

    @property
    def shows_liquid(self):
        return self.outcome != "unbuilt" and "{" in unquote(self.built.shown[self.line.label][1])

    @property
    def text(self):
        return self.site.files[self.line.page].split("\n")[self.line.number - 1]


@pytest.fixture(scope="module")
def jekyll():
    """One process builds every site, as starting it takes longer than a build."""
    command = ["ruby", "-Eutf-8", Path(__file__).with_name("jekyll_build.rb")]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as ruby:
        state = ruby.stdout.readline().strip()
        if state != "ready" and "DOCS_HOOKS_ALL_TOOLS" not in os.environ:
            pytest.skip(state)
        assert state == "ready"
        yield ruby


class Built:
    def __init__(self, jekyll, root, site):
        self._base, out = site.base + "/", root.parent / "built"
        shutil.rmtree(out, ignore_errors=True)
        print(json.dumps([str(root / site.source), str(out)]), file=jekyll.stdin, flush=True)
        pairs = [(Path(file), name) for file, name in json.loads(jekyll.stdout.readline())]
        self.texts = {name: (out / name).read_text() for _, name in pairs}
        # Each source's built file. A redirect has no source.
        self.written = {
            file.relative_to(root).as_posix(): name
            for file, name in reversed(pairs)
            if file.exists()
        }
        self.is_ambiguous = len(self.texts) < len(pairs)
        self.shown = {
            label: (name, text)
            for name, page in self.texts.items()
            if name.endswith((".html", ".htm"))
            for label, text in re.findall(r"(?s)(L\d+):(.*?)END", page)
        }

    def followed(self, address, start=""):
        """The text that a browser ends up at; None if there is none."""
        path = unquote(urljoin(f"http://host{self._base}{start}", address))[len("http://host") :]
        names = spellings(path.removeprefix(self._base)) if path.startswith(self._base) else []
        text = next((self.texts[name] for name in names if name in self.texts), None)
        redirect = re.search(r'http-equiv="refresh" content="0; url=([^"]*)"', text or "")
        return self.followed(redirect[1]) if redirect else text

    def outcome(self, line):
        """`failed`, `dead`, `inert` or `unbuilt`, or else the text that the line leads to."""
        if line.label not in self.shown:
            return "unbuilt"
        page, text = self.shown[line.label]
        if "TAG-FAILED" in text:
            return "failed"
        url = re.search(r"""<(?:a href|img src)=(["'])(.*?)\1""", text)
        if not url or "<!--" in text or "{" in unquote(url[2]):
            return "inert"
        return self.followed(unescape(url[2]), page) or "dead"


def linked_site(jekyll, root, seed, **options):
    """A site in which no two files have one address."""
    for attempt in range(100):
        site = RandomJekyll(f"{seed}/{attempt}", **options)
        write(root, site.files)
        built = Built(jekyll, root, site)
        if not built.is_ambiguous:
            site.add_references(built.written)
            write(root, site.files)
            return site
        for path in site.files:
            (root / path).unlink()
    raise AssertionError("every site has a clash")


def test_verdicts_and_addresses_agree_with_jekyll(jekyll, tmp_path, seed):
    root = tmp_path / "repo"
    site = linked_site(jekyll, root, seed)
    built = Built(jekyll, root, site)

    result = run(root, "check", "--format", "json")

    assert result.status == bool(result.findings), result.err
    reported = {(finding["path"], finding["line"]) for finding in result.findings}
    with closing(Change(str(root))) as change:
        project = Project(change.tree, settings.load(change.tree))
        [ours] = project.sites
        addresses = {path: list(map(built_name, ours.urls.of(path))) for path in site.files}
        links = [
            link
            for images in (True, False)
            for link in references.links(project, None, images=images, thorough=True)
            if link.path in ours.pages.all
        ]
        found = {(link.path, link.target.ref.line) for link in links if link.verdict.is_found}
        assert [
            n for n in built.texts if not (ours.url_resolver.answer(n) or n.endswith(".json"))
        ] == []
    assert {path for path, names in addresses.items() if names} == built.written.keys()
    for path, name in built.written.items():  # a README may be written under two names
        assert addresses[path][0] == name or "README" in path
        assert name in addresses[path]
        assert addresses[path][0] in built.texts
    assert reported <= {(line.page, line.number) for line in site.lines}
    unexplained = []
    for line in site.lines:
        place, outcome = (line.page, line.number), built.outcome(line)
        verdict = "missing" if place in reported else "found" if place in found else "quiet"
        outcome = outcome if outcome in AGREEING else "live"
        if verdict not in AGREEING[outcome]:
            case = Case(site, built, line, outcome, verdict)
            if not any(applies(case) for applies in DIFFERENCES.values()):
                unexplained.append((outcome, verdict, line.form, line.page, line.target, case.text))
    assert not unexplained, unexplained


def test_old_addresses_and_links_lead_to_their_pages_after_fix(jekyll, repo, seed):
    site = linked_site(jekyll, repo.root, seed, is_sound=True)
    repo.commit()
    before, rng = Built(jekyll, repo.root, site), site.random
    assert repo.check().places == []
    pages = [page for page in site.matter if page != site.source + "index.md"]
    images = [path for path in site.files if path.endswith(".png")]
    for step, path in enumerate([*rng.sample(pages, 3), rng.choice(images)]):
        folder, name = posixpath.split(path)
        stem, suffix = posixpath.splitext(name)
        moves = [f"{stem}-new{suffix}", f"moved{step}/{name}", f"e f/{stem}-new{suffix}"]
        # No post_url can name a post with a slug of its own in News/_posts/sub.
        repo.move(path, posixpath.join(folder, rng.choice(moves[: 1 if "News" in path else 3])))

    left = repo.check("--staged", "--fix").findings

    assert [(f["path"], f["target"], f["hint"]) for f in left] == []
    after = Built(jekyll, repo.root, site)
    for line in site.lines:
        # relative-links takes a repaired `../index.html` for a source file of that name.
        is_shadowed = line.form == "address" and line.target[:-2] + "html" in site.files
        assert key(after.outcome(line)) == key(site.files[line.target]) or is_shadowed, line
    old_pages = (name for name in before.texts if name.endswith(".html"))
    for name in map(quote, old_pages):
        assert key(after.followed(name)) == key(before.followed(name)), name


def test_two_claims_to_an_address_are_reported_where_jekyll_has_a_conflict(jekyll, repo, seed):
    site = RandomJekyll(seed, is_sound=True)
    write(repo.root, site.files)
    built = Built(jekyll, repo.root, site)
    assert bool(repo.places(site.files, "site-urls")) == built.is_ambiguous

    site.add_clash(built.written)

    places = repo.places(site.files, "site-urls")
    assert bool(places) == Built(jekyll, repo.root, site).is_ambiguous


def identities(findings):
    return Counter((finding["path"], finding["rule"], finding["target"]) for finding in findings)


def test_staged_run_reports_whatever_a_change_makes_the_full_run_report(jekyll, repo, seed):
    site = linked_site(jekyll, repo.root, seed)
    repo.commit()
    rng, before = site.random, identities(repo.check().findings)
    page, config = rng.choice(list(site.matter)), site.source + "_config.yml"
    changes = [
        {rng.choice(list(site.files)): None},
        {page: site.files[page].replace("---", "---\npublished: false", 1)},
        {page: site.files[page].replace("---", "---\npermalink: /else/where/", 1)},
        {page: "No front matter.\n"},
        {config: site.files[config] + rng.choice(["exclude: [guide]\n", "baseurl: /new\n"])},
        {site.source + "Gemfile": 'gem "github-pages"\n'},
    ]
    for change in changes:
        [(path, text)] = change.items()
        repo.git("rm", "-q", "--", path) if text is None else repo.stage(change)
        new = identities(repo.check().findings) - before

        assert not new - identities(repo.check("--staged").findings), change
        repo.git("reset", "-q", "--hard")


def key(text):
    return re.findall(r"KEY\d+", text or "")[:1]
