"""The files that an image's address, or a path that a template is given, may stand for."""

import re
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role
from docs_hooks.markup.reference import Ref
from docs_hooks.model.statements import IMAGE_KINDS
from docs_hooks.model.target import FileTarget, url_target


class Start(NamedTuple):
    """Where a template may start a path."""

    component: str  # "" for the disk
    is_near: bool = False  # in the page's folder, or else at the top

    def folder(self, build: Build, page: Item) -> str:
        if not self.is_near:
            return "" if self.component else build.config.home
        if not self.component:
            return paths.folder_of(page.path)
        return paths.folder_of(page.place) if page.role is Role.SINGLE else page.place

    def files(self, build: Build, stem: str, page: Item) -> list[str]:
        """A bundle's own resources are found after a `/` too, and with its language in the name."""
        place = paths.join(self.folder(build, page), stem)
        if place is None or (self.is_near and stem.startswith("/") and page.role is Role.SINGLE):
            return []
        if self.component:
            return build.mounts.files_at(self.component, place, page.variant)
        name, _, suffix = place.rpartition(".")
        return [place, *filter(build.tree.has_file, [f"{name}.{page.language}.{suffix}"])]

    def spell(self, build: Build, path: str, page: Item, old: str) -> str | None:
        lead = next(filter(old.startswith, ("/", "./")), "")
        for place in build.mounts.places_of(self.component, path) if self.component else [path]:
            stem = paths.relative(place, self.folder(build, page))
            return stem if stem.startswith("..") else lead + stem
        return None


NEAR, ASSETS = (Start("", is_near=True), Start("content", is_near=True)), Start("assets")
ANYWHERE = (*NEAR, Start("content"), Start(""), ASSETS, Start("static"))


def read_target(build: Build, page: str, ref: Ref) -> FileTarget | None:
    """The file that a shortcode such as `include` reads."""
    target = url_target(ref, page, build.config.home, build.tree.has_file)
    if not (target and build.templates.reads(ref.options["tag"])):
        return None
    ending = "" if paths.suffix_of(target.stem) else ".md"
    return target._replace(endings=(ending,), path_rule=FileNames(build, ANYWHERE))


class FileNames:
    """The rule for one reference. It notes where that started before, to spell a new one alike."""

    def __init__(self, build: Build, starts: tuple[Start, ...]) -> None:
        self._build, self._starts = build, starts
        self._earlier_start: Start | None = None  # None for the page's address

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        build, stem = self._build.of(before), target.stem + target.endings[0]
        item = build.content.by_path.get(page)
        if item is None:
            return []
        url = build.addresses.url_from(item, stem) if target.ref.kind in IMAGE_KINDS else None
        found: dict[str, Start | None] = {}
        if url is not None:
            found = dict.fromkeys(build.addresses.plain_files_at(url, item.variant))
        for start in (*self._starts, *NEAR) if before else self._starts:
            for file in start.files(build, stem, item):
                found.setdefault(file, start)
        if before and self._starts and (first := next(filter(build.tree.has_file, found), None)):
            self._earlier_start = found[first]
        return list(found)

    def spell(self, target: FileTarget, path: str) -> str | None:
        build, old, ending = self._build, target.stem, target.endings[0]
        page = build.content.by_path.get(target.page)
        if page is None or not (build.tree.has_file(path) and path.endswith(ending)):
            return None
        stems = {it: it.spell(build, path, page, old) for it in (*NEAR, ASSETS, *self._starts)}
        # A path that begins as the old one did shows where that one started, too.
        first = re.match(r"[./]*[^/]+/", old)
        alike = (stem for stem in stems.values() if first and stem and stem.startswith(first[0]))
        stem = self._earlier_start and stems[self._earlier_start]
        if target.ref.kind in IMAGE_KINDS:
            return stem or build.addresses.spell(target, path) or stems[ASSETS]
        stem = stem or next(alike, None)
        return stem and stem.removesuffix(ending)
