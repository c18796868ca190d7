"""A MkDocs, ProperDocs or Zensical site."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.generators.mkdocs import navigation, orphans
from docs_hooks.generators.mkdocs.blog import Blog
from docs_hooks.generators.mkdocs.config import Config
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.includes import Includes
from docs_hooks.generators.mkdocs.layout import MARKDOWN
from docs_hooks.generators.mkdocs.links import Reference, related_links
from docs_hooks.generators.mkdocs.plugins import PLUGINS, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import Spans, covers, syntax_of
from docs_hooks.markup.reference import IMAGES, INCLUDES, LINKS, Dialect, Kind, Ref, Spelling
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.target import url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.redirects import hosting
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Context, Focus, Part
from docs_hooks.sites.site import IMAGE, LINK, Contents, HeaderPlace, Site

if TYPE_CHECKING:
    from docs_hooks.model.nav_edits import ListingEditor

_SETTINGS = (".yml", ".yaml", ".pages")  # of folders: their order, their pages' front matter
_INCLUDE_KINDS = (Kind.INCLUDE, Kind.LITERAL_INCLUDE)


class MkDocsSite(Sources):
    kind = "mkdocs"
    orphan_message = "page is not in the nav"
    orphan_cure = "add it to the nav in {}, or to `not_in_nav`"

    def __init__(
        self,
        context: Context,
        options: Config,
        setting: SiteSetting,
        variants: Sequence[Config] = (),
    ) -> None:
        super().__init__(context, options, setting)
        self._variants = variants
        self.inputs.update(file for variant in variants for file in variant.files)
        # An edition with more plugins may be the one that is published.
        self.blogs = self.blogs or [Blog(b) for v in variants for b in v.plugins.get("blog", ())]
        self._includes = Includes(self)
        self.has_includes = bool(self._includes.syntax.triggers)
        self._include_refs: dict[tuple[str, Dialect], list[Ref]] = {}
        self._branches: dict[str, Spans] = {}

    def unknowns(self) -> list[str]:
        options, notes = self.options, []
        if not options.is_certain:
            notes.append("part of the configuration is computed, so only changes are judged")
        for name, plugin in options.known.items():
            what = f"the plugin {name}" + " is unknown, and" * (name not in PLUGINS)
            if plugin.does & Does.ADD_ANYWHERE:
                notes.append(f"{what} may add any file")
            elif plugin.does & Does.ADD_FOLDERS:
                notes.append(f"{what} may add files in folders that git lacks")
        if why := orphans.doubt(self):
            notes.append(f"{why}, so none is called an orphan")
        return notes

    def rules_out(self, inner: Site) -> bool:
        """An included site is part of this one, and one in an excluded folder is a sample."""
        is_included = any(mount.options.path == inner.config for mount in self.layout.mounts[1:])
        name = self.layout.name_of(inner.config)
        is_apart = isinstance(inner, MkDocsSite) and inner.options.folder != self.options.folder
        is_starter = is_apart and name and self.layout.is_left_out(name)
        return bool(is_included or is_starter) or super().rules_out(inner)

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        theme = self.options.custom_dir
        is_themes = theme is not None and paths.is_within(path, theme)
        if path in self.inputs or is_themes or path.endswith(hosting.FILES):
            return True
        if self.layout.mount_of(path) is None:
            return False
        if is_new or path.endswith(_SETTINGS) or paths.name_of(path) == self.options.nav_file:
            return True
        # Without a slug, a post's address follows its title.
        is_post = path.endswith(MARKDOWN) and self.blog_of(path) is not None
        return is_post and not (self.meta(path, "slug") or self.meta(path, "title"))

    # Text.

    def dialect(self, page: str) -> Dialect:
        if page.endswith(".ipynb"):
            return Dialect("notebook")
        return self._includes.page_syntax(page).dialect

    def refs(self, part: Part, wanted: int) -> list[Ref]:
        refs = super().refs(part, wanted)
        if paths.name_of(part.path) != self.options.nav_file:
            return refs
        # literate-nav does not undo percent-escapes, and Python-Markdown needs none.
        return [r._replace(spelling=Spelling.AS_IS) if r.kind is Kind.LINK else r for r in refs]

    def fragment(self, part: Part, include: Ref) -> Part | None:
        return self._includes.fragment(part, include)

    def includes_in(self, part: Part) -> list[Ref]:
        return [ref for ref in self._tags_in(part) if ref.kind is Kind.INCLUDE]

    def _tags_in(self, part: Part) -> list[Ref]:
        """Every run asks every page for its includes, and those need no Markdown parser."""
        key, syntax = (part.path, part.dialect), syntax_of(part.dialect)
        if part.clip:
            return [ref for ref in self.refs(part, INCLUDES) if ref.kind in _INCLUDE_KINDS]
        if key not in self._include_refs:
            self._include_refs[key] = syntax.includes(self.tree.peek(part.path))
        return self._include_refs[key]

    def parts(self, page: str) -> list[Part]:
        own = super().parts(page)
        if not (own and self._includes.appended and own[0].dialect.prepare):
            return own
        appended = (self.fragment(own[0], ref) for _, ref in self._includes.appended)
        return [*own, *(r for r in appended if r and all(r.key != o.key for o in own))]

    def pages_in(self, focus: Focus) -> Iterable[str]:
        pages = super().pages_in(focus)
        if focus is None or not self.has_includes:
            return pages
        return sorted({*pages, *(page for page in self.pages if self._selects_from(page, focus))})

    def _selects_from(self, page: str, files: frozenset[str]) -> bool:
        """Whether the page names a marker that one of the files must hold."""
        return any(
            self.tree.resolve(self._includes.file(part, ref) or "\0") in files
            for part in self.parts(page)
            for ref in self._tags_in(part)
            if ref.entries
        )

    def header_place(self, path: str) -> HeaderPlace:
        is_markup = path.endswith(MARKDOWN) and (path in self.pages or path in self.fragments)
        has_title = path in self.pages and self.matter(path)["title"]
        needs_heading = is_markup and not has_title and not self.options.is_zensical
        return HeaderPlace.BELOW_TITLE if needs_heading else HeaderPlace.TOP

    def supplies_link_definitions(self, page: str) -> bool:
        is_open = self.options.plugin_that(Does.DEFINE_LINKS) or not self.options.is_certain
        hooks = map(self.tree.peek, self.options.scripts)
        return bool(is_open or self._includes.appended or any("markdown" in t for t in hooks))

    def anchor_rules(self, page: str) -> AnchorRules:
        from docs_hooks.generators.mkdocs import anchors

        return anchors.rules(self, page)

    # References.

    @cached_property
    def _entries(self) -> Entries:
        return navigation.read(self, self._variants)

    @cached_property
    def contents(self) -> Contents:
        return self._entries.contents

    def listing_editor(self) -> "ListingEditor":
        from docs_hooks.generators.mkdocs.listing_edits import Navigations

        return Navigations(self.tree)

    def unlisted(self) -> list[str]:
        return orphans.find(self, self._entries, self._includes)

    def _links(self, wanted: int, focus: Focus) -> Iterator[Link]:
        yield from super()._links(wanted, focus)
        for page in self.pages_in(focus) if self.blogs and wanted & LINKS else ():
            yield from related_links(self, page)

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        doubt = self._doubt(part, ref)
        if ref.kind in _INCLUDE_KINDS:
            return self._includes.links(part, ref, doubt)
        return Reference(self, part, ref, doubt).links()

    def _doubt(self, part: Part, ref: Ref) -> Verdict | None:
        """A template's condition may drop the text."""
        jinja = syntax_of(part.dialect).jinja
        if jinja is None:
            return None
        if part.path not in self._branches:
            self._branches[part.path] = jinja.branches(self.tree.peek(part.path))
        return guesses.SAMPLE if covers(self._branches[part.path], ref.line) else None

    def config_links(self, wanted: int) -> Iterator[Link]:
        options, has = self.options, self.layout.has_in(self.source)
        images = [("theme", "logo"), ("theme", "favicon")] if wanted & IMAGES else []
        files = [("extra_css",), ("extra_javascript",)] if wanted & LINKS else []
        for keys in (*images, *files):
            for key, value in options[keys[0]].get(*keys[1:]).leaves():
                file, rule = value.span.path, IMAGE if keys in images else LINK
                target = url_target(value.ref(), file, self.source, has)
                if target and key in ("", "path"):
                    target = target._replace(start=lambda _: self.source)
                    otherwise = guesses.OTHER_ROOT if target.is_absolute else None
                    yield from self.file_link(rule, file, target, "", otherwise)
        for file, ref in self._includes.appended if wanted & LINKS else ():
            part = Part(self.root_page or file, file, self._includes.syntax.dialect)
            yield from self._includes.links(part, ref, None)

    def own_redirect_sources(self) -> list[RedirectSource]:
        host_rules = hosting.rules_in(
            self.tree, [self.options.folder, self.source], self.roots[0][1]
        )
        if "redirects" not in self.options.plugins:
            return host_rules
        from docs_hooks.generators.mkdocs.redirects import RedirectMaps

        return [RedirectMaps(self), *host_rules]
