"""The files that `include`, `link` and `post_url` tags name."""

from collections.abc import Callable

from docs_hooks.base import paths
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import FileTarget


def included_file(sources: Sources, page: str, ref: Ref) -> FileTarget | None:
    if ref.options["tag"] != "include_relative":
        return _inside(sources.includes_dir, page, ref, sources.tree.has_file)
    if sources.is_template(page):
        return None  # it starts at whichever page is being rendered
    target = _inside(paths.folder_of(page), page, ref, sources.tree.has_file)
    return target._replace(start=paths.folder_of)


def linked_file(sources: Sources, page: str, ref: Ref) -> FileTarget:
    name = ref.target.removeprefix("/")
    # Jekyll compares the text with each file's own path, so `./a.md` names nothing.
    is_exact = paths.join("", name) == name
    collected = sources.entry(paths.child(sources.collections_dir, name))
    folder = sources.collections_dir if collected and collected.collection else sources.source
    return _inside(folder, page, ref, lambda path: is_exact and sources.is_built(path))


def _inside(folder: str, page: str, ref: Ref, test: Callable[[str], bool]) -> FileTarget:
    """A tag's file, which may not lie outside `folder`."""

    def accepts(path: str) -> bool:
        return paths.is_within(path, folder) and test(path)

    return FileTarget(ref, page, folder, ref.target, accepts, start=lambda _: folder)
