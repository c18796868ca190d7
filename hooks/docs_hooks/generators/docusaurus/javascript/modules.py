"""The values that JavaScript modules export. Nothing is run: what needs running is unknown."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.docusaurus.javascript.expressions import FUNCTIONS, Evaluator
from docs_hooks.generators.docusaurus.javascript.values import Expression, either, from_module
from docs_hooks.markup import javascript, values
from docs_hooks.markup.javascript import Source, code, field, parts
from docs_hooks.markup.reference import check_depth
from docs_hooks.markup.values import UNKNOWN, Value

CODE = (".js", ".ts", ".json", ".mjs", ".cjs", ".mts", ".cts", ".jsx", ".tsx")
WRAPPED = "()"  # the module of a default export that passes through a call
_DECLARATIONS = ("lexical_declaration", "variable_declaration")


def parse_data(text: str, path: str) -> Value:
    if not (whole := values.parse(text, path)):
        raise Unreadable("is not valid JSON: it is empty")
    return whole


class Modules:
    """The files that one configuration reads, each parsed once."""

    def __init__(self, is_file: Callable[[str], bool], read: Callable[[str], str]) -> None:
        self._is_file, self._read = is_file, read
        self._exports: dict[str, Value] = {}

    def exported(self, path: str, depth: int = 0) -> Value:
        """A file's default export. Raises Unreadable."""
        return self._namespace(path, depth).get("default")

    def _namespace(self, path: str, depth: int) -> Value:
        if path not in self._exports and path.endswith(".json"):
            self._exports[path] = _as_module(parse_data(self._read(path), path))
        elif path not in self._exports:
            module = _Module(self, Source(path, self._read(path)), depth)
            self._exports[path] = UNKNOWN  # for a circle of imports
            try:
                self._exports[path] = module.exports()
            except Unreadable:
                del self._exports[path]
                raise
        return self._exports[path]

    def find(self, folder: str, name: str) -> str | None:
        """The file that a relative import names."""
        stem = paths.join(folder, name)
        if stem is None:
            return None
        endings = ("", *CODE, *(f"/index{suffix}" for suffix in CODE))
        files = [*(stem + ending for ending in endings), stem.removesuffix(".js") + ".ts"]
        return next(filter(self._is_file, files), None)

    def imported(self, folder: str, name: str, member: str | None, depth: int) -> Value:
        """An export, or with None what `require` gives."""
        path = self.find(folder, name) if name.startswith(".") else None
        value = UNKNOWN
        if path and path.endswith(CODE):
            try:
                names = self._namespace(path, depth)
            except Unreadable:
                names = UNKNOWN  # it may have nothing to do with the pages
            value = names.get(member) if member else names.table().get("module.exports", names)
        return from_module(value, f"./{path}" if path else name)


class _Module(Evaluator):
    def __init__(self, modules: Modules, source: Source, depth: int) -> None:
        super().__init__(source, depth)
        self._modules = modules
        self._declared: dict[str, Node] = {}
        self._imports: dict[str, tuple[str, str | None]] = {}
        self._values: dict[str, Value] = {}
        self._mutations: dict[str, list[tuple[list[str], bool]]] = {}
        for (name, *keys), is_growth in javascript.mutations(source.root):
            self._mutations.setdefault(name, []).append((keys, is_growth))

    def exports(self) -> Value:
        statements = parts(self.source.root)
        self._declare(statements)
        nodes = dict(pair for statement in statements for pair in _exported(statement))
        names = {name: self._result(node, name) for name, node in nodes.items()}
        if "module.exports" in names:
            whole = names["module.exports"]
            # The export itself is one of these assignments.
            changes = [(keys[1:], grows) for keys, grows in self._mutations["module"]]
            changes.remove(([], False))
            for keys, is_growth in changes:
                whole = _altered(whole, keys, is_growth=is_growth)
            return _as_module(whole)
        return Value(names, is_computed=True)

    def _declare(self, statements: list[Node]) -> None:
        for statement in statements:
            statement = field(statement, "declaration") or statement
            if statement.type == "import_statement":
                self._imports.update(_imports(statement))
            elif statement.type == "function_declaration":
                self._declared[code(field(statement, "name"))] = statement
            for declarator in parts(statement) if statement.type in _DECLARATIONS else ():
                if value := field(declarator, "value"):
                    self._declared[code(field(declarator, "name"))] = value

    def _result(self, node: Node, name: str) -> Value:
        """A configuration may be a function that returns it, or be wrapped in a call."""
        if name not in ("default", "module.exports"):
            return self.value(node)
        is_wrapped = False
        for _ in range(limits.NESTING):
            value, node = self.value(node), self.unwrapped(node)
            inner = self._inside(node) if value.data is None else None
            if inner is None:
                return from_module(value, WRAPPED) if is_wrapped else value
            is_wrapped |= bool(parts(field(node, "arguments")))
            node = inner
        return UNKNOWN

    def _inside(self, node: Node) -> Node | None:
        if node.type == "identifier":
            name = code(node)
            return None if name in self._mutations else self._declared.get(name)
        if node.type == "call_expression":
            return next(iter(parts(field(node, "arguments"))), field(node, "function"))
        body = field(node, "body") if node.type in FUNCTIONS else None
        if body is None or body.type != "statement_block":
            return body
        self._declare(parts(body))
        returns = [part for part in parts(body) if part.type == "return_statement"]
        return next(iter(parts(returns[0])), None) if returns else None

    def named(self, name: str) -> Value:
        if name not in self._values:
            self._values[name] = UNKNOWN  # for a name that is defined by itself
            if name in self._declared:
                value = self.value(self._declared[name])
            else:
                value = self.imported(*self._imports[name]) if name in self._imports else UNKNOWN
            for keys, is_growth in self._mutations.get(name, ()):
                value = _altered(value, keys, is_growth=is_growth)
            self._values[name] = value
        return self._values[name]

    def imported(self, name: str, member: str | None) -> Value:
        return self._modules.imported(paths.folder_of(self.source.path), name, member, self.depth)


def _as_module(whole: Value) -> Value:
    """The exports of a file that gives one value, whose keys can be imported by name too."""
    return Value({**whole.table(), "default": whole, "module.exports": whole}, is_computed=True)


def _altered(value: Value, keys: list[str], *, is_growth: bool) -> Value:
    check_depth(len(keys))
    altered = Expression(value)
    if keys and value.is_table:
        member = _altered(value[keys[0]], keys[1:], is_growth=is_growth)
        altered.data = {**value.table(), keys[0]: member}
    elif is_growth and not keys:
        altered.is_computed = True
    else:
        return either([value])
    return altered


def _imports(statement: Node) -> Iterator[tuple[str, tuple[str, str | None]]]:
    module = code(field(statement, "source"))[1:-1]
    for clause in parts(parts(statement)[0]):
        if clause.type == "identifier":
            yield code(clause), (module, "default")
        for part in parts(clause):
            name = code(field(part, "name"))
            yield code(field(part, "alias")) or name or code(part), (module, name or None)


def _exported(statement: Node) -> Iterator[tuple[str, Node]]:
    first = next(iter(parts(statement)), None)
    if first is None:
        return
    if statement.type == "expression_statement":
        is_export = code(field(first, "left")) == "module.exports"
        if is_export and first.type == "assignment_expression":
            yield "module.exports", parts(first)[-1]
    elif statement.type != "export_statement" or field(statement, "source"):
        return
    elif any(child.type in ("default", "=") for child in statement.children):
        yield "default", first
    else:
        for part in parts(first):
            if name := field(part, "name"):
                yield code(field(part, "alias") or name), name
