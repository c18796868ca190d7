"""Time docs-hooks and its baselines in turn, and print median CPU time, peak memory and ratios.

A checkout is copied first, and never changed. Needs Linux or macOS.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from docs_hooks import settings
from docs_hooks.checks import REFERENCE_HOOKS
from docs_hooks.generators.sphinx.site import SphinxSite
from docs_hooks.headers.recognise import ASF_HEADER
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.resolve.site import Site
from docs_hooks.settings import HEADER_HOOK
from generate import GIT, generate

SEVEN_HOOKS = (*REFERENCE_HOOKS, *NEWER_HOOKS)
BIN = Path(sys.executable).parent
OURS = str(BIN / "docs-hooks")
CHECK = [OURS, "check", "--select", ",".join(SEVEN_HOOKS)]
PYTHON = [sys.executable, "-c", "pass"]
# insert-license takes one comment style per call, and is set up with an entry per file type.
INSERT_LICENSE_ENTRIES = [
    ("#", ".py .pyx .pyi"),
    ("#", ".sh"),
    ("#", ".yml .yaml .toml"),
    ("#", ".cmake .mk Makefile CMakeLists.txt"),
    ("#", ".pl .pm .t"),
    ("#", ".R .jl"),
    ("#", "Dockerfile .cfg .conf"),
    ("/*| *| */", ".c .cc .cpp .h .hpp .cu .cuh"),
    ("/*| *| */", ".java .scala .groovy"),
    ("/*| *| */", ".js .css .scss"),
    ("<!--|| -->", ".md .Rmd"),
    ("<!--|| -->", ".html .xml .svg"),
    ("..|  |", ".rst"),
    (";;", ".clj"),
    ("%", ".m"),
    ("rem", ".bat .cmd"),
]
_WORD = re.compile(rb"\b(?:the|not) ")
Command = list[str]


def git(repo: Path, *args: str) -> str:
    return subprocess.run(
        [*GIT, *args], cwd=repo, check=True, capture_output=True, text=True
    ).stdout


def measure(command: Command, repo: Path) -> tuple[float, float]:
    """CPU seconds, child processes included, and peak MiB."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=repo, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, 2 if command[0] == "lychee" else 1):
        sys.exit(f"exit status {process.returncode}: {shlex.join(command)[:200]}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def compare(
    repo: Path,
    runs: int,
    commands: dict[str, Command],
    prepare: Callable[[str], object] = str,
) -> None:
    """Run the commands in turn. Ratios are to the first; `prepare` is told which is next."""
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, command in commands.items():
            prepare(name)
            samples[name].append(measure(command, repo))
    times = {name: median(cpu for cpu, _ in taken) for name, taken in samples.items()}
    for name, taken in samples.items():
        memory, ratio = max(peak for _, peak in taken), times[name] / next(iter(times.values()))
        print(f"  {name:32}{times[name]:9.3f} s{memory:7.0f} MiB{ratio:9.1f} x", flush=True)


def commit_of(
    repo: Path, args: argparse.Namespace, path: str, edit: Callable[[bytes], bytes]
) -> None:
    (repo / path).write_bytes(edit((repo / path).read_bytes()))
    git(repo, "add", "--", path)
    commands = {"python -c pass": PYTHON, "check --staged": [*CHECK, "--staged"]}
    for hook in (HEADER_HOOK, *SEVEN_HOOKS, "unused-images") if args.each else ():
        commands[hook] = [OURS, hook, path]
        if args.earlier and hook not in NEWER_HOOKS:
            commands[f"  earlier {hook}"] = [args.earlier, hook, path]
    compare(repo, args.runs, commands)
    git(repo, "checkout", "-q", "HEAD", "--", path)


def reworded(data: bytes) -> bytes:
    """An edit to the last line of prose or code, as opposed to a mere addition."""
    at = list(_WORD.finditer(data))[-1].start()
    return data[:at] + b"very " + data[at:]


def middle_one_to_reword(repo: Path, files: list[str]) -> str | None:
    later = (path for path in files[len(files) // 2 :] if (repo / path).is_file())
    return next((path for path in later if _WORD.search((repo / path).read_bytes())), None)


def renames(repo: Path, runs: int, pages: list[str]) -> None:
    def stage(name: str) -> None:
        git(repo, "reset", "-q", "--hard")
        for page in map(repo.joinpath, pages if name != "check" else ()):
            page.rename(page.with_stem(page.stem + "-moved"))
        git(repo, "add", "-A")

    fix = [*CHECK, "--staged", "--fix"]
    compare(repo, runs, {"check": CHECK, "check --staged --fix": fix}, stage)
    git(repo, "reset", "-q", "--hard")


def sphinx_command(site: SphinxSite, scratch: Path) -> Command:
    """A dummy build from a stub, so that the checkout's conf.py is never run."""
    suffixes = [suffix for suffix, parser in site.options.parsers.items() if parser == "rst"]
    (scratch / "stub").mkdir()
    (scratch / "stub/conf.py").write_text(
        f"root_doc = {site.name_of(site.root_page or '')!r}\nsource_suffix = {suffixes!r}\n"
        f"exclude_patterns = {list(site.excludes)!r}\n"
    )
    options = ["-b", "dummy", "-E", "-q", "-c", str(scratch / "stub")]
    return [sys.executable, "-m", "sphinx", *options, site.source or ".", str(scratch / "out")]


def headers(repo: Path, runs: int, scratch: Path) -> None:
    files = [path for path in git(repo, "ls-files", "-z").split("\0") if (repo / path).is_file()]
    (scratch / "header.txt").write_text(ASF_HEADER)
    calls = [
        [
            str(BIN / "insert_license"),
            "--license-filepath",
            str(scratch / "header.txt"),
            f"--comment-style={style}",
            *names,
        ]
        for style, suffixes in INSERT_LICENSE_ENTRIES
        if (names := [path for path in files if path.endswith(tuple(suffixes.split()))])
    ]
    (scratch / "calls.sh").write_text("".join(shlex.join(call) + "\n" for call in calls) + "true\n")
    commands = {
        HEADER_HOOK: [OURS, HEADER_HOOK, "--", *files],
        "insert-license": ["sh", str(scratch / "calls.sh")],
    }

    def undo_insertions(_: str) -> None:
        if edited := git(repo, "diff", "--name-only", "--diff-filter=M", "-z").split("\0")[:-1]:
            git(repo, "checkout", "--", *edited)

    compare(repo, runs, commands, undo_insertions)


def baselines(site: Site, args: argparse.Namespace, scratch: Path) -> dict[str, Command]:
    commands = {}
    if args.sphinx and isinstance(site, SphinxSite):
        commands["sphinx-build -b dummy"] = sphinx_command(site, scratch)
    if args.mkdocs:  # from a stub, so that the checkout's hooks and plugins are never run
        folder = json.dumps(str(scratch / "repo" / site.source))
        (scratch / "mkdocs.yml").write_text(f"site_name: stub\ndocs_dir: {folder}\n")
        config = str(scratch / "mkdocs.yml")
        commands["mkdocs build"] = [sys.executable, "-m", "mkdocs", "build", "-q", "-f", config]
    if args.lychee:
        files = [path for path in site.tree.paths if path.endswith(".md")]
        readable = [path for path in files if site.tree.peek(path)]
        commands["lychee"] = ["lychee", "--offline", "--include-fragments", "--", *readable]
    return commands


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--pages", type=int, help="generate a site with this many pages")
    source.add_argument("--checkout", type=Path, help="use this git checkout")
    add = parser.add_argument
    add("--runs", type=int, default=5)
    add("--sphinx", action="store_true", help="compare with sphinx-build -b dummy")
    add("--mkdocs", action="store_true", help="compare with mkdocs build")
    add("--lychee", action="store_true", help="compare with lychee on the Markdown files")
    add("--each", action="store_true", help="also time each hook on its own")
    add("--earlier", metavar="COMMAND", help="with --each: another version of docs-hooks")
    add("--renames", type=int, default=0, help="also fix a commit that renames this many pages")
    add("--headers", action="store_true", help="compare only the header hook with insert-license")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    with tempfile.TemporaryDirectory() as folder:
        scratch, repo = Path(folder), Path(folder, "repo")
        if args.pages:
            generate(repo, args.pages)
        else:
            shutil.copytree(args.checkout, repo, symlinks=True)
            git(repo, "status", "--short")
        if args.headers:
            print("every file")
            headers(repo, args.runs, scratch)
            return
        tree = Change(str(repo)).tree
        sites = Project(tree, settings.load(tree)).sites
        if not sites:
            sys.exit("the checkout has no site")
        site = max(sites, key=lambda site: (isinstance(site, SphinxSite), len(site.pages)))
        pages = [page for page in site.pages if "index" not in page and page != site.root_page]
        page = middle_one_to_reword(repo, pages) or sys.exit("the site has no page to reword")
        print(f"the whole repository ({len(site.pages)} pages)")
        compare(repo, args.runs, {"check": CHECK, **baselines(site, args, scratch)})
        print(f"a commit of {page}")
        commit_of(repo, args, page, reworded)
        if args.pages:
            print("a commit that renames its label")
            commit_of(repo, args, page, lambda data: data.replace(b"_label-", b"_renamed-"))
        code = [path for path in tree.paths if path.endswith(".py") and not site.owns(path)]
        if file := middle_one_to_reword(repo, code):
            print(f"a commit that adds a line to {file}")
            commit_of(repo, args, file, lambda data: data + b"print()\n")
            print("a commit that rewords a line of it, which a page may include by that text")
            commit_of(repo, args, file, reworded)
        if args.renames:
            print(f"a commit that renames {args.renames} pages")
            renames(repo, args.runs, pages[:: len(pages) // args.renames][: args.renames])


if __name__ == "__main__":
    main()
