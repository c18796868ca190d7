"""With autorefs, `[text][name]` leads to the heading or id of that name in any page."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from docs_hooks.facts.part import Part
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import LABEL, Link, found, unsure
from docs_hooks.model.protocols import Labels
from docs_hooks.model.statements import Definition
from docs_hooks.model.target import NameTarget
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_ELSEWHERE = unsure("autorefs", "it may name an object, or a link that is defined elsewhere")


class AutorefsLabels(Labels):
    def __init__(self, site: Site) -> None:
        self._site = site

    def resolve(self, part: Part, ref: Ref) -> Link | None:
        if ref.kind is not Kind.LABEL_USE:
            return None
        places = self.named(ref.target)
        verdict = found(places[0].path) if places else _ELSEWHERE
        return Link(LABEL, part.path, NameTarget(ref, part.page, ref.target), verdict)

    def in_page(self, page: str) -> Sequence[Definition]:
        return anchors_of(self._site, page).definitions

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        index: dict[str, list[Definition]] = {}
        for page in self._site.pages.all:
            for definition in self.in_page(page):
                index.setdefault(definition.name, []).append(definition)
        return index

    def named(self, name: str) -> Sequence[Definition]:
        return self._by_name.get(name, ())

    def names(self) -> Iterable[str]:
        return self._by_name

    def has_moved(self, old: Site, name: str, file: str, added_text: str) -> bool:
        return f"::: {name}" in added_text
