"""The files of a Sphinx site that exist only at build time, and those that it copies."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.facts.part import Part
from docs_hooks.generators.sphinx.extensions import GALLERY
from docs_hooks.generators.sphinx.probes import runs_apidoc
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import Verdict, built, unsure
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import document_name
from docs_hooks.resolve import scripts

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.pages import SphinxPages

_FROM_AN_EXTENSION = built("extension", "an extension makes it", is_final=True)
_FROM_THE_GALLERY = built("gallery", "sphinx-gallery makes it from a script", is_final=True)
_FROM_APIDOC = built("apidoc", "sphinx-apidoc makes it", is_final=True)
_FROM_AUTOSUMMARY = built("autosummary", "autosummary makes it", is_final=True)
_STUB = unsure("stub", "autosummary may write it, as its names depend on the code")
_GALLERY_HEADERS = [stem + end for stem in ("GALLERY_HEADER", "README") for end in (".rst", ".txt")]


class Output:
    def __init__(self, pages: "SphinxPages") -> None:
        self._pages = pages
        self._is_made = any_sphinx_pattern(p for it in pages.options.extensions for p in it.makes)

    def generated(self, path: str) -> Verdict | None:
        pages, files = self._pages, self._pages.tree.entries
        if path in files:
            return None
        marks = (known.copy_mark for known in pages.options.extensions if known.copy_mark)
        originals = (path.replace(mark + ".", ".") for mark in marks)
        if self._is_extension_output(path) or any(file in files for file in originals):
            return _FROM_AN_EXTENSION
        if not (paths.is_within(path, pages.source) and pages.suffix_of(path)):
            return None
        if pages.options.has(GALLERY) and pages.without_suffix(path) + ".py" in files:
            return _FROM_THE_GALLERY
        name = pages.name_of(path)
        return _FROM_APIDOC if self._is_apidoc(name) else self._as_stub(name)

    def is_listed_at_build_time(self, page: str) -> bool:
        """For committed output, whose toctree an extension writes."""
        name = self._pages.name_of(page)
        is_of_code = name in self.stubs or self._is_apidoc(name)
        return is_of_code or self._is_extension_output(page) or self.is_gallery_header(page)

    def notes(self) -> Iterator[str]:
        of_stubs = (paths.child(self._pages.source, name) for name in sorted(self._stub_folders))
        if folders := [*self._folders, *of_stubs]:
            yield f"filled at build time: {', '.join(folders)}"
        if self._runs_apidoc:
            yield "sphinx-apidoc makes a page for each Python module"
        if scripts.makes_files(self._pages.conf.text):
            yield "conf.py writes files, so any that its code names may exist"

    @cached_property
    def copied_folders(self) -> dict[str, str]:
        """Each file or folder that is copied as it is, with the address of what it holds."""
        pages, copied = self._pages, {}
        for setting, address in (("html_extra_path", ""), ("html_static_path", "_static/")):
            for name in pages.conf.strings(setting).possible:
                if path := paths.join(paths.folder_of(pages.config), name):
                    copied[path] = address
        return copied

    def folders_in(self, setting: str, default: str | None = None) -> list[list[str]]:
        """For each item of a setting, the folders that it may name."""
        pages = self._pages
        here = paths.folder_of(pages.config)  # where a path that conf.py computes starts
        return [
            [it for n in item if (it := paths.join(here if n[:2] == "./" else pages.source, n))]
            for item in pages.conf.paths(setting, default)
        ]

    @cached_property
    def _folders(self) -> list[str]:
        settings = (pair for it in self._pages.options.extensions for pair in it.folders.items())
        folders = []
        for setting, default in settings:
            named = [folder for item in self.folders_in(setting, default) for folder in item]
            folders += named or [paths.join(self._pages.source, default) or ""]
        return [folder for folder in folders if folder and folder != self._pages.source]

    def _is_extension_output(self, path: str) -> bool:
        source = self._pages.source
        if any(paths.is_within(path, folder) for folder in self._folders):
            return True
        return paths.is_within(path, source) and self._is_made(paths.below(path, source))

    # sphinx-gallery.

    @cached_property
    def galleries(self) -> dict[str, str]:
        """Each folder of examples, with the folder of the pages that are made from them."""
        if not self._pages.options.has(GALLERY):
            return {}
        examples = self.folders_in("sphinx_gallery_conf.examples_dirs", "../examples")
        outputs = self.folders_in("sphinx_gallery_conf.gallery_dirs", "auto_examples")
        return {
            folder: output[0]
            for item, output in zip(examples, outputs, strict=False)
            for folder in item
            if output and not paths.is_within(self._pages.source, folder)
        }

    def is_gallery_header(self, path: str) -> bool:
        is_header = paths.name_of(path).startswith(("README.", "GALLERY_HEADER."))
        return is_header and any(paths.is_within(path, folder) for folder in self.galleries)

    def gallery_parts(self, focus: Focus) -> Iterator[Part]:
        """The scripts and headers, each as a part of the page that is made from it."""
        pages, rst = self._pages, self._pages.options.dialects["rst"]
        # The pattern is not ours to run, so any of its words leaves a script out.
        patterns = pages.conf.strings("sphinx_gallery_conf.ignore_pattern", "__init__").possible
        ignored = re.findall(r"(?<!\\)\w{3,}", " ".join(patterns))
        for examples, output in self.galleries.items():
            for path in pages.tree.under(examples):
                if focus is not None and path not in focus:
                    continue
                folder, name = paths.folder_of(path), paths.below(path, examples)
                headers = (paths.child(folder, header) for header in _GALLERY_HEADERS)
                header = next(filter(pages.tree.is_plain_file, headers), None)
                if header is None or name.count("/") > 1 or not pages.tree.is_plain_file(path):
                    continue
                page = paths.child(output, name)
                if path == header:
                    yield Part(paths.child(paths.folder_of(page), "index.rst"), path, rst)
                elif name.endswith(".py") and not any(word in name for word in ignored):
                    yield Part(page[:-3] + ".rst", path, rst._replace(syntax="gallery"))

    # autosummary and sphinx-apidoc.

    @cached_property
    def stubs(self) -> dict[str, bool]:
        """The documents that `autosummary` lists, and whether each brings its members too."""
        stubs, modules = {}, {}
        for part, ref in self._pages.summaries(Kind.MODULE, Kind.AUTOSUMMARY):
            if ref.kind is Kind.MODULE:
                modules[part.page] = ref.target
                continue
            start = paths.folder_of(self._pages.name_of(part.page))
            folder, module = document_name(start, ref.options["toctree"]), modules.get(part.page)
            is_deep = bool({"recursive", "template"} & ref.options.keys())
            for entry in ref.entries:
                stubs[paths.child(folder, entry.target)] = is_deep
                stubs[paths.child(folder, f"{module or ''}.{entry.target}")] = is_deep
        return stubs

    @cached_property
    def _stub_folders(self) -> set[str]:
        """Folders that hold stubs alone. Their real names depend on the code, so any may exist."""
        written = {
            paths.folder_of(name) for name in self._pages.documents if name not in self.stubs
        }
        return {paths.folder_of(name) for name in self.stubs} - written

    def _as_stub(self, name: str) -> Verdict | None:
        if self._pages.conf.get("autosummary_generate", True) is False:
            return None
        is_member = any(self.stubs.get(name[: dot.start()]) for dot in re.finditer(r"\.", name))
        if name in self.stubs or is_member:
            return _FROM_AUTOSUMMARY
        return _STUB if paths.folder_of(name) in self._stub_folders else None

    @cached_property
    def recipes(self) -> list[str]:
        return list(filter(self._pages.probes.is_recipe, self._pages.tree.paths))

    @cached_property
    def _runs_apidoc(self) -> bool:
        pages = self._pages
        return runs_apidoc(pages.conf.text) or any(map(pages.probes.runs_apidoc, self.recipes))

    @cached_property
    def _top_modules(self) -> set[str]:
        """The first words of the names that apidoc may give its pages."""
        files = self._pages.tree.entries
        modules = (path.removesuffix(".py") for path in files if path.endswith(".py"))
        places = (place for module in modules for place in (module, paths.folder_of(module)))
        tops = (it for it in places if paths.child(paths.folder_of(it), "__init__.py") not in files)
        return {"modules", *map(paths.name_of, tops)}

    def _is_apidoc(self, name: str) -> bool:
        return self._runs_apidoc and paths.name_of(name).partition(".")[0] in self._top_modules
