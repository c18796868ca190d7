"""The one place where a repair is tried in memory, before it is promised or written."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from enum import Flag, auto
from functools import cache
from typing import NamedTuple

from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Edit, Finding, position_after
from docs_hooks.markup.reference import Kind
from docs_hooks.project import Project
from docs_hooks.repair.apply import edited, giving, is_padding, merged
from docs_hooks.repair.outline import Fact, dialects_of, known_refs, outline

TEMPLATE_COMMENTS = ("{%", "{{", "{#")
_MALFORMED = Kind.MALFORMED_LINK.name
_SEARCHED_BYTES = 2_000_000  # of one file, in the search for the repair that harms it
# A run that only counts the repairs tries so many bytes, and leaves out the larger files.
_COUNTED_BYTES, _LARGE_FILE = 4_000_000, 400_000


class _Repair(NamedTuple):
    edits: tuple[Edit, ...]
    is_unsafe: bool
    reference: str | None  # as written, if it is only to get another target


class _Touch(Flag):
    """What the edits do to a line."""

    NONE = 0
    RESPELL = auto()
    ADD = auto()
    REWRITE = RESPELL | ADD


def verified(
    project: Project, findings: list[Finding], *, in_full: bool
) -> tuple[list[Finding], bool]:
    """A repair that fails leaves a hint in its place. Also says whether every one was tried."""
    findings, repairs = list(findings), dict[int, _Repair]()
    size = cache(lambda path: len(project.tree.read(path)))
    files: set[str] = set()
    room, is_complete = _COUNTED_BYTES, True
    for index, finding in enumerate(findings):
        while make := finding.fix or finding.unsafe_fix:
            try:
                edits = tuple(make()) if in_full or room > 0 else None
                sizes = {edit.path: size(edit.path) for edit in edits or ()}
            except Unreadable as cause:
                finding = findings[index] = _without_fix(finding, f"{finding.path} {cause}")
                continue
            if edits is None or (not in_full and max(sizes.values(), default=0) > _LARGE_FILE):
                is_complete = False
            elif edits:  # it has none if it follows another finding
                room -= sum(sizes[path] for path in sizes.keys() - files)
                files.update(sizes)
                reference = finding.lookup.ref.raw if finding.lookup else None
                repairs[index] = _Repair(edits, not finding.fix, reference)
            break
    refused = _refused(project, repairs.values())
    for index, repair in repairs.items():
        fixes = (None, giving(repair.edits)) if repair.is_unsafe else (giving(repair.edits), None)
        findings[index] = findings[index]._replace(fix=fixes[0], unsafe_fix=fixes[1])
        if repair in refused:
            findings[index] = _without_fix(findings[index], refused[repair])
    left = {findings[index].identity for index, repair in repairs.items() if repair in refused}
    findings = [f._replace(fix=None, unsafe_fix=None) if f.follows in left else f for f in findings]
    return findings, is_complete


def _without_fix(finding: Finding, reason: str) -> Finding:
    if not finding.fix:
        return finding._replace(unsafe_fix=None)
    advice = [finding.hint] if finding.hint and "--fix" not in finding.hint else []
    hint = "; ".join([*advice, f"--fix leaves this alone, since {reason}"])
    return finding._replace(hint=hint, fix=None)


def _refused(project: Project, repairs: Iterable[_Repair]) -> dict[_Repair, str]:
    """A repair that fails in one file is withdrawn from all, which are then tried again."""
    by_file: dict[str, dict[_Repair, None]] = {}
    # Of two that meet, the first wins. A header gives way, as it would renumber a wrong range.
    for repair in sorted(repairs, key=lambda it: len({edit.path for edit in it.edits})):
        for edit in repair.edits:
            by_file.setdefault(edit.path, {})[repair] = None
    refused: dict[_Repair, str] = {}
    pending = set(by_file)
    while pending:
        again = set()
        for path in sorted(pending):
            failed = _File(project, path).failing([it for it in by_file[path] if it not in refused])
            refused |= failed
            again |= {edit.path for repair in failed for edit in repair.edits} - {path}
        pending = again
    return refused


class _File:
    def __init__(self, project: Project, path: str) -> None:
        self._path, self._data = path, project.tree.read(path)
        self._dialects = dialects_of(project, path)
        self._facts: list[Fact] | None = None  # for a template, or a file that is broken already
        with suppress(Unreadable):
            refs = known_refs(project, path, self._dialects)
            self._facts = outline(path, self._data, self._dialects, refs)

    def failing(self, repairs: list[_Repair]) -> dict[_Repair, str]:
        """The safe ones are tried at once, then the unsafe ones. A group that fails is halved."""
        passed: list[_Repair] = []
        failed: dict[_Repair, str] = {}
        groups = [[it for it in repairs if it.is_unsafe is kind] for kind in (True, False)]
        room = _SEARCHED_BYTES
        while groups:
            group = groups.pop()
            harm = self._harm(passed + group) if group else None
            room -= len(self._data)
            if harm is None:
                passed += group
            elif len(group) == 1 or room < 0:
                failed |= dict.fromkeys(group, f"{self._path} {harm}")
            else:
                groups += group[len(group) // 2 :], group[: len(group) // 2]
        return failed

    def _harm(self, repairs: list[_Repair]) -> str | None:
        edits = [edit for edit in merged(it.edits for it in repairs) if edit.path == self._path]
        try:
            data = edited(self._data, edits)
        except Unreadable:
            return "has other text, or another repair, at that place"
        # The template engine drops its own comments before anything reads the file.
        is_dropped = all(not it.old and it.new.startswith(TEMPLATE_COMMENTS) for it in edits)
        if is_dropped or self._facts is None:
            return None
        try:
            facts = outline(self._path, data, self._dialects)
        except Unreadable:
            return "would no longer parse"
        respellings = {edit for it in repairs for edit in it.edits if edit.old == it.reference}
        is_sound = _is_as_intended(self._facts, facts, edits, respellings)
        return None if is_sound else "would change in more than that"


def _is_as_intended(
    old: list[Fact], new: list[Fact], edits: list[Edit], respellings: set[Edit]
) -> bool:
    """Untouched lines state the same, an addition loses nothing, and a reference stays one."""
    old_lines, new_lines = _touched_lines(edits, respellings)
    before, after = _by_touch(old, old_lines), _by_touch(new, new_lines)
    lost, gained = (a[_Touch.NONE] - b[_Touch.NONE] for a, b in ((before, after), (after, before)))
    if _Touch.REWRITE in old_lines.values():  # mended markup may bring other lines to life
        lost = Counter(fact for fact in lost if fact[0] != _MALFORMED)
        gained = Counter(fact for fact in gained if fact[0] == _MALFORMED)
    # A malformed link is only a candidate here, and a bare file name can be one.
    old_kinds, new_kinds = (
        sorted(kind for kind, _ in side[_Touch.RESPELL].elements() if kind != _MALFORMED)
        for side in (before, after)
    )
    return not (lost or gained or before[_Touch.ADD] - after[_Touch.ADD]) and old_kinds == new_kinds


def _touched_lines(edits: list[Edit], respellings: set[Edit]) -> list[dict[int, _Touch]]:
    """In the old text, and in the new."""
    sides: list[dict[int, _Touch]] = [{}, {}]
    shift = 0
    for edit in sorted(edit for edit in edits if not is_padding(edit)):
        taken, given = (position_after(text)[0] for text in (edit.old, edit.new))
        is_respelling = edit in respellings and edit.new and taken == given == 1
        touch = _Touch.ADD if not edit.old else _Touch.RESPELL if is_respelling else _Touch.REWRITE
        starts = edit.line, edit.line + shift
        for side, start, count in zip(sides, starts, (taken, given), strict=True):
            for line in range(start, start + count):
                side[line] = side.get(line, _Touch.NONE) | touch
        shift += given - taken
    return sides


def _by_touch(
    facts: list[Fact], lines: dict[int, _Touch]
) -> dict[_Touch, Counter[tuple[str, str]]]:
    groups = {touch: Counter[tuple[str, str]]() for touch in _Touch.__members__.values()}
    for fact in facts:
        touch = _Touch.NONE
        for line in filter(lines.__contains__, fact.lines):
            touch |= lines[line]
        groups[touch][fact.kind, fact.text] += 1
    return groups
