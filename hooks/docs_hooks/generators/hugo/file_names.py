"""The files that an image's address may stand for: static ones, resources and assets."""

import posixpath

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.model.target import FileTarget


def url_from(build: Build, stem: str, page: Item) -> str | None:
    """Where a browser goes, from the site's root; None if it is unknown or outside the site."""
    if stem.startswith("/"):
        # `canonifyURLs`, or the address at which it is in fact published, may supply the base.
        return paths.join("", stem.removeprefix(build.base_path))
    own = build.addresses.of_page(page)
    if own is None:
        return None
    whole = posixpath.normpath(build.base_path + own[: own.rfind("/") + 1] + stem)
    return whole.removeprefix(build.base_path) if whole.startswith(build.base_path) else None


def address_for(build: Build, target: FileTarget, path: str) -> str | None:
    """The file's address, written as the target's was and without a final `/`."""
    url, old = next(iter(build.addresses.of_file(path)), None), target.stem
    page = build.content.by_path.get(target.page)
    own = page and build.addresses.of_page(page)
    if url is not None and target.is_absolute:
        return (build.base_path if old.startswith(build.base_path) else "/") + url.rstrip("/")
    if url is None or own is None:
        return None
    stem = paths.relative(url, paths.folder_of(own))
    return "./" + stem if old.startswith("./") and stem[0] != "." else stem


def files_at(build: Build, url: str, variant: Variant) -> list[str]:
    variants, mounts = build.variants, build.mounts
    if not variants.is_multihost:
        variant = variants.at(url)
    inside = url.removeprefix(variants.prefix(variant))
    static = mounts.files_at("static", inside if variants.is_multihost else url)
    if any(map(build.tree.has_file, static)):
        return static
    # Some releases copy a file that is in no bundle to its own path, whatever its page's is.
    files = mounts.files_at("content", inside)
    items = filter(None, map(build.content.by_path.get, files))
    foreign = {item.path for item in items if item.variant != variant}
    return [
        *build.addresses.resources_at(url),
        *static,
        *(file for file in files if file not in foreign),
    ]


def _starts_at_the_root(build: Build, stem: str, path: str) -> bool:
    """A static file is hardly ever below a page's address, so `img/a.png` did not start there."""
    is_static = any(mount.place_of(path) for mount in build.mounts.of("static"))
    return is_static and "/" in stem and not stem.startswith((".", "/"))


class FileNames:
    """With `has_hook`, a template looks among the page's resources and the assets first."""

    def __init__(self, build: Build, *, has_hook: bool) -> None:
        self._build, self._has_hook = build, has_hook

    def accepts(self, path: str) -> bool:
        return self._build.tree.has_file(path)

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        build, stem = self._build.of(before), target.stem
        item = build.content.by_path.get(page)
        if item is None:
            return []
        url = url_from(build, stem, item)
        files = [] if url is None else files_at(build, url, item.variant)
        if url and not target.is_absolute and item.role is not Role.SINGLE and ".." not in stem:
            files = [*self.beside(stem, item), *files]
        if "argument" in target.ref.options:  # many shortcodes put the site's root before it
            files += files_at(build, paths.join("", stem) or "", item.variant)
        if self._has_hook or before is not None:
            files += [*self.beside(stem, item), *self.in_assets(stem)]
        return list(dict.fromkeys(files))

    def beside(self, stem: str, page: Item) -> list[str]:
        """Starting at the page's file, or at a translation's."""
        if stem.startswith("/"):
            return []
        folder = paths.folder_of(page.place) if page.role is Role.SINGLE else page.place
        place = paths.join(folder, stem)
        files = [paths.join(paths.folder_of(page.path), stem)]
        files += [] if place is None else self._build.content.folders_at(place, page.variant)
        name, _, suffix = (files[0] or "").rpartition(".")
        translated = f"{name}.{page.language}.{suffix}"
        return [*filter(None, files), *filter(self.accepts, [translated])]

    def in_assets(self, stem: str) -> list[str]:
        return self._build.mounts.files_at("assets", paths.join("", stem) or "")

    def spell(self, target: FileTarget, path: str) -> str | None:
        build, old = self._build, target.stem
        page = build.content.by_path.get(target.page)
        if page is None or not self.accepts(path):
            return None
        # Such an address cannot have worked from the page's own: a hook read it as a path.
        is_below = page.role is Role.SINGLE and not old.startswith("..")
        is_path = "static/" in old or (is_below and path in build.content.by_path)
        if is_path and not target.is_absolute and build.may_have_hook("image"):
            return target._replace(path_rule=None).spell(path)
        if "argument" in target.ref.options and _starts_at_the_root(build, old, path):
            return next(iter(build.addresses.of_file(path)), None)
        places = filter(None, (mount.place_of(path) for mount in build.mounts.of("assets")))
        assets = ("/" * target.is_absolute + place for place in places)
        return address_for(build, target, path) or next(assets, None)
