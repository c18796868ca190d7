"""The baseline's entries follow their files through renames."""

from collections import Counter

from docs_hooks.base.text import decode
from docs_hooks.finding import Edit, Finding, Identity
from docs_hooks.repo.change import Change
from docs_hooks.repo.git import MANY_COMMITS
from docs_hooks.run import baseline


def along_commits(entries: Counter[Identity], change: Change) -> Counter[Identity]:
    """Each file's name is the one that the commits since have given it."""
    staged = {path for parent in change.parents[:1] for path in parent.removed}
    gone = {path for path, _, _ in entries if path not in change.tree.entries} - staged
    if not gone:
        return entries
    from docs_hooks.repair.history import History

    if change.git:
        change.git.depth = MANY_COMMITS
    fates = zip(gone, map(History(change).fate, gone), strict=True)
    return baseline.renamed(
        entries, {old: fate.move.path for old, fate in fates if fate and fate.move}
    )


def along_the_change(entries: Counter[Identity], change: Change) -> Counter[Identity]:
    return baseline.renamed(
        entries, {old: new for parent in change.parents for old, new in parent.renames}
    )


def advised(entries: Counter[Identity], change: Change, findings: list[Finding]) -> list[Finding]:
    """A finding that the baseline holds under its file's old name is cured by renaming it there.

    The commit has to record that, since CI may have no history to follow.
    """
    carried, tree = along_the_change(entries, change), change.tree
    moved = carried - entries
    if not moved:
        return findings
    cause = f"this is an old defect, but {baseline.FILE} needs the file's new name"
    hint = f"{cause}; --fix or `docs-hooks baseline --prune` writes it there"

    def fix() -> list[Edit]:
        new = baseline.render(carried, baseline.covered_hooks(tree) or ())
        return [Edit(baseline.FILE, 1, 1, decode(tree.read(baseline.FILE)), decode(new))]

    cure = fix if tree.is_editable(baseline.FILE) else None
    advised = []
    for finding in findings:
        moved[finding.identity] -= 1
        if moved[finding.identity] >= 0:
            finding = finding._replace(hint=hint, cause=cause, fix=cure, unsafe_fix=None)
        advised.append(finding)
    return advised
