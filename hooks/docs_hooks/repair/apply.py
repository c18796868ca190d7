"""The one place where findings' fixes reach files."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import decode, octal_escaped
from docs_hooks.finding import Edit, Finding, Problem
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.repo.tree import Tree


class Rewrite(NamedTuple):
    path: str
    old: bytes
    new: bytes
    findings: list[Finding]


def opener(tree: Tree) -> OpenLines:
    return cache(lambda path: Lines(path, tree.read(path)))


def rewrites(tree: Tree, findings: list[Finding]) -> Iterator[Rewrite | Problem]:
    """What `--fix` would make of each file. A finding's edits may lie in another file."""
    edits: dict[str, dict[Edit, None]] = {}  # findings at one place share an edit
    cured: dict[str, list[Finding]] = {}
    for finding in findings:
        try:
            own = finding.fix() if finding.fix else ()
        except Unreadable as cause:
            yield Problem(finding.path, str(cause))
            continue
        for edit in own:
            edits.setdefault(edit.path, {})[edit] = None
        if own:
            cured.setdefault(own[0].path, []).append(finding)
    for path in sorted(edits):
        try:
            old = tree.read(path)
            yield Rewrite(path, old, edited(old, edits[path]), cured.get(path, []))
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
