"""What the pages said before a change. The old tree is listed only if it is needed."""

from contextlib import suppress

from docs_hooks.base.errors import Unreadable
from docs_hooks.comparison import Comparison
from docs_hooks.facts.part import Part
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.project import Project
from docs_hooks.repo.change import Parent


class Earlier:
    def __init__(self, comparison: Comparison, parent: Parent) -> None:
        self.parent, self._comparison = parent, comparison
        self._refs: dict[object, dict[tuple[Kind, str], list[Ref]]] = {}

    @property
    def project(self) -> Project:
        return next(it.project for it in self._comparison.before if it.parent is self.parent)

    def refs(self, part: Part, ref: Ref) -> list[Ref]:
        """Those like `ref` in the same file. A new one may well say what the change removes."""
        old, tree = part._replace(path=self.parent.old_path(part.path)), self.parent.tree
        if old.key not in self._refs and old.path in tree.entries:
            by_target = self._refs[old.key] = {}
            with suppress(Unreadable):
                for other in self.project.facts.local_refs(tree, old):
                    by_target.setdefault((other.kind, other.target), []).append(other)
        return self._refs.get(old.key, {}).get((ref.kind, ref.target), [])
