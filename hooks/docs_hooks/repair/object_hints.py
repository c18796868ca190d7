"""What became of a Python object that a page names."""

from difflib import get_close_matches
from functools import cached_property

from docs_hooks.code.probes import DEFINITIONS, resolver_of
from docs_hooks.code.successors import Successor, Successors, Version
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Edit, Finding
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.target import NameTarget
from docs_hooks.repair import spelling
from docs_hooks.repair.apply import giving
from docs_hooks.repair.history import History
from docs_hooks.repair.renames import renames_of

_ALIKE = 0.75


class Adviser:
    def __init__(self, comparison: Comparison) -> None:
        self._now, self._change = comparison.now, comparison.change
        parent, before = comparison.before[0]
        files = [path for path in parent.differences if DEFINITIONS.applies(path)]
        old, new = (
            Version(resolver_of(it.tree, it.ask, it.settings.is_generated), files, it.tree.peek)
            for it in (before, self._now)
        )
        self._code = new.resolver
        self._successors = Successors(old, new, renames_of(comparison)[0].destination)

    def advised(self, finding: Finding) -> Finding:
        target = finding.lookup
        assert isinstance(target, NameTarget)
        gone = self._code.first_missing(target.name)
        staged = self._successors.of(target.name)
        move = staged or self._committed_move(gone, target.name)
        if move is None:
            return finding._replace(hint=self._similar(gone))
        was = "became" if move.is_certain else "may have become"
        cause = f"{move.old} {was} {move.new} in {'this change' if staged else 'an earlier commit'}"
        edits = self._edits(finding.path, target, move)
        fix = giving(edits) if self._now.tree.is_editable(finding.path) else None
        finding = finding._replace(hint=cause, cause=cause)
        return finding._replace(fix=fix) if move.is_certain else finding._replace(unsafe_fix=fix)

    @cached_property
    def _history(self) -> History:
        return History(self._change)

    def _committed_move(self, gone: str, name: str) -> Successor | None:
        package, _, module = gone.rpartition(".")
        for folder in self._code.modules.locations(package):
            for ending in (".py", "/__init__.py"):
                fate = self._history.fate(f"{folder}/{module}{ending}")
                new = self._code.modules.name_of(fate.move.path) if fate and fate.move else ""
                # Paths alone do not show a namespace package, so another top name may be wrong.
                is_ours = new.partition(".")[0] == package.partition(".")[0]
                if fate and fate.move and is_ours and self._code.find(new + name[len(gone) :]):
                    return Successor(gone, new, fate.move.certain)
        return None

    def _similar(self, gone: str) -> str:
        parent, _, word = gone.rpartition(".")
        owner = self._code.find(parent)
        files = self._code.modules.files(owner.module) if owner else ()
        names = (name.rpartition(".") for file in files for name in self._code.read(file) or ())
        siblings = [name for scope, _, name in names if owner and scope == owner.name]
        if close := get_close_matches(word, siblings, 1, _ALIKE):
            return f"did you mean '{parent}.{close[0]}'?"
        return "correct the name, or remove what the page says of it"

    def _edits(self, path: str, target: NameTarget, move: Successor) -> list[Edit]:
        """The name stays as short as it was, if the module and class around it allow."""
        ref, name = target.ref, move.new + target.name.removeprefix(move.old)
        written, module = ref.target.removeprefix("."), ref.options.get("module", "")
        scope = target.name.removesuffix(written)
        if name.startswith(scope):
            new = ref.target.removesuffix(written) + name.removeprefix(scope)
            return spelling.replacement(path, ref, new)
        if scope.startswith(f"{move.old}."):  # the directive that gives it its scope must change
            setter = self._setter(path, target) if f"{module}.".startswith(f"{move.old}.") else None
            new = move.new + module.removeprefix(move.old)
            return spelling.replacement(path, setter, new) if setter else []
        line = self._now.tree.peek(path).split("\n")[ref.line - 1]
        is_shown = line[: ref.column - 1].endswith("`") and "." not in written
        takes_full_name = ref.options.get("type") not in (None, "member")  # None for :pyobject:
        return spelling.replacement(path, ref, "~" * is_shown + name) if takes_full_name else []

    def _setter(self, path: str, target: NameTarget) -> Ref | None:
        """The directive that makes the reference's module the current one."""
        site, module = self._now.renderer_of(target.page), target.ref.options["module"]
        parts = [part for part in site.parts.of(target.page) if part.path == path] if site else []
        refs = site.parts.refs(parts[0]) if site and parts else []
        above = (ref for ref in refs if ref.kind is Kind.OBJECT and ref.line < target.ref.line)
        setters = [ref for ref in above if ref.options["type"] == "module" and ref.target == module]
        return setters[-1] if setters else None
