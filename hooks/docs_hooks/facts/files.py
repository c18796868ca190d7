"""One tree as a site sees it: paths, references and answers, but never a page's text.

Whatever a site can learn of another file is recorded here, so that `run/containment.py` can tell
whether an edit matters beyond the edited file.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from docs_hooks.facts.part import Part
from docs_hooks.facts.probe import Probe
from docs_hooks.facts.store import Facts
from docs_hooks.markup.reference import Depth, Ref
from docs_hooks.repo.paths import Paths
from docs_hooks.repo.tree import Tree

T = TypeVar("T")


class Files:
    def __init__(self, tree: Tree, facts: Facts) -> None:
        self._tree, self._facts = tree, facts
        self.tree: Paths = tree
        self.depth: Depth = facts.depth
        self.configs: set[str] = set()
        self.probes: list[Probe[Any]] = []
        self.is_loading = True

    def config(self, path: str) -> str:
        """The text of a configuration file. Only while sites are loaded; raises Unreadable."""
        assert self.is_loading, f"{path} is read late, so it needs a probe"
        self.configs.update([path, self.tree.resolve(path) or path])
        return self._tree.config_text(path)

    def declare(self, probe: Probe[T]) -> Callable[[str], T]:
        """From a path to the probe's answer. Only while sites are loaded; it may be asked later."""
        assert self.is_loading, f"{probe.read.__name__} is declared late"
        self.probes.append(probe)

        def ask(path: str) -> T:
            assert probe.applies(path), f"{probe.read.__name__} does not apply to {path}"
            return self._facts.ask(self._tree, probe, path)

        return ask

    def ask_included(self, path: str, read: Callable[..., T], *arguments: Hashable) -> T:
        """Any question about a file, for the sake of an include that names it and of no other."""
        return self._facts.ask(self._tree, Probe(read, bool, arguments), path)

    def includes(self, part: Part) -> list[Ref]:
        """The includes alone, which are part of the summary. Raises Unreadable."""
        return self._facts.includes(self._tree, part)

    def summary(self, part: Part) -> list[Ref]:
        """The references that other files may depend on. Raises Unreadable."""
        return self._facts.summary(self._tree, part)

    def local_refs(self, part: Part) -> list[Ref]:
        """The others, which are asked only of the part being judged. Raises Unreadable."""
        return self._facts.local_refs(self._tree, part)
