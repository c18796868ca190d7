"""A Jekyll site."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Problem
from docs_hooks.generators.jekyll import liquid, reasons
from docs_hooks.generators.jekyll.anchors import Anchors
from docs_hooks.generators.jekyll.config import Config
from docs_hooks.generators.jekyll.files import HTML, JekyllFiles
from docs_hooks.generators.jekyll.links import Links
from docs_hooks.generators.jekyll.mentions import Mentions
from docs_hooks.generators.jekyll.permalinks import is_true
from docs_hooks.generators.jekyll.tags import Tags
from docs_hooks.markup.reference import ADDRESSES, Dialect, Kind, Ref
from docs_hooks.markup.yaml_nodes import is_false
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.target import FileTarget, UrlTarget
from docs_hooks.resolve import guesses, scripts
from docs_hooks.resolve.redirects import hosting
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Context, Focus, Part
from docs_hooks.sites.site import IMAGE, HeaderPlace, Site

_TAGS = r"""\{%|\{\{-?\s*+["']"""
_MARKDOWN = Dialect("markdown", math=False, prepare=liquid.in_markdown, tags=_TAGS)
_HTML = Dialect("html", prepare=liquid.in_html, tags=_TAGS + r"|src=|href=|url\(")
_OTHER_TEXT = Dialect("html", prepare=liquid.in_other_text, tags=_TAGS)
_TAG_WITH_FRAGMENT = deferred(
    r"((?:\{\{[^{}]*+\}\}/?)*+\{%-?\s*+(link|post_url)\s++)([^%]*[^%\s-])(\s*+-?%\}#.*)"
)
_OWN_TAG = deferred(r"""register_tag[ (]*+["':](\w+)""")
# Plugins that write pages which have no file of their own, or that move those which have.
_PAGE_MAKERS = deferred("paginate|archives|polyglot|multiple-languages|datapage|autopages")


class JekyllSite(JekyllFiles):
    def __init__(self, context: Context, options: Config, setting: SiteSetting) -> None:
        super().__init__(context, options, setting)
        self._links_of, self._tags = Links(self), Tags(self)
        self._mentions, self._anchors = Mentions(self), Anchors(self)
        self._plugins_dir = self.folder("plugins_dir", "_plugins")
        if options.theme:
            self.assumptions.append("the theme may supply any include or asset that the site lacks")

    def unknowns(self) -> list[str]:
        if self.options.runs("jekyll-relative-links") is not None:
            return self.assumptions
        return [*self.assumptions, "there is no Gemfile, so GitHub Pages' plugins may be in use"]

    def rules_out(self, inner: Site) -> bool:
        """A starter site in an excluded folder is none; another generator's may be real."""
        is_alike = isinstance(inner, JekyllSite) or inner.may_be_a_sample
        return is_alike and self.entries.leaves_out(paths.below(inner.source, self.source))

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        if super().is_unsettled_by(path, is_new=is_new) or self.options.is_variant(path):
            return True
        if paths.name_of(path) in ("Gemfile", "CNAME", ".htaccess", *hosting.FILES):
            return True
        return self.is_template(path) or paths.is_within(path, self._plugins_dir)

    def dialect(self, page: str) -> Dialect:
        if self.is_markdown(page):
            return _MARKDOWN._replace(allows_blanks=self.options.uses_kramdown)
        return _HTML if page.lower().endswith(HTML) else _OTHER_TEXT

    @cached_property
    def _own_plugins(self) -> dict[str, str]:
        files = self.tree.walk(self._plugins_dir)
        return {path: self.tree.peek(path) for path in files if path.endswith(".rb")}

    @cached_property
    def code_words(self) -> Mapping[str, set[str]]:
        return {path: scripts.named_in(path, code) for path, code in self._own_plugins.items()}

    @cached_property
    def _own_tags(self) -> set[str]:
        return {name for code in self._own_plugins.values() for name in _OWN_TAG.findall(code)}

    @cached_property
    def may_rewrite_links(self) -> bool:
        return any(".md" in code for code in self._own_plugins.values())

    def generated(self, path: str) -> Verdict | None:
        from_theme = (self.includes_dir, paths.child(self.source, "assets"))
        if self.options.theme and any(paths.is_within(path, folder) for folder in from_theme):
            return guesses.THEME
        return None

    def links(self, wanted: int, focus: Focus) -> Iterator[Link | Problem]:
        yield from super().links(wanted, focus)
        if wanted & ADDRESSES:
            yield from self._mentions.links(wanted, focus)

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        # The page may be a symbolic link to the file in which the text is written.
        for link in self._named_by(part.page, ref):
            may_not_run = link.verdict.is_missing and self._is_in_a_branch(part.path, ref)
            verdict = reasons.IN_A_BRANCH if may_not_run else link.verdict
            yield link._replace(path=part.path, verdict=verdict)

    def _is_in_a_branch(self, path: str, ref: Ref) -> bool:
        edges = self.reader.derived(self.tree, path, liquid.branch_edges)
        return bisect(edges, (ref.line, ref.column)) % 2 == 1

    def _named_by(self, page: str, ref: Ref) -> Iterable[Link]:
        document = self.document(page)
        doubt = reasons.UNPUBLISHED if document and not document.is_published else None
        doubt = reasons.PARTIAL if self.is_partial(page) else doubt
        is_liquid = ref.kind is Kind.TAG or ref.options == liquid.MENTION
        if is_liquid and document and is_false(document.get("render_with_liquid")):
            return ()
        if ref.kind is Kind.TAG:
            return self._tags.link(page, ref, doubt or self._tag_doubt(page, ref))
        if is_liquid:
            return () if doubt else self._mentions.file(IMAGE, page, ref)
        if tagged := _TAG_WITH_FRAGMENT.fullmatch(ref.target):
            return self._fragment_after_tag(page, ref, tagged)
        return self._links_of.of(page, ref, doubt)

    def _tag_doubt(self, page: str, ref: Ref) -> Verdict | None:
        if ref.options["tag"] in self._own_tags:
            return reasons.OWN_TAG
        return None if self.is_template(page) or self.is_rendered(page) else reasons.NOT_RENDERED

    def _fragment_after_tag(self, path: str, ref: Ref, parts: re.Match[str]) -> Iterator[Link]:
        """The tag answers for its file, so this link is stated only for the sake of its anchor."""
        lead, tag, name, tail = parts.groups()
        for link in self._tags.link(path, ref._replace(target=name, options={"tag": tag}), None):
            if link.verdict.is_found and isinstance(link.target, FileTarget):
                yield link._replace(target=link.target._replace(ref=ref, lead=lead, tail=tail))

    def address(self, ref: Ref, page: str, *, from_site: bool = False) -> UrlTarget | None:
        if from_site and "{" not in ref.target:
            return super().address(ref, page, from_site=True)
        return self._links_of.address(ref, page)

    def own_redirect_sources(self) -> list[RedirectSource]:
        from docs_hooks.generators.jekyll.redirect_from import RedirectFrom

        own = [RedirectFrom(self)] if RedirectFrom.name in self.options.plugins else []
        folders = [self.options.folder, self.source]
        return [*own, *hosting.rules_in(self.tree, folders, self.roots[0][1])]

    def address_doubt(self) -> str:
        makers = sorted(filter(_PAGE_MAKERS.search, self.options.plugins))
        makers += (path for path, code in self._own_plugins.items() if "Generator" in code)
        if makers:
            return f"{makers[0]} may add pages"
        unknown = (
            p for p in self.pages if self.is_built(p) and (d := self.document(p)) and not d.urls()
        )
        return next((f"the permalink of {page} is known only to the build" for page in unknown), "")

    def header_place(self, path: str) -> HeaderPlace:
        """A comment on top would be the page's excerpt, or hide the heading that is its title."""
        document = self.document(path) if path in self.pages else None
        if self.has_front_matter(path) and self._has_excerpt(path):
            return HeaderPlace.IN_FRONT_MATTER
        is_untitled = document and self.is_markdown(path) and not document.get("title")
        takes_heading = is_untitled and self.options.runs("jekyll-titles-from-headings")
        return HeaderPlace.BELOW_TITLE if takes_heading else HeaderPlace.TOP

    def _has_excerpt(self, path: str) -> bool:
        entry = self.entry(path)
        if entry is None:
            return "/_drafts/" in "/" + path
        return bool(entry.collection) or is_true(self.options.get("page_excerpts"))

    def anchor_rules(self, page: str) -> AnchorRules:
        return self._anchors.rules(page)

    def supplies_link_definitions(self, page: str) -> bool:
        """An include and its page share their definitions, and a plugin may print some."""
        if self.is_template(page) or self.options.get("kramdown", "link_defs"):
            return True
        names = {token.name for token in liquid.tokens(self.tree.peek(page))}
        return bool(names - liquid.PLAIN_TAGS - liquid.SILENT_TAGS) or not self.is_rendered(page)
