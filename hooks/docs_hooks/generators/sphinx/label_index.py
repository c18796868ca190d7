"""Where a Sphinx site's pages define each label and glossary term, and which they define twice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.generators.sphinx.probes import normalised
from docs_hooks.markup.reference import Kind
from docs_hooks.model.statements import Definition

_ByName = dict[str, list[Definition]]


def _twin_key(name: str) -> str:
    """What two names share if one is the other with the commonest typing mistakes."""
    return name.removeprefix("_").replace("_", "-")


def _by_name(definitions: Iterable[Definition]) -> _ByName:
    index: _ByName = {}
    for definition in definitions:
        index.setdefault(normalised(definition.name), []).append(definition)
    return index


class LabelIndex:
    """It is asked for names that are already normalised."""

    def __init__(self, pages: SphinxPages) -> None:
        self._pages = pages

    def written_in(self, page: str, kind: Kind = Kind.LABEL) -> list[Definition]:
        parts = self._pages.site.parts
        return [
            Definition(ref.target, page, part.path, ref)
            for part in parts.of(page)
            for ref in parts.summary(part)
            if ref.kind is kind
        ]

    def titles_in(self, page: str) -> list[Definition]:
        """The labels that `autosectionlabel` makes."""
        pages = self._pages
        if not pages.options.has("sphinx.ext.autosectionlabel"):
            return []
        own = pages.name_of(page) + ":"
        has_it = pages.conf.get("autosectionlabel_prefix_document", False)
        prefixes = [own] if has_it is True else [own, ""] if has_it else [""]
        titles = self.written_in(page, Kind.HEADING)
        return [title._replace(name=prefix + title.name) for title in titles for prefix in prefixes]

    def _all(self, kind: Kind) -> _ByName:
        found = self._pages.summaries(kind)
        return _by_name(Definition(ref.target, part.page, part.path, ref) for part, ref in found)

    @cached_property
    def written(self) -> _ByName:
        return self._all(Kind.LABEL)

    @cached_property
    def terms(self) -> _ByName:
        return self._all(Kind.TERM)

    @cached_property
    def made(self) -> _ByName:
        """Those of `rst_prolog` and `rst_epilog`, and the titles."""
        pages, config = self._pages, self._pages.config
        around = [Definition(ref.target, config, config, ref) for ref in pages.prolog_and_epilog]
        titles = (title for page in pages.documents.values() for title in self.titles_in(page))
        return _by_name([*(it for it in around if it.ref.kind is Kind.LABEL), *titles])

    @cached_property
    def _twin_keys(self) -> set[str]:
        return set(map(_twin_key, self.written))

    def has_twin(self, name: str) -> bool:
        return _twin_key(name) in self._twin_keys

    def duplicates(self) -> Iterator[Finding]:
        """Those that Sphinx warns of. Terms that differ in letter case are two."""
        terms: _ByName = {}
        for term in chain(*self.terms.values()):
            terms.setdefault(term.name, []).append(term)
        for same in (*self.written.values(), *terms.values()):
            if len(same) > 1 or same[0].path != same[0].page:
                yield from self._repeats(same)

    def _repeats(self, definitions: list[Definition]) -> Iterator[Finding]:
        """Across pages, only a term, or a label with a title or caption, claims its name."""
        pages = self._pages
        same = [it for it in definitions if it.ref.certain and it.page in pages.all]
        same += [it for it in same if it.path != it.page and self._is_included_twice(it)]
        if len(same) < 2:
            return
        may_be_left_out = pages.possible_exclusion(())
        claim: Definition | None = None
        first_in: dict[str, Definition] = {}
        for it in sorted(same, key=lambda it: pages.name_of(it.page)):
            if may_be_left_out(it.page):
                continue
            is_built = self._is_built(it.page)
            if earlier := first_in.get(it.page) or (claim if is_built else None):
                yield _finding(it, earlier)
            elif is_built and ("titled" in it.ref.options or it.ref.kind is Kind.TERM):
                claim = it
            first_in.setdefault(it.page, it)

    def _is_included_twice(self, label: Definition) -> bool:
        """A page's parts hold each fragment only once."""
        parts = (view.include.part for view in self._pages.site.parts.views_in(label.page))
        return Counter(part.path for part in parts if part and not part.clip)[label.path] > 1

    def _is_built(self, page: str) -> bool:
        """Exclusions that we cannot see are taken to spare the root and the listed pages."""
        pages, nav = self._pages, self._pages.site.nav
        if pages.is_exclusion_known or page == pages.root_page:
            return True
        return nav is not None and any(it.child == page for it in nav.contents().listings)


def _finding(label: Definition, earlier: Definition) -> Finding:
    ref, hint = label.ref, "rename or remove one of them"
    noun = "term" if ref.kind is Kind.TERM else "label"
    message = f"{noun} '{ref.target}' is already defined at {earlier.path}:{earlier.ref.line}"
    if earlier == label:
        message = f"{noun} '{ref.target}' is defined twice, as {label.page} includes it twice"
        hint = f"move the {noun} out of the included text"
    elif (earlier.path, earlier.ref) == (label.path, ref):
        message = f"{noun} '{ref.target}' is defined in both {earlier.page} and {label.page}"
        hint = f"move the {noun} out of the text that both pages read"
    return Finding(label.path, ref.line, ref.column, "label-duplicate", ref.target, message, hint)
