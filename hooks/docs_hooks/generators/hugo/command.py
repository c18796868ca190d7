"""What a repository's scripts say about the way `hugo` is run."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from docs_hooks.base import paths
from docs_hooks.generators.hugo.config import SUFFIXES, Config
from docs_hooks.repo.paths import Paths
from docs_hooks.resolve.scripts import is_script

_OTHER_SCRIPTS = (".tool-versions", "mise.toml", "vercel.json")
_VERSION = r"(?i)hugo[^\n]{0,40}?(?<![\d.])0\.(\d{2,3})\b"
_BUILD = r"\bhugo[ \t]++(?!--version)((?:-|build\b)[^\n;&|]{0,300})"
_LETTERS = {"buildDrafts": "D", "buildFuture": "F", "buildExpired": "E"}
_SOURCE_FLAGS = {"--theme", "-t", "--contentDir", "-c", "--configDir"}
_SOURCE_KEYS = r"(?i)(?:mounts|imports|theme|contentDir|staticDir)[\"']?[ \t]*+[=:\]]"
# Before this release, `ref "/name"` also found a page of that name in any folder, symbolic links
# were followed, and no render hook was on by default.
_REWRITE = 123
_Runs = tuple[list[int], list[list[str]]]


def is_recipe(path: str) -> bool:
    return is_script(path) or path.endswith(_OTHER_SCRIPTS)


def runs_of_hugo(script: str) -> _Runs:
    """The releases that it names, and the arguments of each build that has any but no preview."""
    if "hugo" not in script.lower():
        return [], []
    builds = [re.findall(r"""[^\s="']+""", line) for line in re.findall(_BUILD, script)]
    return list(map(int, re.findall(_VERSION, script))), builds


def may_be_settings(path: str) -> bool:
    return path.endswith(SUFFIXES)


def names_sources(settings: str) -> bool:
    """True too for a file that git lacks, which the script may write."""
    return not settings or re.search(_SOURCE_KEYS, settings) is not None


class Command:
    def __init__(
        self,
        tree: Paths,
        config: Config,
        runs_in: Callable[[str], _Runs],
        names_sources: Callable[[str], bool],
    ) -> None:
        self._tree, self._config = tree, config
        self._runs_in, self._names_sources = runs_in, names_sources

    @cached_property
    def _runs(self) -> list[_Runs]:
        return list(map(self._runs_in, filter(is_recipe, self._tree.paths)))

    @cached_property
    def _builds(self) -> list[list[str]]:
        return [words for _, builds in self._runs for words in builds]

    @cached_property
    def release(self) -> int:
        """The middle number of the oldest that a script names, or 0."""
        return min((minor for releases, _ in self._runs for minor in releases), default=0)

    @property
    def is_old(self) -> bool:
        return 0 < self.release < _REWRITE

    @property
    def is_recent(self) -> bool:
        return self.release >= _REWRITE

    def always_has(self, option: str) -> bool:
        """Whether every build is given one of the options that `_LETTERS` lists."""
        flags = {f"--{option}", f"-{_LETTERS[option]}"}
        return bool(self._builds) and all(map(flags.intersection, self._builds))

    @cached_property
    def adds_sources(self) -> bool:
        """Whether every build is told of pages or files that the configuration does not name."""
        return bool(self._builds) and all(map(self._adds_sources, self._builds))

    def _adds_sources(self, words: list[str]) -> bool:
        lists = (value for flag, value in pairwise(words) if flag == "--config")
        names = (name for names in lists for name in names.split(","))
        return not _SOURCE_FLAGS.isdisjoint(words) or any(map(self._may_name_sources, names))

    def _may_name_sources(self, name: str) -> bool:
        if any(paths.name_of(name) == paths.name_of(file) for file in self._config.files):
            return False
        path = paths.join(self._config.home, name) or ""
        return not may_be_settings(path) or self._names_sources(path)
