"""The files of a Sphinx site that exist only at build time."""

import re
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.generators.sphinx import reasons
from docs_hooks.generators.sphinx.extensions import GALLERY
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import CONTENTS, Kind
from docs_hooks.model.link import Verdict
from docs_hooks.model.target import document_name

_BUILD_SCRIPTS = ("Makefile", "tox.ini", "noxfile.py", ".readthedocs.yaml", ".readthedocs.yml")
_CALLS_APIDOC = r"sphinx-apidoc|apidoc\.main|apidoc import|import apidoc"
_APIDOC_OUTPUT = r"(?<![\w-])-(?:[A-Za-z]*o|-output)"  # the option that it cannot run without


class Output:
    def __init__(self, site: Sources) -> None:
        self._site = site
        self._has_gallery = GALLERY in site.options.extension_names
        self.folders = []
        for extension in site.options.extensions:
            for setting, default in extension.folders.items():
                names = site.conf.strings(setting, default).possible or [default]
                folders = (paths.join(site.source, name) for name in names)
                self.folders += [folder for folder in folders if folder and folder != site.source]
        self._is_made = any_sphinx_pattern(
            p for known in site.options.extensions for p in known.makes
        )

    def _is_extension_output(self, path: str) -> bool:
        source = self._site.source
        if any(paths.is_within(path, folder) for folder in self.folders):
            return True
        return paths.is_within(path, source) and self._is_made(paths.below(path, source))

    def generated(self, path: str) -> Verdict | None:
        site = self._site
        if path in site.tree.entries:
            return None
        marks = (known.copy_mark for known in site.options.extensions if known.copy_mark)
        originals = (path.replace(mark + ".", ".") for mark in marks)
        if self._is_extension_output(path) or any(file in site.tree.entries for file in originals):
            return reasons.FROM_AN_EXTENSION
        if not (paths.is_within(path, site.source) and site.suffix_of(path)):
            return None
        if self._has_gallery and site.without_suffix(path) + ".py" in site.tree.entries:
            return reasons.FROM_THE_GALLERY
        name = site.name_of(path)
        if self._is_apidoc(name):
            return reasons.FROM_APIDOC
        return self._as_stub(name)

    def described(self) -> Iterator[str]:
        stub_folders = (
            paths.child(self._site.source, folder) for folder in sorted(self._stub_folders)
        )
        if folders := [*self.folders, *stub_folders]:
            yield f"filled at build time: {', '.join(folders)}"
        if self._runs_apidoc:
            yield "sphinx-apidoc makes a page for each Python module"

    def is_listed_at_build_time(self, page: str) -> bool:
        """For committed output, whose toctree an extension writes."""
        name = self._site.name_of(page)
        return (
            self._is_extension_output(page)
            or name in self.stubs
            or self._is_apidoc(name)
            or self.is_example(page)
        )

    @cached_property
    def example_folders(self) -> list[str]:
        site = self._site
        names = site.conf.strings("sphinx_gallery_conf.examples_dirs", "../examples").possible
        folders = (paths.join(site.source, name) for name in names if self._has_gallery)
        return [folder for folder in folders if folder and not paths.is_within(site.source, folder)]

    def is_example(self, path: str) -> bool:
        """Whether sphinx-gallery copies the file into a gallery, where its paths then start."""
        is_header = paths.name_of(path).startswith(("README.", "GALLERY_HEADER."))
        return is_header and any(paths.is_within(path, folder) for folder in self.example_folders)

    @cached_property
    def stubs(self) -> dict[str, bool]:
        """The documents that `autosummary` lists, and whether each brings its members too."""
        site, stubs = self._site, {}
        for page in site.documents.values():
            module = ""
            for ref in (ref for part in site.parts(page) for ref in site.refs(part, CONTENTS)):
                if ref.kind is Kind.MODULE:
                    module = ref.target
                elif ref.kind is Kind.AUTOSUMMARY:
                    start = paths.folder_of(site.name_of(page))
                    folder = document_name(start, ref.options["toctree"])
                    is_deep = bool({"recursive", "template"} & ref.options.keys())
                    for entry in ref.entries:
                        stubs[paths.child(folder, entry.target)] = is_deep
                        stubs[paths.child(folder, f"{module}.{entry.target}")] = is_deep
        return stubs

    @cached_property
    def _stub_folders(self) -> set[str]:
        """Folders that hold stubs alone. Their real names depend on the code, so any may exist."""
        written = {paths.folder_of(name) for name in self._site.documents if name not in self.stubs}
        return {paths.folder_of(name) for name in self.stubs} - written

    def _as_stub(self, name: str) -> Verdict | None:
        if self._site.conf.get("autosummary_generate", True) is False:
            return None
        is_member = any(self.stubs.get(name[: dot.start()]) for dot in re.finditer(r"\.", name))
        if name in self.stubs or is_member:
            return reasons.FROM_AUTOSUMMARY
        return reasons.STUB if paths.folder_of(name) in self._stub_folders else None

    def depends_on(self, new_page: str) -> bool:
        """Whether a new page can end a guess, as the first written one in its folder does."""
        site = self._site
        beside = site.tree.under(paths.folder_of(new_page))
        names = [site.name_of(path) for path in beside if path != new_page and path in site.pages]
        folder = paths.folder_of(site.name_of(new_page))
        names = [name for name in names if paths.folder_of(name) == folder]
        return all(name in self.stubs for name in names)

    @cached_property
    def _runs_apidoc(self) -> bool:
        site = self._site
        folders = paths.ancestors(site.config)
        scripts = (
            site.tree.peek(paths.child(folder, name))
            for folder in folders
            for name in _BUILD_SCRIPTS
        )
        return any(
            re.search(_CALLS_APIDOC, text) and re.search(_APIDOC_OUTPUT, text)
            for text in (site.conf.text, *scripts)
        )

    @cached_property
    def _modules(self) -> dict[str, bool]:
        """Each name that apidoc may give a tracked module, and whether it is a distinctive one."""
        tree = self._site.tree
        names = {"modules": True}
        for path in tree.paths:
            if path.endswith(".py"):
                module = path.removesuffix(".py").removesuffix("/__init__")
                *folders, name = parts = module.split("/")
                names |= {".".join(parts[start:]): True for start in range(len(folders))}
                is_nested = paths.child("/".join(folders), "__init__.py") in tree.entries
                is_top_package = path.endswith("/__init__.py") and not is_nested
                names[name] = names.get(name) or is_top_package
        return names

    @cached_property
    def _folders_with_pages(self) -> set[str]:
        return set(map(paths.folder_of, self._site.documents))

    def _is_apidoc(self, name: str) -> bool:
        """A lone word such as `utils` counts only in a folder that holds no written page."""
        module = paths.name_of(name)
        if not self._runs_apidoc or module not in self._modules:
            return False
        return self._modules[module] or paths.folder_of(name) not in self._folders_with_pages
