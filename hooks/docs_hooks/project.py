"""A tree together with its sites: all that a check is given."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.facts.store import Facts
from docs_hooks.finding import Problem
from docs_hooks.generators import discovery, registry
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.site_index import SiteIndex
from docs_hooks.settings import Settings

T = TypeVar("T")


class Project:
    def __init__(self, tree: Tree, settings: Settings, facts: Facts | None = None) -> None:
        registry.check_types(settings)
        self.tree = tree
        self.settings = settings
        self.facts = facts or Facts()
        # The path, line and rule of each comment that has silenced a finding.
        self.used_comments: set[tuple[str, int, str]] = set()

    @cached_property
    def _found(self) -> discovery.Found:
        return discovery.discover(Context(Files(self.tree, self.facts), self.settings))

    @property
    def github(self) -> Site:
        """The renderer of the files that no site owns."""
        return self._found.github

    @property
    def described(self) -> list[Site]:
        """Every site that some configuration describes, also if git lacks its pages."""
        return self._found.described

    @property
    def files(self) -> Files:
        return self.github.context.files

    @property
    def index(self) -> SiteIndex:
        return self.github.context.sites

    @property
    def sites(self) -> list[Site]:
        return self.index.sites

    @property
    def renderers(self) -> list[Site]:
        return [*self.sites, self.github]

    def renderer_of(self, page: str) -> Site | None:
        """The site that has this page, or else GitHub if it shows it."""
        near = (*self.index.around(page), self.github)
        return next((site for site in near if page in site.pages.all), None)

    def counterpart(self, site: Site) -> Site | None:
        """The site of this tree that a site of another tree stands for."""
        key = site.info.kind, site.source
        return next((own for own in self.renderers if (own.info.kind, own.source) == key), None)

    def ask(self, probe: Probe[T], path: str) -> T:
        """For one of the probes that a check declares."""
        assert probe.applies(path), f"{probe.read.__name__} does not apply to {path}"
        return self.facts.ask(self.tree, probe, path)

    def problems(self) -> Iterator[Problem]:
        for site in self.sites:
            yield from site.pages.problems()
