"""JavaScript, TypeScript and JSON as tree-sitter reads them."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.generators.docusaurus.values import Source

_ESCAPE = deferred(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
# Valid code that the grammar lacks: an import's old `assert` clause, and `export type *`.
_NOT_IN_GRAMMAR = deferred(rb"(?<=['\"] )assert ?\{[^{}\n]{0,80}\}|(?<=export )type(?= \*)")
_MUTATORS = ("push", "unshift", "splice", "pop", "shift")


@cache
def _parser(has_jsx: bool) -> Parser:
    grammars = tree_sitter_typescript
    return Parser(Language(grammars.language_tsx() if has_jsx else grammars.language_typescript()))


def parse(source: Source) -> Node:
    """The program. JSON is read as the one expression that it is."""
    data = _NOT_IN_GRAMMAR.sub(lambda found: b" " * len(found[0]), source.data)
    has_jsx = not source.path.endswith("ts")
    root = _parser(has_jsx).parse(data).root_node
    if not root.has_error:
        return root
    language = {"on": "JSON", "ts": "TypeScript"}.get(source.path[-2:], "JavaScript")
    raise Unreadable(f"is not valid {language}: syntax error, line {_first_error(root)}")


def _first_error(node: Node) -> int:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node.start_point.row + 1


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def code(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def callee_name(call: Node) -> str:
    """Such as `path.join`; "" for the long callee at the end of a chain of calls."""
    callee = field(call, "function")
    return code(callee) if callee and callee.end_byte - callee.start_byte < 40 else ""


def unescaped(literal: str) -> str:
    def character(escape: re.Match[str]) -> str:
        digits = escape[1] or escape[2] or escape[3]
        return chr(int(digits, 16)) if digits else _CONTROLS.get(escape[4], escape[4])

    if "\\" not in literal:
        return literal
    # A character beyond the basic plane may be written as two halves.
    halves = _ESCAPE.sub(character, literal).encode("utf-16", "surrogatepass")
    return well_formed(halves.decode("utf-16", "replace"))


def mutations(root: Node) -> Iterator[tuple[list[str], bool]]:
    """Each `a.b.c` that the code alters, and whether it only gains or loses members."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type.endswith("assignment_expression"):
            yield _chain(field(node, "left")), False
        elif node.type == "call_expression":
            callee, arguments = field(node, "function"), parts(field(node, "arguments"))
            if callee and code(field(callee, "property")) in _MUTATORS:
                yield _chain(field(callee, "object")), True
            elif arguments and callee_name(node) == "Object.assign":
                yield _chain(arguments[0]), True
        if node.type not in ("object", "array"):
            pending += node.named_children


def _chain(node: Node | None) -> list[str]:
    """The names up to the first `[...]`, beyond which anything may be meant."""
    names: list[str] = []
    while node and node.type != "identifier":
        if node.type == "subscript_expression":
            names.clear()
        elif node.type == "member_expression":
            names.append(code(field(node, "property")))
        node = field(node, "object") or next(iter(parts(node)), None)
    return [code(node), *reversed(names)]
