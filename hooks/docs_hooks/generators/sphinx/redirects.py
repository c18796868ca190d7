"""The redirects that sphinx-reredirects and rediraffe keep."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted, well_formed
from docs_hooks.finding import Edit
from docs_hooks.generators.sphinx.conf_values import ABSENT
from docs_hooks.generators.sphinx.pages import SphinxPages, urls_of_document
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.markup.values import Span, Value
from docs_hooks.model.entry_edits import Entry, value_at
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.model.link import Link, found, missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource
from docs_hooks.model.target import UrlTarget, document_name, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.resolve.urls import built_name

_ANY_SUFFIX = r"\.(?:rst|md|txt|html|ipynb)$"
_BUILT_PAGES = ("genindex", "py-modindex", "search")
_WORD = r"""("[^"]*"|'[^']*'|\S+)"""
_PAIR = deferred(rf"\s*+{_WORD}(\s++){_WORD}\s*+")


class _Pair(NamedTuple):
    old: str
    new: Ref


class _Dict:
    """A dict in conf.py, with the place of each entry that is written out."""

    def __init__(self, pages: SphinxPages, setting: str) -> None:
        self._lines = well_formed(pages.conf.text).split("\n")
        literal = pages.conf.literal(setting)
        nodes = (
            zip(literal.keys, literal.values, strict=True) if isinstance(literal, ast.Dict) else ()
        )
        self._table = {
            key.value: Value(value.value, "str", self._span(value), key_span=self._span(key))
            for key, value in nodes
            if isinstance(key, ast.Constant) and isinstance(value, ast.Constant)
            if isinstance(key.value, str) and isinstance(value.value, str)
        }
        self.is_complete = pages.conf.get(setting) in (ABSENT, Value(self._table).bare())

    def _span(self, node: ast.Constant) -> Span:
        line, end_line = node.lineno, node.end_lineno or 0
        start, end = (
            len(self._lines[number - 1].encode()[:offset].decode())
            for number, offset in ((line, node.col_offset), (end_line, node.end_col_offset))
        )
        written = self._lines[line - 1][start:end]
        is_verbatim = line == end_line and written[1:-1] == node.value
        return Span("", line, start + 1, end_line, end + 1, written[:is_verbatim], is_verbatim)

    def pairs(self) -> Iterator[_Pair]:
        return (_Pair(key, value.ref()) for key, value in self._table.items())

    def add(self, old: str, new: str, conf: Lines) -> Sequence[Edit]:
        last = [*self._table.values()][-1]
        paths = {last.key_span: old, last.span: new}
        return Entry(conf, last, in_brackets=True).followed_by_copy(paths)

    def drop(self, entry: Redirect, conf: Lines) -> Sequence[Edit]:
        return Entry(conf, value_at(entry.ref, self._table.values()), in_brackets=True).dropped()


class Reredirects(RedirectSource):
    """Each old document's name, with a URL that starts at its address."""

    name = "sphinx-reredirects"

    def __init__(self, pages: SphinxPages) -> None:
        super().__init__()
        self._pages, self._table = pages, _Dict(pages, "redirects")
        self._resolver, self.is_complete = pages.site.url_resolver, self._table.is_complete
        # A wildcard matches only pages that still exist.
        pairs = (pair for pair in self._table.pairs() if not re.search(r"[*?\[]", pair.old))
        entries = [self._entry(*pair) for pair in pairs]
        self._olds = {built_name(old) for entry, _ in entries for old in entry.old}
        self.entries = [self._judged(entry, ends) for entry, ends in entries]

    def _entry(self, old: str, ref: Ref) -> tuple[Redirect, list[str | None]]:
        """Also where it leads under each builder; None is outside the site."""
        pages, olds = self._pages, urls_of_document(self._pages.without_suffix(old))
        written = re.split("[?#]", ref.target)[0]
        if not written or has_scheme(written) or "$" in written:
            return Redirect(olds, None, pages.config, ref), []
        host, root = self._resolver.roots[0]
        ref, tail = ref._replace(spelling=Spelling.URL), ref.target[len(written) :]
        # Under a stand-in root, so that what climbs out of the site cannot come back in.
        starts = [url[: url.rfind("/") + 1] for url in olds]
        ends = [UrlTarget(ref, "", host, "/_/", "/_/" + s, unquoted(written)).path for s in starts]
        inside = [end[3:] if end.startswith("/_/") else None for end in ends]
        start = starts[-1 if written.endswith("/") else 0]
        address = UrlTarget(ref, pages.config, host, root, root + start, unquoted(written), tail)
        link = Link(RULE, pages.config, address, guesses.OUT_OF_SIGHT)
        new = inside[0]
        if (
            written.endswith("/")
            and inside[-1]
            and (new is None or not self._resolver.file_at(new))
        ):
            new = inside[-1].removesuffix("/") + ".html"  # written for dirhtml
        return Redirect(olds, new, pages.config, ref, link), inside

    def _judged(self, entry: Redirect, ends: list[str | None]) -> Redirect:
        """It is broken if it is dead under both builders."""
        if entry.link is None:
            return entry
        inside = [self._resolver.destination(end, self._olds) for end in ends if end is not None]
        verdicts = [guesses.OUT_OF_SIGHT] * (None in ends or not self.is_complete) + inside
        verdict = min(verdicts, key=lambda it: (not it.is_found, it.is_missing))
        return entry._replace(link=entry.link._replace(verdict=verdict))

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        old, last = self._pages.name_of(move.old_page), self.entries[-1].ref.target
        if quote(old) != old:  # it would write the redirect under the percent-encoded name
            return ()
        if last.partition("#")[0].endswith("/") and not has_scheme(last):  # written for dirhtml
            urls = (urls_of_document(old)[-1], urls_of_document(self._pages.name_of(move.page))[-1])
            start, end = (url.removesuffix("index.html") for url in urls)
            new = paths.relative(end, start) + "/"
        else:
            new = paths.relative(move.url, paths.folder_of(old))
        return self._table.add(old, quote(new), open_lines(self._pages.config))

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        return self._table.drop(entry, open_lines(entry.path))


class Rediraffe(RedirectSource):
    """Pairs of source files, in a dict or in a file of their own."""

    name = "rediraffe"
    conflicts_with_pages = True

    def __init__(self, pages: SphinxPages) -> None:
        super().__init__()
        self._pages, self._file = pages, pages.redirects_file
        self._table = _Dict(pages, "rediraffe_redirects")
        self.is_complete = (
            pages.tree.has_file(self._file) if self._file else self._table.is_complete
        )
        self._last_line: tuple[int, re.Match[str]] | None = None
        pairs = list(self._in_file(self._file) if self._file else self._table.pairs())
        olds: set[str] = set()
        for old, ref in pairs:
            if self._name(old) in olds:
                message = f"'{old}' is already redirected"
                self.report(self._file or pages.config, ref, message, "remove one of the two")
            olds.add(self._name(old))
        self.entries = [self._entry(pair, olds) for pair in pairs]
        self._has_suffixes = bool(pairs and pages.suffix_of(pairs[-1].new.target))

    def _name(self, written: str) -> str:
        return document_name("", self._pages.without_suffix(written))

    def _in_file(self, file: str) -> Iterator[_Pair]:
        pages, name = self._pages, paths.relative(file, self._pages.source)
        if not (self.is_complete or pages.resolver.why_generated(file)):
            ref = pages.conf.placed(Ref(Kind.TEXT, name, 1, 1), "rediraffe_redirects")
            self.report(pages.config, ref, f"no file of redirects {file}", "add the file")
        for number, line in enumerate(pages.probes.text(file).split("\n"), 1):
            if line.strip()[:1] in ("", "#"):
                continue
            if not (pair := _PAIR.fullmatch(line)):
                ref = Ref(Kind.TEXT, line.strip(), number, 1)
                hint = "write two paths, in quotes if they hold blanks, and no comment"
                self.report(file, ref, "rediraffe cannot read this line", hint)
            else:
                self._last_line = number, pair
                new = pair[3].strip("\"'")
                spelling = Spelling.NO_SPACES if new == pair[3] else Spelling.AS_IS
                column = pair.start(3) + 1 + (new != pair[3])
                yield _Pair(
                    pair[1].strip("\"'"), Ref(Kind.TEXT, new, number, column, new, spelling)
                )

    def _entry(self, pair: _Pair, olds: set[str]) -> Redirect:
        pages, path, ref = self._pages, self._file or self._pages.config, pair.new
        # rediraffe drops any suffix, whether or not it is a page's.
        stem = re.sub(_ANY_SUFFIX, "", pages.without_suffix(ref.target))
        target = pages.document_target(ref, path, stem, ref.target[len(stem) :])
        target = target._replace(start=lambda _: pages.source)
        link = Link(RULE, path, target, found("", "the build makes a page there"))
        if self._name(stem) not in olds and self._name(stem) not in _BUILT_PAGES:
            is_url = has_scheme(stem) or "#" in stem
            why = missing("rediraffe takes a page, not a URL or an anchor") if is_url else None
            [link] = pages.resolver.link(RULE, path, target, why)
        old = re.sub(_ANY_SUFFIX, "", self._name(pair.old))
        return Redirect(urls_of_document(old), self._name(stem) + ".html", path, ref, link)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        pages = self._pages
        names = [paths.below(page, pages.source) for page in (move.old_page, move.page)]
        if not (self._has_suffixes or any("." in pages.without_suffix(name) for name in names)):
            names = list(map(pages.without_suffix, names))
        if not (self._file and self._last_line):
            return self._table.add(names[0], names[1], open_lines(pages.config))
        if re.search(r"""["'\x00-\x1f]|^#""", "\n".join(names).replace("\n", " ", 1)):
            return ()
        number, last = self._last_line
        mark = last[1][0] if last[1][0] in "\"'" else '"' * (" " in "".join(names))
        line = " ".join(mark + name + mark for name in names)
        return [open_lines(self._file).line_after(number, line)]

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        file = open_lines(entry.path)
        return [file.dropped(entry.ref.line)] if self._file else self._table.drop(entry, file)


SOURCES: dict[str, Callable[[SphinxPages], RedirectSource]] = {
    "sphinx_reredirects": Reredirects,
    "sphinxext.rediraffe": Rediraffe,
}
