"""The verdict on a reference that may name one of a Sphinx site's labels."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.base.text import unquoted
from docs_hooks.generators.sphinx import reasons
from docs_hooks.generators.sphinx.label_index import LabelIndex, normalised
from docs_hooks.generators.sphinx.label_sources import OtherSources
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.target import NameTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.anchors import ANCHOR, LABEL
from docs_hooks.sites.pages import Part

_ALWAYS_DEFINED = ("genindex", "modindex", "py-modindex", "search")


class LabelUses:
    def __init__(self, site: Sources, index: LabelIndex, others: OtherSources) -> None:
        self._site, self._index, self._others = site, index, others
        self._is_strict = "outside-labels" in site.settings.of("cross-refs")
        self._verdicts: dict[tuple[str, str], Verdict] = {}

    def link(self, part: Part, ref: Ref) -> Link | None:
        if ref.kind is Kind.LABEL_USE:
            name = NameTarget(ref, part.page, ref.target)
            verdict = self._verdict(normalised(ref.target), ref.options["role"])
            return self._link(LABEL, part, name, verdict)
        is_link = ref.kind in (Kind.LINK, Kind.FRAGMENT)
        return self._myst_link(part, ref) if is_link and part.dialect.myst else None

    def _myst_link(self, part: Part, ref: Ref) -> Link | None:
        """`#name` is the page's own anchor first. Either form may be a label, page or object."""
        from docs_hooks.generators.sphinx.links import is_a_path

        site, page = self._site, part.page
        lead = next(filter(ref.target.startswith, ("#", "project:#")), "")
        written = unquoted(ref.target.removeprefix(lead))
        name = NameTarget(ref, page, written, lead=lead)
        if not lead and "#" in written:  # the other page judges it, unless MyST's check is off
            is_off = site.options.suppresses("myst.xref_missing")
            return Link(ANCHOR, part.path, name, guesses.SILENCED) if is_off else None
        if not lead and (has_scheme(written) or is_a_path(site, written)):
            return None
        rule = ANCHOR if lead == "#" and "untitled" not in ref.options else LABEL
        own = site.anchors(page).verdict(written) if lead else self._as_a_file(ref, page, written)
        verdict = own if own.is_found else self._verdict(normalised(written), "myst")
        if lead and not verdict.is_found:
            verdict = min(self._as_a_file(ref, page, written), verdict, key=_weakness)
        return self._link(rule, part, name, min(verdict, own, key=_weakness))

    def _as_a_file(self, ref: Ref, page: str, written: str) -> Verdict:
        site = self._site
        as_file = site.file_target(ref._replace(target=written), page)
        verdicts = [site.judge(site.document_target(ref, page, written)), site.judge(as_file)]
        return min(verdicts, key=_weakness)

    def _link(self, rule: str, part: Part, name: NameTarget, verdict: Verdict) -> Link:
        if not verdict.is_found and self._is_silenced(part, name):
            verdict = guesses.SILENCED
        elif verdict.is_missing and not name.ref.certain:
            verdict = guesses.SAMPLE
        elif verdict.is_missing and ("{{" in name.name or "{%" in name.name):
            verdict = guesses.PLACEHOLDER
        return Link(rule, part.path, name, verdict)

    def _is_silenced(self, part: Part, name: NameTarget) -> bool:
        from docs_hooks.generators.sphinx.links import is_myst_silent

        site, role = self._site, name.ref.options.get("role")
        if role is None:
            return is_myst_silent(site, part, name.ref._replace(target=name.name))
        is_ignored = site.options.ignores_reference(role, normalised(name.name))
        return site.options.suppresses(f"ref.{role}") or (
            is_ignored and site.conf.may_be_true("nitpicky")
        )

    def _verdict(self, name: str, role: str) -> Verdict:
        if (name, role) not in self._verdicts:
            labels = self._index.named(name)
            self._verdicts[name, role] = (
                found(labels[0].path) if labels else self._undefined(name, role)
            )
        return self._verdicts[name, role]

    def _undefined(self, name: str, role: str) -> Verdict:
        others = self._others
        if name in _ALWAYS_DEFINED or others.is_from_gallery(name) or self._is_nbsphinx(name):
            return reasons.BUILT_IN
        if self._is_listed(name):
            return reasons.LISTED
        inventory = None if role == "numref" else others.inventory(name)
        if inventory is reasons.PREFIXED:
            return reasons.PREFIXED
        if self._site.unreadable:
            return reasons.INCOMPLETE
        if file := others.in_stored_files.get(name):
            return found(file)
        doubt = None if self._is_strict and ":" not in name else inventory
        doubt = doubt or (None if self._is_strict else others.doubt)
        if role in ("myst", "any"):  # an object's name may be any label's twin
            doubt = doubt or others.object_named(name)
        if doubt and (role == "any" or not self._is_a_twin(name, role)):
            return doubt
        file = others.in_any_file.get(name)
        return found(file) if file else missing()

    def _is_a_twin(self, name: str, role: str) -> bool:
        if not self._index.twins(name):
            return False
        return role != "myst" or not self._others.object_named(name)

    def _is_nbsphinx(self, name: str) -> bool:
        """It gives every page and heading a label such as `/page.rst#Heading`."""
        has_it = "nbsphinx" in self._site.options.extension_names
        return has_it and name.startswith("/") and bool(paths.suffix_of(name.partition("#")[0]))

    @cached_property
    def _is_listed(self) -> Matcher:
        patterns = self._site.settings.of("cross-refs").get("outside-labels", ())
        return any_sphinx_pattern(normalised(p).replace("*", "**") for p in patterns)


def _weakness(verdict: Verdict) -> tuple[bool, bool, bool]:
    return not verdict.is_found, not verdict.is_final, verdict.is_missing
