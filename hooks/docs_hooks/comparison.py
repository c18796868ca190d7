"""A change as the checks may see it: the project now, the projects before, and what differs."""

from functools import cached_property
from typing import NamedTuple

from docs_hooks import settings
from docs_hooks.base import paths
from docs_hooks.base.errors import Failure
from docs_hooks.model.link import Status
from docs_hooks.project import Project
from docs_hooks.repo.change import Change, Parent
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.site import Site


class Before(NamedTuple):
    parent: Parent
    project: Project


class Comparison:
    def __init__(self, change: Change, now: Project) -> None:
        self.change, self.now = change, now
        self.is_contained = False  # True if it is known to leave every site as it was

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
                return Project(tree, settings.load(parent.tree), self.now.facts)
            except Failure:
                pass
        return Project(tree, self.now.settings, self.now.facts)

    @cached_property
    def changed(self) -> frozenset[str]:
        """The files that differ from some parent, deleted ones included."""
        return frozenset(path for parent in self.change.parents for path in parent.differences)

    def old_texts(self, path: str) -> list[str]:
        parents = self.change.parents
        return [parent.changed.peek(path) for parent in parents if parent.differences.get(path)]

    def added_lines(self, path: str) -> set[int]:
        """The numbers of the file's lines that no parent had at that place."""
        from difflib import SequenceMatcher

        lines = self.now.tree.peek(path).split("\n")
        added = set(range(1, len(lines) + 1))
        for parent in self.change.parents:
            old_lines = parent.tree.peek(parent.old_path(path)).split("\n")
            matcher = SequenceMatcher(None, old_lines, lines)
            for _, start, size in matcher.get_matching_blocks():
                added.difference_update(range(start + 1, start + size + 1))
        return added

    @cached_property
    def lost_sites(self) -> list[tuple[Site, Site]]:
        """Each site, now and before, that the change has left with nothing to build from."""
        lost = []
        for site in self.now.described:
            lacks = site.info.lacks
            files = [lacks, paths.child(lacks, "index.md")] if lacks else []
            olds = [_sound_site_of(before, site.config) for before in self.before if files]
            if olds and olds[0] and all(olds) and not _is_now_built(site, olds[0], files):
                lost.append((site, olds[0]))
        return lost


def _is_now_built(site: Site, old: Site, files: list[str]) -> bool:
    """A guess that held while git had the files, such as a script that names them, is no reason."""
    older = [old.file_resolver.why_generated(file) for file in files]
    reasons = filter(None, map(site.file_resolver.why_generated, files))
    return any(reason.status is Status.BUILT or reason not in older for reason in reasons)


def _sound_site_of(before: Before, config: str) -> Site | None:
    old_config = before.parent.old_path(config)
    sites = [site for site in before.project.described if site.config == old_config]
    return sites[0] if sites and not any(site.info.lacks for site in sites) else None
