"""Which files hold a Python module, going by the repository's paths alone."""

import sys
from collections.abc import Collection

from docs_hooks.base import paths

SUFFIXES = (".py", ".pyi")
PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_SOURCE_FOLDERS = ("src", "lib", "python")


class Modules:
    """A module's location is its path without a suffix: `src/kiln` or `src/kiln/oven`."""

    def __init__(self, files: Collection[str]) -> None:
        self.all_files = [path for path in files if path.endswith(SUFFIXES)]
        self._files = paths.grouped(self.all_files, location_of)
        self._projects = {"", *(paths.folder_of(p) for p in files if p.endswith(PROJECT_FILES))}
        parents = set(map(paths.folder_of, self.all_files))
        self._folders = parents.union(*map(paths.ancestors, parents))
        self._by_name = paths.grouped(sorted({*self._files, *self._folders}), paths.name_of)
        self._tops: dict[str, list[str]] = {}

    def locations(self, module: str) -> list[str]:
        """There are several if a namespace package is spread over folders."""
        top, *rest = module.split(".")
        if top not in self._tops:
            self._tops[top] = self._top_locations(top)
        inner = ("/".join([location, *rest]) for location in self._tops[top])
        return [place for place in inner if place in self._files or place in self._folders]

    def files(self, module: str) -> tuple[str, ...]:
        """Its source and its stub."""
        return tuple(f for place in self.locations(module) for f in self._files.get(place, ()))

    def name_of(self, path: str) -> str:
        """The dotted name under which a file is imported."""
        folders = paths.ancestors(path)
        outside = [folder for folder in folders if not self._is_in_package(folder)]
        root = next((folder for folder in outside if paths.name_of(folder) == "src"), outside[0])
        return paths.below(location_of(path), root).replace("/", ".")

    def is_installed(self, module: str) -> bool:
        """Whether `import` surely finds our copy, and not another project's of the same name."""
        return any(self._rank(place) < 3 for place in self.locations(module.partition(".")[0]))

    def _top_locations(self, name: str) -> list[str]:
        named = self._by_name.get(name, []) if name else []
        tops = [place for place in named if not self._is_in_package(paths.folder_of(place))]
        best = min(map(self._rank, tops), default=0)
        return [place for place in tops if self._rank(place) == best]

    def _rank(self, location: str) -> int:
        """How likely it is that `import` finds this one, from 0 for the most likely."""
        folder, name = paths.folder_of(location), paths.name_of(location)
        is_source = paths.name_of(folder) in _SOURCE_FOLDERS
        if name in sys.stdlib_module_names:
            return 3
        if folder in self._projects or (is_source and paths.folder_of(folder) in self._projects):
            return 0 if location in self._files else 2
        is_regular = location in self._files and location in self._folders
        return 1 if is_regular and "/" not in folder and not folder.startswith("example") else 3

    def _is_in_package(self, folder: str) -> bool:
        """A stray `__init__.py` at the top of a project does not make it a package."""
        for place in (folder, *paths.ancestors(folder)):
            if not place or paths.name_of(place) == "src":
                break
            if any(map(is_package, self._files.get(place, ()))):
                return True
        return False


def is_package(path: str) -> bool:
    return paths.name_of(path).startswith("__init__.")


def location_of(path: str) -> str:
    return paths.folder_of(path) if is_package(path) else path.rpartition(".")[0]
