"""What a link or an image in a page names."""

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.config import UNKNOWN_LEVEL
from docs_hooks.generators.mkdocs.includes import REBASED, Includes
from docs_hooks.generators.mkdocs.plugins import PLUGINS, THEME_FILES, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import INCLUDE_KINDS, Kind, Ref
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.link import IMAGE, LINK, Link, Verdict, found, missing
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import IMAGE_KINDS, Focus
from docs_hooks.model.target import Bounds, FileTarget, names_a_file, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.urls import pending_link

# Something that a plugin or hook fills in, in any of the usual notations.
_PLACEHOLDER = deferred(r"[{}$<>*]|\[\[|%%|^@|^~(?!/)")
_RAW_HTML = (Kind.HTML_IMAGE, Kind.HYPERLINK)
_KINDS = (Kind.LINK, Kind.INLINE_IMAGE, *_RAW_HTML)


class MkDocsLinks(Links):
    def __init__(self, sources: Sources) -> None:
        self._sources, self._site, self._includes = sources, sources.site, Includes(sources)
        self._tree, self._options, self._layout = sources.tree, sources.options, sources.layout

    def resolve(self, part: Part, ref: Ref) -> Iterable[Link]:
        if ref.kind in INCLUDE_KINDS:
            return self._includes.links(part, ref)
        return Reference(self._sources, part, ref).links() if ref.kind in _KINDS else ()

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        sources, options = self._sources, self._sources.options
        for key in ("logo", "favicon"):
            yield from self._assets(IMAGE, options["theme"][key])
        for key in ("extra_css", "extra_javascript"):
            yield from self._assets(LINK, options[key])
        for file, ref in self._includes.appended:
            part = Part(self._site.info.root_page or file, file, options.syntax.dialect)
            yield from self._includes.links(part, ref)
        for page in self._site.parts.pages_in(focus) if sources.blogs else ():
            yield from related_links(sources, page)

    def _assets(self, rule: str, setting: Value) -> Iterator[Link]:
        sources, source = self._sources, self._sources.source
        for key, value in setting.leaves():
            file = value.span.path
            target = url_target(value.ref(), file, source, sources.layout.has_in(source))
            if target and key in ("", "path"):
                target = target._replace(start=lambda _: source)
                otherwise = guesses.OTHER_ROOT if target.is_absolute else None
                yield from sources.file_link(rule, file, target, "", otherwise)

    def code_words(self) -> Mapping[str, Collection[str]]:
        return {path: self._sources.script_words(path) for path in self._sources.options.scripts}

    def generated(self, path: str) -> Verdict | None:
        options, name = self._options, self._layout.name_of(path)
        if not options.is_certain:
            return reasons.COMPUTED
        if plugin := self._plugin_for(path):
            return reasons.by_plugin(plugin)
        if name is None:
            return None
        if path in self._tree.entries:
            is_index = options.is_zensical and self._layout.is_hidden_by_index(name)
            return reasons.INDEX_INSTEAD if is_index else None
        if plugin := self._named_by_options.get(name.removesuffix(".md")):
            return reasons.by_plugin(plugin)
        if self._sources.is_blog_view(path):
            return reasons.BLOG_VIEW
        originals = (paths.child(folder, name) for folder in self._layout.parallel_folders)
        if len(options.files) > 1 and any(map(self._tree.has_file, originals)):
            return reasons.LAID_OVER
        if name.endswith(self._sources.suffixes):
            return None
        if options["theme"]["custom_dir"].is_computed:
            return reasons.COMPUTED
        if options.theme in THEME_FILES:
            return guesses.THEME if name.startswith(THEME_FILES[options.theme]) else None
        return None if self._tree.is_folder(paths.folder_of(path)) else guesses.THEME

    def _plugin_for(self, path: str) -> str | None:
        does = Does.ADD_ANYWHERE
        folder = paths.folder_of(path) if paths.suffix_of(path) else path
        is_named = any(
            self._layout.name_of(folder) in words for words in self.code_words().values()
        )
        if self._layout.mount_of(path) and (is_named or not self._tree.is_folder(folder)):
            does |= Does.ADD_FOLDERS
        if self._options.plugin_that(Does.FIND_BY_NAME):
            namesakes = self._tree.by_name.get(paths.name_of(path), ())
            does |= Does.FIND_BY_NAME if any(map(self._layout.has, namesakes)) else Does.NOTHING
        return self._options.plugin_that(does)

    @cached_property
    def _named_by_options(self) -> dict[str, str]:
        """An unknown plugin may make a page that its options name, or one of its own name."""
        names = {}
        for plugin in sorted(self._options.plugins.keys() - PLUGINS.keys()):
            leaves = Value(self._options.plugins[plugin]).leaves()
            for text in (plugin, *(leaf.string() for _, leaf in leaves)):
                path = paths.join(self._options.folder, text) or ""
                for name in (paths.join("", text), self._layout.name_of(path)):
                    names[(name or "").removesuffix(".md")] = plugin
        return names


class Reference:
    """MkDocs looks a path up among its files. What it does not find there, the browser gets."""

    def __init__(self, sources: Sources, part: Part, ref: Ref) -> None:
        self._sources, self._options, self._layout = sources, sources.options, sources.layout
        self._site, self._source = sources.site, sources.source
        self._urls = sources.site.url_resolver
        self._ref, self._page, self._path = ref, part.page, part.path
        self._rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        self._language = sources.language_of(part.page)
        exactly, self._home = part.options.get(REBASED, ("exactly", part.page))
        # Why the reference may work though nothing answers it.
        self._unsure = None if ref.certain else guesses.SAMPLE
        self._unsure = self._unsure if exactly else reasons.ROUGH_ADDRESS

    def links(self) -> Iterable[Link]:
        kind = self._ref.kind
        mount = self._layout.mount_of(self._page) or self._layout.mounts[0]
        target = url_target(self._ref, self._home, self._source, self._layout.has_in(mount.source))
        if target is None:
            return ()
        if _PLACEHOLDER.search(target.stem):
            self._unsure = guesses.PLACEHOLDER
        if target.is_absolute:
            return self._from_the_root(target)
        if kind is Kind.HYPERLINK and (self._is_address(target) or not self._options.is_zensical):
            return self._to_address()
        if kind is Kind.HTML_IMAGE and not self._options.is_zensical:
            return self._raw_image(target)
        if mount.alias and not paths.is_within(target.location() or "\0", mount.source):
            target = target._replace(start=self._folder_in_site, accepts=self._layout.has)
        return self._from_the_file(target)

    @property
    def _root(self) -> str:
        """The site's path below its host."""
        return self._urls.roots[0][1]

    def _to_file(self, target: FileTarget, otherwise: Verdict | None = None) -> list[Link]:
        otherwise = self._unsure or otherwise
        return self._sources.file_link(self._rule, self._path, target, self._language, otherwise)

    def _link(self, target: FileTarget, otherwise: Verdict | None = None) -> list[Link]:
        return self._site.file_resolver.link(self._rule, self._path, target, otherwise)

    def _with(self, verdict: Verdict, target: FileTarget) -> list[Link]:
        (link,) = self._link(target)
        return [link if link.verdict is guesses.SILENCED else link._replace(verdict=verdict)]

    def _is_there(self, target: FileTarget) -> bool:
        return self._sources.file_for(target, self._language) is not None

    def _is_address(self, target: FileTarget) -> bool:
        is_built = target.tail.startswith("/") or target.stem.endswith(".html")
        return self._rule == LINK and (is_built or not names_a_file(target.stem))

    def _from_the_file(self, target: FileTarget) -> list[Link]:
        is_detour = self._leaves_the_site(target)
        if self._is_there(target) and not is_detour:
            return self._to_file(target)
        if self._is_address(target):
            return self._to_address(is_strict=not paths.suffix_of(target.stem))
        # Zensical rewrites every path, though its early releases passed over raw HTML.
        is_rewritten = self._options.is_zensical and self._ref.kind not in _RAW_HTML
        is_left_alone = not (target.stem.endswith(".md") or is_rewritten)
        # A browser finds its way back only if the site is served from a folder of that name.
        comes_back = self._root.endswith(f"/{paths.name_of(self._source)}/")
        is_lost = is_detour and self._is_there(target) and not comes_back
        if is_left_alone and not is_lost and (file := self._served_file(target)):
            return self._with(reasons.AS_SERVED._replace(file=file), target)
        if is_detour and self._is_there(target):
            return self._dead(target, "MkDocs follows no path that leaves `docs_dir`")
        return self._to_file(target)

    def _dead(self, target: FileTarget, why: str) -> list[Link]:
        """A link that does not work, even if its file is there."""
        otherwise = self._unsure or missing(why)
        return self._link(target._replace(accepts=_nothing), otherwise)

    def _leaves_the_site(self, target: FileTarget) -> bool:
        if self._home != self._page or not target.stem.startswith(".."):
            return False
        folder = paths.folder_of(self._sources.name_of(self._page))
        return paths.join(folder, target.stem) is None

    def _folder_in_site(self, page: str) -> str:
        return paths.child(self._source, paths.folder_of(self._sources.name_of(page))).rstrip("/")

    def _url_folder(self, page: str) -> str:
        """The folder that the built page is served from, as if the site were built in place."""
        sources = self._sources
        is_gone = page not in sources.pages  # a page that has moved away is asked about too
        urls = sources.page_urls(sources.name_of(page)) if is_gone else self._site.urls.of(page)
        folder = paths.child(paths.folder_of("".join(urls[:1])), self._shift)
        return paths.join(self._source, folder) or ""

    @property
    def _shift(self) -> str:
        """What include-markdown puts before the fragment's paths; "." in any other text."""
        return paths.relative(paths.folder_of(self._home), paths.folder_of(self._page))

    def _served(self, target: FileTarget) -> FileTarget:
        served = target._replace(page=self._page, start=self._url_folder, bounds=Bounds.SERVED)
        return served._replace(may_rewrite=self._shift == ".")

    def _served_file(self, target: FileTarget) -> str | None:
        """The file that a browser gets, which starts the path at the page's address."""
        served, sources = self._served(target), self._sources
        address = served.location()
        if address is None:
            return None
        file = sources.file_for(served, self._language)
        if (file is None or sources.blog_of(file)) and (sources.blogs or self._language):
            return self._urls.addresses.get(paths.below(address, self._source))
        return file

    def _raw_image(self, target: FileTarget) -> list[Link]:
        """Zensical starts it at the file, and may be what builds a mkdocs.yml."""
        if file := self._served_file(target):
            return [Link(self._rule, self._path, self._served(target), found(file))]
        if self._urls.url_of(self._page) is None:
            return self._to_file(target, reasons.ROUGH_ADDRESS)
        if file := self._sources.file_for(target, self._language):
            return self._with(reasons.OTHER_BUILDER._replace(file=file), self._served(target))
        return self._link(self._served(target), self._unsure)

    def _from_the_root(self, target: FileTarget) -> list[Link]:
        target = target._replace(accepts=self._layout.has_in(self._source))
        is_from_docs = self._options.validation("links", "absolute_links") == "relative_to_docs"
        is_from_docs &= self._options.is_zensical or self._ref.kind not in _RAW_HTML
        if is_from_docs and (self._is_there(target) or not self._is_address(target)):
            return self._to_file(target)
        if self._rule == LINK:
            return self._to_source(target) if target.stem.endswith(".md") else self._to_address()
        base = self._root.rstrip("/")
        below = target._replace(lead=base, stem=target.stem.removeprefix(base))
        if base and target.stem.startswith(base + "/"):
            is_for_the_root = self._is_there(target) and not self._is_there(below)
            return self._to_file(target if is_for_the_root else below)
        is_ours = self._site.tree.is_folder(paths.child(self._source, target.stem.split("/")[1]))
        return self._to_file(target, None if is_ours else guesses.OTHER_ROOT)

    def _to_source(self, target: FileTarget) -> list[Link]:
        """A path from the root reaches the browser as it is, and no site has `.md` files."""
        is_hidden = self._options.validation("links", "absolute_links") in ("ignore", UNKNOWN_LEVEL)
        plugin = self._options.plugin_that(Does.SERVE_SOURCES)
        if is_hidden or self._unsure or plugin or self._sources.has_hook_that("edits-pages"):
            return self._to_address()
        if self._urls.answer(target.stem.removeprefix(self._root)):  # a redirect
            return self._to_address()
        why = "a path that starts with `/` is not turned into the page's address"
        return self._dead(target._replace(may_rewrite=False), why)

    def _to_address(self, *, is_strict: bool = False) -> list[Link]:
        address = self._site.urls.target(self._ref, self._page)
        if address is None or self._unsure is guesses.PLACEHOLDER:
            return []
        if self._home != self._page:
            start = posixpath.normpath(address.start + self._shift).rstrip("/") + "/"
            address = address._replace(start=start, may_rewrite=False)
        (link,) = pending_link(self._rule, self._path, address)
        is_strict &= self._options.validation("links", "unrecognized_links") == "warn"
        if not is_strict or self._unsure or self._urls.unknown:
            return [link]
        link = self._urls.looked_up(link)
        name = address.path.removeprefix(self._root).strip("/") + ".md"
        is_generated = self._site.file_resolver.why_generated(paths.child(self._source, name))
        if link.verdict is guesses.OTHER_PUBLISHER and not is_generated:
            return [link._replace(verdict=missing("no page has that address"))]
        return [link]


def related_links(sources: Sources, page: str) -> Iterator[Link]:
    """The `links` in a post's front matter, which start at `docs_dir` as the nav's entries do."""
    listed = sources.matter(page)["links"] if sources.blog_of(page) else ABSENT
    for _, value in listed.leaves():
        target = url_target(value.ref(), page, sources.source, sources.layout.has)
        if target and not target.is_absolute and paths.suffix_of(target.stem):
            target = target._replace(start=lambda _: sources.source)
            file = sources.tree.resolve(page) or page
            yield from sources.file_link(LINK, file, target, sources.language_of(page))


def _nothing(path: str) -> bool:
    return False
