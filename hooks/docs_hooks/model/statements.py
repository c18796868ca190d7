"""The records in which a generator states facts about its site."""

from collections.abc import Container, Iterable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.facts.part import Part
from docs_hooks.finding import Finding, Problem
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import Link, Verdict

if TYPE_CHECKING:
    from docs_hooks.markup.slugs import Style

# The files whose findings are wanted; None for all. A site may find more, but never less.
Focus = frozenset[str] | None
IMAGE_KINDS = (Kind.IMAGE, Kind.INLINE_IMAGE, Kind.HTML_IMAGE)
PAGE_SUFFIXES = (".rst", ".md", ".markdown", ".mdx", ".ipynb", ".txt", ".html")


class SiteInfo(NamedTuple):
    kind: str  # the generator's name
    source: str  # the folder of its pages
    config: str
    root_page: str | None = None
    suffixes: tuple[str, ...] = ()
    excludes: Sequence[str] = ()
    silenced: Container[str] = ()  # the rules that its configuration turns off
    # A folder or file without which the build fails or is empty, if git lacks it.
    lacks: str = ""
    # Kinds, beyond a summary's, that it reads from other pages than the one being judged.
    shared_kinds: frozenset[Kind] = frozenset()
    is_judged: bool = True
    include_kinds: Container[Kind] = ()  # those of INCLUDE_KINDS that make a page read another file
    has_several_builders: bool = False  # each of which has addresses of its own
    needs_utf8: bool = True  # False where a file that is not UTF-8 is shown all the same
    shares_config: bool = False  # whether its configuration describes several sites
    may_be_a_sample: bool = False  # it is no site if it lies among another's pages


class LineNumber(NamedTuple):
    ref: Ref  # the digits as written
    line: int  # the line that they stand for, counted from 1


class LineRange(NamedTuple):
    """Both ends are in it, and None is an open end. For one line, both are the same."""

    first: LineNumber | None
    last: LineNumber | None


class Include(NamedTuple):
    """What one reference takes from another file."""

    file: str  # tracked, with symbolic links followed
    part: Part | None = None  # the text that it brings in as markup, if any
    ranges: Sequence[LineRange] = ()  # those that count from the top of the file
    markers: Sequence[str] = ()  # the texts that it searches the file for


class Listing(NamedTuple):
    """An entry that puts one page below another."""

    parent: str
    child: str
    path: str  # the file that holds the entry
    ref: Ref
    hidden: bool = False


class Contents:
    """A site's table of contents, and what is wrong with it."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.links: list[Link] = []  # every entry that names a page, sound or not
        self.faults: list[Finding] = []  # whatever else is wrong with an entry
        self.problems: list[Problem] = []

    def links_in(self, focus: Focus) -> Iterable[Link]:
        return (link for link in self.links if focus is None or link.path in focus)

    def mentions_in(self, focus: Focus) -> Iterable[Link]:
        """What may be entries too, so that only a change can be blamed for one."""
        return ()


class AnchorRules(NamedTuple):
    """How a page's renderer makes its anchors."""

    # Names from markup.slugs.STYLES, or styles of the generator's own. The first is the one to
    # write; an anchor that any of them makes is accepted.
    slugs: "tuple[str | Style, ...]" = ("github",)
    own_ids: bool = False  # whether `{#name}` sets an id, in place of a heading's slug
    extra: Container[str] = ()  # ids that the theme or layout adds
    unsure: Verdict | None = None  # why the page may have anchors that its text does not show
    is_github: bool = False  # it ignores letter case, runs no script, and has anchors of its own
    has_expressions: bool = False  # whether braces that hold no id are part of a heading's text
    has_title_anchors: bool = True  # False if a first-level heading has none


class Definition(NamedTuple):
    """A label or an anchor."""

    name: str  # as a reference writes it
    page: str
    path: str  # the page, or the fragment that holds it
    ref: Ref


class MarkupRules(NamedTuple):
    """What a page may use beyond its own text and that of its fragments."""

    has_outside_definitions: bool = False  # for `[text][name]`
    # The rest is for reStructuredText.
    added_text: str = ""  # what the configuration puts around every page
    sees_all_names: bool | None = None  # of targets and substitutions; None to judge by its text
    is_extended: bool = False  # whether extensions may add directives
    has_other_pages: bool = False
    custom_directives: frozenset[str] = frozenset()
    follows_links_to_sources: bool = True  # whether a hyperlink to `page.rst` may reach that page
    needs_blanks_around_markup: bool = True


class HeaderPlace(Enum):
    TOP = auto()  # below only what must stay first in any file of its kind
    BELOW_TITLE = auto()  # a comment above the first heading would cost the page its title
    IN_FRONT_MATTER = auto()  # as `#` lines, in a block that is made if there is none
    GO_TEMPLATE = auto()  # a template comment that prints nothing
    LIQUID_TEMPLATE = auto()  # likewise


class Base(NamedTuple):
    """A URL at which a site is published."""

    url: str
    origin: str  # the file that says so
    is_set: bool = False  # in our settings, which makes a full run strict


class Duplicate(NamedTuple):
    page: str
    other: str
    name: str  # what they share
    noun: str = "address"
    line: int = 1  # where the page claims it
