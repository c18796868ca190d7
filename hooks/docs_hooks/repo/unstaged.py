"""The files whose text in the work tree is not what is staged."""

from functools import cached_property

from docs_hooks.repo.git import Git, blob_id

_FEW = 40
_LOOKS_PER_COMPARISON = 8  # hashing a page costs as much as git's look at so many files


class Unstaged:
    """git has to look at every file to list them, so the first few are compared one by one."""

    def __init__(self, git: Git, files: int) -> None:
        self._git = git
        self._as_staged: set[str] = set()
        self._comparisons_left = max(_FEW, files // _LOOKS_PER_COMPARISON)

    @cached_property
    def _paths(self) -> set[str]:
        self._comparisons_left = 0
        return self._git.unstaged()

    def __contains__(self, path: object) -> bool:
        return path not in self._as_staged and path in self._paths

    def differs(self, path: str, data: bytes, oid: str) -> bool:
        """`data` was read from the disk, and `oid` is the staged object's id."""
        if self._comparisons_left:
            self._comparisons_left -= 1
            if blob_id(data, len(oid)) == oid:
                self._as_staged.add(path)
        return path in self  # git knows of filters and line ends, which may explain it
