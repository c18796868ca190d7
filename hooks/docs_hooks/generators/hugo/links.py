"""What kind of thing each reference in a Hugo page names."""

import re
from collections.abc import Iterator

from docs_hooks.facts.part import Part
from docs_hooks.generators.hugo import reasons, shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.config import HTML
from docs_hooks.generators.hugo.content import Item
from docs_hooks.generators.hugo.file_names import read_target
from docs_hooks.generators.hugo.images import Images
from docs_hooks.generators.hugo.page_links import PageLinks
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind, Ref, Spelling, piece
from docs_hooks.model.link import INCLUDE, LINK, Link
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

# Such as `{{< baseurl >}}/img/a.png`.
_PREFIXED = r"(?i)\{\{[<%]\s*+(?:param\s++)?\"?\w*url\"?\s*+[>%]\}\}(/[^{}]*)"
_ANCHOR_AFTER = r"\}\}/?(#[^{}]+)$"


class HugoLinks(Links):
    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build = site, build
        self._images, self._pages = Images(site, build), PageLinks(site, build)

    def resolve(self, part: Part, ref: Ref) -> Iterator[Link]:
        build, page = self._build, self._build.content.by_path[part.page]
        is_readable = page.path.lower().endswith((*build.config.markdown, *HTML))
        stated = self._after_a_shortcode if "{{" in ref.target else self._stated
        for link in stated(part.path, page, ref) if is_readable or "tag" in ref.options else ():
            if link.verdict.is_missing and build.content.command.adds_sources:
                link = link._replace(verdict=reasons.COMMAND_LINE)
            if "commented" in ref.options:  # nobody follows it to its anchor
                link = link._replace(target=link.target._replace(ref=ref._replace(certain=False)))
            yield link

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        """Only a template knows what front matter means, so only a change is blamed for it."""
        site, pages = self._site, self._build.content.by_path
        for path in filter(site.pages.dialect, site.parts.pages_in(focus)) if thorough else ():
            real = site.tree.resolve(path) or path
            for target, line, column, is_value in self._build.probes.front_matter_links(path):
                kind = Kind.HTML_IMAGE if target.lower().endswith(IMAGE_SUFFIXES) else Kind.LINK
                spelling = Spelling.NO_SPACES if is_value else Spelling.URL
                options = {"argument": "", "root": ""} if is_value else {}
                ref = Ref(kind, target, line, column, target, spelling, 0, False, options)
                yield from self._stated(real, pages[path], ref)

    def looked_up(self, link: Link) -> Link:
        return self._pages.through_hook(link)

    def _after_a_shortcode(self, path: str, page: Item, ref: Ref) -> list[Link]:
        if rest := re.fullmatch(_PREFIXED, ref.target):
            rooted = ref._replace(certain=False, options={**ref.options, "root": ""})
            return self._stated(path, page, piece(rooted, *rest.span(1)))
        # The `ref` is stated by itself, so here only an anchor that follows it is news.
        anchor = re.search(_ANCHOR_AFTER, ref.target) if ref.target.startswith("{{") else None
        inner = shortcodes.FirstPass()(ref.target)[1] if anchor else []
        if not (anchor and len(inner) == 1 and inner[0].certain) or "#" in inner[0].target:
            return []
        return [
            link._replace(target=link.target._replace(ref=ref, tail=anchor[1]))
            for link in self._stated(path, page, inner[0])
            if link.verdict.is_found
        ]

    def _stated(self, path: str, page: Item, ref: Ref) -> list[Link]:
        if ref.kind in IMAGE_KINDS:
            return self._images.of(path, page, ref)
        if ref.kind is Kind.LITERAL_INCLUDE:
            target = read_target(self._build, page.path, ref)
            return self._site.file_resolver.link(INCLUDE, path, target)
        if ref.options.get("tag") in shortcodes.REFS or ref.options.get("key") in shortcodes.REFS:
            return self._pages.by_name(path, page, ref)
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        if written.lower().endswith(self._build.config.markdown):
            return self._pages.by_file(path, page, ref)
        return self._address(path, page, ref, written)

    def _address(self, path: str, page: Item, ref: Ref, written: str) -> list[Link]:
        config, variants = self._build.config, self._build.variants
        gets_base = config.is_on("canonifyurls") or config.is_on("relativeurls")
        is_whole = (written + "/").startswith(config.base_path)
        from_site = written[:1] == "/" and not is_whole and (gets_base or "root" in ref.options)
        target = self._site.url_resolver.target(ref, page.path, from_site=from_site)
        if target and variants.is_multihost:
            host = variants.default._replace(language=page.language)
            target = target._replace(root=target.root + variants.prefix(host))
        return pending_link(LINK, path, target)
