"""The folders that a project and its themes lay over one another."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher
from docs_hooks.facts.files import Files
from docs_hooks.generators.hugo.config import Config, main_file
from docs_hooks.generators.hugo.syntax import check_count, glob, is_on, signed
from docs_hooks.generators.hugo.variants import Variant
from docs_hooks.markup.values import ABSENT, Value
from docs_hooks.repo.paths import ELSEWHERE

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
    target: str  # its place in that component
    variant: Variant
    admits: Matcher  # given a path below the source
    is_theme: bool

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

    def __init__(self, files: Files, config: Config) -> None:
        self._files, self._tree, self.config = files, files.tree, config
        self.all: list[Mount] = []
        self._modules: list[Config] = []
        self.absent_themes: list[str] = []
        self.unseen: list[Mount] = []  # those that lead out of the repository, or have no files
        self._add(config)
        for module in self._modules:  # grows as it goes
            for entry in module.values.get("module", "imports").as_list():
                if entry["path"].string() and not is_on(entry["disable"]):
                    self._import(entry["path"].string(), entry["mounts"])
            for name in module.values["theme"].strings():
                self._import(name, ABSENT)
        self.of = {name: [m for m in self.all if m.component == name] for name in _DEFAULT_KEYS}
        self._starts = {
            name: tuple({paths.child(mount.source, "") for mount in mounts})
            for name, mounts in self.of.items()
        }
        self.lacks_layouts = any(mount.component == "layouts" for mount in self.unseen)

    def files_at(self, component: str, place: str, variant: Variant | None = None) -> list[str]:
        """The paths that a place stands for, those in the variant's own mounts first."""
        mounts = sorted(self.of[component], key=lambda mount: mount.variant != variant)
        return [path for mount in mounts if (path := mount.file_at(place)) is not None]

    def places_of(self, component: str, path: str) -> list[str]:
        return list(filter(None, (mount.place_of(path) for mount in self.of[component])))

    def holds(self, component: str, path: str) -> bool:
        return (path + "/").startswith(self._starts[component])

    def _add(self, module: Config, given: Value = ABSENT) -> None:
        self._modules.append(module)
        listed = given.as_list() or module.values.get("module", "mounts").as_list()
        listed = [entry for entry in listed if entry.is_table]
        # A theme that lists any mount has no others; a project keeps those of other components.
        for entry in listed:
            self._mount(module, entry, is_listed=True)
        if module is self.config or not listed:
            for entry in _defaults(module, listed):
                self._mount(module, entry, is_listed=False)

    def _mount(self, module: Config, entry: Value, *, is_listed: bool) -> None:
        written = entry["source"].string()
        source = None if written.startswith("/") else paths.join(module.home, written)
        end = ELSEWHERE if source is None else self._tree.resolve(source)
        # Under a symbolic link, the files go by their real names.
        real = source if end in (None, ELSEWHERE) else end
        is_theme = module is not self.config
        mounts = self._described(ELSEWHERE if real is None else real, entry, is_theme=is_theme)
        if source is not None:
            self.all += mounts
        if end == ELSEWHERE or (end is None and is_listed):
            self.unseen.append(mounts[0])
        check_count(len(self.all) + len(self.unseen), "mounts")

    def _described(self, source: str, entry: Value, *, is_theme: bool) -> list[Mount]:
        """A mount for each variant that the entry is for."""
        component, _, target = (paths.join("", entry["target"].string()) or "").partition("/")
        variants, admits = self.config.variants, _filter(entry)
        matrix = entry.get("sites", "matrix").over(Value({"languages": entry["lang"]}))
        chosen = variants.chosen(matrix, variants.default)
        return [Mount(source, component, target, one, admits, is_theme) for one in chosen]

    def _import(self, name: str, mounts: Value) -> None:
        home = self._folder_of(name)
        if any(module.home == home for module in self._modules):
            return
        if home is not None and len(self._modules) <= limits.NESTING:
            with suppress(Unreadable):
                self._add(Config(self._files, home, main_file(self._tree, home)), mounts)
                return
        self.absent_themes.append(name)
        # The project may say where the module's files go, although we cannot see them.
        for mount in mounts:
            self.unseen += self._described(ELSEWHERE, mount, is_theme=True)[:1]
        check_count(len(self.absent_themes) + len(self.unseen), "mounts")

    def _folder_of(self, name: str) -> str | None:
        project = self.config
        themes = project.values["themesdir"].string() or "themes"
        modules = paths.child(project.home, "go.mod")
        go_mod = self._files.config(modules) if self._tree.is_plain_file(modules) else ""
        replaced = re.search(rf"{re.escape(name)}(?: +v\S+)? *=> *(\.\S*)", go_mod)
        pairs = ",".join(project.values.get("module", "replacements").strings()).split(",")
        moved = [new for old, _, new in (p.partition("->") for p in pairs) if old.strip() == name]
        places = [f"_vendor/{name}", f"{themes}/{moved[0].strip() if moved else name}"]
        for place in [*places, replaced[1]] if replaced else places:
            folder = paths.join(project.home, place)
            if folder is not None and self._tree.is_folder(self._tree.resolve(folder) or folder):
                return folder
        return None


def _defaults(module: Config, listed: list[Value]) -> Iterator[Value]:
    taken = {entry["target"].string().strip("/").partition("/")[0] for entry in listed}
    variants = module.variants
    languages = dict.fromkeys([variants.default.language, *variants.languages])
    for component, key in _DEFAULT_KEYS.items():
        if component in taken:
            continue
        shared = _folders(module.values, key) or [component]
        own = {name: _folders(module.values.get("languages", name), key) for name in languages}
        if component == "content" and any(own.values()):
            # A folder that several languages name belongs to the first, less `a.fr.md`.
            owners = {(own[name] or shared)[0]: name for name in reversed(own)}
            pairs = list(reversed(owners.items()))
        else:
            pairs = [(folder, "") for group in (*own.values(), shared) for folder in group]
        for source, name in pairs:
            yield Value({"source": Value(source), "target": Value(component), "lang": Value(name)})


def _folders(settings: Value, key: str) -> list[str]:
    """`staticDir` may be a list, and has numbered siblings."""
    names = (name for name in settings.table() if name.startswith(key))
    return [path for name in names for path in settings[name].strings()]


def _filter(entry: Value) -> Matcher:
    wanted, unwanted = signed(entry["files"].strings())
    wanted += entry["includefiles"].strings()
    unwanted += entry["excludefiles"].strings()
    if not (wanted or unwanted):
        return lambda _: True
    is_wanted, is_unwanted = glob(wanted), glob(unwanted)
    return lambda path: (
        (not wanted or is_wanted(path))
        and not (unwanted and any(map(is_unwanted, (path, *paths.ancestors(path)[:-1]))))
    )
