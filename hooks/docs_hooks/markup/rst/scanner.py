"""A block scanner that finds the live references in reStructuredText.

It follows docutils' block grammar far enough to tell live markup from comments, literal blocks
and prose, and it enters only the blocks that hold a word of interest.
"""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby

from docs_hooks.base.regex import deferred
from docs_hooks.markup import code_names, directives
from docs_hooks.markup.directives import Body, Directive
from docs_hooks.markup.reference import (
    REMOTE,
    Depth,
    Dialect,
    Kind,
    Ref,
    Spelling,
    check_depth,
    uncertain,
)
from docs_hooks.markup.rst import directive as rst_directive
from docs_hooks.markup.rst import inline, labels, tables
from docs_hooks.markup.rst.block import Block
from docs_hooks.markup.rst.directive import DIRECTIVE, FIELD

_COUNTER = r"(?:\d+|[a-zA-Z#]|[ivxlcdm]+|[IVXLCDM]+)"
_BULLET = deferred("[-+*\u2022\u2023\u2043](?: +|$)")
_ENUMERATOR = deferred(rf"(?:{_COUNTER}[.)]|\({_COUNTER}\))(?: +|$)")
_OPTION = r"(?:(?:--|/)\w[\w-]*+|[-+]\w)(?:[ =]?(?:[a-zA-Z][\w-]*+|<[^<>]+>))?"
_OPTION_ITEM = deferred(rf"{_OPTION}(?:, {_OPTION})*+(?:  +|$)")
_FOOTNOTE = deferred(r"\.\. +\[(?:\*|#|#?([\w.+:-]+))\](?: +|$)")
_LINK_TARGET = deferred(r"(?:\.\. +_(?:`[^`]+`|[^:`]+) ?:|__) +(\S*[^\s_])$")
_ATTRIBUTION = deferred("(?:---?(?!-)|\u2014) *(?=[^ ])")
_PUNCTUATION = frozenset("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")

# Patterns for the text that a reference must hold. Each starts with a literal, to be found fast.
_NOT_REMOTE = "(?!https?://)"
_NAMED = r"(?:\|[^|\n]{1,200}\|[ \t]++)?([\w-]++(?::\w++)?)[ \t]?::"
_EXPLICIT = {
    Depth.FILES: deferred(rf"\.\.[ \t]++(?:_[^\n]{{0,300}}?:[ \t]++{_NOT_REMOTE}\S|{_NAMED})"),
    Depth.ALL: deferred(rf"\.\.[ \t]++(?:[_\[]|{_NAMED})"),
}
_ANONYMOUS = rf"_[ \t]++(?<![^\s|]__[ \t]){_NOT_REMOTE}"
_HYPERLINK = deferred(rf"<{_NOT_REMOTE}[^<>]*+>`_")
_ROLES = "|".join(["doc|download|ref|numref|any|term|file|name|figname", *code_names.ROLES])
_WORDS = {
    Depth.FILES: (_HYPERLINK, deferred(":(?i:doc|download):"), deferred(f"_{_ANONYMOUS}")),
    Depth.ALL: (
        _HYPERLINK,
        deferred(rf":(?=\w++:)(?i:{_ROLES}):"),
        deferred(rf"_(?:{_ANONYMOUS}|`(?!`))"),
        deferred(r"``[\w.@+-]*+/"),
        deferred(r"\n[ \t]*+([!-/:-@\[-`{-~])\1*+[ \t]*+(?![^\n])"),  # an underline
    ),
}


def scan(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    spaced = text.replace("\f", " ").replace("\v", " ")  # as docutils reads it
    offsets = [found.start() for word in _WORDS[depth] for found in word.finditer(spaced)]
    offsets += _explicit_markup(spaced, depth)
    clues: list[int] = []
    if depth is Depth.ALL:
        from docs_hooks.markup.rst import prose  # the core hooks do not need it

        clues += prose.clues_in(text)
    if not (offsets or clues):
        return []
    borders = [found.start() for found in re.finditer(r"=[ \t]++=", text)]
    lines = (_line_indexes(text, it) for it in (offsets, clues, borders))
    scanner = _Scanner(dialect, depth, *lines)
    scanner.body(Block.of(text), 0)
    return scanner.refs


def _explicit_markup(text: str, depth: Depth) -> list[int]:
    """Where the targets and the directives of interest stand."""
    found = [(it.start(), (it[1] or "").lower()) for it in _EXPLICIT[depth].finditer(text)]
    names = {name for _, name in found}
    wanted = {"", *filter(directives.names_files, names)}
    if depth is Depth.ALL:
        wanted |= {"glossary", *names.intersection(code_names.DIRECTIVES)}
    elif any(name.startswith("auto") for name in wanted):  # they start from the current module
        wanted.update(directives.MODULE_SETTERS)
    return [offset for offset, name in found if name in wanted]


def _line_indexes(text: str, offsets: Iterable[int]) -> list[int]:
    indexes, index, previous = [], 0, 0
    for offset in sorted(offsets):
        index += text.count("\n", previous, offset)
        previous = offset
        indexes.append(index)
    return indexes


def _has_any(numbers: list[int], start: int, end: int) -> bool:
    index = bisect_left(numbers, start)
    return index < len(numbers) and numbers[index] < end


def _is_adornment(line: str) -> bool:
    return line[:1] in _PUNCTUATION and not line.strip(line[0])


def is_explicit(line: str) -> bool:
    """Whether the line opens a directive, comment, label, footnote or substitution."""
    return line in ("..", "__") or line.startswith((".. ", "__ "))


def explicit_end(block: Block, start: int) -> int:
    lines = block.lines
    if lines[start] == ".." and lines[start + 1 : start + 2] == [""]:
        return start + 1  # an empty comment holds nothing
    end = block.indented_end(start + 1)
    if lines[start].startswith("__") or lines[start][2:].lstrip().startswith("_"):
        return next((index for index in range(start, end) if not lines[index]), end)
    return end


class _Scanner:
    """Each method that reads a construct at `start` returns the index of the line after it."""

    def __init__(
        self, dialect: Dialect, depth: Depth, words: list[int], clues: list[int], borders: list[int]
    ) -> None:
        """The lines with a word of interest, a clue to a malformed link, or a table's border."""
        self.refs: list[Ref] = []
        self._dialect, self._depth = dialect, depth
        self._words, self._clues = words, clues
        self._hits = [*sorted(words + clues), sys.maxsize]
        # A simple table may hold blank lines, so skipping ahead must not land inside one.
        self._stops = sorted(self._hits + borders)

    def _has_hit(self, block: Block, start: int, end: int) -> bool:
        return self._hits[bisect_left(self._hits, block.top + start)] < block.top + end

    def body(self, block: Block, nesting: int) -> None:
        check_depth(nesting)
        lines, index, stop = block.lines, 0, -1
        while self._has_hit(block, index, len(lines)):
            if index > stop:
                stop = self._stops[bisect_left(self._stops, block.top + index)] - block.top
                index = _fresh_start(lines, index, stop)
            index = self._construct(block, index, nesting) if lines[index] else index + 1

    def _nested(
        self,
        block: Block,
        start: int,
        end: int,
        nesting: int,
        first: int | None = None,
        rest: int | None = None,
    ) -> int:
        if self._has_hit(block, start, end):
            self.body(block.inner(start, end, first, rest), nesting + 1)
        return end

    def _inline(self, block: Block, start: int, end: int, *, rigid: bool = False) -> int:
        first, last = block.top + start, block.top + end
        if _has_any(self._words, first, last):
            self.refs += inline.references(block.part(start, end, rigid=rigid))
        if self._clues and _has_any(self._clues, first, last):
            self._malformed_links(block.part(start, end, rigid=rigid))
        return end

    def _malformed_links(self, paragraph: Block, *, is_target: bool = False) -> None:
        from docs_hooks.markup.rst import prose  # the core hooks do not need it

        self.refs += prose.malformed_links_in(paragraph, is_target=is_target)

    def _title(self, block: Block, index: int) -> int:
        if self._has_hit(block, index, index + 1):
            title = block.text_at(index, 0, block.lines[index].strip())
            options = (
                {"syntax": "rst", "computed": ""} if "|" in title.target else {"syntax": "rst"}
            )
            self.refs.append(title.of_kind(Kind.HEADING, options))
        return self._inline(block, index, index + 1, rigid=True) + 1

    def _construct(self, block: Block, start: int, nesting: int) -> int:
        line = block.lines[start]
        if line[0] == " ":
            return self._indented(block, start, nesting)
        if is_explicit(line):
            return self._explicit(block, start, nesting)
        if marker := _BULLET.match(line) or _enumerator(block.lines, start):
            rest = marker.end() if marker.end() < len(line) else None
            end = block.indented_end(start + 1, rest or 1)
            return self._nested(block, start, end, nesting, marker.end(), rest)
        if line[0] in _PUNCTUATION:
            return self._punctuated(block, start, nesting)
        return self._text(block, start, nesting)

    def _indented(self, block: Block, start: int, nesting: int) -> int:
        end = block.indented_end(start)
        if self._has_hit(block, start, end):
            self._quote(block.inner(start, end), nesting + 1)
        return end

    def _quote(self, quote: Block, nesting: int) -> None:
        done = 0
        for start, end, dash_width in _attributions(quote.lines):
            self.body(quote.part(done, start), nesting)
            self._inline(quote.inner(start, end, dash_width), 0, end - start)
            done = end
        self.body(quote.part(done, len(quote.lines)), nesting)

    def _punctuated(self, block: Block, start: int, nesting: int) -> int:
        line = block.lines[start]
        if marker := FIELD.match(line) or _OPTION_ITEM.match(line):
            end = block.indented_end(start + 1)
            if line[0] == ":" or marker.end() < len(line) or any(block.lines[start + 1 : end]):
                return self._nested(block, start, end, nesting, marker.end())
        if line == ">>>" or line.startswith(">>> "):
            return block.blank_from(start)
        if line == "|" or line.startswith("| "):
            end = start + 1
            while end < len(block.lines) and block.lines[end].startswith(" "):
                end += 1
            return self._inline(block, start, end)
        if tables.GRID_BORDER.match(line):
            return self._table(block, start, tables.grid_end(block, start), nesting)
        if tables.SIMPLE_BORDER.match(line):
            return self._table(block, start, tables.simple_end(block, start), nesting)
        if _is_adornment(line):
            title, underline, *_ = *block.lines[start + 1 : start + 3], "", ""
            if title and underline == line and (len(line) >= 4 or len(title) <= len(line)):
                return self._title(block, start + 1)
            if len(line) >= 4:
                return start + 1
        return self._text(block, start, nesting)

    def _table(self, block: Block, start: int, end: int, nesting: int) -> int:
        if self._has_hit(block, start, end):
            for cell in tables.cells(block.part(start, end)):
                self.body(cell, nesting + 1)
        return end

    def _text(self, block: Block, start: int, nesting: int) -> int:
        lines, end = block.lines, start + 1
        second = lines[end] if end < len(lines) else ""
        if second.startswith(" "):  # a term and its definition
            self._inline(block, start, end)
            return self._nested(block, end, block.indented_end(end), nesting)
        if _is_adornment(second) and len(second) >= min(4, len(lines[start])):
            return self._title(block, start)
        while end < len(lines) and lines[end] and lines[end][0] != " ":
            end += 1
        self._inline(block, start, end)
        opens_literal = lines[end - 1].endswith("::") and not lines[end - 1].endswith("\\::")
        return _literal_end(block, end) if opens_literal else end

    def _explicit(self, block: Block, start: int, nesting: int) -> int:
        line, end = block.lines[start], explicit_end(block, start)
        if not self._has_hit(block, start, end):
            return end
        if match := DIRECTIVE.match(line):
            self._directive(rst_directive.split(block, start, end, match), nesting)
        elif match := _FOOTNOTE.match(line):
            if match[1] and not match[1].isdigit():  # a citation, or a footnote with a name
                name = block.text_at(start, match.start(1), match[1])
                kind = Kind.ANCHOR if "#" in match[0] else Kind.LABEL
                self.refs.append(name._replace(kind=kind, certain=kind is Kind.ANCHOR))
            self._nested(block, start, end, nesting, match.end())
        elif label := labels.label(block, start, end):
            self.refs.append(label)
        elif (match := _LINK_TARGET.match(line)) and not any(block.lines[start + 1 : end]):
            address = block.text_at(start, match.start(1), match[1])
            if not address.target.startswith(REMOTE):
                self.refs.append(address._replace(kind=Kind.HYPERLINK, spelling=Spelling.URL))
            if _has_any(self._clues, block.top + start, block.top + start + 1):
                self._malformed_links(block.part(start, start + 1), is_target=True)
        return end

    def _directive(self, parts: rst_directive.Parts, nesting: int) -> None:
        directive, head, fields, body, fault = parts
        name = directive.name
        if fault and name == "toctree":
            self.refs.append(directive.whole(Kind.VOID_TOCTREE, fault))
        if fault and directives.is_known(name):
            return
        self.refs += directives.references(directive)
        if self._depth is Depth.ALL:
            self.refs += directives.names(directive)
        if name in directives.TITLED:
            self._inline(head, 0, len(head.lines))
        elif name in directives.CAPTIONED and "caption" in directive.options:
            caption = rst_directive.value_of(fields, "caption")
            self._inline(caption, 0, len(caption.lines))
        liveness = directives.body_of(name, extended=self._dialect.extended)
        first = len(self.refs)
        if liveness is not Body.INERT:
            self._content(directive, body, nesting)
            inner = code_names.inside(directive, self.refs[first:])
            self.refs[first:] = uncertain(inner) if liveness is Body.UNSURE else inner

    def _content(self, directive: Directive, body: Block, nesting: int) -> None:
        name = directive.name
        if name in directives.ROLES_ONLY:
            self._inline(body, 0, len(body.lines))
        elif name == "csv-table":
            if not {"delim", "quote", "escape"} & directive.options.keys():
                for cell in tables.csv_cells(body):
                    self.body(cell, nesting + 1)
        elif name in directives.QUOTES:
            self._quote(body, nesting + 1)
        else:
            self.body(body, nesting + 1)


def _fresh_start(lines: list[str], start: int, stop: int) -> int:
    """The last line up to `stop` that opens a construct whatever stands before it."""
    for index in range(stop, start, -1):
        if lines[index] and lines[index][0] != " " and not lines[index - 1]:
            before = index - 1
            while before > start and not lines[before]:
                before -= 1
            if not lines[before].endswith("::"):
                return index
    return start


def _attributions(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """The start, end and dash width of each `-- Author` that closes a part of a block quote."""
    start, follows_content = 0, False
    for is_text, group in groupby(lines, bool):
        run = list(group)
        if is_text:
            dash = _ATTRIBUTION.match(run[0]) if follows_content else None
            follows_content = True
            if dash and len({len(line) - len(line.lstrip()) for line in run[1:]}) < 2:
                yield start, start + len(run), dash.end()
                follows_content = False
        start += len(run)


def _enumerator(lines: list[str], start: int) -> re.Match[str] | None:
    """The item's counter, unless the next line shows that this is prose, as in `A. Smith`."""
    marker = _ENUMERATOR.match(lines[start])
    following = lines[start + 1] if marker and start + 1 < len(lines) else ""
    return marker if following[:1] in ("", " ") or _ENUMERATOR.match(following) else None


def _literal_end(block: Block, start: int) -> int:
    lines, end = block.lines, block.indented_end(start)
    if end < len(lines) and not any(lines[start:end]) and lines[end][0] in _PUNCTUATION:
        quote = lines[end][0]
        while end < len(lines) and lines[end].startswith(quote):
            end += 1
    return end
