"""The expressions whose value can be read off the page."""

import posixpath

from tree_sitter import Node

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.docusaurus.javascript import values as js
from docs_hooks.markup import javascript
from docs_hooks.markup.javascript import code, field, parts, unescaped
from docs_hooks.markup.reference import check_depth
from docs_hooks.markup.values import ABSENT, UNKNOWN, Value

FUNCTIONS = ("arrow_function", "function_expression", "function_declaration")
_TRANSPARENT = (
    *("parenthesized_expression", "as_expression", "satisfies_expression"),
    *("non_null_expression", "await_expression", "type_assertion"),
)
_WORDS = {
    **{word: Value(word, "bool") for word in ("true", "false")},
    **dict.fromkeys(("null", "undefined"), ABSENT),
}
_PATH_JOINERS = ("path.join", "path.resolve", "join", "resolve", "path.posix.join")


class Evaluator:
    def __init__(self, source: javascript.Source, depth: int) -> None:
        self.source, self.depth = source, depth
        # Spreads can double a list with each line, but no honest file makes more than this.
        self._spare = limits.CONFIG_BYTES

    def named(self, name: str) -> Value:
        raise NotImplementedError

    def imported(self, name: str, member: str | None) -> Value:
        raise NotImplementedError

    def unwrapped(self, node: Node) -> Node:
        while node.type in _TRANSPARENT and parts(node):
            node = parts(node)[-(node.type == "type_assertion")]
        return node

    def value(self, node: Node | None) -> Value:
        if node is None:
            return UNKNOWN
        node = self.unwrapped(node)
        self.depth += 1
        check_depth(self.depth)
        value = self._value(node)
        self.depth -= 1
        if value.span.path:
            return value
        placed = js.Expression(value)
        placed.node, placed.span = node, self.source.span(node, value.data)
        return placed

    def _value(self, node: Node) -> Value:
        match node.type:
            case "string":
                return Value(unescaped(code(node)[1:-1]), "str")
            case "object":
                return self._object(node)
            case "array":
                return self._array(node)
            case "identifier" | "shorthand_property_identifier":
                return self._folder() if code(node) == "__dirname" else self.named(code(node))
            case "template_string":
                return _joined([self._template_part(part) for part in parts(node)])
            case "member_expression":
                return self._member(node)
            case "call_expression":
                return self._call(node)
            case "binary_expression":
                return self._binary(node)
            case "ternary_expression":
                return js.either([self.value(part) for part in parts(node)[1:]])
        return _WORDS.get(node.type, UNKNOWN)

    def _folder(self) -> Value:
        return Value(js.ROOT + paths.folder_of(self.source.path), "str")

    def _template_part(self, node: Node) -> Value:
        if node.type == "template_substitution":
            return self.value(next(iter(parts(node)), None))
        return Value(unescaped(code(node)), "str")

    def _spend(self, count: int) -> None:
        self._spare -= count
        if self._spare < 0:
            raise Unreadable(f"spreads more than the limit of {limits.CONFIG_BYTES} values")

    def _object(self, node: Node) -> Value:
        table: dict[str, Value] = {}
        is_computed = False
        for part in parts(node):
            key = field(part, "key") or field(part, "name") or part
            if part.type == "spread_element":
                spread = self.value(parts(part)[0])
                for choice in js.alternatives(spread):
                    self._spend(len(choice.table()))
                    is_computed |= choice.is_computed
                    for name, value in choice.table().items():
                        before = table.get(name, ABSENT)
                        table[name] = value if choice is spread else js.either([value, before])
            elif key.type == "computed_property_name":
                name = self.value(parts(key)[0]).string()
                table[name or code(key)] = self.value(field(part, "value"))
                is_computed |= not name
            else:
                name = unescaped(code(key)[1:-1]) if key.type == "string" else code(key)
                value = table[name] = js.Expression(self.value(field(part, "value") or part))
                value.key_span = self.source.span(key, name)
        return Value(table, is_computed=is_computed)

    def _array(self, node: Node) -> Value:
        items: list[Value] = []
        is_computed = False
        for part in parts(node):
            if part.type != "spread_element":
                items.append(self.value(part))
                continue
            spread = self.value(parts(part)[0])
            for choice in js.alternatives(spread):
                self._spend(len(choice.items()))
                is_computed |= choice.is_computed
                items += choice if choice is spread else [js.either([it, ABSENT]) for it in choice]
        return Value(items, is_computed=is_computed)

    def _member(self, node: Node) -> Value:
        owner, key = self.value(field(node, "object")), code(field(node, "property"))
        if key == "dirname" and code(node) == "import.meta.dirname":
            return self._folder()
        return owner[key] if key in owner else js.from_module(UNKNOWN, js.module_of(owner))

    def _call(self, node: Node) -> Value:
        name, callee = javascript.callee_name(node), field(node, "function")
        arguments = parts(field(node, "arguments"))
        method = code(field(callee, "property")) if callee else ""
        if callee and method == "toLowerCase":
            text = self.value(field(callee, "object"))
            return Value(text.string().lower(), "str") if js.is_string(text) else UNKNOWN
        if callee and method == "filter":
            is_harmless = [code(argument) for argument in arguments] == ["Boolean"]
            return self.value(field(callee, "object")) if is_harmless else UNKNOWN
        if name not in ("require", "import", "require.resolve", *_PATH_JOINERS):
            return UNKNOWN
        values = [self.value(argument) for argument in arguments]
        texts = js.all_strings(Value(values))
        if not texts:
            return UNKNOWN
        if name in _PATH_JOINERS:
            return Value(posixpath.normpath("/".join(texts)), "str")
        if name != "require.resolve":
            return self.imported(texts[0], None)
        # The path starts at this file, which may not be the configuration itself.
        return js.from_module(values[0], f"./{self.source.path}")

    def _binary(self, node: Node) -> Value:
        """A chain of one operator is read in a loop, as it may be far longer than it is deep."""
        operator = code(field(node, "operator"))
        operands: list[Node | None] = []
        left: Node | None = node
        while left and left.type == node.type and code(field(left, "operator")) == operator:
            operands.append(field(left, "right"))
            left = field(left, "left")
        values = [self.value(operand) for operand in (left, *reversed(operands))]
        if operator == "+":
            return _joined(values)
        if operator == "&&":
            return js.either([values[-1], ABSENT])
        return js.either(values) if operator in ("||", "??") else UNKNOWN


def _joined(values: list[Value]) -> Value:
    if len(values) == 1 and js.is_string(values[0]):
        return values[0]
    texts = js.all_strings(Value(values))
    is_known = texts is not None and sum(map(len, texts)) <= limits.PATH_LENGTH
    return Value("".join(texts or ()), "str") if is_known else UNKNOWN
