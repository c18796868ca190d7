"""The configuration of a Hugo project or theme, from its one file and its `config` folder."""

from functools import cached_property
from typing import Any

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.hugo import values
from docs_hooks.generators.hugo.values import Table, flag, merged, string, strings, table
from docs_hooks.repo.tree import Tree

SUFFIXES = (".toml", ".yaml", ".yml", ".json")
_NAMES = [stem + suffix for stem in ("hugo", "config") for suffix in SUFFIXES]
_ENVIRONMENTS = ("_default", "production")  # the ones that a plain `hugo` reads
_MOST = 1000  # mounts or languages, as each file is held against them all


def check_count(count: int, what: str) -> None:
    if count > _MOST:
        raise Unreadable(f"has more {what} than the limit of {_MOST}")


def home_of(config: str) -> str:
    """The folder in which `hugo` is run."""
    folder = paths.folder_of(config)
    if paths.name_of(paths.folder_of(folder)) == "config":
        return paths.folder_of(paths.folder_of(folder))
    return folder


def main_file(tree: Tree, home: str) -> str | None:
    folders = (home, paths.child(home, "config/_default"))
    files = (paths.child(folder, name) for folder in folders for name in _NAMES)
    return next((file for file in files if tree.resolve(file) in tree.entries), None)


class Config:
    def __init__(self, tree: Tree, home: str, main: str | None) -> None:
        self.home = home
        self.folder = paths.child(home, "config")
        split = [
            path
            for environment in _ENVIRONMENTS
            for path in tree.walk(f"{self.folder}/{environment}")
            if path.endswith(SUFFIXES)
        ]
        self.files = list(dict.fromkeys(filter(None, [main, *split])))
        self.values: Table = {}
        for path in self.files:
            self.values = merged(self.values, _settings_in(tree, path, is_main=path == main))
        check_count(len(self.languages), "languages")

    @cached_property
    def default_language(self) -> str:
        named = string(self.values.get("defaultcontentlanguage")).lower()
        listed = table(self.values, "languages")
        return named or ("en" if "en" in listed or not listed else next(iter(listed)))

    @cached_property
    def languages(self) -> dict[str, Table]:
        """Each language's own settings, also if it is turned off."""
        listed = table(self.values, "languages")
        return {name: table(listed, name) for name in (self.default_language, *listed)}

    @cached_property
    def disabled_languages(self) -> set[str]:
        named = {name.lower() for name in strings(self.values.get("disablelanguages"))}
        return named | {name for name, own in self.languages.items() if flag(own.get("disabled"))}

    def get(self, key: str, language: str = "") -> Any:
        """A setting as it is for one language."""
        own, shared = self.languages.get(language, {}).get(key), self.values.get(key)
        if isinstance(own, dict) and isinstance(shared, dict):
            return merged(shared, own)
        return shared if own is None else own


def _settings_in(tree: Tree, path: str, *, is_main: bool) -> Table:
    try:
        value = values.parse(tree.config_text(path), paths.suffix_of(path))
    except Unreadable as cause:
        if is_main:
            raise
        raise Unreadable(f"needs {path}, which {cause}") from None
    return table(value) if is_main else _placed(path, value)


def _placed(path: str, value: Any) -> Table:
    """In the `config` folder, a file's name says which key or language it holds the value of."""
    key, _, language = paths.name_of(path).lower().rpartition(".")[0].partition(".")
    if language:
        is_one_key = key in ("menu", "menus", "params")
        return {"languages": {language: {key: value} if is_one_key else value}}
    is_whole = key in ("hugo", "config") or list(table(value)) == [key]
    return table(value) if is_whole else {key: value}
