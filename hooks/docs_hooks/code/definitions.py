"""The names that a Python module defines, as plain data that no edit to its logic changes."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from docs_hooks.base import limits
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed

# How a name is bound: one of these kinds, and then the dotted names that the binding refers to.
FUNCTION = "function"
CLASS = "class"  # then its bases
IMPORT = "import"  # then what it imports, with leading dots if relative
ALIAS = "alias"  # then the name on the right of `=`
VALUE = "value"
LISTED = "listed"  # a literal `__all__`; then its items
Binding = tuple[str, ...]
# The bindings of each name, such as `Oven` or `Oven.heat`. Star imports are under STAR.
Definitions = dict[str, tuple[Binding, ...]]
STAR = "*"
# A module or class that may gain names as it runs is recorded as if it had this function.
DYNAMIC = "__getattr__"

Function = ast.FunctionDef | ast.AsyncFunctionDef
_EDITS_MODULES = deferred(
    r"globals\(\)|modules\[[^\]\n]{0,80}\](?:\.\w++)? *+=[^=]|modules\[__name__\]"
    r"|modules\.(?:update|setdefault)\(|meta_path|__path__ *+(?:\+?=|\.)|global_enum"
)
_EDITS_SCOPE = ("exec", "locals", "vars")
_PLAIN_DECORATORS = ("dataclass", "final", "total_ordering", "runtime_checkable", "unique")


def parse(text: str) -> ast.Module | None:
    if len(text) > limits.CONFIG_BYTES:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for an invalid escape
            return ast.parse(well_formed(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def definitions(text: str) -> Definitions | None:
    """None if the text does not parse, as when it is written for a newer Python."""
    module = parse(text)
    if module is None:
        return None
    found: dict[str, set[Binding]] = {}
    for name, binding in _scope(module.body, ""):
        found.setdefault(name, set()).add(binding)
    if _EDITS_MODULES.search(text):
        found[DYNAMIC] = {(FUNCTION,)}
    return {name: tuple(sorted(bindings)) for name, bindings in sorted(found.items())}


def statements(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Those of one scope, with the ones inside its `if`, `try` and other blocks."""
    pending = list(body)
    while pending:
        node = pending.pop()
        yield node
        if not isinstance(node, Function | ast.ClassDef):
            for block in ("body", "orelse", "handlers", "finalbody", "cases"):
                pending += getattr(node, block, ())


def _scope(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, Binding]]:
    for node in statements(body):
        if isinstance(node, Function):
            yield prefix + node.name, (FUNCTION,)
            yield from ((name, (VALUE,)) for name in _set_by(node, prefix))
        elif isinstance(node, ast.ClassDef):
            yield from _class(node, prefix + node.name)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from ((prefix + name, (IMPORT, source)) for name, source in _imports(node))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            yield from ((name, (VALUE,)) for name in _set_by_call(node.value, prefix))
        else:
            for name in _assigned(node):
                yield prefix + name, _value(name, node)
                if name == "__slots__":
                    yield from ((prefix + slot, (VALUE,)) for slot in _strings(node))


def _class(node: ast.ClassDef, name: str) -> Iterator[tuple[str, Binding]]:
    bases = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
    yield name, (CLASS, *map(_dotted, bases))
    yield from _scope(node.body, name + ".")
    makers = [*node.decorator_list, *(keyword.value for keyword in node.keywords)]
    for maker in makers:
        called = _dotted(maker.func if isinstance(maker, ast.Call) else maker)
        if called.rpartition(".")[2] not in (*_PLAIN_DECORATORS, "ABCMeta"):
            yield f"{name}.{DYNAMIC}", (FUNCTION,)


def _imports(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    for alias in node.names:
        if isinstance(node, ast.Import):
            source = alias.name if alias.asname else alias.name.partition(".")[0]
            yield alias.asname or source, source
        else:
            package = "." * node.level + (f"{node.module}." if node.module else "")
            yield alias.asname or alias.name, package + alias.name


def _set_by(function: Function, prefix: str) -> Iterator[str]:
    """The global names that a function sets, and the attributes that a method does."""
    parameters = [*function.args.posonlyargs, *function.args.args]
    own = f"{parameters[0].arg}." if prefix and parameters else None
    for node in statements(function.body):
        if isinstance(node, ast.Global):
            yield from node.names
        elif own:
            attributes = (name for name in _assigned(node) if name.startswith(own))
            yield from (prefix + name.split(".")[1] for name in attributes)
    if function.name == "__init_subclass__":
        yield prefix + DYNAMIC


def _set_by_call(call: ast.Call, prefix: str) -> Iterator[str]:
    """A call that is made only for its effect may add names to whatever it is given."""
    called = _dotted(call.func)
    given = [_dotted(value) for value in (*call.args, *(k.value for k in call.keywords))]
    if called.startswith("__all__."):
        yield "__all__"
    elif "__name__" in given or _edits_scope(call):
        yield prefix + DYNAMIC
    for name in filter(None, (*given, called.rpartition(".")[0])):
        yield f"{prefix}{name}.{DYNAMIC}"


def _edits_scope(call: ast.Call) -> bool:
    return any(isinstance(n, ast.Name) and n.id in _EDITS_SCOPE for n in ast.walk(call))


def _assigned(node: ast.AST) -> Iterator[str]:
    targets: list[ast.expr] = []
    if isinstance(node, ast.Assign):
        targets += node.targets
    elif isinstance(node, ast.AnnAssign | ast.AugAssign | ast.For):
        targets.append(node.target)
    elif isinstance(node, ast.With):
        targets += filter(None, (item.optional_vars for item in node.items))
    elif type(node).__name__ == "TypeAlias":  # Python 3.12 added it
        targets.append(vars(node)["name"])
    for target in targets:  # grows as it goes
        if isinstance(target, ast.Tuple | ast.List):
            targets += target.elts
        elif isinstance(target, ast.Starred):
            targets.append(target.value)
        elif isinstance(target, ast.Subscript) and isinstance(target.value, ast.Call):
            yield DYNAMIC  # as in `locals()[name] = value`
        elif name := _dotted(target):
            yield name


def _value(name: str, node: ast.AST) -> Binding:
    value = getattr(node, "value", None)
    is_literal = isinstance(value, ast.List | ast.Tuple) and all(
        isinstance(item, ast.Constant) for item in value.elts
    )
    if name == "__all__" and is_literal:
        return LISTED, *_strings(node)
    other = _dotted(value)
    return (ALIAS, other) if other else (VALUE,)


def _strings(node: ast.AST) -> list[str]:
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return sorted(value for value in constants if isinstance(value, str))


def _dotted(node: ast.AST | None) -> str:
    """The expression as `a.b.c`, or "" if it is anything else."""
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(names)]) if isinstance(node, ast.Name) else ""
