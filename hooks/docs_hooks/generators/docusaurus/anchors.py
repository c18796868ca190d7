"""The anchors of a page: GitHub's, but for what MDX makes of a heading."""

from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.generators.docusaurus import reasons
from docs_hooks.generators.docusaurus.content import MARKDOWN
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.markup.headings import heading_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.markup.slugs import STYLES, Heading, Style, github
from docs_hooks.model.statements import AnchorRules

_THEME_ANCHORS = ("__docusaurus", "__docusaurus_skipToContent_fallback", "footnote-label")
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
_RULES = AnchorRules(
    (_STYLE,), own_ids=True, extra=_THEME_ANCHORS, has_expressions=True, has_title_anchors=False
)


def rules(library: Library, page: str, parts: list[Part]) -> AnchorRules:
    config, plugin = library.config, library.places[page].content.plugin
    if config.top.get("markdown", "anchors", "maintainCase").flag() or not config.keeps_text:
        return _RULES._replace(unsure=reasons.OWN_SLUGS)
    if not all(processor.keeps_headings for processor in plugin.early + plugin.late):
        return _RULES._replace(unsure=reasons.PLUGIN_HEADING)
    files = (part.path for part in parts if part.path.endswith(MARKDOWN))
    has_components = any(map(library.probes.has_own_components, files))
    return _RULES._replace(unsure=reasons.COMPONENT) if has_components else _RULES
