"""The files that another generator renders."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.generators.other.syntax import DIALECTS
from docs_hooks.generators.other.table import Tool
from docs_hooks.model.link import unsure
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import AnchorRules
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.resolve.site import Site

_ANCHORS = AnchorRules(unsure=unsure("other-anchors", "its generator makes anchors in its own way"))


class OtherPages(Pages):
    def __init__(self, site: Site, tool: Tool, folders: list[str]) -> None:
        self.site, self._tool, self._folders = site, tool, folders

    @cached_property
    def all(self) -> Collection[str]:
        site, suffixes = self.site, tuple(DIALECTS)
        is_excluded = git_patterns(site.info.excludes)
        return dict.fromkeys(
            path
            for folder in self._folders
            for path in site.tree.under(folder)
            if path.endswith(suffixes)
            and not (is_not_ours(path) or is_excluded(paths.below(path, folder)))
            and self._is_only_ours(path)
        )

    def _is_only_ours(self, path: str) -> bool:
        """A site inside this one comes first, and so does one whose generator is known."""
        owners = [site for site in self.site.context.sites.around(path) if site.pages.owns(path)]
        is_known = any(site.info.is_judged and path in site.pages.all for site in owners)
        return owners[:1] == [self.site] and not is_known

    def dialect(self, page: str) -> None:
        """So no check reads a page, and a full run costs nothing. `OtherLinks` reads it."""

    def folders(self) -> Iterable[str]:
        return self._folders

    def owns(self, path: str) -> bool:
        if paths.is_readme(path) and not (self._tool.shows_readmes and "/" in path):
            return False
        return any(paths.is_within(path, folder) for folder in self._folders)

    def anchor_rules(self, page: str) -> AnchorRules:
        return _ANCHORS

    def notes(self) -> Iterator[str]:
        yield "only changes are judged: a reference is reported when its file is deleted or moved"
