"""Where Jekyll names a file by something other than its path."""

import posixpath
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import permalinks
from docs_hooks.generators.jekyll.config import POSTS
from docs_hooks.generators.jekyll.entries import DATED
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.model.target import FileTarget
from docs_hooks.repo.tree import Tree


class ServedFiles:
    """A path is an address, so in a collection it follows that collection's permalink."""

    def __init__(self, site: JekyllFiles) -> None:
        self._site = site
        self._by_tree: dict[Tree, dict[str, str]] = {}

    def _place(self, path: str) -> str:
        """Where in the source folder a file would lie, were it served under its own name."""
        site, entry = self._site, self._site.entry(path)
        if entry is None:
            return path
        return paths.child(site.source, permalinks.static_url(site.options, entry))

    def _collected(self, tree: Tree) -> dict[str, str]:
        if tree not in self._by_tree:
            site = self._site
            folders = (paths.child(site.collections_dir, "_" + c) for c in site.options.collections)
            files = (path for folder in folders for path in tree.under(folder))
            copied = (path for path in files if not path.endswith(site.suffixes))
            self._by_tree[tree] = {self._place(path): path for path in copied}
        return self._by_tree[tree]

    def candidates(self, target: FileTarget, page: str, tree: Tree | None) -> list[str]:
        collected, place = self._collected(tree or self._site.tree), target.location(page)
        return [] if place is None else [collected.get(place, place)]

    def spell(self, target: FileTarget, path: str) -> str | None:
        plain = target._replace(naming=None, accepts=lambda _: target.accepts(path))
        return plain.spell(self._place(path))


class SourceOrAddress:
    """jekyll-relative-links makes a path from the source file work, as well as an address."""

    def __init__(self, site: JekyllFiles, as_address: FileTarget) -> None:
        self._site, self._as_address = site, as_address

    def candidates(self, target: FileTarget, page: str, tree: Tree | None) -> list[str]:
        as_source = target._replace(naming=None).candidates(page)
        return as_source + (self._as_address.candidates(page, tree) if tree else [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        entry = self._site.entry(path)
        if entry and entry.collection and not self._site.is_markdown(path):
            return self._as_address.spell(path)  # the plugin does not know such a file
        return target._replace(naming=None).spell(path)


class PostNames:
    """`post_url` takes a path without `_posts` and the suffix, or else any post's day and slug."""

    def __init__(self, site: JekyllFiles) -> None:
        self._site = site
        self._by_tree: dict[Tree, dict[str, list[str]]] = {}

    def candidates(self, target: FileTarget, page: str, tree: Tree | None) -> list[str]:
        site = self._site
        folder, name = posixpath.split(target.stem.removeprefix("/"))
        stems = dict.fromkeys([f"_posts/{folder}/{name}", f"{folder}/_posts/{name}"])
        places = (paths.join(site.collections_dir, stem.lstrip("/")) for stem in stems)
        exact = [place + suffix for place in filter(None, places) for suffix in site.suffixes]
        if any(map(tree.has_file if tree else site.is_built, exact)):
            return exact
        key = _day_and_slug(name + ".md")
        return exact + (self._posts(tree) if tree else self._by_front_matter).get(key, [])

    def spell(self, target: FileTarget, path: str) -> str | None:
        name = paths.below(posixpath.splitext(path)[0], self._site.collections_dir)
        stems = ("/" + name).replace("/_posts/", "/", 1)[1:], paths.name_of(name)
        right = (stem for stem in stems if path in target._replace(stem=stem).candidates())
        return next(right, None) if target.accepts(path) else None

    def _posts(self, tree: Tree) -> dict[str, list[str]]:
        if tree not in self._by_tree:
            site = self._site
            files = (path for path in tree.walk(site.source) if "_posts/" in path)
            posts = (p for p in files if (entry := site.entry(p)) and entry.collection == POSTS)
            self._by_tree[tree] = paths.grouped(posts, lambda p: _day_and_slug(paths.name_of(p)))
        return self._by_tree[tree]

    @cached_property
    def _by_front_matter(self) -> dict[str, list[str]]:
        site = self._site
        posts = (p for group in self._posts(site.tree).values() for p in group if site.is_built(p))
        return {
            f"{time.year}-{time.month}-{time.day}-{document.slug}": [path]
            for path in posts
            if (document := site.document(path))
            for time in document.times()
        }


def _day_and_slug(name: str) -> str:
    dated = DATED.fullmatch(name)
    return "-".join([*(str(int(n)) for n in dated[1].split("-")), dated[2]]) if dated else name
