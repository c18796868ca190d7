"""What a repository's scripts say about the way `hugo` is run."""

import re
from functools import cached_property
from itertools import pairwise

from docs_hooks.base import paths
from docs_hooks.generators.hugo.config import Config
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.scripts import is_script

_OTHER_SCRIPTS = ("Jenkinsfile", "Dockerfile", ".tool-versions", "mise.toml", "vercel.json")
_VERSION = r"(?i)hugo[^\n]{0,40}?(?<![\d.])0\.(\d{2,3})\b"
_BUILD = r"\bhugo[ \t]++(?!--version)((?:-|build\b)[^\n;&|]{0,300})"
_LETTERS = {"buildDrafts": "D", "buildFuture": "F", "buildExpired": "E"}
_SOURCE_FLAGS = {"--theme", "-t", "--contentDir", "-c", "--configDir"}
_SOURCE_KEYS = r"(?i)(?:mounts|imports|theme|contentDir|staticDir)[\"']?[ \t]*+[=:\]]"
# Before this release, `ref "/name"` also found a page of that name in any folder.
_STRICT_REFS = 123


def may_run_hugo(tree: Tree, path: str) -> bool:
    is_recipe = is_script(path) or path.endswith(_OTHER_SCRIPTS)
    return is_recipe and "hugo" in tree.peek(path).lower()


class Command:
    def __init__(self, tree: Tree, config: Config) -> None:
        self._tree, self._config = tree, config

    @cached_property
    def _texts(self) -> list[str]:
        tree = self._tree
        return [tree.peek(path) for path in tree.paths if may_run_hugo(tree, path)]

    @cached_property
    def _builds(self) -> list[list[str]]:
        """The arguments of each build that has any. A preview is no build."""
        lines = (line for text in self._texts for line in re.findall(_BUILD, text))
        return [re.findall(r"""[^\s="']+""", line) for line in lines]

    @cached_property
    def release(self) -> int:
        """The middle number of the oldest that a script names, or 0."""
        pins = (int(minor) for text in self._texts for minor in re.findall(_VERSION, text))
        return min(pins, default=0)

    @property
    def is_old(self) -> bool:
        return 0 < self.release < _STRICT_REFS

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
        text = self._tree.peek(paths.join(self._config.home, name) or "")
        return not text or re.search(_SOURCE_KEYS, text) is not None
