"""Paths inside a repository: relative to its root, with `/` on every system. The root is ""."""

import posixpath
from collections.abc import Callable, Iterable

from docs_hooks.base import limits


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()


def child(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def join(folder: str, relative: str) -> str | None:
    """The path that `relative` names from `folder`, or None if it leaves the repository."""
    path = f"/{folder}/{relative}/"
    if "/." not in path and "//" not in path:  # most need no normalising, which is slow
        return path[1:-1]
    path = posixpath.normpath("." + path)
    if path == ".." or path.startswith("../"):
        return None
    return "" if path == "." else path


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def below(path: str, folder: str) -> str:
    """`path` without the leading `folder`, which must hold it."""
    return path[len(folder) + 1 :] if folder else path


def relative(path: str, folder: str) -> str:
    return posixpath.relpath("/" + path, "/" + folder)


def ancestors(path: str) -> list[str]:
    """The folders that hold `path`, nearest first, ending with the root."""
    folders = []
    path = path[: limits.PATH_LENGTH]  # no real one is longer, and listing them is quadratic
    while path:
        path = folder_of(path)
        folders.append(path)
    return folders


def grouped(files: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in files:
        groups.setdefault(key(path), []).append(path)
    return groups


def is_readme(path: str) -> bool:
    return name_of(path).lower().startswith("readme.")
