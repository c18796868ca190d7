"""A set of pages: one version of a docs plugin, a blog, or a folder of plain pages."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher
from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import globs
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.javascript.values import all_strings
from docs_hooks.generators.docusaurus.plugins import BLOG, DOCS, PAGES, Plugin
from docs_hooks.markup.values import ABSENT, UNKNOWN, Value
from docs_hooks.repo.paths import Paths

MARKDOWN = (".md", ".mdx")
CURRENT = "current"
OUTSIDE = "\0"  # for a folder outside the repository, which is one that git lacks
_COMPONENTS = (".js", ".jsx", ".ts", ".tsx")
_DEFAULTS = {DOCS: ("docs", "docs"), BLOG: ("blog", "blog"), PAGES: ("src/pages", "")}
_NUMBER_PREFIX = deferred(r"(?<![^/])(?!\d++[-_.]\d)\d++\s*+[-_.]++\s*+(?=[^/])", re.ASCII)
_DATED = deferred(r"(.*)(\d{4}[-/]\d{1,2}[-/]\d{1,2})[-/]?(.*?)(?:/index)?\.mdx?")
_LEFT_OUT = deferred(r"(?:^|/)_|\.test\.[jt]sx?$")
_VERSION_KEYS = ("lastVersion", "includeCurrentVersion", "disableVersioning", "onlyIncludeVersions")


def _routed(*parts: str) -> str:
    return re.sub("//+", "/", "/".join(filter(None, parts))).lstrip("/")


class Content:
    def __init__(self, config: Config, plugin: Plugin, folder: str, version: str, route: str):
        self.config, self.plugin, self.folder = config, plugin, folder
        self.kind, self.options = plugin.kind, plugin.options
        self.version = version
        self.route = self.base = route  # from the site's root, with no `/` at either end
        self.entry = ABSENT  # of a released version, in `versions.json`
        self.available: list[str] = []  # the versions that the options may name, if known
        self.is_built = self.is_route_known = self.is_folder_known = True
        self.is_tracked = config.tree.is_folder(config.tree.resolve(folder) or folder)
        numbers = self.options["numberPrefixParser"]
        self._keeps_numbers = numbers.flag() is False
        # Whether we can tell each page's id and slug.
        parses_matter = config.top.get("markdown", "parseFrontMatter")
        self.are_names_known = not (numbers.is_computed or parses_matter)

    @cached_property
    def translations(self) -> dict[str, str]:
        """For each language, the folder whose files replace those of the same name."""
        name = f"docusaurus-plugin-{self.kind}{self.plugin.affix('-{}')}"
        if self.kind == DOCS:
            name += f"/{CURRENT}" if self.version == CURRENT else f"/version-{self.version}"
        return {locale: f"{top}/{name}" for locale, top in self.config.locale_folders.items()}

    @cached_property
    def _patterns(self) -> dict[str, Matcher | None]:
        """Those that the options give; None for ones that cannot be followed."""
        given = {k: all_strings(self.options[k]) for k in ("include", "exclude") if self.options[k]}
        return {key: None if it is None else globs.matcher(it) for key, it in given.items()}

    @property
    def are_pages_known(self) -> bool:
        return self.is_folder_known and all(self._patterns.values())

    @property
    def are_addresses_known(self) -> bool:
        return self.is_route_known and self.are_names_known and self.are_pages_known

    @cached_property
    def pages(self) -> dict[str, str]:
        return dict(self.pages_in(self.config.tree))

    def pages_in(self, tree: Paths) -> Iterator[tuple[str, str]]:
        """The files that are published as pages: each one's name from the folder, and its path."""
        suffixes = MARKDOWN + _COMPONENTS * (self.kind == PAGES)
        is_included = self._patterns.get("include") or (lambda name: name.endswith(suffixes))
        is_excluded = self._patterns.get("exclude") or _LEFT_OUT.search
        for path in tree.walk(self.folder) if self.is_built else ():
            name = paths.below(path, self.folder)
            if is_included(name) and "/." not in f"/{name}" and not is_excluded(name):
                yield name, path

    def without_numbers(self, name: str, matter: Value = ABSENT) -> str:
        keeps = self._keeps_numbers or matter["parse_number_prefixes"].flag() is False
        return name if keeps else _NUMBER_PREFIX.sub("", name)

    def id_of(self, name: str, matter: Value) -> str:
        folder, _, last = self.without_numbers(name.rpartition(".")[0], matter).rpartition("/")
        return paths.child(folder, matter["id"].string() or last)

    def route_of(self, name: str, matter: Value) -> str:
        """From the site's root, and with the final `/` that Docusaurus gives an index."""
        slug = matter["slug"].string()
        if self.kind == DOCS:
            slug = self._doc_slug(name, slug, matter)
        elif not slug and self.kind == PAGES:
            slug = re.sub(r"(?i)(?:(?<![^/])index)?\.\w+$", "", name) or "/"
        elif not slug and (dated := _DATED.fullmatch(name)):
            slug = f"{dated[2].replace('-', '/')}/{dated[1]}{dated[3]}"
        return _routed(self.route, slug or re.sub(r"(?:/index)?\.mdx?$", "", name))

    def _doc_slug(self, name: str, slug: str, matter: Value) -> str:
        if slug.startswith("/"):
            return slug
        folder, _, last = self.id_of(name, matter).rpartition("/")
        stem = paths.name_of(name).rpartition(".")[0].lower()
        if not slug and stem in ("index", "readme", paths.name_of(paths.folder_of(name)).lower()):
            return f"/{folder}/"
        whole = _routed(folder, slug or last)
        return posixpath.normpath(f"/{whole}") + "/" * f"/{whole}".endswith(("/", "/.", "/.."))

    @property
    def sidebars_file(self) -> str | None:
        if self.version == CURRENT:
            return self.config.file_of(self.options["sidebarPath"])
        name = f"{self.plugin.affix('{}_')}versioned_sidebars/version-{self.version}"
        return paths.child(self.config.home, f"{name}-sidebars.json")


def contents_of(config: Config, docs_folder: str | None) -> Iterator[Content]:
    """`docs_folder` is where our own settings say that the docs are."""
    plugins = [plugin for plugin in config.plugins if plugin.kind in _DEFAULTS]
    if not plugins and config.strangers:
        config.assumptions.append("its plugins are computed; the classic preset was assumed")
        plugins = [Plugin(name, UNKNOWN) for name in _DEFAULTS]
    for plugin in plugins:
        options, (folder, route) = plugin.options, _DEFAULTS[plugin.kind]
        path = config.path(config.text(options, "path", folder))
        is_told = docs_folder is not None and plugin.kind == DOCS and options["path"].is_computed
        path = docs_folder if is_told else path
        route = config.text(options, "routeBasePath", route).strip("/")
        content = Content(config, plugin, OUTSIDE if path is None else path, CURRENT, route)
        content.is_folder_known = is_told or not options["path"].is_computed
        content.is_route_known = not options["routeBasePath"].is_computed
        yield from _versions(content) if plugin.kind == DOCS else [content]


def _versions(current: Content) -> Iterator[Content]:
    config, options = current.config, current.options
    prefix = paths.child(config.home, current.plugin.affix("{}_"))
    listed = config.data(f"{prefix}versions.json")
    released = {entry.string(): entry for entry in listed if entry.string(CURRENT) != CURRENT}
    names = [CURRENT] * (options["includeCurrentVersion"].flag() is not False)
    names += [] if options["disableVersioning"].flag() else released
    switches = (listed, options["includeCurrentVersion"], options["disableVersioning"])
    # A script may write `versions.json` before the build.
    available = names if listed and not any(it.is_computed for it in switches) else []
    if (only := all_strings(options["onlyIncludeVersions"])) is not None:
        names = [name for name in names if name in only]
    last = config.text(options, "lastVersion", next((n for n in names if n != CURRENT), CURRENT))
    choosers = [listed, *(options[key] for key in _VERSION_KEYS if released)]
    is_computed = any(value.is_computed for value in choosers)
    for name in (CURRENT, *released):
        own = options.get("versions", name, "path")
        usual = "" if name == last else "next" if name == CURRENT else name
        folder = current.folder if name == CURRENT else f"{prefix}versioned_docs/version-{name}"
        content = Content(config, current.plugin, folder, name, current.base)
        content.route = _routed(current.base, own.string(usual).strip("/"))
        content.entry, content.is_built = released.get(name, ABSENT), name in names
        content.available = available
        content.is_folder_known = current.is_folder_known or name != CURRENT
        content.is_route_known = current.is_route_known and not (is_computed or own.is_computed)
        yield content
