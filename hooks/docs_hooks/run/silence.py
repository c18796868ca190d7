"""Comments that silence rules: `docs-hooks: ignore RULE` and `docs-hooks: ignore-file RULE`."""

import re
from itertools import groupby

from docs_hooks.base.regex import deferred
from docs_hooks.facts.probe import Probe
from docs_hooks.finding import Finding
from docs_hooks.project import Project

_COMMENT = deferred(
    r"[\s>\"]*(?:\.\. +|(?:<!--+|[%#;]+|//|/\*+|--)\s*)docs-hooks: *ignore(-file)? +(\w[\w, -]*)"
)
_FENCE = deferred(r"[\s>]*(`{3,}|~{3,}|:{3,})")


def _silenced(text: str) -> dict[str, list[tuple[int, int, int]]]:
    """For each rule, the line of each comment, and the first and last line that it silences."""
    lines = text.split("\n") if "docs-hooks:" in text else []
    found: dict[str, list[tuple[int, int, int]]] = {}
    end = 0
    for number, line in enumerate(lines, 1):
        if comment := _COMMENT.match(line):
            if not comment[1] and (number > end or not _COMMENT.match(lines[number - 2])):
                end = _block_end(lines, number)
            span = (1, len(lines)) if comment[1] else (number, end)
            for rule in re.split("[, ]+", comment[2].strip(" ,-")):
                found.setdefault(rule, []).append((number, *span))
    return found


COMMENTS = Probe(_silenced, bool)


def unsilenced(project: Project, findings: list[Finding]) -> list[Finding]:
    """`findings` must be sorted by path."""
    left = []
    for path, group in groupby(findings, lambda finding: finding.path):
        comments = project.ask(COMMENTS, path)
        for finding in group:
            spans = comments.get(finding.rule, ())
            lines = [line for line, first, last in spans if first <= finding.line <= last]
            project.used_comments.update((path, line, finding.rule) for line in lines)
            if not lines:
                left.append(finding)
    return left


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
