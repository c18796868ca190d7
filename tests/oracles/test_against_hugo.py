"""Random sites, judged by us and by Hugo: by its warnings, and by following what it built."""

import random
import re
import shutil
import subprocess
from collections import Counter
from contextlib import closing, contextmanager
from html import unescape
from urllib.parse import unquote, urljoin, urlsplit

from docs_hooks import settings
from docs_hooks.checks import HOOKS as ALL_HOOKS
from docs_hooks.markup.reference import Kind
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.urls import built_name
from docs_hooks.run.survey import links_in
from random_hugo import LAYOUT, RandomHugo, heading, random_variants
from support import needs

SEEDS = range(6)
HOOKS = "toctree-refs,orphan-docs,link-syntax,image-paths,doc-links,cross-refs,site-urls"
LABEL = "[0-9a-f]{20,}"
LINK = re.compile(rf'<a href="([^"]*)">({LABEL})</a>|<img src="([^"]*)"\s+alt="({LABEL})"')


@contextmanager
def our_project(repo):
    with closing(Change(str(repo.root))) as change:
        yield Project(change.tree, settings.load(change.tree))


def linked_site(repo, seed):
    site = RandomHugo(seed)
    repo.stage(site.files)
    with our_project(repo) as project:
        (ours,) = project.sites
        site.links({path: ours.url_resolver.url_of(path) for path in site.files})
    repo.commit(site.files)
    return site


class Built:
    """`leads` has, for the file and line of each link, the built file that answers it or None."""

    def __init__(self, repo, base):
        out = repo.root.parent / "public"
        shutil.rmtree(out, ignore_errors=True)
        command = ["hugo", "--noBuildLock", "-d", out, "--cacheDir", repo.root.parent / "cache"]
        command.append("--printPathWarnings")
        done = subprocess.run(command, cwd=repo.root / "site", capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        log = (done.stdout + done.stderr).replace(f"{repo.root}/", "")
        self.dead_refs = set(re.findall(r'REF_NOT_FOUND: .*?: "(.*?:\d+):\d+"', log))
        self.written_twice = set(re.findall(r"([^\s,]+) \(\d+\)", log.partition("Duplicate")[2]))
        self.files = {p.relative_to(out).as_posix() for p in out.rglob("*") if p.is_file()}
        self.files.discard("index.htmlen/index.html")  # a slip of Hugo's under uglyURLs
        self.texts = texts = {
            name: (out / name).read_text() for name in self.files if name.endswith(".html")
        }
        self.ids = {name: re.findall(' id="([^"]*)"', text) for name, text in texts.items()}
        self.leads, self.dead_anchors = {}, set()
        for name, text in texts.items():
            for href, link_label, source, image_label in LINK.findall(text):
                place = bytes.fromhex(link_label or image_label).decode()
                url = urlsplit(urljoin(f"http://h{base}{name}", unescape(href or source or "dead")))
                file = self.leads[place] = self._file_at(unquote(url.path), base)
                if file and url.fragment not in ("", "top", *self.ids.get(file, ())):
                    self.dead_anchors.add(place)

    def _file_at(self, path, base):
        forms = [built_name(path), path + "/index.html"] if path.startswith(base) else []
        return next((form[len(base) :] for form in forms if form[len(base) :] in self.files), None)

    @property
    def dead(self):
        return {place for place, file in self.leads.items() if file is None} | self.dead_anchors


@needs("hugo")
def test_verdicts_and_addresses_agree_with_hugo(repo, seed):
    site = linked_site(repo, seed)
    built = Built(repo, site.base)

    reported = {f"{f['path']}:{f['line']}" for f in repo.check("--select", HOOKS).findings}

    assert reported <= built.dead
    with our_project(repo) as project:
        (ours,) = project.sites
        hooks = (ALL_HOOKS[name] for name in ("toctree-refs", "image-paths", "doc-links"))
        links = (link for hook in hooks for link in links_in(hook, project, site.files))
        links = {f"{link.path}:{link.target.ref.line}": link for link in links}
        assert built.dead_refs <= links.keys() <= built.leads.keys()
        for place, link in links.items():
            case = place, link.target.ref.target, link.verdict.file
            if file := built.leads[place]:
                assert link.verdict.is_found, case
                page = link.verdict.file  # none for an alias
                if page and file not in map(built_name, ours.urls.of(page)):
                    # Hugo's own link hook takes some addresses for another page's name.
                    assert site.languages and link.target.ref.kind is Kind.LINK, case
                elif place in built.dead_anchors and page in ours.pages.all:
                    assert place in reported or ours.pages.anchor_rules(page).unsure, case
            elif link.verdict.is_found:
                assert works_elsewhere(ours, link, site.base), case
            elif place in built.dead_refs:
                assert place in reported, case
        assert [name for name in built.files if not is_answered(ours, name)] == []
        # Hugo drops a resource whose section has a page only in another language.
        files = ours.pages.all if site.languages else ours.urls.files()
        firsts = set(map(ours.url_resolver.url_of, files)) - {None}
        assert set(map(built_name, firsts)) <= built.files


def is_answered(site, name):
    verdict = site.url_resolver.answer(name.removesuffix("index.html"))
    return verdict is not None and verdict.is_found


def works_elsewhere(site, link, base):
    """Whether a link that is dead in this build is accepted for another release or base."""
    file, stem = link.verdict.file, link.target.stem
    if link.rule == "image-missing":
        return "/static/" not in file or (stem.startswith("/") and not stem.startswith(base))
    starts_in_a_bundle = "/index." in link.path and stem.startswith("..")
    has_a_dot = stem == "v1.2"  # recent releases take `.2` for a suffix
    return starts_in_a_bundle or has_a_dot or not file or len(site.urls.of(file)) > 1


@needs("hugo")
def test_headings_get_the_ids_that_hugo_gives_them(repo, seed):
    rng = random.Random(seed)
    kind = rng.choice(["github", "github", "github-ascii"])
    pages = {f"site/content/{number}.md": heading(rng) + "\n" for number in range(60)}
    pages["site/content/60.md"] = "## Tea\n## tea\n## Tea 1\n## Tea\n"
    config = f"markup.goldmark.parser.autoIDType = '{kind}'\n"
    repo.commit({"site/hugo.toml": config, "site/layouts/all.html": LAYOUT, **pages})

    built = Built(repo, "/")

    with our_project(repo) as project:
        (ours,) = project.sites
        for page, text in pages.items():
            names = [definition.name for definition in anchors_of(ours, page).definitions]
            assert names == built.ids[built_name(ours.url_resolver.url_of(page))], text


@needs("hugo")
def test_variants_are_built_where_hugo_builds_them(repo, seed):
    repo.commit(random_variants(seed))

    built = Built(repo, "/")

    twice = {re.sub(r"^.*/public/|^/", "", name) for name in built.written_twice}
    shown = {
        (text.removeprefix(f"file:{repo.root}/"), name)
        for name, text in built.texts.items()
        if text.startswith("file:") and name not in twice
    }
    with our_project(repo) as project:
        (ours,) = project.sites
        claims = {(page, built_name(url)) for page in ours.pages.all for url in ours.urls.of(page)}
    # Hugo does not always warn when an alias replaces a page.
    twice |= {name for _, name in claims if "refresh" in built.texts[name]}
    assert {(page, name) for page, name in claims if name not in twice} == shown
    rules = {finding["rule"] for finding in repo.check("--select", "site-urls").findings}
    assert ("address-duplicate" in rules) == any("same/" in name for name in twice)
    assert ("redirect-broken" in rules) == any("same/" not in name for name in twice)


def identities(findings):
    return Counter((finding["path"], finding["rule"], finding["target"]) for finding in findings)


def test_staged_run_reports_whatever_a_change_makes_the_full_run_report(repo, seed):
    site = linked_site(repo, seed)
    rng, before = site.random, identities(repo.check("--select", HOOKS).findings)
    for action in range(6):
        page, image = rng.choice(list(site.pages)), rng.choice(site.images)
        folder, text = page.rpartition("/")[0], site.files[page]
        if action < 2:
            repo.git("rm", "-q", [page, image][action])
        elif action == 2:
            repo.stage({f"{folder}/{rng.choice('abc')}.md": "A namesake.\n"})
        elif action == 3:
            repo.stage(
                {page: re.sub(r'(?m)^( ?"?)date("? ?[:=] )(.)2020', r"\1date\2\g<3>2999", text)}
            )
        elif action == 4:
            repo.stage({page: "No front matter.\n"})
        else:
            repo.stage({"site/config/_default/uglyurls.toml": "guide = true\n"})
        new = identities(repo.check("--select", HOOKS).findings) - before

        assert not new - identities(repo.check("--select", HOOKS, "--staged").findings), action
        repo.git("reset", "-q", "--hard")


@needs("hugo")
def test_fix_after_a_move_leaves_no_new_dead_link(repo, seed):
    site = linked_site(repo, seed)
    before = Built(repo, site.base)
    folders = sorted({path.rpartition("/")[0] for path in site.files if "/guide/" in path})
    old = site.random.choice([*folders, "site/static/img"])
    repo.move(old, site.random.choice([old + "-new", old.rpartition("/")[0] + "/down/below"]))

    repo.check("--select", HOOKS, "--staged", "--fix")
    repo.stage()

    after, worked = Built(repo, site.base), before.leads.keys() - before.dead
    left = {}
    for finding in repo.check("--select", HOOKS, "--staged").findings:
        line = repo.read(finding["path"]).split("\n")[finding["line"] - 1]
        left[bytes.fromhex(re.search(LABEL, line)[0]).decode()] = finding
    assert {place for place in worked if after.leads.get(place, "") is None} <= left.keys()
    assert [left[place] for place in worked & left.keys() if is_mendable(left[place], old)] == []


def is_mendable(finding, moved):
    """Not if the link now reaches another page, the rename is unsure, or the page is no more."""
    named_the_folder = f"it named {moved} until" in finding["message"]
    is_unsure = "may have been" in finding["hint"]
    return not (finding["rule"] == "anchor-missing" or is_unsure or named_the_folder)
