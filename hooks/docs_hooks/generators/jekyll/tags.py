"""The files that `include`, `link` and `post_url` tags name."""

from collections.abc import Callable

from docs_hooks.base import paths
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.generators.jekyll.links import stated
from docs_hooks.generators.jekyll.namings import PostNames
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.target import FileTarget
from docs_hooks.sites.site import INCLUDE, LINK


class Tags:
    def __init__(self, site: JekyllFiles) -> None:
        self._site, self._posts = site, PostNames(site)

    def link(self, path: str, ref: Ref, doubt: Verdict | None) -> list[Link]:
        site, tag = self._site, ref.options["tag"]
        if tag == "link":
            return stated(site, LINK, path, self._built_file(path, ref), doubt)
        if tag == "post_url":
            post = FileTarget(ref, path, site.source, ref.target, site.is_built, naming=self._posts)
            return stated(site, LINK, path, post, doubt)
        if tag != "include_relative":
            return stated(site, INCLUDE, path, self._inside(site.includes_dir, path, ref), doubt)
        if site.is_template(path):
            return []  # it starts at whichever page is being rendered
        target = self._inside(paths.folder_of(path), path, ref)
        return stated(site, INCLUDE, path, target._replace(start=paths.folder_of), doubt)

    def _inside(
        self, folder: str, page: str, ref: Ref, test: Callable[[str], bool] | None = None
    ) -> FileTarget:
        """A tag's file, which may not lie outside `folder`."""

        def accepts(path: str) -> bool:
            return paths.is_within(path, folder) and (test or self._site.tree.has_file)(path)

        return FileTarget(ref, page, folder, ref.target, accepts, start=lambda _: folder)

    def _built_file(self, page: str, ref: Ref) -> FileTarget:
        site, name = self._site, ref.target.removeprefix("/")
        # Jekyll compares the text with each file's own path, so `./a.md` names nothing.
        is_exact = paths.join("", name) == name
        collected = site.entry(paths.child(site.collections_dir, name))
        folder = site.collections_dir if collected and collected.collection else site.source
        return self._inside(folder, page, ref, lambda path: is_exact and site.is_built(path))
