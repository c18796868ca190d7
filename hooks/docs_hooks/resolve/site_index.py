"""A repository's sites, indexed so that no question about one file has to ask them all."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths

if TYPE_CHECKING:
    from docs_hooks.resolve.site import Site


class SiteIndex:
    """Empty until discovery has found every site."""

    def __init__(self, sites: "Iterable[Site]" = ()) -> None:
        self.sites = list(sites)
        self._around: dict[str, list[Site]] = {}

    @cached_property
    def _by_folder(self) -> "dict[str, list[Site]]":
        index: dict[str, list[Site]] = {}
        for site in self.sites:
            for folder in set(site.pages.folders()):
                index.setdefault(folder, []).append(site)
        return index

    def around(self, path: str) -> "list[Site]":
        """The sites in whose folders the path lies, the innermost first."""
        folder = path if path in self._by_folder else paths.folder_of(path)
        if folder not in self._around:
            folders = (folder, *paths.ancestors(folder))
            near = (site for each in folders for site in self._by_folder.get(each, ()))
            self._around[folder] = list(dict.fromkeys(near))
        return self._around[folder]

    @cached_property
    def _by_fragment(self) -> "dict[str, list[Site]]":
        index: dict[str, list[Site]] = {}
        for site in self.sites:
            for path in site.parts.fragments:
                index.setdefault(path, []).append(site)
        return index

    def including(self, path: str) -> "list[Site]":
        """The sites in which some page reads the file as a fragment."""
        return self._by_fragment.get(path, [])

    def reading(self, path: str) -> "set[Site]":
        """As a page or as a fragment. Each may read the file by rules of its own."""
        return {*self.including(path), *(s for s in self.around(path) if path in s.pages.all)}

    @cached_property
    def by_root(self) -> "dict[tuple[str, str], list[Site]]":
        """The sites that are published at each host and path."""
        index: dict[tuple[str, str], list[Site]] = {}
        for site in self.sites:
            for root in set(site.url_resolver.roots):
                index.setdefault(root, []).append(site)
        return index

    def serving(self, host: str, path: str) -> "list[tuple[Site, str]]":
        """The sites that may serve an address, each with the rest of it; the longest root first."""
        whole = path.removesuffix("/") + "/"
        ends = [index + 1 for index, char in enumerate(whole[:1000]) if char == "/"]
        return [
            (site, path[end:])
            for end in reversed(ends)
            for site in self.by_root.get((host, whole[:end]), ())
        ]
