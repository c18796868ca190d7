"""The redirects in book.toml's `[output.html.redirect]`."""

import json
import re
from collections.abc import Sequence
from urllib.parse import quote

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.mdbook.chapters import Chapters
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, line_after
from docs_hooks.model.target import UrlTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.publication import spellings

_LINE = deferred(
    r"""(?m)^([ \t]*+)(["'])([^"'\n]*+)\2([ \t]*+=[ \t]*+)(["'])([^"'\n]*+)\5[ \t]*+(?:#.*)?$"""
)


class Redirects(RedirectSource):
    """Each old file from the book's root, with a URL that starts at that file."""

    name = "[output.html.redirect]"

    def __init__(self, site: Chapters) -> None:
        super().__init__()
        self._site, table = site, site.options.table("output", "html", "redirect")
        self._olds = {key.lstrip("/") for key in table}
        self._last: tuple[int, re.Match[str]] | None = None
        positions, refs = Positions(site.options.text), {}
        for line in _LINE.finditer(site.options.text):
            if table.get(line[3]) == line[6]:
                place = positions.at(line.start(6))
                refs[line[3]] = Ref(Kind.TEXT, line[6], *place, line[6], Spelling.URL)
                self._last = place[0], line
        for key, value in table.items():
            if "#" not in key and isinstance(value, str):
                ref = refs.get(key) or Ref(Kind.TEXT, value, 1, 1)
                self.entries.append(self._entry(key.lstrip("/"), ref))

    def _entry(self, old: str, ref: Ref) -> Redirect:
        site, written = self._site, re.split("[?#]", ref.target)[0]
        if not written or has_scheme(written):
            return Redirect((old,), None, site.config, ref)
        (host, root), stem = site.roots[0], unquoted(written)
        start, tail = old[: old.rfind("/") + 1], ref.target[len(written) :]
        address = UrlTarget(ref, site.config, host, "/", root + start, stem, tail)
        if stem.startswith("/"):
            new = address.path[len(root) :] if address.path.startswith(root) else None
            verdict = guesses.OTHER_PUBLISHER
        else:
            new = None if paths.join(start, stem) is None else address.path[len(root) :]
            verdict = guesses.OUT_OF_SIGHT if new is None else self._verdict(new)
        return Redirect((old,), new, site.config, ref, Link(RULE, site.config, address, verdict))

    def _verdict(self, address: str) -> Verdict:
        site = self._site
        if file := site.file_at(address):
            return found(file)
        if self._olds.intersection(spellings(address)):
            return found("", f"{site.config} redirects it")
        return site.why_generated_address(address) or missing(f"the book has nothing at /{address}")

    def add(self, move: PageMove) -> Sequence[Edit]:
        if self._last is None or move.old_url in self._olds:
            return ()
        number, last = self._last
        new = paths.relative(move.url, paths.folder_of(move.old_url))
        new = self._site.roots[0][1] + move.url if last[6].startswith("/") else new
        old = "/" * last[3].startswith("/") + move.old_url
        line = last[1] + _string(old, last[2]) + last[4] + _string(quote(new), last[5])
        return [line_after(self._site.tree, self._site.config, number, line)]


def _string(text: str, mark: str) -> str:
    is_literal = mark == "'" and text.isprintable() and mark not in text
    return f"'{text}'" if is_literal else json.dumps(text, ensure_ascii=False)
