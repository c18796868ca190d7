"""Which files of a Jekyll site are judged, and how each is read."""

from bisect import bisect
from collections.abc import Collection, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.facts.part import Part
from docs_hooks.generators.jekyll import liquid, reasons
from docs_hooks.generators.jekyll.config import POSTS, RELATIVE_LINKS
from docs_hooks.generators.jekyll.path_rules import included_file
from docs_hooks.generators.jekyll.sources import HTML, Sources
from docs_hooks.markup.reference import Dialect, Ref
from docs_hooks.model.link import Verdict
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import AnchorRules, HeaderPlace, MarkupRules
from docs_hooks.resolve import guesses
from docs_hooks.resolve.selection import Selection
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name

_TAGS = r"""\{%|\{\{-?\s*+["']"""
_MARKDOWN = Dialect("markdown", math=False, prepare=liquid.in_markdown, tags=_TAGS)
_HTML = Dialect("html", prepare=liquid.in_html, tags=_TAGS + r"|src=|href=|url\(")
_OTHER_TEXT = Dialect("html", prepare=liquid.in_other_text, tags=_TAGS)


class JekyllPages(Pages):
    def __init__(self, sources: Sources, site: Site) -> None:
        self.site, self._sources, self._config = site, sources, sources.config

    @cached_property
    def all(self) -> Collection[str]:
        """Layouts and includes count too: each is judged once, whoever uses it."""
        return Selection(dict.fromkeys(self.site.tree.walk(self.site.source)), self._is_page)

    @cached_property
    def _inner_sites(self) -> tuple[str, ...]:
        own = self.site.source
        others = (site.source for site in self.site.context.sites.sites if site.source != own)
        return tuple(source + "/" for source in others if paths.is_within(source, own))

    def _is_page(self, path: str) -> bool:
        sources = self._sources
        if path.startswith(self._inner_sites):
            return False
        if sources.is_template(path):
            return path.lower().endswith((*sources.suffixes, *HTML))
        entry = sources.entry(path)
        if entry is None:
            return sources.is_partial(path)
        if entry.collection == POSTS or sources.has_front_matter(path):
            return True
        # At the top of a repository, such a file is more likely to be written for GitHub, which
        # does not show it under a name that a symbolic link gives it.
        is_for_github = not sources.source and self.site.tree.resolve(path) == path
        if is_for_github or not sources.is_markdown(path):
            return False
        return not paths.is_readme(path) or bool(sources.is_rendered(path))

    def owns(self, path: str) -> bool:
        if path in self.all or "/_drafts/" in "/" + path:
            return True
        if "/." in "/" + path or paths.is_readme(path) or path.startswith(self._inner_sites):
            return False
        return self._sources.has_front_matter(path)

    def rules_out(self, inner: Site) -> bool:
        """A starter site in an excluded folder is none; another generator's may be real."""
        is_alike = inner.info.kind == self.site.info.kind or inner.info.may_be_a_sample
        folder = paths.below(inner.source, self.site.source)
        return is_alike and self._sources.entries.leaves_out(folder)

    def dialect(self, page: str) -> Dialect:
        if self._sources.is_markdown(page):
            return _MARKDOWN._replace(allows_blanks=self._config.uses_kramdown)
        return _HTML if page.lower().endswith(HTML) else _OTHER_TEXT

    def adjusted(self, part: Part, refs: list[Ref]) -> list[Ref]:
        """Marks the references that stand inside a Liquid condition or loop."""
        edges = sorted((ref.line, ref.column) for ref in refs if ref.options == liquid.BRANCH_EDGE)
        if not edges:
            return refs
        return [
            ref._replace(options={**ref.options, liquid.IN_BRANCH: ""})
            if bisect(edges, (ref.line, ref.column)) % 2
            else ref
            for ref in refs
            if ref.options != liquid.BRANCH_EDGE
        ]

    def anchor_rules(self, page: str) -> AnchorRules:
        unsure = self._why_anchors_are_unsure(page)
        return AnchorRules(self._slugs(page), own_ids=True, extra=self._template_ids, unsure=unsure)

    def _slugs(self, page: str) -> tuple[str, ...]:
        if not self._config.uses_kramdown:
            return "github", "kramdown-gfm"
        if self._config.string("kramdown", "input").lower() in ("kramdown", "markdown"):
            return ("kramdown",)
        # The GFM parser leaves a heading inside an HTML element to kramdown's own rule.
        reads_html = self._config.is_on("kramdown", "parse_block_html")
        is_mixed = reads_html or self._sources.traits(page)["has_markdown_in_html"]
        return ("kramdown-gfm", "kramdown") if is_mixed else ("kramdown-gfm",)

    @cached_property
    def _template_ids(self) -> set[str]:
        return {name for path in self._sources.templates for name in self._sources.ids_in(path)}

    def _why_anchors_are_unsure(self, page: str) -> Verdict | None:
        if self._config.theme:
            return guesses.THEME
        if self._config.string("kramdown", "auto_id_prefix"):
            return reasons.ID_PREFIX
        if self._sources.is_template(page) or self._sources.is_partial(page):
            return reasons.ID_OF_INCLUDER
        return reasons.ID_FROM_TAG if self._sources.traits(page)["makes_anchors"] else None

    def markup_rules(self, page: str) -> MarkupRules:
        """An include and its page share their link definitions, and a plugin may print some."""
        sources = self._sources
        is_alone = sources.is_rendered(page) and not sources.traits(page)["defines_links"]
        has_common = bool(self._config.values.get("kramdown", "link_defs"))
        return MarkupRules(has_outside_definitions=has_common or not is_alone)

    def header_place(self, path: str) -> HeaderPlace:
        """An HTML comment would be printed in an include's place, in an excerpt or in a feed."""
        sources = self._sources
        if not sources.has_front_matter(path):
            if paths.is_within(path, sources.includes_dir) or self._is_only_included(path):
                return HeaderPlace.LIQUID_TEMPLATE
        elif self._has_excerpt(path):
            return HeaderPlace.IN_FRONT_MATTER
        elif self._is_published_as_data(path):
            is_liquid = sources.runs_liquid(path)
            return HeaderPlace.LIQUID_TEMPLATE if is_liquid else HeaderPlace.IN_FRONT_MATTER
        document = sources.document(path) if path in self.all else None
        is_untitled = document and sources.is_markdown(path) and not document.get("title")
        takes_heading = is_untitled and self._config.runs("jekyll-titles-from-headings")
        return HeaderPlace.BELOW_TITLE if takes_heading else HeaderPlace.TOP

    def _is_published_as_data(self, path: str) -> bool:
        urls = map(built_name, self._sources.urls_of(path))
        is_markup = path.endswith((*self._sources.suffixes, ".xml", ".json"))
        return is_markup and any(not url.endswith(HTML) for url in urls)

    def _is_only_included(self, path: str) -> bool:
        """Raises if it is read on its own too, and an include would show its usual comment."""
        tags = self._relative_includes.get(path, [])
        if "/_" in "/" + path and not self._sources.entry(path):
            return bool(tags)
        for page, ref in tags:
            starts_its_line = ref.column <= len("{%- include_relative ") + 1
            if not (starts_its_line and path.endswith(self._sources.suffixes)):
                raise Unreadable(f"is included at {page}:{ref.line}, where the header would show")
        return False

    @cached_property
    def _relative_includes(self) -> dict[str, list[tuple[str, Ref]]]:
        parts, tags = self.site.parts, dict[str, list[tuple[str, Ref]]]()
        for part in parts.in_focus(None):
            for ref in (r for r in parts.refs(part) if r.options.get("tag") == "include_relative"):
                target = included_file(self._sources, part.page, ref)
                for file in target.candidates() if target else ():
                    tags.setdefault(file, []).append((part.path, ref))
        return tags

    def _has_excerpt(self, path: str) -> bool:
        entry = self._sources.entry(path)
        if entry is None:
            return "/_drafts/" in "/" + path
        return bool(entry.collection) or self._config.is_on("page_excerpts")

    def notes(self) -> Iterator[str]:
        if self._config.theme:
            yield "the theme may supply any include or asset that the site lacks"
        if self._config.runs(RELATIVE_LINKS) is None:
            yield "there is no Gemfile, so GitHub Pages' plugins may be in use"
