"""All the pages of a site: where each lies, and what its front matter makes of it."""

import re
from collections.abc import Collection, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content, Matter, Place, no_matter
from docs_hooks.markup.front_matter import FrontMatter
from docs_hooks.repo.tree import Tree
from docs_hooks.sites.reader import Reader

# A key whose value needs no YAML parser, which would cost more than all else that we do.
_PLAIN = r"""(?m)^{}: ++(?:"([^"\\\n]*+)"|'([^'\n]*+)'|([\w/][\w/.-]*+)) *+\n(?![ \t])"""


class Library(Collection[str]):
    """As a collection, the Markdown pages, drafts included. Asking about one lists no other."""

    def __init__(self, tree: Tree, reader: Reader, contents: list[Content]) -> None:
        self.tree, self._reader, self.contents = tree, reader, contents
        self._places: dict[str, Place | None] = {}
        self._roots: dict[str, list[tuple[Content, str | None]]] = {}
        for content in contents:
            for locale, folder in [(None, content.folder), *content.translations.items()]:
                self._roots.setdefault(folder, []).append((content, locale))

    def place(self, path: str) -> Place | None:
        """For any path in a content's folders, whether or not a page is there."""
        if path not in self._places:
            places = [
                Place(content, paths.below(path, folder), locale)
                for folder in paths.ancestors(path)
                for content, locale in self._roots.get(folder, ())
            ]
            taken = (place for place in places if place.content.takes(place.name))
            self._places[path] = next(taken, places[0] if places else None)
        return self._places[path]

    def page_place(self, path: str) -> Place | None:
        """A translation without an original is not built."""
        place = self.place(path)
        if not (place and place.content.takes(place.name) and self.tree.has_file(path)):
            return None
        return place if self.tree.has_file(place.original) else None

    def is_published(self, path: str) -> bool:
        return self.page_place(path) is not None and not self.is_draft(path)

    def is_draft(self, path: str) -> bool:
        return self.matter(path)("draft").lower() == "true"

    def file_of(self, content: Content, name: str, locale: str | None) -> str:
        """The file that a language shows for a page."""
        folder = content.translations.get(locale or "")
        if folder and self.tree.has_file(f"{folder}/{name}"):
            return f"{folder}/{name}"
        return paths.child(content.folder, name)

    def matter(self, path: str, tree: Tree | None = None) -> Matter:
        if not path.endswith(MARKDOWN):
            return no_matter
        matter = self._reader.derived(tree or self.tree, path, FrontMatter)

        def value(key: str) -> str:
            if not re.search(rf"""(?<![\w-]){key}["']? *:""", matter.block):
                return ""
            plain = re.search(_PLAIN.format(key), matter.block)
            return plain[plain.lastindex or 0] if plain else matter.string(key)

        return value

    @cached_property
    def files(self) -> list[str]:
        """The pages, those written as components too."""
        found = (
            paths.child(folder, name)
            for folder, owners in self._roots.items()
            for content, _ in owners
            for name in content.names(folder)
        )
        return [path for path in dict.fromkeys(found) if self.page_place(path)]

    def __contains__(self, path: object) -> bool:
        return isinstance(path, str) and path.endswith(MARKDOWN) and bool(self.page_place(path))

    def __iter__(self) -> Iterator[str]:
        return (path for path in self.files if path.endswith(MARKDOWN))

    def __len__(self) -> int:
        return sum(1 for _ in self)
