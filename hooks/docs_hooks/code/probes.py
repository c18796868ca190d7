"""What is asked of a tree's files in order to resolve Python names."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from docs_hooks.base import paths
from docs_hooks.code.definitions import definitions
from docs_hooks.code.modules import PROJECT_FILES, SUFFIXES, Modules
from docs_hooks.code.resolver import Resolver
from docs_hooks.facts.probe import Probe
from docs_hooks.repo.paths import Paths

_BUILD_FILES = (*PROJECT_FILES, "Cargo.toml", "CMakeLists.txt", "meson.build", ".gitignore")


def _words(text: str) -> list[str]:
    return sorted(set(re.findall(r"\b[a-z_]\w*", text)))


DEFINITIONS = Probe(definitions, lambda path: path.endswith(SUFFIXES))
BUILD_WORDS = Probe(_words, lambda path: paths.name_of(path) in _BUILD_FILES)


def resolver_of(
    tree: Paths, ask: Callable[[Probe[Any], str], Any], is_generated: Callable[[str], bool]
) -> Resolver:
    @cache
    def words() -> set[str]:
        files = (file for name in _BUILD_FILES for file in tree.by_name.get(name, ()))
        return {word for file in files for word in ask(BUILD_WORDS, file)}

    @cache
    def stems_in(folder: str) -> set[str]:
        others = (paths.below(p, folder) for p in tree.under(folder) if not p.endswith(SUFFIXES))
        return {re.split(r"[./]", name)[0] for name in others}

    def may_be_built(location: str) -> bool:
        """Going by a source such as `name.pyx` beside it, or by the files that steer the build."""
        folder, _, name = location.rpartition("/")
        has_source = name.removesuffix("_grpc").removesuffix("_pb2") in stems_in(folder)
        return has_source or name in words() or is_generated(f"{location}.py")

    return Resolver(Modules(tree.paths), cache(lambda path: ask(DEFINITIONS, path)), may_be_built)
