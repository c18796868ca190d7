"""Resolving a Sphinx site's toctrees as Sphinx does."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern, sphinx_pattern
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import ENTRY, Link, found, missing
from docs_hooks.model.statements import Contents, Focus, Listing
from docs_hooks.model.target import FileTarget, document_name

_ALWAYS_BUILT = ("genindex", "modindex", "search")
_WILDCARD = deferred(r"[*?\[]")
_LAYOUT = "put valid options right below the directive, then a blank line, then the entries"


class Toctrees(Contents):
    def __init__(self, pages: SphinxPages) -> None:
        super().__init__()
        self._pages = pages
        self._sound: list[tuple[str, str, Ref, str]] = []  # made into links only when asked for
        self.adopted: set[str] = set()  # pages that are spoken for without a listing
        self.templated_folders: set[str] = set()  # whose toctrees are filled in at build time
        for part, ref in pages.summaries(Kind.TOCTREE, Kind.VOID_TOCTREE):
            ref = ref if part.page in pages.all else ref._replace(certain=False)
            if ref.kind is Kind.TOCTREE:
                self._toctree(part.page, part.path, ref)
            else:
                message = f"Sphinx discards this toctree: {ref.target}"
                self._fault(
                    "toctree-malformed", part.path, ref._replace(target=""), message, _LAYOUT
                )
        if pages.external_toc and pages.root_page:
            toc, index = pages.external_toc, paths.child(pages.source, "index")
            for entry in toc.files:
                self._entry(index, toc.path, entry, set(), is_external=True)
            for entry in toc.globs:
                self._glob(index, toc.path, entry, set())
        self.problems = list(pages.site.parts.unreadable.values())

    def _fault(
        self,
        rule: str,
        path: str,
        ref: Ref,
        message: str,
        hint: str,
        lookup: FileTarget | None = None,
    ) -> None:
        if ref.certain and rule not in self._pages.info.silenced:
            place = path, ref.line, ref.column
            self.faults.append(Finding(*place, rule, ref.target, message, hint, lookup=lookup))

    def _name(self, page: str, written: str) -> str:
        return document_name(paths.folder_of(paths.below(page, self._pages.source)), written)

    def _toctree(self, page: str, path: str, toctree: Ref) -> None:
        is_templated = any(
            "{{" in entry.target or "{%" in entry.target for entry in toctree.entries
        )
        if is_templated:
            self.templated_folders.add(paths.folder_of(page))
        taken: set[str] = set()
        first = len(self.listings)
        for entry in toctree.entries:
            if is_templated or not toctree.certain:
                entry = entry._replace(certain=False)
            if "://" in entry.target or entry.target == "self":
                continue
            may_glob = "glob" in toctree.options and "title" not in entry.options
            if may_glob and _WILDCARD.search(entry.target):
                self._glob(page, path, entry, taken)
            else:
                self._entry(page, path, entry, taken)
        if "hidden" in toctree.options:
            self.listings[first:] = (item._replace(hidden=True) for item in self.listings[first:])

    def _entry(
        self, page: str, path: str, entry: Ref, taken: set[str], *, is_external: bool = False
    ) -> None:
        pages = self._pages
        stem = pages.without_suffix(entry.target)
        name = self._name(page, stem)
        child = pages.documents.get(name)
        if child:
            self._sound.append((page, path, entry, child))
        if child is None and name not in _ALWAYS_BUILT:
            self._missing(path, self._target(page, path, entry), name)
        elif name in taken:
            message = f"'{entry.target}' is already in this toctree"
            hint = "remove it, or move it above the glob that takes it"
            self._fault("toctree-duplicate", path, entry, message, hint)
        elif child and is_external:
            self.adopted.add(child)
        elif child == page:
            if ENTRY in pages.info.silenced:  # Sphinx calls such a page nonexisting
                return
            message = f"'{entry.target}' is the page that holds this toctree"
            hint = "write `self` to list a page in its own toctree"
            self._fault("toctree-cycle", path, entry, message, hint)
        else:
            taken.add(name)
            if child:
                self.listings.append(Listing(page, child, path, entry))

    def _target(self, page: str, path: str, entry: Ref) -> FileTarget:
        pages, toc = self._pages, self._pages.external_toc
        stem = pages.without_suffix(entry.target)
        target = pages.document_target(entry, page, stem, entry.target[len(stem) :])
        is_external = toc and path == toc.path
        return target._replace(page=path, start=lambda _: pages.source) if is_external else target

    def links_in(self, focus: Focus) -> Iterator[Link]:
        yield from super().links_in(focus)
        for page, path, entry, child in self._sound:
            if focus is None or path in focus:
                yield Link(ENTRY, path, self._target(page, path, entry), found(child))

    def _missing(self, path: str, target: FileTarget, name: str) -> None:
        pages, entry = self._pages, target.ref
        file = next(filter(pages.tree.has_file, target.candidates()), None)
        if self._is_excluded(name + (pages.suffix_of(file) if file else pages.suffixes[0])) and (
            file or pages.resolver.judge(target).is_missing
        ):
            message = f"'{entry.target}' is excluded by exclude_patterns in {pages.config}"
            self._fault("toctree-excluded", path, entry, message, "remove the entry or the pattern")
        else:
            why = f"{pages.config} leaves {file} out of the build" if file else ""
            self.links += pages.resolver.link(ENTRY, path, target, missing(why))

    def _is_excluded(self, file: str) -> bool:
        # For this message alone, Sphinx lets `**/name` match at the top too.
        patterns = self._pages.conf.strings("exclude_patterns").sure
        return any_sphinx_pattern([*patterns, *(p.removeprefix("**/") for p in patterns)])(file)

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self._pages.documents)

    def _matching(self, pattern: str) -> Iterator[str]:
        prefix, matches = _WILDCARD.split(pattern)[0], sphinx_pattern(pattern)
        for index in range(bisect_left(self._names, prefix), len(self._names)):
            name = self._names[index]
            if not name.startswith(prefix):
                return
            if matches(name) and name not in _ALWAYS_BUILT:
                yield name

    def _glob(self, page: str, path: str, entry: Ref, taken: set[str]) -> None:
        pages = self._pages
        pattern = self._name(page, entry.target)
        taking = [
            n for n in self._matching(pattern) if n not in taken and pages.documents[n] != page
        ]
        taken.update(name for name in taking if pages.documents[name] in pages.all)
        self.listings += (Listing(page, pages.documents[name], path, entry) for name in taking)
        if taking:
            return
        sample = pages.document_target(
            entry, page, re.sub(r"\*+|\?|\[[^\[\]]*\]", "x", entry.target)
        )
        is_built = any(map(pages.resolver.why_generated, sample.candidates()))
        if not is_built and not any(map(sphinx_pattern(pattern), pages.output.stubs)):
            place = paths.child(pages.source, pattern)
            left = " that is not listed above" * any(self._matching(pattern))
            message = f"'{entry.target}' matches no document{left} (looked for {place})"
            hint = (
                "correct or remove it; a glob matches names without their suffix"
                f"; if the build makes them, add '{place}' to the `generated` setting"
            )
            self._fault(
                "toctree-empty-glob", path, entry, message, hint, self._folder_of(page, path, entry)
            )

    def _folder_of(self, page: str, path: str, glob: Ref) -> FileTarget | None:
        """The folder that a glob starts in, if git lacks it, so that a repair can follow it."""
        source, is_folder = self._pages.source, self._pages.tree.is_folder
        stem = paths.folder_of(_WILDCARD.split(glob.target)[0] + "x")
        tail, may_rewrite = glob.target[len(stem) :], path == page
        target = FileTarget(glob, page, source, stem, is_folder, tail=tail, may_rewrite=may_rewrite)
        return None if any(map(is_folder, target.candidates())) else target
