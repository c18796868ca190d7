"""The tags by which a page includes a file. They work on the raw text, in code samples too."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Ref, Spelling

SNIPPET, INCLUDE, INCLUDE_MARKDOWN = "snippet", "include", "include-markdown"
MACRO, BANG, CODE = "macro", "bang", "code"
PLUGINS = (INCLUDE, INCLUDE_MARKDOWN)  # the tags of the include-markdown plugin

_SNIPPET_LINE = deferred(r"""(?m)^[ \t]*+-++8<-++(?:[ \t]++(["'])(.+)\1)?$""")
_SELECTION = deferred(r"(?i):(?:([a-z][\w-]*+)|([\d:,-]*+))$", re.ASCII)
_STRING = r"""(?:"((?:[^"\\]|\\.){0,4096}+)"|'((?:[^'\\]|\\.){0,4096}+)')"""
_ARGUMENT = deferred(rf"\s*+([\w-]++)=(?:{_STRING}|([\w-]*+))", re.DOTALL)
_BANG = deferred(
    r"(?<!\\)\{!(?:[>+-]|\+>)?[ \t]*+([^\s!|{}\[]++)(?:[ \t]*+\[ln:([\d.,-]++)\])?([^\n!{}]*+)"
    r"!(?:lines=([\d -]++))?\}"
)
_CODE_LINK = deferred(r"\]\(([^()\s]++)\)(?:\s++(?:lines:([\d,-]++)|(?:inside_)?block:(\S++)))?")


class Span(NamedTuple):
    """A piece of the text, and what it says."""

    value: str
    start: int
    end: int

    @classmethod
    def of(cls, match: re.Match[str], *groups: int) -> "Span":
        group = next(group for group in groups if match[group] is not None)
        return cls(match[group], *match.span(group))

    def ref(self, kind: Kind, line: int, column: int, text: str) -> Ref:
        raw = text[self.start : self.end]
        is_verbatim = raw == self.value and "\n" not in raw
        return Ref(kind, self.value, line, column, raw * is_verbatim, Spelling.AS_IS)


class Tag(NamedTuple):
    name: str
    start: int
    end: int
    path: Span
    options: dict[str, str]
    selectors: dict[str, Span]  # its lines, or the names of places in the file


def snippets(text: str) -> Iterator[Tag]:
    block = None  # where the open list of snippets starts
    for marker in _SNIPPET_LINE.finditer(text):
        if marker[2] is None and block is not None:
            yield from _listed_snippets(text, block, marker.start())
            block = None
        elif marker[2] is None:
            block = marker.end()
        elif block is None:
            yield from _snippet(Span.of(marker, 2), *marker.span())
    if block is not None:
        yield from _listed_snippets(text, block, len(text))


def _listed_snippets(text: str, start: int, end: int) -> Iterator[Tag]:
    for line in re.compile(r"\S.*").finditer(text, start, end):
        if not _SNIPPET_LINE.match(line[0]):
            yield from _snippet(Span.of(line, 0), *line.span())


def _snippet(written: Span, start: int, end: int) -> Iterator[Tag]:
    whole = written.value.strip()
    first = written.start + written.value.index(whole)
    selection = _SELECTION.match(whole, whole.find(":")) if ":" in whole else None
    path = whole[: selection.start() if selection else None].rstrip()
    selectors = {}
    if selection:
        key, value = ("section", selection[1]) if selection[1] else ("lines", selection[2])
        selectors[key] = Span(value, first + selection.start() + 1, first + len(whole))
    if path and not path.startswith(";"):
        yield Tag(SNIPPET, start, end, Span(path, first, first + len(path)), {}, selectors)


def includes(text: str, opening: str, closing: str, names: tuple[str, ...]) -> Iterator[Tag]:
    """The include-markdown plugin's tags. `names` are those in use for PLUGINS."""
    choice = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    close = re.compile(rf"\s*+{re.escape(closing)}")
    done = 0
    for tag in re.finditer(rf"(?s){re.escape(opening)}\s*+({choice})\s++{_STRING}", text):
        if tag.start() < done:
            continue
        done, values = tag.end(), {}
        while argument := _ARGUMENT.match(text, done):
            done, values[argument[1]] = argument.end(), _unescaped(Span.of(argument, 2, 3, 4))
        if end := close.match(text, done):
            options = {key: span.value for key, span in values.items()}
            selectors = {key: values[key] for key in ("start", "end") if options.get(key)}
            name, path = PLUGINS[names.index(tag[1])], _unescaped(Span.of(tag, 2, 3))
            yield Tag(name, tag.start(), end.end(), path, options, selectors)


def _unescaped(span: Span) -> Span:
    known = {"n": "\n", "t": "\t", "\\": "\\", '"': '"', "'": "'"}
    return span._replace(value=re.sub(r"\\(.)", lambda e: known.get(e[1], e[0]), span.value))


def macros(text: str, opening: str, closing: str) -> Iterator[Tag]:
    """Jinja's, where the name is a plain string."""
    pattern = (
        rf"{re.escape(opening)}[-+]?\s*+(include|import|from|extends)\s*+{_STRING}"
        rf"([\w\s,]*+)[-+]?{re.escape(closing)}"
    )
    for tag in re.finditer(pattern, text):
        options = {"verb": tag[1], "optional": "yes" * ("ignore missing" in tag[4])}
        yield Tag(MACRO, *tag.span(), Span.of(tag, 2, 3), options, {})


def bangs(text: str) -> Iterator[Tag]:
    """`{!file!}`, of the extensions markdown_include and mdx_include."""
    for tag in _BANG.finditer(text):
        options = {"more": tag[3]} if tag[3].strip() else {}
        selectors = {"lines": Span.of(tag, 2, 4)} if tag[2] or tag[4] else {}
        yield Tag(BANG, *tag.span(), Span.of(tag, 1), options, selectors)


def code_links(text: str) -> Iterator[Tag]:
    """The codeinclude plugin's links, which stand between two comments."""
    for start, end in between(text, r"<!--\s*+codeinclude\s*+-->", r"<!--\s*+/codeinclude\s*+-->"):
        for link in _CODE_LINK.finditer(text, start, end):
            groups = {"lines": 2, "block": 3}.items()
            selectors = {key: Span.of(link, group) for key, group in groups if link[group]}
            yield Tag(CODE, *link.span(), Span.of(link, 1), {}, selectors)


def between(text: str, opening: str, closing: str) -> Iterator[tuple[int, int]]:
    """The spans from each match of one pattern to the end of the next match of another."""
    first, last, done = re.compile(opening), re.compile(closing), 0
    while (start := first.search(text, done)) and (end := last.search(text, start.end())):
        done = end.end()
        yield start.start(), done
