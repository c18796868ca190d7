"""A reference: one place in a file that names another file."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable

# The options of a label that stands for a heading or a caption.
TITLED_LABEL = {"titled": ""}
# Those of a link with no text of its own, and of a label that surely has no title to lend it one.
UNTITLED = {"untitled": ""}
REMOTE = ("http://", "https://", "mailto:")  # no scanner gives a link that starts so
# The options of an address in HTML that the generator passes on unread.
RAW_HTML = {"raw": "html"}


class Depth(IntEnum):
    """How much a scanner looks for."""

    FILES = 1  # what names a file: includes, entries, images and links
    ALL = 2  # also labels, headings, ids, their uses, and malformed links


class Kind(Enum):
    TEXT = auto()  # an argument, option or entry that has no meaning of its own
    TOCTREE = auto()
    VOID_TOCTREE = auto()  # Sphinx discards it; the target is the cause
    AUTOSUMMARY = auto()
    MODULE = auto()  # sets the module that autosummary names start from
    AUTODOC = auto()  # automodule and the like, with its options; options["directive"] names it
    INCLUDE = auto()
    LITERAL_INCLUDE = auto()
    TABLE_FILE = auto()
    RAW_FILE = auto()
    IMAGE = auto()  # the directive
    INLINE_IMAGE = auto()  # ![]()
    HTML_IMAGE = auto()
    DOC = auto()
    DOWNLOAD = auto()
    CARD = auto()
    LINK = auto()  # []()
    # These two are given only if the dialect `shares_definitions`.
    LINK_DEFINITION = auto()  # a `[label]: path` that its own text does not use; options["label"]
    LINK_NAME = auto()  # the label in a `[text][label]` or `[label]` that its text does not define
    HYPERLINK = auto()  # reStructuredText's own, or <a href>
    TAG = auto()  # a generator's own link, as in Liquid or a shortcode; options["tag"] names it
    LABEL_USE = auto()  # options["role"] is ref, numref or any
    FRAGMENT = auto()  # [](#name)
    LABEL = auto()
    # The target is its source. In Markdown, options["level"] counts from 1, and it is not
    # `certain` if CommonMark sees none.
    HEADING = auto()
    ANCHOR = auto()  # an id; it is not `certain` if it needs support for lists of attributes
    MALFORMED_LINK = auto()
    TERM = auto()  # of a glossary
    TERM_USE = auto()
    OBJECT = auto()  # a Python name; `code_names` describes its options
    PATH = auto()  # in a code span, or in a fence's `file=`

    __hash__ = object.__hash__  # Enum's own is written in Python, and slow


DEFINITIONS = frozenset({Kind.LABEL, Kind.HEADING, Kind.ANCHOR})
# They name no file, and only those who ask for them may be given them.
INNER_KINDS = DEFINITIONS | {Kind.LABEL_USE, Kind.FRAGMENT, Kind.MALFORMED_LINK}
INNER_KINDS |= {Kind.TERM, Kind.TERM_USE, Kind.OBJECT, Kind.PATH}
INCLUDE_KINDS = (Kind.INCLUDE, Kind.LITERAL_INCLUDE)
# A file's summary: what the verdicts in other files may depend on.
SHARED_KINDS = DEFINITIONS | {
    *(Kind.TOCTREE, Kind.VOID_TOCTREE, Kind.AUTOSUMMARY, Kind.MODULE, Kind.AUTODOC),
    *(Kind.INCLUDE, Kind.LITERAL_INCLUDE, Kind.TERM),
}


class Spelling(Enum):
    """How a path is written at this place, should it need rewriting."""

    AS_IS = auto()
    NO_SPACES = auto()
    BACKSLASH = auto()  # a space is `\ `
    URL = auto()  # a space is %20
    URL_IN_QUOTES = auto()  # a space may stand
    MYST_IMAGE = auto()  # nothing that a URL would escape can be written at all


class Ref(NamedTuple):
    kind: Kind
    target: str  # as the renderer reads it, escapes removed
    line: int
    column: int
    raw: str = ""  # the text at that position; empty if it cannot be rewritten in place
    spelling: Spelling = Spelling.AS_IS
    # In a table cell or a title, the column after its text, up to which the line may not move.
    edge: int = 0
    # False inside a directive that may only be showing its body. It then adopts, but never fails.
    certain: bool = True
    options: Mapping[str, str] = {}
    entries: "Sequence[Ref]" = ()

    def of_kind(self, kind: Kind, options: Mapping[str, str] = {}) -> "Ref":
        """Several times as fast as `_replace`, and the scanners do it for most references."""
        return tuple.__new__(Ref, (kind, *self[1:8], options, self.entries))


class Dialect(NamedTuple):
    """How to read a file."""

    syntax: str  # rst, markdown, notebook, html, python (its docstrings) or gallery
    myst: bool = False
    colon_fence: bool = False
    math: bool = True
    fences: tuple[str, ...] = ()  # languages whose code fences are directives
    eval_rst: bool = False  # recommonmark's fence
    allows_blanks: bool = False  # in an address, as Python-Markdown and kramdown do
    # A generator's own first pass over Markdown or HTML: the text with same-length stand-ins for
    # whatever is not CommonMark, and the references that it found there. A dialect is a cache key,
    # so this must be a module-level function (keyed by its name) or a NamedTuple of plain data with
    # `__call__` (keyed by its repr). It may depend on nothing else.
    prepare: "Callable[[str], tuple[str, list[Ref]]] | None" = None
    tags: str = ""  # a pattern for the text that each of those references holds
    # Whether extensions may have added directives. If not, an unknown one's body is inert.
    extended: bool = True
    shares_definitions: bool = False  # whether includes are pasted in before links are read


def piece(text: Ref, start: int, end: int) -> Ref:
    """The part `[start:end]` of a one-line text."""
    part = text.target[start:end]
    if part == text.target == text.raw:
        return text
    if text.raw != text.target:  # tabs or escapes have moved it
        return text._replace(target=part, raw="")
    return text._replace(target=part, raw=part, column=text.column + start)


def transformed(refs: Sequence[Ref], change: Callable[[Ref], Ref]) -> list[Ref]:
    return [
        change(ref._replace(entries=transformed(ref.entries, change)) if ref.entries else ref)
        for ref in refs
    ]


def shifted(refs: Sequence[Ref], first_line: int, margins: Sequence[int]) -> list[Ref]:
    """Turn positions in an excerpt into positions in the file that it was cut from."""

    def shift(ref: Ref) -> Ref:
        margin = margins[ref.line - 1] if ref.line <= len(margins) else 0
        line, edge = ref.line + first_line - 1, ref.edge and ref.edge + margin
        return ref._replace(line=line, column=ref.column + margin, edge=edge)

    return transformed(refs, shift)


def uncertain(refs: Sequence[Ref]) -> list[Ref]:
    return transformed(refs, lambda ref: ref._replace(certain=False))


def check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise Unreadable(f"is nested deeper than the limit of {limits.NESTING} levels")


class Positions:
    """Lines and columns for offsets into a text. Fast when asked in roughly ascending order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = self._line_start = 0
        self._line = 1

    def at(self, offset: int) -> tuple[int, int]:
        text = self._text
        if offset < self._line_start:
            self._line -= text.count("\n", offset, self._line_start)
            self._line_start = text.rfind("\n", 0, offset) + 1
        elif newlines := text.count("\n", self._offset, offset):
            self._line += newlines
            self._line_start = text.rfind("\n", 0, offset) + 1
        self._offset = offset
        return self._line, offset - self._line_start + 1
