"""Which files of a Sphinx site are documents, and the fragments that each of them reads."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern, sphinx_pattern
from docs_hooks.base.text import composed
from docs_hooks.finding import Problem
from docs_hooks.generators.sphinx.config import WARNINGS, SphinxConfig
from docs_hooks.markup.reference import INCLUDES, Dialect, Ref
from docs_hooks.model.target import Bounds, FileTarget
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context, Part
from docs_hooks.sites.reader import Clip, scan
from docs_hooks.sites.site import Listing, Site

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.external_toc import ExternalToc


class Sources(Site):
    has_includes = True
    kind = "sphinx"
    orphan_message = "page is in no toctree"

    def __init__(
        self, context: Context, config: str, options: SphinxConfig, setting: SiteSetting
    ) -> None:
        super().__init__(context, setting.source, config)
        self.options = options
        self.conf = options.conf
        self.suffixes = tuple(options.parsers)
        self.rst_suffixes = tuple(end for end in self.suffixes if options.parsers[end] == "rst")
        self.excludes = [*options.excludes.sure, *(setting.exclude or ())]
        self.is_exclusion_known = options.excludes.complete or setting.exclude is not None
        if not self.is_exclusion_known and self.conf.is_opaque:
            self.assumptions.append("settings come from a package: orphans need a listed sibling")
        elif not self.is_exclusion_known:
            self.assumptions.append("exclude_patterns is computed, so no page is called an orphan")
        if options.excludes.possible:
            self.assumptions.append(f"may be excluded: {', '.join(options.excludes.possible)}")
        file = self.conf.get("rediraffe_redirects")
        self.redirects_file = paths.join(self.source, file) if isinstance(file, str) else None
        self.inputs.update(filter(None, [self.redirects_file]))
        self.external_toc = self._external_toc()
        self._find_root(setting.root or (self.external_toc and self.external_toc.root) or None)
        self.may_be_a_sample = self.root_page is None
        self.has_own_excludes = setting.exclude is not None
        if self.root_page and self.suffix_of(self.root_page) in options.doubtful_suffixes:
            self.options = options.reading(self.suffix_of(self.root_page))
        if suffixes := " and ".join(sorted(self.options.doubtful_suffixes)):
            self.assumptions.append(f"{suffixes} files may be pages: listable, but not judged")

    def _external_toc(self) -> "ExternalToc | None":
        if "sphinx_external_toc" not in self.options.extension_names:
            return None
        from docs_hooks.generators.sphinx.external_toc import ExternalToc

        return ExternalToc(self, self.conf)

    def _find_root(self, given: str | None) -> None:
        names = [self.without_suffix(given)] if given else self.options.root_names
        files = [paths.child(self.source, name + end) for name in names for end in self.suffixes]
        self.root_page = next((file for file in files if self.tree.has_file(file)), None)
        if self.root_page or self.problems:
            return
        if (given or self.options.is_root_known) and not any(map(self.why_generated, files)):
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
        if self.options.doubtful_suffixes:
            files.sort(key=self._is_doubtful_format)
        start = len(paths.child(self.source, ""))
        for path in files:
            name = composed(path[start:])
            if not is_excluded(name) and self.options.is_included(name):
                documents.setdefault(name.removesuffix(self.suffix_of(name)), path)
        return (
            self.external_toc.restrict(documents, self.without_suffix)
            if self.external_toc
            else documents
        )

    @cached_property
    def pages(self) -> Collection[str]:
        files, doubtful = self.documents.values(), tuple(self.options.doubtful_suffixes)
        return dict.fromkeys(page for page in files if not page.endswith(doubtful))

    def _is_doubtful_format(self, page: str) -> bool:
        return page.endswith(tuple(self.options.doubtful_suffixes))

    def possible_exclusion(self, listings: Iterable[Listing]) -> Matcher:
        """Matches the pages that some path through conf.py leaves out.

        A pattern that takes out a page but not its parent belongs to a fallback, and is passed over.
        """
        pairs = [[paths.below(p, self.source) for p in (it.parent, it.child)] for it in listings]

        def is_fallback(pattern: str) -> bool:
            excludes = _pruning(sphinx_pattern(pattern))
            return any(excludes(child) and not excludes(parent) for parent, child in pairs)

        possible = [] if self.has_own_excludes else self.options.excludes.possible
        patterns = [pattern for pattern in possible if not is_fallback(pattern)]
        tests = (_pruning(any_sphinx_pattern(patterns)), self.options.may_be_left_out)
        return lambda page: any(test(paths.below(page, self.source)) for test in tests)

    def is_document(self, path: str) -> bool:
        return composed(path) in self._document_files

    @cached_property
    def _document_files(self) -> set[str]:
        return set(map(composed, self.documents.values()))

    def document_target(self, ref: Ref, page: str, stem: str, tail: str = "") -> FileTarget:
        endings, bounds = tuple(self.suffixes), Bounds.CLAMPED
        return FileTarget(ref, page, self.source, stem, self.is_document, endings, "", tail, bounds)

    def file_target(self, ref: Ref, page: str) -> FileTarget:
        return FileTarget(ref, page, self.source, ref.target, self.tree.has_file)

    def dialect(self, page: str) -> Dialect | None:
        dialect = self.options.dialects.get(self.options.parsers.get(self.suffix_of(page), ""))
        if not (dialect and dialect.myst and dialect.syntax == "markdown"):
            return dialect
        added = self.front_matter(page).strings("myst", "enable_extensions")
        if not added:
            return dialect
        from docs_hooks.generators.sphinx.myst_syntax import with_extensions

        return with_extensions(dialect, added)

    @cached_property
    def common_includes(self) -> Mapping[str, Sequence[Ref]]:
        return {"rst": list(self.prolog_and_epilog(INCLUDES))}

    def possible_includers(self) -> Iterable[str]:
        return self._possible_includers

    @cached_property
    def _possible_includers(self) -> list[str]:
        return self.that_may_hold(self.pages, INCLUDES, "include")

    def that_may_hold(self, pages: Collection[str], wanted: int, word: str = "") -> list[str]:
        """Pages among which are all that cannot be read, or have an include or a wanted directive.

        `word` is in every such page that is not reStructuredText.
        """
        if self.common_includes["rst"]:
            return list(pages)
        from docs_hooks.markup.rst.scanner import directive_search

        rst, search = self.rst_suffixes, directive_search(wanted)
        return [
            page
            for page, text in zip(pages, map(self.tree.peek, pages), strict=True)
            if not text or (search(text) if page.endswith(rst) else word in text.lower())
        ]

    def fragment(self, part: Part, include: Ref) -> Part | None:
        """What an include brings in as markup, if anything."""
        syntax = include.options.get("syntax")
        location = self.file_target(include, part.page).location()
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
        if dialect.myst and part.dialect.myst:  # with the page's own extensions
            dialect = part.dialect._replace(syntax=dialect.syntax)
        return Part(part.page, path, dialect, clip, {**part.options, **options})

    def prolog_and_epilog(self, wanted: int) -> Iterator[Ref]:
        """The references that every reStructuredText page gets, placed in conf.py."""
        for name in ("rst_prolog", "rst_epilog"):
            for text in self.conf.strings(name).sure:
                refs = scan(text, self.options.dialects["rst"], wanted)
                yield from (self.conf.placed(ref, name) for ref in refs)

    def silences(self, rule: str) -> bool:
        return rule in WARNINGS and self.options.suppresses(WARNINGS[rule])


def _pruning(matches: Matcher) -> Matcher:
    """A matcher that also takes everything in a matching folder."""
    folders = {"": False}

    def is_pruned(path: str) -> bool:
        folder = paths.folder_of(path)
        if folder not in folders:
            folders[folder] = any(map(matches, paths.ancestors(path)[:-1]))
        return folders[folder] or matches(path)

    return is_pruned
