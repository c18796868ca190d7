"""Whether an included file has the text that an include's options select its part by."""

import ast
from collections.abc import Iterator

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.generators.sphinx.conf import parse
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import Link
from docs_hooks.sites.pages import Part
from docs_hooks.sites.reader import Clip

_Outcomes = Iterator[tuple[Ref, bool]]  # each marker, and whether it is there


def marker_links(site: Sources, part: Part, include: Ref, file: str) -> Iterator[Link]:
    """Each marker is sought in what the last one left, so the first that fails is the last."""
    text = site.tree.peek(file)
    if "encoding" in include.options or not (text or _is_empty(site, file)):
        return
    is_literal = include.kind is Kind.LITERAL_INCLUDE
    outcomes = _in_lines(site, include, file, text) if is_literal else _in_text(include, text)
    for marker, is_there in outcomes:
        marker = marker._replace(certain=include.certain and "{{" not in marker.target)
        yield site.marker_link(part, marker, file, is_there=is_there)
        if not is_there:
            return


def _is_empty(site: Sources, file: str) -> bool:
    try:
        return file in site.tree.entries and not site.tree.text(file)
    except Unreadable:
        return False


def _in_text(include: Ref, text: str) -> _Outcomes:
    try:
        clip = Clip.of(include.options) or Clip()
    except ValueError:
        return
    text = text[slice(*Clip(clip.start_line, clip.end_line).span(text))]
    for marker in include.entries:
        before, mark, after = text.partition(marker.target)
        if marker.options["option"] in ("start-after", "end-before"):
            yield marker, bool(mark)
            text = after if marker.options["option"] == "start-after" else before


def _in_lines(site: Sources, include: Ref, file: str, text: str) -> _Outcomes:
    width = include.options.get("tab-width", "")
    has_width = width.isascii() and width.isdigit() and len(width) < 3
    lines = (text.expandtabs(int(width)) if has_width else text).splitlines(keepends=True)
    for marker in include.entries:
        option = marker.options["option"]
        if option == "pyobject":
            objects = site.reader.derived(site.tree, file, _objects)
            if objects is None:
                return
            yield marker, marker.target in objects
            lines = lines[objects[marker.target]]
            continue
        first = option == "end-before"  # it passes over the first line
        holding = (i for i in range(first, len(lines)) if marker.target in lines[i])
        index = next(holding, None)
        yield marker, index is not None
        if index is not None and option.startswith("start"):
            lines = lines[index + (option == "start-after") :]


def _objects(text: str) -> dict[str, slice] | None:
    """The lines of each class and function, by its dotted name; None if the code does not parse."""
    try:
        module = parse(text) if len(text) <= limits.CONFIG_BYTES else None
    except Unreadable:
        return None
    if module is None:
        return None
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
