"""The verdict on a reference: found, or else unsure. Only a change makes it missing."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain

from docs_hooks.base import limits, paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.facts.part import Part
from docs_hooks.generators.other.file_names import FileNames, Layout, bare, language_of
from docs_hooks.generators.other.probes import Probes, paths_in
from docs_hooks.generators.other.syntax import DIALECTS
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import ENTRY, IMAGE, INCLUDE, LINK, Link, Verdict, found, unsure
from docs_hooks.model.protocols import Links, Nav
from docs_hooks.model.statements import IMAGE_KINDS, Contents, Focus
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve.site import Site

_UNKNOWN = unsure("other-rules", "its generator has rules of its own")
_REDIRECTED = unsure("other-redirect", "a redirect or a page claims its address", is_final=True)
_UNTRANSLATED = unsure("other-original", "the original stands in for it", is_final=True)
_RULES = {
    **dict.fromkeys(IMAGE_KINDS, IMAGE),
    **dict.fromkeys((Kind.LINK, Kind.HYPERLINK), LINK),
    Kind.LITERAL_INCLUDE: INCLUDE,
}
_FAMILIES = {IMAGE: "image", LINK: "page", INCLUDE: "page"}
# AsciiDoc's `module:family$`, which names a folder of the same Antora component.
_COORDINATES = deferred(r"(?:(?P<module>[\w.-]++):(?!//))?(?:(?P<family>[a-z]++)\$)?")
_WILDCARD = deferred(r"\.?[*(\[$]|:\w")


class OtherLinks(Links, Nav):
    """The references of pages and those of the contents, which follow the same rules."""

    def __init__(self, site: Site, layout: Layout, probes: Probes) -> None:
        self._site, self._tree, self._layout, self._probes = site, site.tree, layout, probes
        self._in_page = cache(self._read)
        self._contents: Contents | None = None

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        pages = self._site.parts.pages_in(focus) if thorough else ()
        return chain.from_iterable(map(self._in_page, filter(self._tree.is_plain_file, pages)))

    def _read(self, page: str) -> list[Link]:
        dialect = next(dialect for suffix, dialect in DIALECTS.items() if page.endswith(suffix))
        refs = self._site.parts.refs(Part(page, page, dialect))
        settings = front_matter.value_of(self._site.context.front_matter(page), any_format=True)
        return list(self._links(page, [*refs, *paths_in(settings, with_lists=False)]))

    def contents(self) -> Contents:
        if self._contents is None:
            self._contents = Contents()
            for path in filter(self._probes.is_contents, self._tree.under(self._layout.home)):
                self._contents.links += self._links(path, self._probes.entries(path), ENTRY)
        return self._contents

    def _links(self, page: str, refs: Iterable[Ref], rule: str = "") -> Iterator[Link]:
        # The parser and a pattern may both find an attribute.
        for ref in {(ref.line, ref.column): ref for ref in refs if ref.kind in _RULES}.values():
            lead, roots = self._lead(page, ref)
            rest = ref.target[len(lead) :]
            written = re.split("[?#]", rest, maxsplit=1)[0]
            if has_scheme(rest) or not 0 < len(written) <= limits.PATH_LENGTH:
                continue
            names = FileNames(self._layout, self._tree, roots)
            target = FileTarget(
                ref, page, self._site.source, unquoted(written), self._tree.has_file
            )
            target = target._replace(lead=lead, tail=rest[len(written) :], path_rule=names)
            yield Link(rule or _RULES[ref.kind], page, target, self._verdict(target, names))

    def _verdict(self, target: FileTarget, names: FileNames) -> Verdict:
        """A change that gives a link a new reason, as by adding a translation, is excused."""
        files = list(filter(target.accepts, target.candidates()))
        languages = ("", language_of(target.page), language_of(target.stem))
        if file := next((file for file in files if language_of(file) in languages), None):
            return found(file)
        if files:
            return unsure(f"other-language:{files}", f"{files[0]} may stand in for it")
        return self._without_a_file(target, names)

    def _lead(self, page: str, ref: Ref) -> tuple[str, list[str]]:
        """What comes before the path, and the folders to start in, if not the usual ones."""
        site = self._site
        if ref.target.startswith(("@/", "~/")):  # the project's folder
            return ref.target[0], []
        if page.endswith(".adoc") and (named := _COORDINATES.match(ref.target)) and named[0]:
            module = named["module"] or paths.below(page, site.source).partition("/")[0]
            family = named["family"] or _FAMILIES[_RULES[ref.kind]]
            return named[0], [paths.child(site.source, f"{module}/{family}s")]
        bases = self._probes.base_paths(site.config) if self._layout.has_routes else []
        base = next((base for base in bases if ref.target.startswith(base + "/")), "")
        if not page.endswith(("js", "ts")):
            return base, []
        # In a script, an entry starts at the root, or at the `base` of its part of the sidebar.
        parts = sorted(["", *self._probes.base_paths(page)], reverse=ref.target[0] != "/")
        return base, [(it + part).lstrip("/") for part in parts for it in self._layout.roots(page)]

    def _without_a_file(self, target: FileTarget, names: FileNames) -> Verdict:
        places = [path for _, path in names.locations(target, target.page)]
        if any(self._layout.falls_back(self._tree, path) for path in places):
            return _UNTRANSLATED
        exact, prefixes = self._claims
        ends = (paths.below(it, folder) for it in places[:1] for folder in paths.ancestors(it))
        written = [target.stem, target.lead + target.stem] if target.is_absolute else ends
        addresses = set(map(bare, written))
        if addresses & exact:
            return _REDIRECTED
        rules = [it for start, it in prefixes if any(f"{a}/".startswith(start) for a in addresses)]
        return unsure(f"other-rule:{rules}", f"{rules[0]} may redirect it") if rules else _UNKNOWN

    @cached_property
    def _claims(self) -> tuple[set[str], list[tuple[str, str]]]:
        """The addresses that are redirected or asked for, and the start of each wider rule."""
        probes, exact, prefixes = self._probes, set(), []
        for path in self._tree.paths:
            for rule in probes.redirected(path) if probes.may_redirect(path) else ():
                prefix = _WILDCARD.split(rule)[0]
                if rule.rstrip("$") == prefix and "/" in rule:
                    exact.add(bare(prefix))
                elif prefix.strip("/"):
                    prefixes.append((prefix.lstrip("/"), rule))
            exact.update(map(bare, probes.own_addresses(path) if probes.is_page(path) else ()))
        return exact, prefixes
