"""Which pages show a docstring. One that we cannot place is not judged.

The search starts at the few docstrings that hold a reference, so most modules are never parsed.
"""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.code.modules import Modules
from docs_hooks.code.resolver import Object, Resolver
from docs_hooks.facts.part import Part
from docs_hooks.generators.sphinx.probes import is_code
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.statements import Focus

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.pages import SphinxPages

_HEIRS = ":inherited-members:"  # a key that no name has


class _Shown(NamedTuple):
    page: str  # it may be one that the build makes
    options: Mapping[str, str]  # autodoc's
    names: list[str]  # the full names that its directive may stand for, the likeliest first


class Docstrings:
    def __init__(self, pages: "SphinxPages") -> None:
        self._pages = pages
        self._dialect = pages.options.dialects["rst"]._replace(syntax="python")
        self._has_autoapi = pages.options.has("autoapi.extension")
        self._shown = cache(self._places_of)

    def parts_in(self, focus: Focus) -> list[Part]:
        if focus is None:
            return self._all_parts
        files = sorted(filter(self._pages.tree.is_plain_file, filter(is_code, focus)))
        return [part for path in files for part in self._parts(path)]

    @cached_property
    def _all_parts(self) -> list[Part]:
        """Only a package that some directive names is read."""
        named = (name for same in self._directives.values() for it in same for name in it.names)
        tops, takes_all = {name.partition(".")[0] for name in named}, self._has_autoapi
        files = (it for it in self._files if takes_all or not tops.isdisjoint(it[:-3].split("/")))
        return [part for path in files for part in self._parts(path)]

    def _parts(self, path: str) -> list[Part]:
        """A module's docstrings, once for each page that shows some of them."""
        files, part = self._pages.files, Part(path, path, self._dialect)
        try:
            refs = files.summary(part) + files.local_refs(part)
        except Unreadable:
            return []
        pages = {page for ref in refs for page in self._pages_with(path, ref)}
        return [part._replace(page=page) for page in sorted(pages)]

    def shown_in(self, part: Part, refs: list[Ref]) -> list[Ref]:
        """A decorator may fill in a docstring's `{name}` or `%(name)s`."""
        own = (ref for ref in refs if part.page in self._pages_with(part.path, ref))
        return [it._replace(certain=False) if re.search("[{%$]", it.target) else it for it in own]

    def _pages_with(self, path: str, ref: Ref) -> set[str]:
        owner = ref.options["docstring"]
        return {it.page for it in self._shown(path, owner)}.union(self._in_autoapi(path, owner))

    @cached_property
    def _files(self) -> list[str]:
        tree = self._pages.tree
        return list(filter(tree.is_plain_file, filter(is_code, tree.paths)))

    @cached_property
    def _code(self) -> Resolver:
        return Resolver(Modules(self._files), self._pages.probes.definitions)

    def _in_autoapi(self, path: str, owner: str) -> Iterator[str]:
        pages, folders_in = self._pages, self._pages.output.folders_in
        sources = folders_in("autoapi_dirs") if self._has_autoapi else ()
        if not any(paths.is_within(path, folder) for folder in chain(*sources)):
            return
        module, ignored = self._code.modules.name_of(path), pages.conf.strings("autoapi_ignore")
        is_ignored = not ignored.complete or any(fnmatch(f"/{path}", it) for it in ignored.possible)
        if not (is_ignored or "._" in f".{module}.{owner}"):
            for root in chain(*folders_in("autoapi_root", "autoapi")):
                yield f"{root}/{module.replace('.', '/')}/index.rst"

    @cached_property
    def _default_options(self) -> dict[str, str]:
        given = self._pages.conf.get("autodoc_default_options")
        items = given.items() if isinstance(given, dict) else ()
        return {key: it if isinstance(it, str) else "" for key, it in items if it is not False}

    @cached_property
    def _directives(self) -> dict[str, list[_Shown]]:
        """By the last word of the name that each renders."""
        pages, defaults, directives = self._pages, self._default_options, []
        scopes: dict[str, tuple[str, str]] = {}  # each page's current module and class
        for part, ref in pages.summaries(Kind.MODULE, Kind.AUTODOC):
            module, owner = scopes.get(part.page, ("", ""))
            if ref.kind is Kind.MODULE:
                scopes[part.page] = ref.target, ""
            elif ref.certain and part.page in pages.all:
                name = ref.target.replace("::", ".")
                names = [name, f"{module}.{name}", f"{owner}.{name}", f"{module}.{owner}.{name}"]
                options = {k: v for k, v in defaults.items() if f"no-{k}" not in ref.options}
                directives.append(_Shown(part.page, options | dict(ref.options), names))
                if ref.options["directive"] == "autoclass":
                    scopes[part.page] = module, name
        if pages.conf.get("autosummary_generate", True) is not False:
            for stub in pages.output.stubs.keys() - pages.documents.keys():
                page = paths.child(pages.source, stub + ".rst")
                directives.append(_Shown(page, defaults, [paths.name_of(stub)]))
        index: dict[str, list[_Shown]] = {}
        for directive in directives:
            index.setdefault(directive.names[0].rpartition(".")[2], []).append(directive)
            if "inherited-members" in directive.options:
                index.setdefault(_HEIRS, []).append(directive)
        return index

    def _places_of(self, path: str, owner: str) -> list[_Shown]:
        """`owner` is a qualified name in that file, or "" for the module itself."""
        module = self._code.modules.name_of(path)
        if path not in self._code.modules.files(module):
            return []
        if not owner:
            return self._named(Object(module))
        parent, _, name = owner.rpartition(".")
        thing = Object(module, owner, path)
        if name == "__init__" and self._pages.conf.get("autoclass_content") in ("both", "init"):
            return self._shown(path, parent)
        if parent:
            heirs = (it for it in self._directives.get(_HEIRS, ()) if self._is(it, thing, name))
            around = [*self._shown(path, parent), *heirs]
        else:
            around = list(self._exporters(thing))
        as_member = (it for it in around if _takes(it.options, name))
        with_members = (it._replace(options={**it.options, "members": ""}) for it in as_member)
        return [*self._named(thing), *with_members]

    def _named(self, thing: Object) -> list[_Shown]:
        last_word = (thing.name or thing.module).rpartition(".")[2]
        return [it for it in self._directives.get(last_word, ()) if self._is(it, thing)]

    def _is(self, directive: _Shown, thing: Object, member: str = "") -> bool:
        names = (f"{name}.{member}" if member else name for name in directive.names)
        return next(filter(None, map(self._code.find, names)), None) == thing

    def _exporters(self, thing: Object) -> Iterator[_Shown]:
        """The places of its own module, and of the packages above, that count it as a member."""
        words = thing.module.split(".")
        for module in (".".join(words[:end]) for end in range(len(words), 0, -1)):
            places = [it for it in self._named(Object(module)) if "members" in it.options]
            if not places or self._code.find(f"{module}.{thing.name}") != thing:
                continue
            files = map(self._code.read, self._code.modules.files(module))
            lists = [binding for names in files for binding in (names or {}).get("__all__", ())]
            for it in places:
                if lists and "ignore-module-all" not in it.options:
                    is_member = any(thing.name in binding[1:] for binding in lists)
                else:
                    is_member = module == thing.module or "imported-members" in it.options
                yield from [it] if is_member or it.options["members"] else []


def _takes(options: Mapping[str, str], member: str) -> bool:
    def listed(option: str) -> list[str]:
        return re.findall(r"\w+", options.get(option, ""))

    if "members" not in options or member in listed("exclude-members"):
        return False
    if listed("members"):
        return member in listed("members")
    option = "special-members" if member.endswith("__") else "private-members"
    return member[0] != "_" or (option in options and member in (listed(option) or [member]))
