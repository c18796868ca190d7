"""The links to Python objects in the docstrings that a site renders."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from docs_hooks.base.errors import Unreadable
from docs_hooks.code.resolver import Resolver
from docs_hooks.facts.part import Part
from docs_hooks.markup.reference import Dialect, Ref
from docs_hooks.project import Project

_DIALECT = Dialect("docstring-links")


def shown_by(
    project: Project, code: Resolver, rendered: Iterable[str]
) -> Iterator[tuple[Part, Ref]]:
    """Those of the objects with these full names, and of their public members."""
    shown = {place for name in rendered for place in _places(code, name)}
    for file in sorted({file for file, _ in shown}):
        part = Part(file, file, _DIALECT)
        with suppress(Unreadable):
            for ref in project.facts.local_refs(project.tree, part):
                owner = ref.options["docstring"]
                scope, _, member = owner.rpartition(".")
                if (file, owner) in shown or (
                    scope and member[0] != "_" and (file, scope) in shown
                ):
                    yield part, ref


def _places(code: Resolver, name: str) -> Iterator[tuple[str, str]]:
    """The file and qualified name of an object, and for a module of those that it exports."""
    found = code.find(name)
    if found and found.name:
        yield found.file, found.name
    for file in code.modules.files(found.module) if found and not found.name else ():
        yield file, ""
        public = (
            f"{name}.{it}" for it in code.read(file) or () if it.isidentifier() and it[0] != "_"
        )
        members = (code.find(it) for it in public if not code.is_only_imported(it))
        yield from ((member.file, member.name) for member in members if member and member.name)


def in_module(ref: Ref, module: str) -> Ref:
    """A role in a docstring starts from the module and the class that it is written in."""
    owner = ref.options["docstring"].partition(".")[0]
    return ref._replace(options={**ref.options, "module": module, "class": owner})
