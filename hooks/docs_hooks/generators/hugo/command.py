"""What a repository's scripts say about the way `hugo` is run."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.generators.hugo.config import SUFFIXES, Config
from docs_hooks.repo.paths import Paths
from docs_hooks.resolve.scripts import is_script

_VERSION = r"(?i)hugo[^\n]{0,40}?(?<![\d.])0\.(\d{2,3})\b"
_BUILD = r"\bhugo[ \t]++(?!--version)((?:-|build\b)[^\n;&|]{0,300})"
_LONG_FORMS = {"-D": "--buildDrafts", "-F": "--buildFuture", "-E": "--buildExpired"}
_SOURCE_FLAGS = {"--theme", "-t", "--contentDir", "-c", "--configDir"}
_SOURCE_KEYS = r"(?i)(?:mounts|imports|theme|contentDir|staticDir)[\"']?[ \t]*+[=:\]]"
_Runs = tuple[list[int], list[list[str]]]


class Command(NamedTuple):
    # Before 0.123, `ref "/name"` also found a page of that name in any folder, symbolic links were
    # followed, and no render hook was on by default. Both are false if no script names a release.
    is_old: bool
    is_recent: bool
    flags: set[str]  # those that every build is given
    adds_sources: bool  # whether every build is given sources that the configuration lacks


def is_recipe(path: str) -> bool:
    return is_script(path) or path.endswith((".tool-versions", "mise.toml", "vercel.json"))


def runs_of_hugo(script: str) -> _Runs:
    """The releases that it names, and the arguments of each build that has any but no preview."""
    if "hugo" not in script.lower():
        return [], []
    builds = [re.findall(r"""[^\s="']+""", line) for line in re.findall(_BUILD, script)]
    return list(map(int, re.findall(_VERSION, script))), builds


def names_sources(settings: str) -> bool:
    """True too for a file that git lacks, which the script may write."""
    return not settings or re.search(_SOURCE_KEYS, settings) is not None


def command_of(
    tree: Paths, config: Config, runs_in: Callable[[str], _Runs], has_sources: Callable[[str], bool]
) -> Command:
    def adds_sources(words: list[str]) -> bool:
        lists = (value for flag, value in pairwise(words) if flag == "--config")
        names = (name for names in lists for name in names.split(","))
        files = (paths.join(config.home, it) or "" for it in names if paths.name_of(it) not in read)
        may_add = (not file.endswith(SUFFIXES) or has_sources(file) for file in files)
        return not _SOURCE_FLAGS.isdisjoint(words) or any(may_add)

    read = set(map(paths.name_of, config.files))
    runs = list(map(runs_in, filter(is_recipe, tree.paths)))
    oldest = min((minor for releases, _ in runs for minor in releases), default=0)
    builds = [words for _, builds in runs for words in builds] or [[]]
    flags = set.intersection(*({_LONG_FORMS.get(it, it) for it in words} for words in builds))
    return Command(0 < oldest < 123, oldest >= 123, flags, all(map(adds_sources, builds)))
