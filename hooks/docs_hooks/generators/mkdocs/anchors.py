"""How a page's headings get their ids, and when a page may have ids that its text lacks."""

from collections.abc import Container

from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs import slugs
from docs_hooks.generators.mkdocs.plugins import SETS_IDS, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import has_odd_fence, syntax_of
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Part

_GENERATOR = deferred(r"(?m)^[ \t]*+:::[ \t]*+\S|^[ \t]*+```.*\bexec=|!!swagger|<swagger-ui")
_TAG_LIST = deferred(r"<!--\s*+material/tags|\[TAGS\]")
_TABS = ("pymdownx.tabbed", "pymdownx.blocks.tab")
_TAB = deferred(r'===[!+]? ++"|/// *+tab\b')
_BLOCK_ID = deferred(r"(?m)^[ \t]*+(?:attrs:.*\bid:|/{3,}+ *+[\w-]++ *+\|.*#\w)")
_EDITS_PAGES = deferred(r"def on_(?:page_(?:markdown|content|read_source)|post_page)\b")
_MADE_IDS = deferred(r"__\w+.*|fnref\d*:.+|mkdocs[-_].+|(?:mjx-)?eqn?[-:].+")


class _MadeIds(Container[str]):
    """Those of themes, tabs, lines of code and equations, which follow patterns."""

    def __init__(self, prefixes: tuple[str, ...]) -> None:
        self._prefixes = prefixes

    def __contains__(self, name: object) -> bool:
        return bool(_MADE_IDS.fullmatch(str(name))) or str(name).startswith(self._prefixes)


def rules(site: Sources, page: str) -> AnchorRules:
    extensions = site.options.extensions
    style = slugs.style(extensions)
    highlight = extensions["pymdownx.highlight"]
    prefixes = (highlight[key].string() for key in ("line_spans", "line_anchors"))
    return AnchorRules(
        (style or "python-markdown",),
        own_ids=any(name in extensions for name in SETS_IDS),
        extra=_MadeIds(tuple(prefix + "-" for prefix in prefixes if prefix)),
        doubt=_doubt(site, page) if style else "the site makes its slugs in a way of its own",
    )


def _doubt(site: Sources, page: str) -> str:
    options = site.options
    if plugin := options.plugin_that(Does.ADD_ANCHORS):
        return f"the plugin {plugin} makes anchors"
    if not options.is_certain or any(
        _EDITS_PAGES.search(site.tree.peek(s)) for s in options.scripts
    ):
        return "a hook or a computed setting may add to the page"
    if page.endswith(".ipynb") or site.meta(page, "template"):
        return "a template renders the page"
    if any(blog.makes(site.name_of(page)) for blog in site.blogs):
        return "the blog adds its posts to the page"
    if site.name_of(page) == options.plugin("tags")["tags_file"].string():
        return "the page lists the site's tags"
    return next(filter(None, (_doubt_in(site, part) for part in site.parts(page))), "")


def _doubt_in(site: Sources, part: Part) -> str:
    text, jinja = site.tree.peek(part.path), syntax_of(part.dialect).jinja
    if _GENERATOR.search(text) or _TAG_LIST.search(text):
        return "a plugin writes part of the page"
    if jinja and (jinja.variable_start in text or jinja.branches(text)):
        return "a macro may write part of the page"
    tabs = (site.options.extensions[name] for name in _TABS)
    if any("slugify" in options for options in tabs) and _TAB.search(text):
        return "the page's tabs have anchors of their own"
    if _BLOCK_ID.search(text):
        return "the page's blocks have ids of their own"
    return "it has a fence that Python-Markdown takes for text" if has_odd_fence(text) else ""
