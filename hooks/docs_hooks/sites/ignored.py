"""A missing file that git ignores is build output, if the pattern is narrow enough to say so."""

import re

from docs_hooks.patterns import Matcher, git_patterns
from docs_hooks.repo import paths
from docs_hooks.repo.tree import Tree

_ONLY_AN_EXTENSION = r"\*\.[^/]*"
_NAMES_OUTPUT = (
    r"(?i).*(generated|auto_|autogen|autosummary|autoapi|apidoc).*|_build/?|[\w.-]+\.(rst|md)"
)


class IgnoredOutput:
    def __init__(self, tree: Tree, *, docs_are_at_root: bool) -> None:
        self._tree = tree
        self._docs_are_at_root = docs_are_at_root
        self._matchers: dict[str, Matcher] = {}

    def __call__(self, path: str) -> bool:
        return any(
            self._matcher(folder)(paths.below(path, folder)) for folder in paths.ancestors(path)
        )

    def _matcher(self, folder: str) -> Matcher:
        if folder not in self._matchers:
            lines = self._tree.peek(paths.child(folder, ".gitignore")).split("\n")
            is_near = bool(folder) or self._docs_are_at_root
            trusted = [line for line in map(str.rstrip, lines) if _is_trusted(line, is_near)]
            self._matchers[folder] = git_patterns(trusted)
        return self._matchers[folder]


def _is_trusted(line: str, is_near: bool) -> bool:
    """A far-off `data` or any `*.jpg` was not written with the docs in mind, and hides defects."""
    pattern = line.removeprefix("**/")
    if not pattern or pattern.startswith("#") or re.fullmatch(_ONLY_AN_EXTENSION, pattern):
        return False
    if is_near or pattern.startswith("!") or "/" in pattern.rstrip("/"):
        return True
    return re.fullmatch(_NAMES_OUTPUT, pattern) is not None
