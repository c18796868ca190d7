"""The labels and anchors of a Sphinx site. Each part is imported when a hook needs it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link
from docs_hooks.resolve.anchors import Definition
from docs_hooks.sites.anchors import Anchored, AnchorRules
from docs_hooks.sites.pages import Focus, Part

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.label_index import LabelIndex
    from docs_hooks.generators.sphinx.label_sources import OtherSources
    from docs_hooks.generators.sphinx.label_uses import LabelUses


class Labelled(Sources):
    has_labels = True

    @cached_property
    def _index(self) -> "LabelIndex":
        from docs_hooks.generators.sphinx.label_index import LabelIndex

        return LabelIndex(self)

    @cached_property
    def _other_sources(self) -> "OtherSources":
        from docs_hooks.generators.sphinx.label_sources import OtherSources

        return OtherSources(self)

    @cached_property
    def _uses(self) -> "LabelUses":
        from docs_hooks.generators.sphinx.label_uses import LabelUses

        return LabelUses(self, self._index, self._other_sources)

    @cached_property
    def follows_links_to_sources(self) -> bool:
        return "nbsphinx" in self.options.extension_names or "html_extra_path" in self.conf.names

    @cached_property
    def needs_blanks_around_markup(self) -> bool:
        settings = self.tree.peek(paths.child(paths.folder_of(self.config), "docutils.conf"))
        return not re.search("character.level.inline.markup", settings + self.conf.text)

    def anchor_rules(self, page: str) -> AnchorRules:
        from docs_hooks.generators.sphinx.anchor_rules import rules_of

        return rules_of(self, page)

    def label_link(self, part: Part, ref: Ref) -> Link | None:
        return self._uses.link(part, ref)

    def labels_in(self, page: str) -> Sequence[Definition]:
        return [*self._index.written_in(page), *self._index.titles_in(page)]

    def labels_named(self, name: str) -> Sequence[Definition]:
        return self._index.named(name)

    def labels_like(self, name: str) -> Iterable[str]:
        return self._index.like(name)

    def duplicate_labels(self, focus: Focus) -> Iterable[Finding]:
        from docs_hooks.generators.sphinx.label_duplicates import duplicates

        return duplicates(self, self._index, focus)

    def may_change_doubts(self, path: str, old_texts: list[str]) -> bool:
        return self._other_sources.may_close_with(path, old_texts)

    def has_moved_label(self, old: Anchored, name: str, file: str) -> bool:
        return isinstance(old, Sources) and self._other_sources.has_taken(old, name, file)
