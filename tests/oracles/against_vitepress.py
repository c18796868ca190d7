"""Move pages of random VitePress sites, and compare our findings with its own dead-link check.

    PYTHONPATH=tests python tests/oracles/against_vitepress.py NODE_MODULES [--seeds 0 1]

NODE_MODULES holds vitepress. A build is slow, so this is no part of the test suite. It fails on a
false alarm, on a miss, and if the site does not build after --fix.
"""

import argparse
import os
import posixpath
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from support import Repo

FOLDERS = ["", "guide", "guide/deep", "api", "api/v1.2"]
NAMES = ["index", "setup", "faq", "tea", "pots", "Kettle", "v2.0-notes"]


def address(rng, page, target):
    """One of the ways in which VitePress lets `page` name `target`."""
    relative = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{page}"))
    path = rng.choice([f"/{target}", relative, relative if relative[0] == "." else f"./{relative}"])
    if path.endswith("/index.md") and rng.random() < 0.7:
        return path.removesuffix("index.md")
    return path.removesuffix(".md") + rng.choice(["", ".md", ".html"])


def random_site(rng):
    pages = [posixpath.join(f, f"{name}.md") for f in FOLDERS for name in rng.sample(NAMES, 4)]
    files = {"docs/.vitepress/config.mjs": "export default {}\n", "package.json": "{}\n"}
    for page in pages:
        lines = [f"# {page}", *(f"Line {n} of {page}, which no other page has." for n in range(12))]
        for number, target in enumerate(rng.sample(pages, 5)):
            url = address(rng, page, target) + rng.choice(["", "", "#top"])
            forms = [
                f"[a]({url})",
                f"::: tip\n[a]({url})\n:::",
                f"[a][{number}]\n\n[{number}]: {url}",
            ]
            lines += rng.choice(forms), f"`[a]({address(rng, page, rng.choice(pages))})`"
        files[f"docs/{page}"] = "\n\n".join(lines) + "\n"
    return pages, files


def build(repo, modules):
    command = ["node", modules / "vitepress/bin/vitepress.js", "build", "docs"]
    environment = {**os.environ, "NO_COLOR": "1"}
    done = subprocess.run(command, cwd=repo.root, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def as_vitepress_says(target):
    path = re.sub(r"\.(md|html)$", "", target.partition("#")[0])
    return posixpath.normpath(path + "index" * path.endswith("/"))


def compare(seed, modules, folder, tally):
    rng, repo = random.Random(seed), Repo(folder / str(seed))
    pages, files = random_site(rng)
    moved, shows_images = (chosen := rng.sample(pages, 5))[:4], chosen[4]
    images = {"docs/public/img/a.svg": "<svg id='a'/>", "docs/guide/b.svg": "<svg id='b'/>"}
    beside = posixpath.relpath("/guide/b.svg", posixpath.dirname(f"/{shows_images}"))
    files[f"docs/{shows_images}"] += f'\n![a](/img/a.svg)\n\n<img src="./{beside}">\n'
    repo.write({".git/info/exclude": "node_modules\ndist\ncache\n.temp\n"})
    repo.commit({**files, **images})
    (repo.root / "node_modules").symlink_to(modules)
    for number, page in enumerate(moved):
        name = rng.choice([posixpath.basename(page), f"moved{number}.md", "index.md"])
        new = posixpath.join("docs", rng.choice([*FOLDERS, f"new{number}"]), name)
        if new not in files and not (repo.root / new).exists():
            repo.move(f"docs/{page}", new)

    found = re.findall(r"Found dead link (\S+) in file (\S+)", build(repo, modules)[1])
    dead = {
        (page.removeprefix(f"{repo.root}/docs/"), as_vitepress_says(url)) for url, page in found
    }
    # VitePress cannot tell that a moved page's link now names another page.
    findings = [it for it in repo.check("--staged").findings if "now names" not in it["message"]]
    ours = {(it["path"].removeprefix("docs/"), as_vitepress_says(it["target"])) for it in findings}
    tally.update({"sites": 1, "dead links": len(dead), "reported": len(dead & ours)})
    yield from (f"false alarm: {link}" for link in sorted(ours - dead))
    yield from (f"miss: {link}" for link in sorted(dead - ours))

    repo.move("docs/public/img/a.svg", "docs/public/art/a.svg")
    repo.move("docs/guide/b.svg", "docs/api/c.svg")
    repo.move(f"docs/{shows_images}", "docs/far/down/images.md")
    repo.check("--staged", "--fix")
    status, log = build(repo, modules)
    tally["built after --fix"] += not status
    yield from [f"no build after --fix:\n{log[:1500]}"] if status else []


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("node_modules", type=lambda name: Path(name).resolve())
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    args = parser.parse_args()
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.setdefault(f"GIT_{role}_NAME", "Test")
        os.environ.setdefault(f"GIT_{role}_EMAIL", "test@example.org")
    tally, faults = Counter(), 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in args.seeds:
            for fault in compare(seed, args.node_modules, Path(folder), tally):
                print(f"seed {seed}: {fault}", flush=True)
                faults += 1
    print(*(f"{count:6} {what}" for what, count in tally.items()), f"{faults:6} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
