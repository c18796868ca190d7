"""jekyll-redirect-from, which keeps each redirect in a page's front matter."""

import json
import re
from collections.abc import Iterator, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.jekyll.permalinks import written_at
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, on_host
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name, pending_link

_FROM = "redirect_from"


class RedirectFrom(RedirectSource):
    name = "jekyll-redirect-from"

    def __init__(self, sources: Sources, site: Site) -> None:
        super().__init__()
        self._site, self._sources, self._urls = site, sources, site.url_resolver
        for page in site.pages.all:
            matter = sources.front_matter(page)
            if _FROM in matter or "redirect_to" in matter:
                for url in sources.urls_of(page)[:1]:
                    self.entries += self._entries(page, url, matter)

    def _entries(self, page: str, url: str, matter: Value) -> Iterator[Redirect]:
        for value in _addresses(matter[_FROM]):
            old = written_at(unquoted(value.string()))
            if not self._is_overwritten(old):
                yield Redirect((old,), url, page, value.ref())
        for value in _addresses(matter["redirect_to"])[:1]:
            ref, (host, root) = value.ref()._replace(spelling=Spelling.URL), self._urls.roots[0]
            target = self._urls.target(ref, page, from_site=True) or on_host(ref, page, host)
            link = next(iter(pending_link(RULE, page, target)), None)
            yield Redirect((url,), target and target.path.removeprefix(root), page, ref, link)

    def _is_overwritten(self, old: str) -> bool:
        """Redirects are written after the pages, but before all other files."""
        file = self._urls.addresses.get(built_name(old), "")
        entry = self._sources.entry(file) if file else None
        return bool(entry and (entry.collection or not self._sources.has_front_matter(file)))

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
