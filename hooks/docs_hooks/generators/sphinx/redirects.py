"""The redirects that sphinx-reredirects and rediraffe keep."""

import ast
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted, well_formed
from docs_hooks.finding import Edit, line_end_of
from docs_hooks.generators.sphinx.conf_values import ABSENT
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import Link, found, missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, line_after
from docs_hooks.model.target import UrlTarget, document_name, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.publication import built_name, spellings

_ANY_SUFFIX = r"\.(?:rst|md|txt|html|ipynb)$"
_WORD = r"""("[^"]*"|'[^']*'|\S+)"""
_PAIR = deferred(rf"\s*+(?!#){_WORD}(\s++){_WORD}")


class _Pair(NamedTuple):
    old: str
    new: Ref


class _Dict:
    """A dict in conf.py, with the place of each entry that is written out."""

    def __init__(self, site: Sources, setting: str) -> None:
        self._site, self._lines = site, well_formed(site.conf.text).split("\n")
        literal = site.conf.literal(setting)
        nodes = (
            zip(literal.keys, literal.values, strict=True) if isinstance(literal, ast.Dict) else ()
        )
        self._nodes = [
            (key, value)
            for key, value in nodes
            if isinstance(key, ast.Constant) and isinstance(value, ast.Constant)
            if isinstance(key.value, str) and isinstance(value.value, str)
        ]
        written = {key.value: value.value for key, value in self._nodes}
        self.is_complete = site.conf.get(setting) in (ABSENT, written)

    def _column(self, line: int, offset: int) -> int:
        return len(self._lines[line - 1].encode()[:offset].decode()) + 1

    def pairs(self) -> Iterator[_Pair]:
        for key, value in self._nodes:
            text, column = str(value.value), self._column(value.lineno, value.col_offset) + 1
            raw = text if self._lines[value.lineno - 1].startswith(text, column - 1) else ""
            yield _Pair(str(key.value), Ref(Kind.TEXT, text, value.lineno, column, raw))

    def add(self, old: str, new: str) -> Sequence[Edit]:
        key, value = self._nodes[-1]
        number = value.end_lineno or value.lineno
        line, end = self._lines[number - 1], self._column(number, value.end_col_offset or 0)
        quoted = repr if line[end - 2] == "'" else lambda s: json.dumps(s, ensure_ascii=False)
        entry = f"{quoted(old)}: {quoted(new)}"
        indent = self._lines[key.lineno - 1][: self._column(key.lineno, key.col_offset) - 1]
        if not indent.strip() and re.match(r"\s*,\s*(?:#|$)", line[end - 1 :]):
            return [line_after(self._site.tree, self._site.config, number, f"{indent}{entry},")]
        if line[end - 1 :].lstrip()[:1] not in ("", ",", "}", "#") or value.lineno != number:
            return ()  # the value is in parentheses, or in pieces
        has_own_line = not (indent.strip() or line[end - 1 :].strip())
        gap = line_end_of(self._site.tree.read(self._site.config)) + indent if has_own_line else " "
        return [Edit(self._site.config, number, end, "", f",{gap}{entry}")]


def _both_builders(name: str) -> tuple[str, ...]:
    return (name + ".html",) if paths.name_of(name) == "index" else (name + ".html", name + "/")


class Reredirects(RedirectSource):
    """Each old document's name, with a URL that starts at its address."""

    name = "sphinx-reredirects"

    def __init__(self, site: Sources) -> None:
        super().__init__()
        self._site, self._table = site, _Dict(site, "redirects")
        self.is_complete = self._table.is_complete
        # A wildcard matches only pages that still exist.
        pairs = (pair for pair in self._table.pairs() if not re.search(r"[*?\[]", pair.old))
        entries = [self._entry(*pair) for pair in pairs]
        self._olds = {built_name(old) for entry, _ in entries for old in entry.old}
        self.entries = [self._judged(entry, ends) for entry, ends in entries]

    def _entry(self, old: str, ref: Ref) -> tuple[Redirect, list[str | None]]:
        """Also where it leads under each builder; None is outside the site."""
        site, olds = self._site, _both_builders(self._site.without_suffix(old))
        written = re.split("[?#]", ref.target)[0]
        if not written or has_scheme(written) or "$" in written:
            return Redirect(olds, None, site.config, ref), []
        host, root = site.roots[0]
        ref, tail = ref._replace(spelling=Spelling.URL), ref.target[len(written) :]
        # Under a stand-in root, so that what climbs out of the site cannot come back in.
        starts = [url[: url.rfind("/") + 1] for url in olds]
        ends = [UrlTarget(ref, "", host, "/_/", "/_/" + s, unquoted(written)).path for s in starts]
        inside = [end[3:] if end.startswith("/_/") else None for end in ends]
        start = starts[-1 if written.endswith("/") else 0]
        address = UrlTarget(ref, site.config, host, root, root + start, unquoted(written), tail)
        link = Link(RULE, site.config, address, guesses.OUT_OF_SIGHT)
        new = inside[0]
        if written.endswith("/") and inside[-1] and (new is None or not site.file_at(new)):
            new = inside[-1].removesuffix("/") + ".html"  # written for dirhtml
        return Redirect(olds, new, site.config, ref, link), inside

    def _judged(self, entry: Redirect, ends: list[str | None]) -> Redirect:
        """It is broken if it is dead under both builders."""
        if entry.link is None:
            return entry
        inside = [end for end in ends if end is not None]
        file = next(filter(None, map(self._site.file_at, inside)), "")
        if file or any(name in self._olds for end in inside for name in spellings(end)):
            verdict = found(file)
        elif None in ends or not self.is_complete:
            verdict = guesses.OUT_OF_SIGHT
        else:
            doubt = next(filter(None, map(self._site.why_generated_address, inside)), None)
            verdict = doubt or missing(f"looked for /{inside[0]}")
        return entry._replace(link=entry.link._replace(verdict=verdict))

    def add(self, move: PageMove) -> Sequence[Edit]:
        from urllib.parse import quote

        old, last = self._site.name_of(move.old_page), self.entries[-1].ref.target
        if quote(old) != old:  # it would write the redirect under the percent-encoded name
            return ()
        if last.partition("#")[0].endswith("/") and not has_scheme(last):  # written for dirhtml
            urls = (_both_builders(old)[-1], _both_builders(self._site.name_of(move.page))[-1])
            start, end = (url.removesuffix("index.html") for url in urls)
            return self._table.add(old, quote(paths.relative(end, start) + "/"))
        return self._table.add(old, quote(paths.relative(move.url, paths.folder_of(old))))


class Rediraffe(RedirectSource):
    """Pairs of source files, in a dict or in a file of their own."""

    name = "rediraffe"

    def __init__(self, site: Sources) -> None:
        super().__init__()
        self._site, self._file = site, site.redirects_file
        self._table = _Dict(site, "rediraffe_redirects")
        self.is_complete = site.tree.has_file(self._file) if self._file else self._table.is_complete
        self._last_line: tuple[int, re.Match[str]] | None = None
        pairs = list(self._in_file(self._file) if self._file else self._table.pairs())
        olds = {self._name(pair.old) for pair in pairs}
        self.entries = [self._entry(pair, olds) for pair in pairs]
        self._has_suffixes = bool(pairs and site.suffix_of(pairs[-1].new.target))

    def _name(self, written: str) -> str:
        return document_name("", self._site.without_suffix(written))

    def _in_file(self, file: str) -> Iterator[_Pair]:
        for number, line in enumerate(self._site.tree.peek(file).split("\n"), 1):
            if pair := _PAIR.match(line):
                self._last_line = number, pair
                new = pair[3].strip("\"'")
                spelling = Spelling.NO_SPACES if new == pair[3] else Spelling.AS_IS
                column = pair.start(3) + 1 + (new != pair[3])
                yield _Pair(
                    pair[1].strip("\"'"), Ref(Kind.TEXT, new, number, column, new, spelling)
                )

    def _entry(self, pair: _Pair, olds: set[str]) -> Redirect:
        site, path, ref = self._site, self._file or self._site.config, pair.new
        # rediraffe drops any suffix, whether or not it is a page's.
        stem = re.sub(_ANY_SUFFIX, "", site.without_suffix(ref.target))
        target = site.document_target(ref, path, stem, ref.target[len(stem) :])
        target = target._replace(start=lambda _: site.source)
        link = Link(RULE, path, target, found("", "it is redirected in turn"))
        if self._name(stem) not in olds:
            is_url = has_scheme(stem) or "#" in stem
            why = missing("rediraffe takes a page, not a URL or an anchor") if is_url else None
            [link] = site.link(RULE, path, target, why)
        old = re.sub(_ANY_SUFFIX, "", self._name(pair.old))
        return Redirect(_both_builders(old), self._name(stem) + ".html", path, ref, link)

    def add(self, move: PageMove) -> Sequence[Edit]:
        site = self._site
        names = [paths.below(page, site.source) for page in (move.old_page, move.page)]
        if not (self._has_suffixes or any("." in site.without_suffix(name) for name in names)):
            names = list(map(site.without_suffix, names))
        if not (self._file and self._last_line):
            return self._table.add(*names)
        if re.search(r"""["'\x00-\x1f]|^#""", "\n".join(names).replace("\n", " ", 1)):
            return ()
        number, last = self._last_line
        mark = last[1][0] if last[1][0] in "\"'" else '"' * (" " in "".join(names))
        line = " ".join(mark + name + mark for name in names)
        return [line_after(site.tree, self._file, number, line)]


SOURCES: dict[str, Callable[[Sources], RedirectSource]] = {
    "sphinx_reredirects": Reredirects,
    "sphinxext.rediraffe": Rediraffe,
}
