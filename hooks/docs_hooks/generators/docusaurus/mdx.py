"""MDX as CommonMark of the same length.

MDX has JavaScript and JSX, and has neither indented code nor blocks of HTML: what is indented, or
stands between tags, is Markdown still.
"""

import re

from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus.mdx_code import Code
from docs_hooks.markup import html
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

TAGS = r"\bimport\b|\bfrom\s*['\"]|require\(|useBaseUrl|<Link\s"
MODULE, ROUTE, BASE_URL = {"tag": "import"}, {"tag": "Link"}, {"tag": "useBaseUrl"}

_MARKER = r"(?:[-*+]|\d{1,9}[.)])"
_LINE = deferred(
    rf"(?m)^(?=[ \t]*+[^\n])(?P<margin>(?P<indent>[ \t]*+)(?:>[ \t]*+|{_MARKER}[ \t]++){{0,100}}+)"
    r"(?:(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)|(?P<heading>#{1,6}+(?=[ \t]))"
    r"|(?P<directive>:{3,}+[\w-]*+))?(?P<rest>.*)"
)
_STATEMENT = deferred(
    r"""import[ \t]++(?:['"{*]|[\w$]++\s*+(?:,\s*+[{*]|from\s*+['"]))"""
    r"|export[ \t]++(?:[{*]|(?:const|let|var|default|function|async|class)\b)"
)
_INLINE = deferred(
    r"\\.|\][(:][ \t]*+<[^<>\n]*+>|\]\([^\s()\]]*+|(?P<ticks>`++)|(?P<comment><!--)|(?P<brace>\{)"
    r"|(?P<tag></?(?:[A-Za-z][\w.-]*+(?=[\s/>])|(?=>)))"
)
COMPONENT = deferred(r"<([A-Z][\w.]*+)")
_BLANK_REST = deferred(r"(?m)[ \t]*+$")
_SPAN_END = deferred(r"`++|\n[ \t>]*+(?:\n|```|~~~|[-*+#|] )")
_COMMENT_ID = deferred(r"(?m)(?:\{/\*|<!--) *+(#[^\s*>]++)[^\n{<]*?(?:\*/\}|-->)(?=[ \t]*+$)")
_LINK = deferred(r"""<Link\s[^<>]*?(?<![\w-])(?:to|href)=\{?["']([^"'\n]*+)["'](?![ \t]*\+)""")
# The start of a line that CommonMark would take for code.
_INDENTED = deferred(
    r"(?m)^(?: {4}| {0,3}\t)[ \t]*+"
    r"(?:(?P<hashes>#{1,6}+(?=[ \t]))|(?P<label>\[[^\[\]\n]++\]:)|(?=\S))"
    rf"|^[ \t>]*+{_MARKER}[ \t](?= {{4}} *+\S)"
)


def prepare(text: str) -> tuple[str, list[Ref]]:
    page = _Page(text)
    return _without_indented_code(page.masked()), page.refs()


def prepare_first_version(text: str) -> tuple[str, list[Ref]]:
    """MDX 1 is CommonMark with imports, and any tag that starts a line opens a block of JSX."""
    page, characters = _Page(text), list(text)
    page.masked()
    for start, end in page.statements:
        characters[start:end] = blanked(text[start:end])
    for start, end in page.tags:
        stand_in = "<p>" * (end - start >= 3 and "\n" not in text[start : start + 3])
        characters[start:end] = stand_in + blanked(text[start + len(stand_in) : end])
    return "".join(characters), page.refs()


def prepare_commonmark(text: str) -> tuple[str, list[Ref]]:
    return re.sub(r"(?m)^#{1,6} .*<!--.*", lambda line: _with_plain_id(line[0]), text), []


def components(text: str) -> set[str]:
    """The components that a page uses, less those that are partials."""
    page = _Page(text)
    page.masked()
    partials = re.findall(r"""(?m)^import (\w++)[^'"\n]*+['"][^'"\n]*\.mdx?['"]""", text)
    names = (COMPONENT.match(text, start) for start, _ in page.tags)
    return {name[1] for name in names if name}.difference(partials)


def _unwrapped(text: str) -> str:
    """Without the fences of each `mdx-code-block`, whose content is live."""
    if "mdx-code-block" not in text:
        return text
    lines, fence = text.split("\n"), ""
    for index, line in enumerate(lines):
        opening = None if fence else re.fullmatch(r" *+(````?) *+mdx-code-block", line)
        if opening or (fence and line.lstrip(" ") == fence):
            lines[index], fence = " " * len(line), opening[1] if opening else ""
    return "\n".join(lines)


def _with_plain_id(heading: str) -> str:
    return _COMMENT_ID.sub(lambda found: f"{{{found[1]}}}".ljust(len(found[0])), heading)


def _without_indented_code(text: str) -> str:
    def filled(line: re.Match[str]) -> str:
        if line["hashes"]:  # in a quotation, it is a heading that has kept its column
            return line["hashes"].rjust(len(line[0]), ">")
        if line["label"]:
            return line["label"].ljust(len(line[0]))
        if line[0].strip():  # a list's marker, and then a tag that we have blanked
            return line[0][:-1] + "x"
        above = text[text.rfind("\n", 0, max(line.start() - 1, 0)) + 1 : line.start()].strip()
        goes_on = above and not above.startswith(("#", "---", "===", "***", "|"))
        return line[0] if goes_on else "x" + line[0][1:]

    return _INDENTED.sub(filled, text)


def _width(margin: str) -> int:
    return len(margin.expandtabs(4))


class _Page:
    def __init__(self, text: str) -> None:
        self._text = _unwrapped(text)
        self._code = Code(self._text)
        self._pieces: list[str] = []
        self._done = 0
        self.tags: list[tuple[int, int]] = []
        self.statements: list[tuple[int, int]] = []
        self._lists: list[int] = []  # where the text of each open item starts
        self._in_paragraph = False
        self._has_open_comment = False

    def _put(self, start: int, text: str) -> int:
        self._pieces += self._text[self._done : start], text
        self._done = start + len(text)
        return self._done

    def _blank(self, start: int, end: int) -> int:
        return self._put(start, blanked(self._text[start:end]))

    def _line_end(self, offset: int) -> int:
        end = self._text.find("\n", offset)
        return len(self._text) if end < 0 else end

    def masked(self) -> str:
        start = 0
        while line := _LINE.search(self._text, start):
            self._in_paragraph &= line.start() == start  # a blank line ends it
            start = self._block(line) + 1
        return "".join([*self._pieces, self._text[self._done :]])

    def _block(self, line: re.Match[str]) -> int:
        """Mask what starts on this line, and give the end of its last line."""
        was_in_paragraph, is_plain = self._in_paragraph, line.start("rest") == line.end("margin")
        self._in_paragraph = is_plain and bool(line["rest"])
        if not (was_in_paragraph and is_plain and line["margin"] == line["indent"]):
            self._enter(line)
        if line["fence"]:
            return self._fence(line)
        if line["heading"]:
            return self._put(line.start(), _with_plain_id(line[0]))
        if line["directive"]:
            self._blank(*line.span("directive"))
        elif not was_in_paragraph and _STATEMENT.match(self._text, line.start()):
            self._in_paragraph = False
            self.statements.append((line.start(), self._code.statements(line.start())))
            return self._blank(*self.statements[-1])
        return self._inline(line.start("rest"), line.end())

    def _enter(self, line: re.Match[str]) -> None:
        indent = _width(line["indent"])
        while self._lists and indent < self._lists[-1]:
            self._lists.pop()
        if line["margin"] != line["indent"] and ">" not in line["margin"]:
            self._lists.append(_width(line["margin"]))

    def _fence(self, opening: re.Match[str]) -> int:
        """It ends at its closing fence, however far indented, or with its list item or quote."""
        is_quoted, end = ">" in opening["margin"], opening.end()
        floor = self._lists[-1] if self._lists else 0
        if not (floor or is_quoted):  # no line before the next such fence can end it
            later = self._text.find(opening["fence"], end)
            end = len(self._text) if later < 0 else self._text.rfind("\n", 0, later)
        while end < len(self._text):
            line_end = self._line_end(end + 1)
            line = self._text[end + 1 : line_end]
            body = line.lstrip(" \t")
            is_outside = body and _width(line[: len(line) - len(body)]) < floor
            if is_outside or (is_quoted and not body.startswith(">")):
                break
            end, body = line_end, body.lstrip("> \t" * is_quoted).rstrip()
            if body.startswith(opening["fence"]) and not body.strip(body[0]):
                break
        return self._blank(opening.start("fence"), end)

    def _inline(self, start: int, end: int) -> int:
        text, first = self._text, start
        while token := _INLINE.search(text, start, end + 1):
            after = self._construct(token, is_first=token.start() == first)
            start = token.end() if after is None else after
            if start > end:
                end = self._line_end(start)
        return end

    def _construct(self, token: re.Match[str], *, is_first: bool) -> int | None:
        text, start = self._text, token.start()
        if token["ticks"]:
            return self._code_span(token)
        end = None
        if token["comment"] and not self._has_open_comment:
            self._has_open_comment = (close := text.find("-->", start + 2)) < 0
            end = None if self._has_open_comment else close + 3
        elif token["brace"]:
            end = self._code.expression(start)
        elif token["tag"]:
            end, is_tag = self._code.attributes(token.end())
            if not is_tag:
                return end
            self.tags.append((start, end))
        if end is None:
            return None
        if is_first and _BLANK_REST.match(text, end):
            self._in_paragraph = False
            return self._blank(start, end)
        # A word in its place keeps the line a paragraph's.
        return self._put(start, "x" + blanked(text[start + 1 : end]))

    def _code_span(self, opening: re.Match[str]) -> int | None:
        for close in _SPAN_END.finditer(self._text, opening.end(), opening.end() + 2000):
            if close[0] == opening[0] or close[0][0] != "`":
                return close.end() if close[0] == opening[0] else None
        return None

    def refs(self) -> list[Ref]:
        text = self._text
        found = [
            (start, end, *_meaning(word, text[start:end])) for word, start, end in self._code.named
        ]
        for start, end in self.tags:
            if (link := _LINK.match(text, start, end)) and "target=" not in text[start:end]:
                found.append((*link.span(1), Kind.TAG, ROUTE))
            found += [
                (first, last, kind, {})
                for kind, first, last in html.addresses(text, start, end)
                if text[start + 1].islower() and text[first - 1] in "\"' ,"
            ]
        positions = Positions(text)
        return [
            Ref(kind, raw, *positions.at(start), raw, _spelling(options), options=options)
            for start, end, kind, options in sorted(found, key=lambda item: item[0])
            if "\n" not in (raw := text[start:end])
        ]


def _meaning(word: str, target: str) -> tuple[Kind, dict[str, str]]:
    is_image = target.partition("?")[0].lower().endswith(IMAGE_SUFFIXES)
    options = BASE_URL if word == "useBaseUrl" else MODULE
    if is_image:
        return Kind.IMAGE, options
    is_partial = word == "from" and target.endswith((".md", ".mdx")) and "!" not in target
    return Kind.INCLUDE if is_partial else Kind.TAG, options


def _spelling(options: dict[str, str]) -> Spelling:
    return Spelling.AS_IS if options is MODULE else Spelling.URL_IN_QUOTES
