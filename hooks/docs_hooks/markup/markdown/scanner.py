"""References in Markdown: CommonMark, MyST, and whatever a dialect's first pass makes of it."""

import re
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import Any

import pyromark

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.markup import code_names, directives, html
from docs_hooks.markup.directives import Body
from docs_hooks.markup.markdown import definitions, masks, myst
from docs_hooks.markup.reference import (
    RAW_HTML,
    REMOTE,
    UNTITLED,
    Depth,
    Dialect,
    Kind,
    Positions,
    Ref,
    Spelling,
    check_depth,
    shifted,
    uncertain,
)

Event = tuple[Any, Any]
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
_DESTINATION = deferred(r"\s*+(?:<([^<>\n]*)>|(\S*))")
_DEFINITION_LABEL = deferred(r"(?:[^\]\\]|\\.)*+\]:", re.DOTALL)
_FENCE_NAME = deferred(r"[`~:]++[ \t]*+(?:\{([^\s{}]+)\}|(\S*))[ \t]*")
_IN_BRACES = deferred(r"\{([^\s{}]++)\}")
_ROLE = deferred(r"(?<!\\)\{([\w:+.-]++)\}$")
_FILE_IN_FENCE = deferred(
    rf"""(?m)^{masks.MARGIN}[`~]{{3}}.{{0,200}}?[ \t]file=(["']?)([^\s"']++)\1"""
)


def scan(text: str, dialect: Dialect, depth: Depth, nesting: int = 0) -> list[Ref]:
    check_size(text)
    if not (text.strip() if depth is Depth.ALL else _may_name_a_file(text, dialect)):
        return []
    check_depth(nesting)
    return _Scanner(text, dialect, depth, nesting).scan()


def _may_name_a_file(text: str, dialect: Dialect) -> bool:
    """Each pattern starts with a literal, to be found fast."""
    words = [r"\][(:][ \t]*+(?!https?://|#)", r"<(?i:img|source|a\s|(?!https?://)[\w+.-]++:)"]
    if dialect.myst or dialect.eval_rst:
        if any(directives.names_files(name.lower()) for name in _IN_BRACES.findall(text)):
            return True
        words += [r"\{(?i:(?:std:)?doc|download)\}", "eval[-_]rst", *map(re.escape, dialect.fences)]
    words += [r"\](?!\([^\s()]*+\))"] if dialect.shares_definitions else []
    return any(word and re.search(word, text) for word in (*words, dialect.tags))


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


def events(text: str, *, math: bool = True, on_undefined: Any = None) -> Iterator[Event]:
    """pyromark's events, with ranges in bytes."""
    options = _OPTIONS | pyromark.Options.ENABLE_MATH if math else _OPTIONS
    return pyromark.events_with_range(text, options=options, broken_link_callback=on_undefined)


def elements(text: str) -> list[tuple[str, int, int]]:
    """The code and the HTML in CommonMark text, each with its offsets."""
    scanner = _Scanner(text, Dialect("markdown", math=False), Depth.FILES, nesting=1)
    scanner.scan()
    return scanner.found(("Code", "CodeBlock", "Fence", "HtmlBlock", "InlineHtml"))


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
    def __init__(self, text: str, dialect: Dialect, depth: Depth, nesting: int) -> None:
        self._text, self._dialect, self._depth, self._nesting = text, dialect, depth, nesting
        self._masked, self._refs = as_commonmark(text, dialect, is_page=not nesting)
        self._offset = Offsets(self._masked)
        self._positions = Positions(text)
        self._used_labels: dict[str, dict[Kind, None]] = {}
        self._undefined: dict[tuple[str, bool], int] = {}  # where each is first used
        self._elements: list[tuple[str, int, int]] = []  # in bytes, as events count
        self._has_roles = dialect.myst and "}`" in text
        self._has_references = False  # whether some `[text][name]` or `[name]` resolves

    def scan(self) -> list[Ref]:
        if self._dialect.syntax == "html":
            self._html(0, len(self._masked))
        else:
            self._markdown()
            self._definitions()
        if self._depth is Depth.FILES:
            return self._refs
        from docs_hooks.markup.markdown import names, prose  # the core hooks need neither

        # In the text as written, since a generator's first pass may blank whole fences.
        has_files = "file=" in self._text and not self._nesting
        for file in _FILE_IN_FENCE.finditer(self._text) if has_files else ():
            place = self._positions.at(file.start(2))
            self._refs.append(Ref(Kind.PATH, file[2], *place, file[2], options={"form": "fence"}))
        own = names.Names(self._text, self._masked, self._dialect, self.found(names.BLOCKS))
        if self._dialect.syntax != "html" and (forms := prose.likely_forms(self._text)):
            text = prose.Prose(self._text, self._masked, self.found(prose.PLACES))
            self._refs += text.malformed_links(forms)
            if not (self._nesting or self._has_references):  # a directive shares its page's
                self._refs = text.without_tags(self._refs)
        return self._refs + own.refs()

    def found(self, names: Container[str]) -> list[tuple[str, int, int]]:
        at = self._offset
        return [(name, at(start), at(end)) for name, start, end in self._elements if name in names]

    def _markdown(self) -> None:
        on_undefined = self._link_name if self._dialect.shares_definitions else None
        stream = events(self._masked, math=self._dialect.math, on_undefined=on_undefined)
        links: list[tuple[Kind, Any]] = []
        previous: Any = None
        for event, span in stream:
            if type(event) is str or "Text" in event:
                pass
            elif "End" in event:
                if links and event["End"] in ("Link", "Image"):
                    kind, link = links.pop()
                    # What stands in an image's description is only alternative text.
                    if not any(outer is Kind.INLINE_IMAGE for outer, _ in links):
                        self._link(kind, link, span, previous)
            elif "Start" not in event:
                self._leaf(event, span, is_in_link=bool(links))
            elif type(tag := event["Start"]) is not str:
                self._start(tag, span, stream, links)
            elif tag == "HtmlBlock":
                self._leaf({tag: ""}, span, is_in_link=False)
            previous = span

    def _span(self, span: Any) -> tuple[int, int]:
        return self._offset(span["start"]), self._offset(span["end"])

    def _leaf(self, event: Any, span: Any, *, is_in_link: bool) -> None:
        (name,) = event
        if name == "Code":
            if self._has_roles or ("/" in event[name] and self._depth is Depth.ALL):
                self._code(*self._span(span), is_in_link=is_in_link)
        elif name in ("InlineHtml", "HtmlBlock"):
            self._html(*self._span(span))
        self._elements.append((name, span["start"], span["end"]))

    def _start(
        self, tag: Any, span: Any, stream: Iterator[Event], links: list[tuple[Kind, Any]]
    ) -> None:
        (name,) = tag
        if name in ("Link", "Image"):
            check_depth(len(links))
            links.append((Kind.LINK if name == "Link" else Kind.INLINE_IMAGE, tag[name]))
            self._has_references |= bool(tag[name]["id"])
        elif name == "CodeBlock" and tag[name] != "Indented":
            name = "Fence"
            self._fence(self._offset(span["start"]), stream)
        self._elements.append((name, span["start"], span["end"]))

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
        if not target.strip() or target.lstrip().startswith(REMOTE) or form == "Email":
            return
        if target.lstrip().startswith("#"):
            if kind is not Kind.LINK or self._depth is Depth.FILES:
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
            self._used_labels.setdefault(definitions.normalised(link["id"]), {})[kind] = None

    def _link_name(self, link: Any) -> None:
        start = self._offset(link["span"]["start"])
        self._undefined.setdefault((link["reference"], self._masked[start] == "!"), start)

    def _definitions(self) -> None:
        for (written, is_image), start in self._undefined.items():
            label, options = definitions.normalised(written), {"image": ""} if is_image else {}
            self._refs.append(
                Ref(Kind.LINK_NAME, label, *self._positions.at(start), options=options)
            )
        is_shared = self._dialect.shares_definitions and "]:" in self._masked
        if not (self._used_labels or is_shared):
            return
        found = pyromark.reference_definitions(self._masked, options=_OPTIONS)
        # They come in no order, and a text's references must be the same each time.
        for written, definition in sorted(found.items(), key=lambda it: it[1]["span"]["start"]):
            label, target = definitions.normalised(written), definition["dest"]
            start, end = self._span(definition["span"])
            if not (colon := _DEFINITION_LABEL.match(self._masked, start)):
                continue
            for kind in self._used_labels.get(label, ()):
                self._destination(kind, target, colon.end(), end)
            is_local = target.strip() and not target.startswith((*REMOTE, "#"))
            if is_shared and is_local and label not in self._used_labels:
                self._destination(Kind.LINK_DEFINITION, target, colon.end(), end)
                self._refs[-1] = self._refs[-1]._replace(options={"label": label})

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

    def _code(self, start: int, end: int, *, is_in_link: bool) -> None:
        code = self._text[start:end]
        content = code.strip("`")

        def place(offset: int, written: str) -> Ref:
            target = re.sub(r"\s+", " ", re.sub(r"\n[ \t>]*+", " ", written))  # less any `>`
            target = written if self._dialect.tags and "{" in written else target
            position = self._positions.at(start + code.index(content) + offset)
            return Ref(Kind.PATH, target, *position, "" if "\n" in written else written)

        role = _ROLE.search(self._text, max(start - 40, 0), start) if self._has_roles else None
        if role:
            self._refs += filter(None, [directives.in_role(role[1], content, place)])
        elif not is_in_link and code_names.PATH.fullmatch(content):
            self._refs.append(place(0, content))

    def _fence(self, start: int, stream: Iterator[Event]) -> None:
        opening = _FENCE_NAME.match(self._text, start)
        name = self._fence_name(opening) if opening else None
        pieces = []
        for event, span in stream:
            if "End" in event:
                break
            pieces.append(span)
        line_end = self._text.find("\n", start)
        line_end = line_end if line_end >= 0 else len(self._text)
        if not (opening and name):
            return
        line, column = self._positions.at(start)
        lines = [self._text[opening.end() : line_end]]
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
        dialect, depth = self._dialect, self._depth
        if fence.name == "eval-rst":
            from docs_hooks.markup.rst import scanner as rst

            inner = rst.scan("\n".join(["", *fence.lines[1:]]), dialect, depth)
            return shifted(inner, fence.line, fence.margins)
        directive, body = myst.split(fence)
        refs = list(directives.references(directive))
        refs += directives.names(directive) if depth is Depth.ALL else ()
        liveness = directives.body_of(fence.name, extended=dialect.extended)
        if liveness is not Body.INERT:
            inner = scan("\n".join(body), dialect, depth, self._nesting + 1)
            if fence.name == "figure-md":  # it reads <img> whatever the settings
                inner = [
                    r._replace(kind=Kind.IMAGE) if r.kind is Kind.HTML_IMAGE else r for r in inner
                ]
            refs += shifted(code_names.inside(directive, inner), fence.line, fence.margins)
        return uncertain(refs) if liveness is Body.UNSURE else refs
