"""The anchors of a Jekyll page that its own Markdown does not show."""

from functools import cached_property

from docs_hooks.generators.jekyll import reasons
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.model.link import Verdict
from docs_hooks.model.statements import AnchorRules
from docs_hooks.resolve import guesses


class Anchors:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._config = sources, sources.config

    def rules(self, page: str) -> AnchorRules:
        unsure = self._why_unsure(page)
        return AnchorRules(self._slugs(page), own_ids=True, extra=self._in_templates, unsure=unsure)

    def _slugs(self, page: str) -> tuple[str, ...]:
        if not self._config.uses_kramdown:
            return "github", "kramdown-gfm"
        if self._config.string("kramdown", "input").lower() in ("kramdown", "markdown"):
            return ("kramdown",)
        # The GFM parser leaves a heading inside an HTML element to kramdown's own rule.
        reads_html = self._config.is_on("kramdown", "parse_block_html")
        is_mixed = reads_html or self._sources.has_markdown_in_html(page)
        return ("kramdown-gfm", "kramdown") if is_mixed else ("kramdown-gfm",)

    @cached_property
    def _in_templates(self) -> set[str]:
        return {name for path in self._sources.templates for name in self._sources.ids_in(path)}

    def _why_unsure(self, page: str) -> Verdict | None:
        if self._config.theme:
            return guesses.THEME
        if self._config.string("kramdown", "auto_id_prefix"):
            return reasons.ID_PREFIX
        if self._sources.is_template(page) or self._sources.is_partial(page):
            return reasons.ID_OF_INCLUDER
        return reasons.ID_FROM_TAG if self._sources.may_make_anchors(page) else None
