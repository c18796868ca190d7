"""Compare our verdicts on random sites with those of a real Docusaurus build.

    python tests/oracles/against_docusaurus.py NODE_MODULES [--seeds 0 1] [--outlines 100]

NODE_MODULES holds @docusaurus/core and @docusaurus/preset-classic. A build takes minutes, so this
is no part of the test suite. It fails on a false alarm, and on a miss that no rule explains.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from docs_hooks import settings
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.resolve.urls import spellings
from random_docusaurus import FRENCH, RandomOutline, RandomSite
from support import Repo

IMPORTS = [
    *("@site/src/components/Card", "@site/src/components/Card/index", "@site/src/components/card"),
    *("../src/components/Card/index.js", "../src/components", "./_part0.md", "./_part0"),
    *("./guide/c.svg", "./c.svg", "@site/versions", "@site/static/img/a.svg", "@site/img/a.svg"),
]


def build(repo, modules, name, *options):
    """What the build prints. A log that an earlier run left in the --keep folder is used again."""
    log = repo.root.with_name(f"{repo.root.name}-{name}.log")
    if not log.exists():
        program = modules / "@docusaurus/core/bin/docusaurus.mjs"
        done = subprocess.run(
            ["node", program, "build", "--no-minify", "--out-dir", f"build/{name}", *options],
            cwd=repo.root,
            env={**os.environ, "NO_COLOR": "1", "NO_UPDATE_NOTIFIER": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        log.write_bytes(done.stdout)
    return log.read_text()


def numbers(text):
    return set(map(int, re.findall(r"\?n=(\d+)", text)))


def broken_in(log):
    """The numbers of the dead links and images, and those of the links with a dead anchor."""
    rest, _, anchors = log.partition("Exhaustive list of all broken anchors")
    # A Markdown link that does not resolve stays as a URL, unless it starts with `@site`.
    lines = re.findall(r"(?:-> linking to|Markdown image|Markdown link with URL `@site).*", rest)
    return numbers("\n".join(lines)), numbers(anchors)


def compare_references(site, repo, log, tally):
    owners = {n: path for path, text in site.files.items() for n in numbers(text)}
    logs = dict(zip((False, True), log.split("[fr] Creating"), strict=True))
    dead, dead_anchors = set(), set()
    for is_french, text in logs.items():
        for total, found in zip((dead, dead_anchors), broken_in(text), strict=True):
            total |= {n for n in found if owners[n].startswith(FRENCH) == is_french}
    findings = repo.check("--select", "doc-links,image-paths,cross-refs").findings
    lines = {
        n: line for text in site.files.values() for line in text.split("\n") for n in numbers(line)
    }

    def reported(is_anchor):
        wanted = (f for f in findings if (f["rule"] == "anchor-missing") == is_anchor)
        places = (site.files[f["path"]].split("\n")[f["line"] - 1] for f in wanted)
        return numbers("\n".join(places))

    ours, our_anchors = reported(False), reported(True)
    # Nothing in the configuration is computed, so no other reason for a doubt will do.
    elsewhere = re.findall(
        r".*(?:another (?:tool|root)|: built:).*", repo.run("sites", "--verbose").out
    )
    doubts = numbers("\n".join(elsewhere))
    tally.update(references=len(owners), dead=len(dead), caught=len(dead & ours))
    tally.update(
        {"dead anchors": len(dead_anchors), "anchors caught": len(dead_anchors & our_anchors)}
    )
    for n in sorted((ours - dead) | (our_anchors - dead_anchors - dead)):
        yield f"false alarm in {owners[n]}: {lines[n]}"
    for n in sorted((dead - ours) | (dead_anchors - our_anchors)):
        if n in doubts:
            tally["left, as it leads outside the docs"] += 1
        elif owners[n].startswith(FRENCH) and re.search(r"\.mdx?\?", lines[n]) and n in dead:
            tally["left, as either tree may hold a translation's target"] += 1
        elif "category/the-guide" in lines[n] and n in dead_anchors:
            tally["left, as the theme decides a generated page's anchors"] += 1
        elif re.search(r"\.html\?|\((?:\.\.?/)*d\.pdf", lines[n]):
            tally["left, as a browser reaches the built file"] += 1
        else:
            yield f"miss in {owners[n]}: {lines[n]}"


def compare_ids(site, repo, tally):
    """The build stops at a wrong id, so it is asked for the right ones instead."""
    data = json.loads((repo.root / "build/globalData.json").read_text())
    current = data["docusaurus-plugin-content-docs"]["default"]["versions"][0]
    known = {doc["id"] for doc in current["docs"]} | set(current["draftIds"])
    ids = site.likely_ids()
    config = site.config("./sidebars.json")
    stage(repo, {"sidebars.json": json.dumps({"main": ids}), "docusaurus.config.js": config})
    ours = {finding["target"] for finding in repo.check("--select", "toctree-refs").findings}
    stage(repo, {"docusaurus.config.js": site.config()})
    tally.update({"ids": len(ids), "wrong ids": len(set(ids) - known)})
    yield from (f"the id '{name}' differs" for name in ours ^ (set(ids) - known))


def compare_imports(repo, modules, tally):
    lines = [f"import M{n} from '{name}';" for n, name in enumerate(IMPORTS)]
    uses = [f"<i>{{String(M{n})}}</i>" for n in range(len(IMPORTS))]
    stage(repo, {"docs/imports.mdx": "\n".join([*lines, "", *uses, ""])})
    log = build(repo, modules, "imports", "--locale", "en")
    dead = set(re.findall(r"Can't resolve '([^']+)'", log))
    findings = repo.check("--select", "doc-links,image-paths").findings
    ours = {finding["target"] for finding in findings if finding["path"] == "docs/imports.mdx"}
    tally.update({"imports": len(IMPORTS), "dead imports": len(dead)})
    yield from (f"the import '{name}' differs" for name in ours ^ dead)


def compare_addresses(repo, tally):
    """Each page must be built where we say, and each built page must be one that we know of."""
    top = repo.root / "build/site"
    built = {path.relative_to(top).as_posix() for path in top.rglob("*.html")}
    with closing(Change(str(repo.root))) as change:
        (site,) = Project(change.tree, settings.load(change.tree)).sites
        urls = [url for page in site.pages.all for url in site.urls.of(page)]
        unknown = [
            name
            for name in built
            if not site.url_resolver.answer(re.sub(r"(/?index)?\.html", "", name))
        ]
    tally["addresses"] += len(urls)
    yield from (f"nothing is built at {url}" for url in urls if built.isdisjoint(spellings(url)))
    yield from (f"{name} is built" for name in unknown if not name.endswith("404.html"))


def compare_outlines(count, modules, folder, tally):
    """We must report something exactly where Docusaurus refuses to load the site."""
    repos = []
    for seed in range(count):
        outline, repo = RandomOutline(seed), Repo(folder / f"outline-{seed}")
        repo.write(outline.files)
        for link, real in outline.links.items():
            (repo.root / link).parent.mkdir(exist_ok=True)
            (repo.root / link).symlink_to(real)
        repo.commit()
        (repo.root / "node_modules").symlink_to(modules)
        repos.append(repo)
    script, result = Path(__file__).with_name("docusaurus_load.cjs"), folder / "errors.json"
    command = ["node", script, result, *(repo.root for repo in repos)]
    subprocess.run(command, check=True, capture_output=True)
    for repo, error in zip(repos, json.loads(result.read_text()), strict=True):
        places = repo.check("--select", "toctree-refs,site-urls").places
        tally.update({"outlines": 1, "outlines refused": bool(error)})
        if bool(places) != bool(error):
            yield f"{repo.root.name}: {places or ' '.join(error.split())}"


def stage(repo, files):
    repo.write(files)
    repo.git("add", "--", *files)


def repository(site, root, modules):
    repo = Repo(root.with_name("new"))
    repo.write({".git/info/exclude": "node_modules\nbuild\n.docusaurus\n"})
    repo.commit({**site.files, "package.json": "{}\n"})
    # Links to each package, so that the build's cache stays out of the given folder.
    (repo.root / "node_modules").mkdir()
    for package in modules.glob("[!.]*"):
        (repo.root / "node_modules" / package.name).symlink_to(package)
    if root.exists():
        (root / "build").rename(repo.root / "build")
        shutil.rmtree(root)
    repo.root = repo.root.rename(root)
    return repo


def compare(seed, size, modules, folder, tally, *, with_imports):
    site = RandomSite(seed, size)
    repo = repository(site, folder / f"{seed}-{size}", modules)
    log = build(repo, modules, "site")
    if "[ERROR]" in log:
        sys.exit(log)
    if (data := repo.root / ".docusaurus/globalData.json").exists():
        shutil.copy(data, repo.root / "build")
    tally["pages"] += len(site.routes)
    yield from compare_references(site, repo, log, tally)
    yield from compare_addresses(repo, tally)
    yield from compare_ids(site, repo, tally)
    if with_imports:
        yield from compare_imports(repo, modules, tally)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("node_modules", type=lambda name: Path(name).resolve())
    parser.add_argument("--seeds", type=int, nargs="*", default=[0, 1])
    parser.add_argument("--pages", type=int, default=120)
    parser.add_argument("--outlines", type=int, default=100, help="sites to load but not build")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the sites")
    args = parser.parse_args()
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.setdefault(f"GIT_{role}_NAME", "Test")
        os.environ.setdefault(f"GIT_{role}_EMAIL", "test@example.org")
    tally, faults = Counter(), 0
    with tempfile.TemporaryDirectory() as temporary:
        for fault in compare_outlines(args.outlines, args.node_modules, Path(temporary), tally):
            print(fault, flush=True)
            faults += 1
        for seed in args.seeds:
            place = args.node_modules, args.keep or Path(temporary), tally
            for fault in compare(seed, args.pages, *place, with_imports=seed == args.seeds[0]):
                print(f"seed {seed}: {fault}", flush=True)
                faults += 1
    print(*(f"{count:6} {what}" for what, count in tally.items()), f"{faults:6} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
