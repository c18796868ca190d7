"""The verdict on a reference to a published address."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import composed, unquoted
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import PENDING, Link, Verdict, found, missing
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.model.target import UrlTarget, has_scheme
from docs_hooks.resolve import guesses

if TYPE_CHECKING:
    from docs_hooks.model.redirects import Redirect, RedirectSource
    from docs_hooks.resolve.site import Site

_URL = deferred(r"(?i)(?:https?:)?//(?:www\.)?([^/?#\s]+)([^?#\s]*)")
_HOST_FILES = ("_redirects", "netlify.toml", "vercel.json")
_MOST_HOPS = 20  # browsers give up there
_INDEX = deferred(r"(?i)(?:^|/)(?:_?index|readme)\.[^/]*$")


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


def pending_link(rule: str, path: str, target: UrlTarget | None) -> list[Link]:
    """A link that only a change can be blamed for, so that a full run need not look it up."""
    return [Link(rule, path, target, PENDING)] if target else []


class UrlResolver:
    def __init__(self, site: "Site") -> None:
        self._site, self._context = site, site.context
        self.publishes_below = cache(self._publishes_below)  # for an address that ends in `/`

    def url_of(self, path: str) -> str | None:
        return next(iter(self._site.urls.of(path)), None)

    @cached_property
    def _own_bases(self) -> list[Base]:
        site, context = self._site, self._context
        given = context.settings.urls_of(site.source)
        bases = [Base(url, context.settings.file, is_set=True) for url in given]
        bases += [base for base in site.urls.bases() if host_and_path(base.url)]
        cname = paths.child(site.source, "CNAME")
        for host in context.rule_file(cname).split()[:1] if site.config else ():
            if not any(f"//{host}/" in base.url + "/" for base in bases):
                bases.append(Base(f"https://{host}{site.urls.base_path()}", cname))
        return bases

    @cached_property
    def _home_pages(self) -> list[Base]:
        """Where the project's metadata has its documentation, if no site says that it is there."""
        context = self._context
        if self._own_bases or not self._site.info.is_judged or not self._site.config:
            return []
        bases = (base for site in context.sites.sites for base in site.url_resolver._own_bases)
        taken = {host_and_path(base.url) for base in bases}
        homes = (Base(url, file) for file in guesses.METADATA for url in context.home_pages(file))
        return [base for base in homes if host_and_path(base.url) not in taken]

    @cached_property
    def bases(self) -> list[Base]:
        is_alone = sum(site.info.is_judged for site in self._context.sites.sites) == 1
        return self._own_bases or (self._home_pages if is_alone else [])

    @cached_property
    def public_roots(self) -> list[tuple[str, str]]:
        """Each host and path at which a full URL may lead into the site."""
        bases = self._own_bases or self._home_pages
        return [root for base in bases if (root := host_and_path(base.url))]

    @cached_property
    def roots(self) -> list[tuple[str, str]]:
        """The same, after the one for its own links: a stand-in if its address is not sure."""
        if self.bases and self.public_roots:
            return self.public_roots
        return [(f"<{self._site.source}>", self._site.urls.base_path()), *self.public_roots]

    @cached_property
    def addresses(self) -> Mapping[str, str]:
        """The source of each built file."""
        urls = self._site.urls
        return {built_name(url): path for path in urls.files() for url in urls.of(path)}

    def shared_addresses(self, pages: Iterable[str]) -> Iterator[Duplicate]:
        """Each of these pages that has the address of an earlier one."""
        owners: dict[str, str] = {}
        for page in pages:
            url = self.url_of(page)
            if url is not None and (owner := owners.setdefault(built_name(url), page)) != page:
                yield Duplicate(page, owner, "/" + url)

    @cached_property
    def redirect_sources(self) -> "list[RedirectSource]":
        sources = self._site.urls.redirects()
        if file := self._published_as(".htaccess"):
            from docs_hooks.resolve.redirects.htaccess import Htaccess

            text = self._context.rule_file(file)
            sources.append(Htaccess(text, file, self.roots[0], self.publishes_below))
        has_any = any(name in self._site.tree.by_name for name in _HOST_FILES)
        if has_any and self._site.config and self._site.info.is_judged:
            sources += self._host_rules()
        return sources

    def _published_as(self, name: str) -> str:
        """The file of that name at the site's root. Few runs need all the other addresses."""
        tree, urls = self._site.tree, self._site.urls
        files = (it for file in tree.by_name.get(name, ()) for it in (file, *tree.links_to(file)))
        return next((it for it in files if it.endswith(name) and name in urls.of(it)), "")

    def _host_rules(self) -> "Iterator[RedirectSource]":
        from docs_hooks.resolve.redirects.hosting import HostRules

        site, published = self._site, self._published_as("_redirects")
        near = (site.source, paths.folder_of(site.config))
        folders = (*near, *paths.ancestors(site.config))
        files = (published, *(paths.child(f, name) for f in folders for name in _HOST_FILES))
        for file in dict.fromkeys(files):
            if file.endswith(_HOST_FILES) and site.tree.has_file(file):
                rules = HostRules(self._context.rule_file(file), file, self.roots[0], self.file_at)
                # A file further up may be for another site, unless it leads to a page of this one.
                is_near = file == published or paths.folder_of(file) in near
                if not (is_near or any(it.new and self.file_at(it.new) for it in rules.entries)):
                    rules.entries.clear()
                yield rules

    @cached_property
    def _redirects(self) -> "dict[str, Redirect]":
        entries = (entry for source in self.redirect_sources for entry in source.entries)
        pairs = [(built_name(old), entry) for entry in entries for old in entry.old]
        return dict(reversed(pairs))  # the first match wins

    @cached_property
    def _prefixes(self) -> "dict[str, tuple[int, Redirect]]":
        entries = enumerate(entry for source in self.redirect_sources for entry in source.entries)
        return dict(reversed([(e.old[0], (order, e)) for order, e in entries if e.takes_rest]))

    def file_at(self, address: str) -> str | None:
        return next(filter(None, map(self.addresses.get, spellings(address))), None)

    def redirect_at(self, address: str, *, exactly: bool = False) -> "Redirect | None":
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

    def leads_back(self, first: "Redirect") -> bool:
        entry, address = first, ""
        for _ in range(_MOST_HOPS):
            if entry.new is None:
                break
            address = entry.new + (address[len(entry.old[0]) :] if entry.takes_rest else "")
            onward = self.redirect_at(address, exactly=True)
            if onward is None or onward is first:
                return onward is first
            entry = onward
        return False

    def _publishes_below(self, folder: str) -> bool:
        return any(name.startswith(folder) for name in self.addresses)

    @cached_property
    def top_folders(self) -> set[str]:
        """The first folders of its addresses, less those in which it has only index pages."""
        pages = (page for page in self._site.pages.all if not _INDEX.search(page))
        urls = (url.rstrip("/") for url in map(self.url_of, pages) if url)
        return {url.partition("/")[0] for url in urls if "/" in url}

    def answer(self, address: str, hops: int = 0) -> Verdict | None:
        """What the site serves at an address; None if it is sure to serve nothing."""
        if file := self.file_at(address):
            return found(file)
        redirect = self.redirect_at(address)
        if redirect and (verdict := self._through(redirect, address, hops)):
            return verdict
        served = self._site.urls.serves(address)
        if served and served.is_found:
            return served
        source = next((s for s in self.redirect_sources if s.may_answer(address)), None)
        return guesses.computed_redirects(source.name) if source else served

    def _through(self, redirect: "Redirect", address: str, hops: int) -> Verdict | None:
        """A rule answers for its own destination, but not for what it appends to that."""
        rest = address[len(redirect.old[0]) :] if redirect.takes_rest else ""
        target = redirect.link and redirect.link.target
        if rest and isinstance(target, UrlTarget) and not target.tail and hops < _MOST_HOPS:
            onward = target._replace(stem=target.stem + rest)
            verdict = self.look_up(onward, hops + 1) or self._when_unanswered(onward)
            if not verdict.is_found:
                return None if verdict.is_missing else guesses.computed_redirects(redirect.path)
        return found("", f"{redirect.path} redirects it")

    def destination(self, address: str, olds: Container[str]) -> Verdict:
        """For a redirect that must stay in the site. `olds` has the built names of its siblings."""
        if file := self.file_at(address):
            return found(file)
        if any(name in olds for name in spellings(address)):
            return found("", "another redirect starts there")
        verdict = self._site.urls.serves(address) or self.why_generated(address)
        return verdict or missing(f"looked for /{address}")

    def why_generated(self, address: str) -> Verdict | None:
        """Why the site may publish something at an address that no page or file has."""
        site = self._site
        stem = paths.child(site.source, address.rstrip("/").removesuffix(".html"))
        stems = [stem, f"{stem}/index", stem.removesuffix("/index")]
        sources = [stem, *(stem + suffix for stem in stems for suffix in site.info.suffixes)]
        of_sources = filter(None, map(site.file_resolver.why_generated, sources))
        reason = site.urls.generated(address) or next(of_sources, None)
        return reason or self.unknown or guesses.about_address(address)

    @cached_property
    def unknown(self) -> Verdict | None:
        return self._site.urls.unknown()

    def target(self, ref: Ref, page: str, *, from_site: bool = False) -> UrlTarget | None:
        """A reference as a browser reads it. With `from_site`, `/` is the site's root."""
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        if not written or has_scheme(ref.target):
            return None
        host, root = self.roots[0]
        url = "" if from_site or written.startswith("/") else self.url_of(page)
        if url is None:
            return None
        start, tail = root + url[: url.rfind("/") + 1], ref.target[len(written) :]
        top = root if from_site else "/"
        target = UrlTarget(ref, page, host, top, start, unquoted(written), tail)
        if not (url and written.endswith("/")):
            return target
        # Only the link shows which of its page's addresses the author had in mind.
        starts = self.starts_of(page)
        choices = [target._replace(start=s) for s in starts if paths.join(s[1:], written)]
        working = (it for it in choices if self.file_at(it.path.removeprefix(root)))
        return next(working, target) if len(starts) > 1 else target

    def starts_of(self, page: str) -> list[str]:
        """The paths from the host at which a page's links start, one for each kind of build."""
        urls = self._site.urls.of(page)
        urls = urls if self._site.info.has_several_builders else urls[:1]
        return [self.roots[0][1] + url[: url.rfind("/") + 1] for url in urls]

    def look_up(self, target: UrlTarget, hops: int = 0) -> Verdict | None:
        """The answer of whichever site serves the address."""
        serving = self._context.sites.serving(target.host, target.path)
        answers = [it for site, rest in serving if (it := site.url_resolver.answer(rest, hops))]
        return next((a for a in answers if a.is_found), answers[0] if answers else None)

    def looked_up(self, link: Link) -> Link:
        """A pending link with its verdict, which is never that it is missing."""
        site, target = self._site, link.target
        assert isinstance(target, UrlTarget)
        verdict = self.look_up(target) or guesses.OTHER_PUBLISHER
        if not verdict.is_found:
            is_relative = not target.stem.startswith("/")
            may_rewrite = site.file_resolver.may_rewrite(link, is_relative=is_relative)
            target = target._replace(may_rewrite=may_rewrite)
            verdict = guesses.SILENCED if link.rule in site.info.silenced else verdict
        return site.links.looked_up(link._replace(target=target, verdict=verdict))

    def as_published(self, link: Link, *, as_prefix: bool = False) -> Link:
        """Likewise, but missing if the settings give the address of the site that should serve it.

        With `as_prefix`, it is enough that something is published below the address.
        """
        target = link.target
        assert isinstance(target, UrlTarget)
        verdict = self.look_up(target)
        if not verdict and self._is_vouched_for(target):
            verdict = self._when_unanswered(target, as_prefix=as_prefix)
        otherwise = guesses.OTHER_PUBLISHER if link.verdict is PENDING else link.verdict
        return link._replace(verdict=verdict or otherwise)

    def _is_vouched_for(self, target: UrlTarget) -> bool:
        for site, rest in self._context.sites.serving(target.host, target.path)[:1]:
            root = target.host, target.path.removesuffix(rest).removesuffix("/") + "/"
            return root in map(host_and_path, self._context.settings.urls_of(site.source))
        return False

    def _when_unanswered(self, target: UrlTarget, *, as_prefix: bool = False) -> Verdict:
        """Missing, unless another tool or the build may publish the address."""
        for site, rest in self._context.sites.serving(target.host, target.path)[:1]:
            resolver = site.url_resolver
            if redirect := resolver.redirect_at(rest):
                return missing(f"{redirect.path} redirects it to an address that has nothing")
            top, is_below, _ = rest.rstrip("/").partition("/")
            is_page = paths.suffix_of(rest) in ("", ".html")
            is_ours = is_page and (not is_below or top in resolver.top_folders)
            is_prefix = as_prefix and resolver.publishes_below(rest.removesuffix("/") + "/")
            if is_ours and not is_prefix:
                why = f"{site.source or 'the site'} publishes nothing at /{rest}"
                return resolver.why_generated(rest) or missing(why)
        return guesses.OTHER_PUBLISHER
