"""A tree together with its sites: all that a check is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.finding import Problem
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import Settings
from docs_hooks.sites.reader import Reader

if TYPE_CHECKING:
    from docs_hooks.sites.site import Site


class Project:
    def __init__(self, tree: Tree, settings: Settings, reader: Reader | None = None) -> None:
        self.tree = tree
        self.settings = settings
        self.reader = reader or Reader()

    @cached_property
    def sites(self) -> "list[Site]":
        from docs_hooks.sites.discovery import discover
        from docs_hooks.sites.site import Context

        return discover(Context(self.tree, self.settings, self.reader))

    @cached_property
    def renderers(self) -> "list[Site]":
        """The sites, and then GitHub for the files that none of them holds."""
        from docs_hooks.sites.plain import PlainFiles
        from docs_hooks.sites.site import Context

        return [*self.sites, PlainFiles(Context(self.tree, self.settings, self.reader), self.sites)]

    def problems(self) -> Iterator[Problem]:
        for site in self.sites:
            yield from site.problems
