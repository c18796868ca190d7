"""The repository as a run sees it: the tree now, and the trees that the change started from."""

import os
from collections.abc import Collection, Iterable
from functools import cached_property

from docs_hooks.base.errors import Failure
from docs_hooks.base.text import composed
from docs_hooks.repo.disk import Disk
from docs_hooks.repo.git import Git, Rename
from docs_hooks.repo.tree import Tree
from docs_hooks.repo.unstaged import Unstaged


class Parent:
    """One tree before the change. A merge has several; the first commit has an empty one."""

    def __init__(self, now: Tree, base: str | None, commit: str | None) -> None:
        self._now, self._base, self._commit = now, base, commit

    @cached_property
    def differences(self) -> dict[str, str | None]:
        if self._now.git is None:
            return {}
        if self._base is None:
            return dict.fromkeys(self._now.entries)
        return self._now.git.differences(self._base, self._commit)

    @cached_property
    def removed(self) -> list[str]:
        return [path for path in self.differences if path not in self._now.entries]

    @cached_property
    def tree(self) -> Tree:
        return self._now.with_entries(self.differences)

    @cached_property
    def changed(self) -> Tree:
        """The old versions of the changed files, without the cost of listing the whole tree."""
        entries = {path: entry for path, entry in self.differences.items() if entry}
        return Tree(self._now.disk, self._now.git, entries, entries)

    @cached_property
    def renames(self) -> list[Rename]:
        if not (self._now.git and self._base and self.removed):
            return []
        return self._now.git.renames(self._base, self._commit)

    @cached_property
    def _old_paths(self) -> dict[str, str]:
        return {new: old for old, new in self.renames}

    def old_path(self, path: str) -> str:
        """The name that a file had here, by git's renames."""
        return self._old_paths.get(path, path)

    def removed_before(self, files: Collection[str]) -> set[str]:
        """Those of the files that an earlier commit removed."""
        git = self._now.git
        return git.removed_by_ancestors(self._base, files) if git and self._base else set()


class Change:
    """The index against HEAD; or, given refs, `to_ref` against its merge base with `from_ref`."""

    def __init__(
        self,
        folder: str,
        from_ref: str | None = None,
        to_ref: str | None = None,
        *,
        staged_text: bool = False,
    ) -> None:
        self.git = git = Git.find(folder)
        self.disk = Disk(git.root if git else os.path.realpath(folder))
        self._is_checked_out = True
        if git is None:
            if from_ref or staged_text:
                raise Failure(f"{folder} is not in a git repository, so it has no change to check")
            self.tree = Tree(self.disk, None, self.disk.walk())
            self.parents = [Parent(self.tree, None, None)]
            return
        tip = _commit(git, to_ref) if to_ref else git.head
        elsewhere = tip if tip != git.head else None
        if elsewhere:
            entries = git.tree(elsewhere)
            self.tree = Tree(self.disk, git, entries, stored=frozenset(entries))
        else:
            self.tree = Tree(self.disk, git, git.index())
            self.tree.unstaged = (
                Unstaged(git, self.disk, self.tree.entries) if staged_text else None
            )
        if from_ref:
            bases = [_merge_base(git, from_ref, tip)]
        else:
            bases = [None] if elsewhere else [git.head, *git.merge_heads()]
        self.parents = [Parent(self.tree, base, elsewhere) for base in bases]
        self._is_checked_out = not elsewhere

    @cached_property
    def touched(self) -> set[str]:
        """The files that differ from every parent, deleted ones included."""
        return set.intersection(*(set(parent.differences) for parent in self.parents))

    def start_from(self, commit: str) -> None:
        """Take the checked-out tree for a change to that commit."""
        self.parents = [Parent(self.tree, commit, None)]
        vars(self).pop("touched", None)

    def name(self, arguments: Iterable[str], *, must_exist: bool) -> set[str]:
        """The files that command-line paths name. A named untracked file joins the tree."""
        start = os.path.realpath(os.getcwd())
        at_root = start == self.disk.root
        entries, named, folders = self.tree.entries, set(), []
        for argument in arguments:
            path = argument if at_root and argument in entries else self._inside(start, argument)
            if path not in entries and composed(path) in entries:
                path = composed(path)
            if path in entries:
                named.add(path)
            elif os.path.isdir(self.disk.locate(path)):
                folders.append(path)
            elif self._is_checked_out and self.disk.has(path):
                entries[path] = self.disk.entry(path)
                named.add(path)
            elif must_exist:
                raise Failure(f"{argument}: no such file or folder")
        for folder in folders if must_exist and self.git else ():
            if not self.tree.under(folder):
                raise Failure(f"git tracks no file in {folder or '.'}; `git add` them first")
        return named.union(*map(self.tree.under, folders))

    def _inside(self, start: str, argument: str) -> str:
        full = os.path.normpath(os.path.join(start, argument))
        if os.path.realpath(full) == self.disk.root:
            return ""
        folder, name = os.path.split(full)
        full = os.path.join(os.path.realpath(folder), name)
        prefix = os.path.join(self.disk.root, "")
        if not full.startswith(prefix):
            raise Failure(f"{argument} is outside the repository at {self.disk.root}")
        return full.removeprefix(prefix).replace(os.sep, "/")

    def note_writes(self, files: Iterable[str]) -> None:
        """The trees before the change can no longer take those files' text from the disk."""
        self.tree.note_writes(files)
        for parent in self.parents:
            vars(parent).pop("tree", None)

    def close(self) -> None:
        if self.git:
            self.git.close()


def _is_shallow(git: Git) -> bool:
    return git.run("rev-parse", "--is-shallow-repository").strip() == "true"


_DEEPEN = "run `git fetch --unshallow`, or set `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)"


def _commit(git: Git, ref: str) -> str:
    commit = git.commit(ref)
    if commit is None:
        cure = f"this clone is shallow: {_DEEPEN}" if _is_shallow(git) else "check it, or fetch it"
        raise Failure(f"git knows no commit '{ref}'; {cure}")
    return commit


def _merge_base(git: Git, ref: str, tip: str | None) -> str | None:
    start = _commit(git, ref)
    base = git.merge_base(start, tip) if tip else None
    if not base and _is_shallow(git):
        raise Failure(f"this clone is too shallow to hold the merge base with '{ref}'; {_DEEPEN}")
    return base or start  # unrelated histories are compared directly, as pre-commit does
