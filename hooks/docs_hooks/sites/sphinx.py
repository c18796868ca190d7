"""A Sphinx site: its documents, and the fragments that each of them reads."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.errors import Unreadable
from docs_hooks.finding import Finding, Problem
from docs_hooks.markup.reference import INCLUDES, Dialect, Kind, Ref
from docs_hooks.patterns import Matcher, any_sphinx_pattern
from docs_hooks.repo import paths
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.reader import Clip
from docs_hooks.sites.site import Contents, Context, Focus, Site
from docs_hooks.sites.sphinx_config import WARNINGS, SphinxConfig
from docs_hooks.sites.target import Bounds, Target
from docs_hooks.text import composed

if TYPE_CHECKING:
    from docs_hooks.sites.external_toc import ExternalToc
    from docs_hooks.sites.sphinx_output import Output


class Reading(NamedTuple):
    """A file, or part of one, as a page reads it: the page's own text or an included fragment."""

    page: str
    path: str
    dialect: Dialect
    clip: Clip | None = None
    # Options of the includes that lead here, each with the file that it was given for.
    options: Mapping[str, tuple[str, str]] = {}


class SphinxSite(Site):
    kind = "sphinx"
    orphan_message = "page is in no toctree"
    orphan_cure = "list it in the toctree of {}, or mark it as an orphan on purpose"

    def __init__(
        self, context: Context, config: str, options: SphinxConfig, setting: SiteSetting
    ) -> None:
        super().__init__(context, setting.source, config)
        self.options = options
        self.conf = options.conf
        self.suffixes = tuple(options.parsers)
        self.excludes = [*options.excludes.sure, *(setting.exclude or ())]
        self.is_exclusion_known = options.excludes.complete or setting.exclude is not None
        if not self.is_exclusion_known and self.conf.is_opaque:
            self.assumptions.append("settings come from a package: orphans need a listed sibling")
        elif not self.is_exclusion_known:
            self.assumptions.append("exclude_patterns is computed, so no page is called an orphan")
        if options.excludes.possible:
            self.assumptions.append(f"may be excluded: {', '.join(options.excludes.possible)}")
        if options.doubtful_suffixes:
            suffixes = " and ".join(sorted(options.doubtful_suffixes))
            self.assumptions.append(f"{suffixes} files may be pages: listable, but not judged")
        self.external_toc = self._external_toc()
        self._find_root(setting.root or (self.external_toc and self.external_toc.root) or None)

    def _external_toc(self) -> "ExternalToc | None":
        if "sphinx_external_toc" not in self.options.extension_names:
            return None
        from docs_hooks.sites.external_toc import ExternalToc

        return ExternalToc(self)

    def _find_root(self, given: str | None) -> None:
        names = [self.without_suffix(given)] if given else self.options.root_names
        files = [paths.child(self.source, name + end) for name in names for end in self.suffixes]
        self.root_page = next((file for file in files if self.tree.has_file(file)), None)
        if self.root_page or self.problems:
            return
        if (given or self.options.is_root_known) and not any(map(self.may_be_built, files)):
            cause = f"needs the root page {files[0]}, which is missing; add it, or set root_doc"
            self.problems.append(Problem(self.config, cause, frozenset(self.pages)))
        else:
            self.assumptions.append("the root page is made at build time, so there are no orphans")

    def suffix_of(self, name: str) -> str:
        for suffix in self.suffixes:
            if name.endswith(suffix):
                return suffix
        return ""

    def without_suffix(self, name: str) -> str:
        return name.removesuffix(self.suffix_of(name))

    def name_of(self, page: str) -> str:
        return composed(self.without_suffix(paths.below(page, self.source)))

    @cached_property
    def documents(self) -> dict[str, str]:
        """Each document's file, by its name."""
        is_excluded = _pruning(any_sphinx_pattern(self.excludes))
        documents: dict[str, str] = {}
        suffixes = tuple(self.suffixes)
        files = [path for path in self.tree.walk(self.source) if path.endswith(suffixes)]
        for path in (
            sorted(files, key=self._is_doubtful_format) if self.options.doubtful_suffixes else files
        ):
            name = composed(paths.below(path, self.source))
            if not is_excluded(name) and self.options.is_included(name):
                documents.setdefault(self.without_suffix(name), path)
        return self.external_toc.restrict(documents) if self.external_toc else documents

    @cached_property
    def pages(self) -> Collection[str]:
        files = self.documents.values()
        return dict.fromkeys(page for page in files if not self._is_doubtful_format(page))

    def _is_doubtful_format(self, page: str) -> bool:
        doubtful = self.options.doubtful_suffixes
        return bool(doubtful) and page.endswith(tuple(doubtful)) and page != self.root_page

    @cached_property
    def may_be_excluded(self) -> Matcher:
        matches = _pruning(any_sphinx_pattern(self.options.excludes.possible))
        is_left_out = self.options.may_be_left_out
        return lambda page: any(
            test(paths.below(page, self.source)) for test in (matches, is_left_out)
        )

    def is_document(self, path: str) -> bool:
        return composed(path) in self._document_files

    @cached_property
    def _document_files(self) -> set[str]:
        return set(map(composed, self.documents.values()))

    def document_target(self, ref: Ref, page: str, stem: str, tail: str = "") -> Target:
        endings, bounds = tuple(self.suffixes), Bounds.CLAMPED
        return Target(ref, page, self.source, stem, self.is_document, endings, "", tail, bounds)

    def file_target(self, ref: Ref, page: str) -> Target:
        return Target(ref, page, self.source, ref.target, self.tree.has_file)

    def refs(self, reading: Reading, wanted: int) -> list[Ref]:
        try:
            return self.reader.refs(self.tree, reading.path, reading.dialect, wanted, reading.clip)
        except Unreadable as cause:
            if "encoding" not in reading.options:
                self.unreadable[reading.path] = Problem.reading(reading.path, cause)
            return []

    @cached_property
    def unreadable(self) -> dict[str, Problem]:
        """The files met so far that could not be read."""
        return {}

    @cached_property
    def readings(self) -> dict[str, list[Reading]]:
        """For each document, its own text and then each fragment, at any depth, once."""
        readings = {}
        dialects = {s: self.options.dialects.get(name) for s, name in self.options.parsers.items()}
        for page in self.documents.values():
            dialect, path = dialects[self.suffix_of(page)], self.tree.resolve(page)
            if dialect and path:
                own = Reading(page, path, dialect)
                readings[page] = self._with_fragments(own) if self.refs(own, INCLUDES) else [own]
        return readings

    def _with_fragments(self, own: Reading) -> list[Reading]:
        found, seen = [own], {own[:4]}
        for reading in found:  # grows as it goes
            for ref in self.refs(reading, INCLUDES):
                fragment = self.fragment(reading, ref) if ref.kind is Kind.INCLUDE else None
                if fragment and fragment[:4] not in seen:
                    seen.add(fragment[:4])
                    found.append(fragment)
        return found

    def fragment(self, reading: Reading, include: Ref) -> Reading | None:
        """What an include brings in as markup, if anything."""
        syntax = include.options.get("syntax")
        location = self.file_target(include, reading.page).location()
        path = self.tree.resolve(location) if location and syntax and include.certain else None
        if path is None or path not in self.tree.entries:
            return None
        parsers = [include.options.get("parser", ""), *self.options.parsers.values()]
        if syntax == "markdown" and any("myst" in parser for parser in parsers):
            syntax = "myst"
        try:
            clip = Clip.of(include.options)
        except ValueError:
            return None
        options = {name: (value, path) for name, value in include.options.items()}
        dialect = self.options.dialects[syntax or ""]
        return Reading(reading.page, path, dialect, clip, {**reading.options, **options})

    @cached_property
    def fragments(self) -> dict[str, set[str]]:
        folders: dict[str, set[str]] = {}
        for page, readings in self.readings.items():
            for reading in readings:
                if reading.path != page and page in self.pages:
                    folders.setdefault(reading.path, set()).add(paths.folder_of(page))
        return folders

    def written_in(self, syntax: str) -> Iterator[str]:
        readings = (reading for page in self.pages for reading in self.readings.get(page, ()))
        return (r.path for r in readings if r.dialect.syntax == syntax and r.clip is None)

    @cached_property
    def output(self) -> "Output":
        from docs_hooks.sites.sphinx_output import Output

        return Output(self)

    def unknowns(self) -> list[str]:
        return [*self.assumptions, *self.output.described()]

    def builds(self, path: str) -> bool:
        return self.output.holds(path)

    def holds(self, path: str) -> bool:
        is_example = "sphinx_gallery_conf" in self.conf.names and self.output.is_example(path)
        return super().holds(path) or is_example

    def silences(self, rule: str) -> bool:
        return rule in WARNINGS and self.options.suppresses(WARNINGS[rule])

    @cached_property
    def contents(self) -> Contents:
        from docs_hooks.sites.sphinx_contents import SphinxContents

        return SphinxContents(self)

    def unlisted(self) -> list[str]:
        from docs_hooks.sites.sphinx_orphans import unlisted

        return unlisted(self)

    def broken(self, wanted: int, focus: Focus) -> Iterator[Finding | Problem]:
        from docs_hooks.sites.sphinx_references import broken

        yield from broken(self, wanted, focus)
        yield from self.unreadable.values()


def _pruning(matches: Matcher) -> Matcher:
    """A matcher that also takes everything in a matching folder."""
    folders = {"": False}

    def is_pruned(path: str) -> bool:
        folder = paths.folder_of(path)
        if folder not in folders:
            folders[folder] = any(map(matches, paths.ancestors(path)[:-1]))
        return folders[folder] or matches(path)

    return is_pruned
