"""JavaScript and TypeScript as tree-sitter reads them."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.markup.markdown.scanner import Offsets
from docs_hooks.markup.reference import Positions
from docs_hooks.markup.values import Span

_ESCAPE = deferred(r"\\(?:u\{([0-9a-fA-F]{1,5})\}|u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}
# Valid code that the grammar lacks: an import's old `assert` clause, and `export type *`.
_NOT_IN_GRAMMAR = deferred(rb"(?<=['\"] )assert ?\{[^{}\n]{0,80}\}|(?<=export )type(?= \*)")
_MUTATORS = ("push", "unshift", "splice", "pop", "shift")


@cache
def _parser(*, has_jsx: bool) -> Parser:
    grammars = tree_sitter_typescript
    return Parser(Language(grammars.language_tsx() if has_jsx else grammars.language_typescript()))


class Source:
    """A file of code. The parser counts bytes, and findings count characters."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self._text = path, text
        data = text.encode("utf-8", "replace")
        self._offset, self._positions = Offsets(data.decode()), Positions(text)
        data = _NOT_IN_GRAMMAR.sub(lambda found: b" " * len(found[0]), data)
        is_typescript = path.endswith("ts")
        self.root = _parser(has_jsx=not is_typescript).parse(data).root_node
        if self.root.has_error:
            language = "TypeScript" if is_typescript else "JavaScript"
            line = _first_error(self.root)
            raise Unreadable(f"is not valid {language}: syntax error, line {line}")

    def span(self, node: Node, data: object) -> Span:
        """`data` is what the node stands for. Only a plain literal can be rewritten."""
        start, end = self._offset(node.start_byte), self._offset(node.end_byte)
        style = self._text[start] if self._text.startswith(tuple("'\"`[{"), start) else ""
        is_line = isinstance(data, str) and "\n" not in data
        is_verbatim = is_line and self._text[start:end] == f"{style}{data}{style}"
        at = self._positions.at
        return Span(self.path, *at(start), *at(end), style, is_verbatim)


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
