"""Print the speeds in docs/figures.md: median CPU time, children included, in paired rounds.

A checkout is copied first, and never changed. `docs-hooks` must be installed beside this Python,
and `lychee` and `sphinx-build` be on the path. Needs Linux or macOS.
"""

import argparse
import multiprocessing
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from docs_hooks import settings
from docs_hooks.checks import CORE_HOOKS, HOOKS, REFERENCE_HOOKS
from docs_hooks.model.link import Link
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.run.survey import links_in
from generate import GIT, generate

Command = list[str]
OURS = [str(Path(sys.executable).with_name("docs-hooks")), "check", "--select"]
CHECK = [*OURS, ",".join(REFERENCE_HOOKS)]
START = [sys.executable, "-c", "pass"]
_WORD = re.compile(rb"(?m)^[A-Za-z][^\n`<\[|:]*? (?:the|a|is) ")
_RSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10
# A process starts with its parent's peak memory, and this one holds whole sites.
_STARTER = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


class Sample(NamedTuple):
    seconds: float
    mebibytes: float


def _measure(command: Command, folder: Path) -> Sample:
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        has_crashed = b"Traceback (most recent call last)" in errors.read()
    process.returncode = os.waitstatus_to_exitcode(status)
    if has_crashed or process.returncode not in (0, 1, 2 if command[0] == "lychee" else 1):
        raise RuntimeError(f"exit status {process.returncode}: {shlex.join(command)[:200]}")
    return Sample(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _RSS_PER_MIB)


class Repository:
    def __init__(self, root: Path, rounds: int) -> None:
        self.root, self._rounds = root, rounds
        self.git("status", "--short")  # refreshes the index of a copy
        tree = Change(str(root)).tree
        self.project = Project(tree, settings.load(tree))
        self.site = max(self.project.sites, key=lambda site: len(site.pages.all))
        self._edits = 0

    def git(self, *args: str) -> None:
        subprocess.run([*GIT, *args], cwd=self.root, check=True, capture_output=True)

    def measure(self, command: Command) -> Sample:
        return _STARTER.submit(_measure, command, self.root).result()

    def row(self, work: str, prepare: Callable[[], None], ours: Command, other: Command) -> None:
        """Each round has an edit of its own, so that the cache never holds the edited text."""
        pairs = []
        for _ in range(self._rounds):
            self._edits += 1
            prepare()
            beside = median(self.measure(other).seconds for _ in range(5 if other is START else 1))
            pairs.append((self.measure(ours), beside))
            self.git("reset", "-q", "--hard")
        seconds, memory = median(it.seconds for it, _ in pairs), max(it[1] for it, _ in pairs)
        ratio = median(it.seconds / beside for it, beside in pairs)
        if ratio < 1:
            against = f"{1 / ratio:.1f} times faster than {other[0]}"
        else:
            against = f"{ratio:.1f} {'starts' if other is START else f'times {other[0]}'}"
        print(f"| {work} | {seconds:.2f} s | {memory:.0f} MiB | {against} |", flush=True)

    def forget(self) -> None:
        shutil.rmtree(self.root / ".git/docs-hooks", ignore_errors=True)

    def _edit(self, path: str, at: Callable[[bytes], int]) -> None:
        data = (self.root / path).read_bytes()
        place = at(data)
        (self.root / path).write_bytes(data[:place] + b"x%d" % self._edits + data[place:])
        self.git("add", "--", path)

    def reword(self, page: str) -> Callable[[], None]:
        return lambda: self._edit(page, lambda data: list(_WORD.finditer(data))[-1].end())

    def links(self, hook: str) -> list[Link]:
        return list(links_in(HOOKS[hook], self.project, self.site.pages.all))

    def prose_page(self, *, with_a_finding: bool = False) -> str:
        dead = (link.path for link in self.links("doc-links") if link.verdict.is_missing)
        pages = sorted(set(dead if with_a_finding else self.site.pages.all))
        pages = [page for page in pages if _WORD.search((self.root / page).read_bytes())]
        return pages[len(pages) // 2]

    def rename_a_name(self) -> Callable[[], None] | None:
        """The heading or label that is used second most often, from other pages if there is one."""
        uses = Counter(
            (link.path != link.verdict.file, link.verdict.file, link.target.name)
            for link in self.links("cross-refs")
            if link.verdict.is_found and link.verdict.file
        )
        for _, file, name in sorted(uses, key=lambda key: (key[0], min(uses[key], 5), key))[::-1]:
            words = rb"\W+".join(map(re.escape, re.findall(rb"\w+", name.encode())))
            written = re.compile(rb"(?im)^(?:\.\. _|#+ +)%b(?=:?$)" % words)
            if words and written.search((self.root / file).read_bytes()):
                return lambda: self._edit(file, lambda data: written.search(data).end())  # noqa: B023
        return None

    def move_a_page(self) -> Callable[[], None]:
        """One that has about as many links to it as most linked pages have."""
        uses = Counter(link.verdict.file for link in self.links("doc-links"))
        pages = {page for page in self.site.pages.all if page.endswith((".rst", ".txt", ".md"))}
        linked = sorted((n, page) for page, n in uses.items() if page in pages)
        page = Path(linked[len(linked) // 2][1])
        return lambda: self.git("mv", str(page), str(page.with_stem(f"{page.stem}-{self._edits}")))

    def commits(self, name: str, *, with_a_finding: bool = False) -> None:
        self.measure(CHECK)
        staged, old = [*CHECK, "--staged"], ", in a page with an old finding" * with_a_finding
        page = self.prose_page(with_a_finding=with_a_finding)
        self.row(f"{name}: a prose edit{old}", self.reword(page), staged, START)
        if rename := self.rename_a_name():
            self.row(f"{name}: a renamed heading or label", rename, staged, START)
        self.row(f"{name}: a moved page", self.move_a_page(), staged, START)

    def full_runs(self, name: str, beside: Command) -> None:
        self.row(f"{name}: a full run, cold", self.forget, CHECK, beside)
        self.row(
            f"{name}: the same, warm, after one edit", self.reword(self.prose_page()), CHECK, beside
        )

    def cache_size(self, name: str) -> None:
        files = [path for path in (self.root / ".git/docs-hooks").rglob("*") if path.is_file()]
        pages = [self.root / page for page in self.site.pages.all]
        cache, text = (sum(path.stat().st_size for path in it) / 2**20 for it in (files, pages))
        print(f"| {name}: the cache on disk | | {cache:.1f} MiB | for {text:.0f} MiB of pages |")


@contextmanager
def copy_of(checkout: Path | int, rounds: int) -> Iterator[Repository]:
    """A number stands for a generated site of so many pages."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "repo")
        if isinstance(checkout, int):
            generate(root, checkout)
        else:
            shutil.copytree(checkout, root, symlinks=True)
        yield Repository(root, rounds)


def against_sphinx(name: str, repository: Repository) -> None:
    """A dummy build from a stub, so that the checkout's conf.py is never run."""
    info, stub = repository.site.info, repository.root.with_name("stub")
    root_doc = Path(info.root_page or "").relative_to(info.source).with_suffix("")
    stub.mkdir()
    (stub / "conf.py").write_text(
        f"root_doc = {str(root_doc)!r}\nsource_suffix = {list(info.suffixes)!r}\n"
        f"exclude_patterns = {list(info.excludes)!r}\n"
    )
    build = [
        "sphinx-build",
        "-b",
        "dummy",
        "-E",
        "-q",
        "-c",
        str(stub),
        info.source,
        str(stub / "out"),
    ]
    core = [*OURS, ",".join(CORE_HOOKS)]
    repository.row(f"{name}: the four core hooks, cold", repository.forget, core, build)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--mxnet", type=Path, help="a checkout of apache/mxnet")
    add("--django", type=Path, help="Django's source release, committed to git")
    add("--pages", type=int, help="generate a Sphinx site with this many pages")
    add("--site", type=Path, action="append", default=[], help="any other checkout")
    add("--rounds", type=int, default=5)
    add("--sphinx-rounds", type=int, default=1, help="a build of Django takes over a minute")
    args = parser.parse_args()
    print("| Work | CPU | Memory | Beside it |\n|---|--:|--:|---|")
    if args.mxnet:
        with copy_of(args.mxnet, args.rounds) as repository:
            tree = repository.project.tree
            files = [path for path in tree.paths if path.endswith(".md") and tree.peek(path)]
            repository.full_runs("MXNet", ["lychee", "--offline", "--include-fragments", *files])
            repository.commits("MXNet", with_a_finding=True)
    if args.django:
        with copy_of(args.django, args.rounds) as repository:
            repository.commits("Django")
    if args.django and args.sphinx_rounds:
        with copy_of(args.django, args.sphinx_rounds) as repository:
            against_sphinx("Django", repository)
    named = [(f"{args.pages:,} pages", args.pages)] if args.pages else []
    for name, checkout in (*named, *((path.name, path) for path in args.site)):
        with copy_of(checkout, args.rounds) as repository:
            repository.full_runs(name, START)
            repository.commits(name)
            repository.cache_size(name)


if __name__ == "__main__":
    main()
