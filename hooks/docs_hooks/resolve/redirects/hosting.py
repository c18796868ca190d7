"""The redirects that a site leaves to Netlify, Cloudflare Pages or Vercel.

A rule from one plain address to another is followed. Any other only keeps what it may match from
being called dead.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.markup import values
from docs_hooks.markup.reference import Spelling
from docs_hooks.markup.values import Span, Value
from docs_hooks.model.entry_edits import Entry
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource, at_server, on_host

_ANY_PATH = r"(?::\w++)?\(\.[*+]\)|:\w++[*+]|\*++|(?::\w++)?\(.*\)"
_ONE_NAME = r":\w++\??"
_CONDITIONS = ("query", "conditions", "has", "missing")


class _Rule(NamedTuple):
    old: Value
    new: Value
    is_plain: bool  # a redirect for every visitor, as opposed to a rewrite or an error page
    is_forced: bool  # whether it answers even where there is a file
    whole: Value


class HostRules(RedirectSource):
    def __init__(
        self, text: str, path: str, root: tuple[str, str], file_at: Callable[[str], str | None]
    ) -> None:
        """`root` is the site's host and path, and `file_at` gives its file at an address."""
        super().__init__()
        self.name, self._path, self._root = paths.name_of(path), path, root[1]
        self.is_complete = not (text.startswith("---") and re.search(r"(?m)^\s*+/?\{\{", text))
        self._olds: list[str] = []
        self._last: _Rule | None = None
        has_tables = path.endswith((".toml", ".json"))
        for rule in _in_tables(text, path) if has_tables else _in_lines(text):
            old = on_host(rule.old.ref(), path, root[0])
            if old is None:
                continue
            self._olds.append(old.stem)
            entry = _entry(rule, path, root)
            if entry and (rule.is_forced or not file_at(entry.old[0])):
                self.entries.append(entry)
                self._last = rule

    @cached_property
    def _matches(self) -> Matcher:
        patterns = (re.sub(_ONE_NAME, "*", re.sub(_ANY_PATH, "**", old)) for old in self._olds)
        # A rule for everything serves the page for errors.
        patterns = (pattern.rstrip("/") for pattern in patterns if pattern.strip("/*"))
        return any_sphinx_pattern(form for p in patterns for form in (p, p.removesuffix("/**")))

    def may_answer(self, address: str) -> bool:
        path = (self._root + address).removesuffix("index.html").rstrip("/")
        return not self.is_complete or self._matches(path)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        old, new, last = self._root + move.old_url, self._root + move.url, self._last
        if last is None or not re.fullmatch(r"[\w./~-]+", old + new, re.ASCII):
            return ()  # the hosts differ in how they read any other character
        is_section = last.whole.is_table and not last.whole.span.style
        if is_section and any(value.is_table for value in last.whole.table().values()):
            return ()  # the copy would come between it and a section that belongs to it
        entry = Entry(open_lines(self._path), last.whole, in_brackets=bool(last.whole.span.style))
        gap = "\n\n" if is_section else "\n"
        return entry.followed_by_copy({last.old.span: old, last.new.span: new}, gap)


def _entry(rule: _Rule, path: str, root: tuple[str, str]) -> Redirect | None:
    old, ref = rule.old.string(), rule.new.ref()._replace(spelling=Spelling.URL)
    if not rule.is_plain or re.search(r"[:*(){}?]", old) or re.search(r"/:|[{$]", ref.target):
        return None
    entry = at_server(unquoted(old), ref, path, root)
    if entry is None or entry.new is None:  # a short link to elsewhere keeps no page's address
        return None
    return entry._replace(old=(entry.old[0], entry.old[0].removesuffix("/") + "/"))


def _in_lines(text: str) -> Iterator[_Rule]:
    for number, line in enumerate(text.split("\n"), 1):
        words = [
            Value(it[0], "str", Span("", number, it.start() + 1, number, it.end() + 1, "", True))
            for it in re.finditer(r"\S+", re.split(r"(?:^|\s)#", line, maxsplit=1)[0])
        ]
        if len(words) > 1:
            options = " ".join(word.string() for word in words[2:])
            is_plain = re.fullmatch(r"(?:3\d\d!?)?", options) is not None
            whole = Value(words, "", words[-1].span._replace(column=words[0].span.column))
            yield _Rule(words[0], words[1], is_plain, options.endswith("!"), whole)


def _in_tables(text: str, path: str) -> Iterator[_Rule]:
    try:
        config = values.parse(text, path)
    except Unreadable:
        return  # the host refuses it too
    for key in ("redirects", "rewrites"):
        for table in config[key]:
            moves = key == "redirects" and table["status"].string("301").startswith("3")
            is_plain = moves and not any(name in table for name in _CONDITIONS)
            is_forced = "source" in table or bool(table["force"].flag())
            old, new = table["from"] or table["source"], table["to"] or table["destination"]
            yield _Rule(old, new, is_plain, is_forced, table)
