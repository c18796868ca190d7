"""The one place where findings' fixes reach files."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from typing import NamedTuple

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import decode, octal_escaped
from docs_hooks.finding import Edit, Finding, Problem
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.repo.tree import Tree

Fix = Callable[[], Sequence[Edit]]


class Rewrite(NamedTuple):
    path: str
    old: bytes
    new: bytes


def opener(tree: Tree) -> OpenLines:
    return cache(lambda path: Lines(path, tree.read(path)))


def giving(edits: Sequence[Edit]) -> Fix | None:
    return (lambda: edits) if edits else None


def is_padding(edit: Edit) -> bool:
    return not (edit.old or edit.new.strip(" "))


def merged(repairs: Iterable[Sequence[Edit]]) -> list[Edit]:
    """Findings may share an edit, but each shortening in a table's cell brings its own blanks."""
    unique: dict[tuple[Edit | None, Edit], None] = {}
    for edits in repairs:
        for previous, edit in zip([None, *edits], edits, strict=False):
            unique[previous if is_padding(edit) else None, edit] = None
    return [edit for _, edit in unique]


def rewrites(tree: Tree, findings: list[Finding]) -> Iterator[list[Rewrite] | Problem]:
    """What `--fix` would make of each file. Those that depend on another come last, together."""
    repairs = {tuple(finding.fix()): None for finding in findings if finding.fix}
    joined = {edit.path for edits in repairs for edit in edits if edit.path != edits[0].path}
    joined |= {edits[0].path for edits in repairs if any(edit.path in joined for edit in edits)}
    by_file: dict[str, list[Edit]] = {}
    for edit in merged(repairs):
        by_file.setdefault(edit.path, []).append(edit)
    for group in [*([path] for path in sorted(by_file.keys() - joined)), sorted(joined)]:
        done = []
        try:
            for path in group:
                old = tree.read(path)
                done.append(Rewrite(path, old, edited(old, by_file[path])))
            yield done
        except Unreadable as cause:
            yield Problem(path, str(cause))


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    text = decode(data)
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits):
        start = starts[min(edit.line, len(starts)) - 1] + edit.column - 1
        if start < done or not text.startswith(edit.old, start):
            raise Unreadable("changed while it was being checked, so it was not fixed; run again")
        is_trailing_padding = is_padding(edit) and text[start : start + 1] in "\r\n"
        pieces += text[done:start], "" if is_trailing_padding else edit.new
        done = start + len(edit.old)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + "".join([*pieces, text[done:]]).encode("utf-8", "surrogateescape")


def write(tree: Tree, group: list[Rewrite]) -> Problem | None:
    """All of the files or none, also if the run is interrupted."""
    with ExitStack() as undo:
        for path, old, new in group:
            try:
                tree.disk.write(path, new)
            except OSError as error:
                return Problem(path, f"could not be fixed, and is unchanged: {error.strerror}")
            undo.callback(tree.disk.write, path, old)
        undo.pop_all()
    return None


def diff(rewrite: Rewrite) -> Iterator[str]:
    from difflib import unified_diff

    old, new = (
        re.findall(r"[^\n]*\n|[^\n]+", data.decode("utf-8", "surrogateescape"))
        for data in (rewrite.old, rewrite.new)
    )
    names = _quoted(f"a/{rewrite.path}"), _quoted(f"b/{rewrite.path}")
    for line in unified_diff(old, new, *names):
        yield line if line.endswith("\n") else line + "\n\\ No newline at end of file\n"


def _quoted(path: str) -> str:
    """As git writes an unusual name in a patch."""
    return path if path.isprintable() and '"' not in path else f'"{octal_escaped(path)}"'
