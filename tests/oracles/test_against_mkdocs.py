"""On random sites with plugins, the hooks agree with a real build by MkDocs or Zensical.

Where we differ from MkDocs' warnings, it is on purpose:

- A link or image is reported if it is dead in the built site. MkDocs also warns of a path that
  the browser still finds from the page's address, and only mentions a link to an excluded page.
  It never looks at raw HTML.
- A link to a draft post passes, and so does an image that only a translation's address breaks.
- Zensical leaves a path to a post's image dead outside the posts. It passes, as MkDocs mends it.
- A link to a built address, such as `../page/`, is reported only when a change breaks it.
- Raw HTML whose path starts at the file passes, since Zensical may build the site.
- A page outside the navigation is an orphan only if no link leads to it, unless `omitted_files`
  is `warn`. A nav file is never one.
- A nav entry for an excluded page is a finding. MkDocs only mentions it.
- A missing snippet is a finding even without `check_paths`, unless its page says it is generated.
- A fragment that no built page includes as Markdown is judged as GitHub shows it.
- A wildcard passes if it matches a page, even one that an earlier entry has taken. One that
  matches only excluded pages does not.
- Under the emoji and smarty extensions, an anchor also passes if it would work without them.
- An id that starts with `__` passes, as themes and extensions make those.
"""

import posixpath
import re
from contextlib import closing
from html import unescape
from urllib.parse import quote

import pytest

import mkdocs_build
from docs_hooks import settings
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.resolve.urls import built_name
from random_mkdocs import RandomMkDocs, RandomZensical
from support import run, write

SEEDS = range(4)
HOOKS = "toctree-refs,orphan-docs,image-paths,doc-links"
WARNINGS = r"A reference to '(.*?)' is included in the 'nav'|The nav item '(.*?)' doesn't match"
STOPS = ("include-missing", "include-marker-missing")
pytestmark = [
    pytest.mark.filterwarnings("ignore"),
    pytest.mark.parametrize(
        ("random_site", "build"),
        [(RandomMkDocs, mkdocs_build.mkdocs), (RandomZensical, mkdocs_build.zensical)],
        ids=["mkdocs", "zensical"],
    ),
]


def findings(root, hooks):
    result = run(root, "check", "--format", "json", "--select", hooks)
    assert result.status == bool(result.findings), result.err
    return result.findings


def labels(files, found):
    lines = (files[f["path"]].split("\n")[f["line"] - 1] for f in found)
    return {label for line in lines for label in re.findall(r"\bL\d+", line)}


def last_name(path):
    return posixpath.basename(path.rstrip("/")).replace(".fr.", ".")


def dead_entries(built):
    """Those that the build warns of. Zensical may only leave a dead link in the menu."""
    warned = ["".join(names) for names in re.findall(WARNINGS, built.log)]
    menu = re.findall("<a href='(.*?)'", built.files["index.html"])
    dead = [unescape(address) for address in menu if not built.visit("index.html", address)]
    return {last_name(name) for name in warned + dead if name.endswith(".md")} | set(
        map(last_name, warned)
    )


def real_orphans(site, built):
    if "omitted_files" in site.config.get("validation", ()):  # which only MkDocs follows
        listed = re.findall(r"(?m)^  - (.*\.md)$", built.log)
        return {name for name in listed if last_name(name) != "SUMMARY.md"}
    pages = {file: built.identity(file) for file in built.files if file.endswith(".html")}
    pages = {file: names[0] for file, names in pages.items() if names[0].endswith(".md")}
    standalone = ["index.md", "fr index.md", *site.posts]
    starts = [
        f for f, name in pages.items() if name in standalone or last_name(name) in site.exempt
    ]
    reached = {pages.get(file, "").removeprefix("fr ") for file in built.reachable(starts)}
    return {name.removeprefix("fr ") for name in pages.values()} - reached


def test_same_findings_and_addresses_as_the_build(tmp_path, random_site, build, seed):
    site, root = random_site(seed), tmp_path / "site"
    write(root, site.files)

    found, built = findings(root, HOOKS), build(root, tmp_path / "out")

    stops = [f for f in found if f["rule"] in STOPS or f["path"].endswith(".pages")]
    assert bool(stops) == bool(built.failure or "TemplateNotFound" in str(built.files)), built.log
    if stops:
        return
    by_rule = {
        rule: [f for f in found if f["rule"].endswith(rule)] for rule in ("orphan", "-missing")
    }
    dead = {label for label, file, address in built.links() if not built.visit(file, address)}
    shown = {name for file in built.files for name in built.identity(file)}
    unused = [part for part, page in site.parts.items() if page not in shown]
    assert labels(site.files, [f for f in by_rule["-missing"] if f["path"] not in unused]) == dead
    entries = {last_name(f["target"]) for f in found if f["rule"].startswith("toctree")}
    warned = dead_entries(built)
    # A wildcard also takes in an excluded page, of which MkDocs then speaks as of an entry.
    either_way = {*site.left_out, "p*.md"} if site.left_out else set()
    assert entries - either_way == warned - either_way
    assert entries - {"p*.md"} <= warned
    names = {site.path(name): name for name in site.pages}
    originals = (f["path"].replace(".fr.", ".").replace("/fr/", "/en/") for f in by_rule["orphan"])
    orphans = {names[path] for path in originals if last_name(path) != "SUMMARY.md"}
    assert orphans == real_orphans(site, built)
    assert_same_addresses(root, built)


def assert_same_addresses(root, built):
    with closing(Change(str(root))) as change:
        (ours,) = Project(change.tree, settings.load(change.tree)).sites
        redirected = [
            old
            for source in ours.url_resolver.redirect_sources
            for entry in source.entries
            for old in entry.old[:1]
            if "#" not in old
        ]
        addresses = {*ours.url_resolver.addresses, *map(built_name, redirected)}

    made_up = re.compile(
        r"(fr/)?sitemap|blog/(archive|category)/|.*\.pages|404|search|redirect.json"
    )
    assert addresses == {f for f in built.files if not made_up.match(f)}


def test_page_whose_address_is_taken_is_one_that_the_build_loses(
    tmp_path, random_site, build, seed
):
    site, root = random_site(seed, is_sound=True, has_rivals=True), tmp_path / "site"
    write(root, site.files)

    found, built = findings(root, "site-urls"), build(root, tmp_path / "out")

    shown = {name for file in built.files for name in built.identity(file)}
    assert len(found) == (1 if built.failure else len(set(site.pages) - shown)), built.log


def test_anchors_are_the_ids_that_the_build_writes(tmp_path, random_site, build, seed):
    site, root = random_site(seed, is_sound=True), tmp_path / "site"
    write(root, site.files)
    built = build(root, tmp_path / "out")
    ids = {name: built.ids(built_name(site.url(name))) for name in site.listable}
    wanted = sorted({"gone", "notes_3", "q--a", "Notes"}.union(*ids.values()))
    links = [(name, anchor) for name in ids for anchor in wanted]
    text = "\n\n".join(f"[a]({quote(name)}#{anchor})" for name, anchor in links)
    write(root, {"docs/all.md": text})

    reported = {links[f["line"] // 2] for f in findings(root, "cross-refs")}

    dead = {(name, anchor) for name, anchor in links if anchor not in ids[name]}
    assert reported <= dead
    either_way = re.compile(r"(?i)rocket.lift|a[-_]*b|__\w+")
    assert not [pair for pair in dead - reported if not either_way.match(pair[1])]


def test_after_moves_and_a_fix_every_address_and_link_leads_to_its_page(
    repo, tmp_path, random_site, build, seed
):
    site = random_site(seed, is_sound=True)
    repo.commit(site.files)
    before = build(repo.root, tmp_path / "before")
    parts = list(site.parts)
    movable = [site.path(name) for name in site.listable[1:] + site.images]
    moves = {}
    for step, old in enumerate(site.random.sample(movable, 2) + parts[:1]):
        folder = "parts" if old in parts else site.random.choice(["docs", "docs/guide"])
        name = site.random.choice(
            [posixpath.basename(old), "new name" + posixpath.splitext(old)[1]]
        )
        moves[old] = f"{folder}/to{step}/{name}"
        repo.move(old, moves[old])
    repo.stage({part: "Preface.\n\n" + site.files[part] for part in parts[1:]})

    assert fixed(repo).places == []
    assert_same_ends(repo, before, build(repo.root, tmp_path / "after"))

    repo.git("commit", "-qam", "Move")
    for old, new in moves.items():
        repo.move(new, old)

    assert fixed(repo).places == []
    assert_same_ends(repo, before, build(repo.root, tmp_path / "back"))


def fixed(repo):
    return repo.check("--staged", "--fix", "--select", f"{HOOKS},site-urls,code-refs")


def assert_same_ends(repo, before, after):
    assert not after.failure
    assert_same_addresses(repo.root, after)
    assert not re.search(f"{WARNINGS}|does not exist", after.log)

    def ends(built):
        return {label: built.identity(built.visit(*link)) for label, *link in built.links()}

    assert ends(after) == ends(before)
    for file in (file for file in before.files if "<i title" in before.files[file]):
        assert after.identity(after.visit("", quote(file))) == before.identity(file)
