"""The anchors of a Jekyll page that its own Markdown does not show."""

from functools import cached_property

from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll import liquid
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.generators.jekyll.permalinks import is_true
from docs_hooks.sites.anchors import AnchorRules

_ID = deferred(r"""\b(?:id|name)\s*+=\s*+["']?+([^\s"'<>]++)""")
_MARKDOWN_IN_HTML = deferred(r"\smarkdown=|parse_block_html")


class Anchors:
    def __init__(self, site: JekyllFiles) -> None:
        self._site = site

    def rules(self, page: str) -> AnchorRules:
        return AnchorRules(
            self._slugs(page), own_ids=True, extra=self._in_templates, doubt=self._doubt(page)
        )

    def _slugs(self, page: str) -> tuple[str, ...]:
        options = self._site.options
        if not options.uses_kramdown:
            return "github", "kramdown-gfm"
        if options.string("kramdown", "input").lower() in ("kramdown", "markdown"):
            return ("kramdown",)
        # The GFM parser leaves a heading inside an HTML element to kramdown's own rule.
        reads_html = is_true(options.get("kramdown", "parse_block_html"))
        is_mixed = reads_html or _MARKDOWN_IN_HTML.search(self._site.tree.peek(page))
        return ("kramdown-gfm", "kramdown") if is_mixed else ("kramdown-gfm",)

    @cached_property
    def _in_templates(self) -> set[str]:
        site = self._site
        templates = (*site.tree.walk(site.layouts_dir), *site.tree.walk(site.includes_dir))
        return {name for path in templates for name in _ID.findall(site.tree.peek(path))}

    def _doubt(self, page: str) -> str:
        site = self._site
        if site.options.theme:
            return "the theme may add it"
        if site.options.string("kramdown", "auto_id_prefix"):
            return "kramdown puts a prefix before each id"
        if site.is_template(page) or site.is_partial(page):
            return "the page that includes the file may have it"
        tags = {token.name for token in liquid.tokens(site.tree.peek(page))}
        return "a Liquid tag may add it" if tags - liquid.PLAIN_TAGS else ""
