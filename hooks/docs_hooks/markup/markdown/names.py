"""The headings, ids and labels that a Markdown text defines."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from enum import Enum, auto

from docs_hooks.base.regex import deferred
from docs_hooks.markup import directives, headings, html
from docs_hooks.markup.reference import TITLED_LABEL, UNTITLED, Dialect, Kind, Positions, Ref

# The parser's name for an element, its start and its end. Only an indented block is a CodeBlock.
Element = tuple[str, int, int]
_Name = tuple[int, Kind, str, bool, Mapping[str, str]]  # from its offset to its options
BLOCKS = ("Heading", "HtmlBlock", "CodeBlock", "Fence")
_MARGIN = r"(?:[ \t>]|[-*+:] |\d{1,9}[.)] )*+"
_HASHES = deferred(rf"\n{_MARGIN}(#{{1,6}}+)(?=.*\S)")
_BEFORE_A_TITLE = deferred(r"(?:[ \t>]*+(?:\(.*\)=|\{.*\})[ \t]*+\n)*+")
_HTML_HEADING = deferred(r"(?i)<h([1-6])(?:\s[^<>]*+)?>((?:[^<]++|<(?!/?h[1-6]))*+)</h[1-6]")
_ATTRIBUTES = deferred(r"\{[^{}\n]*+\}")
_FOOTNOTE = deferred(r"\[\^([^\s\[\]]++)\]:")
_TARGET = deferred(rf"(?m)^{_MARGIN}\((.+)\)=[ \t]*+$")
_TITLE_FOLLOWS = deferred(r"(?:\s*+\(.+\)=[ \t]*+\n){0,20}+\s*+(?:#{1,6} ++\S|.+\n(?:=+|-+) *\n)")
_PARAGRAPH_FOLLOWS = deferred(r"\s*+(?:[^\W\d].*+(?:\n|\Z))++(?:\Z|\n(?![-:~]|\s))")
_TERM = deferred(r"(?m)^[ \t]*+([^\s:].*+)\n++[ \t]*+[:~][ \t]")
_ROLE = deferred(r"\{[\w:+-]{1,60}\}`[^`]*+`")
# Python-Markdown takes a fence with other words after its language for text.
_ODD_FENCE = deferred(r"[`~]++[ \t]*+[\w#.+-]++[ \t]++[\w-]++(?:[ \t]|$)", re.MULTILINE)


class Zone(Enum):
    TEXT = auto()
    HEADING = auto()
    INDENTED = auto()  # code to CommonMark, but often the body of something to other parsers
    HIDDEN = auto()  # a fence's body, or a comment


class Names:
    """Told where the parser found headings, code and comments, it finds the rest by pattern."""

    def __init__(self, text: str, masked: str, dialect: Dialect, blocks: list[Element]) -> None:
        self._text, self._masked, self._dialect = text, masked, dialect
        self._starts = [0]
        self._zones = [(0, Zone.TEXT)]  # each with its end
        self._found: list[_Name] = []
        for name, start, end in blocks:
            if name == "Heading":
                self._zone(Zone.HEADING, start, end)
                self._parsed_heading(start, end)
            elif name == "HtmlBlock":
                if masked.startswith("<!--", start):
                    closing = masked.find("-->", start, end)
                    self._zone(Zone.HIDDEN, start, closing if closing >= 0 else end)
            elif name == "CodeBlock" or (_ODD_FENCE.match(masked, start) and not dialect.myst):
                self._zone(Zone.INDENTED, start, end)
            elif (body := text.find("\n", start, end)) >= 0:
                self._zone(Zone.HIDDEN, body, end)

    def _zone(self, zone: Zone, start: int, end: int) -> None:
        self._starts.append(start)
        self._zones.append((end, zone))

    def _parsed_heading(self, start: int, end: int) -> None:
        source = self._masked[start:end].rstrip()
        if "\n" not in source:
            marked = source.lstrip(" \t")
            level = len(marked) - len(marked.lstrip("#"))
            self._atx(start + len(source) - len(marked) + level, level, is_sure=True)
            return
        skipped = _BEFORE_A_TITLE.match(source) if self._dialect.myst else None
        first = skipped.end() if skipped else 0
        level = 1 if source.endswith("=") else 2
        self._heading(start + first, start + max(source.rfind("\n"), first), level, is_sure=True)

    def _atx(self, start: int, level: int, *, is_sure: bool) -> None:
        end = self._text.find("\n", start)
        line = self._text[start : end if end >= 0 else None].rstrip()
        bare = line.rstrip("#")
        if self._masked[start : start + len(line)].strip():  # not a comment's stand-in
            length = len(bare if bare[-1:] in " \t" else line)
            self._heading(start, start + length, level, is_sure=is_sure)

    def _heading(self, start: int, end: int, level: int, *, is_sure: bool) -> None:
        source = self._text[start:end]
        start, source = start + len(source) - len(source.lstrip()), source.strip()
        words = source.removesuffix(headings.attributes_of(source))
        is_masked = self._dialect.prepare and not self._masked.startswith(words, start)
        options = {"level": str(level)}
        if is_masked or "{{" in source or "{%" in source:
            options["computed"] = ""
        self._found.append((start, Kind.HEADING, source, is_sure, options))
        if self._dialect.myst and (roleless := _ROLE.sub("", source)) != source:
            self._found.append((start, Kind.HEADING, roleless, False, {"level": str(level)}))

    def _zone_at(self, offset: int) -> Zone:
        end, zone = self._zones[bisect_right(self._starts, offset) - 1]
        return zone if offset < end else Zone.TEXT

    def _shown(self, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
        matches = pattern.finditer(text)
        return (found for found in matches if self._zone_at(found.start() + 1) is not Zone.HIDDEN)

    def refs(self) -> list[Ref]:
        if self._dialect.syntax != "html":
            self._in_markdown()
        if "<" in self._text:
            self._in_html()
        if self._dialect.myst and ")=" in self._text:
            self._targets()
        if self._dialect.myst and ".glossary" in self._text:
            self._terms()
        positions = Positions(self._text)
        self._found.sort(key=lambda name: name[0])
        return [
            Ref(kind, name, *positions.at(at), certain=is_sure, options=options)
            for at, kind, name, is_sure, options in self._found
        ]

    def _in_markdown(self) -> None:
        for hashes in _HASHES.finditer("\n" + self._masked):
            if self._zone_at(hashes.start(1) - 1) in (Zone.TEXT, Zone.INDENTED):
                self._atx(hashes.end() - 1, len(hashes[1]), is_sure=False)
        kind = Kind.LABEL if self._dialect.myst else Kind.ANCHOR
        for found in self._shown(_ATTRIBUTES, self._text):
            if name := headings.own_id(found[0]):
                self._found.append((found.start(), kind, name, False, {}))
        for found in self._shown(_FOOTNOTE, self._text):
            self._found.append((found.start(), Kind.ANCHOR, f"fn:{found[1]}", True, {}))

    def _in_html(self) -> None:
        for found in self._shown(html.ID, self._text):
            self._found.append((found.start(), Kind.ANCHOR, found[found.lastindex or 1], True, {}))
        for found in self._shown(_HTML_HEADING, self._text):
            words, options = " ".join(found[2].split()), {"html": "", "level": found[1]}
            self._found.append((found.start(), Kind.HEADING, words, True, options))

    def _terms(self) -> None:
        """`{.glossary}` makes a glossary of the next definition list. Any list may be that one."""
        for found in self._shown(_TERM, self._text):
            term = directives.term(Ref(Kind.TEXT, found[1].rstrip(), 0, 0))
            self._found.append((found.start(1), Kind.TERM, term.target, False, term.options))

    def _targets(self) -> None:
        for found in self._shown(_TARGET, self._masked):
            is_sure = self._zone_at(found.start(1)) is not Zone.INDENTED
            options = UNTITLED if _PARAGRAPH_FOLLOWS.match(self._masked, found.end()) else {}
            options = TITLED_LABEL if _TITLE_FOLLOWS.match(self._masked, found.end()) else options
            self._found.append((found.start(1), Kind.LABEL, found[1], is_sure, options))
