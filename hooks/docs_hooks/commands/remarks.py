"""What a run says beside its findings, so that no silence goes unexplained."""

import os
import re

from docs_hooks.base import paths
from docs_hooks.base.errors import nearest
from docs_hooks.checks import HOOKS
from docs_hooks.finding import Finding
from docs_hooks.repo.change import Change
from docs_hooks.repo.tree import Tree
from docs_hooks.report.console import say
from docs_hooks.report.text import count, git_add
from docs_hooks.run import baseline, silence
from docs_hooks.run.judging import Repairs, Run

_PAGES = (".md", ".markdown", ".mdx", ".rst", ".ipynb")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_FEW = 50  # git tries each folder on every file
_PRUNE = "run: docs-hooks baseline --prune"


def on_unstaged_work(run: Run) -> None:
    """New pages, moves and deletions that git has not been told of, in the sites if any."""
    change, sites = run.change, [site for site in run.project.sites if site.info.is_judged]
    pages = (*_PAGES, *{suffix for site in sites for suffix in site.info.suffixes})
    if change.git is None:
        return
    strays = change.git.strays([site.source for site in sites] if len(sites) <= _FEW else [])
    untracked, absent = ([p for p in files if p.endswith(pages + _IMAGES)] for files in strays)
    if absent:
        names = set(map(paths.name_of, absent))
        untracked = [path for path in untracked if paths.name_of(path) not in names]
        say(
            f"note: a move or deletion is not staged, so it was not judged: {_some(absent)}; "
            "stage it with `git add -A`"
        )
    if new := [path for path in untracked if path.endswith(pages)]:
        say(f"note: untracked, so not judged: {_some(new)}; `git add` makes a page count")


def on_unstaged_edits(change: Change, findings: list[Finding], *, is_fixing: bool) -> None:
    unstaged = change.tree.unstaged or ()
    if files := sorted(path for path in {f.path for f in findings} if path in unstaged):
        effect = "not fixed" if is_fixing else "judged as staged"
        say(f"note: {effect}, because of unstaged edits: {_some(files)}; `git add` or stash them")


def _some(files: list[str]) -> str:
    return ", ".join(files[:3]) + f" and {len(files) - 3} more" * (len(files) > 3)


def on_baseline(run: Run, *, is_fixing: bool) -> None:
    if not run.accepted:
        return
    if run.followed_renames:
        say(f"note: a renamed file has baseline entries; {_PRUNE}")
    ran = {hook.id for hook in run.hooks}
    unmet = (run.accepted - run.used).elements() if run.named is None else ()
    if stale := sum(baseline.hook_of(rule) in ran for _, rule, _ in unmet):
        entries = "1 baseline entry is" if stale == 1 else f"{stale} baseline entries are"
        say(f"note: {entries} stale; {_PRUNE}")
    if is_fixing and run.used and "PRE_COMMIT" not in os.environ:
        accepted = count(run.used.total(), "finding")
        say(f"note: --fix passed over {accepted} in the baseline; add --no-baseline to try those")


def on_idle_comments(run: Run) -> None:
    """After a full run, the comments in pages that silence nothing."""
    project, ran = run.project, {rule for hook in run.hooks for rule in hook.rules}
    known = {rule for hook in HOOKS.values() for rule in hook.rules}
    files = {
        site.tree.resolve(page) or page for site in project.renderers for page in site.pages.all
    }
    for path in sorted(files):
        rules_at: dict[int, list[str]] = {}
        for rule, spans in project.ask(silence.COMMENTS, path).items():
            for line, _, _ in spans:
                rules_at.setdefault(line, []).append(rule)
        for line, words in sorted(rules_at.items()):
            if _is_in_a_sample(project.tree, path, line):
                continue
            rules = [word for word in words if word in known or re.fullmatch(r"MD\d+", word)]
            idle = [r for r in rules if r in ran and (path, line, r) not in project.used_comments]
            if not rules:
                say(f"note: {path}:{line}: this comment names no rule{nearest(words[0], [*known])}")
            elif idle and not project.settings.excludes(baseline.hook_of(idle[0]))(path):
                say(f"note: {path}:{line}: there is no {' or '.join(idle)} to ignore here any more")


def _is_in_a_sample(tree: Tree, path: str, line: int) -> bool:
    from docs_hooks.markup.prose import without_code  # it loads a parser

    text = tree.peek(path)
    prose = without_code(text, "rst" if path.endswith((".rst", ".txt")) else "markdown")
    return text.split("\n")[line - 1] not in prose


def on_fixes(change: Change, repairs: Repairs) -> None:
    here = map(os.path.relpath, map(change.disk.locate, sorted(repairs.files)))
    more = f", and {repairs.revealed} more that this brought to light," * bool(repairs.revealed)
    fixed = count(repairs.cured, "finding") + more
    say(f"fixed {fixed} in {count(len(repairs.files), 'file')}; review, then:")
    say("  " + git_add([path.replace(os.sep, "/") for path in here]))
