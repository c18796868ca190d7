"""What kind of thing each reference in a Hugo page names, and whether a reader ever meets it."""

import re

from docs_hooks.generators.hugo import reasons, shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import HTML, MARKDOWN, Item
from docs_hooks.generators.hugo.images import Images
from docs_hooks.generators.hugo.page_links import PageLinks
from docs_hooks.generators.hugo.read_files import ReadFiles
from docs_hooks.generators.hugo.surroundings import Surroundings
from docs_hooks.generators.hugo.values import flag
from docs_hooks.markup.reference import DEFINITIONS, Kind, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.target import url_target
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.site import IMAGE_KINDS, INCLUDE, LINK, Site

# Such as `{{< baseurl >}}/img/a.png`.
_PREFIXED = r"(?i)\{\{[<%]\s*+(?:param\s++)?\"?\w*url\"?\s*+[>%]\}\}(/[^{}]*)"
_ANCHOR_AFTER = r"\}\}/?(#[^{}]+)$"


class Links:
    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build = site, build
        self._surroundings = Surroundings(build)
        self._images = Images(site, build)
        self.pages = PageLinks(site, build)

    def of(self, part: Part, ref: Ref) -> list[Link]:
        page = self._build.content.by_path[part.page]
        if "tag" not in ref.options and not page.path.lower().endswith((*MARKDOWN, *HTML)):
            return []
        stated = self._after_a_shortcode if "{{" in ref.target else self._stated
        links = stated(part.path, page, ref)
        doubt = any(link.verdict.is_missing for link in links) and self._doubt(page, ref)
        return [link._replace(verdict=doubt) for link in links] if doubt else links

    def in_context(self, part: Part, ref: Ref) -> Ref:
        """A slip or an anchor is judged elsewhere, so it has to carry its own doubt."""
        if ref.kind in DEFINITIONS or not (ref.kind is Kind.MALFORMED_LINK or "#" in ref.target):
            return ref
        page = self._build.content.by_path[part.page]
        is_unseen = self._may_be_unused(page, ref) or self._surroundings.is_in_a_comment(page, ref)
        return ref._replace(certain=False) if is_unseen else ref

    def _may_be_unused(self, page: Item, ref: Ref) -> bool:
        return not self._build.content.is_rendered(page) or self._surroundings.may_hide(page, ref)

    def _doubt(self, page: Item, ref: Ref) -> Verdict | None:
        if not ref.certain or self._may_be_unused(page, ref):
            return guesses.SAMPLE
        return reasons.COMMAND_LINE if self._build.content.command.adds_sources else None

    def _after_a_shortcode(self, path: str, page: Item, ref: Ref) -> list[Link]:
        if rest := re.fullmatch(_PREFIXED, ref.target):
            column, raw = ref.column + rest.start(1), ref.raw and rest[1]
            options = {**ref.options, "root": "the site's"}
            rooted = ref._replace(target=rest[1], raw=raw, column=column, options=options)
            return self._stated(path, page, rooted._replace(certain=False))
        # The `ref` is stated by itself, so here only an anchor that follows it is news.
        anchor = re.search(_ANCHOR_AFTER, ref.target)
        inner = shortcodes.expand(ref.target)[1] if anchor and ref.target.startswith("{{") else []
        if not (anchor and len(inner) == 1 and inner[0].certain) or "#" in inner[0].target:
            return []
        links = self._stated(path, page, inner[0])
        return [
            link._replace(target=link.target._replace(ref=ref, tail=anchor[1]))
            for link in links
            if link.verdict.is_found
        ]

    def _stated(self, path: str, page: Item, ref: Ref) -> list[Link]:
        tag, key = ref.options.get("tag"), ref.options.get("key")
        if ref.kind in IMAGE_KINDS:
            return self._images.of(path, page, ref)
        if tag in shortcodes.REFS or key in shortcodes.REFS:
            return self.pages.by_name(path, page, ref)
        if tag and key not in shortcodes.LINK_KEYS:
            return self._read_file(path, page, ref) if self._build.templates.reads(tag) else []
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        if written.lower().endswith(MARKDOWN):
            return self.pages.by_file(path, page, ref)
        return self._address(path, page, ref, written)

    def _read_file(self, path: str, page: Item, ref: Ref) -> list[Link]:
        target = url_target(ref, page.path, self._site.source, self._build.tree.has_file)
        naming = ReadFiles(self._build, page.language)
        return self._site.link(INCLUDE, path, target and target._replace(naming=naming))

    def _address(self, path: str, page: Item, ref: Ref, written: str) -> list[Link]:
        config, urls = self._build.config, self._build.urls
        gets_base = flag(config.get("canonifyurls")) or flag(config.get("relativeurls"))
        is_whole = (written + "/").startswith(self._build.base_path)
        from_site = written[:1] == "/" and not is_whole and (gets_base or "root" in ref.options)
        address = self._site.address(ref, page.path, from_site=from_site)
        if address and urls.is_multihost:
            address = address._replace(root=address.root + urls.prefix(page.language))
        return self._site.address_link(LINK, path, address)
