"""All the pages of a site: where each lies, and what its front matter makes of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.facts.part import Part
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content
from docs_hooks.generators.docusaurus.plugins import DOCS
from docs_hooks.generators.docusaurus.probes import Probes
from docs_hooks.generators.docusaurus.sidebars import Entry, Sidebars
from docs_hooks.markup import front_matter
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.statements import Duplicate

KeyOf = Callable[[Content, str, Value], str]  # from a page's name and front matter


class Place(NamedTuple):
    """Where a file lies."""

    content: Content
    name: str  # from the content's folder, or from that of its translation
    locale: str | None = None  # of a translation

    @property
    def original(self) -> str:
        return paths.child(self.content.folder, self.name)


class Page(NamedTuple):
    content: Content
    name: str
    file: str  # in one language


class Library:
    def __init__(self, config: Config, contents: list[Content]) -> None:
        self.config, self.tree, self.contents = config, config.tree, contents
        self.built = [content for content in contents if content.is_built]
        self.docs = [content for content in self.built if content.kind == DOCS]
        self.probes = Probes(config.context.files)
        self.sidebars = {content: Sidebars(content, self.probes) for content in self.docs}
        self.matter = cache(self._matter)
        self.shown, self.ids = cache(self._shown), cache(self._ids)
        self._roots = {
            folder: (content, locale)
            for content in reversed(contents)
            for locale, folder in [*content.translations.items(), (None, content.folder)]
        }

    @cached_property
    def places(self) -> dict[str, Place]:
        """The pages, with drafts and components. A translation without an original is none."""
        places: dict[str, Place] = {}
        innermost_first = sorted(self.built, key=lambda content: -len(content.folder))
        for content in reversed(innermost_first):
            names = content.pages
            places |= {path: Place(content, name) for name, path in names.items()}
            for locale, folder in content.translations.items():
                found = ((path, paths.below(path, folder)) for path in self.tree.walk(folder))
                places |= {p: Place(content, name, locale) for p, name in found if name in names}
        return places

    def place(self, path: str) -> Place | None:
        """For any path in a content's folders, whether or not a page is there."""
        if path in self.places:
            return self.places[path]
        for folder in filter(self._roots.__contains__, paths.ancestors(path)):
            content, locale = self._roots[folder]
            return Place(content, paths.below(path, folder), locale)
        return None

    def origin(self, part: Part) -> str:
        """The file that paths start from: a partial's are its own."""
        return part.page if self.tree.resolve(part.page) == part.path else part.path

    def _matter(self, path: str) -> Value:
        if not path.endswith((*MARKDOWN, ".markdown")):
            return ABSENT
        return front_matter.value_of(self.config.context.front_matter(path))

    def written(self, pages: Iterable[str], *keys: str) -> Iterator[tuple[str, Entry]]:
        """Those keys in the front matter of the pages that are no drafts, each with its page."""
        for page in pages:
            for value in map(self.matter(page).table().get, keys):
                if value and value.string() and not self.is_draft(page):
                    yield page, Entry(self.tree.resolve(page) or page, value.ref())

    def is_draft(self, path: str) -> bool:
        return bool(self.matter(path)["draft"].flag())

    def id_of(self, path: str) -> str:
        content, name, _ = self.places[path]
        return content.id_of(name, self.matter(path))

    def file_of(self, content: Content, name: str, locale: str | None) -> str:
        """The file that a language shows for a page."""
        folder = content.translations.get(locale or "")
        if folder and f"{folder}/{name}" in self.places:
            return f"{folder}/{name}"
        return paths.child(content.folder, name)

    def _shown(self, content: Content, locale: str) -> list[Page]:
        return [Page(content, name, self.file_of(content, name, locale)) for name in content.pages]

    def _ids(self, content: Content, locale: str) -> dict[str, str]:
        """A draft has an id too: a sidebar may list it, and then leaves it out."""
        pages = self.shown(content, locale)
        return {content.id_of(name, self.matter(file)): file for _, name, file in pages}

    @cached_property
    def duplicate_ids(self) -> list[Duplicate]:
        found: list[Duplicate] = []
        for content in (c for c in self.docs if c.are_names_known and c.are_pages_known):
            for locale in {self.config.default_locale, *content.translations}:
                found += self.duplicates(self.shown(content, locale), Content.id_of, "id")
        return [] if self.config.is_version_2 else sorted(set(found))  # it lets one of them win

    def duplicates(self, pages: Iterable[Page], key_of: KeyOf, noun: str) -> Iterator[Duplicate]:
        """Of two pages with one key, the one whose front matter claims it is at fault."""
        groups: dict[str, list[Page]] = {}
        for page in pages:
            groups.setdefault(key_of(*page[:2], self.matter(page.file)), []).append(page)
        for key, group in (item for item in groups.items() if len(item[1]) > 1):
            claims = sorted({(key_of(it, name, ABSENT) != key, file) for it, name, file in group})
            for is_claimed, file in claims[1:]:
                matter = self.matter(file)
                written = matter["id"] if noun == "id" else matter["slug"] or matter["id"]
                path, line = self.tree.resolve(file) or file, written.span.line * is_claimed
                yield Duplicate(path, claims[0][1], key, noun, line or 1)
