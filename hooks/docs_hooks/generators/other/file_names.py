"""The files that a path may name under a generator's conventions, and the way back to a path."""

import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.files import Files
from docs_hooks.generators.other.table import Start, Tool
from docs_hooks.markup.reference import Kind
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.paths import Paths

_WRITTEN = "md|markdown|mdx|mdoc|qmd|Rmd|ipynb|adoc|asciidoc|html"
_LINK_SUFFIX = deferred(rf"\.(?:{_WRITTEN})$")
# With any language, as in `steep.en-US.mdx`.
_PAGE_SUFFIX = deferred(
    rf"(\.[a-z]{{2}}(?:[-_][A-Za-z]{{2,4}})?)??\.(?:{_WRITTEN}|rst|apt|xml|fml|yml|astro|vue|[jt]sx?)"
    r"(?:\.vm)?$"
)
# Folders that are no part of a link's address.
_GROUP = deferred(r"(?:^|(?<=/))(?:\([^/]*\)|\[(?:lang|locale)\])/")
_LANGUAGE_FOLDER = deferred(r"/[a-z]{2}(?:-[A-Za-z]{2,4})?(?:/|$)")
_AT_ADDRESS = (Start.BELOW_ADDRESS, Start.BESIDE_ADDRESS)


def bare(name: str) -> str:
    """An address without what may be left out at either end."""
    return re.sub(r"(?:^|/)(?:index|README)$", "", _LINK_SUFFIX.sub("", name)).strip("/")


def language_of(path: str) -> str:
    """That which a page's name carries; "" for none, and for English, the usual default."""
    language = (match[1] or "") if (match := _PAGE_SUFFIX.search(path)) else ""
    return "" if language.startswith(".en") else language


class Layout:
    """A file's place is its path, less the folders that the generator does not publish."""

    def __init__(self, tool: Tool, home: str, source: str) -> None:
        self.tool, self.home, self.source = tool, home, source
        self.has_routes = Start.BELOW_ADDRESS in tool.starts  # links name addresses, not files
        self._indexes: dict[Paths, dict[str, list[str]]] = {}

    def place(self, path: str) -> str:
        if self.tool.merged and paths.is_within(path, self.source):
            top, _, rest = paths.below(path, self.source).partition("/")
            return paths.child(self.source, rest) if top in self.tool.merged else path
        return _GROUP.sub("", path) if self.has_routes else path

    def stem(self, page: str) -> str:
        return _PAGE_SUFFIX.sub("", self.place(page))

    def is_index(self, page: str) -> bool:
        return re.search(self.tool.index_pages, "/" + self.stem(page)) is not None

    def address(self, page: str) -> str:
        return paths.folder_of(self.stem(page)) if self.is_index(page) else self.stem(page)

    def slug(self, address: str) -> str:
        if not (self.tool.makes_slugs and paths.is_within(address, self.source)):
            return address
        rest = address[len(self.source) :]
        return self.source + re.sub(r"[^\w/-]", "", rest.lower().replace(" ", "-"))

    def _names(self, path: str) -> Iterator[str]:
        """`a.html` stands for a link to `a` with any suffix of a page."""
        yield self.place(path).removesuffix(".vm")
        if _PAGE_SUFFIX.search(path):
            stem, address = self.stem(path), self.address(path)
            yield from (stem, stem + ".html", address, self.place(path).rpartition(".")[0])
            if self.has_routes or self.is_index(path):
                yield address + "/"
            if self.is_index(path):
                yield paths.child(address, "index.html")
            if self.tool.makes_slugs:
                yield from (self.slug(address) + end for end in ("", "/"))

    def files_at(self, tree: Paths, path: str, *, is_folder: bool) -> list[str]:
        if tree.has_file(path) and not is_folder:
            return [path]
        if tree not in self._indexes:
            index = self._indexes[tree] = {}
            for file in tree.walk(self.home):
                for name in set(self._names(file)):
                    index.setdefault(name, []).append(file)
        name = _LINK_SUFFIX.sub(".html", self.place(path)) + "/" * is_folder
        return self._indexes[tree].get(name, [])

    def falls_back(self, tree: Paths, path: str) -> bool:
        """Whether the site shows the original where that translation is missing."""
        originals = (_LANGUAGE_FOLDER.sub(new, path, count=1) for new in ("/", "/en/"))
        files = (self.files_at(tree, it, is_folder=False) for it in originals if it != path)
        return self.tool.has_fallback_pages and any(files)

    def roots(self, page: str) -> Iterator[str]:
        """The folders that `/` may stand for, the outermost first."""
        above = [it for it in paths.ancestors(self.place(page)) if paths.is_within(it, self.home)]
        for folder in [self.home] if self.tool.moves_root else reversed(above):
            yield from (folder, *(paths.child(folder, name) for name in self.tool.roots))


class FileNames:
    """The rule for one reference. It notes where that started before, to spell a new one alike."""

    def __init__(self, layout: Layout, tree: Paths, roots: list[str]) -> None:
        self._layout, self._tree, self._roots = layout, tree, roots
        self._earlier_start: Start | str | None = None

    def starts(self, target: FileTarget, page: str) -> dict[Start | str, str]:
        """Each folder, under a name that stays the same when the page moves."""
        layout = self._layout
        if self._roots or target.is_absolute:
            return {root: root for root in self._roots or layout.roots(page)}
        is_link = target.ref.kind in (Kind.LINK, Kind.HYPERLINK)
        is_address = is_link and paths.suffix_of(target.stem) not in (".md", ".mdx")
        starts: dict[Start | str, str] = {}
        for start in layout.tool.starts if is_link else (Start.FILE, *layout.tool.starts):
            if start is Start.FILE:
                is_placed = is_address or layout.tool.merged
                starts[start] = paths.folder_of(layout.place(page) if is_placed else page)
            elif start is Start.ROOT and not target.stem.startswith("."):
                starts |= {root: root for root in layout.roots(page)}
            elif start in _AT_ADDRESS and is_address:
                own = layout.address(page)
                starts[start] = own if start is Start.BELOW_ADDRESS else paths.folder_of(own)
        return starts

    def locations(self, target: FileTarget, page: str) -> Iterator[tuple[Start | str, str]]:
        for start, folder in self.starts(target, page).items():
            if (path := paths.join(folder, target.stem)) is not None:
                yield start, path

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        """The files at the first start that has any; failing that, the likeliest path."""
        tree, is_folder = before.tree if before else self._tree, target.stem.endswith("/")
        locations = list(self.locations(target, page))
        for start, path in locations:
            if files := self._layout.files_at(tree, path, is_folder=is_folder):
                if before and self._earlier_start is None:
                    self._earlier_start = start
                return files
        return [path for _, path in locations[:1]]

    def spell(self, target: FileTarget, path: str) -> str | None:
        start = self._earlier_start
        folder = None if start is None else self.starts(target, target.page).get(start)
        if folder is None:
            return None
        name = self._as_written(target, path)
        if isinstance(start, str) and not paths.is_within(name.rstrip("/"), folder):
            return None
        stem = paths.relative(name, folder) + "/" * name.endswith("/")
        if target.is_absolute:
            stem = "/" + stem.removeprefix("./")
        elif target.stem.startswith(".") and not stem.startswith("."):
            stem = "./" + stem
        return stem if path in target._replace(stem=stem).candidates() else None

    def _as_written(self, target: FileTarget, path: str) -> str:
        """The file's path with the kind of ending that the reference had."""
        layout, suffix = self._layout, paths.suffix_of(target.stem)
        if suffix == ".html":
            return layout.stem(path) + suffix
        if (suffix and path.lower().endswith(suffix)) or _LINK_SUFFIX.search(target.stem):
            return layout.place(path) if layout.tool.merged else path
        if layout.has_routes:
            return layout.slug(layout.address(path)) + "/" * target.stem.endswith("/")
        return layout.address(path) + "/" if layout.is_index(path) else layout.stem(path)
