"""The lenient names by which `ref`, `relref` and link render hooks find a page."""

import posixpath
import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Content, Item, Role, key_of
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.model.target import FileTarget


def bare(content: Content, stem: str) -> str:
    """A written name less what Hugo ignores: the suffix, the language and `/_index`."""
    folder, slash, name = stem.rpartition("/")
    if content.is_page_name(name):
        name = content.config.variants.split(name)[0]
    return folder + slash + ("." if name.lower() in ("index", "_index") else name)


def places(content: Content, stem: str, page: Item) -> Iterator[str]:
    """Where in the content a name may lead from a page, the likeliest first."""
    starts = []
    if not stem.startswith("/"):
        starts = [page.place if page.role is Role.BRANCH else paths.folder_of(page.place)]
        # From a leaf bundle a name starts beside the bundle; some releases also try inside it.
        is_file = content.is_page_name(stem)
        if page.role is Role.LEAF and is_file and stem.startswith("../"):
            starts = [page.place]
        elif page.role is Role.LEAF and (is_file or stem == "." or stem.startswith("..")):
            starts.append(page.place)
    if not stem.startswith("."):
        starts.append("")
    for start in starts:
        yield posixpath.normpath("/" + f"{start}/{bare(content, stem)}".lstrip("/"))[1:]


class PageNames:
    """As `ref` reads a name, in one variant of the site."""

    def __init__(self, build: Build, variant: Variant) -> None:
        self._build, self._variant = build, variant

    def accepts(self, path: str) -> bool:
        content = self._build.content
        item = content.by_path.get(path)
        if item is None or item.role is Role.RESOURCE:
            return False
        page = content.pages.get((self._variant, item.key))
        return page is not None and page.path == path and not content.why_unbuilt(page)

    def matches(self, build: Build, stem: str, page: str) -> list[Item]:
        """The page that it names; several if it is ambiguous, or one that is not built."""
        content = build.content
        origin = content.by_path.get(page)
        if origin is None:
            return []
        keys = map(key_of, places(content, stem, origin))
        pages = list(filter(None, (content.pages.get((self._variant, key)) for key in keys)))
        # A name with a suffix may also be a path on disk, from one mount into another.
        if content.is_page_name(stem) and not stem.startswith("/"):
            item = content.by_path.get(paths.join(paths.folder_of(page), stem) or "")
            twin = item and content.pages.get((self._variant, item.key))
            pages += [twin] if twin else []
        if first := next((one for one in pages if not content.why_unbuilt(one)), None):
            return [first]
        namesakes = self._namesakes(content, stem)
        built = [one for one in namesakes if not content.why_unbuilt(one)]
        return built or [*pages, *namesakes][:1]

    def _namesakes(self, content: Content, stem: str) -> list[Item]:
        if "/" in stem or stem.startswith("."):
            return []
        names = (bare(content, stem), content.config.variants.split(stem)[0])
        return next(filter(None, (content.named(name, self._variant) for name in names)), [])

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        build, stem = self._build.of(before), target.stem
        matches = self.matches(build, stem, page)
        if len(matches) == 1:
            return [matches[0].path]
        origin = build.content.by_path.get(page)
        if origin is None or before is not None:
            return []
        # No page answers, so say which files would, in case the build makes one of them.
        files = (
            f"{folder}{ending}".lstrip("/")
            for place in places(build.content, stem, origin)
            for folder in build.mounts.files_at("content", place, self._variant)[:1]
            for ending in (".md", "/_index.md", "/index.md")
        )
        return [file for file in dict.fromkeys(files) if not self.accepts(file)]

    def spell(self, target: FileTarget, path: str) -> str | None:
        content = self._build.content
        item, origin = content.by_path.get(path), content.by_path.get(target.page)
        if item is None or origin is None or not self.accepts(path):
            return None
        for stem in self._spellings(target, item, origin):
            if [page.path for page in self.matches(self._build, stem, target.page)] == [path]:
                return stem
        return None

    def _spellings(self, target: FileTarget, item: Item, origin: Item) -> list[str]:
        """Ways to name the item, those most like the old name first."""
        old, ending = target.stem, self._ending(target.stem, item)
        place = item.key if old.islower() and " " in item.place and " " not in old else item.place
        rooted = place + ending if place else ending.lstrip("/")
        if old.startswith("/"):
            return ["/" + rooted]
        starts = [paths.folder_of(origin.place), origin.place]
        if origin.role is Role.BRANCH or (origin.role is Role.LEAF and ending):
            starts.reverse()
        near = [_from(start, place, ending) for start in starts]
        if origin.role is Role.LEAF and not ending and "." in paths.name_of(place):
            near = [s for s in near if not s.startswith("..")]  # Hugo would see a suffix in `v1.2`
        if old.startswith("."):
            dot = "./" if old.startswith("./") else ""
            return [*(s if s.startswith(".") else dot + s for s in near), "/" + rooted]
        if "/" not in old:
            # With a final `/`, Hugo does not look for a name in other folders.
            anywhere = [] if target.tail.startswith("/") else [paths.name_of(place) + ending]
            return [*anywhere, *near, "/" + rooted]
        below = [stem for stem in near if not stem.startswith(".")]
        forms = sorted([rooted, *below], key=lambda stem: abs(stem.count("/") - old.count("/")))
        is_rooted = self._build.content.pages.get((self._variant, key_of(old.partition("/")[0])))
        return [*([rooted] if is_rooted else []), *forms, "/" + rooted]

    def _ending(self, old: str, item: Item) -> str:
        """What follows the place, if the author wrote a file's name."""
        content, name, own = self._build.content, paths.name_of(old), paths.name_of(item.path)
        is_index = paths.name_of(bare(content, old)) == "."
        if not (content.is_page_name(name) and content.is_page_name(own)):
            is_kept = is_index and name.endswith("index") and item.role is not Role.SINGLE
            return "/" + name if is_kept else ""
        stem = content.config.variants.split(own)[0]
        has_language = content.config.variants.split(name)[1]
        suffix = own.removeprefix(stem) if has_language else paths.suffix_of(own)
        return suffix if item.role is Role.SINGLE or not is_index else f"/{stem}{suffix}"


def _from(start: str, place: str, ending: str) -> str:
    if ending.startswith("."):  # the suffix needs the page's name before it
        folder = paths.relative(paths.folder_of(place), start)
        return f"{folder}/{paths.name_of(place)}{ending}".removeprefix("./")
    return (paths.relative(place, start) + ending).removeprefix("./")


class HookNames(PageNames):
    """A dead link may have worked as a name or as an address, and is mended as what it was."""

    _was_an_address = False

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        files, build = super().candidates(target, page, before), self._build.of(before)
        origin = build.content.by_path.get(page)
        url = build.addresses.url_from(origin, target.stem) if origin and before else None
        served = [] if url is None else build.addresses.by_url.get(url, [])
        if served and files in ([], served):
            self._was_an_address = True
        return files or served

    def spell(self, target: FileTarget, path: str) -> str | None:
        if self._was_an_address:
            return self._build.addresses.spell(target, path)
        return super().spell(target, path)


class FileLinks(PageNames):
    """As some render hook may read `[text](page.md)`: like `ref`, or as a path on disk."""

    def accepts(self, path: str) -> bool:
        return self._build.tree.exists(path)

    def _namesakes(self, content: Content, stem: str) -> list[Item]:
        return super()._namesakes(content, stem) if self._build.may_have_hook("link") else []

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        build, stem = self._build.of(before), target.stem
        if stem.startswith("/"):
            place = ("/" + stem.removeprefix(build.config.base_path).lstrip("/"))[1:]
            files = [
                *build.mounts.files_at("content", place, self._variant),
                *build.mounts.files_at("static", place),
                paths.join(build.config.home, place),
                paths.join("", place),
            ]
        else:
            files = [paths.join(paths.folder_of(page), stem)]
        pages = [item.path for item in self.matches(build, stem, page)[:1]]
        return list(dict.fromkeys(filter(None, [*files, *pages])))

    def spell(self, target: FileTarget, path: str) -> str | None:
        content = self._build.content
        item = content.by_path.get(path)
        if not content.is_page_name(path) or (item and item.variant != self._variant):
            return None
        if not target.is_absolute:
            is_bundle = re.match(r"_?index\.", paths.name_of(path))
            if not is_bundle or re.match(r"_?index\.", paths.name_of(target.stem)):
                return target._replace(path_rule=None).spell(path)
        elif path.startswith(target.stem[1:].partition("/")[0] + "/"):
            return "/" + path
        return super().spell(target, path)
