"""The chapters of a book, and the files that they include."""

from collections.abc import Collection, Iterable
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.facts.part import Clip, Part
from docs_hooks.generators.mdbook import anchors, includes
from docs_hooks.generators.mdbook.config import Book
from docs_hooks.markup.reference import Dialect, Kind, Ref
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import AnchorRules, Include, MarkupRules
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve.site import Site

_IN_CODE = Dialect("markdown", prepare=includes.expand_in_code, tags=includes.TAGS)
_WITH_HELPERS = _IN_CODE._replace(prepare=includes.expand, shares_definitions=True)
# The option of a fragment that holds the name by which it was included.
_NAME = "name"


def markdown_files(site: Site) -> list[str]:
    source, is_excluded = site.source, any_sphinx_pattern(site.info.excludes)
    others = (other.source for other in site.context.sites.sites if other.source != source)
    inner = tuple(other + "/" for other in others if paths.is_within(other, source))
    files = (path for path in site.tree.walk(source) if path.endswith(".md"))
    files = (path for path in files if path != site.info.root_page and not path.startswith(inner))
    return [path for path in files if not is_excluded(paths.below(path, source))]


def included(site: Site, part: Part, include: Ref) -> FileTarget:
    """It starts at the file that holds it, under the name by which that file was reached."""
    holder = part.options[_NAME][1] if _NAME in part.options else part.page
    return FileTarget(include, holder, "", include.target, site.tree.has_file)


def section(site: Site, file: str, anchor: Ref) -> Clip | None:
    lines = site.context.files.ask_included(file, includes.sections).get(anchor.target)
    return None if lines is None else Clip(*lines)


class BookPages(Pages):
    def __init__(self, site: Site, book: Book) -> None:
        self.site, self._book = site, book

    @cached_property
    def all(self) -> Collection[str]:
        book = self._book
        if book.lists_all or book.summary_problem:
            return dict.fromkeys(markdown_files(self.site))
        not_found = filter(self.site.tree.has_file, [book.not_found_page])
        return dict.fromkeys([*book.chapters, *not_found])

    def owns(self, path: str) -> bool:
        """A book at the top of a repository shares its folder with files that only GitHub shows."""
        if self.site.source:
            return super().owns(path)
        return path in self.all or path == self._book.summary_file

    def rules_out(self, inner: Site) -> bool:
        return False

    def dialect(self, page: str) -> Dialect:
        has_helpers = self._book.runs("links") and page != self._book.not_found_page
        dialect = _WITH_HELPERS if has_helpers else Dialect("markdown")
        return dialect._replace(math="katex" in self._book.preprocessors)

    def includes(self, part: Part, ref: Ref) -> Iterable[Include]:
        site = self.site
        name = included(site, part, ref).location() or ""
        file = site.tree.resolve(name)
        if file is None or file not in site.tree.entries:
            return ()
        anchor = includes.anchor_of(ref)
        clip = section(site, file, anchor) if anchor else includes.clip_of(ref)
        dialect = _IN_CODE if ref.options == includes.AS_CODE else part.dialect
        fragment = Part(part.page, file, dialect, clip, {_NAME: (part.path, name)})
        is_markup = ref.kind is Kind.INCLUDE and not (anchor and clip is None)
        markers = [f"ANCHOR: {anchor.target}"] if anchor else []
        return [Include(file, fragment if is_markup else None, includes.ranges_of(ref), markers)]

    def anchor_rules(self, page: str) -> AnchorRules:
        return anchors.rules(self.site, self._book, page)

    def markup_rules(self, page: str) -> MarkupRules:
        book, parts = self._book, self.site.parts
        has_helpers = book.probes.preprocessor_words(page) or any(
            map(parts.includes_in, parts.of(page))
        )
        return MarkupRules(bool(book.unsure or has_helpers) or page in parts.fragments)

    def notes(self) -> Iterable[str]:
        for name in self._book.unknown_preprocessors:
            yield f"the preprocessor {name} may add any page, file or anchor"
        if self._book.lists_all:
            yield "the build writes SUMMARY.md, so every page is a chapter"
