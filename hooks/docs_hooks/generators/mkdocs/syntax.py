"""Python-Markdown and its extensions, made readable for a CommonMark parser."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs import objects, tags
from docs_hooks.markup.markdown import masks
from docs_hooks.markup.reference import Dialect, Kind, Positions, Ref

Spans = list[tuple[int, int]]
_FENCE = deferred(r"(?m)^[ \t>]*+(?:[-*+] ++|\d{1,9}\. ++)?(`{3,}+|~{3,}+)(.*)")
# After a fence may come a language and options, or attributes in braces.
_FENCE_INFO = deferred(
    r"""\s*+(?:\.?[\w#.+-]*+\s*+)(?:\{.*\}|(?:[\w-]++=(?:"[^"]*+"|'[^']*+')\s*+)*+)\s*+"""
)
_ADDRESS_WITH_BLANKS = deferred(
    r"""(\]\([ \t]*+)((?!<)[^\s()"']++(?:[ \t]++[^\s()"']++)++)(?=[ \t]*+[)"'])"""
)
_MATHS = (r"(?<!\\)\\\[", r"\\\]"), (r"(?<!\\)\\\(", r"\\\)"), (r"\\begin\{", r"\\end\{")
_BLOCK_END = deferred(
    r"</(?:div|p|table|details|figure|center|ul|ol|h\d|section|iframe|video)>(?=[ \t]*+\n[#!\[\w])"
)
_META_DATA = deferred(r"(?: {0,3}[\w-]++:.*+\n?(?:(?: {4}|\t)[ \t]*+\S.*+\n?)*+)++", re.ASCII)
_LONE_INLINE_TAG = deferred(r"(?m)^([ \t]*+)<(?=(?:br ?/?|/(?:a|span|br))>[ \t]*+$)")


class Jinja(NamedTuple):
    """The delimiters of the macros plugin."""

    block_start: str = "{%"
    block_end: str = "%}"
    comment_start: str = "{#"
    comment_end: str = "#}"
    variable_start: str = "{{"

    def _block(self, words: str) -> str:
        return rf"{re.escape(self.block_start)}[-+]?\s*+(?:{words})\b"

    def raw_parts(self, text: str) -> Spans:
        return list(tags.between(text, self._block("raw"), self._block("endraw")))

    def comments(self, text: str) -> Spans:
        text = _overwritten(text, self.raw_parts(text))
        return list(tags.between(text, re.escape(self.comment_start), re.escape(self.comment_end)))

    def branches(self, text: str) -> Spans:
        """The ranges of lines that the build may drop."""
        spans, depth, start = [], 0, 0
        positions = Positions(text)
        for tag in re.finditer(self._block("(end)?(?:if|for|macro)"), text):
            line = positions.at(tag.start())[0]
            start = start if depth else line
            depth = max(depth + (-1 if tag[1] else 1), 0)
            if not depth:
                spans.append((start, line + 1))
        return spans


class Syntax(NamedTuple):
    """What a site adds to Markdown. It is the first pass of its dialect."""

    snippets: bool = False
    bangs: bool = False
    code_links: bool = False
    include_marks: tuple[str, ...] = ()  # include-markdown's opening and closing tag
    include_names: tuple[str, ...] = ()  # what it calls each of `tags.PLUGINS`
    jinja: Jinja | None = None
    maths: bool = False
    meta_data: bool = False  # whether `Key: value` lines at the top are settings, and no text
    autorefs: bool = False
    python_objects: bool = False  # whether mkdocstrings renders any
    takes_whole_files: bool = False  # Zensical ignores the options of include-markdown's tags

    @property
    def triggers(self) -> list[str]:
        """Some text that each include holds."""
        words = ["8<-" * self.snippets, "{!" * self.bangs, "codeinclude" * self.code_links]
        words += [*self.include_marks[:1], self.jinja.block_start if self.jinja else ""]
        return list(filter(None, words))

    @property
    def dialect(self) -> Dialect:
        return _dialect(self)

    def __call__(self, text: str) -> tuple[str, list[Ref]]:
        if block := self.meta_data and _META_DATA.match(text):
            text = _overwritten(text, [block.span()])
        found, branches = self._tags(text), self.jinja.branches(text) if self.jinja else []
        refs = _references(text, found, branches) if found else []
        for first, end in branches:
            refs.append(Ref(Kind.TAG, "", first, 1, options={"lines": str(end - first)}))
        text = _overwritten(text, sorted((tag.start, tag.end) for tag in found))
        if self.jinja:
            text = _overwritten(text, self.jinja.comments(text))
        if self.autorefs:
            prose = _overwritten(text, fences(text))
            names = objects.references(_overwritten(prose, tags.between(prose, "<!--", "-->")))
            refs += (ref for ref in names if self.python_objects or ref.kind is not Kind.OBJECT)
        return _as_commonmark(text, has_maths=self.maths), refs

    def _tags(self, text: str) -> list[tags.Tag]:
        """Plugins run before extensions, and each sees only what the last has left."""
        if not any(word in text for word in self.triggers):
            return []
        found: list[tags.Tag] = []
        if self.include_marks:
            opening, closing = self.include_marks
            found += tags.includes(text, opening, closing, self.include_names)
            if self.takes_whole_files:
                found = [tag._replace(name=tags.INCLUDE, options={}, selectors={}) for tag in found]
            text = _overwritten(text, [(tag.start, tag.end) for tag in found])
        if jinja := self.jinja:
            text = _overwritten(text, jinja.comments(text))
            live = _overwritten(text, jinja.raw_parts(text))
            found += tags.macros(live, jinja.block_start, jinja.block_end)
        found += tags.code_links(text) if self.code_links else ()
        found += tags.snippets(text) if self.snippets else ()
        found += tags.bangs(text) if self.bangs else ()
        return sorted(found, key=lambda tag: tag.start)


def _references(text: str, found: list[tags.Tag], branches: Spans) -> list[Ref]:
    code = fences(text)
    comments = list(tags.between(_overwritten(text, code), "<!--", "-->"))
    positions, refs = Positions(text), []
    for tag in found:
        is_inert = covers(code, tag.start) or covers(comments, tag.start)
        kind = Kind.LITERAL_INCLUDE if is_inert or tag.name == tags.CODE else Kind.INCLUDE
        ref = tag.path.ref(kind, *positions.at(tag.path.start), text)
        selectors = [
            span.ref(Kind.TEXT, *positions.at(span.start), text)._replace(options={"of": key})
            for key, span in tag.selectors.items()
        ]
        options, certain = {**tag.options, "tag": tag.name}, not covers(branches, ref.line)
        refs.append(ref._replace(options=options, entries=selectors, certain=certain))
    return refs


def with_branches_uncertain(refs: list[Ref]) -> list[Ref]:
    """The first pass marks each of a template's conditions and loops, which may drop their text."""
    spans = [(r.line, r.line + int(r.options["lines"])) for r in refs if r.kind is Kind.TAG]
    rest = (ref for ref in refs if ref.kind is not Kind.TAG)
    return [ref._replace(certain=False) if covers(spans, ref.line) else ref for ref in rest]


@cache
def _dialect(syntax: Syntax) -> Dialect:
    return Dialect(
        "markdown",
        math=syntax.maths,
        allows_blanks=True,
        prepare=syntax,  # type: ignore[arg-type]  # mypy overlooks a NamedTuple's __call__
        tags="|".join(map(re.escape, syntax.triggers)),
        shares_definitions=bool(syntax.triggers),
    )


def syntax_of(dialect: Dialect) -> Syntax:
    """The one that a dialect was made from; a notebook's has no extensions."""
    return dialect.prepare if isinstance(dialect.prepare, Syntax) else Syntax()


def covers(spans: Spans, offset: int) -> bool:
    index = bisect_right(spans, offset, key=lambda span: span[0])
    return index > 0 and offset < spans[index - 1][1]


def _fences(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each opening line, and where its body ends. Only the very same fence closes one."""
    opener = None
    for line in _FENCE.finditer(text) if "```" in text or "~~~" in text else ():
        if opener is None:
            opener = None if line[1] in line[2] else line
        elif line[1] == opener[1] and not line[2].strip():
            yield opener, line.start()
            opener = None


def fences(text: str) -> Spans:
    return [(opener.end(), end) for opener, end in _fences(text)]


def has_odd_fence(text: str) -> bool:
    """Whether it has a fence that Python-Markdown takes for text, which shifts all that follow."""
    lines = [line for line in _FENCE.finditer(text) if line[1] not in line[2]]
    is_unclosed = bool(lines) and lines[-1].start() > max(fences(text), default=(0, -1))[1]
    return is_unclosed or not all(_FENCE_INFO.fullmatch(opener[2]) for opener, _ in _fences(text))


def _overwritten(text: str, spans: Iterable[tuple[int, int]], *, is_gentle: bool = False) -> str:
    """The text with blanks in those places, or with only what could start a link changed."""
    pieces: list[str] = []
    done = 0
    for start, end in spans:
        part = text[max(start, done) : end]
        new = part.replace("[", "x").replace("<", "x") if is_gentle else masks.blanked(part)
        pieces += text[done:start], new
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _as_commonmark(text: str, *, has_maths: bool) -> str:
    # A fence may be indented further than CommonMark allows.
    text = _overwritten(text, fences(text), is_gentle=True)
    for opening, closing in _MATHS if has_maths and "\\" in text else ():
        spans = tags.between(text, opening, rf"{closing}|\n[ \t]*+\n")
        closed = [(start + 2, end) for start, end in spans if text[end - 1] != "\n"]
        text = _overwritten(text, closed, is_gentle=True)
    text = masks.without_markdown_wrappers(text)
    # `!!! note` and `=== "Tab"` become list items, whose bodies are indented alike.
    text = re.sub(r"(?m)^([ \t]*+)(?:!!!|\?\?\?|===)(?: (?=\S)|[+!](?= )).", r"\1-   x", text)
    # A fence's title may hold backticks, which in CommonMark would make it a code span.
    titled = r'(?m)^([ \t]*+`{3,}+[^`"\n]*+")(.*)'
    text = re.sub(titled, lambda fence: fence[1] + fence[2].replace("`", "x"), text)
    text = _ADDRESS_WITH_BLANKS.sub(lambda link: link[1] + re.sub(r"\s", "+", link[2]), text)
    if "<" in text:
        # HTML ends with its closing tag, not at the next blank line.
        text = _BLOCK_END.sub(lambda tag: "\n".ljust(len(tag[0])), text)
        text = _LONE_INLINE_TAG.sub(r"\1x", text)
    return masks.definitions_as_lists(text)
