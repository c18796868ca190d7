"""Links to a heading whose section, or whose own text, a change has moved to another page."""

from functools import cache, cached_property

from docs_hooks.base import paths
from docs_hooks.comparison import Comparison
from docs_hooks.markup.reference import Kind, Spelling
from docs_hooks.model.target import FileTarget, NameTarget, UrlTarget
from docs_hooks.repair import spelling
from docs_hooks.repair.address_hints import address_of
from docs_hooks.repair.renamed_anchors import Sections
from docs_hooks.repair.renames import renames_of
from docs_hooks.resolve.site import Site


class MovedSections:
    def __init__(self, comparison: Comparison, site: Site) -> None:
        self._now, self._site = comparison.now, site
        self._before, self._renames = comparison.before[0].project, renames_of(comparison)[0]
        self._old_site = self._before.counterpart(site)
        self._pages = sorted(page for page in comparison.changed if page in site.pages.all)
        self._old = cache(lambda page: Sections(self._old_site, page, self._before.tree))
        self._new = cache(lambda page: Sections(site, page, self._now.tree))

    def page_with(self, target: NameTarget) -> str | None:
        """The only page that now has the section which the link used to lead to."""
        name, old_page = target.name.lower(), self._renames.origin(target.file).path
        if target.lead == "#" and not self._old(old_page).opening(name):
            line = self._new(target.page).line(target.page, target.ref.line)
            sources = [page for page in self._losers.get(line, ()) if self._old(page).opening(name)]
            old_page = sources[0] if len(sources) == 1 else old_page
        opening = self._old(old_page).opening(name)
        move = self._renames.destination(old_page) if opening else None
        if move and move.path != target.file and self._new(move.path).opening(name):
            return move.path
        pages = self._gainers.get(name, ()) if opening else ()
        same = [page for page in pages if self._new(page).opening(name) == opening]
        return same[0] if len(same) == 1 else None

    @cached_property
    def _gainers(self) -> dict[str, list[str]]:
        """For each anchor, the pages that the change gave it to."""
        gainers: dict[str, list[str]] = {}
        for page in self._pages:
            old = self._old(self._renames.origin(page).path)
            for name in self._new(page).names.keys() - old.names.keys():
                gainers.setdefault(name, []).append(page)
        return gainers

    @cached_property
    def _losers(self) -> dict[str, list[str]]:
        """For each line with a link within its page, the pages that the change took it from."""
        losers: dict[str, list[str]] = {}
        for page in self._pages:
            old, new = (it.tree.peek(page).split("\n") for it in (self._before, self._now))
            for line in {line for line in old if "#" in line}.difference(new):
                losers.setdefault(line.strip(), []).append(page)
        return losers

    def respelled(self, target: NameTarget, page: str) -> str | None:
        """The link as it would be written to lead to that page; None if it cannot be."""
        site, ref = self._now.renderer_of(target.page), target.ref
        if target.lead == "#" and ref.kind is Kind.FRAGMENT:  # as if it named its own file
            own = paths.name_of(target.page) + ref.target
            ref = ref._replace(kind=Kind.LINK, target=own, spelling=Spelling.URL)
        parts = site.parts.of(target.page)[:1] if site else ()
        for link in (link for part in parts if site for link in site.links.resolve(part, ref)):
            if isinstance(link.target, FileTarget) and link.verdict.is_found:
                return spelling.respelled(link.target, page)
            if isinstance(link.target, UrlTarget) and target.lead != "#":
                return address_of(self._now, link.target, page)
        return None
