"""The text of a site: its pages, and the fragments that each of them reads."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Problem
from docs_hooks.markup.front_matter import FrontMatter
from docs_hooks.markup.reference import INCLUDES, Dialect, Kind, Ref
from docs_hooks.model.site_index import SiteIndex
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import Settings
from docs_hooks.sites.reader import Clip, Reader

# The files whose findings are wanted; None for all. A site may find more, but never less.
Focus = frozenset[str] | None


class Context(NamedTuple):
    tree: Tree
    settings: Settings
    reader: Reader
    neighbours: SiteIndex[Any]


class Part(NamedTuple):
    """A file, or part of one, as a page reads it: the page's own text or an included fragment."""

    page: str
    path: str
    dialect: Dialect
    clip: Clip | None = None
    # Options of the includes that lead here, each with the file that it was given for.
    options: Mapping[str, tuple[str, str]] = {}

    @property
    def key(self) -> tuple[str, Dialect, Clip | None]:
        return self.path, self.dialect, self.clip


class Pages:
    # Whether a page can include other markup. If not, judging one page reads no other.
    has_includes = False
    # False where a file that is not UTF-8 is shown all the same.
    needs_utf8 = True

    def __init__(self, context: Context, source: str, config: str) -> None:
        self.context = context
        self.tree, self.settings, self.reader, self.neighbours = context
        self.source = source
        self.config = config
        self.root_page: str | None = None
        self.suffixes: tuple[str, ...] = ()
        self.excludes: Sequence[str] = ()
        self.unreadable: dict[str, Problem] = {}  # the files met so far that could not be read
        self._parts: dict[str, list[Part]] = {}

    @cached_property
    def pages(self) -> Collection[str]:
        """The files that the generator renders, under the names that it sees them by."""
        return ()

    def folders(self) -> Iterable[str]:
        """The folders in which it may own a file."""
        return {self.source, self.tree.resolve(self.source) or self.source}

    def owns(self, path: str) -> bool:
        """Whether the file is the site's business, and so is not judged as GitHub shows it."""
        return path in self.pages or (paths.is_within(path, self.source) and not is_readme(path))

    def dialect(self, page: str) -> Dialect | None:
        """How to read a page; None for a format that only the build can read."""
        return Dialect("markdown")

    def front_matter(self, page: str) -> FrontMatter:
        return self.reader.derived(self.tree, page, FrontMatter)

    def fragment(self, part: Part, include: Ref) -> Part | None:
        """What a reference of the kind INCLUDE brings in as markup, if anything."""
        return None

    def refs(self, part: Part, wanted: int) -> list[Ref]:
        try:
            return self.reader.refs(self.tree, part.path, part.dialect, wanted, part.clip)
        except Unreadable as cause:
            if "encoding" not in part.options:
                problem = Problem.reading(part.path, cause, is_built=self.needs_utf8)
                self.unreadable[part.path] = problem
            return []

    def includes_in(self, part: Part) -> Iterable[Ref]:
        """References among which are all of its includes."""
        return self.refs(part, INCLUDES)

    @cached_property
    def common_includes(self) -> Mapping[str, Sequence[Ref]]:
        """For each syntax, the includes that the configuration adds to every page in it."""
        return {}

    def parts(self, page: str) -> list[Part]:
        """The page's own text, and then each fragment, at any depth, once."""
        found = self._parts.get(page)
        if found is None:
            dialect, path = self.dialect(page), self.tree.resolve(page) or ""
            found = [Part(page, path, dialect)] if dialect and path in self.tree.entries else []
            self._parts[page] = found
            if found and self.has_includes:
                self._add_fragments(found)
        return found

    def _add_fragments(self, found: list[Part]) -> None:
        seen = set()
        common = self.common_includes.get(found[0].dialect.syntax, ())
        for part in found:  # grows as it goes
            for ref in (*self.includes_in(part), *common):
                fragment = self.fragment(part, ref) if ref.kind is Kind.INCLUDE else None
                if fragment and fragment.key != found[0].key and fragment.key not in seen:
                    seen.add(fragment.key)
                    found.append(fragment)
            common = ()

    def possible_includers(self) -> Iterable[str]:
        """Pages among which are all that include something, or that cannot be read."""
        return self.pages

    @cached_property
    def fragments(self) -> Mapping[str, set[str]]:
        """Each file that a page includes or is a link to, with the pages that read it."""
        readers: dict[str, set[str]] = {}
        for page in self.pages if self.tree.has_links else ():
            if (path := self.tree.resolve(page) or page) != page:
                readers.setdefault(path, set()).add(page)
        for page in self.possible_includers() if self.has_includes else ():
            for part in self.parts(page)[1:]:
                if part.path != page:
                    readers.setdefault(part.path, set()).add(page)
        return readers

    def pages_in(self, focus: Focus) -> Iterable[str]:
        """The pages that are in focus, or that read a file that is."""
        if focus is None:
            return self.pages
        near = {page for path in focus for page in self.fragments.get(path, ())}
        return sorted(near.union(path for path in focus if path in self.pages))

    def parts_in(self, focus: Focus) -> Iterator[Part]:
        """All of those pages' text, since an edit to a page can break the fragments it reads."""
        return (part for page in self.pages_in(focus) for part in self.parts(page))

    def written_in(self, syntax: str, focus: Focus = None) -> Iterator[Part]:
        """The whole files in that syntax that the site renders."""
        parts = self.parts_in(focus)
        return (r for r in parts if r.dialect.syntax == syntax and r.clip is None)


def is_readme(path: str) -> bool:
    return paths.name_of(path).lower().startswith("readme.")
