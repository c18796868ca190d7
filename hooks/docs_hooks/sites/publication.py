"""Where a site's pages and files are published."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import composed, unquoted
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link, Verdict, found
from docs_hooks.model.redirects import Redirect, RedirectSource
from docs_hooks.model.target import UrlTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Pages

_URL = deferred(r"(?i)(?:https?:)?//(?:www\.)?([^/?#\s]+)([^?#\s]*)")
_INDEXES = ("index.", "_index.", "readme.")


class Base(NamedTuple):
    """An address at which a site is published."""

    url: str
    origin: str  # the file that says so
    is_set: bool = False  # in our settings, which makes a full run strict


def host_and_path(url: str) -> tuple[str, str] | None:
    parts = _URL.match(url)
    return parts and (parts[1].lower(), unquoted(parts[2]).removesuffix("/") + "/")


def built_name(address: str) -> str:
    """The file that a server sends for an address that ends in a folder."""
    return composed(address + "index.html" if address.endswith("/") or not address else address)


def spellings(address: str) -> list[str]:
    """The built files that would answer an address."""
    name = built_name(address)
    return [name, name + ".html", name + "/index.html"] if name == composed(address) else [name]


def _is_index(page: str) -> bool:
    return paths.name_of(page).lower().startswith(_INDEXES)


class Published(Pages):
    has_several_builders = False  # of which the configuration names none

    def url_of(self, path: str) -> str | None:
        """A page's or file's address from the site's root, such as `a/`; None if it has none."""
        return None

    def urls_of(self, path: str) -> list[str]:
        """That address first, and then any other at which it may be served."""
        url = self.url_of(path)
        return [] if url is None else [url]

    def published_files(self) -> Iterable[str]:
        """The files that may have an address."""
        return self.tree.walk(self.source)

    def own_bases(self) -> list[Base]:
        """The addresses that the site's own configuration gives it."""
        return []

    def base_path(self) -> str:
        """The path below the host, for a site that knows no more of its address."""
        return "/"

    def own_redirect_sources(self) -> list[RedirectSource]:
        return []

    def address_doubt(self) -> str:
        """Why the site may have pages whose addresses we cannot work out."""
        return ""

    @cached_property
    def bases(self) -> list[Base]:
        given = self.settings.urls_of(self.source)
        bases = [Base(url, self.settings.file, is_set=True) for url in given]
        bases += [base for base in self.own_bases() if host_and_path(base.url)]
        cname = paths.child(self.source, "CNAME")
        if not bases and self.config and (hosts := self.tree.peek(cname).split()):
            return [Base(f"https://{hosts[0]}/", cname)]
        if not bases and [site for site in self.neighbours.sites if site.is_judged] == [self]:
            return [Base(*pair) for pair in guesses.home_pages(self.tree)]
        return bases

    @cached_property
    def roots(self) -> list[tuple[str, str]]:
        """Each host and path that it is published at. The first is the one for its own links."""
        known = [root for base in self.bases if (root := host_and_path(base.url))]
        return known or [(f"<{self.source}>", self.base_path())]

    @cached_property
    def addresses(self) -> Mapping[str, str]:
        """The source of each built file."""
        files = self.published_files()
        return {built_name(url): path for path in files for url in self.urls_of(path)}

    @cached_property
    def redirect_sources(self) -> list[RedirectSource]:
        redirect_sources = self.own_redirect_sources()
        if file := self.addresses.get(".htaccess"):
            from docs_hooks.resolve.redirects.htaccess import Htaccess

            redirect_sources.append(Htaccess(self.tree, file, self.roots[0], self.publishes_below))
        return redirect_sources

    @cached_property
    def _redirects(self) -> dict[str, Redirect]:
        entries = (entry for source in self.redirect_sources for entry in source.entries)
        pairs = [(built_name(old), entry) for entry in entries for old in entry.old]
        return dict(reversed(pairs))  # the first match wins

    def file_at(self, address: str) -> str | None:
        return next(filter(None, map(self.addresses.get, spellings(address))), None)

    @cached_property
    def _prefixes(self) -> dict[str, tuple[int, Redirect]]:
        entries = enumerate(entry for source in self.redirect_sources for entry in source.entries)
        return dict(reversed([(e.old[0], (order, e)) for order, e in entries if e.takes_rest]))

    def redirect_at(self, address: str, *, exactly: bool = False) -> Redirect | None:
        """With `exactly`, only one that is sure to answer, whatever the server and builder."""
        folders = paths.ancestors(address) if self._prefixes else []
        starts = [address, *folders, *(folder + "/" for folder in folders)]
        if matching := [self._prefixes[start] for start in starts if start in self._prefixes]:
            return min(matching, key=lambda pair: pair[0])[1]
        if not exactly:
            return next(filter(None, map(self._redirects.get, spellings(address))), None)
        entry = self._redirects.get(built_name(address))
        is_sure = entry and not entry.takes_rest and built_name(entry.old[0]) == built_name(address)
        return entry if is_sure else None

    @cached_property
    def _sorted_addresses(self) -> list[str]:
        return sorted(self.addresses)

    def publishes_below(self, folder: str) -> bool:
        """For a folder's address, which ends in `/`."""
        index = bisect_left(self._sorted_addresses, folder)
        return any(name.startswith(folder) for name in self._sorted_addresses[index : index + 1])

    @cached_property
    def top_folders(self) -> set[str]:
        """The first folders of its addresses, less those in which it has only index pages."""
        pages = (page for page in self.pages if not _is_index(page))
        urls = (url.rstrip("/") for url in map(self.url_of, pages) if url)
        return {url.partition("/")[0] for url in urls if "/" in url}

    def may_be_replaced(self, page: str) -> bool:
        """Whether it may only hold the place of a folder that another tool publishes."""
        top, is_below, _ = (self.url_of(page) or "").partition("/")
        return _is_index(page) and bool(is_below) and top not in self.top_folders

    def answer(self, address: str) -> Verdict | None:
        """What the site serves at an address; None if it is sure to serve nothing."""
        if file := self.file_at(address):
            return found(file)
        if redirect := self.redirect_at(address):
            return found("", f"{redirect.path} redirects it")
        source = next(
            (source for source in self.redirect_sources if source.may_answer(address)),
            None,
        )
        return guesses.computed_redirects(source.name) if source else None

    def address(self, ref: Ref, page: str, *, from_site: bool = False) -> UrlTarget | None:
        """A reference as a browser reads it. With `from_site`, `/` is the site's root."""
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        if not written or has_scheme(ref.target):
            return None
        host, root = self.roots[0]
        url = "" if from_site or written.startswith("/") else self.url_of(page)
        if url is None:
            return None
        start, tail = root + url[: url.rfind("/") + 1], ref.target[len(written) :]
        address = UrlTarget(
            ref, page, host, root if from_site else "/", start, unquoted(written), tail
        )
        if not (url and written.endswith("/")):
            return address
        # Only the link shows which of its page's addresses the author had in mind.
        starts = self.starts_of(page)
        parts = [address._replace(start=s) for s in starts if paths.join(s[1:], written)]
        working = (a for a in parts if self.file_at(a.path.removeprefix(root)))
        return next(working, address) if len(starts) > 1 else address

    def starts_of(self, page: str) -> list[str]:
        """The paths from the host at which a page's links start, one for each kind of build."""
        urls = self.urls_of(page) if self.has_several_builders else self.urls_of(page)[:1]
        return [self.roots[0][1] + url[: url.rfind("/") + 1] for url in urls]

    def address_link(self, rule: str, path: str, address: UrlTarget | None) -> list[Link]:
        """A link that only a change can be blamed for. `Site.links` looks it up if asked to."""
        return [Link(rule, path, address, guesses.OTHER_PUBLISHER)] if address else []

    def look_up(self, address: UrlTarget) -> Verdict | None:
        """The answer of whichever site serves the address."""
        serving = self.neighbours.serving(address.host, address.path)
        answers = [answer for site, rest in serving if (answer := site.answer(rest))]
        return next((a for a in answers if a.is_found), answers[0] if answers else None)
