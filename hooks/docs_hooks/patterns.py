"""Wildcard patterns: Sphinx's kind and git's kind, neither of which may backtrack for long."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from docs_hooks import limits

Matcher = Callable[[str], bool]
_TOKEN = r"\*\*+|\*|\?|\[!?+\]?+[^\]]{0,255}+\]|."


@cache
def sphinx_pattern(pattern: str) -> Matcher:
    """Match whole paths as Sphinx does: `*` and `?` stay within a folder, `**` does not.

    Each wildcard takes the shortest text that lets the next literal match, and never gives it
    back, so that a pattern with many wildcards stays fast.
    """
    if not any(mark in pattern for mark in "*?["):
        return pattern.__eq__
    if len(pattern) > limits.PATH_LENGTH:
        return lambda _: False
    runs: list[list[str]] = [[""]]
    for token in re.findall(_TOKEN, pattern, re.DOTALL):
        if token.startswith("**"):
            runs.append([""])
        elif token == "*":
            runs[-1].append("")
        else:
            runs[-1][-1] += _one_character(token)
    runs[-1][-1] += r"\Z"
    first, *rest = (run[0] + "".join(f"(?>[^/]*?{part})" for part in run[1:]) for run in runs)
    try:
        match = re.compile(first + "".join(f"(?>.*?{run})" for run in rest), re.DOTALL).match
    except re.error:  # a reversed range such as [z-a]
        return lambda _: False
    return lambda path: match(path) is not None


def _one_character(token: str) -> str:
    if token == "?":
        return "[^/]"
    if len(token) == 1:
        return re.escape(token)
    negated = token[1] == "!"
    members = token[1 + negated : -1]
    members = "-".join(map(re.escape, members.split("-")))
    return f"(?!/)[^{members}]" if negated else f"[{members}]"


def any_sphinx_pattern(patterns: Iterable[str]) -> Matcher:
    matchers = [sphinx_pattern(pattern) for pattern in patterns]
    return lambda path: any(matches(path) for matches in matchers)


def too_wild(pattern: str) -> bool:
    """pathspec backtracks, so git-style patterns get a limit on their wildcards."""
    return len(re.findall(r"\*+", pattern)) > limits.PATTERN_STARS


def git_patterns(patterns: Iterable[str]) -> Matcher:
    """Match paths as a .gitignore with these lines would. Lines that git rejects match nothing."""
    lines = tuple(patterns)
    return (lambda path: _compiled(lines)(path)) if lines else lambda _: False


@cache
def _compiled(lines: tuple[str, ...]) -> Matcher:
    from pathspec import GitIgnoreSpec

    patterns: list[Any] = []
    for line in lines:
        try:
            patterns += [] if too_wild(line) else GitIgnoreSpec.from_lines([line]).patterns
        except (ValueError, re.error):
            continue
    return GitIgnoreSpec(patterns).match_file
