"""What a #fragment can name in one page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.facts.part import Part
from docs_hooks.markup.headings import attributes_of, heading_of, own_id
from docs_hooks.markup.reference import DEFINITIONS, Kind, Ref
from docs_hooks.markup.slugs import STYLES, Heading, Style, docutils
from docs_hooks.model.link import Verdict, found, missing, unsure
from docs_hooks.model.statements import AnchorRules, Definition
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site

UNREAD = unsure("unread", "part of the page cannot be read", is_final=True)
# The browser's own, and the routes of a page's scripts.
_ALWAYS_THERE = r"(?is)|top|[!/].*|[^?]*=.*"
_ON_GITHUB = r"readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|.*-ov-file"
# Renderers name and number them in many ways, but `fn:word` is always the footnote of that name.
_FOOTNOTES = r"(?!fn:[a-z]+$)(?:user-content-)?(?:fn|footnote|fr-).*"


GITHUB = AnchorRules(is_github=True)
_COMPUTED_HEADING = unsure("computed-heading", "part of a heading is filled in at build time")
_UNSEEN_TEXT = unsure("unseen-text", "the page includes text that we do not see")
_SCRIPT = unsure("page-script", "a script may add anchors")


def anchors_of(site: Site, page: str, rules: AnchorRules | None = None) -> "Anchors":
    """With `rules`, as another renderer shows the page."""
    key = page, id(rules)  # they are constants
    if key not in site.anchors:
        site.anchors[key] = Anchors(site, page, rules or site.pages.anchor_rules(page))
    return site.anchors[key]


class Anchors:
    def __init__(self, site: Site, page: str, rules: AnchorRules) -> None:
        self._site, self._page, self.rules = site, page, rules
        self._by_function: dict[tuple[Style, Callable[[Heading], str]], dict[str, str]] = {}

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
        # A README links to its own top in this way, and a site that shows it loses nothing by that.
        if name == "readme" and any(paths.is_readme(part.path) for part in self._parts):
            return found(self._page)
        return self.unsure or missing()

    def _file_with(self, name: str) -> str | None:
        for key in ((style, function) for style in self._styles() for function in style.functions):
            if key not in self._by_function:
                self._by_function[key] = self._slugs(*key)
            if file := self._by_function[key].get(name):
                return file
        if name in self._ids:
            return self._ids[name]
        is_footnote = re.fullmatch(_FOOTNOTES, name) and any(i.startswith("fn:") for i in self._ids)
        return self._page if is_footnote or name in self.rules.extra else None

    @cached_property
    def _parts(self) -> list[Part]:
        return self._site.parts.of(self._page)

    @cached_property
    def _marks(self) -> list[tuple[Part, Ref]]:
        summary = self._site.parts.summary
        return [(p, ref) for p in self._parts for ref in summary(p) if ref.kind in DEFINITIONS]

    def _styles(self) -> list[Style]:
        return [STYLES[style] if isinstance(style, str) else style for style in self.rules.slugs]

    @cached_property
    def _headings(self) -> list[tuple[Part, Ref, Heading]]:
        """Those that get a slug, as they have no id of their own."""
        own_ids = self.rules.own_ids
        has_lists = own_ids and not self.rules.has_expressions
        return [
            (part, ref, heading_of(ref, has_attributes=has_lists, has_roles=part.dialect.myst))
            for part, ref in self._marks
            if ref.kind is Kind.HEADING and not (own_ids and own_id(attributes_of(ref.target)))
        ]

    def _slugs(self, style: Style, slug_of: Callable[[Heading], str]) -> dict[str, str]:
        """Each anchor that one function of a style may make, with the file of its heading."""
        named = [
            (slug_of(heading), part.path if self._has_anchor(ref) else "")
            for part, ref, heading in self._headings
            if ("html" not in ref.options if style.is_loose else ref.certain)
        ]
        # A title without an anchor takes its slug, unless the renderer first takes it out.
        slugs = {} if self.rules.has_title_anchors else {slug: path for slug, path in named if path}
        # Some renderers number a slug that an id has taken.
        taken = [ref.target for _, ref in self._marks if ref.kind is Kind.ANCHOR]
        for reserved in ([], taken) if taken and style.is_loose else ([],):
            unique = _Numbering(style.joint, reserved)
            numbered = [(unique(slug), path) for slug, path in named]
            slugs |= {slug: path for slug, path in numbered if path}
        return slugs | {slug_of(heading): path for path, heading in self._with_brackets()}

    def _has_anchor(self, heading: Ref) -> bool:
        return self.rules.has_title_anchors or heading.options.get("level") != "1"

    def _with_brackets(self) -> Iterator[tuple[str, Heading]]:
        """A heading such as `grid[0][1]` keeps the brackets' text, unless they are a reference."""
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
        ids = {}
        for part, ref in self._written_ids:
            name = ref.target.lower() if self.rules.is_github else ref.target
            ids[name.removeprefix("user-content-") if self.rules.is_github else name] = part.path
            if ref.kind is Kind.LABEL:
                ids[name.lower()] = ids[docutils(Heading(name, name))] = part.path
        return ids

    @cached_property
    def unsure(self) -> Verdict | None:
        """Why the page may have more anchors than we know."""
        site, marks = self._site, self._marks
        if not self._parts or any(part.path in site.parts.unreadable for part in self._parts):
            return UNREAD
        if site.context.settings.is_generated(self._page):
            return guesses.GENERATED
        if self.rules.unsure or self.rules.is_github:
            return self.rules.unsure
        if any("computed" in ref.options for _, ref in marks):
            return _COMPUTED_HEADING
        if any(map(self._includes_unseen_text, self._parts)):
            return _UNSEEN_TEXT
        return _SCRIPT if any(site.context.has_script(p.path) for p in self._parts) else None

    def _includes_unseen_text(self, part: Part) -> bool:
        site = self._site
        for ref in (ref for ref in site.parts.summary(part) if ref.kind is Kind.INCLUDE):
            is_markup = ref.options.get("syntax") or not {"literal", "code"} & ref.options.keys()
            if is_markup and not any(include.part for include in site.pages.includes(part, ref)):
                return True
        return False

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
        named = [item for item in named if self._has_anchor(item[2])]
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
