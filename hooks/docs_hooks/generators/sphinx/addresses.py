"""Where Sphinx's HTML builders put each page and file."""

from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.sources import Sources

_IMAGES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")


class Addresses:
    def __init__(self, site: Sources) -> None:
        self._site = site

    @cached_property
    def copied_folders(self) -> dict[str, str]:
        """Each file or folder that is copied as it is, with the address of what it holds."""
        site, copied = self._site, {}
        for setting, address in (("html_extra_path", ""), ("html_static_path", "_static/")):
            for name in site.conf.strings(setting).possible:
                if path := paths.join(paths.folder_of(site.config), name):
                    copied[path] = address
        return copied

    def files(self) -> Iterator[str]:
        tree = self._site.tree
        yield from tree.walk(self._site.source)
        for path in self.copied_folders:
            yield from [path] if tree.has_file(path) else tree.walk(path)

    def urls_of(self, path: str) -> list[str]:
        """A page's under `html` and under `dirhtml`, as conf.py does not name the builder."""
        site = self._site
        if site.is_document(path):
            name = site.name_of(path)
            is_index = paths.name_of(name) == "index"
            return [name + ".html"] if is_index else [name + ".html", name + "/"]
        urls = [
            address + (paths.below(path, folder) or paths.name_of(path))
            for folder, address in self.copied_folders.items()
            if paths.is_within(path, folder)
        ]
        is_image = path.lower().endswith(_IMAGES)
        return urls + ["_images/" + paths.name_of(path)] * is_image
