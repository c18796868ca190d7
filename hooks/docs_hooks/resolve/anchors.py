"""What a #fragment can name in one page."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.base import paths
from docs_hooks.markup.reference import ANCHORS, DEFINITIONS, LINKS, NAMES, Kind, Ref
from docs_hooks.model.link import Verdict, found, missing, unsure
from docs_hooks.resolve import guesses, scripts
from docs_hooks.sites.pages import Pages, Part

if TYPE_CHECKING:
    from docs_hooks.markup.slugs import Heading, Style

UNREAD = unsure("part of the page cannot be read", is_final=True)
# The browser's own, and the routes of a page's scripts.
_ALWAYS_THERE = r"(?is)|top|[!/].*|.*=.*"
_ON_GITHUB = r"readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|.*-ov-file"
# Renderers name and number them in many ways, but `fn:word` is always the footnote of that name.
_FOOTNOTES = r"(?!fn:[a-z]+$)(?:user-content-)?(?:fn|footnote|fr-).*"


class AnchorRules(NamedTuple):
    """How a page's renderer makes its anchors."""

    # Names from markup.slugs.STYLES, or styles of the generator's own. The first is the one to
    # write; an anchor that any of them makes is accepted.
    slugs: "tuple[str | Style, ...]" = ("github",)
    own_ids: bool = False  # whether `{#name}` sets an id, in place of a heading's slug
    extra: Container[str] = ()  # ids that the theme or layout adds
    doubt: str = ""  # why the page may have anchors that its text does not show
    is_github: bool = False  # it ignores letter case, runs no script, and has anchors of its own


GITHUB = AnchorRules(is_github=True)


class Definition(NamedTuple):
    name: str  # as a reference writes it
    page: str
    path: str  # the page, or the fragment that holds it
    ref: Ref


class Anchors:
    def __init__(self, site: Pages, page: str, rules: AnchorRules) -> None:
        self._site, self._page, self.rules = site, page, rules
        self._by_style: dict[int, dict[str, str]] = {}

    def verdict(self, fragment: str) -> Verdict:
        """`fragment` has no `#`, and no percent-escapes."""
        name = fragment.partition(":~:")[0]
        if re.fullmatch(_ALWAYS_THERE, name):
            return found(self._page)
        if self.rules.is_github:
            if re.fullmatch(_ON_GITHUB, name):
                return found(self._page)
            name = name.lower().removeprefix("user-content-")
        if file := self._file_with(name):
            return found(file)
        return self.doubt or missing()

    def _file_with(self, name: str) -> str | None:
        for index in range(len(self.rules.slugs)):
            if file := self._slugs(index).get(name):
                return file
        if name in self._ids:
            return self._ids[name]
        is_footnote = re.fullmatch(_FOOTNOTES, name) and any(i.startswith("fn:") for i in self._ids)
        return self._page if is_footnote or name in self.rules.extra else None

    @cached_property
    def _parts(self) -> list[Part]:
        return self._site.parts(self._page)

    @cached_property
    def _marks(self) -> list[tuple[Part, Ref]]:
        return [(part, ref) for part in self._parts for ref in self._defined_in(part)]

    def _defined_in(self, part: Part) -> list[Ref]:
        if part.dialect.syntax == "markdown":  # a parse for its links has found them all
            refs = self._site.refs(part, LINKS | NAMES)
            if marks := [ref for ref in refs if ref.kind in DEFINITIONS]:
                return marks
        return [ref for ref in self._site.refs(part, ANCHORS) if ref.kind in DEFINITIONS]

    def _styles(self) -> "list[Style]":
        from docs_hooks.markup.slugs import STYLES

        return [STYLES[style] if isinstance(style, str) else style for style in self.rules.slugs]

    @cached_property
    def _headings(self) -> "list[tuple[Part, Ref, Heading]]":
        """Those that get a slug, as they have no id of their own."""
        from docs_hooks.markup.headings import attributes_of, heading_of, own_id

        own_ids = self.rules.own_ids
        return [
            (part, ref, heading_of(ref, has_attributes=own_ids, has_roles=part.dialect.myst))
            for part, ref in self._marks
            if ref.kind is Kind.HEADING and not (own_ids and own_id(attributes_of(ref.target)))
        ]

    def _slugs(self, index: int) -> dict[str, str]:
        """Each anchor that one of the styles may make, with the file that holds its heading."""
        if index not in self._by_style:
            style = self._styles()[index]
            headings = [
                (part.path, heading)
                for part, ref, heading in self._headings
                if ("html" not in ref.options if style.is_loose else ref.certain)
            ]
            # Some renderers number a slug that an id has taken.
            taken = [ref.target for _, ref in self._marks if ref.kind is Kind.ANCHOR]
            slugs = self._by_style[index] = {}
            for function in style.functions:
                for reserved in ([], taken) if taken and style.is_loose else ([],):
                    unique = _Numbering(style.joint, reserved)
                    slugs |= {unique(function(heading)): path for path, heading in headings}
            slugs |= {style.functions[0](heading): path for path, heading in self._with_brackets()}
        return self._by_style[index]

    def _with_brackets(self) -> "Iterator[tuple[str, Heading]]":
        """A heading such as `grid[0][1]` keeps the brackets' text, unless they are a reference."""
        from docs_hooks.markup.headings import heading_of

        for part, ref, _ in self._headings:
            if "][" in ref.target or "[^" in ref.target:
                own_ids = self.rules.own_ids
                yield part.path, heading_of(ref, has_attributes=own_ids, has_definitions=False)

    @cached_property
    def _written_ids(self) -> list[tuple[Part, Ref]]:
        return [
            (part, ref)
            for part, ref in self._marks
            if ref.kind is Kind.LABEL
            or (ref.kind is Kind.ANCHOR and (ref.certain or self.rules.own_ids))
        ]

    @cached_property
    def _ids(self) -> dict[str, str]:
        from docs_hooks.markup.slugs import Heading, docutils

        ids = {}
        for part, ref in self._written_ids:
            name = ref.target.lower() if self.rules.is_github else ref.target
            ids[name.removeprefix("user-content-") if self.rules.is_github else name] = part.path
            if ref.kind is Kind.LABEL:
                ids[name.lower()] = ids[docutils(Heading(name, name))] = part.path
        return ids

    @cached_property
    def doubt(self) -> Verdict | None:
        """Why the page may have more anchors than we know."""
        site = self._site
        is_unread = any(part.path in site.unreadable for part, _ in self._read())
        if is_unread or not self._parts:
            return UNREAD
        if site.settings.is_generated(self._page):
            return guesses.GENERATED
        reason = self.rules.doubt or (None if self.rules.is_github else next(self._doubts(), None))
        return unsure(reason) if reason else None

    def _read(self) -> list[tuple[Part, list[Ref]]]:
        return [(part, self._defined_in(part)) for part in self._parts]

    def _doubts(self) -> Iterator[str]:
        site = self._site
        for part, marks in self._read():
            if any("computed" in ref.options for ref in marks):
                yield "part of a heading is filled in at build time"
            for include in (r for r in site.includes_in(part) if r.kind is Kind.INCLUDE):
                is_markup = include.options.get("syntax") or not (
                    {"literal", "code"} & include.options.keys()
                )
                if is_markup and not site.fragment(part, include):
                    yield "the page includes text that we do not see"
            if "<script" in site.tree.peek(part.path):
                yield "a script may add anchors"
        if not self._marks and self._is_named_by_a_script():
            yield "it has no headings, and may only keep the place of a page that a script writes"

    def _is_named_by_a_script(self) -> bool:
        tree, name = self._site.tree, paths.name_of(self._page)
        texts = ((path, tree.peek(path)) for path in tree.paths if scripts.is_script(path))
        words = (w for path, text in texts if name in text for w in scripts.named_in(path, text))
        return "index." not in name and name in map(paths.name_of, words)

    def names(self) -> set[str]:
        """Every anchor that the page's text makes."""
        slugs = map(self._slugs, range(len(self.rules.slugs)))
        return set(self._ids).union(*slugs)

    @cached_property
    def definitions(self) -> list[Definition]:
        """The headings and ids in the order of their files, each under the name to write."""
        style = self._styles()[0]
        unique = _Numbering(style.joint, [])
        named = [
            (unique(style.functions[0](heading)), part, ref)
            for part, ref, heading in self._headings
            if ref.certain and (self.rules.is_github or "html" not in ref.options)
        ]
        named += [(ref.target, part, ref) for part, ref in self._written_ids]
        definitions = (Definition(name, self._page, r.path, ref) for name, r, ref in named)
        return sorted(definitions, key=lambda it: (it.path, it.ref.line))


class _Numbering:
    """Makes each slug unlike the earlier ones."""

    def __init__(self, joint: str, reserved: list[str]) -> None:
        self._joint, self._taken, self._counts = joint, {*reserved}, Counter[str]()
        if joint == "_":  # Python-Markdown numbers an empty slug at once
            self._taken.add("")

    def __call__(self, slug: str) -> str:
        numbered = re.fullmatch(r"(.*)_([0-9]{1,9})", slug) if self._joint == "_" else None
        stem, first = (numbered[1], int(numbered[2])) if numbered else (slug, 0)
        unique = slug
        while unique in self._taken:
            self._counts[slug] += 1
            unique = f"{stem}{self._joint}{first + self._counts[slug]}"
        self._taken.add(unique)
        return unique
