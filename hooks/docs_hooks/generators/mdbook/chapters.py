"""The chapters of a book, the files that they include, and where each is published."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.finding import Problem
from docs_hooks.generators.mdbook import built, includes, reasons
from docs_hooks.generators.mdbook.config import Config
from docs_hooks.generators.mdbook.summary import Summary, file_name
from docs_hooks.markup.reference import Dialect, Ref
from docs_hooks.model.link import Link, missing
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context, Part, is_readme
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import ENTRY, Contents, Listing, Site

_IN_CODE = Dialect("markdown", prepare=includes.expand_in_code, tags=includes.TAGS)
# The option of a fragment's reading that holds the name it was included by.
_NAME = "name"


class Chapters(Site):
    kind = "mdbook"
    has_includes = True
    orphan_message = "SUMMARY.md does not list this page, so it is not built"
    orphan_cure = "list it in {}, or include it in a chapter"

    def __init__(
        self, context: Context, config: str, options: Config, setting: SiteSetting
    ) -> None:
        super().__init__(context, setting.source, config)
        self.options, self.suffixes, self.excludes = options, (".md",), setting.exclude or ()
        self._is_excluded = any_sphinx_pattern(self.excludes)
        self.summary_file = self.root_page = paths.child(self.source, "SUMMARY.md")
        self._summary_source = self.tree.resolve(self.summary_file) or self.summary_file
        self.inputs |= {self.summary_file, self._summary_source}
        self.not_found_page = paths.child(self.source, options.not_found_page)
        self.doubt = reasons.PREPROCESSOR if options.unknown_preprocessors else None
        self.assumptions += (
            f"the preprocessor {name} may add any page, file or anchor"
            for name in options.unknown_preprocessors
        )
        makes_summary = any("summary" in name for name in options.preprocessors)
        self._lists_all = makes_summary or not self.tree.has_file(self.summary_file)
        if self._lists_all:
            self.assumptions.append("the build writes SUMMARY.md, so every page is a chapter")

    @cached_property
    def _summary(self) -> Summary | Problem:
        path = self._summary_source
        try:
            return Summary(path, "" if self._lists_all else self.tree.text(path))
        except Unreadable as cause:
            return Problem.reading(path, cause)

    @cached_property
    def _entries(self) -> list[FileTarget]:
        refs = self._summary.entries if isinstance(self._summary, Summary) else []
        return [
            FileTarget(ref, self.summary_file, self.source, file_name(ref), self.tree.has_file)
            for ref in refs
        ]

    @cached_property
    def _chapters(self) -> list[str]:
        files = (entry.location() for entry in self._entries if _is_a_path(entry))
        return [f for f in files if f and paths.is_within(f, self.source) and self.tree.has_file(f)]

    @cached_property
    def contents(self) -> Contents:
        contents = Contents()
        if isinstance(self._summary, Problem):
            contents.problems.append(self._summary)
            return contents
        contents.faults += self._summary.faults
        contents.links += map(self._entry_link, self._entries)
        contents.listings += (
            Listing(self.summary_file, link.verdict.file, link.path, link.target.ref)
            for link in contents.links
            if link.verdict.is_found
        )
        return contents

    def _entry_link(self, entry: FileTarget) -> Link:
        if not _is_a_path(entry):
            why = missing("an entry is a path from the source folder")
            return Link(ENTRY, self._summary_source, entry._replace(may_rewrite=False), why)
        # The build writes an empty chapter in its place, which a preprocessor may then fill.
        is_created = self.options.get("build", "create-missing") is not False
        return self.link(ENTRY, self._summary_source, entry, self.doubt if is_created else None)[0]

    @cached_property
    def markdown_files(self) -> list[str]:
        others = (site.source for site in self.neighbours.sites if site.source != self.source)
        inner = tuple(source + "/" for source in others if paths.is_within(source, self.source))
        files = (path for path in self.tree.walk(self.source) if path.endswith(".md"))
        files = (path for path in files if path != self.summary_file and not path.startswith(inner))
        return [path for path in files if not self._is_excluded(paths.below(path, self.source))]

    @cached_property
    def pages(self) -> Collection[str]:
        if self._lists_all or isinstance(self._summary, Problem):
            return dict.fromkeys(self.markdown_files)
        return dict.fromkeys([*self._chapters, *filter(self.tree.has_file, [self.not_found_page])])

    def owns(self, path: str) -> bool:
        """A book at the top of a repository shares its folder with files that only GitHub shows."""
        if path in self.pages or path == self.summary_file:
            return True
        return bool(self.source) and paths.is_within(path, self.source) and not is_readme(path)

    def dialect(self, page: str) -> Dialect:
        plain = Dialect("markdown", math="katex" in self.options.preprocessors)
        has_helpers = self.options.runs("links") and page != self.not_found_page
        return plain._replace(prepare=includes.expand, tags=includes.TAGS) if has_helpers else plain

    def included(self, part: Part, include: Ref) -> FileTarget:
        """It starts at the file that holds it, under the name by which that file was reached."""
        holder = part.options[_NAME][1] if _NAME in part.options else part.page
        return FileTarget(include, holder, "", include.target, self.tree.has_file)

    def fragment(self, part: Part, include: Ref) -> Part | None:
        name = self.included(part, include).location() or ""
        path = self.tree.resolve(name)
        if path is None or path not in self.tree.entries:
            return None
        clip = includes.lines_of(include)
        if anchor := includes.anchor_of(include):
            clip = self.reader.derived(self.tree, path, includes.sections).get(anchor.target)
            if clip is None:
                return None
        dialect = _IN_CODE if include.options == includes.AS_CODE else part.dialect
        return Part(part.page, path, dialect, clip, {_NAME: (part.path, name)})

    def is_copied(self, path: str) -> bool:
        is_inside = paths.is_within(path, self.source) and not path.endswith(".md")
        return is_inside and self.tree.has_file(path)

    def url_of(self, path: str) -> str | None:
        name = paths.below(path, self.source)
        if path not in self.pages:
            return name if self.is_copied(path) else None
        stem = built.built_stem(name) if self.options.runs("index") else name.rpartition(".")[0]
        return stem + ".html"

    @cached_property
    def addresses(self) -> Mapping[str, str]:
        """The first chapter is also the book's front page, unless another has that name."""
        front = {"index.html": self._chapters[0]} if self._chapters else {}
        return {**front, **super().addresses}

    def published_files(self) -> Iterable[str]:
        return [*self.pages, *filter(self.is_copied, self.tree.walk(self.source))]

    def own_bases(self) -> list[Base]:
        url, host = (self.options.string("output", "html", key) for key in ("site-url", "cname"))
        urls = [url] if "://" in url else [f"https://{host}{self.base_path()}"] * bool(host)
        return [Base(url, self.config) for url in urls]

    def base_path(self) -> str:
        path = self.options.string("output", "html", "site-url").strip("/")
        return f"/{path}/" if path and ":" not in path else "/"

    def address_doubt(self) -> str:
        return self.doubt.reason if self.doubt else ""


def _is_a_path(entry: FileTarget) -> bool:
    return not (has_scheme(entry.stem) or entry.is_absolute)
