"""_config.yml, and the files beside it that say how the site is built and where it is served."""

import re
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.base.regex import deferred
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.jekyll import probes
from docs_hooks.markup import values
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.model.statements import Base
from docs_hooks.resolve.context import Context

POSTS, PAGES = "posts", "pages"
RELATIVE_LINKS = "jekyll-relative-links"
_VARIANT = deferred(r"_config[-_.][^/]*\.ya?ml")
_LOCAL = deferred(r"//(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b")
_OLD_TYPES = {"page": PAGES, "post": POSTS}
_MARKDOWN = "markdown,mkdown,mkdn,mkd,md"
# Themes that are known to bring none of GitHub Pages' plugins with them.
_PLAIN_THEMES = ("", "minima", "just-the-docs")


class _Defaults:
    """One item of `defaults`: front matter for every file in a scope."""

    def __init__(self, item: Value, collections_dir: str) -> None:
        scope, self.values = item["scope"], item["values"]
        kind, path = scope["type"].string(), scope["path"].string()
        self._type = _OLD_TYPES.get(kind, kind)
        self.rank = len(path.removeprefix("/")), "type" in scope
        self._path = path.removeprefix(collections_dir + "/") if collections_dir else path
        glob = self._path.strip("/")
        self._matches = any_sphinx_pattern([glob, glob.replace("**/", "")] if "*" in glob else [])

    def applies(self, name: str, kind: str) -> bool:
        if self._type not in ("", kind):
            return False
        if "*" in self._path:
            return any(map(self._matches, (name, *paths.ancestors(name)[:-1])))
        return name.startswith(self._path)


class Config:
    def __init__(self, context: Context, path: str, folder: str) -> None:
        """Without a `path`, every option has its default."""
        self._context, self.path, self.folder = context, path, folder
        files = context.files
        self.values = values.parse(files.config(path), path, "yaml") if path else ABSENT
        self._gems = files.declare(Probe(probes.gems, lambda p: paths.name_of(p) == "Gemfile"))
        self._address_options = files.declare(Probe(probes.address_options, self._is_variant))
        self.baseurl = _rooted(self.string("baseurl"))
        self.permalink = self.string("permalink", default="date")
        self.collections_dir = self.string("collections_dir").strip("/").removeprefix("./")
        listed = self.values["collections"]
        self.collections = dict.fromkeys(listed.strings(), ABSENT) | listed.table()
        self.theme = self.string("theme") or self.string("remote_theme")
        self.has_parent_titles = "just-the-docs" in self.theme
        self.uses_kramdown = self.string("markdown", default="kramdown").lower() == "kramdown"
        suffixes = self.string("markdown_ext", default=_MARKDOWN).split(",")
        self.markdown = tuple("." + suffix.strip().lower() for suffix in suffixes)

    def string(self, *keys: str, default: str = "") -> str:
        return self.values.get(*keys).string(default)

    def is_on(self, *keys: str) -> bool:
        """As in Ruby, any value but false and null is true."""
        value = self.values.get(*keys)
        return bool(value.string()) and value.flag() is not False

    def has_output(self, collection: str) -> bool:
        return collection in ("", POSTS) or self.is_on("collections", collection, "output")

    @cached_property
    def _defaults(self) -> list[_Defaults]:
        """The strongest first: the longer path, then one with a type, then the later."""
        sets = [_Defaults(item, self.collections_dir) for item in self.values["defaults"]]
        return sorted(sets, key=lambda defaults: defaults.rank)[::-1]

    def default(self, key: str, name: str, kind: str) -> Value:
        """What `defaults` gives a file; `kind` is its collection, PAGES, or "" if it is static."""
        fitting = (d for d in self._defaults if key in d.values and d.applies(name, kind))
        return next((defaults.values[key] for defaults in fitting), ABSENT)

    @cached_property
    def _gemfile(self) -> list[str] | None:
        near = (paths.child(folder, "Gemfile") for folder in paths.ancestors(self.folder + "/"))
        return next((gems for gems in map(self._gems, near) if gems is not None), None)

    @cached_property
    def plugins(self) -> frozenset[str]:
        listed = self.values["plugins"].strings() + self.values["gems"].strings()
        return frozenset(listed + (self._gemfile or []))

    def runs(self, plugin: str) -> bool | None:
        """For a plugin that GitHub Pages turns on; None if nothing says who builds the site."""
        if self.plugins & {plugin, "github-pages"}:
            return True
        if self._gemfile is not None:
            return False
        is_for_pages = self.string("remote_theme") or self.theme.startswith("jekyll-theme-")
        return True if is_for_pages else None

    def lacks(self, plugin: str) -> bool:
        """Whether it surely does not run. GitHub Pages ignores a Gemfile, and a theme has gems."""
        if self.runs(plugin) is not False or self.theme not in _PLAIN_THEMES:
            return False
        has_domain = self._context.tree.has_file(paths.child(self.folder, "CNAME"))
        return not (has_domain or "github.io" in self.string("url"))

    @cached_property
    def _files_beside(self) -> list[str]:
        files = self._context.tree.under(self.folder)
        return [path for path in files if paths.folder_of(path) == self.folder]

    @cached_property
    def copied_by_others(self) -> set[str]:
        """What `keep_files` or a script beside this file names."""
        kept = {name.strip("/") for name in self.values["keep_files"].strings()}
        return kept.union(*map(self._context.scripts.words, self._files_beside))

    def _is_variant(self, path: str) -> bool:
        """Whether it is a second configuration, such as _config_prod.yml."""
        is_beside = paths.folder_of(path) == self.folder
        return is_beside and _VARIANT.fullmatch(paths.name_of(path)) is not None

    def bases(self) -> list[Base]:
        own = {key: self.string(key) for key in ("url", "baseurl")}
        variants = list(filter(self._is_variant, self._files_beside))
        variants.sort(key=lambda path: "prod" not in paths.name_of(path))
        found: dict[str, str] = {}
        for path in (self.path, *variants):
            options = own if path == self.path else own | self._address_options(path)
            url, baseurl = options["url"], options["baseurl"]
            whole = baseurl if "://" in baseurl else url.rstrip("/") + _rooted(baseurl)
            if "://" in whole and not _LOCAL.search(whole):
                found.setdefault(whole.rstrip("/") + "/", path)
        return [Base(url, origin) for url, origin in found.items()]


def _rooted(baseurl: str) -> str:
    """Its path: `/docs`, or "" at the top of a host."""
    path = re.sub(r"^\w*:?//[^/]*", "", baseurl).strip("/")
    return "/" + path if path.strip(".") else ""
