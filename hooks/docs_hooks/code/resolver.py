"""What a dotted name refers to, through imports, star imports and inheritance."""

import builtins
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from docs_hooks.base import limits
from docs_hooks.code.definitions import (
    ALIAS,
    CLASS,
    DYNAMIC,
    IMPORT,
    LISTED,
    STAR,
    Binding,
    Definitions,
)
from docs_hooks.code.modules import Modules, is_package

# Bases from the standard library that give a class no public member.
_EMPTY_BASES = ("abc.ABC", "typing.Generic", "typing.Protocol", "typing_extensions.Protocol")


class Object(NamedTuple):
    """A module, or something that is defined in one of its files."""

    module: str
    name: str = ""
    file: str = ""


class Unsure(NamedTuple):
    """Something that may supply a name, though we cannot see that it does."""

    source: str  # the dotted name of a module or a class
    is_foreign: bool = False  # whether it lies outside the repository


Answer = Object | Unsure


class Resolver:
    """`read` gives a file's definitions, and `may_be_built` says if a build may add a module."""

    def __init__(
        self,
        modules: Modules,
        read: Callable[[str], Definitions | None],
        may_be_built: Callable[[str], bool] = lambda location: False,
    ) -> None:
        self.modules, self.read, self._may_be_built = modules, read, may_be_built
        self._members: dict[tuple[Object, str], list[Answer]] = {}
        self._assigned: dict[str, set[tuple[str, ...]]] = {}
        self._depth = 0

    def resolve(self, dotted: str) -> list[Answer]:
        """All that the name may refer to. Nothing means that it is certainly absent."""
        top, *rest = dotted.split(".")
        if not self.modules.locations(top):
            return [Unsure(dotted, is_foreign=True)]
        answers = self._follow([Object(top)], rest)
        return answers if answers or self.modules.is_installed(top) else [Unsure(top)]

    def find(self, dotted: str) -> Object | None:
        return next((a for a in self.resolve(dotted) if isinstance(a, Object)), None)

    def first_missing(self, dotted: str) -> str:
        """The shortest start of the name that is not found."""
        starts = accumulate(dotted.split("."), "{}.{}".format)
        return next((start for start in starts if not self.find(start)), dotted)

    def ending_in(self, suffix: str, files: Iterable[str]) -> Iterator[str]:
        """The full names that have this ending, of what these files define and of its members."""
        first = "." + suffix.split(".")[1]
        for file in files:
            module, names = self.modules.name_of(file), self.read(file) or {}
            full = (module, *(f"{module}.{name}" for name in names))
            starts = (name.removesuffix(first) for name in full if name.endswith(first))
            yield from filter(self.find, (start + suffix for start in starts))

    def is_set_elsewhere(self, dotted: str) -> bool:
        """Whether a module assigns it from outside, as in `Oven.heat = ...`. It reads them all."""
        top, *rest = self.first_missing(dotted).split(".")
        if top not in self._assigned:
            folders = tuple(f"{folder}/" for folder in self.modules.locations(top))
            files = (file for file in self.modules.all_files if file.startswith(folders))
            self._assigned[top] = {
                tuple(name.split(".")[-2:])
                for names in filter(None, map(self.read, files))
                for name in names
                if any(binding[0] == IMPORT for binding in names.get(name.partition(".")[0], ()))
                and "." in name
            }
        return (top, *rest)[-2:] in self._assigned[top]

    def is_only_imported(self, dotted: str) -> bool:
        """Whether a module merely imports the name for its own use, and does not export it."""
        module, _, name = dotted.rpartition(".")
        for file in self.modules.files(module):
            names = self.read(file) or {}
            is_listed = any(name in binding[1:] for binding in names.get("__all__", ()))
            if is_package(file) or is_listed or any(b[0] != IMPORT for b in names.get(name, ())):
                return False
        return bool(self.modules.files(module)) or (bool(module) and self.is_only_imported(module))

    def _follow(self, answers: list[Answer], names: Iterable[str]) -> list[Answer]:
        for name in names:
            if any(isinstance(a, Object) for a in answers):  # so no guess has to supply it
                answers = [a for a in answers if isinstance(a, Object) or a.is_foreign]
            inner = (self._member(a, name) if isinstance(a, Object) else [a] for a in answers)
            answers = list(dict.fromkeys(answer for group in inner for answer in group))
        return answers

    def _member(self, owner: Object, name: str) -> list[Answer]:
        if self._depth > limits.NESTING:
            return [Unsure(owner.module)]
        if (owner, name) not in self._members:
            self._members[owner, name] = []  # what a circle of imports finds
            self._depth += 1
            search = self._in_class if owner.name else self._in_module
            self._members[owner, name] = list(search(owner, name))
            self._depth -= 1
        return self._members[owner, name]

    def _in_module(self, owner: Object, name: str) -> Iterator[Answer]:
        """Star imports are followed in a loop of their own, since they often run in circles."""
        exporters = [owner.module]
        for module in exporters:  # grows as it goes
            yield from self._in_own_files(module, name)
            for source in self._star_imports(module):
                if not self.modules.locations(source):
                    yield Unsure(source, is_foreign=True)
                elif source not in exporters and self._exports(source, name):
                    exporters.append(source)

    def _in_own_files(self, module: str, name: str) -> Iterator[Answer]:
        files = self.modules.files(module)
        if self.modules.locations(f"{module}.{name}"):
            yield Object(f"{module}.{name}")
        for file in files:
            yield from self._bound(Object(module, name, file))
        sources = [self.read(file) for file in files if file.endswith(".py")]
        is_plain = sources and all(names is not None and DYNAMIC not in names for names in sources)
        folders = self.modules.locations(module) if any(map(is_package, files)) else ()
        if not is_plain or any(self._may_be_built(f"{folder}/{name}") for folder in folders):
            yield Unsure(module)

    def _star_imports(self, module: str) -> Iterator[str]:
        for file in self.modules.files(module):
            for _, source in (self.read(file) or {}).get(STAR, ()):
                yield _absolute(source, module, file).removesuffix(".*")

    def _exports(self, module: str, name: str) -> bool:
        files = self.modules.files(module)
        lists = [binding for f in files for binding in (self.read(f) or {}).get("__all__", ())]
        if not lists:
            return not name.startswith("_")
        return any(kind != LISTED or name in items for kind, *items in lists)

    def _bindings(self, place: Object) -> tuple[Binding, ...]:
        return (self.read(place.file) or {}).get(place.name, ())

    def _bound(self, place: Object) -> Iterator[Answer]:
        """What a name stands for. An alias exists, whatever it is an alias of."""
        for kind, *sources in self._bindings(place):
            if kind == IMPORT:
                source = _absolute(sources[0], place.module, place.file)
                # The package could not be imported without it, so its build must supply it.
                yield from self.resolve(source) or [Unsure(source)]
            else:
                yield place

    def _in_class(self, owner: Object, name: str) -> Iterator[Answer]:
        yield from self._bound(owner._replace(name=f"{owner.name}.{name}"))
        unsure = Unsure(f"{owner.module}.{owner.name}")
        if self._bindings(owner._replace(name=f"{owner.name}.{DYNAMIC}")):
            yield unsure
        if name.startswith("__"):
            yield Unsure("object", is_foreign=True)
        for kind, *others in self._bindings(owner):
            if kind not in (CLASS, ALIAS):
                yield unsure
                continue
            for other in others:
                yield from self._inherited(owner, other, name)

    def _inherited(self, owner: Object, base: str, name: str) -> list[Answer]:
        """A member of the base that a class statement, or an alias, spells as `base`."""
        answers = self._follow([Object(owner.module)], base.split("."))
        if not any(isinstance(a, Object) for a in answers) and hasattr(builtins, base):
            is_there = hasattr(getattr(builtins, base), name)
            return [Unsure(base, is_foreign=True)] if is_there else []
        bases = [a for a in answers if isinstance(a, Object) or a.source not in _EMPTY_BASES]
        return self._follow(bases, [name]) if answers else [Unsure(base, is_foreign=True)]


def _absolute(source: str, module: str, file: str) -> str:
    """The name that an import in this module stands for."""
    name = source.lstrip(".")
    level = len(source) - len(name)
    if not level:
        return name
    package = module.split(".") if is_package(file) else module.split(".")[:-1]
    return ".".join([*package[: max(len(package) - level + 1, 0)], name])
