"""A site's pages, where it takes work to tell whether a file is one."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property


class Selection(Collection[str]):
    """The files that pass a test. Asking about one does not test them all."""

    def __init__(
        self, files: Collection[str], test: Callable[[str], bool], suffixes: tuple[str, ...] = ("",)
    ) -> None:
        self._files, self._test, self._suffixes = files, cache(test), suffixes

    def __contains__(self, path: object) -> bool:
        if not (isinstance(path, str) and path.endswith(self._suffixes)):
            return False
        return path in self._files and self._test(path)

    @cached_property
    def _all(self) -> list[str]:
        return [path for path in self._files if path.endswith(self._suffixes) and self._test(path)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)
