"""The files whose text in the work tree is not what is staged."""

from contextlib import suppress
from functools import cached_property

from docs_hooks.base.errors import Unreadable
from docs_hooks.repo.disk import Disk
from docs_hooks.repo.git import Git, blob_id, object_id
from docs_hooks.repo.paths import Entries

_FEW = 40
_LOOKS_PER_COMPARISON = 8  # hashing a page costs as much as git's look at so many files


class Unstaged:
    """git has to look at every file to list them, so the first few are compared one by one."""

    def __init__(self, git: Git, disk: Disk, entries: Entries) -> None:
        self._git, self._disk, self._entries = git, disk, entries
        self._as_staged: set[str] = set()
        self._comparisons_left = max(_FEW, len(entries) // _LOOKS_PER_COMPARISON)

    @cached_property
    def _paths(self) -> set[str]:
        self._comparisons_left = 0
        return self._git.unstaged()

    def __contains__(self, path: object) -> bool:
        if path not in self._as_staged and self._comparisons_left and path in self._entries:
            assert isinstance(path, str)
            self._comparisons_left -= 1
            with suppress(Unreadable):
                data, oid = self._disk.read(path), object_id(self._entries[path])
                if data is not None and blob_id(data, len(oid)) == oid:
                    self._as_staged.add(path)
        # git knows of filters and line ends, which may explain a difference.
        return path not in self._as_staged and path in self._paths
