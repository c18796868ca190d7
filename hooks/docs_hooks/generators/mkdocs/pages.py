"""Which files a MkDocs site renders, and how it reads them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.facts.part import Part
from docs_hooks.generators.mkdocs.config import UNKNOWN_LEVEL
from docs_hooks.generators.mkdocs.includes import Includes
from docs_hooks.generators.mkdocs.layout import INDEXES, MARKDOWN
from docs_hooks.generators.mkdocs.plugins import PLUGINS, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import with_branches_uncertain
from docs_hooks.markup.reference import INCLUDE_KINDS, Dialect, Kind, Ref, Spelling
from docs_hooks.model.link import ANCHOR, ENTRY, IMAGE, LINK
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import (
    AnchorRules,
    HeaderPlace,
    Include,
    MarkupRules,
    SiteInfo,
)
from docs_hooks.resolve.site import Site

KIND = "mkdocs"
LEADING_KINDS = frozenset({Kind.LINK, Kind.HYPERLINK, Kind.LINK_DEFINITION})  # to a page
# For each `validation` setting, the level at which a strict build lets its rules pass.
# Two are at `info` by default, so for them that level says nothing.
_LEVELS = {
    ("nav", "not_found", "info"): (ENTRY, "toctree-excluded", "toctree-empty-glob"),
    ("links", "not_found", "info"): (LINK, IMAGE),
    ("nav", "omitted_files", "ignore"): ("orphan",),
    ("links", "anchors", "ignore"): (ANCHOR,),
}


def site_info(sources: Sources) -> SiteInfo:
    options, layout = sources.options, sources.layout
    silenced = {"toctree-cycle"}  # a nav file may list itself
    for (group, key, level), rules in _LEVELS.items():
        if options.validation(group, key) in (level, "ignore", UNKNOWN_LEVEL):
            silenced.update(rules)
    roots = [sources.setting.root] if sources.setting.root else INDEXES
    # Only where links keep a page from being an orphan do they matter to other pages.
    has_nav = options["nav"] or options["pages"] or layout.languages.navs
    may_omit = bool(has_nav or options.plugin_that(Does.LIST_PAGES))
    counts_links = may_omit and options.validation("nav", "omitted_files") != "warn"
    return SiteInfo(
        KIND,
        sources.source,
        options.path,
        root_page=next(filter(None, (layout.file(name, "") for name in roots)), None),
        suffixes=sources.suffixes,
        excludes=layout.excludes,
        silenced=silenced,
        shared_kinds=LEADING_KINDS if counts_links and "orphan" not in silenced else frozenset(),
        include_kinds=INCLUDE_KINDS if options.syntax.triggers else (),
    )


class MkDocsPages(Pages):
    def __init__(self, sources: Sources) -> None:
        self.site, self._sources, self._includes = sources.site, sources, Includes(sources)
        self._options, self._layout = sources.options, sources.layout

    @property
    def all(self) -> Collection[str]:
        return self._sources.pages

    def folders(self) -> Iterable[str]:
        mounted = (mount.source for mount in self._layout.mounts)
        return {*super().folders(), *mounted, *self._overlays}

    @cached_property
    def _overlays(self) -> list[str]:
        """The parallel folders that have no configuration of their own."""
        config = paths.relative(self.site.config, self.site.source)
        folders = self._layout.parallel_folders
        return [it for it in folders if not self.site.tree.has_file(paths.join(it, config) or "")]

    def owns(self, path: str) -> bool:
        names = (paths.below(path, it) for it in self._overlays if paths.is_within(path, it))
        if path in self.all or any(self._layout.path_of(name) in self.all for name in names):
            return True
        return bool(self._layout.mount_of(path)) and not paths.is_readme(path)

    def rules_out(self, inner: Site) -> bool:
        """An included site is part of this one, and one in an excluded folder is a sample."""
        is_included = any(mount.options.path == inner.config for mount in self._layout.mounts[1:])
        name = self._layout.name_of(inner.config)
        is_apart = inner.info.kind == KIND and paths.folder_of(inner.config) != self._options.folder
        is_starter = is_apart and name and self._layout.is_left_out(name)
        return bool(is_included or is_starter) or super().rules_out(inner)

    def dialect(self, page: str) -> Dialect:
        if page.endswith(".ipynb"):
            return Dialect("notebook")
        syntax = self._options.syntax
        if syntax.jinja and not self._has_macros(page):
            syntax = syntax._replace(jinja=None)
        return syntax.dialect

    def _has_macros(self, page: str) -> bool:
        own, macros = self._sources.matter(page)["render_macros"], self._options.plugin("macros")
        if own.flag() is not None:
            return bool(own.flag())
        is_forced = git_patterns(macros["force_render_paths"].string().splitlines())
        is_default = macros["render_by_default"].flag() is not False
        return is_default or is_forced(self._sources.name_of(page))

    def includes(self, part: Part, ref: Ref) -> Iterable[Include]:
        return self._includes.of(part, ref)

    def common_includes(self, page: Part) -> Iterable[tuple[str, Ref]]:
        return self._includes.appended if page.dialect.prepare else ()

    def adjusted(self, part: Part, refs: list[Ref]) -> list[Ref]:
        refs = with_branches_uncertain(refs) if self._options.jinja else refs
        if paths.name_of(part.path) != self._options.nav_file:
            return refs
        # literate-nav does not undo percent-escapes, and Python-Markdown needs none.
        return [r._replace(spelling=Spelling.AS_IS) if r.kind is Kind.LINK else r for r in refs]

    def anchor_rules(self, page: str) -> AnchorRules:
        from docs_hooks.generators.mkdocs import anchors

        return anchors.rules(self._sources, page)

    def markup_rules(self, page: str) -> MarkupRules:
        options = self._options
        is_open = options.plugin_that(Does.DEFINE_LINKS) or not options.is_certain
        is_added_to = self._includes.appended or self._sources.has_hook_that("markdown")
        return MarkupRules(has_outside_definitions=bool(is_open or is_added_to))

    def header_place(self, path: str) -> HeaderPlace:
        is_page = path in self.all
        is_markup = path.endswith(MARKDOWN) and (is_page or path in self.site.parts.fragments)
        has_title = is_page and self._sources.matter(path)["title"]
        needs_heading = is_markup and not has_title and not self._options.is_zensical
        return HeaderPlace.BELOW_TITLE if needs_heading else HeaderPlace.TOP

    def notes(self) -> Iterator[str]:
        if not self._options.is_certain:
            yield "part of the configuration is computed, so only changes are judged"
        for name, plugin in self._options.known.items():
            what = f"the plugin {name}" + " is unknown, and" * (name not in PLUGINS)
            if plugin.does & Does.ADD_ANYWHERE:
                yield f"{what} may add any file"
            elif plugin.does & Does.ADD_FOLDERS:
                yield f"{what} may add files in folders that git lacks"
        if why := self._sources.why_no_orphans():
            yield f"{why}, so none is called an orphan"
