"""What the references in a Jekyll site name."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.generators.jekyll import liquid, mentions, path_rules, reasons
from docs_hooks.generators.jekyll.page_links import PageLink, file_link
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.generators.jekyll.written import taken_apart
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, INCLUDE, LINK, Link, Verdict
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site

_TAG_WITH_FRAGMENT = deferred(
    r"((?:\{\{[^{}]*+\}\}/?)*+\{%-?\s*+(link|post_url)\s++)([^%]*[^%\s-])(\s*+-?%\}#.*)"
)


class JekyllLinks(Links):
    def __init__(self, sources: Sources, site: Site) -> None:
        self._site, self._sources = site, sources
        self._posts = path_rules.PostNames(sources)

    def resolve(self, part: Part, ref: Ref) -> Iterator[Link]:
        # The page may be a symbolic link to the file in which the text is written.
        for link in self._named_by(part.page, ref):
            may_not_run = link.verdict.is_missing and liquid.IN_BRANCH in ref.options
            verdict = reasons.IN_A_BRANCH if may_not_run else link.verdict
            yield link._replace(path=part.path, verdict=verdict)

    def _named_by(self, page: str, ref: Ref) -> Iterable[Link]:
        site, sources, document = self._site, self._sources, self._sources.document(page)
        unsure = reasons.UNPUBLISHED if document and not document.is_published else None
        unsure = reasons.PARTIAL if sources.is_partial(page) else unsure
        is_tag, is_mention = ref.kind is Kind.TAG, liquid.MENTION in ref.options
        if (is_tag or is_mention) and not sources.runs_liquid(page):
            return ()
        if is_tag:
            is_rendered = sources.is_template(page) or sources.is_rendered(page)
            return self._of_tag(
                page, ref, unsure or (None if is_rendered else reasons.NOT_RENDERED)
            )
        if is_mention:
            return () if unsure else mentions.file_link(sources, site, IMAGE, page, ref)
        if tagged := _TAG_WITH_FRAGMENT.fullmatch(ref.target):
            return self._fragment_after_tag(page, ref, tagged)
        written = taken_apart(sources, page, ref)
        return PageLink(sources, site, written).links(unsure) if written else ()

    def _of_tag(self, page: str, ref: Ref, unsure: Verdict | None) -> list[Link]:
        sources, tag = self._sources, ref.options["tag"]
        if tag == "link":
            return file_link(self._site, LINK, path_rules.linked_file(sources, page, ref), unsure)
        if tag == "post_url":
            post = FileTarget(ref, page, sources.source, ref.target, sources.is_built)
            return file_link(self._site, LINK, post._replace(path_rule=self._posts), unsure)
        target = path_rules.included_file(sources, page, ref)
        return file_link(self._site, INCLUDE, target, unsure) if target else []

    def _fragment_after_tag(self, page: str, ref: Ref, parts: re.Match[str]) -> Iterator[Link]:
        """The tag answers for its file, so this link is stated only for the sake of its anchor."""
        lead, tag, name, tail = parts.groups()
        for link in self._of_tag(page, ref._replace(target=name, options={"tag": tag}), None):
            if link.verdict.is_found and isinstance(link.target, FileTarget):
                yield link._replace(target=link.target._replace(ref=ref, lead=lead, tail=tail))

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterable[Link]:
        return mentions.files(self._sources, self._site, focus) if thorough else ()

    def generated(self, path: str) -> Verdict | None:
        sources = self._sources
        from_theme = (sources.includes_dir, paths.child(sources.source, "assets"))
        is_inside = any(paths.is_within(path, folder) for folder in from_theme)
        return guesses.THEME if sources.config.theme and is_inside else None

    def code_words(self) -> Mapping[str, Collection[str]]:
        return {path: plugin["words"] for path, plugin in self._sources.own_plugins.items()}
