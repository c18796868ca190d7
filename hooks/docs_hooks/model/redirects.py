"""Redirects, and the plugins and server files that keep them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit, Finding
from docs_hooks.markup.reference import Ref
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import PENDING, Link
from docs_hooks.model.target import UrlTarget

RULE = "redirect-broken"


class Redirect(NamedTuple):
    old: tuple[str, ...]  # the addresses that it answers at, from the site's root
    new: str | None  # where it leads, from the site's root; None for anywhere else
    path: str  # the file that holds it
    ref: Ref  # its destination as written
    link: Link | None = None  # that destination's verdict, under RULE
    takes_rest: bool = False  # whether it answers below `old` too, and appends the rest


class PageMove(NamedTuple):
    """A page that has changed its address. Addresses start at the site's root."""

    old_page: str
    old_url: str
    page: str
    url: str


class RedirectSource:
    """A plugin, extension or server file that keeps redirects."""

    name = ""
    # Whether an entry for a live page's address replaces that page, or fails the build.
    conflicts_with_pages = False

    def __init__(self) -> None:
        self.entries: list[Redirect] = []
        self.faults: list[Finding] = []  # whatever else is wrong with an entry
        self.is_complete = True  # False if it may hold entries that only a build can know

    def report(self, path: str, ref: Ref, message: str, hint: str) -> None:
        self.faults.append(fault(path, ref, message, hint))

    def report_shared_addresses(self) -> None:
        """For redirects that pages list: of two with one old address, only one is published."""
        owners: dict[str, Redirect] = {}
        for entry in self.entries:
            owner = owners.setdefault(f"/{entry.old[0]}".replace("/index.html", "/"), entry)
            if owner.path != entry.path:
                message = f"{owner.path} has this old address too"
                self.report(entry.path, entry.ref, message, "keep it in one of them")

    def may_answer(self, address: str) -> bool:
        """Whether something other than its entries may redirect the address."""
        return not self.is_complete

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        """A new entry in the style of its neighbours; none if there is no safe way to write one."""
        return ()

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        """The edits that remove an entry; none if there is no safe way to."""
        return ()


def fault(path: str, ref: Ref, message: str, hint: str) -> Finding:
    return Finding(path, ref.line, ref.column, RULE, ref.target, message, hint)


def on_host(ref: Ref, path: str, host: str) -> UrlTarget | None:
    """A destination that is a full URL to this host, or a path from it."""
    parts = re.match(rf"(?i)(https?://(?:www\.)?{re.escape(host)}|)(/(?!/)[^?#]*)(.*)", ref.target)
    return parts and UrlTarget(ref, path, host, "/", "/", unquoted(parts[2]), parts[3], parts[1])


def at_server(old: str, new: Ref, path: str, root: tuple[str, str]) -> Redirect | None:
    """A server's rule, whose paths start at the host. None if `old` is outside the site's root."""
    host, start = root
    if not (old + "/").startswith(start):
        return None
    target = on_host(new, path, host)
    is_inside = target and (target.stem + "/").startswith(start)
    inside = target.stem[len(start) :] if target and is_inside else None
    link = Link(RULE, path, target, PENDING) if target else None
    return Redirect((old[len(start) :],), inside, path, new, link)
