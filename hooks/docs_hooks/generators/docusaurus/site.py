"""A Docusaurus site. One configuration is one site, as its plugins share a table of routes."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import mdx, plugins, reasons
from docs_hooks.generators.docusaurus.content import MARKDOWN
from docs_hooks.generators.docusaurus.listings import Listings
from docs_hooks.generators.docusaurus.modules import CODE
from docs_hooks.generators.docusaurus.page_links import PageLinks
from docs_hooks.generators.docusaurus.plugins import DOCS
from docs_hooks.generators.docusaurus.published import PublishedSite
from docs_hooks.generators.docusaurus.sidebars import CATEGORY_FILES, Entry
from docs_hooks.markup.reference import CONTENTS, IMAGES, LINKS, Dialect, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.resolve.anchors import AnchorRules, Anchors
from docs_hooks.resolve.redirects import hosting
from docs_hooks.sites.pages import Focus, Part, is_readme
from docs_hooks.sites.site import IMAGE, LINK, HeaderPlace

_SETTINGS = (*CODE, *CATEGORY_FILES)
_PARTIAL = deferred(r"""\.mdx?['"]""")
_OUTPUT_KEY = deferred(r"(?i)out|dest|target")


def _names_a_partial(text: str) -> bool:
    return _PARTIAL.search(text) is not None


class DocusaurusSite(PublishedSite):
    kind = "docusaurus"
    has_includes = True

    @cached_property
    def _listings(self) -> Listings:
        return Listings(self)

    @cached_property
    def _page_links(self) -> PageLinks:
        return PageLinks(self)

    @cached_property
    def _folders(self) -> set[str]:
        home, contents = self.options.home, self.library.contents
        folders = {home, self.source, *(content.folder for content in contents)}
        if not all(c.is_tracked and c.is_folder_known for c in contents if c.kind == DOCS):
            # A script often copies the pages from beside the site.
            folders.add(paths.join(home, "../docs") or home)
        folders.update(self.options.static_folders, self.options.locale_folders.values())
        real = map(self.tree.resolve, filter(self.tree.exists, folders))
        return {folder for folder in (*folders, *real) if folder is not None}

    def folders(self) -> Iterable[str]:
        return self._folders

    def owns(self, path: str) -> bool:
        if path in self.pages or any(link in self.pages for link in self.tree.links_to(path)):
            return True
        is_beside_config = paths.folder_of(path) == self.options.home
        is_for_github = is_readme(path) or is_beside_config or "/." in f"/{path}"
        if place := self.library.place(path):
            return place.locale is not None or not place.content.is_built or not is_for_github
        return not is_for_github and not self._folders.isdisjoint(paths.ancestors(path))

    def header_place(self, path: str) -> HeaderPlace:
        names = (path, *self.tree.links_to(path))
        is_compiled = path.endswith(".mdx") or any(map(self.library.place, names))
        is_safe_on_top = not (path.endswith(MARKDOWN) and is_compiled and self.owns(path))
        return HeaderPlace.TOP if is_safe_on_top else HeaderPlace.IN_FRONT_MATTER

    def files_to_mention(self) -> Iterable[str]:
        """The site's folder may be a whole repository's, with images that are not the site's."""
        folders = [paths.child(self.options.home, "src"), *self.options.static_folders]
        for content in self.library.contents:
            folders += [content.folder, *content.translations.values()]
        return [path for folder in folders for path in self.tree.under(folder)]

    def dialect(self, page: str) -> Dialect:
        config = self.options
        own = self.front_matter(page).string("mdx", "format") if page.endswith(MARKDOWN) else ""
        form = own or config.text(config.top.get("markdown"), "format", "mdx")
        if form == "md" or (form == "detect" and page.endswith(".md")):
            return Dialect("markdown", math=config.has_math, prepare=mdx.prepare_commonmark)
        prepare = mdx.prepare_first_version if config.has_mdx_1 else mdx.prepare
        return Dialect("markdown", math=config.has_math, prepare=prepare, tags=mdx.TAGS)

    def includes_in(self, part: Part) -> Iterable[Ref]:
        may_have_any = self.reader.derived(self.tree, part.path, _names_a_partial)
        return super().includes_in(part) if may_have_any else ()

    def fragment(self, part: Part, include: Ref) -> Part | None:
        target = self._page_links.module(part, include)
        path = self.tree.resolve(target.candidates()[0]) if target and target.candidates() else None
        if path is None or path not in self.tree.entries:
            return None
        return Part(part.page, path, self.dialect(path))

    def pages_in(self, focus: Focus) -> Iterable[str]:
        """Finding who imports a file reads every page, so that is done only for a partial."""
        files = [path for path in focus or () if path.endswith(MARKDOWN)]
        is_direct = all(path in self.pages and not self.library.is_draft(path) for path in files)
        if focus is not None and is_direct and not any(map(self.tree.links_to, files)):
            return sorted(files)
        return [page for page in super().pages_in(focus) if not self.library.is_draft(page)]

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        return self._page_links.of(part, ref)

    def _links(self, wanted: int, focus: Focus) -> Iterator[Link]:
        yield from super()._links(wanted, focus)
        for page in self.pages_in(focus):
            yield from self._page_links.front_matter_image(page) if wanted & IMAGES else ()
            yield from self._pagination(page) if wanted & CONTENTS else ()
        if focus is None or any(path.endswith(_SETTINGS) for path in focus):
            yield from self._listings.entries() if wanted & CONTENTS else ()
            yield from self._listings.images() if wanted & IMAGES else ()
            if wanted & LINKS:
                yield from (*self._listings.addresses(), *self._listings.files())

    def _pagination(self, page: str) -> Iterator[Link]:
        matter, place = self.front_matter(page), self.library.place(page)
        for key in ("pagination_prev", "pagination_next"):
            if place and place.content.kind == DOCS and matter.string(key):
                from docs_hooks.markup.yaml_nodes import reference

                node = matter.get(key)
                assert node
                entry = Entry(self.tree.resolve(page) or page, reference(node))
                yield from self._listings.doc(place.content, entry)

    def generated(self, path: str) -> Verdict | None:
        """A plugin that we do not know may fill a folder that it names, or one that git lacks."""
        place = self.library.place(path)
        if place and place.content.kind == DOCS and not place.content.is_tracked:
            return reasons.UNTRACKED
        if path in self.tree.entries or not self.options.strangers:
            return None
        is_new = place and path.endswith(MARKDOWN) and not self.tree.exists(paths.folder_of(path))
        is_output = not self._outputs.isdisjoint(paths.ancestors(path))
        return reasons.PLUGIN_FILE if is_output or (is_new and self._writes_pages) else None

    @cached_property
    def _outputs(self) -> set[str | None]:
        config = self.options
        options = (
            pair for plugin in config.strangers for pair in plugins.strings_in(plugin.options)
        )
        names = [text for key, text in options if _OUTPUT_KEY.match(key)]
        starts = {config.home, *(content.folder for content in self.library.contents)}
        named = {paths.join(start, name) for start in starts for name in names}
        return (named | set(map(config.path, names))) - {"", config.home}

    @cached_property
    def _writes_pages(self) -> bool:
        return any(plugins.may_write(p, self.options.code_of(p)) for p in self.options.strangers)

    def anchors(self, page: str, rules: AnchorRules | None = None) -> Anchors:
        return super().anchors(page, rules) if rules else self._own_anchors(page)

    @cached_property
    def _own_anchors(self) -> Callable[[str], Anchors]:
        from docs_hooks.generators.docusaurus.anchors import PageAnchors

        return cache(partial(PageAnchors, self))

    def silences(self, rule: str) -> bool:
        return rule == "anchor-missing" and self.options.top.get("onBrokenAnchors").text == "ignore"

    def unknowns(self) -> list[str]:
        self._read_settings()
        names = [plugin.name or "a computed plugin" for plugin in self.options.strangers]
        if names:
            who = ", ".join(dict.fromkeys(names))
            self.options.assume(f"{who} may add routes; only a change breaks a link to a URL")
        for content in self.routes.contents:
            if content.kind == DOCS and not content.is_tracked:
                self.options.assume(f"git lacks {content.folder}, so the build must supply it")
        return self.assumptions

    def _read_settings(self) -> None:
        """Read the files that are otherwise read on demand, so that `inputs` has them all."""
        _ = self.options.strangers, self.options.has_mdx_1, list(self._listings.sidebars())
        for content in self.routes.contents:
            self.options.changes_headings(content.options)
            for rule in (IMAGE, LINK) if content.is_tracked else ():
                self._page_links.doubt(content, rule)

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        if path.endswith(CODE):
            self._read_settings()
        is_near = not self._folders.isdisjoint(paths.ancestors(path))
        is_read = path in self.inputs or path.endswith(hosting.FILES)
        return is_read or (is_near and (is_new or path.endswith(CATEGORY_FILES)))
