"""Which files Jekyll reads, and as what: its rules for `include`, `exclude` and collections."""

import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll.config import POSTS, Config

DATED = deferred(r"(\d{2,4}-\d{1,2}-\d{1,2})-(.*)\.[^.]+")
_ALWAYS_EXCLUDED = (
    *(".sass-cache", ".jekyll-cache", "gemfiles", "Gemfile", "node_modules"),
    *("vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/"),
)
_SPECIAL = (".", "_", "#", "~")


class Entry(NamedTuple):
    name: str  # from the source folder, or for a collection's file from `collections_dir`
    collection: str = ""


def _matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A pattern is the start of a path, or a wildcard in which `*` also crosses folders."""
    starts = tuple(pattern.lstrip("/") for pattern in patterns)
    # Few patterns are ever compiled, as the text before the first wildcard rules most out.
    wild = [(start[: at.start()], start) for start in starts if (at := re.search(r"[*?\[]", start))]
    return lambda name: (
        name.startswith(starts)
        or any(name.startswith(literal) and fnmatchcase(name, pattern) for literal, pattern in wild)
    )


class Entries:
    """Names start at the source folder."""

    def __init__(self, config: Config, destination: str, excludes: Sequence[str]) -> None:
        self._config, self._destination = config, destination
        include = config.values["include"]
        self.included = set(include.strings()) if include else {".htaccess"}
        given = [*config.values["exclude"].strings(), *excludes, *_ALWAYS_EXCLUDED]
        self.excludes = [pattern for pattern in given if pattern not in self.included]
        self._is_included, self._is_excluded = _matcher(self.included), _matcher(self.excludes)
        self.is_walked = cache(self._is_walked)

    def _passes(self, entry: str, folder: str, *, is_folder: bool = False) -> bool:
        """`entry` is a name in `folder`, or in a collection the whole path below it."""
        last, name = paths.name_of(entry), paths.child(folder, entry)
        end = "/" if is_folder else ""
        if entry.endswith("."):
            return False
        if self._is_included(entry + end) or self._is_included(last):
            return True
        is_hidden = entry.startswith(_SPECIAL) or last.startswith(_SPECIAL) or last.endswith("~")
        return not (is_hidden or self._is_excluded(name) or name + end in self.excludes)

    def _is_walked(self, folder: str) -> bool:
        return all(
            name != self._destination
            and self._passes(paths.name_of(name), paths.folder_of(name), is_folder=True)
            for name in (folder, *paths.ancestors(folder))[:-1]
        )

    def leaves_out(self, folder: str) -> bool:
        """Whether `exclude` names the folder or one above it."""
        names = (folder, *paths.ancestors(folder)[:-1])
        return any(self._is_excluded(name + "/") or self._is_excluded(name) for name in names)

    def of(self, name: str) -> Entry | None:
        if (name.startswith("_") or "/_" in name) and (entry := self._collected(name)):
            return entry
        folder, _, last = name.rpartition("/")
        is_read = name in self.included or (self.is_walked(folder) and self._passes(last, folder))
        return Entry(name) if is_read else None

    def _collected(self, name: str) -> Entry | None:
        if not paths.is_within(name, self._config.collections_dir):
            return None
        inner = paths.below(name, self._config.collections_dir)
        top, _, rest = inner.partition("/")
        label = top[1:] if top.startswith("_") else ""
        if label in self._config.collections and label not in ("", POSTS, "data"):
            return Entry(inner, label) if rest and self._passes(rest, top) else None
        above, posts, rest = ("/" + name).partition("/_posts/")
        is_post = posts and DATED.fullmatch(paths.name_of(rest)) and "/." not in "/" + rest
        if is_post and self.is_walked(above[1:]):
            return Entry(inner, POSTS) if self._passes(rest, (above + "/_posts")[1:]) else None
        return None
