"""Where Hugo publishes each page and file. Addresses start at the site's root."""

import posixpath
from collections.abc import Callable
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo import permalinks
from docs_hooks.generators.hugo.config import HTML
from docs_hooks.generators.hugo.content import Content, Item, Role
from docs_hooks.generators.hugo.permalinks import Unknown, sanitized
from docs_hooks.generators.hugo.probes import Outline
from docs_hooks.generators.hugo.syntax import is_on

_FEW = 20


class Addresses:
    def __init__(self, content: Content, outline: Callable[[str], Outline]) -> None:
        self._content, self._config, self._outline = content, content.config, outline
        self._known: dict[Item, str | None] = {}
        self._variants = content.config.variants

    def is_ugly(self, page: Item) -> bool:
        setting = self._config.get("uglyurls", page.language)
        return is_on(setting[permalinks.section_of(page)] or setting)

    def of_page(self, page: Item) -> str | None:
        """Whether it is built or not. None if only the build can tell."""
        if page not in self._known:
            try:
                self._known[page] = self._of_page(page)
            except Unknown:
                self._known[page] = None
        return self._known[page]

    @cached_property
    def are_partly_unknown(self) -> bool:
        return None in map(self.of_page, self._content.pages.values())

    def _of_page(self, page: Item) -> str:
        content, prefix = self._content, self._variants.prefix(page.variant)
        if not page.place:
            return prefix
        if own := content.settings(page)["url"].string():
            url = permalinks.expanded(content, page, own)
            is_file = "." in url and not url.endswith("/")
            prefix = prefix if self._variants.is_multihost or not own.startswith("/") else ""
            return _clean(prefix + url + "/" * (not is_file)).removesuffix("index.html")
        keeps_case = is_on(self._config.get("disablepathtolower"))
        place = page.place if keeps_case else page.key
        if pattern := permalinks.pattern_for(content, page):
            place = permalinks.expanded(content, page, pattern)
        elif page.role is not Role.BRANCH and (slug := permalinks.slug_of(content, page)):
            place = paths.child(paths.folder_of(place), slug)
        path = _clean("/".join(sanitized(content, part) for part in place.split("/"))).rstrip("/")
        is_file = self.is_ugly(page) and page.role is not Role.BRANCH
        return _clean(prefix + path + (".html" if is_file else "/"))

    def of_file(self, path: str) -> list[str]:
        """Those of a page, a resource, a static file, or a folder that is a page."""
        urls = [url for item in self._items.get(path, []) for url in self.of_item(item)]
        return urls + self._content.mounts.places_of("static", path)

    @cached_property
    def _items(self) -> dict[str, list[Item]]:
        index: dict[str, list[Item]] = {}
        for item in dict.fromkeys([*self._content.items, *self._content.pages.values()]):
            index.setdefault(item.path, []).append(item)
        return index

    def of_item(self, item: Item) -> list[str]:
        """Its address, and then those that other releases of Hugo give it."""
        content = self._content
        if item.role is Role.RESOURCE:
            return [] if content.is_page_name(item.path) else self._of_resource(item)
        is_shown = content.pages[item.variant, item.key].path == item.path
        if not is_shown or content.why_unbuilt(item) or not content.is_rendered(item):
            return []
        url = self.of_page(item)
        urls = [] if url is None else [url]
        is_html = item.path.endswith(HTML) and item.role is Role.SINGLE
        if is_html and not self._outline(item.path).front_matter:
            urls.append(item.place + paths.suffix_of(item.path))  # it used to be copied
        if url and item.role is Role.BRANCH and self.is_ugly(item):
            urls.append(url.rstrip("/") + ".html")
        return urls

    def _of_resource(self, item: Item) -> list[str]:
        """It goes with the nearest page above it, and a bundle's translations may get copies."""
        content, urls = self._content, []
        for variant in dict.fromkeys([item.variant, *self._variants.all]):
            owner = content.above(item._replace(variant=variant))[0]
            url = None if content.why_unbuilt(owner) else self.of_page(owner)
            if url is not None and (variant == item.variant or self._gets_a_copy(owner, item)):
                rest = item.place.split("/")[len(owner.place.split("/")) if owner.place else 0 :]
                folder = url if url.endswith("/") else posixpath.splitext(url)[0] + "/"
                urls.append(_clean(folder + "/".join(rest)))
        return urls

    def _gets_a_copy(self, page: Item, resource: Item) -> bool:
        if page.role is not Role.LEAF:
            return False
        content = self._content
        original = content.pages.get((resource.variant, page.key))
        if original is None or content.why_unbuilt(original) or self._variants.is_multihost:
            return True
        return is_on(self._config.goldmark()["duplicateresourcefiles"]) or content.command.is_old

    @cached_property
    def _resources(self) -> dict[str, list[Item]]:
        index: dict[str, list[Item]] = {}
        for item in self._content.items:
            if item.role is Role.RESOURCE:
                index.setdefault(paths.name_of(item.place), []).append(item)
        return index

    def files_at(self, url: str) -> list[str]:
        """The pages and resources at an address that has no final `/`."""
        return self._by_url.get(url, [])

    def resources_at(self, url: str) -> list[str]:
        name = paths.name_of(url)
        items = self._resources.get(name, [])
        if len(items) > _FEW:  # such as one `cover.png` in each bundle
            return self.files_at(url)
        return [item.path for item in items if url in self.of_item(item)]

    @cached_property
    def _by_url(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for item in (item for items in self._items.values() for item in items):
            for url in self.of_item(item):
                index.setdefault(url.rstrip("/"), []).append(item.path)
        return index


def _clean(url: str) -> str:
    path = posixpath.normpath("/" + url.lstrip("/"))[1:]
    return path + "/" * bool(path and url.endswith("/"))
