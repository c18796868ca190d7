"""The new name of a module or an object that a change moved or renamed."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from docs_hooks.code.definitions import Function, parse, statements
from docs_hooks.code.modules import location_of
from docs_hooks.code.resolver import Object, Resolver


class Version(NamedTuple):
    """The code before or after a change."""

    resolver: Resolver
    changed: Iterable[str]  # the Python files that the change touches
    text_of: Callable[[str], str]


class Successor(NamedTuple):
    old: str  # the leading part of the name that changed
    new: str
    is_certain: bool


class _Body(NamedTuple):
    code: str  # without the object's own name
    is_stub: bool  # so short that an unrelated object may well have it too


class Successors:
    """`moved` gives a file's or a folder's new path, and whether that is certain."""

    def __init__(
        self, old: Version, new: Version, moved: Callable[[str], tuple[str, bool] | None]
    ) -> None:
        self._old, self._new, self._moved = old, new, moved

    def of(self, name: str) -> Successor | None:
        return max(self._candidates(name), key=lambda found: found.is_certain, default=None)

    def _candidates(self, name: str) -> Iterator[Successor]:
        parts = name.split(".")
        for count in range(1, len(parts) + 1):
            start = ".".join(parts[:count])
            was = self._old.resolver.find(start)
            if was is None or self._new.resolver.find(start):
                continue
            for new, is_certain in self._objects(start, was) if was.name else self._modules(was):
                if self._new.resolver.find(".".join([new, *parts[count:]])):
                    yield Successor(start, new, is_certain)

    def _modules(self, was: Object) -> Iterator[tuple[str, bool]]:
        modules = self._old.resolver.modules
        for path in (*modules.locations(was.module), *modules.files(was.module)):
            if move := self._moved(path):
                file = move[0] if move[0].endswith((".py", ".pyi")) else f"{move[0]}/__init__.py"
                yield self._module_name(file, was), move[1]

    def _module_name(self, file: str, was: Object) -> str:
        """From the same folder as before if it lies there, as only that shows a namespace."""
        root = self._old.resolver.modules.locations(was.module)[0][: -len(was.module)]
        name = location_of(file).removeprefix(root).replace("/", ".")
        modules = self._new.resolver.modules
        is_same_top = name.partition(".")[0] == was.module.partition(".")[0]
        return name if is_same_top and modules.locations(name) else modules.name_of(file)

    def _objects(self, written: str, was: Object) -> Iterator[tuple[str, bool]]:
        gone, added = self._differences
        body = gone.get((was.file, was.name))
        twins = [place for place, other in added.items() if other == body]
        namesakes = [place for place in added if place[1] == was.name]
        if body and len(twins) > 1:
            twins = [place for place in twins if place in namesakes]
        if body and len(twins) == 1:
            is_only = sum(other == body for other in gone.values()) == 1
            is_certain = twins[0] in namesakes if namesakes else is_only and not body.is_stub
            yield self._best_name(written, was, *twins[0]), is_certain
        if len(namesakes) == 1:
            yield self._best_name(written, was, *namesakes[0]), False
        yield f"{was.module}.{was.name}", False  # it may only have stopped being exported

    def _best_name(self, written: str, was: Object, file: str, name: str) -> str:
        """Beside the old name if it is exported there, and else from a public module."""
        resolver = self._new.resolver
        parts = self._module_name(file, was).split(".")
        names = [".".join([*parts[:count], name]) for count in range(len(parts), 0, -1)]
        beside = f"{written.rpartition('.')[0]}.{name.rpartition('.')[2]}"
        fitting = (
            candidate
            for candidate in (beside, *sorted(names, key=lambda dotted: "._" in dotted))
            if (found := resolver.find(candidate))
            and (found.file, found.name) == (file, name)
            and not resolver.is_only_imported(candidate)
        )
        return next(fitting, names[0])

    @cached_property
    def _differences(self) -> list[dict[tuple[str, str], _Body]]:
        """The definitions that are gone and those that are new, by file and name."""
        old, new = (
            {
                (file, name): body
                for file in version.changed
                if file.endswith(".py") and (module := parse(version.text_of(file)))
                for name, body in _bodies(module.body, "")
            }
            for version in (self._old, self._new)
        )
        return [{k: v for k, v in a.items() if k not in b} for a, b in ((old, new), (new, old))]


def _bodies(scope: list[ast.stmt], prefix: str) -> Iterator[tuple[str, _Body]]:
    for node in statements(scope):
        if isinstance(node, Function | ast.ClassDef):
            code = re.sub(rf"\b{node.name}\b", "", "".join(map(_dump, node.body)))
            yield (
                prefix + node.name,
                _Body(type(node).__name__ + code, all(map(_is_stub, node.body))),
            )
        if isinstance(node, ast.ClassDef):
            yield from _bodies(node.body, f"{prefix}{node.name}.")
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield prefix + node.targets[0].id, _Body(_dump(node.value), is_stub=True)


def _dump(node: ast.AST) -> str:
    try:
        return ast.dump(node)
    except (RecursionError, ValueError):  # a very long expression or number
        return repr(node)


def _is_stub(node: ast.stmt) -> bool:
    value = getattr(node, "value", None)
    is_constant = isinstance(value, ast.Constant) and not isinstance(value.value, str)
    return is_constant or isinstance(node, ast.Pass | ast.Raise)
