"""A set of pages: one version of a docs plugin, a blog, or a folder of plain pages."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher
from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import globs
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.plugins import BLOG, DOCS, PAGES, Plugin, unwrapped
from docs_hooks.generators.docusaurus.values import UNKNOWN, Value

MARKDOWN = (".md", ".mdx")
CURRENT = "current"
_COMPONENTS = (".js", ".jsx", ".ts", ".tsx")
_DEFAULTS = {DOCS: ("docs", "docs"), BLOG: ("blog", "blog"), PAGES: ("src/pages", "")}
_NUMBER_PREFIX = deferred(r"(?<![^/])(?!\d++[-_.]\d)\d++\s*+[-_.]++\s*+(?=[^/])", re.ASCII)
_DATED = deferred(r"(.*)(\d{4}[-/]\d{1,2}[-/]\d{1,2})[-/]?(.*?)(?:/index)?\.mdx?")
_LEFT_OUT = deferred(r"(?:^|/)_|\.test\.[jt]sx?$")
_VERSION_KEYS = ("lastVersion", "includeCurrentVersion", "disableVersioning", "onlyIncludeVersions")

# A page's front matter, as the text of each key.
Matter = Callable[[str], str]


def no_matter(key: str) -> str:
    return ""


def routed(*parts: str) -> str:
    return re.sub("//+", "/", "/".join(filter(None, parts))).lstrip("/")


class Content:
    def __init__(self, config: Config, plugin: Plugin, folder: str, version: str, route: str):
        self.config, self.plugin, self.folder = config, plugin, folder
        self.kind, self.options = plugin.name, plugin.options
        self.version = version
        self.route = route  # from the site's root, with no `/` at either end
        self.is_built = True
        self.is_route_known = True
        self.is_folder_known = True

    @cached_property
    def is_tracked(self) -> bool:
        tree = self.config.tree
        return tree.is_folder(tree.resolve(self.folder) or self.folder)

    @cached_property
    def translations(self) -> dict[str, str]:
        """For each language, the folder whose files replace those of the same name."""
        name = f"docusaurus-plugin-{self.kind}{_affix(self.options, '-{}')}"
        if self.kind == DOCS:
            name += f"/{CURRENT}" if self.version == CURRENT else f"/version-{self.version}"
        return {locale: f"{top}/{name}" for locale, top in self.config.locale_folders.items()}

    @cached_property
    def _patterns(self) -> dict[str, Matcher | None]:
        """Those that the options give; None for ones that cannot be followed."""
        given = {key: self.options.get(key) for key in ("include", "exclude")}
        return {
            key: None if value.strings is None else globs.matcher(value.strings)
            for key, value in given.items()
            if not value.is_absent
        }

    @property
    def are_pages_known(self) -> bool:
        return self.is_folder_known and all(self._patterns.values())

    @cached_property
    def are_names_known(self) -> bool:
        """Whether we can tell each page's id and slug."""
        return (
            self.config.top.get("markdown", "parseFrontMatter").is_absent
            and not self.options.get("numberPrefixParser").is_open
        )

    def takes(self, name: str) -> bool:
        """Whether a file of that name in the folder is published as a page."""
        if name.startswith(".") or "/." in name or not self.is_built:
            return False
        suffixes = MARKDOWN + _COMPONENTS * (self.kind == PAGES)
        is_included = self._patterns.get("include") or (lambda _: True)
        is_excluded = self._patterns.get("exclude") or _LEFT_OUT.search
        return name.endswith(suffixes) and is_included(name) and not is_excluded(name)

    def names(self, folder: str | None = None) -> Iterator[str]:
        folder = self.folder if folder is None else folder
        found = (paths.below(path, folder) for path in self.config.tree.walk(folder))
        return filter(self.takes, found)

    def without_numbers(self, name: str, matter: Matter = no_matter) -> str:
        keeps = self.options.get("numberPrefixParser").data is False
        if keeps or matter("parse_number_prefixes").lower() == "false":
            return name
        return _NUMBER_PREFIX.sub("", name)

    def id_of(self, name: str, matter: Matter) -> str:
        folder, _, last = self.without_numbers(name.rpartition(".")[0], matter).rpartition("/")
        return paths.child(folder, matter("id") or last)

    def route_of(self, name: str, matter: Matter) -> str:
        """From the site's root, and with the final `/` that Docusaurus gives an index."""
        slug = matter("slug")
        if self.kind == DOCS:
            slug = self._doc_slug(name, slug, matter)
        elif not slug and self.kind == PAGES:
            slug = re.sub(r"(?i)(?:(?<![^/])index)?\.\w+$", "", name) or "/"
        elif not slug and (dated := _DATED.fullmatch(name)):
            slug = f"{dated[2].replace('-', '/')}/{dated[1]}{dated[3]}"
        return routed(self.route, slug or re.sub(r"(?:/index)?\.mdx?$", "", name))

    def _doc_slug(self, name: str, slug: str, matter: Matter) -> str:
        if slug.startswith("/"):
            return slug
        folder, _, last = self.id_of(name, matter).rpartition("/")
        stem = paths.name_of(name).rpartition(".")[0].lower()
        if not slug and stem in ("index", "readme", paths.name_of(paths.folder_of(name)).lower()):
            return f"/{folder}/"
        whole = routed(folder, slug or last)
        return posixpath.normpath(f"/{whole}") + "/" * f"/{whole}".endswith(("/", "/.", "/.."))

    @property
    def sidebars_file(self) -> str | None:
        if self.version == CURRENT:
            return self.config.file_of(self.options.get("sidebarPath"))
        name = f"{_affix(self.options, '{}_')}versioned_sidebars/version-{self.version}"
        return paths.child(self.config.home, f"{name}-sidebars.json")


class Place(NamedTuple):
    """Where a file lies."""

    content: Content
    name: str  # from the content's folder, or from that of its translation
    locale: str | None = None  # of a translation

    @property
    def original(self) -> str:
        return paths.child(self.content.folder, self.name)


def _affix(options: Value, form: str) -> str:
    name = options.get("id").text or "default"
    return "" if name == "default" else form.format(name)


def contents_of(config: Config, docs_folder: str | None) -> Iterator[Content]:
    """`docs_folder` is where our own settings say that the docs are."""
    extended = (unwrapped(plugin, config.code_of(plugin)) for plugin in config.strangers)
    plugins = [plugin for plugin in (*config.plugins, *extended) if plugin.name in _DEFAULTS]
    if not plugins and config.strangers:
        config.assume("its plugins are computed; the folders of the classic preset were assumed")
        plugins = [config.strangers[0]._replace(name=name, options=UNKNOWN) for name in _DEFAULTS]
    for plugin in plugins:
        options, (folder, route) = plugin.options, _DEFAULTS[plugin.name]
        path = config.path(config.text(options, "path", folder))
        is_told = docs_folder is not None and plugin.name == DOCS and options.get("path").is_open
        path = docs_folder if is_told else path
        route = config.text(options, "routeBasePath", route).strip("/")
        # A folder outside the repository is one that git lacks.
        content = Content(config, plugin, "\0" if path is None else path, CURRENT, route)
        content.is_folder_known = is_told or not options.get("path").is_open
        content.is_route_known = not options.get("routeBasePath").is_open
        yield from _versions(content) if plugin.name == DOCS else [content]


def _versions(current: Content) -> Iterator[Content]:
    config, options = current.config, current.options
    prefix = paths.child(config.home, _affix(options, "{}_"))
    listed = config.data(f"{prefix}versions.json")
    released = [name for name in listed.strings or () if name != CURRENT]
    names = [CURRENT] * (options.get("includeCurrentVersion").data is not False)
    names += released * (options.get("disableVersioning").data is not True)
    if (only := options.get("onlyIncludeVersions").strings) is not None:
        names = [name for name in names if name in only]
    last = config.text(options, "lastVersion", next((n for n in names if n != CURRENT), CURRENT))
    computed = [key for key in _VERSION_KEYS if options.get(key).is_open] if released else []
    for name in (CURRENT, *released):
        own = options.get("versions", name, "path")
        usual = "" if name == last else "next" if name == CURRENT else name
        route = routed(current.route, usual if own.text is None else own.text.strip("/"))
        folder = current.folder if name == CURRENT else f"{prefix}versioned_docs/version-{name}"
        content = Content(config, current.plugin, folder, name, route)
        content.is_built = name in names
        content.is_folder_known = current.is_folder_known or name != CURRENT
        content.is_route_known = current.is_route_known and not (
            computed or own.is_open or listed.is_open
        )
        if not content.is_route_known:
            config.assume("the docs' addresses are computed, so a link to one is never missing")
        yield content
