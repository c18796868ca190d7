"""Where Jekyll names a file by something other than its path."""

import posixpath
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.facts.files import Files
from docs_hooks.generators.jekyll import permalinks
from docs_hooks.generators.jekyll.config import POSTS
from docs_hooks.generators.jekyll.entries import DATED
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.paths import Paths


class ServedFiles:
    """A path is an address, so in a collection it follows that collection's permalink."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_tree: dict[Paths, dict[str, str]] = {}

    def _place(self, path: str) -> str:
        """Where in the source folder a file would lie, were it served under its own name."""
        sources, entry = self._sources, self._sources.entry(path)
        if entry is None:
            return path
        return paths.child(sources.source, permalinks.static_url(sources.config, entry))

    def _collected(self, tree: Paths) -> dict[str, str]:
        if tree not in self._by_tree:
            sources = self._sources
            folders = (
                paths.child(sources.collections_dir, "_" + c) for c in sources.config.collections
            )
            files = (path for folder in folders for path in tree.under(folder))
            copied = (path for path in files if not path.endswith(sources.suffixes))
            self._by_tree[tree] = {self._place(path): path for path in copied}
        return self._by_tree[tree]

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        collected = self._collected(before.tree if before else self._sources.tree)
        place = target.location(page)
        return [] if place is None else [collected.get(place, place)]

    def spell(self, target: FileTarget, path: str) -> str | None:
        plain = target._replace(path_rule=None, accepts=lambda _: target.accepts(path))
        return plain.spell(self._place(path))


class SourceOrAddress:
    """jekyll-relative-links makes a path from the source file work, as well as an address."""

    def __init__(self, sources: Sources, as_address: FileTarget) -> None:
        self._sources, self._as_address = sources, as_address

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        as_source = target._replace(path_rule=None).candidates(page)
        return as_source + (self._as_address.candidates(page, before) if before else [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        entry = self._sources.entry(path)
        if entry and entry.collection and not self._sources.is_markdown(path):
            return self._as_address.spell(path)  # the plugin does not know such a file
        return target._replace(path_rule=None).spell(path)


class PostNames:
    """`post_url` takes a path without `_posts` and the suffix, or else any post's day and slug."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_tree: dict[Paths, dict[str, list[str]]] = {}

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        sources = self._sources
        folder, name = posixpath.split(target.stem.removeprefix("/"))
        stems = dict.fromkeys([f"_posts/{folder}/{name}", f"{folder}/_posts/{name}"])
        places = (paths.join(sources.collections_dir, stem.lstrip("/")) for stem in stems)
        exact = [place + suffix for place in filter(None, places) for suffix in sources.suffixes]
        if any(map(before.tree.has_file if before else sources.is_built, exact)):
            return exact
        key = _day_and_slug(name + ".md")
        return exact + (self._posts(before.tree) if before else self._by_front_matter).get(key, [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        name = paths.below(posixpath.splitext(path)[0], self._sources.collections_dir)
        stems = ("/" + name).replace("/_posts/", "/", 1)[1:], paths.name_of(name)
        right = (stem for stem in stems if path in target._replace(stem=stem).candidates())
        return next(right, None) if target.accepts(path) else None

    def _posts(self, tree: Paths) -> dict[str, list[str]]:
        if tree not in self._by_tree:
            sources = self._sources
            files = (path for path in tree.walk(sources.source) if "_posts/" in path)
            posts = (p for p in files if (entry := sources.entry(p)) and entry.collection == POSTS)
            self._by_tree[tree] = paths.grouped(posts, lambda p: _day_and_slug(paths.name_of(p)))
        return self._by_tree[tree]

    @cached_property
    def _by_front_matter(self) -> dict[str, list[str]]:
        sources = self._sources
        posts = (
            p for group in self._posts(sources.tree).values() for p in group if sources.is_built(p)
        )
        return {
            f"{time.year}-{time.month}-{time.day}-{document.slug}": [path]
            for path in posts
            if (document := sources.document(path))
            for time in document.times()
        }


def _day_and_slug(name: str) -> str:
    dated = DATED.fullmatch(name)
    return "-".join([*(str(int(n)) for n in dated[1].split("-")), dated[2]]) if dated else name
