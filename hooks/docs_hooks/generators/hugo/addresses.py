"""Where Hugo publishes each page and file. Addresses start at the site's root."""

import posixpath
from functools import cache, cached_property
from itertools import filterfalse

from docs_hooks.base import paths
from docs_hooks.generators.hugo import permalinks
from docs_hooks.generators.hugo.config import HTML
from docs_hooks.generators.hugo.content import Content, Item, Role
from docs_hooks.generators.hugo.permalinks import sanitized
from docs_hooks.generators.hugo.syntax import is_on
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.model.target import FileTarget


class Addresses:
    def __init__(self, content: Content) -> None:
        self._content, self._config = content, content.config
        self._variants = content.config.variants
        self.of_page = cache(self._of_page)

    def is_ugly(self, page: Item) -> bool:
        setting = self._config.get("uglyurls", page.language)
        return is_on(setting[permalinks.section_of(page)] or setting)

    @cached_property
    def are_partly_unknown(self) -> bool:
        return None in map(self.of_page, self._content.pages.values())

    def _of_page(self, page: Item) -> str | None:
        """Whether it is built or not. None if only the build can tell."""
        content, prefix = self._content, self._variants.prefix(page.variant)
        if not page.place:
            return prefix
        own = content.settings(page)["url"].string()
        place: str | None = page.place if self._config.is_on("disablepathtolower") else page.key
        if pattern := own or permalinks.pattern_for(content, page):
            place = permalinks.expanded(content, page, pattern)
        elif page.role is not Role.BRANCH and (slug := permalinks.slug_of(content, page)):
            place = paths.child(paths.folder_of(page.place), slug)
        if place is None:
            return None
        if own:
            is_file = "." in place and not place.endswith("/")
            prefix = prefix if self._variants.is_multihost or not own.startswith("/") else ""
            return _clean(prefix + place + "/" * (not is_file)).removesuffix("index.html")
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
        if is_html and not content.probes.outline(item.path).front_matter:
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
            if url is not None and (variant == item.variant or owner.role is Role.LEAF):
                rest = item.place.split("/")[len(owner.place.split("/")) if owner.place else 0 :]
                folder = url if url.endswith("/") else posixpath.splitext(url)[0] + "/"
                urls.append(_clean(folder + "/".join(rest)))
        return urls

    @cached_property
    def by_url(self) -> dict[str, list[str]]:
        """The pages and resources at each address, which has no final `/`."""
        index: dict[str, list[str]] = {}
        for item in (item for items in self._items.values() for item in items):
            for url in self.of_item(item):
                index.setdefault(url.rstrip("/"), []).append(item.path)
        return index

    def plain_files_at(self, url: str, variant: Variant) -> list[str]:
        """The static files and resources that may be at an address, tracked or not."""
        content, variants = self._content, self._variants
        variant = variant if variants.is_multihost else variants.at(url)
        inside = url.removeprefix(variants.prefix(variant))
        files = content.mounts.files_at("static", inside if variants.is_multihost else url)
        # Some releases copy a file that is in no bundle to its own path, whatever its page's is.
        for file in content.mounts.files_at("content", inside):
            if file not in content.by_path or content.by_path[file].variant == variant:
                files.append(file)
        if any(map(content.tree.has_file, files)):
            return files
        return [*filterfalse(content.is_page_name, self.by_url.get(url, ())), *files]

    def url_from(self, page: Item, stem: str) -> str | None:
        """Where a browser goes, from the site's root; None if it is unknown or outside the site."""
        base = self._config.base_path
        if stem.startswith("/"):
            # `canonifyURLs`, or the address at which it is in fact published, may supply the base.
            return paths.join("", stem.removeprefix(base))
        if (own := self.of_page(page)) is None:
            return None
        whole = posixpath.normpath(base + own[: own.rfind("/") + 1] + stem)
        return whole.removeprefix(base) if whole.startswith(base) else None

    def spell(self, target: FileTarget, path: str) -> str | None:
        """The file's address, written as the target's was and without a final `/`."""
        url, old, base = next(iter(self.of_file(path)), None), target.stem, self._config.base_path
        page = self._content.by_path.get(target.page)
        own = page and self.of_page(page)
        if url is not None and target.is_absolute:
            return (base if old.startswith(base) else "/") + url.rstrip("/")
        if url is None or own is None:
            return None
        stem = paths.relative(url, paths.folder_of(own))
        return "./" + stem if old.startswith("./") and stem[0] != "." else stem


def _clean(url: str) -> str:
    path = posixpath.normpath("/" + url.lstrip("/"))[1:]
    return path + "/" * bool(path and url.endswith("/"))
