"""Delete linked pages and shown images from a checkout, one at a time, and count those reported.

A file is chosen without the product's help: its name is unique in its site, and some page of that
site has a link or an image, outside code, whose path ends in it. The checkout is not changed.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path, PurePath

from replay import git

PAGES = (".md", ".mdx", ".qmd", ".adoc", ".apt")
IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
CODE = r"(?ms)^\s*```(?!\{).*?^\s*```|`[^`\n]*`|<!--.*?-->|^----$.*?^----$"
PATH = r"""(?:\]\(|\b(?:src|href)=["']|xref:|image::?|graphics\(")([^\s"'()\[#?]+)"""


def named_files(folder: Path, sources: list[str]) -> list[str]:
    files = git(folder, "ls-files", "--", *sources).splitlines()
    texts = ((folder / file).read_text(errors="replace") for file in files if file.endswith(PAGES))
    paths = (path for text in texts for path in re.findall(PATH, re.sub(CODE, "", text)))
    named = {PurePath(path).stem for path in paths if "//" not in path and "mailto:" not in path}
    stems = Counter(PurePath(file).stem for file in files)
    return [f for f in files if PurePath(f).stem in named and stems[PurePath(f).stem] == 1]


def is_reported(folder: Path, file: str) -> bool:
    git(folder, "rm", "-q", "--cached", "--", file)
    hooks = "doc-links,image-paths,toctree-refs"
    command = [sys.executable, "-m", "docs_hooks", "check", "--staged", "--select", hooks]
    report = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    git(folder, "reset", "-q", "--", file)
    return file in report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("sources", nargs="*", help="the folders of the site, in one language")
    parser.add_argument("--count", type=int, default=3, help="of pages, and of images")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng = random.Random(args.seed)
    with tempfile.TemporaryDirectory() as name:
        git(name, "clone", "-q", "--shared", "--no-checkout", str(args.checkout.resolve()), ".")
        git(name, "read-tree", "HEAD")
        # A clone may lack its largest files.
        subprocess.run(["git", "checkout-index", "-aqu"], cwd=name, capture_output=True)
        files = named_files(Path(name), args.sources)
        for suffixes in (PAGES, IMAGES):
            kind = [file for file in files if file.endswith(suffixes)]
            for file in rng.sample(kind, min(args.count, len(kind))):
                print("reported" if is_reported(Path(name), file) else "missed", file, flush=True)


if __name__ == "__main__":
    main()
