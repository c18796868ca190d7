"""The one place where findings' fixes reach files."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from docs_hooks.errors import Unreadable
from docs_hooks.finding import Edit, Finding, Problem
from docs_hooks.repo.tree import Tree
from docs_hooks.text import decode, octal_escaped


class Rewrite(NamedTuple):
    path: str
    old: bytes
    new: bytes
    findings: list[Finding]


def rewrites(tree: Tree, findings: list[Finding]) -> Iterator[Rewrite | Problem]:
    """What `--fix` would make of each file. `findings` must be sorted by path."""
    for path, group in groupby(
        (finding for finding in findings if finding.fix), lambda finding: finding.path
    ):
        cured = list(group)
        try:
            old = tree.read(path)
            yield Rewrite(path, old, edited(old, _edits(cured)), cured)
        except Unreadable as cause:
            yield Problem(path, str(cause))


def _edits(findings: list[Finding]) -> Iterator[Edit]:
    """Findings at one place, as for a definition that serves an image and a link, share an edit."""
    by_place = {(finding.line, finding.column, finding.target): finding.fix for finding in findings}
    for fix in by_place.values():
        yield from fix() if fix else ()


def edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    text = decode(data)
    starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
    pieces: list[str] = []
    done = 0
    for edit in sorted(edits):
        start = starts[min(edit.line, len(starts)) - 1] + edit.column - 1
        if start < done or not text.startswith(edit.old, start):
            raise Unreadable("changed while it was being checked, so it was not fixed; run again")
        is_trailing_padding = (
            edit.new.strip(" ") == edit.old == "" and text[start : start + 1] in "\r\n"
        )
        pieces += text[done:start], "" if is_trailing_padding else edit.new
        done = start + len(edit.old)
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + "".join([*pieces, text[done:]]).encode("utf-8", "surrogateescape")


def write(tree: Tree, rewrite: Rewrite) -> Problem | None:
    try:
        tree.disk.write(rewrite.path, rewrite.new)
    except OSError as error:
        return Problem(rewrite.path, f"could not be fixed, and is unchanged: {error.strerror}")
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
