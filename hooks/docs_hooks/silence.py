"""Comments that silence rules: `docs-hooks: ignore RULE` and `docs-hooks: ignore-file RULE`."""

import re
from collections.abc import Iterator
from itertools import groupby

from docs_hooks.finding import Finding
from docs_hooks.repo.tree import Tree

_COMMENT = re.compile(
    r"[\s>\"]*(?:\.\. +|<!--+\s*|%\s*|#\s*)docs-hooks: *ignore(-file)? +(\w[\w, -]*)"
)
_FENCE = re.compile(r"[\s>]*(`{3,}|~{3,}|:{3,})")


def unsilenced(tree: Tree, findings: list[Finding]) -> list[Finding]:
    """`findings` must be sorted by path."""
    left = []
    for path, group in groupby(findings, lambda finding: finding.path):
        silenced = list(_silenced(tree.peek(path)))
        left += [
            f
            for f in group
            if not any(f.rule in rules and f.line in lines for rules, lines in silenced)
        ]
    return left


def _silenced(text: str) -> Iterator[tuple[list[str], range]]:
    lines = text.split("\n") if "docs-hooks:" in text else []
    for index, line in enumerate(lines):
        if comment := _COMMENT.match(line):
            span = (
                range(1, len(lines) + 1)
                if comment[1]
                else range(index + 1, _block_end(lines, index + 1) + 1)
            )
            yield re.split("[, ]+", comment[2]), span


def _indent(line: str) -> int:
    line = line.expandtabs()
    return len(line) - len(line.lstrip())


def _block_end(lines: list[str], start: int) -> int:
    """The end of the next block: a fence, or lines up to a blank one with all indented below."""
    while start < len(lines) and (not lines[start].strip() or _COMMENT.match(lines[start])):
        start += 1
    rest = range(start + 1, len(lines))
    if rest and (fence := _FENCE.match(lines[start])):
        return next(
            (index + 1 for index in rest if lines[index].lstrip(" \t>").startswith(fence[1])),
            len(lines),
        )
    for index in rest:
        if (
            lines[index].strip()
            and not lines[index - 1].strip()
            and _indent(lines[index]) <= _indent(lines[start])
        ):
            return index
    return len(lines)
