"""What became of a file in commits that are already made."""

from functools import cache, cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.repair.renames import Move, Renames
from docs_hooks.repo.change import Change, Parent
from docs_hooks.repo.tree import Tree


class Fate(NamedTuple):
    move: Move | None  # None if it was deleted
    commit: str  # the one that moved or deleted it, abbreviated


class History:
    """A commit goes by its age, which is 0 for the newest of those that removed a file."""

    def __init__(self, change: Change) -> None:
        self._change, self._tree = change, change.tree
        self._commits = change.git.removals if change.git else []
        self._removers = _ages([commit.removed for commit in self._commits])
        self._adders = _ages([commit.added for commit in self._commits])
        self._renames_in = cache(self._renames_of)

    def fate(self, path: str) -> Fate | None:
        """Of a file or folder that is no longer there; None if no commit removed it."""
        ages = self._removers.get(path) or self._last_removers_below.get(path)
        if not ages or self._tree.exists(path):
            return None
        # A name that was used twice, or moved on two branches, may have two successors.
        move, *others = (self._followed(path, age) for age in ages)
        if move and any(other != move for other in others):
            move = move._replace(certain=False)
        return Fate(move, self._name(ages[0]))

    def former_names(self, path: str) -> list[Fate]:
        """Where a file was before each commit that moved it, the latest first."""
        names, age, certain = [], -1, True
        while (age := next((a for a in self._adders.get(path, ()) if a > age), -1)) >= 0:
            origin = self._renames_in(age).origin(path)
            if origin.path == path:
                break
            path, certain = origin.path, certain and origin.certain
            names.append(Fate(Move(path, certain), self._name(age)))
        return names

    def _followed(self, path: str, age: int | None) -> Move | None:
        """Through that commit, every later one, and the staged change."""
        certain = True
        while age is not None:
            move = self._renames_in(age).destination(path)
            if move is None:
                return None
            path, certain = move.path, certain and move.certain
            age = max((a for a in self._removers.get(path, ()) if a < age), default=None)
        move = self._staged.destination(path)
        is_there = move and self._tree.exists(move.path)
        return Move(move.path, certain and move.certain) if move and is_there else None

    def _name(self, age: int) -> str:
        return self._commits[age].commit[:7]

    @cached_property
    def _staged(self) -> Renames:
        return Renames(self._tree, self._change.parents[0])

    @cached_property
    def _last_removers_below(self) -> dict[str, list[int]]:
        newest = sorted(self._removers.items(), key=lambda item: -item[1][0])
        return {folder: ages[:1] for path, ages in newest for folder in paths.ancestors(path)}

    def _renames_of(self, age: int) -> Renames:
        """Its trees hold only the files that it touched, which is all that a rename depends on."""
        git, commit = self._change.git, self._commits[age].commit
        assert git
        entries = {path: it for path, it in git.differences(commit, f"{commit}^").items() if it}
        after = Tree(self._tree.disk, git, entries, stored=frozenset(entries))
        return Renames(after, Parent(after, f"{commit}^", commit))


def _ages(files_by_age: list[list[str]]) -> dict[str, list[int]]:
    ages: dict[str, list[int]] = {}
    for age, files in enumerate(files_by_age):
        for path in files:
            ages.setdefault(path, []).append(age)
    return ages
