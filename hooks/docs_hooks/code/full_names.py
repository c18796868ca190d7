"""The full names that a reference may stand for, given the module and class around it."""

from collections.abc import Iterable

from docs_hooks.code.resolver import Resolver
from docs_hooks.markup.reference import Ref

_IN_A_CLASS = ("method", "attribute", "property")


def found_name(ref: Ref, code: Resolver, files: Iterable[str] = ()) -> str:
    """The one that exists, or "". A name with a leading dot is also searched for in `files`."""
    for name in full_names(ref, code):
        # A function or class `setup` is not the module of that name.
        if ("." in name or ref.options["type"] in ("mod", "module", "any")) and code.find(name):
            return name
    return next(code.ending_in(ref.target, files), "") if ref.target.startswith(".") else ""


def full_names(ref: Ref, code: Resolver) -> list[str]:
    """The one that the build tries comes first. There are none if its place is not known."""
    written, options = ref.target.removeprefix("."), ref.options
    module, owner, kind = options.get("module", ""), options.get("class", ""), options["type"]
    if kind == "member":
        holder = ref._replace(target=options["owner"], options={**options, "type": "any"})
        name = found_name(holder, code)
        return [f"{name}.{written}"] if name else []
    if kind in ("module", "mod"):
        return [written]
    if kind in _IN_A_CLASS and "." not in written:
        first = _joined(owner if "." in owner else _joined(module, owner), written)
        return [first, _joined(_joined(module, owner), written)] if owner else []
    first = written
    if written.count(".") <= (kind in _IN_A_CLASS):
        # Inside `autoclass:: a.b.C`, the module is a.b.
        first = _joined(owner.rpartition(".")[0] or module, written)
    elif kind == "summary" and code.find(_joined(module, written.partition(".")[0])):
        first = _joined(module, written)
    scopes = ["", _joined(module, owner), owner, module, owner.rpartition(".")[0]]
    return list(dict.fromkeys([first, *(_joined(scope, written) for scope in scopes)]))


def _joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope and name else scope or name
