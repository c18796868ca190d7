"""A Hugo site."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo import reasons, shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.command import may_run_hugo
from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.content import MARKDOWN, SUFFIXES, Role
from docs_hooks.generators.hugo.links import Links
from docs_hooks.generators.hugo.matter import Matter
from docs_hooks.generators.hugo.menus import Menus
from docs_hooks.generators.hugo.values import strings
from docs_hooks.markup.reference import NAMES, SLIPS, Dialect, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.resolve import guesses
from docs_hooks.resolve.redirects import hosting
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Context, Part
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import Contents, HeaderPlace, Site

_MARKDOWN = Dialect("markdown", math=False, prepare=shortcodes.expand, tags=shortcodes.TRIGGER)
_OTHER = _MARKDOWN._replace(syntax="html")
_UNKNOWN_ADDRESSES = "the addresses of some pages depend on the build"
# The later pages of a list, and other formats of a page.
_MADE_BY_HUGO = deferred(r"(?:^|/)(?:page/\d+/?|\w+\.(?:xml|json|txt)|404\.html)$|^_print/")


class HugoSite(Site):
    kind = "hugo"

    def __init__(
        self, context: Context, home: str, config: str | None, setting: SiteSetting | None = None
    ) -> None:
        self.build = build = Build(context.tree, Config(context.tree, home, config))
        mounts = [mount for mount in build.mounts.of("content") if not mount.is_theme]
        mounts.sort(key=lambda mount: mount.language not in ("", build.config.default_language))
        own = (mount.source for mount in mounts)
        source = next(filter(context.tree.is_folder, own), paths.child(home, "content"))
        super().__init__(
            context, setting.source if setting else source, config or context.settings.file
        )
        self.inputs.update(path for module in build.mounts.configs for path in module.files)
        self.inputs.add(paths.child(home, "go.mod"))
        self.suffixes = (*MARKDOWN[:2], ".html")
        self._own_excludes = list(setting.exclude or ()) if setting else []
        self.excludes = [*strings(build.config.get("ignorefiles")), *self._own_excludes]
        homes = (
            paths.child(self.source, name) for name in ("_index.md", "_index.html", "index.md")
        )
        self.root_page = next(filter(self.tree.has_file, homes), None)
        self._links_of = Links(self, build)

    def has_files(self) -> bool:
        mounts = (*self.build.mounts.of("content"), *self.build.mounts.of("layouts"))
        return any(self.tree.exists(mount.source) for mount in mounts if not mount.is_theme)

    def unknowns(self) -> list[str]:
        build = self.build
        themes, unseen = build.mounts.absent_themes, build.unseen
        folders = [f"{doubt.reason} in {paths.child('content', k)}" for k, doubt in unseen.folders]
        static = (mount.target for mount in build.mounts.unseen if mount.component == "static")
        own = (name for name in shortcodes.REFS if build.templates.shortcode(name) is not None)
        lines = [
            *(f"the theme {name} may supply static files and hooks" for name in themes),
            *folders,
            *(f"{reasons.MOUNT.reason} in {paths.child('static', place)}" for place in static),
            *(f"the site's own `{name}` shortcode may accept any name" for name in own),
            reasons.COMMAND_LINE.reason * build.content.command.adds_sources,
            _UNKNOWN_ADDRESSES * self._has_unknown_addresses,
        ]
        return list(filter(None, dict.fromkeys(lines)))

    @cached_property
    def pages(self) -> Collection[str]:
        """Drafts too, as only their text tells. They have no dialect."""
        items = (item for item in self.build.content.items if not item.is_theme)
        is_excluded = git_patterns(self._own_excludes)
        files = (item.path for item in items if item.path.lower().endswith(SUFFIXES))
        return dict.fromkeys(f for f in files if not is_excluded(f.removeprefix(self.source + "/")))

    def folders(self) -> Iterable[str]:
        return {self.source, *(mount.source for mount in self.build.mounts.all)}

    def owns(self, path: str) -> bool:
        return any(mount.place_of(path) for mount in self.build.mounts.all)

    def rules_out(self, inner: Site) -> bool:
        """A sample among the pages or the static files is not built by itself."""
        is_ours = self.owns(inner.config) and (inner.may_be_a_sample or isinstance(inner, HugoSite))
        return is_ours and not inner.owns(self.config)

    def dialect(self, page: str) -> Dialect | None:
        content = self.build.content
        item = content.by_path.get(page)
        if item is None or content.why_unbuilt(item):
            return None
        if item.role is Role.RESOURCE and content.why_unbuilt(content.above(item)[0]):
            return None
        return _MARKDOWN if page.lower().endswith(MARKDOWN) else _OTHER

    @cached_property
    def contents(self) -> Contents:
        """Every page is published whether a menu lists it or not, so none is an orphan."""
        contents = Contents()
        contents.links += Menus(self, self.build, self._links_of.pages).links()
        return contents

    def supplies_link_definitions(self, page: str) -> bool:
        """The output of a `{{% %}}` shortcode is read as one text with the page that calls it."""
        content, reads = self.build.content, self.build.templates.reads
        calls = shortcodes.calls(self.tree.peek(page))
        is_part = not content.is_rendered(content.by_path[page])
        return is_part or any(call.is_markdown and reads(call.name) for call in calls)

    def refs(self, part: Part, wanted: int) -> list[Ref]:
        refs = super().refs(part, wanted)
        if not wanted & (NAMES | SLIPS):
            return refs
        return [self._links_of.in_context(part, ref) for ref in refs]

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        return self._links_of.of(part, ref)

    def looked_up(self, link: Link) -> Link:
        return self._links_of.pages.through_hook(super().looked_up(link))

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        build = self.build
        if path in self.inputs or paths.is_within(path, build.config.folder):
            return True
        if path.endswith(hosting.FILES) or may_run_hugo(self.tree, path):
            return True
        components = {mount.component for mount in build.mounts.all if mount.place_of(path)}
        return "layouts" in components or ("content" in components and is_new)

    def header_place(self, path: str) -> HeaderPlace:
        """A comment in a page's text would become the summary that lists show."""
        build = self.build
        if any(mount.place_of(path) for mount in build.mounts.of("layouts")):
            return HeaderPlace.GO_TEMPLATE
        item = build.content.by_path.get(path)
        if item is None or not path.lower().endswith(SUFFIXES):
            return HeaderPlace.TOP
        if build.content.matter(item).block:
            return HeaderPlace.IN_FRONT_MATTER
        # `readFile` would show new front matter as text.
        may_be_pasted = build.mounts.absent_themes or build.templates.mention(
            "readFile", "ReadFile"
        )
        is_page = path.lower().endswith(MARKDOWN) and not may_be_pasted
        return HeaderPlace.IN_FRONT_MATTER if is_page else HeaderPlace.TOP

    def files_to_mention(self) -> Iterator[str]:
        """Templates pick a page's resources by pattern; an absent theme may ask for any file."""
        build = self.build
        picks = build.mounts.absent_themes or build.templates.mention(".Resources")
        for item in build.content.items:
            if not (item.is_theme or (picks and self._is_bundled(item.path))):
                yield item.path
        for mount in build.mounts.of("static"):
            if not (mount.is_theme or build.mounts.absent_themes):
                yield from filter(mount.place_of, self.tree.under(mount.source))

    def _is_bundled(self, path: str) -> bool:
        content = self.build.content
        item = content.by_path[path]
        owner = next(iter(content.above(item)), item)
        return owner.role is Role.LEAF or paths.folder_of(item.place) == owner.place

    def anchor_rules(self, page: str) -> AnchorRules:
        from docs_hooks.generators.hugo.anchors import anchor_rules

        return anchor_rules(self.build, page)

    def may_change_doubts(self, path: str, old_texts: list[str]) -> bool:
        """A page with no text may have had any anchor."""
        return not all(Matter(old).has_text_after for old in old_texts)

    def url_of(self, path: str) -> str | None:
        return next(iter(self.urls_of(path)), None)

    def urls_of(self, path: str) -> list[str]:
        return self.build.urls.of_file(path)

    def published_files(self) -> Iterator[str]:
        """Of two at one address, the later is served."""
        for mount in reversed(self.build.mounts.of("static")):
            yield from self.tree.walk(mount.source) or filter(self.tree.has_file, [mount.source])
        yield from self.build.content.by_path

    def own_bases(self) -> list[Base]:
        return [Base(self.build.base_url, self.config)]

    def base_path(self) -> str:
        return self.build.base_path

    def own_redirect_sources(self) -> list[RedirectSource]:
        from docs_hooks.generators.hugo.aliases import Aliases

        build, homes = self.build, dict.fromkeys([self.build.config.home, ""])
        files = [paths.child(home, name) for home in homes for name in hosting.FILES]
        files += [*build.mounts.files_at("static", "_redirects"), *build.templates.redirect_files]
        aliases = Aliases(build, self.file_at)
        rules = hosting.HostRules(self.tree, files, build.base_path)
        return [*([aliases] if aliases.entries else []), *([rules] if rules else [])]

    def answer(self, address: str) -> Verdict | None:
        if verdict := super().answer(address):
            return verdict
        first, _, rest = address.partition("/")
        config = self.build.config
        if first == config.default_language and not rest and len(config.languages) > 1:
            return super().answer("")
        if not address:  # it leads to the default language
            return super().answer(self.build.urls.prefix(config.default_language))
        top = rest.partition("/")[0] if first in config.languages else first
        if top in self.build.unseen.taxonomies:
            return reasons.TAXONOMY
        return guesses.BUILT_PAGE if _MADE_BY_HUGO.search(address) else None

    @cached_property
    def _has_unknown_addresses(self) -> bool:
        return None in map(self.build.urls.of_page, self.build.content.pages.values())

    def address_doubt(self) -> str:
        if self._has_unknown_addresses:
            return _UNKNOWN_ADDRESSES
        return next((doubt.reason for _, doubt in self.build.unseen.folders), "")
