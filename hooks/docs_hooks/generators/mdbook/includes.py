"""`{{#include}}` and its kin, which mdBook expands as text before it reads any Markdown."""

import re
from bisect import bisect
from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Clip
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.markdown.scanner import elements
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling, piece
from docs_hooks.model.statements import LineNumber, LineRange

TAGS = r"\{\{\s*+#"
# The options of an include whose text lands where it is only shown, or hidden.
AS_CODE = {"as": "code"}
_HELPER = deferred(r"\\\{\{#[^\n]*+|\{\{\s*+#(\w++)\s++([^\s{}]++)[^{}]*+\}\}")
_NAMES = ("include", "rustdoc_include", "playground", "playpen")
BUILT_IN = (*_NAMES, "title")
_ANCHOR = deferred(r"(?m)^.*?ANCHOR(_END)?:[^\S\n]*+([\w-]++)")
_UNREAD_HTML = deferred(r"(?is)<!--.*?(?:-->|\Z)|<(pre|script|style|textarea)\b.*?(?:</\1|\Z)")


def helpers(text: str) -> Iterator[re.Match[str]]:
    """An escape reaches to the last `}}` of its line."""
    return (helper for helper in _HELPER.finditer(text) if helper[1])


def _includes(text: str) -> list[re.Match[str]]:
    return [helper for helper in helpers(text) if helper[1] in _NAMES]


def expand(text: str) -> tuple[str, list[Ref]]:
    """The text with a same-length stand-in for each include, and the files that they name."""
    found = _includes(text)
    edges = _edges_of_code(_masked(text, found, keeps_lines=True)) if found else []
    positions = Positions(text)
    refs = [_reference(it, positions, bisect(edges, it.start()) % 2 == 1) for it in found]
    return _masked(text, found, keeps_lines=False), refs


def expand_in_code(text: str) -> tuple[str, list[Ref]]:
    """For a fragment in a fence, where only its own includes are live."""
    positions = Positions(text)
    return blanked(text), [_reference(it, positions, True) for it in _includes(text)]


def _masked(text: str, found: list[re.Match[str]], *, keeps_lines: bool) -> str:
    """Without `keeps_lines`, an include that fills a line ends its paragraph, as a file does."""
    pieces: list[str] = []
    done = 0
    for helper in found:
        start, end = helper.span()
        is_alone = text[start - 1 : start] in "\n" and text[end : end + 1] in "\n"
        pieces += text[done:start], (" " if is_alone and not keeps_lines else "x") * (end - start)
        done = end
    return "".join([*pieces, text[done:]])


def _reference(helper: re.Match[str], positions: Positions, is_in_code: bool) -> Ref:
    """The lines or the anchor after the file's name are its one entry."""
    path, _, part = helper[2].partition(":") if "include" in helper[1] else (helper[2], "", "")
    line, column = positions.at(helper.start(2))
    name = part.partition(":")[0]
    is_anchor = not re.fullmatch(r"\+?[0-9]*", name)
    part = name if is_anchor else part
    kind = Kind.TAG if is_anchor else Kind.TEXT
    entries = [Ref(kind, part, line, column + len(path) + 1, part, Spelling.NO_SPACES)] * bool(part)
    # Markdown that is only shown may hold includes of its own.
    is_read = helper[1] == "include" and (path.endswith(".md") or not is_in_code)
    kind, options = Kind.INCLUDE if is_read else Kind.LITERAL_INCLUDE, AS_CODE if is_in_code else {}
    return Ref(kind, path, line, column, path, Spelling.NO_SPACES, options=options, entries=entries)


def _edges_of_code(text: str) -> list[int]:
    """The offsets at which code and comments start and end, in order."""
    edges: list[int] = []
    for name, start, end in elements(text):
        if name in ("Code", "CodeBlock", "Fence"):
            edges += start, end
        elif name in ("HtmlBlock", "InlineHtml"):
            edges += (at for it in _UNREAD_HTML.finditer(text, start, end) for at in it.span())
    return edges


def anchor_of(include: Ref) -> Ref | None:
    return next((entry for entry in include.entries if entry.kind is Kind.TAG), None)


def sections(text: str) -> dict[str, tuple[int, int | None]]:
    """The lines between each `ANCHOR: name` and its end."""
    found: dict[str, tuple[int, int | None]] = {}
    positions = Positions(text)
    for marker in _ANCHOR.finditer(text) if "ANCHOR" in text else ():
        is_end, name = marker.groups()
        line = positions.at(marker.start())[0]
        if not is_end:
            found.setdefault(name, (line, None))
        elif name in found and found[name][1] is None:
            found[name] = found[name][0], line - 1
    return found


def ranges_of(include: Ref) -> list[LineRange]:
    """What `:2`, `:2:`, `:2:5` or `::5` takes; nothing for the whole file."""
    for text in (entry for entry in include.entries if entry.kind is Kind.TEXT):
        parts = re.match(r"\+?([0-9]{1,9})?(?:$|(:)\+?(?:([0-9]{1,9})(?::|$))?)", text.target)
        if parts and (parts[1] or parts[3]):
            first, last = (
                LineNumber(piece(text, *parts.span(n)), int(parts[n])) if parts[n] else None
                for n in (1, 3)
            )
            return [LineRange(first, last if parts[2] else first)]
    return []


def clip_of(include: Ref) -> Clip | None:
    for first, last in ranges_of(include):
        end = last and (max(last.line, 1) if last is first else last.line)
        return Clip(first and max(first.line - 1, 0), end)
    return None
