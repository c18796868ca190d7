"""A link in a book, which names a chapter by the file that mdBook writes for it."""

import posixpath

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.model.target import FileTarget

_PAGE_SUFFIXES = (".md", ".html")
_INDEXES = ("index.md", "README.md", "readme.md", "Readme.md")


def is_readme(chapter: str) -> bool:
    return posixpath.splitext(paths.name_of(chapter))[0].lower() == "readme"


def built_stem(chapter: str) -> str:
    """`a/index` for `a/README.md`."""
    if is_readme(chapter):
        return paths.child(paths.folder_of(chapter), "index")
    return posixpath.splitext(chapter)[0]


def as_html(address: str) -> str:
    """mdBook does this to every link, without looking for the file."""
    return address.removesuffix(".md") + ".html" if address.endswith(".md") else address


def _sources(stem: str) -> list[str]:
    folder, _, name = stem.rpartition("/")
    if name == "index":
        return [paths.child(folder, index) for index in _INDEXES]
    return [] if is_readme(stem) else [stem + ".md"]


class BuiltNames:
    """A path rule: `a.md`, `a.html` and `a` name a.md; `a/` and `a/index.md` name a's README."""

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        location = target.location(page)
        if location is None:
            return []
        stem, suffix = posixpath.splitext(location)
        index = [*_sources(paths.child(location, "index")), paths.child(location, "index.html")]
        if names_a_folder(target):
            return index
        if suffix in _PAGE_SUFFIXES:
            return [*_sources(stem), stem + ".html"]
        return [location, *_sources(location), *index]

    def spell(self, target: FileTarget, path: str) -> str | None:
        suffix, name = paths.suffix_of(target.stem), path
        if path.endswith(".md") and suffix in _PAGE_SUFFIXES:
            name = built_stem(path) + suffix
        elif path.endswith(_PAGE_SUFFIXES) and suffix not in _PAGE_SUFFIXES:
            name = built_stem(path)
            name = paths.folder_of(name) if paths.name_of(name) == "index" else name
        stem = paths.relative(name, target.start(target.page))
        stem = "./" * (target.stem.startswith("./") and not stem.startswith(".")) + stem
        is_right = target.accepts(path) and path in target._replace(stem=stem).candidates()
        return stem if is_right else None


def names_a_folder(target: FileTarget) -> bool:
    return target.tail.startswith("/") or paths.name_of(target.stem) in (".", "..")
