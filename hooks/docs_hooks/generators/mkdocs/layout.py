"""A site's files under the names that MkDocs knows them by: their paths from `docs_dir`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple
from unicodedata import normalize

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern, git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.facts.files import Files
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.languages import Languages
from docs_hooks.markup.values import ABSENT

MARKDOWN = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
INDEXES = ("index.md", "README.md")
INCLUDE_ENTRY = deferred(r"[!*]include ")


class Mount(NamedTuple):
    """A folder of sources, and where it lies in the site. The monorepo plugin adds further ones."""

    source: str
    alias: str
    options: Config


class Layout:
    def __init__(self, files: Files, options: Config, source: str, excludes: Sequence[str]) -> None:
        self._tree, self._options, self._source = files.tree, options, source
        self._prefix = paths.child(source, "")
        self._own_excludes = [*options.lines("exclude_docs"), *excludes]
        self.excludes = [".*", "/templates/", *self._own_excludes]
        self.languages = Languages(options.plugin("i18n"))
        self.mounts = [Mount(source, "", options), *self._included_sites(files)]
        self._by_source = {mount.source: mount for mount in reversed(self.mounts)}
        self._by_alias = {mount.alias: mount for mount in reversed(self.mounts)}

    def _included_sites(self, files: Files) -> Iterator[Mount]:
        nav = self._options["nav"] if "monorepo" in self._options.plugins else ABSENT
        entries = (value.string() for _, value in nav.leaves())
        for entry in filter(INCLUDE_ENTRY.match, entries):
            for config in self.included_by(entry):
                options = Config(files, config)
                alias = _alias(options["site_name"].string())
                if alias and options.docs_dir is not None:
                    yield Mount(options.docs_dir, alias, options)

    def included_by(self, entry: str) -> list[str]:
        """The configurations that a `!include` or `*include` entry names."""
        path = paths.join(self._options.folder, entry.partition(" ")[2]) or ""
        if entry.startswith("!"):
            return [path] if self._tree.resolve(path) in self._tree.entries else []
        files = self._tree.under(paths.folder_of(re.split(r"[*?\[]", path)[0]))
        return list(filter(glob(path), files))

    @cached_property
    def parallel_folders(self) -> list[str]:
        """Such as `docs/de/docs` for `docs/en/docs`, where the configuration is in `docs/en`.

        A script may lay one over the other, so that a translation needs only its own pages.
        """
        own, source = self._options.folder, self._source
        parent = paths.folder_of(own)
        if not (parent and source.startswith(own + "/")):
            return []
        names = {paths.below(path, parent).partition("/")[0] for path in self._tree.under(parent)}
        folders = (f"{parent}/{name}{source.removeprefix(own)}" for name in sorted(names))
        return [folder for folder in folders if folder != source and self._tree.is_folder(folder)]

    def mount_of(self, path: str) -> Mount | None:
        if len(self.mounts) == 1:
            return self.mounts[0] if paths.is_within(path, self._source) else None
        return next(filter(None, map(self._by_source.get, (path, *paths.ancestors(path)))), None)

    def name_of(self, path: str) -> str | None:
        if len(self.mounts) == 1 and path.startswith(self._prefix):  # most are, and this is faster
            return path[len(self._prefix) :]
        mount = self.mount_of(path)
        return mount and paths.child(mount.alias, paths.below(path, mount.source)).rstrip("/")

    def places_of(self, name: str) -> list[str]:
        """Where a file or folder of that name may be: in an included site, and last in this one."""
        folders = (name, *paths.ancestors(name)) if len(self.mounts) > 1 else ("",)
        mounts = filter(None, map(self._by_alias.get, folders))
        return [paths.child(m.source, paths.below(name, m.alias)).rstrip("/") for m in mounts]

    def path_of(self, name: str) -> str:
        """Where it is, or would be."""
        *included, own = self.places_of(name)
        return next(filter(self._tree.exists, included), own)

    @cached_property
    def files(self) -> list[tuple[str, str]]:
        """The path and name of each file that is built or copied."""
        named = (
            (path, paths.child(mount.alias, paths.below(path, mount.source)))
            for mount in self.mounts
            for path in self._tree.walk(mount.source)
        )
        return [(path, name) for path, name in named if not self.is_left_out(name)]

    @cached_property
    def _is_excluded(self) -> Matcher:
        globs = self._options.plugin("exclude")["glob"].strings()
        by_plugin = any_sphinx_pattern(glob.replace("*", "**") for glob in globs)
        is_draft = git_patterns(self._options.lines("draft_docs"))
        # The defaults alone need no library.
        by_mkdocs = git_patterns(self.excludes) if self._own_excludes else _is_hidden
        return lambda name: by_mkdocs(name) or by_plugin(name) or is_draft(name)

    def is_left_out(self, name: str) -> bool:
        return self._is_excluded(name) or self.is_hidden_by_index(name)

    def is_hidden_by_index(self, name: str) -> bool:
        """Whether it is a README.md beside an index.md, which takes its address."""
        if paths.name_of(name) != "README.md":
            return False
        index = paths.child(paths.folder_of(name), "index.md")
        return self._tree.has_file(self.path_of(index)) and not self._is_excluded(index)

    def has(self, path: str) -> bool:
        """Whether the file is part of the site. MkDocs copies nothing from outside its sources."""
        name = self.name_of(path)
        return name is not None and self._tree.has_file(path) and not self.is_left_out(name)

    def has_in(self, source: str) -> Callable[[str], bool]:
        """Likewise, for the files that a relative path reaches from a page in that folder."""
        if len(self.mounts) == 1:
            return self.has
        return lambda path: self.has(path) and self.mount_of(path) == self._by_source[source]

    def file(self, name: str, language: str) -> str | None:
        """The file that answers to a name: a translation, an included site's or the theme's."""
        for path in map(self.path_of, self.languages.choices(name, language)):
            if self.has(path):
                return path
        theme = self._options.custom_dir
        if theme is None or name.endswith((*MARKDOWN, ".html")):
            return None
        return path if self._tree.has_file(path := paths.child(theme, name)) else None


def glob(pattern: str) -> Matcher:
    """`*` stays within a folder, and `**/` is any number of them."""
    first, *rest = pattern.split("**/", 4)  # each doubles the forms
    forms = product([first], *((part, "**/" + part) for part in rest))
    return any_sphinx_pattern(map("".join, forms))


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "templates/")) or "/." in name


def _alias(site_name: str) -> str:
    if re.fullmatch(r"[\w./-]+", site_name, re.ASCII):
        return paths.join("", site_name) or ""
    plain = normalize("NFKD", site_name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))
