"""What besides its pages may give a Sphinx site labels: extensions, code and other projects."""

import re
from collections.abc import Iterable
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.extensions import GALLERY, WITHOUT_LABELS
from docs_hooks.generators.sphinx.links import OTHER_PROJECT
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.generators.sphinx.probes import is_code, may_be_text
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import Verdict, built, found, unsure
from docs_hooks.resolve import scripts

PREFIXED = built("prefix", "its prefix names another project", is_final=True)
_BUILT_IN = built("built-in", "Sphinx or an extension defines it", is_final=True)
_UNKNOWN_CODE = unsure("unknown-code", "an extension, or code in conf.py, may define it")
_MADE_TEXT = unsure("made-text", "text that the build makes may define it")
_OBJECT = unsure("object", "it may name a term or a documented object")
_ALWAYS_DEFINED = ("genindex", "modindex", "py-modindex", "search")
_ELSEWHERE = r"[:{]external[:+]|\(inv:|<inv:"


class OtherSources:
    def __init__(self, pages: SphinxPages) -> None:
        self._pages, self._conf = pages, pages.conf
        self.projects = set(pages.conf.strings("intersphinx_mapping").possible)
        self.unknown_extensions = set(pages.options.extension_names) - WITHOUT_LABELS

    def built_in(self, name: str) -> Verdict | None:
        has = self._pages.options.has
        if has(GALLERY) and name.startswith(("sphx_glr_", "sg_")):
            script = self._gallery_labels.get(name)
            is_of_script = name.endswith(".py") and "_download_" not in name
            return found(script) if script else _MADE_TEXT if is_of_script else _BUILT_IN
        # nbsphinx gives every page and heading a label such as `/page.rst#Heading`.
        is_a_path = name.startswith("/") and paths.suffix_of(name.partition("#")[0])
        return _BUILT_IN if name in _ALWAYS_DEFINED or (is_a_path and has("nbsphinx")) else None

    @cached_property
    def _gallery_labels(self) -> dict[str, str]:
        name_of, parts = self._pages.name_of, self._pages.output.gallery_parts(None)
        return {f"sphx_glr_{name_of(p.page).replace('/', '_').lower()}.py": p.path for p in parts}

    def inventory(self, name: str, role: str) -> Verdict | None:
        """Whether intersphinx may answer the name."""
        conf = self._conf
        if role == "numref" or ("intersphinx_mapping" not in conf.names and not conf.is_opaque):
            return None
        if ":" in name and name.partition(":")[0] in map(str.lower, self.projects):
            return PREFIXED
        is_complete = conf.strings("intersphinx_mapping").complete
        own_type = "std:term" if role == "term" else "std:label"
        disabled = {"*", "std:*", own_type} & {*conf.strings("intersphinx_disabled_reftypes").sure}
        takes_bare_names = (self.projects or not is_complete) and not disabled
        return OTHER_PROJECT if takes_bare_names or (":" in name and not is_complete) else None

    @cached_property
    def unsure(self) -> Verdict | None:
        """Why the build may define a label that no page does; None for a closed site."""
        if self._has_unknown_code:
            return _UNKNOWN_CODE
        return _MADE_TEXT if self._documents_code or self._has_made_text() else None

    @cached_property
    def _has_unknown_code(self) -> bool:
        conf, settings = self._conf, ("extensions", "rst_prolog", "rst_epilog")
        return bool(
            conf.is_opaque
            or self.unknown_extensions
            or not all(conf.strings(name).complete for name in settings)
            or re.search(
                r"\bsetup\b\s*[(=]|import .*\bsetup\b|\b(?:subprocess|system)\b", conf.text
            )
            or scripts.makes_files(conf.text)
        )

    @cached_property
    def _may_read_other_files(self) -> bool:
        return self._has_unknown_code or "auto" in " ".join(self._pages.options.extension_names)

    @cached_property
    def _texts(self) -> set[str]:
        return {*self._pages.documents.values(), *self._pages.site.parts.fragments}

    @cached_property
    def _documents_code(self) -> bool:
        traits = map(self._pages.probes.traits, self._texts if self._may_read_other_files else ())
        return any("documents-code" in it for it in traits)

    def _has_made_text(self) -> bool:
        pages, resolver = self._pages, self._pages.resolver
        assert pages.site.nav
        contents = pages.site.nav.contents()
        included = (pages.file_target(ref, p.page) for p, ref in pages.summaries(Kind.INCLUDE))
        verdicts = [*(link.verdict for link in contents.links), *map(resolver.judge, included)]
        # A glob takes whatever a script has put beside the pages.
        globs = {paths.folder_of(it.child) for it in contents.listings if "*" in it.ref.target}
        return (
            pages.root_page is None
            or not all(verdict.is_found or verdict.is_missing for verdict in verdicts)
            or any(resolver.why_generated(paths.child(it, "_" + pages.suffixes[0])) for it in globs)
            or not all(it in pages.all and pages.dialect(it) for it in pages.documents.values())
        )

    def object_named(self, name: str) -> Verdict | None:
        """For a link that may name anything: whether some directive may describe it."""
        words = re.findall(r"\w+", re.split(r"[.:]", name.strip("()"))[-1])
        return _OBJECT if self._documents_code or self._described_words.issuperset(words) else None

    @cached_property
    def _described_words(self) -> set[str]:
        return set().union(*map(self._pages.probes.described_words, self._texts))

    # Labels in files that are no pages, such as docstrings and a gallery's scripts.

    @cached_property
    def in_code(self) -> dict[str, str]:
        pages = self._pages
        headers = (part.path for part in pages.output.gallery_parts(None))
        return self._defined_in([*filter(is_code, pages.tree.paths), *headers])

    @cached_property
    def in_any_file(self) -> dict[str, str]:
        return self._defined_in(filter(may_be_text, self._pages.tree.paths))

    def _defined_in(self, files: Iterable[str]) -> dict[str, str]:
        labels = self._pages.probes.labels
        return {
            name: path
            for path in (files if self._may_read_other_files else ())
            for name in labels(path)
            if not self._is_a_page(path)
        }

    def _is_a_page(self, path: str) -> bool:
        """Or would be, but for an exclusion. A gallery's header is read all the same."""
        near = self._pages.site.context.sites.around(path)
        is_source = any(
            paths.is_within(path, s.source) and path.endswith(s.info.suffixes) for s in near
        )
        is_header = paths.name_of(path).startswith(("README.", "GALLERY_HEADER."))
        return is_source and (not is_header or any(path in site.pages.all for site in near))

    def has_taken(self, old: "OtherSources", name: str, file: str, added_text: str) -> bool:
        """Whether the label, which was in `file`, seems to have moved to one of these sources."""
        if file not in self._pages.tree.entries and self._pages.resolver.why_generated(file):
            return True
        prefixes = (f"[`<]{re.escape(project)}:" for project in self.projects)
        return bool(
            re.search("|".join([_ELSEWHERE, *prefixes]), added_text)
            or self.projects - old.projects
            or self.unknown_extensions - old.unknown_extensions
            or name in self.in_any_file
        )
