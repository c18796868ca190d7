"""How a page's headings get their ids, and when a page may have ids that its text lacks."""

from collections.abc import Container

from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs import reasons, slugs
from docs_hooks.generators.mkdocs.plugins import SETS_IDS, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import syntax_of
from docs_hooks.model.link import Verdict, unsure
from docs_hooks.model.statements import AnchorRules

_TABS = ("pymdownx.tabbed", "pymdownx.blocks.tab")
_MAKERS = {
    "plugin": "a plugin writes part of the page",
    "tabs": "the page's tabs have anchors of their own",
    "blocks": "the page's blocks have ids of their own",
    "macro": "a macro may write part of the page",
    "odd-fence": "it has a fence that Python-Markdown takes for text",
}
_MADE_IDS = deferred(r"__\w+.*|fnref\d*:.+|mkdocs[-_].+|(?:mjx-)?eqn?[-:].+")


class _MadeIds(Container[str]):
    """Those of themes, tabs, lines of code and equations, which follow patterns."""

    def __init__(self, prefixes: tuple[str, ...]) -> None:
        self._prefixes = prefixes

    def __contains__(self, name: object) -> bool:
        return bool(_MADE_IDS.fullmatch(str(name))) or str(name).startswith(self._prefixes)


def rules(sources: Sources, page: str) -> AnchorRules:
    extensions = sources.options.extensions
    style = slugs.style(extensions)
    highlight = extensions["pymdownx.highlight"]
    prefixes = (highlight[key].string() for key in ("line_spans", "line_anchors"))
    return AnchorRules(
        (style or "python-markdown",),
        own_ids=any(name in extensions for name in SETS_IDS),
        extra=_MadeIds(tuple(prefix + "-" for prefix in prefixes if prefix)),
        unsure=_why_unsure(sources, page) if style else reasons.OWN_SLUGS,
    )


def _why_unsure(sources: Sources, page: str) -> Verdict | None:
    options = sources.options
    if plugin := options.plugin_that(Does.ADD_ANCHORS):
        return reasons.by_plugin(plugin)
    if not options.is_certain or sources.has_hook_that("edits-pages"):
        return unsure("hook", "a hook or a computed setting may add to the page")
    if page.endswith(".ipynb") or sources.meta(page, "template"):
        return unsure("template", "a template renders the page")
    lists_tags = sources.name_of(page) == options.plugin("tags")["tags_file"].string()
    if lists_tags or sources.is_blog_view(page):
        return unsure("list", "a plugin adds a list of posts or tags to the page")
    tabs_have_ids = any("slugify" in options.extensions[name] for name in _TABS)
    for part in sources.site.parts.of(page):
        is_on = {"tabs": tabs_have_ids, "macro": syntax_of(part.dialect).jinja}
        for maker in sources.anchor_makers(part.path):
            if is_on.get(maker, True):
                return unsure(maker, _MAKERS[maker])
    return None
