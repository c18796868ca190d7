"""Which files of a Sphinx site are documents, and the fragments that each of them reads."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern, sphinx_pattern
from docs_hooks.base.text import composed
from docs_hooks.facts.part import Clip, Part
from docs_hooks.finding import Problem
from docs_hooks.generators.sphinx import anchors, excerpts
from docs_hooks.generators.sphinx.config import SphinxConfig, with_extensions
from docs_hooks.generators.sphinx.external_toc import ExternalToc
from docs_hooks.generators.sphinx.output import Output
from docs_hooks.generators.sphinx.probes import Probes, is_code
from docs_hooks.markup.reference import INCLUDE_KINDS, Dialect, Kind, Ref
from docs_hooks.markup.scanning import scan
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import (
    AnchorRules,
    Focus,
    Include,
    Listing,
    MarkupRules,
    SiteInfo,
)
from docs_hooks.model.target import Bounds, FileTarget
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.docstrings import Docstrings

_AROUND_EVERY_PAGE = ("rst_prolog", "rst_epilog")


class SphinxPages(Pages):
    """It is made while loading, and the site's other parts are given it."""

    def __init__(
        self,
        context: Context,
        config: str,
        options: SphinxConfig,
        setting: SiteSetting,
        make_site: "Callable[[SphinxPages], Site]",
    ) -> None:
        self.files, self.tree, self.settings = context.files, context.tree, context.settings
        self.source, self.config, self.conf = setting.source, config, options.conf
        self.suffixes = tuple(options.parsers)
        self._has_own_excludes = setting.exclude is not None
        self.is_exclusion_known = options.excludes.complete or self._has_own_excludes
        has_toc = options.has("sphinx_external_toc")
        self.external_toc = ExternalToc(self.files, self.source, self.conf) if has_toc else None
        root = setting.root or (self.external_toc.root if self.external_toc else "")
        self._is_root_known = bool(root) or options.is_root_known
        self._roots = [
            paths.child(self.source, name + suffix)
            for name in ([self.without_suffix(root)] if root else options.root_names)
            for suffix in self.suffixes
        ]
        self.root_page = next(filter(self.tree.has_file, self._roots), None)
        self.options = options.reading(self.suffix_of(self.root_page or ""))
        file = self.conf.get("rediraffe_redirects")
        self.redirects_file = (isinstance(file, str) and paths.join(self.source, file)) or ""
        self.probes = Probes(self.files, config, options, self.redirects_file)
        self.output = Output(self)
        self.info = SiteInfo(
            "sphinx",
            self.source,
            config,
            self.root_page,
            self.suffixes,
            excludes=[*options.excludes.sure, *(setting.exclude or ())],
            silenced=options.silenced_rules,
            include_kinds=INCLUDE_KINDS,
            has_several_builders=True,
            may_be_a_sample=self.root_page is None,
        )
        self.site = make_site(self)
        self.resolver = self.site.file_resolver

    # Documents and their names.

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
        """Each document's file, by its name. Those in a doubtful format are among them."""
        is_excluded = _pruning(any_sphinx_pattern(self.info.excludes))
        documents: dict[str, str] = {}
        files = [path for path in self.tree.walk(self.source) if path.endswith(self.suffixes)]
        if doubtful := tuple(self.options.doubtful_suffixes):
            files.sort(key=lambda path: path.endswith(doubtful))
        start = len(paths.child(self.source, ""))
        for path in files:
            name = composed(path[start:])
            if not is_excluded(name) and self.options.is_included(name):
                documents.setdefault(self.without_suffix(name), path)
        toc = self.external_toc
        return toc.restrict(documents, self.without_suffix) if toc else documents

    @cached_property
    def all(self) -> Collection[str]:
        doubtful = tuple(self.options.doubtful_suffixes)
        return dict.fromkeys(
            page for page in self.documents.values() if not page.endswith(doubtful)
        )

    def possible_exclusion(self, listings: Iterable[Listing]) -> Matcher:
        """Matches the pages that some path through conf.py leaves out.

        A pattern that takes out a page but not its parent is a fallback, and is passed over.
        """
        pairs = [[paths.below(p, self.source) for p in (it.parent, it.child)] for it in listings]

        def is_fallback(pattern: str) -> bool:
            excludes = _pruning(sphinx_pattern(pattern))
            return any(excludes(child) and not excludes(parent) for parent, child in pairs)

        possible = [] if self._has_own_excludes else self.options.excludes.possible
        patterns = [pattern for pattern in possible if not is_fallback(pattern)]
        tests = (_pruning(any_sphinx_pattern(patterns)), self.options.may_be_left_out)
        return lambda page: any(test(paths.below(page, self.source)) for test in tests)

    def is_document(self, path: str) -> bool:
        return composed(path) in self._document_files

    @cached_property
    def _document_files(self) -> set[str]:
        return set(map(composed, self.documents.values()))

    def document_target(self, ref: Ref, page: str, stem: str, tail: str = "") -> FileTarget:
        endings, bounds = self.suffixes, Bounds.CLAMPED
        return FileTarget(ref, page, self.source, stem, self.is_document, endings, "", tail, bounds)

    def file_target(self, ref: Ref, page: str) -> FileTarget:
        return FileTarget(ref, page, self.source, ref.target, self.tree.has_file)

    def folders(self) -> Iterable[str]:
        return [*super().folders(), *self.output.galleries, *self.output.copied_folders]

    def owns(self, path: str) -> bool:
        return super().owns(path) or self.output.is_gallery_header(path)

    # How they are read.

    def parser_of(self, page: str) -> str:
        return self.options.parsers.get(self.suffix_of(page), "")

    def dialect(self, page: str) -> Dialect | None:
        parser = self.parser_of(page)
        dialect = self.options.dialects.get(parser)
        if dialect and dialect.myst and parser == "myst":
            added, _ = self.probes.myst_settings(page)
            return with_extensions(dialect, added) if added else dialect
        return dialect

    def summaries(self, *kinds: Kind) -> list[tuple[Part, Ref]]:
        """The references of these kinds in every document, in the order of their text."""
        return [pair for pair in self._summaries if pair[1].kind in kinds]

    @cached_property
    def _summaries(self) -> list[tuple[Part, Ref]]:
        parts = self.site.parts
        every = (part for page in self.documents.values() for part in parts.of(page))
        return [(part, ref) for part in every for ref in parts.summary(part)]

    def includes(self, part: Part, ref: Ref) -> list[Include]:
        location = self.file_target(ref, part.page).location()
        file = self.tree.resolve(location) if location else None
        if file is None or file not in self.tree.entries:
            return []
        markers = [marker.target for marker in excerpts.markers(ref)]
        return [Include(file, self._fragment(part, ref, file), excerpts.ranges(ref), markers)]

    def _fragment(self, part: Part, include: Ref, file: str) -> Part | None:
        """What an include brings in as markup, if anything."""
        syntax = include.options.get("syntax")
        if not (syntax and include.certain and include.kind is Kind.INCLUDE):
            return None
        parsers = [include.options.get("parser", ""), *self.options.parsers.values()]
        if syntax == "markdown" and any("myst" in parser for parser in parsers):
            syntax = "myst"
        try:
            clip = Clip.of(include.options)
        except ValueError:
            return None
        options = {name: (value, file) for name, value in include.options.items()}
        dialect = self.options.dialects[syntax]
        if dialect.myst and part.dialect.myst:  # with the page's own extensions
            dialect = part.dialect._replace(syntax=dialect.syntax)
        return Part(part.page, file, dialect, clip, {**part.options, **options})

    @cached_property
    def prolog_and_epilog(self) -> list[Ref]:
        """The references that every reStructuredText page gets, placed in conf.py."""
        return [
            self.conf.placed(ref, name)
            for name in _AROUND_EVERY_PAGE
            for text in self.conf.strings(name).sure
            for ref in scan(text, self.options.dialects["rst"], self.files.depth)
        ]

    @cached_property
    def _common_includes(self) -> list[tuple[str, Ref]]:
        return [(self.config, ref) for ref in self.prolog_and_epilog if ref.kind in INCLUDE_KINDS]

    def common_includes(self, page: Part) -> list[tuple[str, Ref]]:
        return self._common_includes if page.dialect.syntax == "rst" else []

    @cached_property
    def _docstrings(self) -> "Docstrings":
        from docs_hooks.generators.sphinx.docstrings import Docstrings

        return Docstrings(self)

    def other_parts(self, focus: Focus) -> Iterator[Part]:
        yield from self.output.gallery_parts(focus)
        if self.options.renders_code and (focus is None or any(map(is_code, focus))):
            yield from self._docstrings.parts_in(focus)

    def adjusted(self, part: Part, refs: list[Ref]) -> list[Ref]:
        return self._docstrings.shown_in(part, refs) if part.dialect.syntax == "python" else refs

    def anchor_rules(self, page: str) -> AnchorRules:
        return anchors.rules_of(self, page)

    def markup_rules(self, page: str) -> MarkupRules:
        parts = self.site.parts
        own = parts.of(page) if page in self.all else []
        includes = [(p, r) for p in own for r in parts.includes_in(p) if r.options.get("syntax")]
        is_whole = all(any(it.part for it in self.includes(*include)) for include in includes)
        rules = self._markup_rules
        sees_all = rules.sees_all_names and is_whole and page in self.all
        return rules._replace(sees_all_names=sees_all and page not in parts.fragments)

    @cached_property
    def _markup_rules(self) -> MarkupRules:
        conf, options, probes = self.conf, self.options, self.probes
        around = [conf.strings(name) for name in _AROUND_EVERY_PAGE]
        added_text = "\n".join(text for strings in around for text in strings.possible)
        words = " ".join([*options.extension_names, *conf.working_strings])
        # Such extensions and code define substitutions, or rewrite the source.
        adds_names = re.search("(?i)substitution|source-read|jinja|emoji", words)
        is_complete = all(strings.complete for strings in around) and "include::" not in added_text
        code = filter(is_code, self.tree.under(paths.folder_of(self.config)))
        parser_settings = probes.text(probes.docutils_conf) + conf.text
        return MarkupRules(
            added_text=added_text,
            sees_all_names=is_complete and not adds_names,
            is_extended=options.is_extended,
            has_other_pages=True,
            custom_directives=frozenset().union(*map(probes.directive_words, code)),
            follows_links_to_sources=options.has("nbsphinx") or "html_extra_path" in conf.names,
            needs_blanks_around_markup=not re.search("character.level.inline", parser_settings),
        )

    # What cannot be judged.

    def problems(self) -> Iterator[Problem]:
        toc, is_generated = self.external_toc, self.resolver.why_generated
        if toc and toc.fault and (self.tree.has_file(toc.path) or not is_generated(toc.path)):
            yield Problem(toc.path, toc.fault, frozenset(self.all))
        elif not self.root_page and self._is_root_known and not any(map(is_generated, self._roots)):
            cause = f"needs the root page {self._roots[0]}, which is missing"
            yield Problem(self.config, f"{cause}; add it, or set root_doc", frozenset(self.all))

    def notes(self) -> Iterator[str]:
        toc, is_sound = self.external_toc, not any(self.problems())
        if not self.is_exclusion_known and self.conf.is_opaque:
            yield "settings come from a package: orphans need a listed sibling"
        elif not self.is_exclusion_known:
            yield "exclude_patterns is computed, so no page is called an orphan"
        if patterns := self.options.excludes.possible:
            yield f"may be excluded: {', '.join(patterns)}"
        if toc and toc.fault and is_sound:
            yield f"{toc.path} is made at build time, so no page is called an orphan"
        if not self.root_page and is_sound:
            yield "the root page is made at build time, so there are no orphans"
        if suffixes := " and ".join(sorted(self.options.doubtful_suffixes)):
            yield f"{suffixes} files may be pages: listable, but not judged"
        yield from self.output.notes()


def urls_of_document(name: str) -> tuple[str, ...]:
    """Under `html` and under `dirhtml`, as conf.py does not name the builder."""
    return (name + ".html",) if paths.name_of(name) == "index" else (name + ".html", name + "/")


def _pruning(matches: Matcher) -> Matcher:
    """A matcher that also takes everything in a matching folder."""
    folders = {"": False}

    def is_pruned(path: str) -> bool:
        folder = paths.folder_of(path)
        if folder not in folders:
            folders[folder] = any(map(matches, paths.ancestors(path)[:-1]))
        return folders[folder] or matches(path)

    return is_pruned
