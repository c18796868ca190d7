"""The anchors of a page: GitHub's, but for what MDX makes of a heading."""

from collections import Counter
from functools import cached_property

from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import mdx, plugins
from docs_hooks.generators.docusaurus.published import PublishedSite
from docs_hooks.markup.headings import heading_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.markup.slugs import STYLES, Heading, Style, github
from docs_hooks.model.link import Verdict, missing
from docs_hooks.resolve.anchors import AnchorRules, Anchors

_THEME_ANCHORS = ("__docusaurus", "__docusaurus_skipToContent_fallback", "footnote-label")
# The theme's components that set no id.
_PLAIN_COMPONENTS = {
    *("Tabs", "TabItem", "CodeBlock", "Admonition", "Details", "DocCardList", "Link", "Head"),
    *("ThemedImage", "TOCInline", "Image", "Mermaid"),
}
_ESCAPED_ID = deferred(r"\\\{#([^{}\\]++)\\?\}$")
# `:word` is a directive, which has no text. An image has its description.
_DROPPED = deferred(
    r"(?P<kept>`++[^`]*+`*+|\\.|<[^<>]*+>|\]\([^()]*+\))"
    r"|(?<!:):[A-Za-z][A-Za-z0-9_-]*+(?<![_-])(?!:)|!(?=\[)|\u200d"
)


def _slug(heading: Heading) -> str:
    if own := _ESCAPED_ID.search(heading.source):
        return own[1]
    source = _DROPPED.sub(r"\g<kept>", heading.source)
    if source != heading.source:
        heading = heading_of(Ref(Kind.HEADING, source, 0, 0), has_attributes=False)
    return github(heading)


# Docusaurus 2 has no directives.
_STYLE = Style((_slug, *STYLES["github"].functions))


class PageAnchors(Anchors):
    def __init__(self, site: PublishedSite, page: str) -> None:
        rules = AnchorRules((_STYLE,), own_ids=True, extra=_THEME_ANCHORS, doubt=_doubt(site, page))
        super().__init__(site, page, rules)

    def verdict(self, fragment: str) -> Verdict:
        verdict = super().verdict(fragment)
        if verdict.is_found and fragment != "top" and fragment in self._titles:
            return self.doubt or missing("Docusaurus gives a `#` title no anchor")
        return verdict

    @cached_property
    def _titles(self) -> set[str]:
        """The slugs that nothing but a first-level heading has."""
        counts = Counter(definition.name for definition in self.definitions)
        lines = {r.path: self._site.tree.peek(r.path).split("\n") for r in self._parts}
        return {
            name
            for name, _, path, ref in self.definitions
            if ref.kind is Kind.HEADING and lines[path][ref.line - 1].startswith("# ")
            # A blog takes the title out first, and a partial numbers its headings by itself.
            if counts[name] == 1 and f"{name}-1" not in counts
        }


def _doubt(site: PublishedSite, page: str) -> str:
    config, place = site.options, site.library.place(page)
    markdown = config.top.get("markdown")
    keeps_case = markdown.get("anchors", "maintainCase").data
    if keeps_case or not plugins.keeps_text(markdown.get("preprocessor")):
        return "the configuration changes how anchors are made"
    if place and config.changes_headings(place.content.options):
        return "a plugin may add headings or change their ids"
    texts = (site.tree.peek(part.path) for part in site.parts(page))
    has_component = any(mdx.components(text) - _PLAIN_COMPONENTS for text in texts)
    return "a component may add anchors" if has_component else ""
