"""Where a page that nothing lists belongs."""

from collections import Counter

from docs_hooks.base import paths
from docs_hooks.model.statements import Listing, SiteInfo


class ParentFinder:
    def __init__(self, info: SiteInfo, listings: list[Listing]) -> None:
        self._root = info.root_page or info.config
        self._children: dict[str, list[str]] = {}
        for listing in listings:
            self._children.setdefault(listing.parent, []).append(listing.child)
        siblings = (item for item in listings if not paths.name_of(item.child).startswith("index."))
        counts = Counter((paths.folder_of(item.child), item.path) for item in siblings)
        # For each folder, the file that lists most of its pages, or else one there that lists any.
        self._by_folder = {paths.folder_of(item.parent): item.path for item in listings}
        self._by_folder.update(pair for pair, _ in reversed(counts.most_common()))

    def of(self, page: str) -> str:
        """The file whose entries should take it."""
        below = self._below(page)
        near = filter(None, map(self._by_folder.get, paths.ancestors(page)))
        return next((parent for parent in near if parent not in below), self._root)

    def claim(self, parent: str, page: str) -> bool:
        """Take the page as listed by that parent, unless that would close a circle."""
        if parent in self._below(page):
            return False
        self._children.setdefault(parent, []).append(page)
        return True

    def _below(self, page: str) -> set[str]:
        reached, pending = set(), [page]
        while pending:
            if (page := pending.pop()) not in reached:
                reached.add(page)
                pending += self._children.get(page, ())
        return reached
