"""A tree together with its sites: all that a check is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.finding import Problem
from docs_hooks.generators import registry
from docs_hooks.model.site_index import SiteIndex
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import Settings
from docs_hooks.sites.reader import Reader

if TYPE_CHECKING:
    from docs_hooks.sites.pages import Context
    from docs_hooks.sites.site import Site


class Project:
    def __init__(self, tree: Tree, settings: Settings, reader: Reader | None = None) -> None:
        registry.check_types(settings)
        self.tree = tree
        self.settings = settings
        self.reader = reader or Reader()
        tree.texts = self.reader.texts

    @cached_property
    def _context(self) -> "Context":
        from docs_hooks.generators.discovery import discover
        from docs_hooks.sites.pages import Context

        context = Context(self.tree, self.settings, self.reader, SiteIndex())
        discover(context)
        return context

    @property
    def neighbours(self) -> "SiteIndex[Site]":
        return self._context.neighbours

    @property
    def sites(self) -> "list[Site]":
        return self.neighbours.sites

    @cached_property
    def renderers(self) -> "list[Site]":
        """The sites, and then the renderer of the files that none of them owns."""
        return [*self.sites, registry.other_files(self._context)]

    def renderer_of(self, page: str) -> "Site | None":
        """The site that has this page, or else the renderer of the other files if it shows it."""
        near = (*self.neighbours.around(page), self.renderers[-1])
        return next((site for site in near if page in site.pages), None)

    def problems(self) -> Iterator[Problem]:
        for site in self.sites:
            yield from site.problems
