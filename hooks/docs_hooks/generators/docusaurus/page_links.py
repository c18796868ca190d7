"""What each kind of reference in a page names."""

import re
from collections.abc import Iterator
from functools import cache

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus import mdx, reasons
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content
from docs_hooks.generators.docusaurus.file_names import SITE, FileNames
from docs_hooks.generators.docusaurus.published import PublishedSite
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.target import FileTarget, has_scheme, names_a_file
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, INCLUDE, LINK

_HOOKS = {IMAGE: "onBrokenMarkdownImages", LINK: "onBrokenMarkdownLinks"}


class PageLinks:
    def __init__(self, site: PublishedSite) -> None:
        self._site, self._library, config = site, site.library, site.options
        self._names = FileNames(site.tree, site.library, config.home, config.static_folders)
        self.doubt = cache(self._doubt)

    def _doubt(self, content: Content, rule: str) -> Verdict | None:
        """What keeps any reference of one kind in these pages from being missing."""
        config = self._site.options
        if not content.are_pages_known:
            config.assume(f"which files in {content.folder} are pages is computed")
            return reasons.COMPUTED
        if rule in _HOOKS and config.rewrites(content.options, _HOOKS[rule]):
            noun = "images" if rule == IMAGE else "links"
            where = content.kind.removeprefix("content-")
            config.assume(f"code may rewrite {noun} in the {where}; only a change breaks one")
            return reasons.REWRITTEN
        return None

    def _origin(self, part: Part) -> str:
        """The file that paths start from: a partial's are its own."""
        is_own_text = self._site.tree.resolve(part.page) == part.path
        return part.page if is_own_text else part.path

    def module(self, part: Part, ref: Ref) -> FileTarget | None:
        return self._names.module(ref, self._origin(part))

    def of(self, part: Part, ref: Ref) -> list[Link]:
        site, path, origin = self._site, part.path, self._origin(part)
        rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        place = self._library.place(origin) or self._library.place(part.page)
        assert place
        if ref.options == mdx.MODULE:
            doubt = reasons.LOADER if "!" in ref.target else self.doubt(place.content, INCLUDE)
            return site.link(
                IMAGE if rule == IMAGE else INCLUDE, path, self.module(part, ref), doubt
            )
        if has_scheme(ref.target) or ref.target.startswith(("#", "?", "{")):
            return []
        if ref.options == mdx.BASE_URL:
            return site.address_link(rule, path, site.address(ref, part.page, from_site=True))
        if ref.kind in (Kind.HYPERLINK, Kind.HTML_IMAGE):
            return site.address_link(rule, path, site.address(ref, part.page))
        doubt = self.doubt(place.content, rule)
        if rule == IMAGE:
            return self._image(part, ref, doubt)
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        if ref.kind is Kind.LINK and written.lower().endswith(MARKDOWN):
            return self._page(part, ref, doubt)
        if ref.kind is Kind.LINK and (paths.suffix_of(written) or written.startswith(SITE + "/")):
            return self._asset(part, ref, doubt)
        return self._route(part, ref, doubt)

    def _route(self, part: Part, ref: Ref, doubt: Verdict | None) -> list[Link]:
        site, origin = self._site, self._origin(part)
        # An edit to a page is judged without the pages that import it.
        is_borrowed = origin != part.page and origin in site.pages
        address = site.route_address(ref, part.page)
        return site.route_link(LINK, part.path, address, is_sure=not (doubt or is_borrowed))

    def _as_address(self, part: Part, ref: Ref, links: list[Link]) -> list[Link]:
        """A path that names no file is left as it is, and may yet be a published address."""
        site = self._site
        address = None if links[0].verdict.is_found else site.route_address(ref, part.page)
        root = site.roots[0][1]
        if address and address.path.startswith(root):
            verdict = site.routes.at(address.path[len(root) :])
            return [Link(links[0].rule, part.path, address, verdict)] if verdict else links
        return links

    def _static_doubt(self, target: FileTarget) -> Verdict | None:
        given = self._site.options.top.get("staticDirectories")
        is_known = given.is_absent or given.strings is not None
        return reasons.COMPUTED if target.is_absolute and not (target.lead or is_known) else None

    def _image(self, part: Part, ref: Ref, doubt: Verdict | None) -> list[Link]:
        target = self._names.asset(ref, self._origin(part))
        links = self._site.link(IMAGE, part.path, target, doubt or self._static_doubt(target))
        if links[0].verdict.is_found or ref.line not in self._definition_lines(part.path):
            return links
        return self._as_address(part, ref, links)  # `![a][b]` reaches the browser as it is

    def _definition_lines(self, path: str) -> set[int]:
        return self._site.reader.derived(self._site.tree, path, _definition_lines)

    def _page(self, part: Part, ref: Ref, doubt: Verdict | None) -> list[Link]:
        site, library = self._site, self._library
        target = self._names.page(ref, self._origin(part), part.page)
        link = site.link(LINK, part.path, target, doubt)[0]
        shown, linked = library.place(part.page), library.page_place(link.verdict.file)
        if link.verdict.is_found and shown and shown.locale and linked:
            file = library.file_of(linked.content, linked.name, shown.locale)
            return [link._replace(verdict=link.verdict._replace(file=file))]
        return self._as_address(part, ref, [link])

    def _asset(self, part: Part, ref: Ref, doubt: Verdict | None) -> list[Link]:
        site, target = self._site, self._names.asset(ref, self._origin(part))
        is_page = paths.suffix_of(target.stem) in (".html", ".htm") or target.stem.endswith("/")
        if not target.lead and (is_page or not names_a_file(target.stem)):
            verdict = None if target.stem.endswith(".html") else site.judge(target)
            is_file = verdict and verdict.is_found
            return site.link(LINK, part.path, target) if is_file else self._route(part, ref, doubt)
        doubt = doubt or self._static_doubt(target) or self._served_doubt(target)
        return self._as_address(part, ref, site.link(LINK, part.path, target, doubt))

    def _served_doubt(self, target: FileTarget) -> Verdict | None:
        """Unless the build would fail, a path from `/` may lead to another tool's files."""
        site = self._site
        if target.lead or not target.is_absolute or site.fails_on_broken_links:
            return None
        top, is_below, _ = target.stem[1:].partition("/")
        folders = (paths.child(folder, top) for folder in site.options.static_folders)
        return None if is_below and any(map(site.tree.exists, folders)) else guesses.OTHER_ROOT

    def front_matter_image(self, page: str) -> Iterator[Link]:
        """Only one that starts with `./` is looked for; any other is an address."""
        site = self._site
        if self._library.matter(page)("image") and (node := site.front_matter(page).get("image")):
            from docs_hooks.markup.yaml_nodes import reference

            ref, path = reference(node), site.tree.resolve(page) or page
            if ref.target.startswith("./"):
                yield from site.link(IMAGE, path, self._names.module(ref, page))
            else:
                yield from site.address_link(IMAGE, path, site.address(ref, page, from_site=True))


def _definition_lines(text: str) -> set[int]:
    lines = enumerate(text.split("\n"), 1)
    return {number for number, line in lines if "]:" in line and "](" not in line}
