"""jekyll-redirect-from, which keeps each redirect in a page's front matter."""

import json
import re
from collections.abc import Iterator, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit, Finding
from docs_hooks.generators.jekyll.permalinks import suffix_in, written_at
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, on_host
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name, pending_link

_FROM, _TO = "redirect_from", "redirect_to"


class RedirectTo(RedirectSource):
    """The pages that are nothing but a redirect."""

    name, _key = "jekyll-redirect-from", _TO

    def __init__(self, sources: Sources, site: Site) -> None:
        super().__init__()
        self._sources, self._urls = sources, site.url_resolver
        for page in site.pages.all:
            if self._key in (matter := sources.front_matter(page)):
                for url in sources.urls_of(page)[:1]:
                    self.entries += self._entries(page, url, _addresses(matter[self._key]))

    def _entries(self, page: str, url: str, addresses: list[Value]) -> Iterator[Redirect]:
        for value in addresses[:1]:
            ref, (host, root) = value.ref()._replace(spelling=Spelling.URL), self._urls.roots[0]
            target = self._urls.target(ref, page, from_site=True) or on_host(ref, page, host)
            link = next(iter(pending_link(RULE, page, target)), None)
            yield Redirect((url,), target and target.path.removeprefix(root), page, ref, link)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        lines = open_lines(move.page)
        block = front_matter.block_of(lines.text)
        if not block or re.search("[:%]", move.old_url):  # Jekyll would expand it
            return ()
        old = "/" + move.old_url
        text = old if re.fullmatch(r"[\w./~+-]+", old) else json.dumps(old, ensure_ascii=False)
        if value := self._sources.front_matter(move.page)[_FROM]:
            return _extended(lines, value, text)
        # A block that does not parse, or is not plain `key: value` lines, cannot take a key.
        content = [line for line in block.split("\n")[1:-1] if line.lstrip()[:1] not in "#"]
        is_plain = not content or re.match(r"\w", content[0])
        if not is_plain or re.search(rf"(?m)^{_FROM}\b", block):
            return ()
        return [lines.line_after(block.count("\n"), f"{_FROM}:\n  - {text}")]


class RedirectFrom(RedirectTo):
    """The old addresses that pages list. A redirect replaces a page, but no other kind of file."""

    _key, conflicts_with_pages = _FROM, True

    def __init__(self, sources: Sources, site: Site) -> None:
        super().__init__(sources, site)
        first: dict[str, Redirect] = {}
        for entry in self.entries:
            ref, other = entry.ref, first.setdefault(built_name(entry.old[0]), entry)
            if other.new != entry.new:
                message, hint = f"{other.path} has this old address too", "keep it in one of them"
                self.faults.append(
                    Finding(entry.path, ref.line, ref.column, RULE, ref.target, message, hint)
                )

    def _entries(self, page: str, url: str, addresses: list[Value]) -> Iterator[Redirect]:
        for value in addresses:
            old = written_at(unquoted(value.string()), suffix_in(value.string()) or ".html")
            file = self._urls.addresses.get(built_name(old))
            if not (file and self._is_harmless(page, file)):
                yield Redirect((old,), url if file != page else old, page, value.ref())

    def _is_harmless(self, page: str, file: str) -> bool:
        """Whether readers lose nothing, although a file has the redirect's old address."""
        sources, entry = self._sources, self._sources.entry(file)
        if not sources.has_front_matter(file) or _TO in sources.front_matter(file):
            return True
        return file == page and bool(entry and entry.collection)  # it is written later

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        lines, value = open_lines(entry.path), self._sources.front_matter(entry.path)[_FROM]
        items = value.as_list()
        if any(mark in lines[n] for n in (value.key_span.line, entry.ref.line) for mark in "&*#"):
            return ()
        if len(items) == 1:
            return list(map(lines.dropped, range(value.key_span.line, value.span.lines.stop)))
        if value.span.style != "[":
            return [lines.dropped(entry.ref.line)] if entry.ref.raw else ()
        index = [item.ref() for item in items].index(entry.ref)
        first, second = (item.span for item in items[max(index - 1, 0) :][:2])
        start, end = (
            (first.end_column, second.end_column) if index else (first.column, second.column)
        )
        if first.line != second.end_line:
            return ()
        return [Edit(entry.path, first.line, start, lines[first.line][start - 1 : end - 1], "")]


def _addresses(value: Value) -> list[Value]:
    return [item for item in value.as_list() if item.string()]


def _extended(lines: Lines, value: Value, text: str) -> Sequence[Edit]:
    """The edits that add an address to those of `redirect_from`."""
    last = (_addresses(value) or [value])[-1]
    span, line = last.span, lines[last.span.line]
    if span.line != span.end_line or last.is_list or last.is_table or "&" in line:
        return ()
    if span.style == '"' and not text.startswith('"'):
        text = f'"{text}"'
    before, written = line[: span.column - 1], line[span.column - 1 :]
    if value.span.style == "[":
        return [Edit(lines.path, span.line, span.end_column, "", ", " + text)]
    if value.is_list:
        return [lines.line_after(span.line, before + text)]
    if before.rstrip() != _FROM + ":":
        return ()
    items = [written, text] if last.string() else [text]
    added = lines.line_after(span.line, "\n".join(f"  - {item}" for item in items))
    key_end = len(_FROM) + 1
    return [added._replace(column=key_end + 1, old=line[key_end:]) if last.string() else added]
