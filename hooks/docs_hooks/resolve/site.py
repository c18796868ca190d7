"""A site: the parts that its generator supplies, and the shared rules that work on them."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Problem
from docs_hooks.model.protocols import Labels, Links, Nav, Pages, Urls
from docs_hooks.model.statements import PAGE_SUFFIXES, SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.files import FileResolver
from docs_hooks.resolve.includes import PartIndex
from docs_hooks.resolve.urls import UrlResolver

if TYPE_CHECKING:
    from docs_hooks.resolve.anchors import Anchors


class _NoLinks(Links):
    def __init__(self, site: "Site") -> None:
        pass


class _NoUrls(Urls):
    def __init__(self, site: "Site") -> None:
        self.site = site


class Site:
    """A part is made when a hook first needs it, so its maker may import it then."""

    def __init__(
        self,
        context: Context,
        info: SiteInfo,
        pages: "Callable[[Site], Pages]",
        links: "Callable[[Site], Links]" = _NoLinks,
        urls: "Callable[[Site], Urls]" = _NoUrls,
        nav: "Callable[[Site], Nav] | None" = None,
        labels: "Callable[[Site], Labels] | None" = None,
    ) -> None:
        self.context, self.info = context, info
        self.tree, self.source, self.config = context.tree, info.source, info.config
        self._pages, self._links, self._urls = pages, links, urls
        self._nav, self._labels = nav, labels
        self.parts = PartIndex(self)
        self.file_resolver = FileResolver(self)
        self.url_resolver = UrlResolver(self)
        self.anchors: dict[tuple[str, int], Anchors] = {}  # filled by `anchors_of`

    @cached_property
    def pages(self) -> Pages:
        return self._pages(self)

    @cached_property
    def links(self) -> Links:
        return self._links(self)

    @cached_property
    def urls(self) -> Urls:
        return self._urls(self)

    @cached_property
    def nav(self) -> Nav | None:
        return self._nav(self) if self._nav else None

    @cached_property
    def labels(self) -> Labels | None:
        return self._labels(self) if self._labels else None


class _NoPages(Pages):
    def __init__(self, site: Site, cause: Unreadable | None = None) -> None:
        self.site, self._cause = site, cause

    @property
    def all(self) -> Collection[str]:
        return ()

    def problems(self) -> Iterable[Problem]:
        if self._cause:
            files = self.site.tree.under(self.site.source)
            pages = frozenset(path for path in files if path.endswith(PAGE_SUFFIXES))
            yield Problem(self.site.config, str(self._cause), pages)


def broken_site(context: Context, source: str, config: str, cause: Unreadable) -> Site:
    """Its configuration cannot be read: one problem, and no findings that follow from it."""
    info = SiteInfo("unreadable", source, config, is_judged=False)
    return Site(context, info, lambda site: _NoPages(site, cause))


def unjudged_folder(context: Context, source: str, config: str) -> Site:
    """The settings, or a tool with rules of its own, take it out of our hands."""
    return Site(context, SiteInfo("none", source, config, is_judged=False), _NoPages)


def site_without_source(context: Context, source: str, config: str) -> Site:
    """git lacks the folder of its pages. It is no site, but a change that makes it so is told."""
    info = SiteInfo("none", source, config, lacks=source, is_judged=False)
    return Site(context, info, _NoPages)
