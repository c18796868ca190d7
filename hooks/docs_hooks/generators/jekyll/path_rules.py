"""From what a tag or an address says to a file, where that is more than joining two paths."""

import posixpath
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.jekyll.config import POSTS
from docs_hooks.generators.jekyll.entries import DATED
from docs_hooks.generators.jekyll.permalinks import static_url
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.paths import Paths


def included_file(sources: Sources, page: str, ref: Ref) -> FileTarget | None:
    if ref.options["tag"] != "include_relative":
        return _inside(sources.includes_dir, page, ref, sources.tree.has_file)
    if sources.is_template(page):
        return None  # it starts at whichever page is being rendered
    target = _inside(paths.folder_of(page), page, ref, sources.tree.has_file)
    return target._replace(start=paths.folder_of)


def linked_file(sources: Sources, page: str, ref: Ref) -> FileTarget:
    name = ref.target.removeprefix("/")
    # Jekyll compares the text with each file's own path, so `./a.md` names nothing.
    is_exact = paths.join("", name) == name
    is_collected = sources.collection_of(paths.child(sources.collections_dir, name))
    folder = sources.collections_dir if is_collected else sources.source
    return _inside(folder, page, ref, lambda path: is_exact and sources.is_built(path))


def _inside(folder: str, page: str, ref: Ref, test: Callable[[str], bool]) -> FileTarget:
    """A tag's file, which may not lie outside `folder`."""

    def accepts(path: str) -> bool:
        return paths.is_within(path, folder) and test(path)

    return FileTarget(ref, page, folder, ref.target, accepts, start=lambda _: folder)


class ServedFiles(NamedTuple):
    """A path is an address, so in a collection it follows that collection's permalink."""

    sources: Sources

    def _place(self, path: str) -> str:
        """Where in the source folder a file would lie, were it served under its own name."""
        sources, entry = self.sources, self.sources.entry(path)
        return paths.child(sources.source, static_url(sources.config, entry)) if entry else path

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        tree, place = before.tree if before else self.sources.tree, target.location(page)
        if place is None or place in tree.entries:
            return [] if place is None else [place]
        namesakes = tree.by_name.get(paths.name_of(place), ())
        return [it for it in namesakes if "/_" in f"/{it}" and self._place(it) == place] or [place]

    def spell(self, target: FileTarget, path: str) -> str | None:
        plain = target._replace(path_rule=None, accepts=lambda _: target.accepts(path))
        return plain.spell(self._place(path))


class SourceOrAddress(NamedTuple):
    """jekyll-relative-links makes a path from the source file work, as well as an address."""

    sources: Sources
    as_address: FileTarget

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        as_source = target._replace(path_rule=None).candidates(page)
        return as_source + (self.as_address.candidates(page, before) if before else [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        if self.sources.collection_of(path) and not self.sources.is_markdown(path):
            return self.as_address.spell(path)  # the plugin does not know such a file
        return target._replace(path_rule=None).spell(path)


class PostNames:
    """`post_url` takes a path without `_posts` and the suffix, or else any post's day and slug."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        sources = self._sources
        folder, name = posixpath.split(target.stem.removeprefix("/"))
        stems = dict.fromkeys([f"_posts/{folder}/{name}", f"{folder}/_posts/{name}"])
        places = (paths.join(sources.collections_dir, stem.lstrip("/")) for stem in stems)
        exact = [place + suffix for place in filter(None, places) for suffix in sources.suffixes]
        if any(map(before.tree.has_file if before else sources.is_built, exact)):
            return exact
        key = _day_and_slug(name + ".md")
        if before:
            return exact + [post for post in self._posts(before.tree) if _day_and_slug(post) == key]
        return exact + self._by_front_matter.get(key, [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        name = paths.below(posixpath.splitext(path)[0], self._sources.collections_dir)
        stems = ("/" + name).replace("/_posts/", "/", 1)[1:], paths.name_of(name)
        right = (stem for stem in stems if path in target._replace(stem=stem).candidates())
        return next(right, None) if target.accepts(path) else None

    def _posts(self, tree: Paths) -> list[str]:
        files = (path for path in tree.walk(self._sources.source) if "_posts/" in path)
        return [path for path in files if self._sources.collection_of(path) == POSTS]

    @cached_property
    def _by_front_matter(self) -> dict[str, list[str]]:
        sources = self._sources
        return {
            f"{time.year}-{time.month}-{time.day}-{document.slug}": [path]
            for path in filter(sources.is_built, self._posts(sources.tree))
            if (document := sources.document(path))
            for time in document.times()
        }


def _day_and_slug(path: str) -> str:
    dated = DATED.fullmatch(paths.name_of(path))
    return "-".join([*(str(int(n)) for n in dated[1].split("-")), dated[2]]) if dated else path
