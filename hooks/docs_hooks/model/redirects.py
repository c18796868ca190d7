"""What the keepers of redirects have in common: they read entries, and add one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link
from docs_hooks.model.target import UrlTarget
from docs_hooks.repo.tree import Tree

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

    def __init__(self) -> None:
        self.entries: list[Redirect] = []
        self.is_complete = True  # False if it may hold entries that only a build can know

    def may_answer(self, address: str) -> bool:
        """Whether something other than its entries may redirect the address."""
        return not self.is_complete

    def add(self, move: PageMove) -> Sequence[Edit]:
        """A new entry in the style of its neighbours; none if there is no safe way to write one."""
        return ()


def on_host(ref: Ref, path: str, host: str) -> UrlTarget | None:
    """A destination that is a full URL to this host, or a path from it."""
    parts = re.match(rf"(?i)(https?://(?:www\.)?{re.escape(host)}|)(/(?!/)[^?#]*)(.*)", ref.target)
    return parts and UrlTarget(ref, path, host, "/", "/", unquoted(parts[2]), parts[3], parts[1])


def line_after(tree: Tree, path: str, number: int, text: str) -> Edit:
    """The edit that puts `text` below a line, with the file's own line ends."""
    line = tree.text(path).split("\n", number)[number - 1]
    end = "\r\n" if b"\r\n" in tree.read(path, 4096) else "\n"
    return Edit(path, number, len(line) + 1, "", ("\n" + text).replace("\n", end))
