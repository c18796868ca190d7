"""References in the cells of a Jupyter notebook, placed in its JSON text."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.markup.markdown import scanner as markdown
from docs_hooks.markup.reference import Depth, Dialect, Kind, Positions, Ref, Spelling, transformed
from docs_hooks.markup.rst import scanner as rst

_SOURCE_KEY = deferred(r'"source"(?<!\\"source")\s*:\s*')
_STRING = deferred(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_ESCAPE = deferred(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_RST_FORMATS = ("text/restructuredtext", "text/x-rst", "rst")


def load(text: str) -> dict[str, Any]:
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"is not a notebook, as its JSON does not parse: {error}") from None
    if not isinstance(notebook, dict):
        raise Unreadable("is not a notebook, as its JSON is not an object")
    return notebook


def _table(owner: Any, key: str) -> dict[str, Any]:
    value = owner.get(key) if isinstance(owner, dict) else None
    return value if isinstance(value, dict) else {}


def is_marked_orphan(text: str, dialect: Dialect) -> bool:
    metadata = _table(load(text), "metadata")
    if dialect.myst:
        return "orphan" in metadata
    return _table(metadata, "nbsphinx").get("orphan") is True


def scan(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    if text.startswith("version https://git-lfs"):
        return []
    cells = load(text).get("cells")
    keys = _SOURCE_KEY.finditer(text)
    positions = Positions(text)
    refs = []
    for cell in cells if isinstance(cells, list) else ():
        if not isinstance(cell, dict) or cell.get("cell_type") == "code":
            continue
        source = cell.get("source")
        pieces: list[Any] = source if isinstance(source, list) else [source]
        if all(isinstance(piece, str) for piece in pieces):
            found = _cell_references(cell, "".join(pieces), dialect, depth)
            if found and (literals := _literals(text, keys, source)):
                refs += transformed(found, _Placer(text, positions, pieces, literals))
    return refs


def _cell_references(
    cell: dict[str, Any], source: str, dialect: Dialect, depth: Depth
) -> list[Ref]:
    metadata = _table(cell, "metadata")
    tags = metadata["tags"] if isinstance(metadata.get("tags"), list) else []
    source = source.replace("\r\n", " \n").replace("\r", "\n")
    if metadata.get("nbsphinx") == "hidden" or "remove-cell" in tags or "remove_cell" in tags:
        return []
    if cell.get("cell_type") == "raw":
        is_rst = (metadata.get("raw_mimetype") or metadata.get("format")) in _RST_FORMATS
        return rst.scan(source, dialect, depth) if is_rst else []
    if any(mark in metadata or mark in tags for mark in ("nbsphinx-toctree", "nbsphinx-gallery")):
        links = [
            ref for ref in markdown.scan(source, dialect, Depth.FILES) if ref.kind is Kind.LINK
        ]
        entries = [link._replace(target=unquoted(link.target)) for link in links]
        return [Ref(Kind.TOCTREE, "", 1, 1, entries=entries)]
    return markdown.scan(source, dialect, depth)


def _literals(text: str, keys: Iterator[re.Match[str]], source: Any) -> list[re.Match[str]]:
    """The JSON strings of the next `source` that has this value."""
    decoder = json.JSONDecoder()
    for key in keys:
        value, end = decoder.raw_decode(text, key.end())
        if value == source:
            return list(_STRING.finditer(text, key.end(), end))
    return []


class _Placer:
    """Moves a reference from its place in a cell to its place in the file."""

    def __init__(
        self, text: str, positions: Positions, pieces: list[str], literals: list[re.Match[str]]
    ) -> None:
        self._text, self._positions = text, positions
        source = "".join(pieces)
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", source))]
        # Runs of characters that stand as they are: where each starts in the cell and the file.
        self._in_cell: list[int] = []
        self._in_file: list[int] = []
        for start, literal in zip(accumulate(map(len, pieces), initial=0), literals, strict=False):
            self._in_cell.append(start)
            self._in_file.append(literal.start() + 1)
            for escape in _ESCAPE.finditer(text, *literal.span()):
                self._in_cell.append(self._in_cell[-1] + escape.start() - self._in_file[-1] + 1)
                self._in_file.append(escape.end())

    def __call__(self, ref: Ref) -> Ref:
        offset = self._line_starts[ref.line - 1] + ref.column - 1
        run = bisect_right(self._in_cell, offset) - 1
        start = self._in_file[run] + offset - self._in_cell[run]
        line, column = self._positions.at(start)
        is_editable = self._text.startswith(ref.raw, start) and not ref.edge
        # A backslash would need escaping once more.
        spelling = Spelling.NO_SPACES if ref.spelling is Spelling.BACKSLASH else ref.spelling
        raw = ref.raw if is_editable else ""
        return ref._replace(line=line, column=column, raw=raw, spelling=spelling, edge=0)
