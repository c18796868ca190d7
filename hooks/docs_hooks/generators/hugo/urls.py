"""Where Hugo publishes each page and file. Addresses start at the site's root."""

import posixpath
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo import permalinks
from docs_hooks.generators.hugo.content import HTML, SUFFIXES, Content, Item, Role
from docs_hooks.generators.hugo.permalinks import Unknown, sanitized
from docs_hooks.generators.hugo.values import flag, string, table

_FEW = 20


class Urls:
    def __init__(self, content: Content) -> None:
        self._content, self._config = content, content.config
        self._known: dict[Item, str | None] = {}
        own = (settings.get("baseurl") for settings in self._config.languages.values())
        self.is_multihost = len(set(filter(None, map(string, own)))) > 1

    def prefix(self, language: str) -> str:
        """A language with a host of its own gets one too, which keeps its addresses apart."""
        config = self._config
        in_folder = flag(config.get("defaultcontentlanguageinsubdir")) and not self.is_multihost
        return f"{language}/" if in_folder or language != config.default_language else ""

    def is_ugly(self, page: Item) -> bool:
        setting = self._config.get("uglyurls", page.language)
        return flag(table(setting).get(permalinks.section_of(page), setting))

    def of_page(self, page: Item) -> str | None:
        """Whether it is built or not. None if only the build can tell."""
        if page not in self._known:
            try:
                self._known[page] = self._of_page(page)
            except Unknown:
                self._known[page] = None
        return self._known[page]

    def _of_page(self, page: Item) -> str:
        content, prefix = self._content, self.prefix(page.language)
        if not page.place:
            return prefix
        if own := string(content.setting(page, "url")):
            url = permalinks.expanded(content, page, own)
            is_file = "." in url and not url.endswith("/")
            prefix = prefix if self.is_multihost or not own.startswith("/") else ""
            return _clean(prefix + url + "/" * (not is_file)).removesuffix("index.html")
        keeps_case = flag(self._config.get("disablepathtolower"))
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
        places = (mount.place_of(path) for mount in self._content.mounts.of("static"))
        items = self._items.get(path, [])
        return [*(url for item in items for url in self.of_item(item)), *filter(None, places)]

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
            return [] if item.path.lower().endswith(SUFFIXES) else self._of_resource(item)
        is_shown = content.pages[item.language, item.key].path == item.path
        if not is_shown or content.why_unbuilt(item) or not content.is_rendered(item):
            return []
        url = self.of_page(item)
        urls = [] if url is None else [url]
        if item.path.endswith(HTML) and item.role is Role.SINGLE and not content.matter(item).block:
            urls.append(item.place + paths.suffix_of(item.path))  # it used to be copied
        if url and item.role is Role.BRANCH and self.is_ugly(item):
            urls.append(url.rstrip("/") + ".html")
        return urls

    def _of_resource(self, item: Item) -> list[str]:
        """It goes with the nearest page above it, and a bundle's translations may get copies."""
        content, urls = self._content, []
        for language in dict.fromkeys([item.language, *self._config.languages]):
            owner = content.above(item._replace(language=language))[0]
            url = None if content.why_unbuilt(owner) else self.of_page(owner)
            if url is not None and (language == item.language or self._gets_a_copy(owner, item)):
                rest = item.place.split("/")[len(owner.place.split("/")) if owner.place else 0 :]
                folder = url if url.endswith("/") else posixpath.splitext(url)[0] + "/"
                urls.append(_clean(folder + "/".join(rest)))
        return urls

    def _gets_a_copy(self, page: Item, resource: Item) -> bool:
        if page.role is not Role.LEAF:
            return False
        content = self._content
        original = content.pages.get((resource.language, page.key))
        if original is None or content.why_unbuilt(original) or self.is_multihost:
            return True
        goldmark = table(self._config.get("markup"), "goldmark")
        return flag(goldmark.get("duplicateresourcefiles")) or content.command.is_old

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
