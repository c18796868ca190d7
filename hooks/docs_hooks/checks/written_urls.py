"""Where a URL starts and ends in text of any kind."""

import re
from typing import Any, NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

# What ends a URL: markup, and the dashes, quotation marks and punctuation of any script.
_ENDS = r"""\s<>"'`()\[\]{}|\\\xab\xbb\u2013-\u2026\u3001-\u3011\uff01-\uff0f\uff1a-\uff1f"""
_IN_PATH = rf"[^{_ENDS}^$*?#]"
_REST = rf"(?::\d+)?(?![\w.-]*\w)((?:{_IN_PATH}++|\({_IN_PATH}++\))*+)([?#][^{_ENDS}]*+)?"
_ANY_HOST = r"[\w-]++(?:\.[\w-]++)*+"
_SCHEME = deferred(r"""(?i)(?:(?<!/)https?:|(?<=["'(]))\Z""")
# What shows that the path goes on: a placeholder, a piece that code adds, or an escape.
_MORE = deferred(r"""[{$*\[]|<(?!/|br\b)|["'`] *+\+|\\?["']\s*+\n\s*+f?["']|'\w|\\_""")
_FORMAT = deferred(r"%(?![0-9A-Fa-f]{2})|\.\.\.|/:")
_START = deferred(r"//(?:www\.)?([\w.-]++)(?::\d++)?/?([\w-]*+)")
_TABLE_BORDER = deferred(r"(?m)^[ \t]*+(?:\+-[-+]++|=++(?: ++=++)++)[ \t]*+$")
_NEXT_CELL = deferred(r"[^\n]{0,200}?(?:\||  \S)")


class Url(NamedTuple):
    written: str
    line: int
    column: int
    may_rewrite: bool
    host: str
    start: int  # of its path, in `written`
    end: int

    @property
    def ref(self) -> Ref:
        raw = self.written if self.may_rewrite else ""
        return Ref(Kind.HYPERLINK, self.written, self.line, self.column, raw, Spelling.URL)


def is_asciidoc(path: str) -> bool:
    return path.endswith((".adoc", ".asciidoc"))


def url_starts(text: str) -> set[str]:
    """The host of each URL, with the first word of its path. It is much quicker than a search."""
    return {f"{host.rstrip('.')}/{word}".lower() for host, word in set(_START.findall(text))}


def find_urls(
    text: str, hosts: frozenset[str] | None, has_link_texts: bool
) -> list[tuple[Any, ...]]:
    """The fields of each Url that is written out whole, to one of the hosts or else to any.

    With `has_link_texts`, as in AsciiDoc, a `[` may follow it.
    """
    names = "|".join(map(re.escape, sorted(hosts, reverse=True))) if hosts else _ANY_HOST
    positions, has_table, found = Positions(text), _TABLE_BORDER.search(text), []
    for url in re.finditer(rf"//(?:www\.)?((?i:{names})){_REST}", text):
        scheme = _SCHEME.search(text, max(url.start() - len("https:"), 0), url.start())
        if scheme is None or _is_partial(url, has_link_texts):
            continue
        first = scheme.start()
        written = text[first : url.end()].rstrip(".,;:!?*_~")
        written = written.removesuffix("&quot").removesuffix("&gt")
        # A URL of another length would break a table whose columns are drawn.
        may_rewrite = not (has_table and _NEXT_CELL.match(text, url.end()))
        path = url.start(2) - first, url.end(2) - first
        found.append((written, *positions.at(first), may_rewrite, url[1].lower(), *path))
    return found


def _is_partial(url: re.Match[str], has_link_texts: bool) -> bool:
    after = url.string[url.end() : url.end() + 1]
    is_emphasis = after == "*" and not url[0].endswith(("/", "_", "-"))
    is_closed = url[3] or is_emphasis or (after == "[" and has_link_texts)
    goes_on = not is_closed and _MORE.match(url.string, url.end())
    return bool(goes_on or _FORMAT.search(url[2].rstrip(".")))
