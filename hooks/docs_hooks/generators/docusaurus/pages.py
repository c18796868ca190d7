"""Which files Docusaurus compiles, and how it reads them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.facts.part import Part
from docs_hooks.generators.docusaurus import anchors, mdx
from docs_hooks.generators.docusaurus.content import MARKDOWN
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.path_rules import FileTargets
from docs_hooks.markup.reference import Dialect, Ref
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import AnchorRules, HeaderPlace, Include
from docs_hooks.resolve.site import Site


class DocusaurusPages(Pages):
    def __init__(self, library: Library, site: Site) -> None:
        config, self.site, self._library = library.config, site, library
        self._config, self._tree = config, site.tree
        self._format = config.text(config.top["markdown"], "format", "mdx")
        prepare = mdx.prepare_first_version if config.is_version_2 else mdx.prepare
        self._mdx = Dialect("markdown", math=config.has_math, prepare=prepare, tags=mdx.TAGS)
        self._commonmark = self._mdx._replace(prepare=mdx.prepare_commonmark, tags="")

    @cached_property
    def all(self) -> dict[str, None]:
        return dict.fromkeys(path for path in self._library.places if path.endswith(MARKDOWN))

    def dialect(self, page: str) -> Dialect | None:
        return None if self._library.is_draft(page) else self._dialect(page)

    def _dialect(self, path: str) -> Dialect:
        form = self._library.matter(path).get("mdx", "format").string(self._format)
        is_commonmark = form == "md" or (form == "detect" and path.endswith(".md"))
        return self._commonmark if is_commonmark else self._mdx

    @cached_property
    def _folders(self) -> set[str]:
        config, library = self._config, self._library
        folders = {config.home, self.site.source, *(c.folder for c in library.contents)}
        if not all(content.is_tracked and content.is_folder_known for content in library.docs):
            # A script often copies the pages from beside the site.
            folders.add(paths.join(config.home, "../docs") or config.home)
        folders.update(config.static_folders, config.locale_folders.values())
        return folders | set(filter(None, map(self._tree.resolve, folders)))

    def folders(self) -> Iterable[str]:
        return self._folders

    def owns(self, path: str) -> bool:
        if path in self.all or any(link in self.all for link in self._tree.links_to(path)):
            return True
        is_beside_config = paths.folder_of(path) == self._config.home
        is_for_github = paths.is_readme(path) or is_beside_config or "/." in f"/{path}"
        if place := self._library.place(path):
            return place.locale is not None or not place.content.is_built or not is_for_github
        return not is_for_github and not self._folders.isdisjoint(paths.ancestors(path))

    def includes(self, part: Part, ref: Ref) -> Iterator[Include]:
        target = FileTargets(self._library).module(ref, self._library.origin(part))
        for candidate in target.candidates()[:1] if target else ():
            if (path := self._tree.resolve(candidate) or "") in self._tree.entries:
                yield Include(path, Part(part.page, path, self._dialect(path)))

    def anchor_rules(self, page: str) -> AnchorRules:
        return anchors.rules(self._library, page, self.site.parts.of(page))

    def header_place(self, path: str) -> HeaderPlace:
        names = (path, *self._tree.links_to(path))
        is_compiled = path.endswith(".mdx") or any(map(self._library.place, names))
        is_safe_on_top = not (path.endswith(MARKDOWN) and is_compiled and self.owns(path))
        return HeaderPlace.TOP if is_safe_on_top else HeaderPlace.IN_FRONT_MATTER

    def assets(self) -> Iterable[str]:
        """The site's folder may be a whole repository's, with images that are not the site's."""
        folders = [paths.child(self._config.home, "src"), *self._config.static_folders]
        for content in self._library.contents:
            folders += [content.folder, *content.translations.values()]
        return [path for folder in folders for path in self._tree.under(folder)]

    def notes(self) -> Iterable[str]:
        return dict.fromkeys([*self._config.assumptions, *self._unknowns()])

    def _unknowns(self) -> Iterator[str]:
        config = self._config
        if names := dict.fromkeys(it.name or "a computed plugin" for it in config.strangers):
            yield f"{', '.join(names)} may add routes; only a change breaks a link to a URL"
        for content, sidebars in self._library.sidebars.items():
            if not content.is_tracked:
                yield f"git lacks {content.folder}, so the build must supply it"
            elif not (sidebars.items.is_complete or sidebars.fault):
                yield f"{sidebars.file or '`sidebarPath`'} is in part computed or absent"
            if not content.is_route_known:
                yield "the docs' addresses are computed, so a link to one is never missing"
        for content in (content for content in self._library.built if content.is_tracked):
            if not content.are_pages_known:
                yield f"which files in {content.folder} are pages is computed"
            for noun in (n for n in ("Images", "Links") if config.rewrites(content.plugin, n)):
                where = content.kind.removeprefix("content-")
                yield f"code may rewrite {noun.lower()} in the {where}; only a change breaks one"
