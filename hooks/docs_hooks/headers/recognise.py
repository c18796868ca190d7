"""Finding a licence header by its words, in the comments that a file starts with."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.headers.kinds import style_of
from docs_hooks.headers.styles import ANY_COMMENT, HASH_FORM, STYLES, Style

ASF_HEADER = """\
Licensed to the Apache Software Foundation (ASF) under one
or more contributor license agreements.  See the NOTICE file
distributed with this work for additional information
regarding copyright ownership.  The ASF licenses this file
to you under the Apache License, Version 2.0 (the
"License"); you may not use this file except in compliance
with the License.  You may obtain a copy of the License at

  http://www.apache.org/licenses/LICENSE-2.0

Unless required by applicable law or agreed to in writing,
software distributed under the License is distributed on an
"AS IS" BASIS, WITHOUT WARRANTIES OR CONDITIONS OF ANY
KIND, either express or implied.  See the License for the
specific language governing permissions and limitations
under the License.
"""
YEAR = "{year}"
YEARS = r"\b(?:19|20)\d\d(?: ?[-,] ?(?:\d{4}|\d\d|present))*\b"
_OPENING = (
    b" licensed to the apache software foundation asf"
    b" under one or more contributor license agreements "
)
_SHORT_FORM = _OPENING + b"and to you under the apache license version 2 0 "
_SPDX = b" spdx license identifier apache 2 0 "
_ASF_MARKS = (
    b" licensed to the apache software foundation ",
    b" asf licenses this file ",
    b" asf under one or more ",
)
# How many lines of code, such as a title or `#pragma once`, may stand above a header.
_CODE_LINES = 10

_WORD_BYTES = bytes(
    ord(chr(byte).lower()) if chr(byte).isalnum() and byte < 128 else byte if byte >= 128 else 32
    for byte in range(256)
)
_ENTITY = deferred(rb"&#?\w{1,8};")  # pandoc writes an empty line of a comment as `&#10;`
_NOISE = (b" p ", b" rem ", b" br ", b" dnl ", b" comment ")
# `#![` opens an attribute in Rust. nix-shell continues its shebang over several lines.
_SHEBANG = rb"(?:#!(?!\[)[^\r\n]*+(?:\r\n?|\n|\Z))*+"
FRONT_MATTER = deferred(
    rb"(?:---[ \t]*+\r?\n.*?^(?:---|\.\.\.)|\+\+\+[ \t]*+\r?\n.*?^\+\+\+)[ \t]*+(?:\r?\n|\Z)",
    re.S | re.M,
)
_DIRECTIVE = deferred(rb"\.\. +[\w:-]+::")
_DOCSTRING = rb"[rRuU]?(?:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))"
_OPENS_TEXT = deferred(
    rb"\"\"\"|'''|<<|```|~~~|^[^`]*`[^`]*$|<pre|R\"\(|(?:::|: +[|>][-+]?|=\s*\(?|\\)\s*$"
)
_NOTICE = deferred(
    rb"(?i)copyright\b\W{0,3}(?:\(c\)|\xc2?\xa9|\d{4}|by\b|the (?:\w+ ){1,3}(?:authors|contrib))"
    rb"|\xc2\xa9|\(c\) +\d{4}|(?-i:Copyright:? +[A-Z\[])|all rights reserved"
    rb"|spdx-(?:license|file)|@license|:license:|licen[sc]ed (?:under|to|mit)"
    rb"|(?:released|distributed|available|shared) under [\w .,-]{0,40}(?:licen[sc]e|mit|bsd|gpl|cc)"
    rb"|under the [\w .-]{1,30} licen[sc]e|subject to the terms of|disclaims copyright"
    rb"|[|!] \(c\) \w|\w\.\w{2,3}/licen[sc]e\b(?!s)"
    rb"|permission is hereby granted|redistribution and use|public domain|is free software"
    rb"|\b(?:mit|bsd|isc|apache|public) licen[sc]e|licen[sc]e: *(?:mit|bsd|apache|[al]?gpl|isc|mpl)"
)
# A notice that is no comment of the file's own: a line of text, a field or a variable.
_BARE_NOTICE = deferred(
    rb"(?m)(?:^\W{0,9}|/\*\W{0,3}|\b__)(?:Copyright|copyright__)(?:\W|\xc2\xa9|\bc\b){0,9}"
    rb"(?:Copyright |\d{4})(?![^\n]{0,50}(?:Apache Software|ASF))"
)
_GENERATED = deferred(
    rb"(?i)@generated|generated\b.{0,200}?\bdo not (?:edit|modify|change)"
    rb"|do not (?:edit|modify)\b.{0,200}?\bgenerated"
    rb"|(?:^[^\w\n]*+|\b(?:file|code) (?:is |was |has been )?)(?:auto-?|automatically )generated"
    rb"|^[^\w\n]*+(?:this file (?:is|was) |code )?generated (?:automatically|by|from|with)\b",
    re.S | re.M,
)


def words(text: bytes) -> bytes:
    """Lower-case words with one space around each, free of comment marks and wrapping."""
    result = b" %s " % b" ".join(_ENTITY.sub(b" ", text).translate(_WORD_BYTES).split())
    for noise in _NOISE:
        while noise in result:
            result = result.replace(noise, b" ")
    return result.replace(b" https ", b" http ")


def without_lone_returns(data: bytes) -> bytes:
    """A file whose lines end in CR alone, with LF in its place."""
    return data if b"\n" in data else data.replace(b"\r", b"\n")


class Comment(NamedTuple):
    start: int
    end: int
    is_own: bool  # in the file's own style, and so surely a comment


_BLANK_LINES = rb"(?:[ \t]*+(?:\r\n?|\n))*+"
# A comment may open on the line of `<?xml ... ?>` or `<?php`.
_CODE = rb"[^\r\n]{0,500}?(?:>|<\?php)(?=[ \t]*+(?:<!--|/\*))|[^\r\n]+"
_OTHER = deferred(rb"%s(?:(%s)|(%s))" % (_BLANK_LINES, ANY_COMMENT, _CODE), re.DOTALL)


@cache
def _own_comment(style: Style) -> re.Pattern[bytes]:
    docstring = _DOCSTRING + b"|" if style.written == HASH_FORM else b""
    return re.compile(rb"%s(%s%s)" % (_BLANK_LINES, docstring, style.comments), re.DOTALL)


def end_of_what_stays_first(data: bytes, style: Style, start: int = 0) -> int:
    """Where front matter, a shebang, a declaration and the like end."""
    if style.front_matter and (matter := FRONT_MATTER.match(data, start)):
        start = matter.end()
    shebang = b"" if style is STYLES[".."] else _SHEBANG
    first = re.compile(shebang + b"(?:%s)?" % style.first, re.DOTALL).match(data, start)
    return first.end() if first else start


def comments(data: bytes, style: Style) -> Iterator[Comment]:
    """The comments at the top, up to the first string or code block, or a few lines of code."""
    position = top = 3 if data.startswith(b"\xef\xbb\xbf") else 0
    if style.front_matter and (matter := FRONT_MATTER.match(data, position)):
        for run in re.compile(rb"(?m)(?:^#.*\n)+").finditer(data, position, matter.end()):
            yield Comment(*run.span(), is_own=True)
        yield Comment(*matter.span(), is_own=False)  # it may be the value of `license:`
        position = matter.end()
    code_lines, own = 0, _own_comment(style)
    while code_lines <= _CODE_LINES:
        token = own.match(data, position) or _OTHER.match(data, position)
        if token is None:
            return
        position = token.end()
        if token.re is own and not _DIRECTIVE.match(data, token.start(1)):
            yield Comment(*token.span(1), is_own=True)
            continue
        if code_lines == 0 and token.start() < (end := end_of_what_stays_first(data, style, top)):
            yield Comment(token.start(), end, is_own=False)
            position = end
            continue
        code_lines += 1
        if token.re is own:
            continue  # a directive's body may be code
        if token[2] and token[2].strip(b"= \t") and _OPENS_TEXT.search(token[2][:1000]):
            return
        if not (token[2] or b"").startswith((b"    ", b"\t")):  # a header may be visible text
            yield Comment(*token.span(token.lastindex or 1), is_own=False)


def without_header(path: str, data: bytes) -> bytes:
    """The file less the comments at its top, where it may have a header of any wording."""
    style = style_of(path, data[:4096])
    pieces, done = [], 0
    for start, end, is_own in comments(data, style) if style else ():
        if is_own:
            pieces.append(data[done:start])
            done = end
    return b"".join([*pieces, data[done:]])


class Verdict(NamedTuple):
    state: str  # present, missing, malformed, foreign or generated
    detail: str = ""
    looked_to: int = 0  # where the last comment that was read ends


class Header:
    """The header that files must have."""

    def __init__(self, text: str = ASF_HEADER) -> None:
        self.text = text
        self.is_asf = words(text.encode()) == words(ASF_HEADER.encode())
        self._words = words(text.replace(YEAR, " 0year0 ").encode())
        years = rb"\d{4}(?: (?:\d{4}|\d\d|present))*"
        self._pattern = re.compile(re.escape(self._words).replace(b"0year0", years))
        self._shortest = min(len(self._words), len(_SHORT_FORM)) // 2

    def _holds(self, found: bytes) -> bool:
        if self.is_asf:
            return self._words in found or _SHORT_FORM in found
        return self._pattern.search(found) is not None

    def judge(self, data: bytes, style: Style) -> Verdict:
        data = without_lone_returns(data)
        own, every, end = [], [], 0
        for start, end, is_own in comments(data, style):
            if end - start > self._shortest and self._holds(words(data[start:end])):
                return Verdict("present")
            every.append(data[start:end])
            if is_own:
                own.append(data[start:end])
        return self._by_words(b"\n".join(every), own)._replace(looked_to=end)

    def _by_words(self, top: bytes, own: list[bytes]) -> Verdict:
        """`top` is all text at the top of the file, and `own` the comments among it."""
        found = words(top)
        notices = b"\n".join(own)
        if self._holds(found):
            return Verdict("present")
        notice = _NOTICE.search(
            notices.replace(b"SPDX-License-Identifier: Apache-2.0", b"") if self.is_asf else notices
        )
        if (
            self.is_asf
            and _SPDX in found
            and (b" spdx filecontributor" + _OPENING in found or not (notice or _OPENING in found))
        ):
            return Verdict("present")
        if b"generated" in notices.lower() and _GENERATED.search(notices[:4096]):
            return Verdict("generated")
        if self._is_damaged(found, words(notices)):
            # What follows the comment would only muddle the message.
            remains = words(b"\n".join(text for text in own if not text.endswith((b'"""', b"'''"))))
            return Verdict("malformed", self._difference(remains if remains.strip() else found))
        if notice := notice or _BARE_NOTICE.search(top):
            line_start = notice.string.rfind(b"\n", 0, notice.start()) + 1
            line = notice.string[line_start:].split(b"\n")[0]
            return Verdict("foreign", line.decode(errors="replace").strip("#/*!<>-.;% \t\r")[:100])
        return Verdict("missing")

    def _is_damaged(self, found: bytes, in_comments: bytes) -> bool:
        if self.is_asf:
            marks = sum(mark in found for mark in _ASF_MARKS)
            return marks == len(_ASF_MARKS) or any(mark in in_comments for mark in _ASF_MARKS)
        expected, actual = self._words.split(), _with_year_marks(in_comments)
        # The same licence under another owner's name is that owner's notice.
        owner = re.search(rb" copyright (?:c )?(?:0year0 )?\S+ ", self._words)
        if owner and b" copyright " in in_comments and owner[0].split()[-1] not in actual:
            return False
        if owner and owner[0] in b" %s " % b" ".join(actual):
            return True
        pairs = set(pairwise(actual))
        return 2 * sum(pair in pairs for pair in pairwise(expected)) >= len(expected)

    def _difference(self, found: bytes) -> str:
        """The first words in which the comment departs from the header."""
        from difflib import SequenceMatcher

        expected = self._words.split()
        actual = (found.split() if self.is_asf else _with_year_marks(found))[:2000]
        start = next((i for i in range(len(actual)) if actual[i : i + 3] == expected[:3]), None)
        if start is None:  # the opening itself is damaged
            longest = SequenceMatcher(None, expected, actual).find_longest_match()
            start = max(0, longest.b - longest.a)
        actual = actual[start:]
        pairs = enumerate(zip_longest(expected, actual))
        same = next((index for index, (wanted, got) in pairs if wanted != got), 0)
        parts = (expected[max(same - 3, 0) : same], expected[same:][:4], actual[same:][:4])
        context, wanted, got = (
            b" ".join(part).decode(errors="replace").replace("0year0", "YEAR") for part in parts
        )
        place = f"after '{context}'" if context else "at the start"
        instead = f"found '{got}'" if got else "the comment ends"
        return f"{place}, expected '{wanted}' but {instead}"


def _with_year_marks(found: bytes) -> list[bytes]:
    return re.sub(rb"\b(?:19|20)\d\d(?: (?:\d{4}|\d\d|present))*\b", b"0year0", found).split()
