"""Which files one state of the repository has. It tells nothing of what they hold."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property

from docs_hooks.base import limits
from docs_hooks.base.paths import (
    ancestors,
    below,
    child,
    folder_of,
    grouped,
    is_within,
    join,
    name_of,
)

# An entry is "<mode> <object id>", possibly with more after it, as git prints it.
Entries = dict[str, str]
SYMLINK, SUBMODULE, UNTRACKED = "120000", "160000", "100644 "
# Where a path leads if it enters a submodule or leaves the repository: it may well exist.
ELSEWHERE = "\0elsewhere"


class Paths:
    def __init__(self, entries: Entries, read_link: Callable[[str], str | None]) -> None:
        self.entries = entries
        self._read_link = read_link

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.entries)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return grouped(self.paths, name_of)

    @cached_property
    def _links(self) -> dict[str, str]:
        """Symbolic links and submodules, with their modes."""
        special = (SYMLINK, SUBMODULE)
        if max(self.entries.values(), default="") < SYMLINK:  # the modes of files sort first
            return {}
        return {path: e[:6] for path, e in self.entries.items() if e.startswith(special)}

    @property
    def has_links(self) -> bool:
        return SYMLINK in self._modes_of_links

    @cached_property
    def _modes_of_links(self) -> set[str]:
        return set(self._links.values())

    @cached_property
    def _links_by_end(self) -> dict[str, list[str]]:
        return grouped(self._links, lambda link: self.resolve(link) or ELSEWHERE)

    def links_to(self, path: str) -> list[str]:
        """The other names that symbolic links give a file, or a folder above it."""
        ends = (end for end in (path, *ancestors(path)) if end in self._links_by_end)
        return [link + path[len(end) :] for end in ends for link in self._links_by_end[end]]

    def is_plain_file(self, path: str) -> bool:
        return path in self.entries and not self.entries[path].startswith((SYMLINK, SUBMODULE))

    def under(self, folder: str) -> list[str]:
        """The entries below `folder`, in order."""
        if not folder:
            return self.paths
        # "0" is the character after "/".
        return self.paths[
            bisect_left(self.paths, folder + "/") : bisect_left(self.paths, folder + "0")
        ]

    def is_folder(self, path: str) -> bool:
        index = bisect_left(self.paths, path + "/")
        return not path or (index < len(self.paths) and self.paths[index].startswith(path + "/"))

    def resolve(self, path: str) -> str | None:
        """The file or folder that `path` leads to through symbolic links, ELSEWHERE, or None."""
        for _ in range(limits.LINK_HOPS):
            if self.is_plain_file(path):
                return path
            if len(path) > limits.PATH_LENGTH:
                return None
            link = path
            while link and link not in self._links:
                link = folder_of(link)
            if not link:
                return path if path in self.entries or self.is_folder(path) else None
            destination = self._destination(link)
            if destination is None:
                return ELSEWHERE
            path = child(destination, below(path, link)).rstrip("/")
        return None

    def _destination(self, link: str) -> str | None:
        if self._links[link] == SUBMODULE:
            return None
        target = self._read_link(link)
        return None if target is None or os.path.isabs(target) else join(folder_of(link), target)

    def exists(self, path: str) -> bool:
        return self.resolve(path) is not None

    def has_file(self, path: str) -> bool:
        real = self.resolve(path)
        return real == ELSEWHERE or real in self.entries

    def walk(self, folder: str) -> list[str]:
        """Every file below `folder` as a generator sees it, symbolic links followed."""
        real = self.resolve(folder)
        if real == folder and not self._links:
            return self.under(folder)
        return [] if real in (None, ELSEWHERE) else list(self._walk(folder, real or "", set()))

    def _walk(self, folder: str, real: str, followed: set[str]) -> Iterator[str]:
        for path in self.under(real):
            seen_as = path if folder == real else child(folder, below(path, real))
            if path not in self._links:
                yield seen_as
                continue
            end = self.resolve(path)
            if end in self.entries:
                yield seen_as
            elif end not in (None, ELSEWHERE) and path not in followed:
                followed.add(path)
                if end and not is_within(path, end):
                    yield from self._walk(seen_as, end, followed)
