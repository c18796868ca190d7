"""A change as the checks may see it: the project now, the projects before, and what differs."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from docs_hooks import settings
from docs_hooks.base import paths
from docs_hooks.base.errors import Failure
from docs_hooks.base.regex import deferred
from docs_hooks.markup.front_matter import block_of
from docs_hooks.project import Project
from docs_hooks.repo.change import Change, Parent
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve import scripts

_RULE_FILES = (settings.FILE, settings.PYPROJECT, settings.BASELINE, ".gitignore", ".htaccess")
_MANY = 200
# Markup by which a file outside the sites, such as source code, can matter to a page that reads it.
_MARKUP = deferred(
    r"\.\.[ \t]+(?:_|[|\w][^\n]{0,200}::)|:(?:doc|download|orphan|ref):|\]\(|[`~:]\{|<img",
    re.IGNORECASE,
)
MARKUP_SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".inc", ".txt")
_LOOSE_FRONT_MATTER = deferred(r'\s*+(?:\{\s*+"|---|\+\+\+)')


def _settings_in(path: str, text: str) -> str:
    """A page's front matter; or all of it, if that is JSON or follows blank lines."""
    is_loose = not path.endswith((".ipynb", ".json")) and _LOOSE_FRONT_MATTER.match(text)
    return block_of(text) or (text if is_loose else "")


class Before(NamedTuple):
    parent: Parent
    project: Project


class Comparison:
    def __init__(self, change: Change, now: Project, named: Collection[str]) -> None:
        self.change, self.now, self.named = change, now, frozenset(named)

    @cached_property
    def before(self) -> list[Before]:
        """One for each parent of the commit, with the settings that it had."""
        return [
            Before(parent, self.project_of(parent, parent.tree)) for parent in self.change.parents
        ]

    def project_of(self, parent: Parent, tree: Tree) -> Project:
        """A tree under that parent's settings, or under today's if those were broken."""
        if not parent.differences:
            return self.now
        if parent.differences.keys() & {settings.FILE, settings.PYPROJECT}:
            try:
                return Project(tree, settings.load(parent.tree), self.now.reader)
            except Failure:
                pass
        return Project(tree, self.now.settings, self.now.reader)

    @cached_property
    def changed(self) -> frozenset[str]:
        """The files that differ from some parent, deleted ones included."""
        return frozenset(path for parent in self.change.parents for path in parent.differences)

    def old_texts(self, path: str) -> list[str]:
        parents = self.change.parents
        return [parent.text(path) for parent in parents if parent.differences.get(path)]

    @cached_property
    def is_local(self) -> bool:
        """Whether it only edits or adds a few files, in ways that leave every site as it was.

        Then no file or address was withdrawn, and no guess about one has changed.
        """
        if len(self.changed) > _MANY or any(map(self._is_structural, self.changed)):
            return False
        return not any(map(self._unsettles_a_site, self.changed))

    def _is_new(self, path: str) -> bool:
        return any(parent.differences.get(path, "") is None for parent in self.change.parents)

    def _is_structural(self, path: str) -> bool:
        from docs_hooks.generators.discovery import is_marker

        tree, folder = self.now.tree, paths.folder_of(path)
        if not tree.is_plain_file(path) or path.endswith(_RULE_FILES) or is_marker(path):
            return True
        old_entries = (parent.differences.get(path) for parent in self.change.parents)
        if any(entry and not entry.startswith("100") for entry in old_entries):
            return True
        if self._is_new(path):
            is_root = paths.name_of(path).startswith(("index.", "contents."))
            return is_root or all(map(self._is_new, tree.under(folder)))
        return scripts.is_script(path) and any(
            scripts.named_in(path, old) - scripts.named_in(path, tree.peek(path))
            for old in self.old_texts(path)
        )

    def _unsettles_a_site(self, path: str) -> bool:
        is_new = self._is_new(path)
        if any(s.problems or s.is_unsettled_by(path, is_new=is_new) for s in self.now.sites):
            return True
        if not self.now.neighbours.around(path):
            return False
        new = _settings_in(path, self.now.tree.peek(path))
        return any(_settings_in(path, old) != new for old in self.old_texts(path))

    @cached_property
    def edited_markup(self) -> frozenset[str]:
        """Of a local change: the named and changed files that may be a page or a fragment."""
        return frozenset(filter(self._may_be_read, self.named | self.changed))

    def _may_be_read(self, path: str) -> bool:
        if path.endswith(MARKUP_SUFFIXES) or self.now.neighbours.around(path):
            return True
        if any(path in site.inputs for site in self.now.sites):
            return True
        texts = [self.now.tree.peek(path), *self.old_texts(path)] if self.now.sites else []
        return any(map(_MARKUP.search, texts))
