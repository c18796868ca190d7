"""Which of git's renames are certain.

git pairs unrelated short pages that share a licence header, so a pair must also be alike without
its header, and be the only such pair.
"""

import hashlib
from collections import Counter
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from math import prod
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.comparison import Comparison
from docs_hooks.headers.recognise import without_header
from docs_hooks.repo.change import Parent
from docs_hooks.repo.git import EDITED_RENAMES, object_id
from docs_hooks.repo.paths import ELSEWHERE, SUBMODULE
from docs_hooks.repo.tree import Tree

# git's ids for an empty file, with SHA-1 and with SHA-256.
_EMPTY = [hashlib.new(name, b"blob 0\0").hexdigest() for name in ("sha1", "sha256")]
_MARKUPS = (".rst", ".md", ".markdown", ".mdx", ".ipynb")
_FEW = 20  # rewritten files in a folder, among which a lost one is sought


class Move(NamedTuple):
    path: str
    certain: bool


class _Side:
    """The files that a change removed, or those that it added."""

    def __init__(self, tree: Tree, files: list[str], other_contents: set[str]) -> None:
        self._tree = tree
        self.lines = cache(self._lines)
        contents = {path: object_id(tree.entries[path]) for path in files}
        self.edited = [path for path in files if contents[path] not in other_contents]
        # How many files have each content and each end of a path.
        self.twins = Counter((contents[path], end) for path in files for end in _endings(path))

    def _lines(self, path: str) -> Counter[bytes]:
        """Those after the header, each weighted by its length."""
        weights: Counter[bytes] = Counter()
        with suppress(Unreadable):
            for line in map(bytes.strip, without_header(path, self._tree.read(path)).split(b"\n")):
                if line.strip(line[:1]):  # a title's underline says nothing
                    weights[line] += len(line)
        return weights

    @cached_property
    def _holders(self) -> dict[bytes, list[str]]:
        holders: dict[bytes, list[str]] = {}
        for path in self.edited:
            for line in self.lines(path):
                holders.setdefault(line, []).append(path)
        return holders

    def has_rival(self, own: str, ending: str, lines: Counter[bytes]) -> bool:
        """Whether another edited file with that ending is like these lines too."""
        left = total = lines.total()
        # A file that shares half of them holds some line of their rarer half.
        for line in sorted(lines, key=lambda line: len(self._holders.get(line, ()))):
            if 2 * left < total:
                break
            left -= lines[line]
            named = (path for path in self._holders.get(line, ()) if f"/{path}".endswith(ending))
            if any(path != own and _are_alike(self.lines(path), lines) for path in named):
                return True
        return False


class Renames:
    def __init__(self, now: Tree, parent: Parent) -> None:
        self._now, self.parent = now, parent
        self._added = [path for path, was in parent.differences.items() if was is None]
        self._new = dict(parent.renames) | _conversions(parent.removed, self._added)
        self._old = {new: old for old, new in self._new.items()}
        self._is_certain = cache(self._judge)

    @property
    def before(self) -> Tree:
        return self.parent.tree

    def origin(self, path: str) -> Move:
        """Where a file of the new tree was before."""
        old = self._old.get(path)
        return Move(path, True) if old is None else Move(old, self._is_certain(old))

    def destination(self, old: str) -> Move | None:
        """Where a file or folder of the old tree is now; None if it was deleted."""
        if self._now.exists(old):
            return Move(old, True)
        real = self.before.resolve(old)
        if real == ELSEWHERE:  # it may be a submodule that moved, or lie in one
            for holder in filter(self._new.__contains__, (old, *paths.ancestors(old))):
                if self.before.entries[holder].startswith(SUBMODULE):
                    return Move(self._new[holder] + old[len(holder) :], self._is_certain(holder))
        if real and real != old and old not in self.before.entries:
            return self._through_link(old, real)
        if old in self.before.entries:
            return Move(self._new[old], self._is_certain(old)) if old in self._new else None
        moved = [
            (self._new[path], paths.below(path, old))
            for path in self.before.under(old)
            if path in self._new
        ]
        folders = {
            new.removesuffix(name).rstrip("/") if ("/" + new).endswith("/" + name) else None
            for new, name in moved
        }
        folder = folders.pop() if len(folders) == 1 else None
        if folder is None:
            return None
        is_most = 2 * len(moved) > len(self.before.under(old))
        return Move(folder, is_most and any(self.origin(new).certain for new, _ in moved))

    def displacement(self, old: str) -> str | None:
        """What became of a file that was not deleted, though no reference can just follow it."""
        real = self.before.resolve(old) or old
        if real != old and old in self._now.entries and real in self._new:
            renamed = f"which was renamed in this change to {self._new[real]}"
            return f"{old} is a symbolic link to {real}, {renamed}; point the link there"
        is_lost = old in self.before.entries and old not in self._now.entries
        if not is_lost or (old in self._new and self._is_certain(old)):
            return None
        near = self._replaced.get(paths.folder_of(old), [])[:_FEW]
        new = next((path for path in near if self._became(old, path)), None)
        taken = "which was another file's name; check the references to both"
        return new and f"{old} was renamed in this change to {new}, {taken}"

    @cached_property
    def _replaced(self) -> dict[str, list[str]]:
        """By folder, the files that kept their name but not their text."""
        edited = sorted(self.parent.changed.entries.keys() & self._now.entries.keys())
        return paths.grouped((p for p in edited if not self._became(p, p)), paths.folder_of)

    def loss(self, old: str) -> str:
        """What can truly be said of a file that has no destination."""
        if prod(len(side.edited) for side in self._sides) <= EDITED_RENAMES**2:
            return f"{old} was deleted in this change"
        limit = f"git follows at most {EDITED_RENAMES:,} files that were moved and edited at once"
        return f"{old} was deleted or renamed in this change ({limit})"

    def cause(self, old: str) -> str:
        """The move that took a file away, in the same words for all that went with its folder."""
        move = self.destination(old)
        if move is None:
            return self.loss(old)
        new = move.path
        while paths.name_of(old) == paths.name_of(new) and "/" in new:
            if self._now.exists(paths.folder_of(old)):
                break
            old, new = paths.folder_of(old), paths.folder_of(new)
        return f"{old} was moved to {new} in this change"

    def _through_link(self, old: str, real: str) -> Move | None:
        """For a path through a link to a folder: the new path by way of the same link."""
        move = self.destination(real)
        link = next((path for path in paths.ancestors(old) if path in self.before.entries), None)
        folder = self.before.resolve(link) if link else None
        if move and link and folder is not None and paths.is_within(move.path, folder):
            return move._replace(path=paths.child(link, paths.below(move.path, folder)))
        return move and move._replace(certain=move.certain and link is None)

    @cached_property
    def _sides(self) -> tuple[_Side, _Side]:
        removed, added = self.parent.removed, [p for p in self._added if p in self._now.entries]
        lost = {object_id(self.before.entries[path]) for path in removed}
        gained = {object_id(self._now.entries[path]) for path in added}
        return _Side(self.before, removed, gained), _Side(self._now, added, lost)

    def _became(self, old: str, new: str) -> bool:
        olds, news = self._sides
        return _are_alike(olds.lines(old), news.lines(new))

    def _judge(self, old: str) -> bool:
        """Look-alikes make a pair doubtful, unless the end of its paths sets it apart from them."""
        new, (olds, news) = self._new[old], self._sides
        if _stem(old) == _stem(new):
            return True
        content = object_id(self.before.entries[old])
        ending = max(_endings(old) & _endings(new), key=len)
        if content == object_id(self._now.entries[new]):
            # Any two empty files are twins.
            is_related = any(part(old) == part(new) for part in (paths.name_of, paths.folder_of))
            is_alone = max(olds.twins[content, ending], news.twins[content, ending]) <= 1
            return is_alone and (is_related or content not in _EMPTY)
        return self._became(old, new) and not (
            olds.has_rival(old, ending, news.lines(new))
            or news.has_rival(new, ending, olds.lines(old))
        )


@lru_cache(maxsize=1)
def renames_of(comparison: Comparison) -> list[Renames]:
    """One for each parent. The advisers share them, since judging a rename is slow."""
    return [Renames(comparison.now.tree, parent) for parent in comparison.change.parents]


def _stem(path: str) -> str:
    """Without the suffix, if that is a markup's."""
    return path.rpartition(".")[0] if path.endswith(_MARKUPS) else path


def _conversions(removed: list[str], added: list[str]) -> dict[str, str]:
    """The pages that were rewritten in another markup, which may have left no line as it was."""
    old, new = (paths.grouped((p for p in it if p != _stem(p)), _stem) for it in (removed, added))
    return {
        old[stem][0]: new[stem][0]
        for stem in old.keys() & new.keys()
        if len(old[stem]) == len(new[stem]) == 1
    }


def _endings(path: str) -> set[str]:
    return {"", *("/" + paths.below(path, folder) for folder in paths.ancestors(path))}


def _are_alike(first: Counter[bytes], second: Counter[bytes]) -> bool:
    shared = (first & second).total()
    return shared > 0 and 2 * shared >= max(first.total(), second.total())
