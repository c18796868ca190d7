"""Paths in a site whose files are not all where their names say: translations, included sites."""

from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.mkdocs.layout import Layout
from docs_hooks.model.target import FileTarget, Target


class SiteNames(NamedTuple):
    layout: Layout
    language: str

    def applied_to(self, target: Target) -> Target:
        """The target with every file that may answer it, so that a move of any can be followed."""
        assert isinstance(target, FileTarget)
        layout = self.layout
        is_plain = len(layout.mounts) == 1 and not layout.languages.default
        if is_plain or layout.mount_of(target.start(target.page)) is not layout.mounts[0]:
            return target
        return target._replace(path_rule=self, accepts=layout.has)

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        layout, location = self.layout, target.location(page)
        if location is None:
            return []
        name = layout.name_of(location)
        names = layout.languages.choices(name, self.language) if name else []
        return list(dict.fromkeys([location, *(p for n in names for p in layout.places_of(n))]))

    def spell(self, target: FileTarget, path: str) -> str | None:
        layout, languages = self.layout, self.layout.languages
        if not layout.has(path):
            return None
        name = layout.name_of(path) or ""
        shared = languages.split(name)[1]
        if languages.by_folder:
            shared = languages.translated(shared, self.language or languages.default)
        plain = target._replace(path_rule=None, accepts=lambda _: True)
        for spelling in (shared, name):
            stem = plain.spell(paths.child(layout.mounts[0].source, spelling))
            if stem and path in target._replace(stem=stem).candidates():
                return stem
        return None
