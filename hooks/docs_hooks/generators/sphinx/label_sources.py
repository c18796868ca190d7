"""What besides its pages may give a Sphinx site labels: extensions, code and other projects."""

import re
from collections.abc import Container
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.sphinx import reasons
from docs_hooks.generators.sphinx.anchor_rules import directive_names
from docs_hooks.generators.sphinx.extensions import GALLERY, WITHOUT_LABELS
from docs_hooks.generators.sphinx.label_index import normalised
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup import directives
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import Verdict
from docs_hooks.resolve import guesses, scripts

_LABEL = deferred(r"\.\. _`?([^`\n]{1,200}?)`?:(?=\s|\\n|[\"']|$)")
_NO_TEXT = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".gz", ".zip", ".mo", ".po", ".pot")
_ELSEWHERE = r"[:{]external[:+]|\(inv:|<inv:"
_BRING_TEXT = ("toctree", "nbgallery", "include", "eval-rst")


def _labels_in_text(text: str) -> frozenset[str]:
    return frozenset(map(normalised, _LABEL.findall(text)))


class OtherSources:
    def __init__(self, site: Sources) -> None:
        self._site, self._conf = site, site.conf

    @cached_property
    def _has_unknown_code(self) -> bool:
        options, text = self._site.options, self._conf.text
        return bool(
            not self._conf.strings("extensions").complete
            or self._conf.is_opaque
            or any(name not in WITHOUT_LABELS for name in options.extension_names)
            or re.search(r"\bsetup\b\s*[(=]|import .*\bsetup\b|\b(?:subprocess|system)\b", text)
            or scripts.makes_files(text)
            or not all(self._conf.strings(name).complete for name in ("rst_prolog", "rst_epilog"))
        )

    @cached_property
    def doubt(self) -> Verdict | None:
        """Why the build may define a label that no page does; None for a closed site."""
        if self._has_unknown_code:
            return reasons.UNKNOWN_CODE
        return reasons.MADE_TEXT if self._documents_code or self._has_made_text() else None

    @cached_property
    def _texts(self) -> list[str]:
        site = self._site
        return list(map(site.tree.peek, {*site.documents.values(), *site.fragments}))

    @cached_property
    def _documents_code(self) -> bool:
        if not self._may_read_other_files:
            return False
        texts = (text for text in self._texts if "auto" in text)
        return any(name.startswith("auto") for text in texts for name in directive_names(text))

    def _has_made_text(self) -> bool:
        site = self._site
        includes = (
            site.judge(site.file_target(include, page))
            for page in site.possible_includers()
            for part in site.parts(page)
            for include in site.includes_in(part)
            if include.kind is Kind.INCLUDE
        )
        verdicts = [*(link.verdict for link in site.contents.links), *includes]
        # A glob takes whatever a script has put beside the pages.
        globs = {it.child for it in site.contents.listings if "*" in it.ref.target}
        beside = {paths.child(paths.folder_of(page), "_" + site.suffixes[0]) for page in globs}
        return (
            site.root_page is None
            or not all(verdict.is_found or verdict.is_missing for verdict in verdicts)
            or any(map(site.why_generated, beside))
            or not all(
                page in site.pages and site.dialect(page) for page in site.documents.values()
            )
        )

    def may_close_with(self, path: str, old_texts: list[str]) -> bool:
        """Whether adding or editing the file can end a doubt about a name."""
        site = self._site
        is_strict = "outside-labels" in site.settings.of("cross-refs")
        if self._has_unknown_code and not is_strict:
            return False
        if not old_texts:
            return not self._was_only_missing(path)
        old_text = "\n".join(old_texts)
        lost = "\n".join({*old_text.split("\n")} - {*site.tree.peek(path).split("\n")})
        if not lost.strip():
            return False
        names = directive_names(old_text)
        return any(directives.makes_anchors(name) or name in _BRING_TEXT for name in names)

    def _was_only_missing(self, new_file: str) -> bool:
        """False if, while it was absent, the build may have been thought to make it."""
        site = self._site
        named_by = site.reader.scripts(site.tree).naming
        return not (
            site.settings.is_generated(new_file)
            or site.generated(new_file)
            or guesses.from_a_source(site.tree, new_file)
            or guesses.IgnoredOutput(site.tree, docs_are_at_root=True).verdict(new_file)
            or named_by(new_file, site.source, paths.folder_of(site.config), site.code_words)
        )

    def object_named(self, name: str) -> Verdict | None:
        """For a link that may name anything: whether some directive may describe it."""
        if self._documents_code:
            return reasons.OBJECT
        word = re.escape(re.split(r"[.:]", name.strip("()"))[-1])
        unlinked = re.compile(rf"(?i)(?<![#(]){word}").search
        return reasons.OBJECT if any(map(unlinked, self._texts_with_objects)) else None

    @cached_property
    def _texts_with_objects(self) -> list[str]:
        return [
            text
            for text in self._texts
            if any(map(directives.makes_anchors, directive_names(text) - {"eval-rst"}))
            or re.search(r"label:|\$\$ *\(", text)  # an equation's
        ]

    def inventory(self, name: str) -> Verdict | None:
        """Whether intersphinx may answer a `:ref:` to the name."""
        conf = self._conf
        if "intersphinx_mapping" not in conf.names and not conf.is_opaque:
            return None
        projects = conf.strings("intersphinx_mapping")
        if ":" in name and name.partition(":")[0] in map(str.lower, projects.possible):
            return reasons.PREFIXED
        disabled = conf.strings("intersphinx_disabled_reftypes").sure
        takes_bare_names = not {"*", "std:*", "std:label"} & set(disabled)
        has_any = projects.possible or not projects.complete
        is_open = (has_any and takes_bare_names) or (":" in name and not projects.complete)
        return reasons.OTHER_PROJECT if is_open else None

    def is_from_gallery(self, name: str) -> bool:
        has_gallery = GALLERY in self._site.options.extension_names
        return has_gallery and name.startswith(("sphx_glr_", "sg_"))

    # Labels in files that are no pages, such as docstrings and a gallery's scripts.

    @cached_property
    def _may_read_other_files(self) -> bool:
        return self._has_unknown_code or any(
            "auto" in n for n in self._site.options.extension_names
        )

    def _other_files(self, among: Container[str]) -> dict[str, str]:
        site = self._site
        defined: dict[str, str] = {}
        for path in site.tree.entries if self._may_read_other_files else ():
            if path in among and not path.endswith(_NO_TEXT) and not self._is_a_page(path):
                defined |= dict.fromkeys(
                    site.reader.derived(site.tree, path, _labels_in_text), path
                )
        return defined

    def _is_a_page(self, path: str) -> bool:
        """Or would be, but for an exclusion. A gallery's header is read all the same."""
        near = self._site.neighbours.around(path)
        is_source = any(paths.is_within(path, s.source) and path.endswith(s.suffixes) for s in near)
        is_header = paths.name_of(path).startswith(("README.", "GALLERY_HEADER."))
        return is_source and (not is_header or any(path in site.pages for site in near))

    @cached_property
    def in_any_file(self) -> dict[str, str]:
        return self._other_files(self._site.tree.entries)

    @cached_property
    def in_stored_files(self) -> dict[str, str]:
        """Those in files that may differ from the work tree's, so that a change can lose them."""
        return self._other_files(self._site.tree.stored) if self._site.tree.stored else {}

    def has_taken(self, old: Sources, name: str, file: str) -> bool:
        """Whether the label, which was in `file`, seems to have moved to one of these sources."""
        site = self._site
        if file not in site.tree.entries and site.why_generated(file):
            return True
        before, now = old.tree.peek(file), site.tree.peek(file)
        gained = "\n".join({*now.split("\n")} - {*before.split("\n")})
        projects = (re.escape(project) for project in self._projects(site))
        if re.search("|".join([_ELSEWHERE, *(f"[`<]{it}:" for it in projects)]), gained):
            return True
        if self._projects(site) - self._projects(old) or _unknown(site) - _unknown(old):
            return True
        return normalised(name) in self.in_any_file

    @staticmethod
    def _projects(site: Sources) -> set[str]:
        return set(site.conf.strings("intersphinx_mapping").possible)


def _unknown(site: Sources) -> set[str]:
    return set(site.options.extension_names) - WITHOUT_LABELS
