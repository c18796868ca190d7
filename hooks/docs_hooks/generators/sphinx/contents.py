"""Resolving a Sphinx site's toctrees as Sphinx does."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern, sphinx_pattern
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.output import Output
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import CONTENTS, Kind, Ref
from docs_hooks.model.link import Link, found, missing
from docs_hooks.model.target import FileTarget, document_name
from docs_hooks.sites.pages import Focus, Part
from docs_hooks.sites.site import ENTRY, Contents, Listing

_ALWAYS_BUILT = ("genindex", "modindex", "search")
# Or a definition, whose use is elsewhere.
_ONLY_A_LINK = deferred(r"\s*+(?:(?:[-*+]|\d+[.)])\s++\[.*\)|\[[^\]]*\]:.*)\s*")
_WILDCARD = deferred(r"[*?\[]")


class SphinxContents(Contents):
    def __init__(self, site: Sources, output: Output, parents: Iterable[str]) -> None:
        """`parents` are the documents whose toctrees are read."""
        super().__init__()
        self._site, self._output = site, output
        self._sound: list[tuple[str, str, Ref, str]] = []  # made into links only when asked for
        self._lines: dict[str, list[str]] = {}
        self.adopted: set[str] = set()  # pages that are spoken for without a listing
        self.templated_folders: set[str] = set()  # whose toctrees are filled in at build time
        for page in parents:
            for part in site.parts(page):
                for ref in site.refs(part, CONTENTS):
                    self._take(part, ref if page in site.pages else ref._replace(certain=False))
                if part.options:  # included, if only by rst_prolog or rst_epilog
                    self.adopted.add(part.path)
        if site.external_toc and site.root_page:
            toc, index = site.external_toc, paths.child(site.source, "index")
            for entry in toc.files:
                self._entry(index, toc.path, entry, set(), is_external=True)
            for entry in toc.globs:
                self._glob(index, toc.path, entry, set())
        self.problems = list(site.unreadable.values())

    def _take(self, part: Part, ref: Ref) -> None:
        if ref.kind is Kind.TOCTREE:
            self._toctree(part.page, part.path, ref)
        elif ref.kind is Kind.VOID_TOCTREE:
            message = f"Sphinx discards this toctree: {ref.target}"
            hint = (
                "put valid options right below the directive, then a blank line, then the entries"
            )
            self._fault("toctree-malformed", part.path, ref._replace(target=""), message, hint)
        elif ref.kind is Kind.INCLUDE:
            self.adopted.add(self._site.file_target(ref, part.page).location() or "")
        elif ref.kind is Kind.LINK and part.dialect.eval_rst and self._is_item(part, ref):
            name = self._name(part.page, self._site.without_suffix(ref.target))
            self.adopted.add(self._site.documents.get(name, ""))

    def _is_item(self, part: Part, link: Ref) -> bool:
        """recommonmark's AutoStructify makes a toctree of a list whose items are only links."""
        if not self._site.options.makes_toctrees_of_lists:
            return False
        if part.path not in self._lines:
            self._lines = {part.path: self._site.tree.peek(part.path).split("\n")}
        line = "".join(self._lines[part.path][link.line - 1 : link.line])
        return _ONLY_A_LINK.fullmatch(line) is not None

    def _fault(self, rule: str, path: str, ref: Ref, message: str, hint: str) -> None:
        if ref.certain and not self._site.silences(rule):
            self.faults.append(Finding(path, ref.line, ref.column, rule, ref.target, message, hint))

    def _name(self, page: str, written: str) -> str:
        return document_name(paths.folder_of(paths.below(page, self._site.source)), written)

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
        site = self._site
        stem = site.without_suffix(entry.target)
        name = self._name(page, stem)
        child = site.documents.get(name)
        if child:
            self._sound.append((page, path, entry, child))
        if child is None and name not in _ALWAYS_BUILT:
            self._missing(path, self._target(page, path, entry), name)
        elif name in taken:
            message = f"'{entry.target}' is already in this toctree"
            self._fault(
                "toctree-duplicate",
                path,
                entry,
                message,
                "remove it, or move it above the glob that takes it",
            )
        elif child and is_external:
            self.adopted.add(child)
        elif child == page:
            if site.silences("toctree-missing"):  # Sphinx calls such a page nonexisting
                return
            message = f"'{entry.target}' is the page that holds this toctree"
            self._fault(
                "toctree-cycle",
                path,
                entry,
                message,
                "write `self` to list a page in its own toctree",
            )
        else:
            taken.add(name)
            if child:
                self.listings.append(Listing(page, child, path, entry))

    def _target(self, page: str, path: str, entry: Ref) -> FileTarget:
        site, toc = self._site, self._site.external_toc
        stem = site.without_suffix(entry.target)
        target = site.document_target(entry, page, stem, entry.target[len(stem) :])
        is_external = toc and path == toc.path
        return target._replace(page=path, start=lambda _: site.source) if is_external else target

    def links_in(self, focus: Focus) -> Iterator[Link]:
        yield from super().links_in(focus)
        for page, path, entry, child in self._sound:
            if focus is None or path in focus:
                yield Link(ENTRY, path, self._target(page, path, entry), found(child))

    def _missing(self, path: str, target: FileTarget, name: str) -> None:
        site, entry = self._site, target.ref
        file = next(filter(site.tree.has_file, target.candidates()), None)
        if self._is_excluded(name + (site.suffix_of(file) if file else site.suffixes[0])) and (
            file or site.judge(target).is_missing
        ):
            message = f"'{entry.target}' is excluded by exclude_patterns in {site.config}"
            self._fault("toctree-excluded", path, entry, message, "remove the entry or the pattern")
        else:
            why = f"{site.config} leaves {file} out of the build" if file else ""
            self.links += site.link(ENTRY, path, target, missing(why))

    def _is_excluded(self, file: str) -> bool:
        # For this message alone, Sphinx lets `**/name` match at the top too.
        patterns = self._site.conf.strings("exclude_patterns").sure
        return any_sphinx_pattern([*patterns, *(p.removeprefix("**/") for p in patterns)])(file)

    @cached_property
    def _names(self) -> list[str]:
        return sorted(self._site.documents)

    def _matching(self, pattern: str) -> Iterator[str]:
        prefix, matches = _WILDCARD.split(pattern)[0], sphinx_pattern(pattern)
        for index in range(bisect_left(self._names, prefix), len(self._names)):
            name = self._names[index]
            if not name.startswith(prefix):
                return
            if matches(name) and name not in _ALWAYS_BUILT:
                yield name

    def _glob(self, page: str, path: str, entry: Ref, taken: set[str]) -> None:
        site = self._site
        pattern = self._name(page, entry.target)
        taking = [
            n for n in self._matching(pattern) if n not in taken and site.documents[n] != page
        ]
        taken.update(name for name in taking if site.documents[name] in site.pages)
        self.listings += (Listing(page, site.documents[name], path, entry) for name in taking)
        if taking:
            return
        sample = site.document_target(
            entry, page, re.sub(r"\*+|\?|\[[^\[\]]*\]", "x", entry.target)
        )
        is_built = any(map(site.why_generated, sample.candidates()))
        if not is_built and not any(map(sphinx_pattern(pattern), self._output.stubs)):
            place = paths.child(site.source, pattern)
            message = f"'{entry.target}' matches no further document (looked for {place})"
            hint = (
                "correct or remove it; a glob matches names without their suffix"
                f"; if the build makes them, add '{place}' to the `generated` setting"
            )
            self._fault("toctree-empty-glob", path, entry, message, hint)
