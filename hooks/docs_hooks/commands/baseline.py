"""`docs-hooks baseline`: accept today's findings, or drop the entries that are no longer needed."""

import os
from argparse import Namespace
from collections import Counter
from contextlib import closing

from docs_hooks import settings
from docs_hooks.base.errors import Failure
from docs_hooks.checks import HOOKS
from docs_hooks.commands import gate
from docs_hooks.commands.manifest import ALL_IN_ONE, config_file
from docs_hooks.commands.pre_commit_config import PreCommitConfig
from docs_hooks.finding import Identity
from docs_hooks.project import Project
from docs_hooks.repo.change import Change
from docs_hooks.report.console import say, tell
from docs_hooks.report.text import count
from docs_hooks.run import baseline, baseline_renames
from docs_hooks.run.scope import Scope


def run(args: Namespace) -> int:
    with closing(Change(os.getcwd())) as change:
        tree = change.tree
        # These are about to be added with the baseline, and will then be judged too.
        change.name(map(change.disk.locate, (config_file(tree), settings.FILE)), must_exist=False)
        project, covered = Project(tree, settings.load(tree)), baseline.covered_hooks(tree)
        if args.prune and covered is None:
            raise Failure(f"there is no {baseline.FILE} to prune; `docs-hooks baseline` writes one")
        stored = baseline.load(tree)
        old = baseline_renames.along_the_change(
            baseline_renames.along_commits(stored, change), change
        )
        selected = {hook.id for hook in gate.named(args.select)} if args.select else set()
        renewed = set() if args.prune else selected or _gate(project)
        judged = selected or renewed.union(baseline.hook_of(rule) for _, rule, _ in old)
        found = _findings(change, project, judged)
        entries = (old - _of(old, judged)) | (old & found) | _of(found, renewed)
        covers = renewed.union(_gate(project) if covered is None else covered)
        try:
            change.disk.write(baseline.FILE, baseline.render(entries, covers))
        except OSError as error:
            raise Failure(f"cannot write {baseline.FILE}: {error.strerror}") from None
        is_ignored = change.git and change.git.run("check-ignore", baseline.FILE, may_fail=True)
    say(f"{baseline.FILE} accepts {count(entries.total(), 'finding')}")
    changes = {"added": entries - old, "dropped": old - entries}
    changes["followed a rename for"] = (old - stored) & entries
    for verb, changed in changes.items():
        rules = Counter(rule for _, rule, _ in changed.elements()).most_common()
        if rules or verb == ("dropped" if args.prune else "added"):
            detail = ", ".join(f"{number} {rule}" for rule, number in rules)
            say(f"  {verb} {changed.total()}" + (detail and f": {detail}"))
    say(f"add it with: git add {'-f ' if is_ignored else ''}{baseline.FILE}")
    if is_ignored:
        say("a .gitignore matches it, so without -f it would never reach CI")
    return 0


def _gate(project: Project) -> set[str]:
    """The hooks that pre-commit runs, or else those of `check`."""
    listed = set(PreCommitConfig(project.tree).hooks)
    if not listed or ALL_IN_ONE in listed:
        listed.update(hook.id for hook in gate.default_hooks(project.tree, project.settings))
    return listed - {ALL_IN_ONE}


def _findings(change: Change, project: Project, hooks: set[str]) -> Counter[Identity]:
    chosen = [hook for hook in HOOKS.values() if hook.id in hooks]
    outcome = Scope(change, project, None, Counter()).judge(chosen)
    if not tell(outcome.problems):
        raise Failure(f"{baseline.FILE} was not written, as it would be incomplete")
    return Counter(finding.identity for finding in outcome.findings)


def _of(entries: Counter[Identity], hooks: set[str]) -> Counter[Identity]:
    return Counter({key: n for key, n in entries.items() if baseline.hook_of(key[1]) in hooks})
