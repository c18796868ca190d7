"""Which header most of a project's files carry."""

import os
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from textwrap import dedent

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import decode, well_formed
from docs_hooks.headers.kinds import may_have_style, style_of
from docs_hooks.headers.recognise import YEAR, YEARS, Header, comments, end_of_what_stays_first
from docs_hooks.headers.styles import Style
from docs_hooks.repo.tree import Tree

_VOTES, _SAMPLE, _HEAD = 61, 500, 4096
_OPENER = deferred(r"^[ \t]*+(?:<!--++|/\*++|\*++/?|#++|//++|--++|;++|%++|\.\.)? ?")
_CLOSER = deferred(r"(?:-->|\*/)$")


def _heads(tree: Tree) -> Iterator[tuple[bytes, Style]]:
    """In the order of a hash of the path, so that a sample hardly changes as files come and go."""
    for path in sorted(tree.entries, key=lambda path: zlib.crc32(os.fsencode(path))):
        with suppress(Unreadable):
            head = (
                tree.read(path, _HEAD) if tree.is_plain_file(path) and may_have_style(path) else b""
            )
            if head.strip() and (style := style_of(path, head)):
                yield head, style


def is_mostly_stamped(tree: Tree) -> bool:
    votes = [b"Licensed to the Apache" in head for head, _ in islice(_heads(tree), _VOTES)]
    return 2 * sum(votes) > len(votes)


def own_notice(tree: Tree) -> str | None:
    """As a value for the `text` setting, if it is not the ASF's."""
    heads = list(islice(_heads(tree), _SAMPLE))
    asf = Header()
    others = [pair for pair in heads if asf.judge(*pair).state == "foreign"]
    notices = Counter(_notice(asf, head, style) for head, style in others)
    for text, _ in [pair for pair in notices.most_common(4) if pair[0]]:
        header = Header(text)
        if 2 * sum(header.judge(*pair).state == "present" for pair in others) > len(heads):
            return text
    return None


def _notice(asf: Header, head: bytes, style: Style) -> str:
    """The first comment that is a notice, without its marks and years."""
    kept = end_of_what_stays_first(head, style)
    for start, end, is_own in comments(head, style):
        comment = head[max(start, kept) : end]
        if is_own and asf.judge(comment, style).state == "foreign":
            lines = well_formed(decode(comment)).splitlines()
            bare = (_OPENER.sub("", _CLOSER.sub("", line.rstrip())).rstrip() for line in lines)
            return re.sub(YEARS, YEAR, dedent("\n".join(bare)).strip("\n")) + "\n"
    return ""
