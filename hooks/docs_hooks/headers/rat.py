"""Apache RAT's exclude patterns, which come in three dialects that look alike."""

import re
import warnings
from collections.abc import Iterable
from fnmatch import fnmatchcase, translate
from functools import cache

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher
from docs_hooks.base.regex import deferred
from docs_hooks.settings import RAT_DIALECTS

# A repeated group that ends in a repeat may take for ever to fail.
_RUNAWAY = deferred(r"[*+]\)[*+{]")
_END = "/"  # closes a pattern and a path, since no name can be it
# RAT wants a header in every text file but its notes. These are surely text, whatever they hold.
_PLAIN_TEXT = deferred(r"[^.]+|.+\.(?:txt|csv|tsv)")
_NOTE = deferred(
    r"(?i)(?:README|INSTALL|NEWS|AUTHORS?|CHANGELOG|KEYS|RELEASE[-_]NOTES|UPGRADE|STATUS"
    r"|THIRD_PARTY_NOTICES|BUILD(?:ING)?|BUILT|DEPENDENCIES|.*\.(?:LICENSE|NOTICE))(?:\.txt)?"
)


def matcher(text: str, dialects: Iterable[str] | str = RAT_DIALECTS) -> Matcher:
    """Whether the list excludes a path in any of these dialects."""
    patterns = patterns_in(text)
    readers = {
        "fnmatch": lambda: _wildcards(patterns),
        "names": lambda: _names(patterns),
        "ant": lambda: ant(["**/.*/*", *patterns]),  # hidden folders are left out by default
    }
    chosen = [readers[name]() for name in ([dialects] if isinstance(dialects, str) else dialects)]
    return lambda path: any(matches(path) for matches in chosen)


def patterns_in(text: str) -> list[str]:
    return [line for line in map(str.strip, text.split("\n")) if line and line[0] != "#"]


def wants_header(path: str) -> bool:
    """Whether RAT surely rejects this text file if it names no licence."""
    name = paths.name_of(path)
    return bool(_PLAIN_TEXT.fullmatch(name)) and not _NOTE.fullmatch(name)


def _wildcards(lines: list[str]) -> Matcher:
    match = re.compile("|".join(map(translate, lines)) or "(?!)").match
    return lambda text: match(text) is not None


def _regex(pattern: str) -> re.Pattern[str] | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return None if _RUNAWAY.search(pattern) else re.compile(pattern)
        except (re.error, RecursionError, OverflowError):
            return None


def _names(lines: list[str]) -> Matcher:
    """RAT 0.13 to 0.16: a regex, name or wildcard for one path component."""
    # RAT drops a line that is no valid regex, though it would do as a wildcard.
    valid = {line: regex for line in lines if (regex := _regex(line))}
    is_globbed = _wildcards([line.replace("[", "[[]") for line in valid])

    @cache
    def matches(name: str) -> bool:
        return is_globbed(name) or any(regex.fullmatch(name) for regex in valid.values())

    return lambda path: "/." in "/" + paths.folder_of(path) or any(map(matches, path.split("/")))


def ant(lines: list[str]) -> Matcher:
    """RAT 0.17 and later: whole paths, where `!` takes files back in."""
    excluded = ant_paths([line for line in lines if not line.startswith("!")])
    included = ant_paths([line[1:] for line in lines if line.startswith("!")])
    return lambda path: excluded(path) and not included(path)


def ant_paths(lines: list[str], *, prunes: bool = True) -> Matcher:
    """`prunes` says whether a pattern that matches a folder stands for the files below it."""
    regexes = [_regex(line[7:-1]) for line in lines if line.startswith("%regex[")]
    plain = (line[5:-1] if line.startswith("%ant[") else line for line in lines)
    globs = (
        "/".join(part for part in glob.replace("[", "[[]").split("/") if part not in ("", "."))
        + ("/**" if prunes or glob.endswith("/") else "")
        for glob in plain
        if not glob.startswith("%regex[")
    )
    is_globbed = path_globs(globs)
    return lambda path: is_globbed(path) or any(r and r.fullmatch(path) for r in regexes)


def path_globs(globs: Iterable[str]) -> Matcher:
    """Match whole paths. `*` stays in one folder; `**` is any number of folders, or none."""
    patterns = []
    for glob in globs:
        runs: list[list[str]] = [[]]
        for part in glob.split("/"):
            if part == "**":
                runs.append([])
            else:
                runs[-1].append(part)
        runs[-1].append(_END)
        patterns.append(runs)
    return lambda path: any(_holds(runs, [*path.split("/"), _END]) for runs in patterns)


def _holds(runs: list[list[str]], names: list[str]) -> bool:
    """The first run starts the path, and each other one takes the earliest place after that."""
    position = 0
    for index, run in enumerate(runs):
        starts = range(position, len(names) - len(run) + 1)[: None if index else 1]
        start = next((s for s in starts if all(map(fnmatchcase, names[s:], run))), None)
        if start is None:
            return False
        position = start + len(run)
    return True
