"""Which of git's renames are certain.

git pairs unrelated short pages that share a licence header, so a pair must also be alike without
its header, and be the only such pair.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.comparison import Comparison
from docs_hooks.headers.recognise import without_header
from docs_hooks.repo import git
from docs_hooks.repo.change import Parent
from docs_hooks.repo.git import object_id
from docs_hooks.repo.paths import ELSEWHERE, SUBMODULE
from docs_hooks.repo.tree import Tree

# git's ids for an empty file, with SHA-1 and with SHA-256.
_EMPTY = [hashlib.new(name, b"blob 0\0").hexdigest() for name in ("sha1", "sha256")]
_MARKUPS = (".rst", ".md", ".markdown", ".mdx", ".ipynb")
_FEW = 20  # files that are quicker to compare than to index


class Move(NamedTuple):
    path: str
    certain: bool


class _Group:
    def __init__(self, files: list[str]) -> None:
        self.files = files

    @cached_property
    def _by_ending(self) -> dict[str, list[str]]:
        index = {"": self.files}
        for path in self.files:
            for folder in paths.ancestors(path):
                index.setdefault("/" + paths.below(path, folder), []).append(path)
        return index

    def ending_in(self, ending: str) -> list[str]:
        return self._by_ending.get(ending, [])


class Renames:
    def __init__(self, now: Tree, parent: Parent) -> None:
        self._now, self.parent = now, parent
        self._new = dict(parent.renames) | _conversions(parent)
        self._old = {new: old for old, new in self._new.items()}
        self._lines: dict[tuple[bool, str], Counter[bytes]] = {}
        self._verdicts: dict[str, bool] = {}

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
        if real == ELSEWHERE and (holder := self._renamed_holder(old)):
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

    def _renamed_holder(self, old: str) -> str | None:
        """The moved submodule that the path is, or lies in."""
        moved = (path for path in (old, *paths.ancestors(old)) if path in self._new)
        return next((p for p in moved if self.before.entries[p].startswith(SUBMODULE)), None)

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
        new = next((path for path in near if self._are_alike(old, path)), None)
        taken = "which was another file's name; check the references to both"
        return new and f"{old} was renamed in this change to {new}, {taken}"

    @cached_property
    def _replaced(self) -> dict[str, list[str]]:
        """By folder, the files that kept their name but not their text."""
        edited = sorted(self.parent.changed.entries.keys() & self._now.entries.keys())
        return paths.grouped((p for p in edited if not self._are_alike(p, p)), paths.folder_of)

    def loss(self, old: str) -> str:
        """What can truly be said of a file that has no destination."""
        olds, news = self._edited
        if len(olds.files) * len(news.files) <= git.EDITED_RENAMES**2:
            return f"{old} was deleted in this change"
        limit = (
            f"git follows at most {git.EDITED_RENAMES:,} files that were moved and edited at once"
        )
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
    def _added(self) -> dict[str, _Group]:
        added = (
            path
            for path, entry in self.parent.differences.items()
            if entry is None and path in self._now.entries
        )
        return _by_object(self._now, added)

    @cached_property
    def _removed(self) -> dict[str, _Group]:
        return _by_object(self.before, self.parent.removed)

    def _is_certain(self, old: str) -> bool:
        if old not in self._verdicts:
            self._verdicts[old] = self._judge(old, self._new[old])
        return self._verdicts[old]

    def _judge(self, old: str, new: str) -> bool:
        """Look-alikes make a pair doubtful, unless the end of its paths sets it apart from them."""
        if _stem(old) == _stem(new):
            return True
        content, ending = object_id(self.before.entries[old]), _common_ending(old, new)
        if content == object_id(self._now.entries[new]):
            twins = self._removed[content], self._added.get(content, _Group([new]))
            # Any two empty files are twins.
            is_related = any(part(old) == part(new) for part in (paths.name_of, paths.folder_of))
            is_alone = all(len(group.ending_in(ending)) <= 1 for group in twins)
            return (is_related or content not in _EMPTY) and is_alone
        if not self._are_alike(old, new):
            return False
        olds = self._rivals(ending, new, are_old=True)
        news = self._rivals(ending, old, are_old=False)
        return not (
            any(other != old and self._are_alike(other, new) for other in olds)
            or any(other != new and self._are_alike(old, other) for other in news)
        )

    def _rivals(self, ending: str, partner: str, *, are_old: bool) -> Iterator[str]:
        """The edited files with that ending that may be like one on the other side."""
        named = self._edited[not are_old].ending_in(ending)
        if len(named) <= _FEW:
            yield from named
            return
        # A file that shares half of this one holds some line of its rarer half.
        holders, body = self._holders[not are_old], self._body(partner, is_old=not are_old)
        left = body.total()
        for line in sorted(body, key=lambda line: len(holders.get(line, ()))):
            if 2 * left < body.total():
                return
            left -= body[line]
            yield from (path for path in holders.get(line, ()) if f"/{path}".endswith(ending))

    @cached_property
    def _edited(self) -> tuple[_Group, _Group]:
        """The removed and the added files that have no exact twin on the other side."""

        def unmatched(side: dict[str, _Group], other: dict[str, _Group]) -> _Group:
            return _Group(
                [p for oid, group in side.items() if oid not in other for p in group.files]
            )

        return unmatched(self._removed, self._added), unmatched(self._added, self._removed)

    @cached_property
    def _holders(self) -> list[dict[bytes, list[str]]]:
        """For each of those two sides, the files that hold each line."""
        sides: list[dict[bytes, list[str]]] = [{}, {}]
        for holders, group, is_old in zip(sides, self._edited, (True, False), strict=True):
            for path in group.files:
                for line in self._body(path, is_old=is_old):
                    holders.setdefault(line, []).append(path)
        return sides

    def _body(self, path: str, *, is_old: bool) -> Counter[bytes]:
        """The lines after the header, each weighted by its length."""
        if (is_old, path) not in self._lines:
            try:
                data = (self.before if is_old else self._now).read(path)
            except Unreadable:
                data = b""
            weights: Counter[bytes] = Counter()
            for line in map(bytes.strip, without_header(path, data).split(b"\n")):
                if line.strip(line[:1]):  # a title's underline says nothing
                    weights[line] += len(line)
            self._lines[is_old, path] = weights
        return self._lines[is_old, path]

    def _are_alike(self, old: str, new: str) -> bool:
        first, second = self._body(old, is_old=True), self._body(new, is_old=False)
        shared = sum(min(first[line], second[line]) for line in first.keys() & second.keys())
        return shared > 0 and 2 * shared >= max(first.total(), second.total())


@lru_cache(maxsize=1)
def renames_of(comparison: Comparison) -> list[Renames]:
    """One for each parent. The advisers share them, since judging a rename is slow."""
    return [Renames(comparison.now.tree, parent) for parent in comparison.change.parents]


def _stem(path: str) -> str:
    """Without the suffix, if that is a markup's."""
    return path.rpartition(".")[0] if path.endswith(_MARKUPS) else path


def _conversions(parent: Parent) -> dict[str, str]:
    """The pages that were rewritten in another markup, which may have left no line as it was."""
    added = (p for p, was in parent.differences.items() if not was and p.endswith(_MARKUPS))
    old, new = paths.grouped(parent.removed, _stem), paths.grouped(added, _stem)
    return {
        old[stem][0]: new[stem][0]
        for stem in old.keys() & new.keys()
        if len(old[stem]) == len(new[stem]) == 1 and old[stem][0] != stem
    }


def _by_object(tree: Tree, files: Iterable[str]) -> dict[str, _Group]:
    groups = paths.grouped(files, lambda path: object_id(tree.entries[path]))
    return {content: _Group(group) for content, group in groups.items()}


def _common_ending(old: str, new: str) -> str:
    common = ""
    for first, second in zip(reversed(old.split("/")), reversed(new.split("/")), strict=False):
        if first != second:
            break
        common = f"/{first}{common}"
    return common
