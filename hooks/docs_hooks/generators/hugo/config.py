"""The configuration of a Hugo project or theme, from its one file and its `config` folder."""

import re
from functools import cache, cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.syntax import is_on
from docs_hooks.generators.hugo.variants import Variants
from docs_hooks.markup import values
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.repo.paths import Paths
from docs_hooks.resolve.urls import host_and_path

SUFFIXES = (".toml", ".yaml", ".yml", ".json")
HTML = (".html", ".htm")
_MARKDOWN = ("md", "markdown", "mdown")
_OTHER_MARKUP = (".adoc", ".asciidoc", ".ad", ".rst", ".org", ".pandoc", ".pdc")
_NAMES = [stem + suffix for stem in ("hugo", "config") for suffix in SUFFIXES]
_ENVIRONMENTS = ("_default", "production")  # the ones that a plain `hugo` reads


def home_of(config: str) -> str:
    """The folder in which `hugo` is run."""
    folder = paths.folder_of(config)
    if paths.name_of(paths.folder_of(folder)) == "config":
        return paths.folder_of(paths.folder_of(folder))
    return folder


def main_file(tree: Paths, home: str) -> str | None:
    folders = (home, paths.child(home, "config/_default"))
    files = (paths.child(folder, name) for folder in folders for name in _NAMES)
    return next((file for file in files if tree.resolve(file) in tree.entries), None)


class Config:
    def __init__(self, files: Files, home: str, main: str | None) -> None:
        self.home = home
        folders = (paths.child(home, f"config/{name}") for name in _ENVIRONMENTS)
        split = (path for it in folders for path in files.tree.walk(it) if path.endswith(SUFFIXES))
        self.files = list(dict.fromkeys(filter(None, [main, *split])))
        self.values = ABSENT
        for path in self.files:
            self.values = _settings_in(files, path, is_main=path == main).over(self.values)
        self.variants = Variants(self.values)
        self.get = cache(self._get)
        listed = self.values.get("mediatypes", "text/markdown", "suffixes").strings()
        self.markdown = tuple(f".{name.lower()}" for name in listed or _MARKDOWN)
        self.page_suffixes = (*self.markdown, *HTML, *_OTHER_MARKUP)
        self.base_url = self.get("baseurl", self.variants.default.language).string()
        # From the host to the site's root, with a `/` at both ends.
        self.base_path = (host_and_path(re.sub("^/(?!/)", "//h/", self.base_url)) or ("", "/"))[1]

    @cached_property
    def disabled_languages(self) -> set[str]:
        named = {name.lower() for name in self.values["disablelanguages"].strings()}
        listed = self.values["languages"].table()
        return named | {name for name, own in listed.items() if is_on(own["disabled"])}

    def _get(self, key: str, language: str = "") -> Value:
        """A setting as it is for one language."""
        return self.values.get("languages", language, key).over(self.values[key])

    def is_on(self, key: str) -> bool:
        return is_on(self.values[key])

    def goldmark(self, language: str = "") -> Value:
        """The settings of the Markdown renderer."""
        return self.get("markup", language)["goldmark"]


def _settings_in(files: Files, path: str, *, is_main: bool) -> Value:
    try:
        value = values.parse(files.config(path), path).with_lower_keys()
    except Unreadable as cause:
        if is_main:
            raise
        raise Unreadable(f"needs {path}, which {cause}") from None
    placed = value if is_main else _placed(path, value)
    return placed if placed.is_table else ABSENT


def _placed(path: str, value: Value) -> Value:
    """In the `config` folder, a file's name says which key or language it holds the value of."""
    key, _, language = paths.name_of(path).lower().rpartition(".")[0].partition(".")
    if language:
        own = Value({key: value}) if key in ("menu", "menus", "params") else value
        return Value({"languages": Value({language: own})})
    is_whole = key in ("hugo", "config") or list(value.table()) == [key]
    return value if is_whole else Value({key: value})
