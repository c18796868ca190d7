"""The doc ids, sidebars and versions that a site names."""

from collections.abc import Iterable, Iterator
from functools import cache

from docs_hooks.base import paths
from docs_hooks.finding import Finding, Problem
from docs_hooks.generators.docusaurus import reasons
from docs_hooks.generators.docusaurus.content import CURRENT, Content
from docs_hooks.generators.docusaurus.javascript.values import is_string
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.path_rules import DocIds
from docs_hooks.generators.docusaurus.sidebars import Entry, bar_items, entries_in, has_settings
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import Value
from docs_hooks.model.link import ENTRY, Link, Verdict, found, missing
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents, Focus
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve.site import Site


class DocusaurusNav(Contents, Nav):
    """No page needs an entry, so there are no listings, and links are made only on demand."""

    def __init__(self, library: Library, site: Site) -> None:
        super().__init__()
        self._site, self._library, self._config = site, library, library.config
        self._ids = cache(lambda content: DocIds(library, content))
        self.faults += (*self._bad_ids(), *self._bad_sidebar_names(), *self._bad_versions())

    def contents(self) -> Contents:
        return self

    def links_in(self, focus: Focus) -> Iterator[Link]:
        library, pages = self._library, self._site.parts.pages_in(focus)
        for page, entry in library.written(pages, "pagination_prev", "pagination_next"):
            content, _, locale = library.places[page]
            yield from [self._doc(content, entry, locale)] if content in library.docs else ()
        if not has_settings(focus):
            return
        for content, bars in library.sidebars.items():
            yield from (self._doc(content, it) for it in (*bars.items.docs, *bars.categories))
            yield from (self._folder(content, entry) for entry in bars.items.folders)
            yield from (self._version(content, entry) for entry in entries_in(content.entry))
            if bars.file and bars.fault:
                self._site.parts.unreadable[bars.file] = Problem.reading(bars.file, bars.fault)
        for item in bar_items(self._config.top):
            for entry in entries_in(item["docId"]) if item["type"].string() == "doc" else ():
                links = [self._doc(content, entry) for content in self._versions_for(item)]
                links.sort(key=lambda link: (not link.verdict.is_found, link.verdict.is_missing))
                yield from links[:1]

    def _versions_for(self, item: Value) -> list[Content]:
        """Any of them may supply what an item of the navigation bar names."""
        name, docs = item["docsPluginId"].string("default"), self._library.docs
        versions = [content for content in docs if content.options["id"].string("default") == name]
        return [] if item["docsPluginId"].is_computed else versions

    def _why_unsure(self, content: Content, ref: Ref) -> Verdict | None:
        if not content.is_tracked:
            return reasons.UNTRACKED
        if not (content.are_pages_known and content.are_names_known):
            return reasons.COMPUTED
        return None if ref.certain else reasons.CONDITIONAL

    def _doc(self, content: Content, entry: Entry, locale: str | None = None) -> Link:
        """`locale` is that of a translation that holds the entry; any other is in all languages."""
        library, (path, ref, folder) = self._library, entry
        target, unsure = self._ids(content).target(ref, path), self._why_unsure(content, ref)
        locales = [locale] if locale else [self._config.default_locale, *content.translations]
        ids = library.ids(content, locales[0])
        local = paths.child(content.without_numbers(folder or ""), ref.target)
        if "/" not in ref.target and local in ids:
            target = target._replace(stem=local)
        (link,) = self._site.file_resolver.link(ENTRY, path, target, unsure)
        lacking = [it for it in locales if target.stem not in library.ids(content, it)]
        if not lacking:
            return link._replace(verdict=found(ids[target.stem]))
        if link.verdict.is_found:
            name = paths.below(link.verdict.file, content.folder)
            file = library.file_of(content, name, lacking[0])
            verdict = unsure or missing(f"the id of {file} is '{library.id_of(file)}'")
            target = target._replace(may_rewrite=file == link.verdict.file)
            return link._replace(target=target, verdict=verdict)
        return link

    def _folder(self, content: Content, entry: Entry) -> Link:
        (path, ref, _), stem = entry, entry.ref.target.rstrip("/")
        target = FileTarget(ref, path, content.folder, stem, self._site.tree.exists)
        target = target._replace(tail=ref.target[len(stem) :], start=lambda _: content.folder)
        is_computed = content.options["sidebarItemsGenerator"]
        unsure = reasons.COMPUTED if is_computed else self._why_unsure(content, ref)
        return self._site.file_resolver.link(ENTRY, path, target, unsure)[0]

    def _version(self, content: Content, entry: Entry) -> Link:
        stem, tree = "/" + content.folder, self._site.tree
        target = FileTarget(entry.ref, entry.path, "", stem, tree.exists, may_rewrite=False)
        return self._site.file_resolver.link(ENTRY, entry.path, target, reasons.UNTRACKED)[0]

    def _in_docs(self, key: str) -> Iterator[tuple[Content, str, Ref]]:
        for page, (path, ref, _) in self._library.written(self._library.places, key):
            content = self._library.places[page].content
            if content in self._library.docs and content.are_names_known:
                yield content, path, ref

    def _bad_ids(self) -> Iterator[Finding]:
        for page, other, name, _, line in self._library.duplicate_ids:
            message, hint = f"{other} has the id '{name}' too", "give one of them another id"
            yield Finding(page, line, 1, "toctree-duplicate", name, message, hint)
        for _, path, ref in self._in_docs("id"):
            if "/" in ref.target:
                words = f"the id '{ref.target}' holds a slash", "keep only its last part"
                yield Finding(path, ref.line, ref.column, "toctree-malformed", ref.target, *words)

    def _bad_sidebar_names(self) -> Iterator[Finding]:
        uses = [([content], path, ref) for content, path, ref in self._in_docs("displayed_sidebar")]
        for item in bar_items(self._config.top):
            if item["type"].string() == "docSidebar" and is_string(name := item["sidebarId"]):
                uses.append((self._versions_for(item), name.span.path, name.ref()))
        # Docusaurus 2 let a released version put its name before that of a sidebar.
        for versions, path, ref in () if self._config.is_version_2 else uses:
            tops = [self._library.sidebars[content].top for content in versions]
            if tops and not any(top[ref.target] for top in tops):
                yield _unknown("sidebar", path, ref, (name for top in tops for name in top.table()))

    def _bad_versions(self) -> Iterator[Finding]:
        for current in (c for c in self._library.contents if c.version == CURRENT):
            options, names, table = current.options, current.available, current.options["versions"]
            keys = (key for key, _ in table.entries() if not table.is_computed)
            for name in (options["lastVersion"], *options["onlyIncludeVersions"], *keys):
                if names and is_string(name) and name.span.path and name.string() not in names:
                    yield _unknown("version", name.span.path, name.ref(), names)


def _unknown(noun: str, path: str, ref: Ref, names: Iterable[str]) -> Finding:
    known = ", ".join(dict.fromkeys(names))
    hint = f"name one of these: {known}" if known else None
    return Finding(path, ref.line, ref.column, ENTRY, ref.target, f"no {noun} '{ref.target}'", hint)
