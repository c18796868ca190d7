"""object-missing: a Python name that the code does not have."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, chain

from docs_hooks.checks import docstring_links
from docs_hooks.checks.earlier import Earlier
from docs_hooks.code.full_names import found_name, full_names
from docs_hooks.code.modules import Modules
from docs_hooks.code.probes import DEFINITIONS, resolver_of
from docs_hooks.code.resolver import Unsure
from docs_hooks.facts.part import Part
from docs_hooks.finding import Finding
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import NameTarget
from docs_hooks.project import Project
from docs_hooks.resolve.ownership import may_name_old_files

RULE = "object-missing"
_PAGES = (".md", ".rst", ".ipynb")


def absent(project: Project, focus: Focus) -> Iterator[Finding]:
    """What a directive renders, if its package is ours and certainly lacks it."""
    if rendered := [(part, ref) for part, ref in _objects(project, focus) if _is_rendered(ref)]:
        code = resolver_of(project.tree, project.ask, project.settings.is_generated)
        for part, ref in rendered:
            names = full_names(ref, code)
            is_absent = names and not code.resolve(names[0]) and not found_name(ref, code)
            if is_absent and not code.is_set_elsewhere(names[0]):
                why = f" (looked for {names[0]})" if names[0] != ref.target else ""
                yield _finding(part, ref, names[0], why)


def absent_from_includes(project: Project, focus: Focus) -> Iterator[Finding]:
    """The site itself looks for a `:pyobject:`, as one of an include's markers."""
    for site in project.sites:
        views = (view for page in site.parts.pages_in(focus) for view in site.parts.views_in(page))
        for part, directive, include in (view for view in views if "pyobject" in view.ref.options):
            for link in site.links.resolve(part, directive):
                ref, file = link.target.ref, include.file
                if link.verdict.is_missing and ref.options.get("option") == "pyobject":
                    name = f"{Modules(project.tree.paths).name_of(file)}.{ref.target}"
                    yield _finding(part, ref, name, f" (looked in {file})")


def lost(now: Project, earlier: Earlier) -> Iterator[Finding]:
    """The names that resolved before the change, and that nothing is likely to supply now."""
    files = [p for p, old in earlier.parent.differences.items() if old and DEFINITIONS.applies(p)]
    objects = list(_objects(now, None)) if any(_loses_names(now, earlier, f) for f in files) else []
    if not objects:
        return
    change = _Change(now, earlier)
    # Sphinx links to what a page describes by hand, whether the code has it or not.
    described = (ref for _, ref in objects if ref.options["form"] == "definition")
    by_hand = {name for ref in described for name in full_names(ref, change.new)}
    for part, ref in objects:
        is_link = ref.options["form"] == "role" and not may_name_old_files(part.path)
        if not (is_link or _is_rendered(ref)):
            continue
        names = [found_name(old, change.old, files) for old in earlier.refs(part, ref)]
        if not (names and all(names)) or change.may_still_have(ref, names[0]):
            continue
        if not (is_link and (names[0] in by_hand or change.old.is_only_imported(names[0]))):
            yield _lost(part, ref, names[0])
    rendered = (found_name(ref, change.new) for _, ref in objects if _is_rendered(ref))
    for part, ref in docstring_links.shown_by(now, change.new, filter(None, rendered)):
        name = change.lost_in_docstring(part, ref, files)
        if name and name not in by_hand:
            yield _lost(part, change.placed(part, ref), name)


def _objects(project: Project, focus: Focus) -> Iterator[tuple[Part, Ref]]:
    for site in (site for site in project.sites if RULE not in site.info.silenced):
        for part in site.parts.in_focus(focus):
            refs = site.parts.refs(part)
            yield from ((part, ref) for ref in refs if ref.kind is Kind.OBJECT and ref.certain)


def _is_rendered(ref: Ref) -> bool:
    return ref.options["form"] == "auto"


def _finding(part: Part, ref: Ref, name: str, why: str) -> Finding:
    message, target = f"no Python object '{ref.target}'{why}", NameTarget(ref, part.page, name)
    return Finding(part.path, ref.line, ref.column, RULE, ref.target, message, lookup=target)


def _lost(part: Part, ref: Ref, name: str) -> Finding:
    was = "existed" if name == ref.target else f"named {name}"
    return _finding(part, ref, name, f" (it {was} until this change)")


def _loses_names(now: Project, earlier: Earlier, file: str) -> bool:
    """False if the file only gains some. An `__all__` is the one name that hides others."""
    old = now.facts.ask(earlier.parent.changed, DEFINITIONS, file) or {}
    new = now.ask(DEFINITIONS, file) or {}
    hides = file not in now.tree.entries or ("__all__" in new and "__all__" not in old)
    return hides or not old.items() <= new.items()


class _Change:
    def __init__(self, now: Project, earlier: Earlier) -> None:
        self._parent, self._peek, before = earlier.parent, now.tree.peek, earlier.project
        self._earlier = earlier
        self._changed = [path for path in self._parent.differences if not path.endswith(_PAGES)]
        self.old = resolver_of(before.tree, before.ask, before.settings.is_generated)
        self.new = resolver_of(now.tree, now.ask, now.settings.is_generated)

    def may_still_have(self, ref: Ref, name: str) -> bool:
        near_first = chain(filter(DEFINITIONS.applies, self._changed), self.new.modules.all_files)
        # A member is not reported along with its class.
        if found_name(ref, self.new, near_first) or not full_names(ref, self.new):
            return True
        gone = self.new.first_missing(name)
        if "." not in gone:
            return self._is_now_a_dependency(gone)
        word = gone.rpartition(".")[2]
        suppliers = [it for it in self.new.resolve(gone) if isinstance(it, Unsure)]
        # Only autodoc imports the package, and so sees what comes from other projects.
        is_autodoc = _is_rendered(ref) and ref.options["type"] != "any"
        for supplier in suppliers:
            if (is_autodoc and supplier.is_foreign) or supplier not in self.old.resolve(gone):
                return True
            texts = map(self._peek, self.new.modules.files(supplier.source))
            if any(re.search(rf"""["'.:]{word}["']""", text) for text in texts):
                return True
        return bool(suppliers and word in self._new_words) or self.new.is_set_elsewhere(gone)

    def lost_in_docstring(self, part: Part, ref: Ref, files: list[str]) -> str:
        """Its module may be documented under any of its names, so each of those is tried."""
        if not self._earlier.refs(part, ref):
            return ""
        module = self.old.modules.name_of(self._earlier.parent.old_path(part.path))
        name = found_name(docstring_links.in_module(ref, module), self.old, files)
        was = self.old.find(name) if name else None
        # A short name still leads to an object that this module merely stopped importing.
        is_short = name != ref.target or self.old.is_only_imported(name)
        if not was or (is_short and self.new.find(f"{was.module}.{was.name}".rstrip("."))):
            return ""
        packages = accumulate(self.new.modules.name_of(part.path).split("."), "{}.{}".format)
        is_found = any(found_name(docstring_links.in_module(ref, it), self.new) for it in packages)
        return "" if is_found or self.may_still_have(self.placed(part, ref), name) else name

    def placed(self, part: Part, ref: Ref) -> Ref:
        return docstring_links.in_module(ref, self.new.modules.name_of(part.path))

    def _is_now_a_dependency(self, package: str) -> bool:
        """Whether the package has left the repository, though the changed code still names it."""
        is_renamed = dict(self._parent.renames).keys() & self.old.modules.files(package)
        name = re.compile(rf"\b{package.replace('_', '[-_]')}\b")
        return not is_renamed and any(name.search(self._peek(path)) for path in self._changed)

    @cached_property
    def _new_words(self) -> set[str]:
        """Those that the change writes into Python's strings, or into code of another kind."""
        words: set[str] = set()
        for path in self._changed:
            word = r"""\w++(?=["'])""" if DEFINITIONS.applies(path) else r"\w++"
            texts = self._parent.changed.peek(path), self._peek(path)
            old, new = (set(re.findall(rf"\b{word}", text)) for text in texts)
            words |= new - old
        return words
