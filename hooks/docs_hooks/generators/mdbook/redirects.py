"""The redirects in book.toml's `[output.html.redirect]`."""

import json
import re
from collections.abc import Sequence
from urllib.parse import quote

from docs_hooks.base import paths
from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit, Finding
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import PENDING, Link, Verdict, found, missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource
from docs_hooks.model.target import UrlTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import spellings

_LINE = r"""([ \t]*+)(["'])([^"']*+)\2([ \t]*+=[ \t]*+)(["'])([^"']*+)\5[ \t]*+(?:#.*)?"""


class Redirects(RedirectSource):
    """Each old file from the book's root, with a URL that starts at that file."""

    name = "[output.html.redirect]"
    conflicts_with_pages = True

    def __init__(self, site: Site, table: Value) -> None:
        super().__init__()
        self._site, self._table = site, table.table()
        self._olds = {key.lstrip("/") for key in self._table}
        for key, value in self._table.items():
            old, ref = key.lstrip("/"), value.ref()._replace(spelling=Spelling.URL)
            page, mark, _ = old.partition("#")
            if mark and self._verdict(page).is_missing:
                message = f"/{page} is no chapter, so its fragment cannot be redirected"
                hint = f"add a redirect for /{page} itself"
                self.faults.append(Finding(site.config, ref.line, 1, RULE, key, message, hint))
            # `/a` beside the chapter a.html is a file of its own.
            if value.is_scalar and (old.endswith(".html") or not site.url_resolver.file_at(old)):
                self.entries.append(self._entry(old, ref))

    def _entry(self, old: str, ref: Ref) -> Redirect:
        site, written = self._site, re.split("[?#]", ref.target)[0]
        if not written or has_scheme(written):
            return Redirect((old,), None, site.config, ref)
        (host, root), stem = site.url_resolver.roots[0], unquoted(written)
        start, tail = old[: old.rfind("/") + 1], ref.target[len(written) :]
        address = UrlTarget(ref, site.config, host, "/", root + start, stem, tail)
        if stem.startswith("/"):
            new = address.path[len(root) :] if address.path.startswith(root) else None
            verdict = PENDING
        else:
            new = None if paths.join(start, stem) is None else address.path[len(root) :]
            verdict = guesses.OUT_OF_SIGHT if new is None else self._verdict(new)
        return Redirect((old,), new, site.config, ref, Link(RULE, site.config, address, verdict))

    def _verdict(self, address: str) -> Verdict:
        site, resolver = self._site, self._site.url_resolver
        if file := resolver.file_at(address):
            return found(file)
        if front_page := site.urls.serves(address):
            return front_page
        if self._olds.intersection(spellings(address)):
            return found("", f"{site.config} redirects it")
        return resolver.why_generated(address) or missing(f"the book has nothing at /{address}")

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        lines = open_lines(self._site.config)
        number = max(value.span.line for value in self._table.values())
        last = re.fullmatch(_LINE, lines[number])
        if last is None or move.old_url in self._olds:
            return ()
        new = paths.relative(move.url, paths.folder_of(move.old_url))
        new = self._site.url_resolver.roots[0][1] + move.url if last[6].startswith("/") else new
        old = "/" * last[3].startswith("/") + move.old_url
        line = last[1] + _string(old, last[2]) + last[4] + _string(quote(new), last[5])
        return [lines.appended(number, f"\n{line}")]

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        lines, number = open_lines(entry.path), entry.ref.line
        return [lines.dropped(number)] if re.fullmatch(_LINE, lines[number]) else ()


def _string(text: str, mark: str) -> str:
    is_literal = mark == "'" and text.isprintable() and mark not in text
    return f"'{text}'" if is_literal else json.dumps(text, ensure_ascii=False)
