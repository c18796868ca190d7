"""The text of a site: its pages, and the fragments that each of them includes."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.base.errors import Unreadable
from docs_hooks.facts.part import Part
from docs_hooks.finding import Problem
from docs_hooks.markup.markdown import definitions
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.statements import Focus, Include

if TYPE_CHECKING:
    from docs_hooks.resolve.site import Site


class View(NamedTuple):
    """One place that shows a file, or a piece of it."""

    holder: Part  # for an include that the configuration adds, with the path of that file
    ref: Ref
    include: Include


class PartIndex:
    def __init__(self, site: "Site") -> None:
        self._site, self._files = site, site.context.files
        self.unreadable: dict[str, Problem] = {}  # the files met so far that could not be read
        self._parts: dict[str, list[Part]] = {}
        self._views: dict[str, list[View]] = {}
        self._refs: dict[int, tuple[Part, list[Ref]]] = {}  # it keeps the part, and so its id
        self._uses: dict[str, dict[str, Kind]] = {}

    def summary(self, part: Part) -> list[Ref]:
        """What other files may depend on. It may be asked of any part."""
        try:
            refs = self._files.summary(part)
            if kinds := self._site.info.shared_kinds:
                return refs + [ref for ref in self._files.local_refs(part) if ref.kind in kinds]
        except Unreadable as cause:
            return self._give_up(part, cause)
        return refs

    def refs(self, part: Part) -> list[Ref]:
        """Every reference of the part that is being judged."""
        if id(part) not in self._refs:
            refs = self._written(part)
            if part.dialect.shares_definitions:
                refs = list(definitions.as_used(refs, self._uses_in(part.page)))
            self._refs[id(part)] = part, self._site.pages.adjusted(part, refs)
        return self._refs[id(part)][1]

    def _written(self, part: Part) -> list[Ref]:
        try:
            return self._files.summary(part) + self._files.local_refs(part)
        except Unreadable as cause:
            return self._give_up(part, cause)

    def _uses_in(self, page: str) -> dict[str, Kind]:
        if page not in self._uses:
            parts = self.of(page)
            refs = (ref for part in parts if len(parts) > 1 for ref in self._written(part))
            self._uses[page] = definitions.uses(refs)
        return self._uses[page]

    def _give_up(self, part: Part, cause: Unreadable) -> list[Ref]:
        if "encoding" not in part.options:
            is_built = self._site.info.needs_utf8
            self.unreadable[part.path] = Problem.reading(part.path, cause, is_built=is_built)
        return []

    def of(self, page: str) -> list[Part]:
        """The page's own text, and then each fragment, at any depth, once."""
        parts = self._parts.get(page)
        if parts is None:
            site = self._site
            dialect, path = site.pages.dialect(page), site.tree.resolve(page) or ""
            parts = [Part(page, path, dialect)] if dialect and path in site.tree.entries else []
            self._parts[page] = parts
            if parts and site.info.include_kinds:
                self._add_fragments(parts)
        return parts

    def _add_fragments(self, parts: list[Part]) -> None:
        pages, own = self._site.pages, parts[0]
        common = [(own._replace(path=path), ref) for path, ref in pages.common_includes(own)]
        if not (common or self.includes_in(own)):
            return
        seen = {own.key}
        for part in parts:  # grows as it goes
            for holder, ref in (*((part, ref) for ref in self.includes_in(part)), *common):
                for include in pages.includes(holder, ref):
                    self._views.setdefault(own.page, []).append(View(holder, ref, include))
                    if include.part and include.part.key not in seen:
                        seen.add(include.part.key)
                        parts.append(include.part)
            common = []

    def includes_in(self, part: Part) -> list[Ref]:
        kinds = self._site.info.include_kinds
        try:
            return [ref for ref in self._files.includes(part) if ref.kind in kinds]
        except Unreadable as cause:
            return self._give_up(part, cause)

    def views_in(self, page: str) -> list[View]:
        """The includes of a page and of its fragments that name a tracked file."""
        self.of(page)
        return self._views.get(page, [])

    @cached_property
    def views(self) -> Mapping[str, list[View]]:
        """Each file that some page includes, as markup or not, with the places that do."""
        views: dict[str, list[View]] = {}
        for page in self._site.pages.all if self._site.info.include_kinds else ():
            for view in self.views_in(page):
                views.setdefault(view.include.file, []).append(view)
        return views

    @cached_property
    def fragments(self) -> Mapping[str, set[str]]:
        """Each file that a page includes as markup or is a link to, with the pages that read it."""
        site, readers = self._site, dict[str, set[str]]()
        for page in site.pages.all if site.tree.has_links and site.config else ():
            if (path := site.tree.resolve(page) or page) != page:
                readers.setdefault(path, set()).add(page)
        for path, views in self.views.items():
            if pages := {view.holder.page for view in views if view.include.part} - {path}:
                readers.setdefault(path, set()).update(pages)
        return readers

    def pages_in(self, focus: Focus) -> Iterable[str]:
        """The pages that are in focus, or that read a file that is."""
        pages: Iterable[str] = self._site.pages.all
        if focus is not None:
            near = {page for path in focus for page in self.fragments.get(path, ())}
            pages = sorted(near.union(path for path in focus if path in self._site.pages.all))
        if self._site.config:
            return pages
        # Outside the sites, a file that a site includes is judged as part of that site's page.
        return [page for page in pages if not self._site.context.sites.including(page)]

    def in_focus(self, focus: Focus) -> Iterator[Part]:
        """All of those pages' text, since an edit to a page can break the fragments it reads."""
        for page in self.pages_in(focus):
            yield from self.of(page)
        yield from self._site.pages.other_parts(focus)
