"""An mdBook book."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mdbook import built, includes, reasons
from docs_hooks.generators.mdbook.chapters import Chapters
from docs_hooks.markup.reference import INCLUDES, LINKS, Kind, Positions, Ref
from docs_hooks.model.link import Link, Verdict, missing
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.target import Bounds, FileTarget, url_target
from docs_hooks.resolve import guesses
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Part, is_readme
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, INCLUDE, LINK, Site

if TYPE_CHECKING:
    from docs_hooks.model.nav_edits import ListingEditor

_OWN_OUTPUT = deferred(
    r"(?:index|print|toc|404)\.(?:html|md)|favicon\.(?:png|svg)|(?:css|fonts|FontAwesome)/.*"
)
# Written for whoever browses the repository.
_NO_CHAPTER = deferred(
    r"(?:^|/)(?:[._]|(?:AGENTS|AUTHORS|CHANGE\w+|CLAUDE|CODE.OF.CONDUCT|CONTRIBUT\w+|LICEN[CS]E"
    r"|NOTICE|SECURITY|SUMMARY|TODO)\b[^/]*$)"
)
_INCLUDES = (Kind.INCLUDE, Kind.LITERAL_INCLUDE)


class BookSite(Chapters):
    def rules_out(self, inner: Site) -> bool:
        return False

    def unlisted(self) -> list[str]:
        shown = {self.tree.resolve(page) for page in self.pages}
        files = [
            path
            for path in self.markdown_files
            if self.tree.resolve(path) not in shown
            and not (is_readme(path) or _NO_CHAPTER.search(paths.below(path, self.source)))
        ]
        if not self.source:  # only the folders that hold chapters are the book's
            folders = set(map(paths.folder_of, self.pages)) - {""}
            files = [path for path in files if paths.folder_of(path) in folders]
        return [path for path in files if not self._is_used(path)]

    def _is_used(self, path: str) -> bool:
        return self.tree.resolve(path) in self._included or paths.name_of(path) in self._mentioned

    @cached_property
    def _includes(self) -> list[tuple[Ref, str | None]]:
        """Each include with its file."""
        return [
            (ref, self.tree.resolve(self.included(part, ref).location() or ""))
            for part in self.parts_in(None)
            for ref in self.refs(part, INCLUDES)
            if ref.kind in _INCLUDES
        ]

    @cached_property
    def _included(self) -> set[str | None]:
        return {file for _, file in self._includes}

    @cached_property
    def _mentioned(self) -> set[str]:
        """The names of the pages that book.toml or a preprocessor's helper may read."""
        pages = self.pages if self.options.preprocessors else ()
        helpers = (helper for page in pages for helper in includes.helpers(self.tree.peek(page)))
        texts = [self.options.text, *(h[0] for h in helpers if h[1] not in includes.BUILT_IN)]
        return {word for text in texts for word in re.findall(r"[\w.-]++", text)}

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        if super().is_unsettled_by(path, is_new=is_new) or path.endswith(".hbs"):
            return True
        return any(file == path and ref.entries for ref, file in self._includes)

    def generated(self, path: str) -> Verdict | None:
        if not paths.is_within(path, self.source):
            return None
        name = paths.below(path, self.source)
        is_output = _OWN_OUTPUT.fullmatch(name) and not name.endswith(".md")
        return reasons.OWN_OUTPUT if is_output or name in self.options.added_files else None

    def config_links(self, wanted: int) -> Iterator[Link]:
        text = self.options.text
        for name in self.options.added_files if wanted & LINKS else ():
            written = re.search(f"""(?<=["']){re.escape(name)}(?=["'])""", text)
            place = Positions(text).at(written.start() if written else 0)
            ref = Ref(Kind.TEXT, name, *place, name * bool(written))
            target = FileTarget(ref, self.config, "", name, self.tree.has_file)
            yield from self.link(LINK, self.config, target, reasons.IN_CONFIG)

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        if ref.kind in _INCLUDES:
            return self._include(part, ref)
        rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        target = url_target(ref, part.page, self.source, self._is_published)
        if target is None:
            return ()
        if target.is_absolute:  # it starts at the host, which the book may share
            address = self.address(ref, part.page)
            address = address and address._replace(stem=built.as_html(address.stem))
            return self.address_link(rule, part.path, address)
        target = target._replace(bounds=Bounds.SERVED)
        if rule == IMAGE:
            return self.link(IMAGE, part.path, target, self.doubt)
        return self._link(part.path, target._replace(naming=built.BuiltNames()))

    def _is_published(self, path: str) -> bool:
        return path in self.pages or self.is_copied(path)

    def _include(self, part: Part, ref: Ref) -> Iterator[Link]:
        target = self.included(part, ref)
        is_seen = not (target.is_absolute or re.search(r"[$%<]", ref.target))
        [link] = self.link(INCLUDE, part.path, target, None if is_seen else guesses.PLACEHOLDER)
        yield link
        file, anchor = self.tree.resolve(link.verdict.file), includes.anchor_of(ref)
        if anchor and file and file in self.tree.entries:
            is_there = anchor.target in self.reader.derived(self.tree, file, includes.sections)
            yield self.marker_link(part, anchor, file, is_there=is_there)

    def _link(self, path: str, target: FileTarget) -> list[Link]:
        location = target.location()
        if location is None:
            return self.link(LINK, path, target)
        name = paths.below(location, self.source) + "/" * built.names_a_folder(target)
        if answer := self.answer(built.as_html(name).removeprefix("/")):
            return [Link(LINK, path, target, answer)]
        return self.link(LINK, path, target, self.doubt or self._why_not(target, name))

    def _why_not(self, target: FileTarget, name: str) -> Verdict | None:
        """What to say of a link that nothing answers, if not that the file is missing."""
        if self._is_elsewhere(name) and not name.endswith(".md"):
            return reasons.OTHER_TOOL
        source = paths.child(self.source, name.removesuffix(".html").removesuffix(".md") + ".md")
        if source in self.pages and built.is_readme(source):
            return missing("a README is built as index.html, so link to index.md or to its folder")
        files = (file for file in target.candidates() if file.endswith(".md"))
        if any(map(self.tree.has_file, files)):
            return missing("SUMMARY.md does not list it")
        return None

    def _is_elsewhere(self, address: str) -> bool:
        top, is_below, _ = address.partition("/")
        return bool(is_below) and not self.tree.exists(paths.child(self.source, top))

    def why_generated_address(self, address: str) -> Verdict | None:
        if own := self.generated(paths.child(self.source, address or "index.html")):
            return own
        return (
            reasons.OTHER_TOOL
            if self._is_elsewhere(address)
            else super().why_generated_address(address)
        )

    def listing_editor(self) -> "ListingEditor":
        from docs_hooks.model.nav_edits import ListingEditor

        return ListingEditor(self.tree)

    def own_redirect_sources(self) -> list[RedirectSource]:
        if not self.options.table("output", "html", "redirect"):
            return []
        from docs_hooks.generators.mdbook.redirects import Redirects

        return [Redirects(self)]

    def anchor_rules(self, page: str) -> AnchorRules:
        from docs_hooks.generators.mdbook import anchors

        return anchors.rules(self, page)

    def supplies_link_definitions(self, page: str) -> bool:
        has_helpers = any(includes.helpers(self.tree.peek(page)))
        return bool(self.doubt) or has_helpers or page in self.fragments
