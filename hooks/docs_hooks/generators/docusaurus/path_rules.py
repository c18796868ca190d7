"""From a path or a doc id to a file. Docusaurus tries several places for most kinds of path."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from docs_hooks.base import paths
from docs_hooks.base.text import unquoted
from docs_hooks.facts.files import Files
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import Bounds, FileTarget

SITE = "@site"
_SCRIPTS = (".js", ".jsx", ".ts", ".tsx", ".mjs", ".cjs", ".json", ".wasm")
_FOLDER_MODULES = (*(f"/index{suffix}" for suffix in _SCRIPTS), "/package.json")

Forms = Callable[[FileTarget], Sequence[FileTarget]]


class Alternatives:
    """A rule under which the first of several plain targets that has a file decides."""

    def __init__(self, forms: Forms, *, needs_dot: bool = False) -> None:
        self._forms, self._needs_dot = forms, needs_dot
        self._used: int | None = None  # the form that answered before the change: the author's

    def _plain(self, target: FileTarget) -> Sequence[FileTarget]:
        return self._forms(target._replace(path_rule=None))

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        groups = [form.candidates(page) for form in self._plain(target)]
        for index, group in enumerate(groups):
            if before and any(map(before.tree.has_file, group)):
                self._used = index
                return group
        return list(dict.fromkeys(path for group in groups for path in group))

    def spell(self, target: FileTarget, path: str) -> str | None:
        forms = self._plain(target)
        for form in (*forms[self._used or 0 :][:1], *forms):
            stem = form.spell(path)
            if stem and self._needs_dot and not stem.startswith(("./", "../", "/")):
                stem = "./" + stem
            # An earlier form may find another file under the new name.
            named = target._replace(stem=stem).candidates() if stem else []
            if next(filter(target.accepts, named), None) == path:
                return stem
        return None


class FileTargets:
    def __init__(self, library: Library) -> None:
        self._library, self._tree = library, library.tree
        self._home, self._static = library.config.home, library.config.static_folders

    def _target(self, ref: Ref, page: str, accepts: Callable[[str], bool]) -> FileTarget:
        written = re.split("[?#]", ref.target, maxsplit=1)[0]
        lead = SITE * written.startswith(SITE + "/")
        stem, tail = unquoted(written[len(lead) :]), ref.target[len(written) :]
        return FileTarget(ref, page, self._home, stem, accepts, lead=lead, tail=tail)

    def _beside(self, target: FileTarget) -> list[FileTarget]:
        """A page that is a symbolic link may be read at either end of it."""
        real = self._tree.resolve(target.page)
        if target.is_absolute or real in (None, target.page):
            return [target]
        return [target, _starting(target, paths.folder_of(real or ""))]

    def asset(self, ref: Ref, page: str) -> FileTarget:
        """An image, or a file that is no page: beside the page, or in a static folder."""

        def forms(target: FileTarget) -> list[FileTarget]:
            if target.lead or not target.is_absolute:
                return self._beside(target)
            return [target._replace(root=root, bounds=Bounds.SERVED) for root in self._static]

        return self._target(ref, page, self._tree.has_file)._replace(path_rule=Alternatives(forms))

    def module(self, ref: Ref, page: str) -> FileTarget | None:
        """None for a package, or for an alias other than the site's."""
        loaders, bang, name = ref.target.rpartition("!")
        written = name.partition("?")[0].rstrip("/")
        is_local = f"{written}/".startswith(("./", "../", SITE + "/"))
        if not is_local or "node_modules/" in name or "/.docusaurus/" in name:
            return None
        lead = SITE * name.startswith(SITE)
        stem, tail = written[len(lead) :], name[len(written) :]
        target = FileTarget(ref, page, self._home, stem, self._tree.has_file, tail=tail)

        def forms(target: FileTarget) -> list[FileTarget]:
            endings = (("",), _SCRIPTS, _FOLDER_MODULES)
            return [form._replace(endings=e) for form in self._beside(target) for e in endings]

        rule = Alternatives(forms, needs_dot=True)
        return target._replace(lead=loaders + bang + lead, path_rule=rule)

    def page(self, ref: Ref, file: str, shown_in: str) -> FileTarget:
        """A link to a Markdown file, which must be a page of the same plugin."""
        library = self._library
        place = library.place(file) or library.place(shown_in)
        assert place
        content = place.content
        translation = content.translations.get(place.locale or "")
        roots = [*filter(None, [translation]), content.folder, self._home]
        locales = (None, place.locale, content.config.default_locale)

        def accepts(path: str) -> bool:
            other = library.places.get(path)
            is_near = other and other.content.plugin is content.plugin and other.locale in locales
            return bool(is_near) and not library.is_draft(path)

        def in_original(page: str) -> str:
            place = library.place(page)
            return paths.folder_of(place.original if place else page)

        def forms(target: FileTarget) -> list[FileTarget]:
            if target.lead:
                return [target]
            if target.is_absolute:
                return [target._replace(root=root) for root in roots]
            near = self._beside(target) + [target._replace(start=in_original)] * bool(translation)
            is_dotted = target.stem.startswith(("./", "../"))
            return near if is_dotted else near + [_starting(target, root) for root in roots]

        return self._target(ref, file, accepts)._replace(path_rule=Alternatives(forms))


def _starting(target: FileTarget, folder: str) -> FileTarget:
    return target._replace(start=lambda _: folder)


class DocIds:
    """The rule by which sidebars and front matter name the docs of one version."""

    def __init__(self, library: Library, content: Content) -> None:
        self._library, self._content = library, content
        self._ids = cache(self._ids_in)

    def _ids_in(self, before: Files | None) -> dict[str, str]:
        content, ids = self._content, {}
        if before is None:
            return self._library.ids(content, "")
        for name, file in content.pages_in(before.tree):
            matter = front_matter.value_of(before.ask_included(file, front_matter.read))
            ids[content.id_of(name, matter)] = file
        return ids

    def _is_doc(self, path: str) -> bool:
        place = self._library.places.get(path)
        return bool(place and place.content.folder == self._content.folder and not place.locale)

    def target(self, ref: Ref, path: str) -> FileTarget:
        # Docusaurus 2 let a released version's sidebars put its name before each id.
        prefix = f"version-{self._content.version}/" * self._library.config.is_version_2
        lead = prefix * (ref.target.startswith(prefix) and ref.target not in self._ids(None))
        stem = ref.target[len(lead) :]
        return FileTarget(ref, path, "", stem, self._is_doc, MARKDOWN, lead, path_rule=self)

    def candidates(self, target: FileTarget, page: str, before: Files | None) -> list[str]:
        if file := self._ids(before).get(target.stem):
            return [file]
        stem = paths.child(self._content.folder, target.stem)
        return [] if before else [stem + suffix for suffix in MARKDOWN]

    def spell(self, target: FileTarget, path: str) -> str | None:
        return self._library.id_of(path) if self._is_doc(path) else None
