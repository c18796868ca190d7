"""Which files a change can affect, so that a small commit costs little.

The answer may be too wide, never too narrow: the checks are the same either way.
"""

import re
from collections.abc import Callable
from functools import cached_property

from docs_hooks import settings
from docs_hooks.project import Project
from docs_hooks.repo import paths
from docs_hooks.repo.change import Change

# Markup by which a file outside the sites, such as source code, can matter to a page that reads it.
_MARKUP = re.compile(
    r"\.\.[ \t]+[|\w][^\n]{0,200}::|:(?:doc|download|orphan):|\]\(|[`~:]\{|<img", re.IGNORECASE
)
_ALWAYS_READ = (".md", ".markdown", ".rst", ".inc", ".txt")
# Files that say what is built or generated.
_BUILD_FILES = (
    ".gitignore",
    "Makefile",
    "tox.ini",
    "noxfile.py",
    ".readthedocs.yaml",
    ".readthedocs.yml",
)
_MANY = 200


class Reach:
    def __init__(
        self, change: Change, named: set[str], now: Project, before: Callable[[], list[Project]]
    ) -> None:
        self._change, self._named, self._now, self._before = change, named, now, before

    @cached_property
    def _changed(self) -> set[str]:
        return {path for parent in self._change.parents for path in parent.differences}

    def of(self, hook: str) -> frozenset[str] | None:
        """The files in which the hook may have something to report; None for any."""
        if not self._is_local:
            return None
        files = frozenset(self._named | self._changed)
        if hook == "unused-images":
            from docs_hooks.checks.unused_images import mentioned

            images = mentioned(self._now.tree, [*self._old_texts, *files])
            return files | images if images else frozenset()
        if not any(map(self._may_be_read, files)):
            return frozenset()
        if any("autosummary" in text for text in self._old_texts):
            return None  # any page may link to the stubs that it listed
        return files | self._dropped_fragments

    @cached_property
    def _is_local(self) -> bool:
        """Whether the change only adds and edits a few files, and leaves every site as it was."""
        from docs_hooks.sites.discovery import MARKERS

        tree, files = self._now.tree, self._changed | self._named
        if len(files) > _MANY or not all(map(tree.is_plain_file, self._changed)):
            return False
        if any(
            path.endswith((*MARKERS, *_BUILD_FILES, settings.FILE, settings.PYPROJECT))
            for path in files
        ):
            return False
        for parent in self._change.parents:
            for path, entry in parent.differences.items():
                is_new_root = entry is None and paths.name_of(path).startswith(
                    ("index.", "contents.")
                )
                if is_new_root or (entry and not entry.startswith("100")):
                    return False
        return not any(site.problems or site.inputs & files for site in self._now.sites)

    def _old_text(self, path: str) -> list[str]:
        return [
            parent.tree.peek(path)
            for parent in self._change.parents
            if parent.differences.get(path)
        ]

    @cached_property
    def _old_texts(self) -> list[str]:
        return [text for path in self._changed for text in self._old_text(path)]

    def _may_be_read(self, path: str) -> bool:
        if path.endswith(_ALWAYS_READ) or any(
            paths.is_within(path, site.source) for site in self._now.sites
        ):
            return True
        return bool(self._now.sites) and any(
            map(_MARKUP.search, [self._now.tree.peek(path), *self._old_text(path)])
        )

    @cached_property
    def _dropped_fragments(self) -> set[str]:
        """Files that a page no longer includes, and that are therefore judged on their own."""
        if not any(re.search(r"(?i)include(?: ?::|\})", text) for text in self._old_texts):
            return set()
        now = {path for site in self._now.sites for path in site.fragments}
        return {
            path for project in self._before() for site in project.sites for path in site.fragments
        } - now
