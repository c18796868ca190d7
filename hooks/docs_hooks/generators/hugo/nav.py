"""The menu entries of the configuration. Hugo leaves one that names nothing without a link."""

from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.page_links import PageLinks
from docs_hooks.generators.hugo.permalinks import sanitized
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.markup.values import Value
from docs_hooks.model.link import ENTRY, Link, Verdict
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link


class Menus(Nav):
    """Every page is published whether a menu lists it or not, so none is an orphan."""

    def __init__(self, site: Site, build: Build) -> None:
        self._site, self._build, self._pages = site, build, PageLinks(site, build)
        self._contents: Contents | None = None

    def contents(self) -> Contents:
        if self._contents is None:
            self._contents = Contents()
            for entry, variants in self._entries().items():
                is_page = entry["pageref"].string()
                links = self._to_page(entry, variants) if is_page else self._to_url(entry["url"])
                self._contents.links += links
        return self._contents

    def _entries(self) -> dict[Value, list[Variant]]:
        """Each with the variants that show it."""
        entries: dict[Value, list[Variant]] = {}
        for variant in self._build.variants.all:
            for key in ("menu", "menus"):
                for menu in self._build.config.get(key, variant.language).table().values():
                    for entry in menu.as_list():
                        entries.setdefault(entry, []).append(variant)
        return entries

    def _to_url(self, url: Value) -> list[Link]:
        """Hugo tidies one that starts with `/`, and adds the site's root. Others vary by page."""
        if not url.string().startswith("/") or self._build.variants.is_multihost:
            return []
        target = self._site.url_resolver.target(url.ref(), url.span.path, from_site=True)
        target = target and target._replace(stem=sanitized(self._build.content, target.stem))
        return pending_link(ENTRY, url.span.path, target)

    def _to_page(self, entry: Value, variants: list[Variant]) -> list[Link]:
        """An entry that several languages share needs its page in only one."""
        path, ref = entry["pageref"].span.path, entry["pageref"].ref()
        homes = (self._build.content.pages[variant, ""] for variant in variants)
        links = [link for home in homes for link in self._pages.by_name(path, home, ref)]
        links.sort(key=lambda link: (not link.verdict.is_found, link.verdict.is_missing))
        return [it._replace(rule=ENTRY, verdict=self._verdict(entry, it)) for it in links[:1]]

    def _verdict(self, entry: Value, link: Link) -> Verdict:
        build = self._build
        if not link.verdict.is_missing:
            return link.verdict
        if entry["url"].string():
            return reasons.FALLS_BACK
        if build.lacks_templates or build.templates.mention(".PageRef"):
            return reasons.AS_AN_ADDRESS
        return reasons.COMMAND_LINE if build.content.command.adds_sources else link.verdict
