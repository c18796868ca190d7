"""The reStructuredText in a Python file: its docstrings, or the text of a sphinx-gallery script.

A pattern finds them, as the file may use newer syntax than the Python that runs this.
"""

import re
from collections.abc import Iterator
from os.path import commonprefix

from docs_hooks.base.regex import deferred
from docs_hooks.markup.code_names import AUTOREF, ROLE
from docs_hooks.markup.reference import Depth, Dialect, Kind, Positions, Ref, shifted, transformed
from docs_hooks.markup.rst import scanner

_NAMES_A_FILE = (
    r":(?:doc|download):`|<(?!https?:)[^<>`]++>`_|\.\. ++(?:_[^\n:]++: ++(?!https?:)\S"
    r"|(?:\|[^|\n]++\| ++)?(?:image|figure|\w*include|toctree|raw|csv-table) ?::)"
)
_OF_INTEREST = {
    Depth.FILES: deferred(_NAMES_A_FILE),
    Depth.ALL: deferred(
        rf"{_NAMES_A_FILE}|:(?:ref|numref|term|any|name):|\.\. ++(?:[_\[]|glossary)"
    ),
}
_TOKEN = deferred(
    r"""(?P<quotes>"{3}|'{3})(?P<text>(?:[^"'\\]++|\\.|(?!(?P=quotes)).)*+)(?:(?P=quotes)|\Z)"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
    r"|(?P<note>#:[^\n]*+(?:\n[ \t]*+#:[^\n]*+)*+)|#[^\n]*+"
    r"|^(?P<indent>[ \t]*+)(?:(?:async ++)?(?P<keyword>def|class) ++(?P<scope>\w++)"
    r"|(?:self\.)?(?P<attribute>\w++)(?= *+[:=])|(?:if|elif|except|for|while|with)\b)",
    re.DOTALL | re.MULTILINE,
)
_INDENT = deferred(r"(?m)^[ \t]*+[rRuU]?\Z")
_TEXT_BLOCK = deferred(r"(?m)^(?:#{20}|# ?%%).*+\n((?:#.*+\n?)++)")
# A docstring's sections are no headings, and its author's style is left alone.
_NOT_IN_DOCSTRINGS = (Kind.HEADING, Kind.MALFORMED_LINK, Kind.OBJECT, Kind.PATH)


def scan(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    if dialect.syntax == "gallery":
        return _in_gallery_script(text, dialect, depth)
    if dialect.syntax == "docstring-links":
        return list(_links_to_objects(text)) if ":`" in text or "][" in text else []
    if not _OF_INTEREST[depth].search(text):
        return []
    positions = Positions(text)
    refs: list[Ref] = []
    for owner, token in _documentation(text):
        if _OF_INTEREST[depth].search(token[0]):
            line, column = positions.at(token.start())
            lines = _comment(token[0], "#:", column) if token["note"] else _string(token, column)
            found = _scanned(lines, line, dialect, depth)
            refs += (
                ref._replace(options={**ref.options, "docstring": owner})
                for ref in _less_sure_of_escapes(found, token)
                if ref.kind not in _NOT_IN_DOCSTRINGS
            )
    return refs


def _links_to_objects(text: str) -> Iterator[Ref]:
    """They are many, so they are sought apart from the rest, and only when a name has gone."""
    positions = Positions(text)
    for owner, token in _documentation(text):
        for pattern in (ROLE, AUTOREF):
            for link in pattern.finditer(text, *token.span()):
                group, kind = link.lastindex or 1, link[1] if pattern is ROLE else "any"
                options = {"form": "role", "type": kind, "docstring": owner}
                place = positions.at(link.start(group))
                yield Ref(Kind.OBJECT, link[group], *place, link[group], options=options)


def _documentation(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each docstring and `#:` comment, with the qualified name of what it describes."""
    scopes: list[re.Match[str]] = []
    owner: str | None = ""  # None for what is local to a function
    last, done = "", 0  # the last character of code, and where the last token ended
    note = None  # one that waits for the attribute below it
    for token in _TOKEN.finditer(text):
        before, done = text[done : token.start()], token.end()
        is_text = token["note"] or token["quotes"]
        starts_line = is_text and _INDENT.search(text, max(token.start() - 200, 0), token.start())
        last = (before.rstrip("rRuU") if token["quotes"] else before).rstrip()[-1:] or last
        if token["indent"] is not None:
            if last not in tuple("(,[{\\"):  # not an argument
                scopes = [it for it in scopes if len(it["indent"]) < len(token["indent"])]
                owner = _qualified(token, scopes)
                scopes += [token] if token["scope"] else []
                yield from [(owner, note)] if note and owner else []
            note = None
        elif token["note"] and starts_line:
            note = token
        elif token["note"] or (token["quotes"] and starts_line and last not in tuple("(,[{=+%\\")):
            yield from [(owner, token)] if owner is not None else []
        last = last if token[0].startswith("#") else token[0][-1]


def _qualified(token: re.Match[str], scopes: list[re.Match[str]]) -> str | None:
    if scopes and scopes[-1]["scope"] == "__init__" and "self." in token[0]:
        scopes = scopes[:-1]
    is_named = token["scope"] or token["attribute"]
    if not is_named or any(scope["keyword"] == "def" for scope in scopes):
        return None
    return ".".join(it["scope"] or it["attribute"] for it in (*scopes, token))


_Lines = list[tuple[int, str]]  # each with the number of characters before it


def _string(token: re.Match[str], column: int) -> _Lines:
    first, *rest = token["text"].split("\n")
    return [*_dedented([(column + 2, first)]), *_dedented([(0, line) for line in rest])]


def _comment(text: str, mark: str, column: int) -> _Lines:
    parts = (line.partition(mark) for line in (" " * (column - 1) + text).split("\n"))
    return _dedented([(len(before + mark), after) for before, _, after in parts])


def _dedented(lines: _Lines) -> _Lines:
    indents = [line[: -len(line.lstrip())] for _, line in lines if line.strip()]
    width = len(commonprefix(indents))  # noqa: RUF071  # not paths
    return [(margin + width, line[width:]) for margin, line in lines]


def _scanned(lines: _Lines, first_line: int, dialect: Dialect, depth: Depth) -> list[Ref]:
    refs = scanner.scan("\n".join(line for _, line in lines), dialect, depth)
    return shifted(refs, first_line, [margin for margin, _ in lines])


def _less_sure_of_escapes(refs: list[Ref], token: re.Match[str]) -> list[Ref]:
    """Python undoes escapes first, so a target with a backslash may read otherwise."""
    if not token["quotes"] or "\\" not in token[0] or token.string[token.start() - 1] in "rR":
        return refs
    return transformed(
        refs, lambda ref: ref if ref.raw == ref.target else ref._replace(raw="", certain=False)
    )


def _in_gallery_script(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    """The script is one page, so its labels and headings count even if nothing else does."""
    if depth is Depth.FILES and not _OF_INTEREST[depth].search(text):
        return []
    owner, opening = next(_documentation(text), ("", None))
    if owner or opening is None or opening["note"]:
        return []  # sphinx-gallery refuses a script without a docstring
    positions = Positions(text)
    lines: _Lines = [(0, "")] * (text.count("\n") + 1)
    line, column = positions.at(opening.start())
    blocks = [(line, _string(opening, column))]
    for block in _TEXT_BLOCK.finditer(text, opening.end()):
        blocks.append((positions.at(block.start(1))[0], _comment(block[1].rstrip(), "#", 1)))
    for line, inner in blocks:
        lines[line - 1 : line - 1 + len(inner)] = inner
    return _scanned(lines, 1, dialect, depth)
