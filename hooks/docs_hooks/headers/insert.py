"""Where a header goes in a file, and how it is written there."""

import re
from datetime import date

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import decode, well_formed
from docs_hooks.finding import Edit, line_end_of, position_after
from docs_hooks.headers.recognise import (
    FRONT_MATTER,
    YEAR,
    end_of_what_stays_first,
    without_lone_returns,
)
from docs_hooks.headers.styles import STYLES, XML_DECLARATION, Style
from docs_hooks.model.statements import HeaderPlace

_CLOSERS = {"<!--": "--", "/*": "*/", "(*": "*)", "{#": "#}", "<%": "%>"}
NO_PLACE = "has no safe place for the header"
TEMPLATE_STYLES = {
    HeaderPlace.GO_TEMPLATE: STYLES["{{/*"],
    HeaderPlace.LIQUID_TEMPLATE: STYLES["{% comment"],
}
_JSON = deferred(rb'\{\s*+"')
_END = rb"(?:\r\n?|\n|\Z)"
# MkDocs takes any `key: value` lines at the very top for metadata.
_METADATA = deferred(
    rb"(?: {0,3}[\w-]++:[^\r\n]*+%s(?:(?:    |\t)[ \t]*+\S[^\r\n]*+%s)*+)*+" % (_END, _END)
)
_HEADING = rb"#{1,3}+(?!#)[^\r\n]*+|[^\r\n]++%s=++" % _END
_INCLUDE = rb"-++8<-++(?:[ \t]++\S[^\r\n]*+|[^<]*+<-++)|\{%-?\s*+include[^}]*+\}|\{![^}]*+\}"
# Link definitions and template statements print nothing, so a heading below them is still first.
_UNSEEN = rb"(?:\*?\[[^\]\r\n]++\]:|\{%(?!-?\s*+include))[^\r\n]*+"
_TITLE = deferred(rb"(?:\s*+%s)*+\s*+(?:%s|%s)[ \t]*+%s" % (_UNSEEN, _HEADING, _INCLUDE, _END))


def clash(text: str, style: Style) -> str | None:
    """The piece of a project's own header text that would end this style's comment early."""
    marks = "".join(comment_lines("\n", style))
    return next(
        (closer for opener, closer in _CLOSERS.items() if opener in marks and closer in text), None
    )


def comment_lines(text: str, style: Style) -> list[str]:
    from licenseheaders import TYPE_SETTINGS, for_type

    if isinstance(style.written, str):
        form = TYPE_SETTINGS[style.written]
    else:
        keys = ("headerStartLine", "headerLinePrefix", "headerEndLine")
        form = {**dict(zip(keys, style.written, strict=True)), "headerLineSuffix": None}
    lines = for_type([line + "\n" for line in text.strip("\n").split("\n")], "", {"": form})
    if not style.marks_blank_lines:
        lines = [
            line if line.strip() != form["headerLinePrefix"].strip() else "\n" for line in lines
        ]
    return [line.rstrip() + style.suffix + "\n" * line.endswith("\n") for line in lines]


def is_utf8(data: bytes) -> bool:
    """Whether the file is UTF-8, and declares nothing else."""
    declared = re.search(rb"""(?i)(?:coding[:=]|@charset) *["']?([\w-]+)""", data[:300])
    is_declared_so = not declared or declared[1].lower().replace(b"-", b"") == b"utf8"
    return is_declared_so and well_formed(decode(data)) == decode(data)


def insertion(
    path: str, data: bytes, style: Style, text: str, place: HeaderPlace = HeaderPlace.TOP
) -> Edit:
    line_end, data = line_end_of(data), without_lone_returns(data.removeprefix(b"\xef\xbb\xbf"))
    text = text.replace(YEAR, str(date.today().year))
    offset = end_of_what_stays_first(data, style)
    if place is HeaderPlace.IN_FRONT_MATTER and _JSON.match(data):
        if b'"summary"' not in data[:offset].lower():
            raise Unreadable("has JSON front matter, below which a header would enter the summary")
        place = HeaderPlace.TOP
    if place is HeaderPlace.IN_FRONT_MATTER and style.front_matter:
        offset, block = _in_front_matter(data, text)
    elif place is HeaderPlace.BELOW_TITLE and (end := _end_of_title(data, offset)) > offset:
        offset, block = end, "\n" + _fitted(data[end:], style, text)
    else:
        block = _fitted(data[offset:], style, text)
    kept = decode(data[:offset])
    if kept and not kept.endswith(("\n", "\r")):
        block = "\n" + block
    return Edit(path, *position_after(kept), "", block.replace("\n", line_end))


def higher_insertion(path: str, data: bytes, style: Style, text: str) -> Edit | None:
    """For an auditor that reads only the top: inside the front matter, or above the doctype."""
    if style.front_matter and FRONT_MATTER.match(data.removeprefix(b"\xef\xbb\xbf")):
        return insertion(path, data, style, text, HeaderPlace.IN_FRONT_MATTER)
    if style is STYLES["<!--"]:
        return insertion(path, data, style._replace(first=XML_DECLARATION), text)
    return None


def _end_of_title(data: bytes, start: int) -> int:
    """Past the metadata, and the first heading or the include that may bring one."""
    if not start and (metadata := _METADATA.match(data)):
        start = metadata.end()
    title = _TITLE.match(data, start)
    return title.end() if title else start


def _in_front_matter(data: bytes, text: str) -> tuple[int, str]:
    lines = "".join(comment_lines(text, STYLES["#"]))
    if FRONT_MATTER.match(data):
        return data.index(b"\n") + 1, lines
    if data.startswith((b"---", b"+++")):  # a form that we do not know, which a second would void
        raise Unreadable(NO_PLACE)
    return 0, f"---\n{lines}---\n" + "\n" * (not data.startswith((b"\n", b"\r")))


def _fitted(rest: bytes, style: Style, text: str) -> str:
    """The comment, ending so that what follows keeps its meaning."""
    block = "".join(comment_lines(text, style))
    if block.endswith(("-#}\n", "-%}\n", "-}}\n")) and rest[:1].isspace():
        # Trimming would take the template's own blanks. Go allows no space before a bare `}}`.
        block = re.sub(r"(?:(?<=\*/) )?-(..)\n$", r"\1", block)
    elif (
        rest and not block.endswith(("?>\n", "%>", "}}\n")) and not rest.startswith((b"\n", b"\r"))
    ):
        block += "\n"
    if style is STYLES[".."] and re.match(rb"(?:[ \t]*+(?:\r\n?|\n))*+[ \t]", rest):
        # An empty comment keeps the header from swallowing an indented first block.
        block = block.rstrip("\n") + "\n\n..\n\n"
    return block
