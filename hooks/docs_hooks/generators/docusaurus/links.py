"""What each kind of reference in a page or in the configuration names."""

import re
from collections.abc import Iterator
from functools import cache
from typing import cast

from docs_hooks.base import paths
from docs_hooks.facts.part import Part
from docs_hooks.generators.docusaurus import mdx, reasons
from docs_hooks.generators.docusaurus.content import CURRENT, MARKDOWN, Content
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.path_rules import SITE, FileTargets
from docs_hooks.generators.docusaurus.sidebars import bar_items, entries_in, has_settings
from docs_hooks.generators.docusaurus.urls import DocusaurusUrls
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import IMAGE, INCLUDE, LINK, PENDING, Link, Verdict, missing
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.model.target import FileTarget, UrlTarget, has_scheme, names_a_file
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

_LOGOS = [(bar, "logo", key) for bar in ("navbar", "footer") for key in ("src", "srcDark")]
_IMAGES = [("favicon",), *(("themeConfig", *keys) for keys in [("image",), *_LOGOS])]


def _as_url(ref: Ref) -> Ref:
    return ref._replace(spelling=Spelling.URL_IN_QUOTES)


class DocusaurusLinks(Links):
    def __init__(self, library: Library, site: Site) -> None:
        self._site, self._library, self._config = site, library, library.config
        self._urls, self._targets = cast("DocusaurusUrls", site.urls), FileTargets(library)
        self._root = site.url_resolver.roots[0][1]
        self._policy = library.config.top["onBrokenLinks"]
        self._why_unsure = cache(self._why_all_are_unsure)

    def _why_all_are_unsure(self, content: Content, rule: str) -> Verdict | None:
        if not content.are_pages_known:
            return reasons.COMPUTED
        noun = {IMAGE: "Images", LINK: "Links"}.get(rule)
        return reasons.REWRITTEN if noun and self._config.rewrites(content.plugin, noun) else None

    def resolve(self, part: Part, ref: Ref) -> list[Link]:
        library, origin = self._library, self._library.origin(part)
        rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        content = (library.place(origin) or library.places[part.page]).content
        if ref.options == mdx.MODULE:
            unsure = reasons.LOADER if "!" in ref.target else self._why_unsure(content, INCLUDE)
            target = self._targets.module(ref, origin)
            return self._file(IMAGE if rule == IMAGE else INCLUDE, part.path, target, unsure)
        if has_scheme(ref.target) or ref.target.startswith(("#", "?", "{")):
            return []
        if ref.options == mdx.BASE_URL or ref.kind in (Kind.HYPERLINK, Kind.HTML_IMAGE):
            from_site = ref.options == mdx.BASE_URL
            address = self._site.url_resolver.target(ref, part.page, from_site=from_site)
            return pending_link(rule, part.path, address)
        unsure, written = self._why_unsure(content, rule), re.split("[?#]", ref.target)[0]
        if rule == IMAGE:
            return self._image(part, self._targets.asset(ref, origin), unsure)
        if ref.kind is Kind.LINK and written.lower().endswith(MARKDOWN):
            return self._page(part, self._targets.page(ref, origin, part.page), unsure)
        is_asset = ref.kind is Kind.LINK and (paths.suffix_of(written) or written.startswith(SITE))
        links = self._asset(part, self._targets.asset(ref, origin), unsure) if is_asset else []
        return links or self._route(part.path, self._address(ref, part.page), is_sure=not unsure)

    def _file(
        self, rule: str, path: str, target: FileTarget | None, unsure: Verdict | None = None
    ) -> list[Link]:
        links = self._site.file_resolver.link(rule, path, target, unsure)
        if target and links[0].verdict.is_missing:
            places = filter(None, map(self._library.place, target.candidates()))
            if any(it.content in self._library.docs and not it.content.is_tracked for it in places):
                return [links[0]._replace(verdict=reasons.UNTRACKED)]
        return links

    def _image(self, part: Part, target: FileTarget, unsure: Verdict | None) -> list[Link]:
        links = self._file(IMAGE, part.path, target, unsure or self._unsure_of_static(target))
        if links[0].verdict.is_found or not part.path.endswith(MARKDOWN):
            return links
        # `![a][b]` reaches the browser as it is.
        is_defined = target.ref.raw in self._library.probes.defined_images(part.path)
        return self._or_address(part, links) if is_defined else links

    def _page(self, part: Part, target: FileTarget, unsure: Verdict | None) -> list[Link]:
        library, (link,) = self._library, self._file(LINK, part.path, target, unsure)
        if linked := library.places.get(link.verdict.file):
            file = library.file_of(linked.content, linked.name, library.places[part.page].locale)
            return [link._replace(verdict=link.verdict._replace(file=file))]
        return self._or_address(part, [link])

    def _asset(self, part: Part, target: FileTarget, unsure: Verdict | None) -> list[Link]:
        """Nothing if it is rather a route."""
        is_page = paths.suffix_of(target.stem) in (".html", ".htm") or target.stem.endswith("/")
        if not target.lead and (is_page or not names_a_file(target.stem)):
            links = [] if target.stem.endswith(".html") else self._file(LINK, part.path, target)
            return [link for link in links if link.verdict.is_found]
        unsure = unsure or self._unsure_of_static(target) or self._unsure_of_root(target)
        return self._or_address(part, self._file(LINK, part.path, target, unsure))

    def _unsure_of_static(self, target: FileTarget) -> Verdict | None:
        is_known = target.lead or not target.is_absolute or self._config.are_static_folders_known
        return None if is_known else reasons.COMPUTED

    def _unsure_of_root(self, target: FileTarget) -> Verdict | None:
        """Unless the build would fail, a path from `/` may lead to another tool's files."""
        would_fail = not self._policy or self._policy.string() == "throw"
        if target.lead or not target.is_absolute or would_fail:
            return None
        top, is_below, _ = target.stem[1:].partition("/")
        folders = (paths.child(folder, top) for folder in self._config.static_folders)
        is_ours = is_below and any(map(self._site.tree.exists, folders))
        return None if is_ours else guesses.OTHER_ROOT

    def _or_address(self, part: Part, links: list[Link]) -> list[Link]:
        """A path that names no file is left as it is, and may yet be a published address."""
        rule, path, target, verdict = links[0]
        address = None if verdict.is_found else self._address(target.ref, part.page)
        if address and address.path.startswith(self._root):
            served = self._urls.at(address.path[len(self._root) :])
            return [Link(rule, path, address, served)] if served else links
        return links

    def _address(self, ref: Ref, page: str) -> UrlTarget | None:
        """As `<Link>` reads it: `baseUrl`, with the language, goes before a `/` that lacks it."""
        address = self._site.url_resolver.target(ref, page)
        if address is None or not address.stem.startswith("/"):
            return address
        place = self._library.places.get(page)
        root = self._root + self._config.locale_roots.get((place and place.locale) or "", "")
        lead = root[:-1] * f"{address.stem}/".startswith(root)
        return address._replace(root=root, stem=address.stem[len(lead) :] or "/", lead=lead)

    def _route(self, path: str, address: UrlTarget | None, *, is_sure: bool) -> list[Link]:
        """A link that the build checks against its routes. It is missing only among the docs."""
        if address is None or not f"{address.path}/".startswith(self._root):
            return pending_link(LINK, path, address)
        rest = address.path[len(self._root) :]
        if verdict := self._urls.at(rest):
            return [Link(LINK, path, address, verdict)]
        address = address._replace(ref=address.ref._replace(options=mdx.ROUTE))
        link = Link(LINK, path, address, PENDING)
        is_sure &= address.stem[0] == "/" or not self._config.top["trailingSlash"].is_computed
        if not (is_sure and self._urls.is_among_docs(rest)):
            return [link]
        link = self._site.url_resolver.looked_up(link)
        if link.verdict is not guesses.OTHER_PUBLISHER:
            return [link]
        absent = self._urls.generated(rest) or missing(f"no page has the address {address.path}")
        return [link._replace(verdict=absent)]

    def looked_up(self, link: Link) -> Link:
        """A redirect or another site may answer a route, but the build's check knows of neither."""
        target = link.target
        assert isinstance(target, UrlTarget)
        is_route = target.ref.options == mdx.ROUTE and target.path.startswith(self._root)
        if not is_route or self._policy.is_computed or self._policy.string() == "ignore":
            return link
        is_relative = not target.stem.startswith("/")
        may_rewrite = self._site.file_resolver.may_rewrite(link, is_relative=is_relative)
        return Link(*link[:2], target._replace(may_rewrite=may_rewrite), guesses.OTHER_PUBLISHER)

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        pages, top = self._site.parts.pages_in(focus), self._config.top
        for page, (path, ref, _) in self._library.written(pages, "image"):
            if ref.target.startswith("./"):  # any other is an address
                yield from self._file(IMAGE, path, self._targets.module(ref, page))
            else:
                yield from self._published_image(path, ref)
        if has_settings(focus):
            for path, ref, _ in (it for keys in _IMAGES for it in entries_in(top.get(*keys))):
                yield from self._published_image(path, _as_url(ref))
            yield from self._addresses()
            yield from self._sidebars_files()

    def _published_image(self, path: str, ref: Ref) -> list[Link]:
        return pending_link(IMAGE, path, self._site.url_resolver.target(ref, path, from_site=True))

    def _addresses(self) -> Iterator[Link]:
        entries = [it for bars in self._library.sidebars.values() for it in bars.items.addresses]
        for item in bar_items(self._config.top):
            is_plain = not (item["target"] or item["type"] or item["items"])
            entries += entries_in(item["to"] or item["href"], is_certain=is_plain)
        for path, ref, _ in entries:
            if ref.target.startswith("/"):
                address = self._address(_as_url(ref), path)
                yield from self._route(path, address, is_sure=ref.certain)

    def _sidebars_files(self) -> Iterator[Link]:
        site, has_file = self._site, self._site.tree.has_file
        for content in (content for content in self._library.docs if content.version == CURRENT):
            given = content.options["sidebarPath"]
            if given.span.path == site.config and (ref := given.ref()).raw and given.tag == "str":
                target = FileTarget(ref, site.config, self._config.home, ref.target, has_file)
                unsure = guesses.OUT_OF_SIGHT if target.is_absolute else None
                links = self._file(INCLUDE, site.config, target, unsure)
                # It may be written without its suffix.
                if links[0].verdict.is_found or not has_file(content.sidebars_file or ""):
                    yield from links

    def generated(self, path: str) -> Verdict | None:
        """A plugin that we do not know may fill a folder of pages that git lacks."""
        may_write = any(plugin.may_write for plugin in self._config.strangers)
        is_page = may_write and path.endswith(MARKDOWN) and self._library.place(path)
        is_new = is_page and not self._site.tree.exists(paths.folder_of(path))
        return reasons.PLUGIN_FILE if is_new else None
