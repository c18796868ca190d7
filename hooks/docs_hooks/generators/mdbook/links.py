"""What the links, images and includes of a book name."""

import re
from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.generators.mdbook import built, includes, pages, reasons
from docs_hooks.generators.mdbook.config import Book
from docs_hooks.generators.mdbook.urls import is_elsewhere
from docs_hooks.markup.reference import INCLUDE_KINDS, Ref
from docs_hooks.model.link import IMAGE, INCLUDE, LINK, Link, Verdict, missing
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.model.target import Bounds, FileTarget, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

_OWN_OUTPUT = deferred(
    r"(?:index|print|toc|404)\.(?:html|md)|favicon\.(?:png|svg)|(?:css|fonts|FontAwesome)/.*"
)


class BookLinks(Links):
    def __init__(self, site: Site, book: Book) -> None:
        self._site, self._book, self._link = site, book, site.file_resolver.link

    def generated(self, path: str) -> Verdict | None:
        if not paths.is_within(path, self._site.source):
            return None
        name = paths.below(path, self._site.source)
        is_output = _OWN_OUTPUT.fullmatch(name) and not name.endswith(".md")
        is_added = any(name == file.string() for file in self._book.added_files)
        return reasons.OWN_OUTPUT if is_output or is_added else None

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        config = self._site.config
        for ref in (file.ref() for file in self._book.added_files if file.string()):
            target = FileTarget(ref, config, "", ref.target, self._site.tree.has_file)
            yield from self._link(LINK, config, target, reasons.IN_CONFIG)

    def resolve(self, part: Part, ref: Ref) -> Iterable[Link]:
        if ref.kind in INCLUDE_KINDS:
            return self._include(part, ref)
        rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        target = url_target(ref, part.page, self._site.source, self._is_published)
        if target is None:
            return ()
        if target.is_absolute:  # it starts at the host, which the book may share
            address = self._site.urls.target(ref, part.page)
            address = address and address._replace(stem=built.as_html(address.stem))
            return pending_link(rule, part.path, address)
        target = target._replace(bounds=Bounds.SERVED)
        if rule == IMAGE:
            return self._link(IMAGE, part.path, target, self._book.unsure)
        return self._to_a_page(part.path, target._replace(path_rule=built.BuiltNames()))

    def _is_published(self, path: str) -> bool:
        return path in self._site.pages.all or self._book.is_copied(path)

    def _include(self, part: Part, ref: Ref) -> Iterator[Link]:
        site, target = self._site, pages.included(self._site, part, ref)
        is_seen = not (target.is_absolute or re.search(r"[$%<]", ref.target))
        [link] = self._link(INCLUDE, part.path, target, None if is_seen else guesses.PLACEHOLDER)
        yield link
        file, anchor = site.tree.resolve(link.verdict.file), includes.anchor_of(ref)
        if anchor and file and file in site.tree.entries:
            is_there = pages.section(site, file, anchor) is not None
            yield site.file_resolver.marker_link(part, anchor, file, is_there=is_there)

    def _to_a_page(self, path: str, target: FileTarget) -> list[Link]:
        location = target.location()
        if location is None:
            return self._out_of_the_book(path, target)
        name = paths.below(location, self._site.source) + "/" * built.names_a_folder(target)
        if answer := self._site.url_resolver.answer(built.as_html(name).removeprefix("/")):
            return [Link(LINK, path, target, answer)]
        return self._link(LINK, path, target, self._book.unsure or self._why_not(target, name))

    def _out_of_the_book(self, path: str, target: FileTarget) -> list[Link]:
        """A neighbouring site may answer it, but not if it names a file that nothing builds."""
        site, file = self._site, target._replace(bounds=Bounds.FREE).location() or ""
        at_host = paths.below(target._replace(bounds=Bounds.CLAMPED).location() or "", site.source)
        is_built = site.context.sites.reading(file) - {site} or site.url_resolver.answer(
            built.as_html(at_host)
        )
        if is_built or not (file.endswith(".md") and site.tree.has_file(file)):
            return self._link(LINK, path, target)
        why = missing(f"{file} is outside the book, so mdBook builds no page of it")
        return [Link(LINK, path, target._replace(may_rewrite=False), self._book.unsure or why)]

    def _why_not(self, target: FileTarget, name: str) -> Verdict | None:
        """What to say of a link that nothing answers, if not that the file is missing."""
        site = self._site
        if is_elsewhere(site, name) and not name.endswith(".md"):
            return reasons.OTHER_TOOL
        source = paths.child(site.source, name.removesuffix(".html").removesuffix(".md") + ".md")
        if source in site.pages.all and built.is_readme(source):
            return missing("a README is built as index.html, so link to index.md or to its folder")
        files = (file for file in target.candidates() if file.endswith(".md"))
        return (
            missing("SUMMARY.md does not list it") if any(map(site.tree.has_file, files)) else None
        )
