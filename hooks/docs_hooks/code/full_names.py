"""The full names that a reference may stand for, given the module and class around it."""

from collections.abc import Mapping

from docs_hooks.code.resolver import Resolver

_IN_A_CLASS = ("method", "attribute", "property")


def full_names(written: str, options: Mapping[str, str], resolver: Resolver) -> list[str]:
    """The one that the build tries comes first. Any other that exists is accepted too."""
    module, owner, kind = options.get("module", ""), options.get("class", ""), options.get("type")
    if kind == "member":
        owners = full_names(options["owner"], {**options, "type": "class"}, resolver)
        owners.sort(key=lambda name: resolver.find(name) is None)
        return [f"{owners[0]}.{written}"]
    if kind in ("module", "mod"):
        return [written]
    # Inside `autoclass:: a.b.C`, the module is a.b.
    scopes = [_joined(module, owner), owner, module, owner.rpartition(".")[0]]
    names = [written, *(_joined(scope, written) for scope in scopes)]
    first = written
    if kind in _IN_A_CLASS and "." not in written:
        first = _joined(owner if "." in owner else _joined(module, owner), written) if owner else ""
    elif written.count(".") <= (kind in _IN_A_CLASS):
        first = _joined(owner.rpartition(".")[0] or module, written)
    elif kind == "summary" and resolver.find(_joined(module, written.partition(".")[0])):
        first = _joined(module, written)
    return list(dict.fromkeys([first, *names]))


def _joined(scope: str, name: str) -> str:
    return f"{scope}.{name}" if scope and name else scope or name
