"""The verdict on a reference that may name one of a Sphinx site's labels or glossary terms."""

from collections.abc import Iterable, Sequence
from functools import cache

from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.base.text import unquoted
from docs_hooks.facts.part import Part
from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.label_index import LabelIndex
from docs_hooks.generators.sphinx.label_sources import PREFIXED, OtherSources
from docs_hooks.generators.sphinx.links import is_a_path, is_myst_silent
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.generators.sphinx.probes import normalised
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import ANCHOR, LABEL, Link, Verdict, built, found, missing, unsure
from docs_hooks.model.protocols import Labels
from docs_hooks.model.statements import Definition, Focus
from docs_hooks.model.target import NameTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_LISTED = built("outside-labels", "the `outside-labels` setting covers it", is_final=True)
_INCOMPLETE = unsure("unread", "a page that may define it cannot be read", is_final=True)
_COMPUTED_TERM = unsure("computed-term", "a glossary has a term whose text only the build knows")


class SphinxLabels(Labels):
    def __init__(self, pages: SphinxPages) -> None:
        self._pages, self._index, self._others = pages, LabelIndex(pages), OtherSources(pages)
        listed = pages.settings.of("cross-refs").get("outside-labels")
        self._is_strict = listed is not None
        patterns = (normalised(pattern).replace("*", "**") for pattern in listed or ())
        self._is_listed = any_sphinx_pattern(patterns)
        self._verdict = cache(self._look_up)

    def in_page(self, page: str) -> Sequence[Definition]:
        return [*self._index.written_in(page), *self._index.titles_in(page)]

    def named(self, name: str) -> Sequence[Definition]:
        name = normalised(name)
        return self._index.written.get(name) or self._index.made.get(name, ())

    def names(self) -> Iterable[str]:
        return (same[0].name for same in (self._index.made | self._index.written).values())

    def duplicates(self, focus: Focus) -> Iterable[Finding]:
        return (it for it in self._index.duplicates() if focus is None or it.path in focus)

    def has_moved(self, old: Site, name: str, file: str, added_text: str) -> bool:
        assert isinstance(old.labels, SphinxLabels)
        return self._others.has_taken(old.labels._others, normalised(name), file, added_text)

    def resolve(self, part: Part, ref: Ref) -> Link | None:
        if ref.kind in (Kind.LINK, Kind.FRAGMENT) and part.dialect.myst:
            return self._myst_link(part, ref)
        if ref.kind not in (Kind.LABEL_USE, Kind.TERM_USE):
            return None
        name, role = normalised(ref.target), ref.options.get("role", "term")
        target, verdict = NameTarget(ref, part.page, ref.target), self._verdict(name, role)
        if role == "ref" and "untitled" in ref.options and self._lacks_a_title(name):
            why = f"it marks no title or caption, so give the link a text: `text <{ref.target}>`"
            target, verdict = target._replace(may_rewrite=False), missing(why)
        if not verdict.is_found and self._pages.options.silences_role(role, name):
            verdict = guesses.SILENCED
        return _link(LABEL, part, target, verdict)

    def _lacks_a_title(self, name: str) -> bool:
        labels = self._index.written.get(name)
        is_bare = labels and all(it.ref.certain and "untitled" in it.ref.options for it in labels)
        return bool(is_bare) and name not in self._index.made and name not in self._others.in_code

    def _myst_link(self, part: Part, ref: Ref) -> Link | None:
        """`#name` is the page's own anchor first. Either form may be a label, page or object."""
        pages, page = self._pages, part.page
        lead = next(filter(ref.target.startswith, ("#", "project:#")), "")
        written = unquoted(ref.target.removeprefix(lead))
        name = NameTarget(ref, page, written, lead=lead)
        if not lead and "#" in written:  # the other page judges it, unless MyST's check is off
            is_off = pages.options.suppresses("myst.xref_missing")
            return Link(ANCHOR, part.path, name, guesses.SILENCED) if is_off else None
        if not lead and (has_scheme(written) or is_a_path(pages, written)):
            return None
        rule = ANCHOR if lead == "#" and "untitled" not in ref.options else LABEL
        verdict = anchors_of(pages.site, page).verdict(written) if lead else self._as_a_file(name)
        if not verdict.is_found:
            as_label = self._verdict(normalised(written), "myst")
            as_file = [self._as_a_file(name)] if lead and not as_label.is_found else []
            verdict = min(*as_file, as_label, verdict, key=_weakness)
        if not verdict.is_found and is_myst_silent(pages, part, ref._replace(target=written)):
            verdict = guesses.SILENCED
        return _link(rule, part, name, verdict)

    def _as_a_file(self, name: NameTarget) -> Verdict:
        pages, ref = self._pages, name.ref._replace(target=name.name)
        as_document = pages.resolver.judge(pages.document_target(ref, name.page, name.name))
        as_file = pages.resolver.judge(pages.file_target(ref, name.page))
        return min(as_document, as_file, key=_weakness)

    def _look_up(self, name: str, role: str) -> Verdict:
        same = () if role == "term" else self.named(name)
        if not same and role not in ("ref", "numref"):
            same = self._index.terms.get(name, ())
        return found(same[0].path) if same else self._undefined(name, role)

    def _undefined(self, name: str, role: str) -> Verdict:
        others = self._others
        if verdict := others.built_in(name):
            return verdict
        if self._is_listed(name):
            return _LISTED
        inventory = others.inventory(name, role)
        if inventory is PREFIXED:
            return PREFIXED
        if self._pages.site.parts.unreadable:
            return _INCOMPLETE
        if role == "term":
            terms = (same[0].ref for same in self._index.terms.values())
            is_computed = any("computed" in term.options for term in terms)
            reason = inventory or others.unsure or (_COMPUTED_TERM if is_computed else None)
            return reason or missing("no glossary has this term")
        if file := others.in_code.get(name):
            return found(file)
        reason = None if self._is_strict and ":" not in name else inventory
        reason = reason or (None if self._is_strict else others.unsure)
        # An object's name may be any label's twin.
        as_object = others.object_named(name) if role in ("myst", "any") else None
        if reason and (role == "any" or as_object or not self._index.has_twin(name)):
            return reason
        return as_object or (found(file) if (file := others.in_any_file.get(name)) else missing())


def _link(rule: str, part: Part, name: NameTarget, verdict: Verdict) -> Link:
    if verdict.is_missing and not name.ref.certain:
        verdict = guesses.SAMPLE
    elif verdict.is_missing and ("{{" in name.name or "{%" in name.name):
        verdict = guesses.PLACEHOLDER
    return Link(rule, part.path, name, verdict)


def _weakness(verdict: Verdict) -> tuple[bool, bool, bool]:
    return not verdict.is_found, not verdict.is_final, verdict.is_missing
