"""Link markup that does not render as a link, sought in what a parser has left over.

Each syntax has a table of forms. A parser divides a passage into pieces; nothing here parses.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Flag, auto
from itertools import groupby
from typing import NamedTuple, Protocol

from docs_hooks.markup.reference import Dialect, Kind, Ref

MALFORMED, UNDEFINED = "link-malformed", "link-undefined"
TAKEN = "\0"  # stands for a character that the parser has taken out; no page holds one
NEVER = "(?!)"  # a pattern that no text matches
_OVERHANG = 5  # what was meant to end a link may stand just after its piece, as in "` __"

URL = r"(?:(?:https?|ftp)://|mailto:)"
# Looks ahead at an address that ends at a blank or a closing bracket.
ADDRESS = rf"(?={URL}|#[^\W\d]|\.\.?/|[\w./-]{{1,200}}\.(?:md|rst|html)[#)\]])"
# The start of a URL whose scheme is absent or misspelt.
NO_SCHEME = r"(?:www\.[\w-]++\.[a-z]|https?;?//|(?:ttps?|htps?|hhttps?|htttps?|httpss|htpps?):/)"
DOUBLED_SCHEME = r"(?P<first>https?:/{0,2})https?://"
_DOMAIN = r"(?:(?:py|c|cpp|js|std|rst):)?"
# Roles whose names prose does not put before a colon and code.
LINK_ROLE = (
    rf"{_DOMAIN}(?:ref|doc|numref|func|meth|class|mod|attr|exc|obj|const|data|term|download|pep"
    r"|rfc|envvar|math|guilabel|menuselection|samp|kbd)"
)
KNOWN_ROLE = (
    rf"(?:{LINK_ROLE}|{_DOMAIN}(?:any|code|command|file|option|program|abbr|eq|keyword|manpage"
    r"|type|member|macro|struct|enum|var))"
)


class Where(Flag):
    PROSE = auto()  # all that is in none of the others
    CODE = auto()
    QUOTED = auto()  # between single backticks, in reStructuredText
    EMPHASIS = auto()  # likewise only there, where it can hold no other markup
    ROLE = auto()
    LINK = auto()
    DEFINITION = auto()  # a line that gives a name its address
    HTML = auto()
    HIDDEN = auto()


_TICKED = (Where.CODE, Where.QUOTED)


class Piece(NamedTuple):
    where: Where
    start: int
    end: int


class Surroundings(Protocol):
    """What a form's guard may ask about the file and its site."""

    dialect: Dialect

    def has_url_target(self, name: str) -> bool: ...
    def may_have_target(self, name: str) -> bool: ...
    def has_place_named(self, name: str) -> bool: ...
    def has_file_beside(self, name: str) -> bool: ...
    def publishes_sources(self) -> bool: ...
    def uses_role(self, name: str) -> bool: ...
    def needs_blanks_around_markup(self) -> bool: ...
    def has_definition(self, name: str) -> bool: ...
    def may_define(self, name: str) -> bool: ...
    def has_footnotes(self, name: str) -> bool: ...


class Form(NamedTuple):
    name: str
    where: Where
    # Some text of every such link, and of little else. It starts with a literal, to be found fast.
    clue: str
    pattern: str  # in prose it is searched for; a piece must start with it
    shown: str  # what the reader gets
    # The text to put in place of some of the pattern's groups; or else advice in words.
    repair: Mapping[str, str] | str
    # `--fix` makes the repair if the link's text matches this.
    certain: str = "(?s).*"
    # Given the page and the pattern's group `name`, whether it is malformed there.
    guard: Callable[[Surroundings, str], bool] | None = None
    rule: str = MALFORMED


class Passage(NamedTuple):
    syntax: str
    text: str
    pieces: Sequence[Piece]  # in order, and none inside another
    place: Callable[[int, int], Ref]  # the text between two offsets, placed in its file
    # Whether new text would be read as a link or role in place of that between two offsets.
    accepts: Callable[[int, int, str], bool]


def any_clue(forms: Iterable[Form]) -> list[re.Pattern[str]]:
    """Patterns that between them find every clue, in one pass for each first character."""
    clues = sorted({form.clue for form in forms})
    alike = groupby(clues, lambda clue: clue.lstrip("\\")[0])
    return [re.compile("|".join(group)) for _, group in alike]


def likely(forms: Iterable[Form], text: str) -> list[Form]:
    """The forms whose clue the text holds. Most patterns are thus never even compiled."""
    has = {clue: re.search(clue, text) for clue in {form.clue for form in forms}}
    return [form for form in forms if has[form.clue]]


def links(passage: Passage, forms: Iterable[Form]) -> Iterator[Ref]:
    """Each has its form's name in its options, and the edits of a certain repair as its entries.

    The first form takes a defect, unless it has a guard that may yet turn it down.
    """
    prose = _prose(passage)
    claimed = bytearray(len(prose))
    for form in forms:
        for found in _matches(form, passage, prose):
            start, end = found.span()
            if claimed.find(1, start, end) < 0:
                yield _reference(form, found, passage)
                if form.guard is None:
                    claimed[start:end] = b"\1" * (end - start)


def _prose(passage: Passage) -> str:
    """The text less its pieces. Backticks stay, as a broken role is the prose before them."""
    parts: list[str] = []
    text, done = passage.text, 0
    for where, start, end in passage.pieces:
        ticks = 1 + text.startswith("``", start) if where in _TICKED else 0
        parts += text[done : start + ticks], TAKEN * (end - start - 2 * ticks)
        done = end - ticks
    return "".join([*parts, text[done:]])


def _matches(form: Form, passage: Passage, prose: str) -> Iterator[re.Match[str]]:
    if form.where is Where.PROSE:
        for start, end in _paragraphs_with(form.clue, passage.text):
            yield from re.compile(form.pattern).finditer(prose, start, end)
        return
    for where, start, end in passage.pieces:
        if where & form.where:
            pattern = re.compile(form.pattern)
            if where in (Where.HTML, Where.EMPHASIS):
                yield from pattern.finditer(passage.text, start, end)
            elif found := pattern.match(passage.text, start, end + _OVERHANG * (where in _TICKED)):
                yield found


def _paragraphs_with(clue: str, text: str) -> Iterator[tuple[int, int]]:
    """A pattern is slow to search for, so it is tried only where its clue stands."""
    if "\n\n" not in text:
        yield 0, len(text)
        return
    search, end = re.compile(clue).search, 0
    while found := search(text, end):
        start = max(text.rfind("\n\n", end, found.start()), end)
        blank = text.find("\n\n", found.start())
        end = len(text) if blank < 0 else blank + 2
        yield start, end


def _reference(form: Form, found: re.Match[str], passage: Passage) -> Ref:
    text, (start, end) = passage.text, found.span()
    name = text[slice(*found.span("name"))] if "name" in found.re.groupindex else ""
    options, edits = {"syntax": passage.syntax, "form": form.name, "name": name}, []
    if not isinstance(form.repair, str):
        changes = sorted((*found.span(group), new) for group, new in form.repair.items())
        changes = [(first, last, new.format(text[first:last])) for first, last, new in changes]
        repaired = _changed(text, start, end, changes)
        options["repaired"] = " ".join(repaired.split())
        if re.fullmatch(form.certain, text[start:end]) and passage.accepts(start, end, repaired):
            edits = [
                passage.place(first, last)._replace(target=new) for first, last, new in changes
            ]
    link = passage.place(start, end)
    written = " ".join(link.target.split())
    return link._replace(kind=Kind.MALFORMED_LINK, target=written, options=options, entries=edits)


def _changed(text: str, start: int, end: int, changes: list[tuple[int, int, str]]) -> str:
    parts: list[str] = []
    for first, last, new in changes:
        parts += text[start:first], new
        start = last
    return "".join([*parts, text[start:end]])
