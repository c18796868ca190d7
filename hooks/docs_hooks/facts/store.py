"""Reading facts from text, each at most once however many hooks, trees and runs ask."""

import marshal
import os
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any, TypeVar

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import decode, page_text
from docs_hooks.facts.cache import Cache, Table
from docs_hooks.facts.part import Part
from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.markup.reference import (
    INCLUDE_KINDS,
    SHARED_KINDS,
    Depth,
    Dialect,
    Kind,
    Ref,
    Spelling,
    shifted,
)
from docs_hooks.markup.scanning import scan
from docs_hooks.repo.git import blob_id, object_id
from docs_hooks.repo.tree import Tree

T = TypeVar("T")
_KINDS = {kind.value: kind for kind in Kind}
_SPELLINGS = {spelling.value: spelling for spelling in Spelling}
_GROUPS = _INCLUDES, _SUMMARY, _LOCAL = range(3)
_FEW_ROWS, _LONGEST_ROW = 60, 2**18
_NO_REFS = marshal.dumps([])
# The index has such a pointer where the disk may have the file itself.
_LFS_POINTER = b"version https://git-lfs"


class Facts:
    """A run reads every page to one depth, so that none is parsed twice."""

    def __init__(self, git_dir: str | None = None, depth: Depth = Depth.ALL) -> None:
        self.depth = depth
        self._cache = Cache(git_dir)
        self._tables: dict[Hashable, Table] = {}
        # For each group, its table and the rows that have been unpacked.
        self._by_dialect: dict[Dialect, list[tuple[Table, dict[str, list[Ref]]]]] = {}
        self._answers: dict[tuple[Hashable, str], Any] = {}

    def save(self, tree: Tree) -> None:
        self._cache.save(cache(lambda: set(map(object_id, tree.entries.values()))))

    def _table(self, *question: Hashable) -> Table:
        table = self._tables.get(question)
        if table is None:
            table = self._tables[question] = self._cache.table(_described(question))
        return table

    def remembered(self, question: str, ask: Callable[[], T]) -> T:
        """Any slow answer, as plain data, to a question that holds all that it depends on."""
        table = self._table("remembered")
        table.spare_rows, key = _FEW_ROWS, blob_id(os.fsencode(question), 40)
        if key in table.rows:
            known: T = marshal.loads(table.rows[key])
            return known
        answer = ask()
        if len(row := marshal.dumps(answer)) <= _LONGEST_ROW:  # type: ignore[arg-type]
            table.add(key, row, _LONGEST_ROW)
        return answer

    def includes(self, tree: Tree, part: Part) -> list[Ref]:
        """Those of the summary, which most files have none of. Raises Unreadable."""
        return self._refs(tree, part, _INCLUDES)

    def summary(self, tree: Tree, part: Part) -> list[Ref]:
        """The references of SHARED_KINDS. Raises Unreadable."""
        return self._refs(tree, part, _SUMMARY)

    def local_refs(self, tree: Tree, part: Part) -> list[Ref]:
        """All the other references. Raises Unreadable."""
        return self._refs(tree, part, _LOCAL)

    def _refs(self, tree: Tree, part: Part, group: int) -> list[Ref]:
        tables = self._by_dialect.get(part.dialect)
        if tables is None:
            tables = [(self._table(self.depth, each, part.dialect), {}) for each in _GROUPS]
            self._by_dialect[part.dialect] = tables
        (table, known), key = tables[group], _row_key(tree.likely_id(part.path), part.clip)
        refs = known.get(key)
        if refs is not None:
            return refs
        if key not in table.rows:
            content_id, data = tree.content(part.path)
            key = _row_key(content_id, part.clip)
            if key not in table.rows:
                groups = _grouped(_scanned(page_text(data), part, self.depth))
                if data.startswith(_LFS_POINTER):
                    return groups[group]
                for (own_table, own), refs in zip(tables, groups, strict=True):
                    own_table.add(key, marshal.dumps(_as_rows(refs)), len(data))
                    own[key] = refs
                return groups[group]
        row = table.rows[key]
        refs = known[key] = [] if row == _NO_REFS else _from_rows(marshal.loads(row))
        return refs

    def ask(self, tree: Tree, probe: Probe[T], path: str) -> T:
        """A file that is absent, or that holds no text, counts as empty."""
        real = tree.resolve(path) or ""
        try:
            if real not in tree.entries:
                return probe.read("", *probe.arguments)
            if probe.head:
                return probe.read(decode(tree.read(real, probe.head)), *probe.arguments)
            if probe.read is whole_text:
                return probe.read(tree.text(real))
            key = (probe.read, probe.arguments), tree.likely_id(real)
            if key not in self._answers:
                self._answers[key] = self._answer(tree, probe, real, key[1])
        except Unreadable:
            return probe.read("", *probe.arguments)
        answer: T = self._answers[key]
        return answer

    def _answer(self, tree: Tree, probe: Probe[Any], path: str, likely_id: str) -> Any:
        table, arguments = self._table(probe.read), probe.arguments
        key = _row_key(likely_id, arguments)
        if key not in table.rows:
            content_id, data = tree.content(path)
            key = _row_key(content_id, arguments)
            if key not in table.rows:
                text = "" if b"\0" in data else page_text(data)
                table.add(key, marshal.dumps(probe.read(text, *arguments)), len(data))
        return marshal.loads(table.rows[key])


def _row_key(content_id: str, details: tuple[Any, ...] | None) -> str:
    return f"{content_id}:{_described(details)}" if details else content_id


def _described(value: Any) -> str:
    """The same words in every run, which `repr` does not give for a function or a set."""
    if isinstance(value, tuple):
        return f"{type(value).__name__}({','.join(map(_described, value))})"
    if isinstance(value, frozenset):
        return repr(sorted(value))
    name = getattr(value, "__qualname__", None)
    assert not (name and "<" in name), f"{name} must be a function of a module, to name a table"
    return f"{value.__module__}.{name}" if name else repr(value)


def _grouped(refs: list[Ref]) -> list[list[Ref]]:
    summary = [ref for ref in refs if ref.kind in SHARED_KINDS]
    includes = [ref for ref in summary if ref.kind in INCLUDE_KINDS]
    return [includes, summary, [ref for ref in refs if ref.kind not in SHARED_KINDS]]


def _scanned(text: str, part: Part, depth: Depth) -> list[Ref]:
    if part.clip is None:
        return scan(text, part.dialect, depth)
    start, end = part.clip.span(text)
    margin = start - text.rfind("\n", 0, start) - 1
    refs = scan(text[start:end], part.dialect, depth)
    return shifted(refs, text.count("\n", 0, start) + 1, [margin])


def _as_rows(refs: Sequence[Ref]) -> list[tuple[Any, ...]]:
    return [
        (kind.value, target, line, column, raw, how.value, edge, certain, options, _as_rows(inner))
        for kind, target, line, column, raw, how, edge, certain, options, inner in refs
    ]


def _from_rows(rows: list[tuple[Any, ...]]) -> list[Ref]:
    new: Callable[..., Ref] = tuple.__new__  # twice as fast as calling the class
    return [
        new(Ref, (_KINDS[k], t, n, c, raw, _SPELLINGS[s], e, ok, o, _from_rows(sub) if sub else ()))
        for k, t, n, c, raw, s, e, ok, o, sub in rows
    ]
