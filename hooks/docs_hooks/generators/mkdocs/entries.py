"""What every kind of navigation comes down to: entries, and the pages that they list."""

from collections.abc import Collection, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.finding import Finding
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.layout import glob
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import ENTRY, Link, Verdict, found
from docs_hooks.model.statements import Contents, Listing
from docs_hooks.model.target import FileTarget


class Entries:
    """Pages and folders go by their names in the site; the root folder is ""."""

    def __init__(self, sources: Sources) -> None:
        self.sources, self.site, self._layout = sources, sources.site, sources.layout
        self.contents = Contents()
        self.listed: set[str] = set()  # also the pages that are left out on purpose
        self.is_complete = True  # False if a page may be listed in a way that we cannot see
        self.language = ""
        self._opened: list[str] = []  # the listed folders that are still to be read
        self.unsure: Verdict | None = None  # covers whatever is missing among the next entries

    @cached_property
    def children(self) -> dict[str, dict[str, None]]:
        """For each folder that holds a page at any depth, the pages and such folders in it."""
        children: dict[str, dict[str, None]] = {"": {}}
        for name in map(self.sources.name_of, self.sources.pages):
            for folder in paths.ancestors(name):
                is_known = folder in children
                children.setdefault(folder, {})[name] = None
                name = folder
                if is_known:
                    break
        return children

    def below(self, folder: str) -> Iterator[str]:
        pending = [folder]
        while pending:
            names = self.children.get(pending.pop(), ())
            pending += names
            yield from names

    def matching(self, folder: str, pattern: str) -> list[str]:
        """The pages and folders that a wildcard finds from a folder."""
        whole = paths.join(folder, pattern) or ""
        start = paths.folder_of(whole.partition("*")[0].partition("?")[0].partition("[")[0])
        is_deep = "/" in paths.below(whole, start) or "**" in whole
        names = filter(glob(whole), self.below(start) if is_deep else self.children.get(start, ()))
        return [name for name in names if name in self.children or not pattern.endswith("/")]

    def _target(self, file: str, ref: Ref, folder: str, written: str) -> FileTarget:
        layout, stem = self._layout, written.rstrip("/")
        start, languages = layout.path_of(folder), layout.languages
        in_language = layout.path_of(paths.child(self.language or languages.default, folder))
        if languages.by_folder and self.site.tree.is_folder(in_language):
            is_shared = self.site.tree.exists(paths.child(start, stem.partition("/")[0]))
            start = start if is_shared else in_language
        accepts = layout.has_in((layout.mount_of(start) or layout.mounts[0]).source)
        tail = written[len(stem) :]
        # A nav file takes its entries along when it moves.
        is_a_config = any(file in mount.options.files for mount in layout.mounts)
        is_beside = paths.folder_of(file) == start and not is_a_config
        origin = paths.folder_of if is_beside else lambda _: start
        return FileTarget(ref, file, self.site.source, stem, accepts, tail=tail, start=origin)

    def has_page(self, folder: str, written: str) -> bool:
        name = paths.join(folder, written)
        return bool(name and self._layout.file(name, self.language))

    def add_page(
        self, file: str, ref: Ref, folder: str, written: str, otherwise: Verdict | None = None
    ) -> None:
        """An entry that must name a file."""
        sources, site = self.sources, self.site
        path, mark, anchor = written.partition("#")
        if not mark or self.has_page(folder, written):
            path, mark, anchor = written, "", ""
        target = self._target(file, ref, folder, path)
        target = target._replace(tail=target.tail + mark + anchor)
        page = sources.file_for(target, self.language)
        if not page and (mark or path.endswith(("/", ".html"))):  # the browser gets it as it is
            address = (paths.join(folder, path) or "") + "/" * path.endswith("/")
            page = site.url_resolver.file_at(address)
        if page:
            self.listed.add(sources.name_of(page))
            self.contents.listings.append(Listing(file, site.tree.resolve(page) or page, file, ref))
            self.contents.links.append(Link(ENTRY, file, target, found(page)))
        elif self._is_excluded(target) and not self.unsure:
            hint = "remove the entry, or the pattern that excludes the page"
            self._fault(file, ref, "toctree-excluded", "is excluded from the site", hint)
        else:
            plugin = sources.options.plugin_that(Does.READ_ENTRIES)
            if plugin and not (path.endswith(sources.suffixes) and " " not in path):
                otherwise = reasons.by_plugin(plugin)
                self.list_all(paths.join(folder, path) or "")
            otherwise = self.unsure or otherwise
            self.contents.links += sources.file_link(ENTRY, file, target, self.language, otherwise)

    def add_link(self, file: str, target: FileTarget) -> None:
        self.contents.links += self.site.file_resolver.link(ENTRY, file, target, self.unsure)

    def _is_excluded(self, target: FileTarget) -> bool:
        path = target.location() or "\0"
        return bool(self._layout.mount_of(path)) and self.site.tree.has_file(path)

    def add_folder(self, file: str, ref: Ref, folder: str, written: str) -> None:
        """An entry that must name a folder."""
        name = paths.join(folder, written)
        if name is None:
            return
        languages = self._layout.languages
        names = languages.choices(name, self.language) if languages.by_folder else [name]
        name = next((name for name in names if name in self.children), None)
        target = self._target(file, ref, folder, written)._replace(accepts=self._is_folder)
        if name is None:
            self.add_link(file, target)
        else:
            self.contents.links.append(Link(ENTRY, file, target, found(self._layout.path_of(name))))
            self.include([name])

    def _is_folder(self, path: str) -> bool:
        """One that holds no page yet is there for the build to fill."""
        tree = self.site.tree
        return bool(self._layout.mount_of(path)) and tree.exists(path) and path not in tree.entries

    def add_wildcard(self, file: str, ref: Ref, folder: str) -> None:
        """An entry that must match something."""
        names = self.matching(folder, ref.target)
        sample = self._layout.path_of(paths.join(folder, ref.target.replace("*", "x")) or "")
        may_be_made = self.sources.options.plugin_that(Does.ADD_FOLDERS) or self.unsure
        if not (names or may_be_made or self.site.file_resolver.why_generated(sample)):
            hint = "correct the pattern, or remove it"
            self._fault(file, ref, "toctree-empty-glob", "matches no page", hint)
        self.include(names)

    def include(self, names: Collection[str]) -> None:
        self.listed.update(names)
        self._opened += (name for name in names if name in self.children)

    def listed_folders(self) -> Iterator[str]:
        """Each folder that an entry has taken in, once; also those that are taken in meanwhile."""
        seen = set()
        while self._opened:
            if (folder := self._opened.pop()) not in seen:
                seen.add(folder)
                yield folder

    def list_all(self, folder: str) -> None:
        self.listed.update(self.below(folder))

    @property
    def listed_in_any_language(self) -> set[str]:
        """The names that the translations of each listed page share."""
        return {self._layout.languages.split(name)[1] for name in self.listed}

    def _fault(self, file: str, ref: Ref, rule: str, what: str, hint: str) -> None:
        if rule not in self.site.info.silenced:
            message = f"'{ref.target}' {what}"
            finding = Finding(file, ref.line, ref.column, rule, ref.target, message, hint)
            self.contents.faults.append(finding)
