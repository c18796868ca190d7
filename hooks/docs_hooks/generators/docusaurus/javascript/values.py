"""What a value of JavaScript has beyond those of YAML or JSON."""

from collections.abc import Sequence

from tree_sitter import Node

from docs_hooks.markup.javascript import code
from docs_hooks.markup.values import Value

ROOT = "\0/"  # how an absolute path starts, such as one made from `__dirname`
_MAX_CHOICES = 8


class Expression(Value):
    __slots__ = ("choices", "module", "node")

    def __init__(self, value: Value) -> None:
        super().__init__(value.data, value.tag, value.span, value.is_computed, value.key_span)
        self.choices: Sequence[Value] = value.choices if isinstance(value, Expression) else ()
        self.module: str = module_of(value)
        self.node: Node | None = value.node if isinstance(value, Expression) else None


def code_of(value: Value) -> str:
    return code(value.node) if isinstance(value, Expression) else ""


def is_item(value: Value) -> bool:
    """For an item of a list, whether it is written in the list itself and not in a variable."""
    node = value.node if isinstance(value, Expression) else None
    return bool(node.parent and node.parent.type == "array") if node else value.span.style == "{"


def module_of(value: Value) -> str:
    """The package that it was imported from, or the file as `./` and its path."""
    return value.module if isinstance(value, Expression) else ""


def from_module(value: Value, module: str) -> Value:
    imported = Expression(value)
    imported.module = module
    return imported


def alternatives(value: Value) -> Sequence[Value]:
    """What a condition picks from, or else the value itself."""
    return value.choices if isinstance(value, Expression) and value.choices else [value]


def either(values: Sequence[Value]) -> Value:
    choices = [choice for value in values for choice in alternatives(value)]
    picked = Expression(Value(is_computed=True))
    picked.choices = choices if len(choices) <= _MAX_CHOICES else ()
    return picked


def is_string(value: Value) -> bool:
    return value.tag == "str" and value.is_scalar


def all_strings(value: Value) -> list[str] | None:
    """A string or a list of them; None unless all are known."""
    items = value.items() if value.is_list else [value]
    is_known = not value.is_computed and all(map(is_string, items))
    return [item.string() for item in items] if is_known else None
