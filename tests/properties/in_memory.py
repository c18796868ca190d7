"""Trees and changes with no git behind them, for tests that judge very many."""

from collections import Counter
from types import SimpleNamespace

from docs_hooks import settings
from docs_hooks.facts.store import Facts
from docs_hooks.project import Project
from docs_hooks.repo.change import Parent
from docs_hooks.repo.disk import Disk
from docs_hooks.repo.git import blob_id
from docs_hooks.repo.tree import Tree
from docs_hooks.run.scope import Scope


class Repository:
    """It stands in for git, where a commit is a dictionary of entries."""

    head = None
    removals = ()

    def __init__(self, empty_folder):
        self._disk, self._blobs, self._facts = Disk(str(empty_folder)), {}, Facts()

    def commit(self, files):
        ids = {name: blob_id(data, 40) for name, data in files.items()}
        self._blobs |= {ids[name]: data for name, data in files.items()}
        return {name: f"100644 {oid}" for name, oid in ids.items()}

    def judge(self, hooks, commit, parent=None):
        """A full run, or with a parent the run of a commit."""
        tree = Tree(self._disk, self, commit, stored=commit)
        parents = [Parent(tree, parent, commit)] if parent else []
        touched = set(self.differences(parent, commit)) if parent else set()
        change = SimpleNamespace(
            tree=tree, parents=parents, touched=touched, git=self, disk=self._disk
        )
        project = Project(tree, settings.load(tree), self._facts)
        named = touched if parent else None
        scope = Scope(change, project, named, Counter(), is_change=bool(parent), only_new=True)
        return scope.judge(hooks)

    def blob(self, oid):
        return self._blobs[oid]

    def differences(self, base, commit):
        return {
            name: base.get(name) for name in base | commit if base.get(name) != commit.get(name)
        }

    def renames(self, base, commit):
        return []

    def run(self, *args, **options):
        return ""
