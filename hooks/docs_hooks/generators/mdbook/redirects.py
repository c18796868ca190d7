"""The redirects in book.toml's `[output.html.redirect]`."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from docs_hooks.base import paths
from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.entry_edits import Entry, value_at
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import PENDING, Link, Verdict
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource
from docs_hooks.model.target import UrlTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site


class Redirects(RedirectSource):
    """Each old file from the book's root, with a URL that starts at that file."""

    name = "[output.html.redirect]"
    conflicts_with_pages = True

    def __init__(self, site: Site, table: Value) -> None:
        super().__init__()
        self._site, self._table = site, table.table()
        self._is_inline = bool(table.span.style)
        self._olds = {key.lstrip("/") for key in self._table}
        for key, value in self._table.items():
            old, ref = key.lstrip("/"), value.ref()._replace(spelling=Spelling.URL)
            page, mark, _ = old.partition("#")
            if mark and self._verdict(page).is_missing:
                message = f"/{page} is no chapter, so its fragment cannot be redirected"
                self.report(site.config, ref, message, f"add a redirect for /{page} itself")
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
        return self._site.url_resolver.destination(address, self._olds)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        key, last = [*self._table.items()][-1]
        new = paths.relative(move.url, paths.folder_of(move.old_url))
        if last.string().startswith("/"):
            new = self._site.url_resolver.roots[0][1] + move.url
        old = "/" * key.startswith("/") + move.old_url
        copy = {last.key_span: old, last.span: quote(new)}
        is_new = move.old_url not in self._olds
        return self._written(last, open_lines).followed_by_copy(copy) if is_new else ()

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        value = value_at(entry.ref, self._table.values())
        return self._written(value, open_lines).dropped()

    def _written(self, value: Value, open_lines: OpenLines) -> Entry:
        return Entry(open_lines(self._site.config), value, in_brackets=self._is_inline)
