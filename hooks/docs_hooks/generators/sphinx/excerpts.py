"""The lines and markers by which an include selects a part of a file."""

import ast
import re
from collections.abc import Iterator

from docs_hooks.code.definitions import parse
from docs_hooks.facts.part import Clip
from docs_hooks.markup.reference import Kind, Ref, piece
from docs_hooks.model.statements import LineNumber, LineRange

_OF_INCLUDE = ("start-after", "end-before")
_OF_LITERAL_INCLUDE = (*_OF_INCLUDE, "pyobject", "start-at", "end-at")
_Markers = tuple[tuple[str, str], ...]  # each option with its text


def markers(include: Ref) -> list[Ref]:
    """In the order in which they are sought, each in what the last one left."""
    options = _OF_INCLUDE if include.kind is Kind.INCLUDE else _OF_LITERAL_INCLUDE
    return [entry for entry in include.entries if entry.options["option"] in options]


def ranges(include: Ref) -> list[LineRange]:
    given = {entry.options["option"]: entry for entry in include.entries}
    if include.kind is Kind.INCLUDE:
        # They are the bounds of a slice, so the first is one less than its line.
        first, last = _bound(given.get("start-line"), 1), _bound(given.get("end-line"), 0)
        return [LineRange(first, last)] if first or last else []
    if "lines" not in given or given.keys() & {"pyobject", "start-at", "start-after"}:
        return []
    lines, found = given["lines"], []
    for span in re.finditer(r"(?=[\d-])(\d*+) *+(-?) *+(\d*+)", lines.target):
        first, last = (_bound(piece(lines, *span.span(group)), 0) for group in (1, 3))
        found.append(LineRange(first, last if span[2] else first))
    return found


def _bound(digits: Ref | None, offset: int) -> LineNumber | None:
    if digits is None or not re.fullmatch("[1-9][0-9]{0,8}", digits.target):
        return None
    return LineNumber(digits, int(digits.target) + offset)


def found_in_text(text: str, sought: _Markers, first: str, last: str) -> list[bool] | None:
    """Whether each marker of an `include` is there; None if that cannot be told."""
    if not (text and re.fullmatch(r"(?:[-+]?[0-9]{1,9})? (?:[-+]?[0-9]{1,9})?", f"{first} {last}")):
        return None
    clip = Clip.of({"start-line": first, "end-line": last}) or Clip()
    text, outcomes = text[slice(*clip.span(text))], []
    for option, marker in sought:
        before, mark, after = text.partition(marker)
        outcomes.append(bool(mark))
        text = after if option == "start-after" else before
    return outcomes


def found_in_lines(text: str, sought: _Markers, tab_width: str) -> list[bool] | None:
    """Likewise for a `literalinclude`."""
    return list(_in_lines(text, sought, tab_width)) if text else None


def _in_lines(text: str, sought: _Markers, tab_width: str) -> Iterator[bool]:
    has_width = re.fullmatch("[0-9]{1,2}", tab_width)
    lines = (text.expandtabs(int(tab_width)) if has_width else text).splitlines(keepends=True)
    for option, marker in sought:
        if option == "pyobject":
            module = parse(text)
            if module is None:
                return
            span = _objects(module).get(marker)
            yield span is not None
            lines = lines[span] if span else []
            continue
        first = option == "end-before"  # it passes over the first line
        index = next((i for i in range(first, len(lines)) if marker in lines[i]), None)
        yield index is not None
        if index is not None and option.startswith("start"):
            lines = lines[index + (option == "start-after") :]


def _objects(module: ast.Module) -> dict[str, slice]:
    """The lines of each class and function, by its dotted name."""
    objects: dict[str, slice] = {}
    pending: list[tuple[ast.AST, str, bool]] = [(module, "", False)]
    while pending:
        node, prefix, in_function = pending.pop()
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            is_function = not isinstance(node, ast.ClassDef)
            if not (is_function and in_function):  # Sphinx passes over a nested function
                first = min(part.lineno for part in (node, *node.decorator_list))
                objects[prefix + node.name] = slice(first - 1, node.end_lineno)
            prefix, in_function = f"{prefix}{node.name}.", is_function
        children = (c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.expr))
        pending += [(child, prefix, in_function) for child in children][::-1]
    return objects
