"""Whether a change can matter beyond the files that it edits, and the pages that show those.

A site learns of other files only through `Files`. So if the change leaves every answer that
`Files` can give about the edited files as it was, no verdict elsewhere can differ.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from docs_hooks import settings
from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.checks import Hook, Reads
from docs_hooks.facts.part import Part
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.discovery import is_marker
from docs_hooks.markup.reference import INNER_KINDS, Depth, Kind, Ref
from docs_hooks.project import Project
from docs_hooks.repo.change import Parent
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.includes import View
from docs_hooks.resolve.site import Site
from docs_hooks.run import silence

_MOST_EDITS = 200  # beyond that, comparing costs more than judging everything
_OUR_FILES = (settings.FILE, settings.PYPROJECT, settings.BASELINE)


class Contained(NamedTuple):
    edits: "list[_Edit]"
    files: frozenset[str]  # the edited ones, and those that hold an include of one
    alters: Reads  # the least that a hook has to read in order to notice the change
    alters_names: bool  # labels, headings or ids

    def holds_for(self, hook: Hook) -> bool:
        if hook.uses_names and self.alters_names:
            return False
        return not any(edit.alters_answers(hook.load().probes) for edit in self.edits)


def contained(now: Project, parents: Sequence[Parent]) -> Contained | None:
    """None if every file has to be judged."""
    changes = [(parent, path) for parent in parents for path in parent.differences]
    if len(changes) > _MOST_EDITS or not all(_is_an_edit(now, *change) for change in changes):
        return None
    if any(now.problems()):
        return None
    edits = [_Edit(now, parent.changed, path) for parent, path in changes]
    try:
        if any(edit.alters_facts(names=False) for edit in edits):
            return None
        alters_names = any(edit.alters_facts(names=True) for edit in edits)
        alters = min(edit.alters() for edit in edits)
    except Unreadable:
        return None
    holders = (view.holder for edit in edits for view in edit.views)
    files = {path for _, path in changes}.union(*((part.page, part.path) for part in holders))
    return Contained(edits, frozenset(files), alters, alters_names)


def _is_an_edit(now: Project, parent: Parent, path: str) -> bool:
    """A new file counts as an edit of an empty one, where no site and no folder is the richer."""
    old, tree = parent.differences[path], now.tree
    if not tree.is_plain_file(path) or path in _OUR_FILES or path in now.files.configs:
        return False
    if old is not None:
        return parent.changed.is_plain_file(path)
    is_in_old_folder = any(f not in parent.differences for f in tree.under(paths.folder_of(path)))
    is_in_a_site = any(map(now.index.around, [path, *tree.links_to(path)]))
    return is_in_old_folder and not (is_in_a_site or is_marker(path) or now.renderer_of(path))


class _Edit:
    def __init__(self, now: Project, before: Tree, path: str) -> None:
        self._now, self._before, self._path = now, before, path
        self._names = [path, *now.tree.links_to(path)]
        self.views = [view for site in now.sites for view in site.parts.views.get(path, ())]

    def alters_answers(self, probes: Iterable[Probe[Any]]) -> bool:
        ask, path = self._now.facts.ask, self._path
        return any(
            ask(self._before, probe, path) != ask(self._now.tree, probe, path)
            for probe in probes
            if any(map(probe.applies, self._names))
        )

    def alters_facts(self, *, names: bool) -> bool:
        """Those about labels, headings and ids; or else all the others."""
        probes = (*self._now.files.probes, silence.COMMENTS)
        if self.alters_answers(probe for probe in probes if probe.is_about_names == names):
            return True
        if any(map(_selects_markup, self.views)):
            return True  # which part it takes may have changed
        for site, part in self._parts:
            old, new = (
                _without_positions(
                    ref
                    for ref in self._summary(tree, site, part)
                    if (ref.kind in INNER_KINDS) == names
                )
                for tree in (self._before, self._now.tree)
            )
            if old != new:
                return True
        return False

    def alters(self) -> Reads:
        if self.views:
            return Reads.SUMMARY  # an include may ask anything about its file
        trees, read = (self._before, self._now.tree), self._local_refs
        pairs = ([_without_positions(read(t, part)) for t in trees] for _, part in self._parts)
        return Reads.REFERENCES if any(old != new for old, new in pairs) else Reads.TEXT

    @cached_property
    def _parts(self) -> list[tuple[Site, Part]]:
        """Each way in which the file is read."""
        now, names = self._now, frozenset(self._names)
        parts = {
            (site, part.key): (site, part)
            for site in now.sites
            for part in site.parts.in_focus(names)
            if part.path == self._path
        }
        # A link from a README names the anchors that GitHub gives a page, whoever else builds it.
        is_read = self._path in now.github.pages.all or now.facts.depth is Depth.ALL
        on_github = now.github.parts.of(self._path) if is_read else []
        return [*parts.values(), *((now.github, part) for part in on_github)]

    def _summary(self, tree: Tree, site: Site, part: Part) -> list[Ref]:
        kinds = site.info.shared_kinds
        shared = [ref for ref in self._local_refs(tree, part) if ref.kind in kinds] if kinds else []
        return (self._now.facts.summary(tree, part) if part.path in tree.entries else []) + shared

    def _local_refs(self, tree: Tree, part: Part) -> list[Ref]:
        return self._now.facts.local_refs(tree, part) if part.path in tree.entries else []


def _selects_markup(view: View) -> bool:
    include = view.include
    selects = include.markers or include.ranges or (include.part and include.part.clip)
    return bool(selects) and view.ref.kind is not Kind.LITERAL_INCLUDE


def _without_positions(refs: Iterable[Ref]) -> list[tuple[Any, ...]]:
    return [
        (ref.kind, ref.target, ref.certain, ref.options, _without_positions(ref.entries))
        for ref in refs
    ]
