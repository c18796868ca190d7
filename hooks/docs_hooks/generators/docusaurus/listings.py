"""The links that sidebars, the navigation bar and the rest of the configuration make."""

from collections.abc import Iterator
from functools import cache

from docs_hooks.base import paths
from docs_hooks.finding import Problem
from docs_hooks.generators.docusaurus import reasons
from docs_hooks.generators.docusaurus.content import CURRENT, Content
from docs_hooks.generators.docusaurus.doc_ids import DocIds
from docs_hooks.generators.docusaurus.plugins import DOCS
from docs_hooks.generators.docusaurus.published import PublishedSite
from docs_hooks.generators.docusaurus.sidebars import Entry, Sidebars
from docs_hooks.generators.docusaurus.values import Value
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.model.link import Link, Verdict, missing
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve import guesses
from docs_hooks.sites.site import ENTRY, IMAGE, INCLUDE, LINK

_IMAGES = (
    ("favicon",),
    ("themeConfig", "image"),
    *(
        ("themeConfig", bar, "logo", key)
        for bar in ("navbar", "footer")
        for key in ("src", "srcDark")
    ),
)


class Listings:
    def __init__(self, site: PublishedSite) -> None:
        self._site, self._config = site, site.options
        self._docs = [content for content in site.routes.contents if content.kind == DOCS]
        self._ids = cache(lambda content: DocIds(site.library, content))

    def sidebars(self) -> Iterator[tuple[Content, Sidebars]]:
        for content in self._docs:
            sidebars, file = self._site.routes.sidebars(content), content.sidebars_file
            if file and sidebars.fault:
                self._site.unreadable[file] = Problem.reading(file, sidebars.fault)
            elif not sidebars.is_complete and content.is_tracked:
                self._config.assume(f"{file or '`sidebarPath`'} is in part computed or absent")
            yield content, sidebars

    def entries(self) -> Iterator[Link]:
        for content, sidebars in self.sidebars():
            for entry in (*sidebars.docs, *sidebars.categories):
                yield from self.doc(content, entry)
            for entry in sidebars.folders:
                yield from self._folder(content, entry)
        for item in self._bar_items():
            yield from self._bar_doc(item)

    def _doubt(self, content: Content, ref: Ref) -> Verdict | None:
        if not content.is_tracked:
            return reasons.UNTRACKED
        if not (content.are_pages_known and content.are_names_known):
            return reasons.COMPUTED
        return None if ref.certain else reasons.CONDITIONAL

    def doc(self, content: Content, entry: Entry) -> list[Link]:
        ids, (path, ref, folder) = self._ids(content), entry
        target, doubt = ids.target(ref, path), self._doubt(content, ref)
        if folder and "/" not in ref.target:
            local = paths.child(content.without_numbers(folder), ref.target)
            target = target._replace(stem=local) if ids.file(local) else target
        links = self._site.link(ENTRY, path, target, doubt)
        if links[0].verdict.is_found and not ids.file(target.stem):
            file = links[0].verdict.file
            verdict = doubt or missing(f"the id of {file} is '{ids.id_of(file)}'")
            return [links[0]._replace(verdict=verdict)]
        return links

    def _folder(self, content: Content, entry: Entry) -> list[Link]:
        tree, (path, ref, _) = self._site.tree, entry
        stem = ref.target.rstrip("/")
        target = FileTarget(
            ref, path, content.folder, stem, tree.exists, tail=ref.target[len(stem) :]
        )
        doubt = self._doubt(content, ref)
        if not content.options.get("sidebarItemsGenerator").is_absent:
            doubt = reasons.COMPUTED
        return self._site.link(ENTRY, path, target._replace(start=lambda _: content.folder), doubt)

    def _bar_items(self) -> Iterator[Value]:
        theme = self._config.top.get("themeConfig")
        pending = [*theme.get("navbar", "items").items, *theme.get("footer", "links").items]
        seen = set()
        for item in pending:  # grows as it goes
            if id(item.data) not in seen:
                seen.add(id(item.data))
                pending += item.get("items").items
                yield item

    def _bar_doc(self, item: Value) -> list[Link]:
        """Any version may supply it."""
        found, plugin = item.get("docId").located(), item.get("docsPluginId")
        if not found or item.get("type").text != "doc" or plugin.is_open:
            return []
        name = plugin.text or "default"
        versions = [c for c in self._docs if (c.options.get("id").text or "default") == name]
        links = [link for content in versions for link in self.doc(content, Entry(*found))]
        return sorted(links, key=lambda k: (not k.verdict.is_found, k.verdict.is_missing))[:1]

    def addresses(self) -> Iterator[Link]:
        site = self._site
        entries = [entry for _, sidebars in self.sidebars() for entry in sidebars.addresses]
        for item in self._bar_items():
            found = item.get("to").located() or item.get("href").located()
            is_plain = all(item.get(key).is_absent for key in ("target", "type", "items"))
            if found:
                entries.append(Entry(found[0], found[1]._replace(certain=is_plain)))
        for path, ref, _ in entries:
            if ref.target.startswith("/"):
                address = site.route_address(ref._replace(spelling=Spelling.URL_IN_QUOTES), path)
                yield from site.route_link(LINK, path, address, is_sure=ref.certain)

    def files(self) -> Iterator[Link]:
        """Each sidebars file, which the build cannot do without."""
        site, config = self._site, self._config
        for content in self._docs:
            found = content.options.get("sidebarPath").located()
            if found and content.version == CURRENT and found[0] == site.config and found[1].raw:
                path, ref = found
                target = FileTarget(ref, path, config.home, ref.target, site.tree.has_file)
                is_there = site.tree.has_file(content.sidebars_file or "")
                if not is_there or site.judge(target).is_found:
                    doubt = guesses.OUT_OF_SIGHT if target.is_absolute else None
                    yield from site.link(INCLUDE, path, target, doubt)

    def images(self) -> Iterator[Link]:
        site = self._site
        for keys in _IMAGES:
            if found := self._config.top.get(*keys).located():
                path, ref = found[0], found[1]._replace(spelling=Spelling.URL_IN_QUOTES)
                yield from site.address_link(IMAGE, path, site.address(ref, path, from_site=True))
