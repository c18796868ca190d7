"""_config.yml, and the files beside it that say how the site is built and where it is served."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from yaml import Node

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.base.regex import deferred
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.yaml_nodes import items, string, strings, table
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve import scripts
from docs_hooks.sites.publication import Base

POSTS, PAGES = "posts", "pages"
_VARIANT = deferred(r"_config[-_.][^/]*\.ya?ml")
_LOCAL = deferred(r"//(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b")
_GEM = deferred(r"""(?m)^[ \t]*+gem[ \t(]++["']([\w-]+)""")
_OLD_TYPES = {"page": PAGES, "post": POSTS}
_PLAIN_THEMES = ("", "minima", "just-the-docs")
_MARKDOWN = "markdown,mkdown,mkdn,mkd,md"


class _Defaults:
    """One item of `defaults`: front matter for every file in a scope."""

    def __init__(self, node: Node, collections_dir: str) -> None:
        scope = table(table(node).get("scope"))
        self.values = table(table(node).get("values"))
        kind = string(scope.get("type"))
        self._type = _OLD_TYPES.get(kind, kind)
        path = string(scope.get("path"))
        self.rank = len(path.removeprefix("/")), "type" in scope
        self._path = path.removeprefix(collections_dir + "/") if collections_dir else path
        glob = self._path.strip("/")
        self._matches = any_sphinx_pattern([glob, glob.replace("**/", "")] * ("*" in glob))

    def applies(self, name: str, kind: str) -> bool:
        if self._type not in ("", kind):
            return False
        if "*" in self._path:
            return any(map(self._matches, (name, *paths.ancestors(name)[:-1])))
        return name.startswith(self._path)


class Config:
    def __init__(self, tree: Tree, path: str | None, folder: str) -> None:
        """Without a `path`, every option has its default."""
        self._tree, self.path, self.folder = tree, path or "", folder
        self.top = yaml_nodes.parse(tree.config_text(path)) if path else None
        self.values = table(self.top)
        self.baseurl = _rooted(self.string("baseurl"))
        self.collections_dir = self.string("collections_dir").strip("/").removeprefix("./")
        listed = self.values.get("collections")
        self.collections: dict[str, dict[str, Node]] = {name: {} for name in strings(listed)}
        self.collections |= {name: table(node) for name, node in table(listed).items()}
        self.theme = self.string("theme") or self.string("remote_theme")
        self.uses_kramdown = self.string("markdown", default="kramdown").lower() == "kramdown"
        suffixes = self.string("markdown_ext", default=_MARKDOWN).split(",")
        self.markdown = tuple("." + suffix.strip().lower() for suffix in suffixes)

    def get(self, *keys: str) -> Node | None:
        node = self.values.get(keys[0])
        for key in keys[1:]:
            node = table(node).get(key)
        return node

    def string(self, *keys: str, default: str = "") -> str:
        return string(self.get(*keys), default)

    @cached_property
    def _defaults(self) -> list[_Defaults]:
        """The strongest first: the longer path, then one with a type, then the later."""
        sets = [_Defaults(node, self.collections_dir) for node in items(self.get("defaults"))]
        return sorted(sets, key=lambda defaults: defaults.rank)[::-1]

    def default(self, key: str, name: str, kind: str) -> Node | None:
        """What `defaults` gives a file; `kind` is its collection, PAGES, or "" if it is static."""
        fitting = (d for d in self._defaults if key in d.values and d.applies(name, kind))
        return next((defaults.values[key] for defaults in fitting), None)

    @cached_property
    def gemfile(self) -> str | None:
        near = (paths.child(folder, "Gemfile") for folder in paths.ancestors(self.folder + "/"))
        near = (path for path in near if self._tree.has_file(path))
        return next((p for p in near if re.search("jekyll|github-pages", self._tree.peek(p))), None)

    @cached_property
    def plugins(self) -> frozenset[str]:
        gems = _GEM.findall(self._tree.peek(self.gemfile)) if self.gemfile else []
        return frozenset([*strings(self.get("plugins")), *strings(self.get("gems")), *gems])

    @cached_property
    def copied_by_others(self) -> set[str]:
        """What `keep_files` or a script beside this file names."""
        near = (p for p in self._tree.under(self.folder) if paths.folder_of(p) == self.folder)
        words = (scripts.named_in(p, self._tree.peek(p)) for p in near if scripts.is_script(p))
        return {name.strip("/") for name in strings(self.get("keep_files"))}.union(*words)

    def runs(self, plugin: str) -> bool | None:
        """For a plugin that GitHub Pages turns on; None if nothing says who builds the site."""
        is_for_pages = self.string("remote_theme") or self.theme.startswith("jekyll-theme-")
        if self.plugins & {plugin, "github-pages"}:
            return True
        return False if self.gemfile else True if is_for_pages else None

    def lacks(self, plugin: str) -> bool:
        """Whether it surely does not run. GitHub Pages ignores a Gemfile, and a theme has gems."""
        if self.runs(plugin) is not False or self.theme not in _PLAIN_THEMES:
            return False
        has_domain = self._tree.has_file(paths.child(self.folder, "CNAME"))
        return not (has_domain or "github.io" in self.string("url"))

    def is_variant(self, path: str) -> bool:
        """Whether it is a second configuration, such as _config_prod.yml."""
        is_beside = paths.folder_of(path) == self.folder
        return is_beside and _VARIANT.fullmatch(paths.name_of(path)) is not None

    def _variants(self) -> Iterator[tuple[str, dict[str, Node]]]:
        files = filter(self.is_variant, self._tree.under(self.folder))
        for path in sorted(files, key=lambda path: "prod" not in paths.name_of(path)):
            with suppress(Unreadable):
                yield path, self.values | table(yaml_nodes.parse(self._tree.config_text(path)))

    def bases(self, source: str) -> list[Base]:
        found: dict[str, str] = {}
        for path, values in ((self.path, self.values), *self._variants()):
            url, baseurl = string(values.get("url")), string(values.get("baseurl"))
            whole = baseurl if "://" in baseurl else url.rstrip("/") + _rooted(baseurl)
            if "://" in whole and not _LOCAL.search(whole):
                found.setdefault(whole.rstrip("/") + "/", path)
        cname = paths.child(source, "CNAME")
        for host in self._tree.peek(cname).split()[:1]:
            if not any(f"//{host}/" in url for url in found):
                found[f"https://{host}{self.baseurl}/"] = cname
        return [Base(url, origin) for url, origin in found.items()]


def _rooted(baseurl: str) -> str:
    """Its path: `/docs`, or "" at the top of a host."""
    path = re.sub(r"^\w*:?//[^/]*", "", baseurl).strip("/")
    return "/" + path if path.strip(".") else ""
