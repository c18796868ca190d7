"""The ids by which sidebars and front matter name the docs of one version."""

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.tree import Tree


class DocIds:
    """A naming. A draft has an id too: a sidebar may list it, and then leaves it out."""

    def __init__(self, library: Library, content: Content) -> None:
        self._library, self._content = library, content
        self._files: dict[Tree, dict[str, str]] = {}

    def id_of(self, path: str, tree: Tree | None = None) -> str:
        name = paths.below(path, self._content.folder)
        return self._content.id_of(name, self._library.matter(path, tree))

    def file(self, name: str, tree: Tree | None = None) -> str | None:
        tree = tree or self._library.tree
        if tree not in self._files:
            files = filter(self._is_doc, tree.walk(self._content.folder))
            self._files[tree] = {self.id_of(path, tree): path for path in files}
        return self._files[tree].get(name)

    def _is_doc(self, path: str) -> bool:
        folder = self._content.folder
        return paths.is_within(path, folder) and self._content.takes(paths.below(path, folder))

    def _has(self, path: str) -> bool:
        return self._is_doc(path) and self._library.tree.has_file(path)

    def target(self, ref: Ref, path: str) -> FileTarget:
        # Docusaurus 2 let a released version's sidebars put its name before each id.
        prefix = f"version-{self._content.version}/"
        lead = prefix * (ref.target.startswith(prefix) and not self.file(ref.target))
        stem = ref.target[len(lead) :]
        return FileTarget(ref, path, "", stem, self._has, MARKDOWN, lead, naming=self)

    def candidates(self, target: FileTarget, page: str, tree: Tree | None) -> list[str]:
        if file := self.file(target.stem, tree):
            return [file]
        stem = paths.child(self._content.folder, target.stem)
        return [] if tree else [stem + suffix for suffix in MARKDOWN]

    def spell(self, target: FileTarget, path: str) -> str | None:
        return self.id_of(path) if self._has(path) else None
