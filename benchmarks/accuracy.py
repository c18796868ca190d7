"""Run the reference hooks on the repositories in repositories.txt, and count what they report.

FOLDER holds a clone of each as OWNER+NAME; those that it lacks are passed over. With --defects,
defects are also staged one at a time in a copy, to count how many are caught.
"""

import argparse
import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from docs_hooks import settings
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run.judging import Run
from docs_hooks.run.survey import links_in
from replay import git, reported

LIST = Path(__file__).with_name("repositories.txt")


def full_run(folder: Path) -> Counter[str]:
    with closing(Change(str(folder))) as change:
        findings = Run(change, [HOOKS[name] for name in REFERENCE_HOOKS], None).judge().findings
    return Counter(finding.rule for finding in findings)


def defects(folder: str, count: int) -> Iterator[tuple[str, str]]:
    """Each is the rule that should report it, and the file to delete or, for an orphan, to add."""
    rng = random.Random(0)
    with closing(Change(folder)) as change:
        project = Project(change.tree, settings.load(change.tree))
        listings = [it for site in project.sites if site.nav for it in site.nav.contents().listings]
        pages = sorted({item.child for item in listings if "*" not in item.ref.target})
        links = links_in(
            HOOKS["image-paths"], project, (p for s in project.sites for p in s.pages.all)
        )
        images = sorted({link.verdict.file for link in links})
        globbed = {Path(item.child).parent for item in listings if "*" in item.ref.target}
        pages, images = (
            [p for p in group if p in change.tree.entries] for group in (pages, images)
        )
    new = [str(Path(p).with_stem("unlisted")) for p in pages if Path(p).parent not in globbed]
    new = [page for page in new if not page.endswith(".ipynb")]
    for rule, files in (("toctree-missing", pages), ("image-missing", images), ("orphan", new)):
        yield from ((rule, file) for file in rng.sample(files, min(count, len(files))))


def caught(clone: Path, count: int) -> Counter[bool]:
    results: Counter[bool] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        git(folder, "clone", "-q", "--shared", str(clone.resolve()), ".")
        for rule, file in list(defects(folder, count)):
            if rule == "orphan":
                Path(folder, file).write_text("Unlisted\n========\n")
                git(folder, "add", "-f", "--", file)
            else:
                git(folder, "rm", "-q", "--", file)
            is_caught = any(
                f" {rule}: " in line for line in reported(Change(folder), REFERENCE_HOOKS)
            )
            results[is_caught] += 1
            if not is_caught:
                print(f"  missed: {rule} {file}")
            git(folder, "reset", "-q", "--hard")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="OWNER/NAME", help="only these")
    parser.add_argument("--defects", type=int, default=0, help="of each kind, in each repository")
    args = parser.parse_intermixed_args()
    listed = [line.split()[0] for line in LIST.read_text().splitlines() if line[:1].isalnum()]
    total: Counter[bool] = Counter()
    for name in args.names or listed:
        clone = args.folder / name.replace("/", "+")
        if clone.is_dir():
            print(name, dict(full_run(clone)), flush=True)
            total += caught(clone, args.defects) if args.defects else Counter()
    if total:
        print(f"{total[True]} of {total.total()} defects caught")


if __name__ == "__main__":
    main()
