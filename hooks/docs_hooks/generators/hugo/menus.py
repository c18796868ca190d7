"""The menu entries of the configuration. Hugo leaves one that names nothing without a link."""

import re
from collections.abc import Iterator

from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.page_links import PageLinks
from docs_hooks.generators.hugo.permalinks import sanitized
from docs_hooks.generators.hugo.values import string, table, tables
from docs_hooks.markup.reference import Kind, Positions, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.sites.site import ENTRY, Site

# The parsers give no places, so the values that they found are looked up in the text.
_VALUE = r"""(?im)^[ \t]*+#.*|\b(pageref|url)["']?[ \t]*+[=:][ \t]*+["']?([^\s"',{}]+)"""
_Entry = tuple[str, str]  # a key, `pageref` or `url`, and its value


class Menus:
    def __init__(self, site: Site, build: Build, pages: PageLinks) -> None:
        self._site, self._build, self._pages = site, build, pages
        self._languages: dict[_Entry, dict[str, None]] = {}
        self._with_a_url: set[str] = set()
        for language in build.config.languages:
            for name, url in _entries(build.config, language):
                entry = ("pageref", name) if name else ("url", url)
                self._languages.setdefault(entry, {})[language] = None
                self._with_a_url.update([name] if url else [])

    def links(self) -> Iterator[Link]:
        for path in self._build.config.files if self._languages else ():
            text = self._build.tree.peek(path)
            positions = Positions(text)
            for match in re.finditer(_VALUE, text):
                key, value = (match[1] or "").lower(), match[2]
                if (key, value) in self._languages:
                    ref = Ref(Kind.TEXT, value, *positions.at(match.start(2)), value)
                    yield from self._to_page(path, ref) if key == "pageref" else self._to(path, ref)

    def _to(self, path: str, ref: Ref) -> list[Link]:
        """Hugo tidies one that starts with `/`, and adds the site's root. Others vary by page."""
        is_plain = ref.target.startswith("/") and not self._build.urls.is_multihost
        address = self._site.address(ref, path, from_site=True) if is_plain else None
        address = address and address._replace(stem=sanitized(self._build.content, address.stem))
        return self._site.address_link(ENTRY, path, address)

    def _to_page(self, path: str, ref: Ref) -> list[Link]:
        """An entry that several languages share needs its page in only one."""
        languages = self._languages["pageref", ref.target]
        homes = (self._build.content.pages[language, ""] for language in languages)
        links = [link for home in homes for link in self._pages.by_name(path, home, ref)]
        links.sort(key=lambda link: (not link.verdict.is_found, link.verdict.is_missing))
        return [link._replace(rule=ENTRY, verdict=self._verdict(link)) for link in links[:1]]

    def _verdict(self, link: Link) -> Verdict:
        build = self._build
        if not link.verdict.is_missing:
            return link.verdict
        if link.target.ref.target in self._with_a_url:
            return reasons.FALLS_BACK
        if build.mounts.absent_themes or build.templates.mention(".PageRef"):
            return reasons.AS_AN_ADDRESS
        return reasons.COMMAND_LINE if build.content.command.adds_sources else link.verdict


def _entries(config: Config, language: str) -> Iterator[tuple[str, str]]:
    """The `pageRef` and `url` of each."""
    for key in ("menu", "menus"):
        for menu in table(config.get(key, language)).values():
            yield from ((string(e.get("pageref")), string(e.get("url"))) for e in tables(menu))
