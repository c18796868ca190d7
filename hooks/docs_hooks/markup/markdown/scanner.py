"""References in Markdown: CommonMark, MyST, and whatever a dialect's first pass makes of it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.markup import directives, html
from docs_hooks.markup.directives import Body
from docs_hooks.markup.markdown import masks, myst
from docs_hooks.markup.reference import (
    ANCHORS,
    CONTENTS,
    IMAGES,
    LINKS,
    NAMES,
    RAW_HTML,
    SLIPS,
    UNTITLED,
    Dialect,
    Kind,
    Positions,
    Ref,
    Spelling,
    check_depth,
    doubted,
    shifted,
)

if TYPE_CHECKING:
    from docs_hooks.markup.malformed import Form
    from docs_hooks.markup.markdown.prose import Prose

Event = tuple[Any, Any]
_DESTINATION = deferred(r"\s*+(?:<([^<>\n]*)>|(\S*))")
_DEFINITION_LABEL = deferred(r"(?:[^\]\\]|\\.)*+\]:", re.DOTALL)
_FENCE_NAME = deferred(r"[`~:]++[ \t]*+(?:\{([^\s{}]+)\}|(\S*))[ \t]*")
_ROLE = deferred(r"(?<!\\)\{([\w:]+)\}$")
_REMOTE = ("http://", "https://", "mailto:")


def scan(text: str, dialect: Dialect, wanted: int, depth: int = 0) -> list[Ref]:
    check_size(text)
    forms = _likely_slips(text) if wanted & SLIPS and dialect.syntax != "html" else []
    if not (forms or _words(dialect, wanted).search(text)):
        return []
    check_depth(depth)
    # Links may name the page's own anchors, and a second parse would cost more than they do.
    wanted |= ANCHORS if wanted & NAMES else 0
    return _Scanner(text, dialect, wanted, depth).scan(forms)


def _likely_slips(text: str) -> "list[Form]":
    from docs_hooks.markup import malformed
    from docs_hooks.markup.markdown.malformed_links import FORMS

    return malformed.likely(FORMS, text)


@cache
def _words(dialect: Dialect, wanted: int) -> re.Pattern[str]:
    """A pattern for the text that a wanted reference must hold."""
    words = []
    if dialect.myst or dialect.eval_rst:
        names = directives.name_pattern(wanted)
        words += [rf"\{{(?i:{names})\}}", r"eval[-_]rst", *map(re.escape, dialect.fences)]
    if wanted & IMAGES:
        words += [r"!\[", "<(?i:img|source)"]
    if wanted & LINKS or (wanted & CONTENTS and dialect.eval_rst):
        words += [
            r"\][(:][ \t]*+(?!https?://|#)",
            "<(?:[aA]\\s|project:|path:)",
            r"(?:doc|download)\}",
        ]
    if wanted & NAMES:
        words.append(r"\][(:]\s*+<?#")
    if wanted & NAMES and dialect.myst:
        words.append(r"(?:ref|any)\}|\)=|name:|\{(?:figure-md|[^{}\n#]{0,200}+#)")
    if wanted & ANCHORS:
        words.append(r"\S")
    if dialect.tags:
        words.append(dialect.tags)
    return re.compile("|".join(words) or "(?!)")


def as_commonmark(text: str, dialect: Dialect, *, is_page: bool = True) -> tuple[str, list[Ref]]:
    """The text with stand-ins for what is not CommonMark, and the references in those parts."""
    text = masks.without_front_matter(text) if is_page else text
    text, refs = dialect.prepare(text) if dialect.prepare else (text, [])
    if dialect.myst:
        text = masks.definitions_as_lists(text)
    if dialect.colon_fence:
        text = masks.colon_fences_as_code(text)
    if dialect.myst:
        text = masks.without_myst_comments(text)
    return well_formed(text), refs


def check_size(text: str) -> None:
    """The parser's time and memory go by the markup, so a long embedded image is cheap."""
    most = limits.MARKDOWN_MARKS
    counts = accumulate(map(text.count, "|\n*_`[]<>&\\$!"))
    if len(text) > most and any(count > most for count in counts):
        raise Unreadable(
            f"has more than the limit of {most:,} lines and marks of Markdown; split or exclude it"
        )


def events(text: str, *, math: bool = True) -> Iterator[Event]:
    """pyromark's events, with ranges in bytes."""
    import pyromark

    return pyromark.events_with_range(text, options=_options(math))


@cache
def _options(math: bool) -> Any:
    from pyromark import Options

    common = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES
    return common | Options.ENABLE_MATH if math else common


class Offsets:
    """Character offsets for byte offsets. Fast when asked in roughly ascending order."""

    def __init__(self, text: str) -> None:
        self._data = b"" if text.isascii() else text.encode()
        self._byte = self._character = 0

    def __call__(self, byte: int) -> int:
        if not self._data:
            return byte
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode())
        else:
            self._character -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._character


class _Scanner:
    def __init__(self, text: str, dialect: Dialect, wanted: int, depth: int) -> None:
        self._text, self._dialect, self._wanted, self._depth = text, dialect, wanted, depth
        self._masked, self._refs = as_commonmark(text, dialect, is_page=not depth)
        self._offset = Offsets(self._masked)
        self._positions = Positions(text)
        self._used_labels: dict[str, set[Kind]] = {}
        self._names = None
        if wanted & ANCHORS:
            from docs_hooks.markup.markdown.names import Names

            self._names = Names(text, self._masked, dialect)

    def scan(self, malformed_links: "list[Form]") -> list[Ref]:
        if self._dialect.syntax == "html":
            self._html(0, len(self._masked))
        elif malformed_links:
            from docs_hooks.markup.markdown.prose import Prose

            prose = Prose(self._text, self._masked, self._span)
            self._markdown(prose)
            self._refs += prose.slips(malformed_links)
            if not self._depth:  # a directive's body shares the definitions of its page
                self._refs = prose.without_tags(self._refs)
        else:
            self._markdown(None)
        return self._refs + self._names.refs() if self._names else self._refs

    def _markdown(self, prose: "Prose | None") -> None:
        stream = events(self._masked, math=self._dialect.math)
        links: list[tuple[Kind, Any]] = []
        previous: Any = None
        for event, span in prose.watching(stream) if prose else stream:
            if isinstance(event, str):
                pass
            elif "Start" in event:
                self._start(event["Start"], span, stream, links)
            elif event.get("End") in ("Link", "Image"):
                kind, link = links.pop()
                # What stands in an image's description is only alternative text.
                if not any(outer is Kind.INLINE_IMAGE for outer, _ in links):
                    self._link(kind, link, span, previous)
            elif "InlineHtml" in event:
                self._html(*self._span(span))
            elif "Code" in event and self._dialect.myst:
                self._role(*self._span(span))
            previous = span
        self._definitions()

    def _span(self, span: Any) -> tuple[int, int]:
        return self._offset(span["start"]), self._offset(span["end"])

    def _start(
        self, tag: Any, span: Any, stream: Iterator[Event], links: list[tuple[Kind, Any]]
    ) -> None:
        if tag == "HtmlBlock":
            self._html(*self._span(span))
            if self._names:
                self._names.html(*self._span(span))
        elif isinstance(tag, str):
            pass
        elif "Link" in tag:
            links.append((Kind.LINK, tag["Link"]))
        elif "Image" in tag:
            check_depth(len(links))
            links.append((Kind.INLINE_IMAGE, tag["Image"]))
        elif "CodeBlock" in tag:
            is_fenced = tag["CodeBlock"] != "Indented"
            if self._names:
                self._names.code(*self._span(span), is_fenced=is_fenced)
            if is_fenced:
                self._fence(self._offset(span["start"]), stream)
        elif self._names and "Heading" in tag:
            self._names.heading(*self._span(span))

    def _add(self, kind: Kind, target: str, start: int, end: int, spelling: Spelling) -> None:
        raw = self._text[start:end]
        if self._dialect.tags and "{" in raw:
            target = raw
        place = self._positions.at(start)
        self._refs.append(Ref(kind, target, *place, "" if "\n" in raw else raw, spelling))

    def _destination(self, kind: Kind, target: str, start: int, end: int) -> None:
        found = _DESTINATION.match(self._masked, start, end)
        assert found
        group = 1 if found[1] is not None else 2
        start, end = found.span(group)
        if found[group] == ">":  # a quotation's marker, with the address after it
            start = end = max(self._masked.find(target, end), end)
        elif found[group] == target:
            target = self._text[start:end]  # with its stray bytes
        self._add(kind, target, start, end, Spelling.URL_IN_QUOTES if group == 1 else Spelling.URL)

    def _link(self, kind: Kind, link: Any, span: Any, last_child: Any) -> None:
        target, form = link["dest_url"], link["link_type"]
        if not target.strip() or target.lstrip().startswith(_REMOTE) or form == "Email":
            return
        if target.lstrip().startswith("#"):
            if kind is not Kind.LINK or not self._wanted & NAMES:
                return
            kind = Kind.FRAGMENT
        start, end = self._span(span)
        if self._dialect.myst and re.match(r"\{[^{}]*\.external\b", self._text[end : end + 200]):
            return
        if form == "Autolink":
            self._add(kind, target, start + 1, end - 1, Spelling.URL)
        elif form == "Inline":
            text_end = start if last_child == span else self._offset(last_child["end"])
            self._destination(kind, target, self._masked.find("](", text_end) + 2, end - 1)
            if last_child == span:
                self._refs[-1] = self._refs[-1]._replace(options=UNTITLED)
        else:
            self._used_labels.setdefault(_label(link["id"]), set()).add(kind)

    def _definitions(self) -> None:
        if not self._used_labels:
            return
        import pyromark

        found = pyromark.reference_definitions(self._masked, options=_options(self._dialect.math))
        for label, definition in found.items():
            for kind in self._used_labels.get(_label(label), ()):
                start, end = self._span(definition["span"])
                if colon := _DEFINITION_LABEL.match(self._masked, start):
                    self._destination(kind, definition["dest"], colon.end(), end)

    def _html(self, start: int, end: int) -> None:
        is_raw = self._dialect.myst and not html.is_only_images(self._masked[start:end])
        for kind, first, last in html.addresses(self._masked, start, end):
            target = self._text[first:last]
            if "&" in target:
                from html import unescape

                target = unescape(target)
            is_quoted = self._masked[first - 1] in "\"'" and self._masked[last : last + 1] in "\"'"
            spelling = Spelling.URL_IN_QUOTES if is_quoted else Spelling.URL
            self._add(kind, target.strip(), first, last, spelling)
            if is_raw:
                self._refs[-1] = self._refs[-1]._replace(options=RAW_HTML)

    def _role(self, start: int, end: int) -> None:
        role = _ROLE.search(self._text, max(start - 13, 0), start)
        if role and (kind := directives.ROLES.get(role[1].lower())):
            code = self._text[start:end]
            content = code.strip("`")
            if found := directives.role_target(content):
                start += code.index(content) + found[0]
                target = re.sub(r"\n[ \t>]*+", " ", found[1])  # less a quotation's markers
                target = re.sub(r"\s+", " ", target)
                self._add(kind, target, start, start + len(found[1]), Spelling.AS_IS)
                options = directives.role_options(role[1].lower())
                self._refs[-1] = self._refs[-1]._replace(options=options)

    def _fence(self, start: int, stream: Iterator[Event]) -> None:
        opening = _FENCE_NAME.match(self._text, start)
        name = self._fence_name(opening) if opening else None
        pieces = []
        for event, span in stream:
            if "End" in event:
                break
            pieces.append(span)
        if not (opening and name):
            return
        line, column = self._positions.at(start)
        line_end = self._text.find("\n", start)
        lines = [self._text[opening.end() : line_end if line_end >= 0 else None]]
        margins = [column - 1 + opening.end() - start]
        is_line_start = True
        for first, last in map(self._span, pieces):
            for piece in re.finditer(r"[^\n]+\n?|\n", self._text[first:last]):
                if is_line_start:
                    lines.append("")
                    margins.append(self._positions.at(first + piece.start())[1] - 1)
                lines[-1] += piece[0].removesuffix("\n")
                is_line_start = piece[0].endswith("\n")
        self._refs += self._directive(myst.Fence(name, line, column, lines, margins))

    def _fence_name(self, opening: re.Match[str]) -> str | None:
        if self._dialect.eval_rst and opening[2] == "eval_rst":
            return "eval-rst"
        if not self._dialect.myst:
            return None
        if opening[1] or opening[2] in self._dialect.fences:
            return (opening[1] or opening[2]).lower()
        return "container" if opening[0].startswith(":") else None

    def _directive(self, fence: myst.Fence) -> list[Ref]:
        dialect, wanted = self._dialect, self._wanted
        if fence.name == "eval-rst":
            from docs_hooks.markup.rst import scanner as rst

            inner = rst.scan("\n".join(["", *fence.lines[1:]]), dialect, wanted)
            return shifted(inner, fence.line, fence.margins)
        directive, body = myst.split(fence)
        refs = [*directives.references(directive), *directives.labels(directive)]
        liveness = directives.body_of(fence.name, extended=dialect.extended)
        if liveness is not Body.INERT:
            inner = scan("\n".join(body), dialect, wanted, self._depth + 1)
            if fence.name == "figure-md":  # it reads <img> whatever the settings
                inner = [
                    r._replace(kind=Kind.IMAGE) if r.kind is Kind.HTML_IMAGE else r for r in inner
                ]
            refs += shifted(inner, fence.line, fence.margins)
        return doubted(refs) if liveness is Body.DOUBTFUL else refs


def _label(text: str) -> str:
    return " ".join(text.casefold().split())
