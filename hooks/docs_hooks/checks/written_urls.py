"""Where a URL starts and ends in text of any kind."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

# What ends a URL: markup, and the dashes, quotation marks and punctuation of any script.
_ENDS = r"""\s<>"'`()\[\]{}|\\\xab\xbb\u2013-\u2026\u3001-\u3011\uff01-\uff0f\uff1a-\uff1f"""
_IN_PATH = rf"[^{_ENDS}^$*?#]"
_REST = rf"(?::\d+)?(?![\w.-]*\w)((?:{_IN_PATH}++|\({_IN_PATH}++\))*+)([?#][^{_ENDS}]*+)?"
_SCHEME = deferred(r"""(?i)(?:(?<!/)https?:|(?<=["'(]))\Z""")
# What shows that the path goes on: a placeholder, a piece that code adds, or an escape.
_MORE = deferred(r"""[{$*\[]|<(?!/|br\b)|["'`] *+\+|\\?["']\s*+\n\s*+f?["']|'\w|\\_""")
_FORMAT = deferred(r"%(?![0-9A-Fa-f]{2})|\.\.\.|/:")
_START = deferred(r"//(?:www\.)?([\w.-]++)(?::\d++)?/?([\w-]*+)")
_TABLE_BORDER = deferred(r"(?m)^[ \t]*+(?:\+-[-+]++|=++(?: ++=++)++)[ \t]*+$")
_NEXT_CELL = deferred(r"[^\n]{0,200}?(?:\||  \S)")


class Url(NamedTuple):
    ref: Ref
    host: str
    start: int  # of its path, in `ref.target`
    end: int


def url_starts(text: str) -> set[str]:
    """The host of each URL, with the first word of its path. It is much quicker than a search."""
    return {f"{host.rstrip('.')}/{word}".lower() for host, word in set(_START.findall(text))}


class UrlSearch:
    def __init__(self, hosts: Iterable[str] | None) -> None:
        """None stands for any host."""
        names = "|".join(map(re.escape, sorted(hosts or (), reverse=True)))
        names = r"[\w-]++(?:\.[\w-]++)*+" if hosts is None else names
        self._pattern = re.compile(rf"//(?:www\.)?((?i:{names})){_REST}")

    def urls(self, path: str, text: str) -> Iterator[Url]:
        """Those to any of the hosts that are written out whole."""
        matches = list(self._pattern.finditer(text))
        if not matches:
            return
        positions, has_table = Positions(text), _TABLE_BORDER.search(text)
        for url in matches:
            scheme = _SCHEME.search(text, max(url.start() - len("https:"), 0), url.start())
            if scheme is None or _is_partial(path, url):
                continue
            first = scheme.start()
            written = text[first : url.end()].rstrip(".,;:!?*_~")
            written = written.removesuffix("&quot").removesuffix("&gt")
            # A URL of another length would break a table whose columns are drawn.
            raw = "" if has_table and _NEXT_CELL.match(text, url.end()) else written
            ref = Ref(Kind.HYPERLINK, written, *positions.at(first), raw, Spelling.URL)
            yield Url(ref, url[1].lower(), url.start(2) - first, url.end(2) - first)


def _is_partial(path: str, url: re.Match[str]) -> bool:
    after = url.string[url.end() : url.end() + 1]
    is_emphasis = after == "*" and not url[0].endswith(("/", "_", "-"))
    has_link_text = after == "[" and path.endswith((".adoc", ".asciidoc"))
    is_closed = url[3] or is_emphasis or has_link_text
    goes_on = not is_closed and _MORE.match(url.string, url.end())
    return bool(goes_on or _FORMAT.search(url[2].rstrip(".")))
