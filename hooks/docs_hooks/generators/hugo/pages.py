"""The pages of a Hugo site, and how each is read."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.facts.part import Part
from docs_hooks.generators.hugo import reasons, shortcodes
from docs_hooks.generators.hugo.anchors import anchor_rules
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Role
from docs_hooks.generators.hugo.file_names import read_target
from docs_hooks.generators.hugo.syntax import is_on
from docs_hooks.markup.reference import DEFINITIONS, Dialect, Kind, Ref
from docs_hooks.model.protocols import Pages
from docs_hooks.model.statements import AnchorRules, HeaderPlace, Include, MarkupRules
from docs_hooks.resolve.site import Site


class HugoPages(Pages):
    def __init__(self, site: Site, build: Build, excludes: list[str]) -> None:
        self.site, self._build, self._excludes = site, build, excludes
        self._dialect_of = cache(self._markdown)

    def _markdown(self, language: str) -> Dialect:
        maths = self._build.config.goldmark(language).get("extensions", "passthrough")
        kinds = ("block", "inline") if is_on(maths["enable"]) else ()
        pairs = (pair.strings() for kind in kinds for pair in maths["delimiters"][kind])
        prepare = shortcodes.FirstPass(tuple((p[0], p[1]) for p in pairs if len(p) == 2))
        # mypy overlooks a NamedTuple's __call__
        return Dialect("markdown", math=False, prepare=prepare, tags=shortcodes.TRIGGER)  # type: ignore[arg-type]

    @cached_property
    def all(self) -> Collection[str]:
        """Drafts too, as only their text tells. They have no dialect."""
        content, is_excluded = self._build.content, git_patterns(self._excludes)
        own = (it.path for it in content.mounted if not it.is_theme)
        files, start = filter(content.is_page_name, own), self.site.source + "/"
        return dict.fromkeys(file for file in files if not is_excluded(file.removeprefix(start)))

    def dialect(self, page: str) -> Dialect | None:
        build, content = self._build, self._build.content
        item = content.by_path.get(page)
        if item is None or content.why_unbuilt(item):
            return None
        if item.role is Role.RESOURCE and content.why_unbuilt(content.above(item)[0]):
            return None
        if not build.tree.is_plain_file(page) and not build.content.command.is_old:
            return None  # only an old release follows a symbolic link
        dialect = self._dialect_of(item.language)
        is_markdown = page.lower().endswith(build.config.markdown)
        return dialect if is_markdown else dialect._replace(syntax="html")

    def folders(self) -> Iterable[str]:
        return {self.site.source, *(mount.source for mount in self._build.mounts.all)}

    def owns(self, path: str) -> bool:
        return any(mount.place_of(path) for mount in self._build.mounts.all)

    def rules_out(self, inner: Site) -> bool:
        """A sample among the pages or the static files is not built by itself."""
        is_sample = inner.info.may_be_a_sample or inner.info.kind == self.site.info.kind
        return is_sample and self.owns(inner.config) and not inner.pages.owns(self.site.config)

    def includes(self, part: Part, ref: Ref) -> list[Include]:
        """Only the shortcode's template knows whether it shows the file as Markdown."""
        target = read_target(self._build, part.page, ref)
        files = map(self.site.tree.resolve, target.candidates() if target else ())
        return [Include(file) for file in files if file and file in self.site.tree.entries][:1]

    def adjusted(self, part: Part, refs: list[Ref]) -> list[Ref]:
        """What a reader may never meet is not certain."""
        build = self._build
        is_shown = build.content.is_rendered(build.content.by_path[part.page])
        if is_shown and not any(it.kind is Kind.TEXT or "commented" in it.options for it in refs):
            return refs
        keeps_html = is_on(build.config.goldmark().get("renderer", "unsafe"))
        # The text that a shortcode may show as code, or not at all.
        bodies = [it for it in refs if it.kind is Kind.TEXT and not build.templates.renders(it)]
        starts = sorted((body.line, body.column) for body in bodies)
        ends = sorted((end.line, end.column) for body in bodies for end in body.entries)

        def is_hidden(ref: Ref) -> bool:
            if "tag" not in ref.options:
                place = ref.line, ref.column
                return bisect_right(starts, place) > bisect_right(ends, place)
            # Hugo drops HTML that it is not told to keep, with any `{{< >}}` in it. In a comment
            # that it keeps, a figure is not shown either, but a `ref` fails the build.
            is_live = ref.kind is Kind.TAG and (keeps_html or "early" in ref.options)
            return "commented" in ref.options and not is_live

        return [
            ref._replace(certain=False)
            if ref.kind not in DEFINITIONS and (not is_shown or is_hidden(ref))
            else ref
            for ref in refs
            if ref.kind is not Kind.TEXT
        ]

    def anchor_rules(self, page: str) -> AnchorRules:
        return anchor_rules(self._build, page)

    def markup_rules(self, page: str) -> MarkupRules:
        """The output of a `{{% %}}` shortcode is read as one text with the page that calls it."""
        build = self._build
        called = build.probes.outline(page).shortcodes.items()
        pastes = any(is_markdown and build.templates.reads(name) for name, is_markdown in called)
        is_part = not build.content.is_rendered(build.content.by_path[page])
        return MarkupRules(has_outside_definitions=is_part or pastes)

    def header_place(self, path: str) -> HeaderPlace:
        """A comment in a page's text would become the summary that lists show."""
        build = self._build
        if build.mounts.holds("layouts", path):
            return HeaderPlace.GO_TEMPLATE
        if path not in build.content.by_path or not build.probes.is_page(path):
            return HeaderPlace.TOP
        if build.probes.outline(path).front_matter:
            return HeaderPlace.IN_FRONT_MATTER
        # `readFile` would show new front matter as text.
        may_be_pasted = build.lacks_templates or build.templates.mention("readFile", "ReadFile")
        is_page = path.lower().endswith(build.config.markdown) and not may_be_pasted
        return HeaderPlace.IN_FRONT_MATTER if is_page else HeaderPlace.TOP

    def assets(self) -> Iterator[str]:
        """Templates pick a page's resources by pattern; an absent theme may ask for any file."""
        build = self._build
        picks = build.lacks_templates or build.templates.mention(".Resources")
        for item in build.content.mounted:
            owner = next(iter(build.content.above(item)), item)
            is_bundled = owner.role is Role.LEAF or paths.folder_of(item.place) == owner.place
            if not (item.is_theme or (picks and is_bundled)):
                yield item.path
        for mount in build.mounts.of["static"]:
            if not (mount.is_theme or build.lacks_templates):
                yield from filter(mount.place_of, build.tree.under(mount.source))

    def notes(self) -> Iterator[str]:
        build = self._build
        for name in build.mounts.absent_themes:
            yield f"the theme {name} may supply static files and hooks"
        for key, why in dict.fromkeys(build.unseen_folders):
            yield f"{why.reason} in {paths.child('content', key)}"
        for component, place in dict.fromkeys((m.component, m.target) for m in build.mounts.unseen):
            if component in ("static", "layouts"):
                yield f"{reasons.MOUNT.reason} in {paths.child(component, place)}"
        for name in shortcodes.REFS:
            if name in build.templates.shortcodes:
                yield f"the site's own `{name}` shortcode may accept any name"
        if build.content.command.adds_sources:
            yield reasons.COMMAND_LINE.reason
        if build.addresses.are_partly_unknown:
            yield reasons.ADDRESSES.reason
