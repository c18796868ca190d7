"""The labels and anchors of a site. The index behind each is made when a name is asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from docs_hooks.finding import Finding
from docs_hooks.markup.reference import ANCHORS, INNER_KINDS, NAMES, SLIPS, Ref
from docs_hooks.model.link import Link
from docs_hooks.resolve.anchors import GITHUB, AnchorRules, Anchors, Definition
from docs_hooks.sites.pages import Focus, Pages, Part

__all__ = ["ANCHOR", "LABEL", "AnchorRules", "Anchored"]

ANCHOR, LABEL = "anchor-missing", "label-missing"


class Anchored(Pages):
    has_labels = False  # whether names are known in the whole site

    @cached_property
    def follows_links_to_sources(self) -> bool:
        """Whether a reStructuredText hyperlink to `page.rst` may reach that page."""
        return True

    @cached_property
    def needs_blanks_around_markup(self) -> bool:
        """Whether reStructuredText's inline markup must stand apart from the words around it."""
        return True

    def anchor_rules(self, page: str) -> AnchorRules:
        return GITHUB

    def anchors(self, page: str, rules: AnchorRules | None = None) -> Anchors:
        """What a #fragment can name in the page; with `rules`, as another renderer shows it."""
        key = page, id(rules)  # they are constants
        if key not in self._page_anchors:
            self._page_anchors[key] = Anchors(self, page, rules or self.anchor_rules(page))
        return self._page_anchors[key]

    @cached_property
    def _page_anchors(self) -> dict[tuple[str, int], Anchors]:
        return {}

    def refs(self, part: Part, wanted: int) -> list[Ref]:
        refs = super().refs(part, wanted)
        if not refs or wanted & (NAMES | ANCHORS | SLIPS):
            return refs
        return [ref for ref in refs if ref.kind not in INNER_KINDS]

    # For a generator that has labels.

    def label_link(self, part: Part, ref: Ref) -> Link | None:
        """The link from a reference that may name a label."""
        return None

    def labels_in(self, page: str) -> Sequence[Definition]:
        return ()

    def labels_named(self, name: str) -> Sequence[Definition]:
        return ()

    def labels_like(self, name: str) -> Iterable[str]:
        """Labels among which a misspelt one's may be."""
        return ()

    def duplicate_labels(self, focus: Focus) -> Iterable[Finding]:
        return ()

    def may_change_doubts(self, path: str, old_texts: list[str]) -> bool:
        """Whether editing or adding the file can make a doubtful label elsewhere a missing one."""
        return False

    def has_moved_label(self, old: "Anchored", name: str, file: str) -> bool:
        """Whether a change that took a label from a file also gave it a home outside the pages."""
        return False
