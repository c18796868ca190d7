"""jekyll-redirect-from, which keeps each redirect in a page's front matter."""

import re
from collections.abc import Iterator, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.jekyll.permalinks import suffix_in, written_at
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.entry_edits import Entry, quoted, value_at
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import PENDING, Link
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, on_host
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name

_FROM, _TO = "redirect_from", "redirect_to"


class RedirectTo(RedirectSource):
    """The pages that are nothing but a redirect."""

    name, _key = "jekyll-redirect-from", _TO

    def __init__(self, sources: Sources, site: Site) -> None:
        super().__init__()
        self._sources, self._urls = sources, site.url_resolver
        for page in site.pages.all:
            addresses = [
                it for it in sources.front_matter(page)[self._key].as_list() if it.string()
            ]
            for url in sources.urls_of(page)[:1] if addresses else ():
                self.entries += self._entries(page, url, addresses)
        if self.conflicts_with_pages:
            self.report_shared_addresses()

    def _entries(self, page: str, url: str, addresses: list[Value]) -> Iterator[Redirect]:
        ref, (host, root) = addresses[0].ref()._replace(spelling=Spelling.URL), self._urls.roots[0]
        target = self._urls.target(ref, page, from_site=True) or on_host(ref, page, host)
        link = target and Link(RULE, page, target, PENDING)
        yield Redirect((url,), target and target.path.removeprefix(root), page, ref, link)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        lines, matter = open_lines(move.page), self._sources.front_matter(move.page)
        block, old, listed = front_matter.block_of(lines.text), "/" + move.old_url, matter[_FROM]
        if not block or re.search("[:%]", old):  # Jekyll would expand it
            return ()
        for last in listed.items()[-1:]:
            entry = Entry(lines, last, in_brackets=bool(listed.span.style))
            return entry.followed_by_copy({last.span: old})
        item, number = f"  - {quoted(old, listed.span.style)}", listed.key_span.line
        if not listed:
            # A block that does not parse, or is not plain `key: value` lines, cannot take a key.
            is_plain = matter.span.column == 1 and not matter.span.style
            is_empty = all(line.lstrip()[:1] in "#" for line in block.split("\n")[1:-1])
            added = lines.line_after(block.count("\n"), f"{_FROM}:\n{item}")
            return [added] if is_plain or is_empty else ()
        # One address, or none, becomes a list.
        key, _, rest = lines[number].partition(":")
        if key != _FROM or listed.span.end_line != number or not listed.span.is_verbatim:
            return ()
        if not listed.string():
            return () if rest.strip() else [lines.line_after(number, item)]
        text = f"\n  -{rest}\n{item}".replace("\n", lines.line_end)
        return [Edit(lines.path, number, len(key) + 2, rest, text)]


class RedirectFrom(RedirectTo):
    """The old addresses that pages list. A redirect replaces a page, but no other kind of file."""

    _key, conflicts_with_pages = _FROM, True

    def _entries(self, page: str, url: str, addresses: list[Value]) -> Iterator[Redirect]:
        for value in addresses:
            old = written_at(unquoted(value.string()), suffix_in(value.string()) or ".html")
            file = self._urls.addresses.get(built_name(old))
            if not (file and self._is_harmless(page, file)):
                yield Redirect((old,), url if file != page else old, page, value.ref())

    def _is_harmless(self, page: str, file: str) -> bool:
        """Whether readers lose nothing, although a file has the redirect's old address."""
        sources = self._sources
        if not sources.has_front_matter(file) or _TO in sources.front_matter(file):
            return True
        return file == page and bool(sources.collection_of(file))  # it is written later

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        lines, listed = open_lines(entry.path), self._sources.front_matter(entry.path)[_FROM]
        if len(listed.items()) < 2:
            return Entry(lines, listed, in_brackets=False).dropped()
        item = value_at(entry.ref, listed)
        return Entry(lines, item, in_brackets=bool(listed.span.style)).dropped()
