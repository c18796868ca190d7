"""What a text states, line by line, so that it can be compared before and after a repair."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import page_text
from docs_hooks.facts.part import Part
from docs_hooks.markup import front_matter, values
from docs_hooks.markup.reference import Depth, Dialect, Kind, Positions, Ref
from docs_hooks.markup.scanning import scan
from docs_hooks.markup.values import Value
from docs_hooks.project import Project

_DATA = (".yml", ".yaml", ".toml", ".json")
_SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx")
_UNDERLINED = deferred(r"(?m)^(.++)\n([ \t]*+([!-/:-@\[-`{-~])\3{3,}+)[ \t]*+$")
_NAME_USE = deferred(r"(?<![^\s(])`?([^\s<>`]{1,500}?)`?_(?!\w)")


class Fact(NamedTuple):
    """A reference or a heading in markup; a key, a value or a name in anything else."""

    kind: str
    text: str
    lines: range


def dialects_of(project: Project, path: str) -> set[Dialect]:
    """Those in which some renderer reads the file as markup."""
    focus, sites = frozenset([path]), (*project.index.reading(path), project.github)
    return {it.dialect for site in sites for it in site.parts.in_focus(focus) if it.path == path}


def known_refs(project: Project, path: str, dialects: Collection[Dialect]) -> list[Ref] | None:
    """The references that the run has read from the file already, if it read all kinds."""
    files, parts = project.files, [Part(path, path, dialect) for dialect in dialects]
    if files.depth is not Depth.ALL:
        return None
    return [ref for part in parts for ref in (*files.summary(part), *files.local_refs(part))]


def outline(
    path: str, data: bytes, dialects: Collection[Dialect], refs: list[Ref] | None = None
) -> list[Fact]:
    """Raises Unreadable if the file does not parse. `refs` are its references, if known."""
    text, suffix = page_text(data), paths.suffix_of(path)
    if refs is None:
        refs = [ref for dialect in dialects for ref in scan(text, dialect, Depth.ALL)]
    facts = list(_references(refs))
    if any(dialect.syntax == "rst" for dialect in dialects):
        facts += _rst_ties(text)
    elif dialects:
        facts += _settings(front_matter.value_of(front_matter.read(text), any_format=True))
    if suffix in _DATA:
        facts += _settings(values.parse(text, path))
    elif suffix in _SCRIPTS:
        facts += _javascript(path, text)
    elif suffix == ".py":
        facts += _python(text)
    return facts


def _references(refs: Sequence[Ref]) -> Iterator[Fact]:
    for ref in refs:
        kind = Kind.LINK if ref.kind is Kind.FRAGMENT else ref.kind
        yield Fact(kind.name, ref.target, range(ref.line, ref.line + 1))
        yield from _references(() if kind is Kind.MALFORMED_LINK else ref.entries)


def _rst_ties(text: str) -> Iterator[Fact]:
    """What depends on how an address is written: a title's underline, and a name for the link."""
    positions, names = Positions(text), set(re.findall(r"`<([^\s<>`]++)>`_(?!_)", text))
    short = (it for it in _UNDERLINED.finditer(text) if len(it[1].rstrip()) > len(it[2]))
    uses = (it for it in _NAME_USE.finditer(text if names else "") if it[1] in names)
    for match in (*short, *uses):
        line, _ = positions.at(match.start())
        yield Fact("tie", "", range(line, line + 1))


def _settings(value: Value, depth: int = 0) -> Iterator[Fact]:
    if isinstance(value.data, str) and value.tag != "null":
        yield Fact(f"{value.tag} at depth {depth}", value.data, value.span.lines)
    for part in (*value.items(), *(part for entry in value.entries() for part in entry)):
        yield from _settings(part, depth + 1)


def _python(text: str) -> Iterator[Fact]:
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable("is not valid Python") from None
    for node in ast.walk(module):
        if isinstance(node, ast.Constant | ast.Name):
            name = node.id if isinstance(node, ast.Name) else node.value
            lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
            yield Fact(type(node).__name__, name if isinstance(name, str) else "", lines)


def _javascript(path: str, text: str) -> Iterator[Fact]:
    from docs_hooks.markup.javascript import Source, code, parts

    pending = parts(Source(path, text).root)
    while pending:
        node = pending.pop()
        pending += parts(node)
        if not node.child_count:
            lines = range(node.start_point.row + 1, node.end_point.row + 2)
            yield Fact(node.type, code(node), lines)
