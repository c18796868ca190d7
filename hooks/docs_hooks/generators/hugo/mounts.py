"""The folders that a project and its themes lay over one another."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.generators.hugo.config import Config, check_count, main_file
from docs_hooks.generators.hugo.values import Table, flag, string, strings, table, tables
from docs_hooks.repo.tree import ELSEWHERE, Tree

_DEFAULT_KEYS = {
    "content": "contentdir",
    "static": "staticdir",
    "layouts": "layoutdir",
    "assets": "assetdir",
    "archetypes": "archetypedir",
}


class Mount(NamedTuple):
    source: str  # a folder or file in the repository
    component: str  # content, static, layouts, assets or archetypes
    target: str = ""  # its place in that component
    language: str = ""
    admits: Matcher = lambda _: True  # given a path below the source
    is_theme: bool = False

    def place_of(self, path: str) -> str | None:
        """Where a file of the repository appears in the component."""
        if not paths.is_within(path, self.source):
            return None
        rest = paths.below(path, self.source)
        return paths.child(self.target, rest).rstrip("/") if self.admits(rest) else None

    def file_at(self, place: str) -> str | None:
        """The file that would appear there."""
        if not paths.is_within(place, self.target):
            return None
        rest = paths.below(place, self.target)
        return paths.child(self.source, rest).rstrip("/") if self.admits(rest) else None


class Mounts:
    """The project's mounts and then its themes'; the earlier of two wins."""

    def __init__(self, tree: Tree, config: Config) -> None:
        self._tree, self._project = tree, config
        self.all: list[Mount] = []
        self.configs: list[Config] = []
        self.absent_themes: list[str] = []
        self.unseen: list[Mount] = []  # those that lead out of the repository, or have no files
        self._add(config)
        for module in self.configs:  # grows as it goes
            for name, entry in _imports(module):
                self._import(name, entry)
                check_count(len(self.absent_themes) + len(self.unseen), "mounts")

    def of(self, component: str) -> list[Mount]:
        return [mount for mount in self.all if mount.component == component]

    def files_at(self, component: str, place: str) -> list[str]:
        return list(filter(None, (mount.file_at(place) for mount in self.of(component))))

    def _add(self, module: Config, given: list[Table] | None = None) -> None:
        self.configs.append(module)
        listed = given or tables(table(module.values, "module").get("mounts"))
        is_theme = module is not self._project
        # A theme that lists any mount has no others; a project keeps those of other components.
        for entry in listed:
            self._mount(module, entry, is_listed=True)
        for entry in () if is_theme and listed else _defaults(module, listed):
            self._mount(module, entry, is_listed=False)

    def _mount(self, module: Config, entry: Table, *, is_listed: bool) -> None:
        written = string(entry.get("source"))
        source = None if written.startswith("/") else paths.join(module.home, written)
        end = ELSEWHERE if source is None else self._tree.resolve(source)
        # Under a symbolic link, the files go by their real names.
        real = source if end in (None, ELSEWHERE) else end
        is_theme = module is not self._project
        mount = _described(ELSEWHERE if real is None else real, entry, is_theme=is_theme)
        if source is not None:
            self.all += (mount._replace(language=name) for name in self._languages(entry))
        if end == ELSEWHERE or (end is None and is_listed):
            self.unseen.append(mount)
        check_count(len(self.all) + len(self.unseen), "mounts")

    def _languages(self, entry: Table) -> list[str]:
        """Those of the project that a mount is for; "" stands for no particular one."""
        written = strings(entry.get("lang") or table(entry, "sites", "matrix").get("languages"))
        if not written:
            return [""]
        wanted, unwanted = _signed(written)
        is_wanted, is_unwanted = glob(wanted or ["*"]), glob(unwanted)
        names = (name for name in self._project.languages if is_wanted(name))
        return [name for name in names if not is_unwanted(name)] or [""]

    def _import(self, name: str, entry: Table) -> None:
        home = self._folder_of(name)
        if home is None or len(self.configs) > limits.NESTING:
            self.absent_themes.append(name)
            # The project may say where the module's files go, although we cannot see them.
            mounts = tables(entry.get("mounts"))
            self.unseen += [_described(ELSEWHERE, mount, is_theme=True) for mount in mounts]
        elif all(module.home != home for module in self.configs):
            try:
                theme = Config(self._tree, home, main_file(self._tree, home))
            except Unreadable:
                self.absent_themes.append(name)
            else:
                self._add(theme, tables(entry.get("mounts")))

    def _folder_of(self, name: str) -> str | None:
        project = self._project
        themes = string(project.values.get("themesdir")) or "themes"
        go_mod = self._tree.peek(paths.child(project.home, "go.mod"))
        replaced = re.search(rf"{re.escape(name)}(?: +v\S+)? *=> *(\.\S*)", go_mod)
        pairs = ",".join(strings(table(project.values, "module").get("replacements"))).split(",")
        moved = [new for old, _, new in (p.partition("->") for p in pairs) if old.strip() == name]
        places = [f"_vendor/{name}", f"{themes}/{moved[0].strip() if moved else name}"]
        for place in [*places, replaced[1]] if replaced else places:
            folder = paths.join(project.home, place)
            if folder is not None and self._tree.is_folder(self._tree.resolve(folder) or folder):
                return folder
        return None


def _imports(module: Config) -> Iterator[tuple[str, Table]]:
    for entry in tables(table(module.values, "module").get("imports")):
        if entry.get("path") and not flag(entry.get("disable")):
            yield string(entry.get("path")), entry
    for name in strings(module.values.get("theme")):
        yield name, {}


def _defaults(module: Config, listed: list[Table]) -> Iterator[Table]:
    taken = {string(entry.get("target")).strip("/").partition("/")[0] for entry in listed}
    for component, key in _DEFAULT_KEYS.items():
        if component in taken:
            continue
        shared = _folders(module.values, key) or [component]
        own = {name: _folders(settings, key) for name, settings in module.languages.items()}
        if component == "content" and any(own.values()):
            # A folder that several languages name belongs to the first, less `a.fr.md`.
            owners = {(own[name] or shared)[0]: name for name in reversed(own)}
            pairs = list(reversed(owners.items()))
        else:
            pairs = [(folder, "") for group in (*own.values(), shared) for folder in group]
        yield from ({"source": s, "target": component, "lang": name} for s, name in pairs)


def _folders(settings: Table, key: str) -> list[str]:
    """`staticDir` may be a list, and has numbered siblings."""
    return [path for name in settings if name.startswith(key) for path in strings(settings[name])]


def _described(source: str, entry: Table, *, is_theme: bool) -> Mount:
    component, _, target = (paths.join("", string(entry.get("target"))) or "").partition("/")
    return Mount(source, component, target, admits=_filter(entry), is_theme=is_theme)


def _signed(patterns: list[str]) -> tuple[list[str], list[str]]:
    """The plain patterns, and those that `! ` negates."""
    plain = [pattern for pattern in patterns if not pattern.startswith("! ")]
    return plain, [pattern[2:] for pattern in patterns if pattern.startswith("! ")]


def _filter(entry: Table) -> Matcher:
    wanted, unwanted = _signed(strings(entry.get("files")))
    wanted += strings(entry.get("includefiles"))
    unwanted += strings(entry.get("excludefiles"))
    is_wanted, is_unwanted = glob(wanted), glob(unwanted)
    return lambda path: (
        (not wanted or is_wanted(path))
        and not (unwanted and any(map(is_unwanted, (path, *paths.ancestors(path)[:-1]))))
    )


def glob(patterns: list[str]) -> Matcher:
    """Hugo's wildcards, which ignore case and may hold one list of `{a,b}`."""
    if not patterns:
        return lambda _: False
    plain = []
    for pattern in (pattern.lower().strip("/") for pattern in patterns):
        before, _, rest = pattern.partition("{")
        choices, _, after = rest.partition("}")
        plain += [before + choice + after for choice in choices.split(",")[: limits.NESTING]]
    matches = any_sphinx_pattern([*plain, *(pattern.removeprefix("**/") for pattern in plain)])
    return lambda path: matches(path.lower())
