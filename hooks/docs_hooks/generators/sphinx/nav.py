"""A Sphinx site's table of contents, and the pages that nothing lists."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.generators.sphinx import probes
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.generators.sphinx.toctrees import Toctrees
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.nav_edits import NavEditor
from docs_hooks.model.protocols import Nav
from docs_hooks.model.statements import Contents
from docs_hooks.model.target import document_name
from docs_hooks.resolve.guesses import TEMPLATE_SUFFIXES

_MARKS = {
    "rst": "put `:orphan:` above its title",
    "markdown": "put `orphan: true` in its front matter",
    "notebook": 'put `"nbsphinx": {"orphan": true}` in its metadata',
}


class SphinxNav(Nav):
    def __init__(self, pages: SphinxPages) -> None:
        self._pages, self._toctrees = pages, Toctrees(pages)

    def contents(self) -> Contents:
        return self._toctrees

    def unlisted(self) -> list[str]:
        return _unlisted(self._pages, self._toctrees)

    def orphan_words(self, page: str, parent: str) -> tuple[str, str]:
        toc, dialect = self._pages.external_toc, self._pages.dialect(page)
        place = toc.path if toc else f"the toctree of {parent}"
        mark = _MARKS[dialect.syntax if dialect else "rst"]
        return "page is in no toctree", f"list it in {place}; if it is to stand alone, {mark}"

    def editor(self, open_lines: OpenLines) -> NavEditor:
        from docs_hooks.generators.sphinx.nav_edits import ToctreeEditor

        return ToctreeEditor(self._pages, open_lines)


def _unlisted(pages: SphinxPages, toctrees: Toctrees) -> list[str]:
    """Each step is dearer than the last, and is taken only if some page is left."""
    conf, toc = pages.conf, pages.external_toc
    can_tell = pages.root_page and (pages.is_exclusion_known or conf.is_opaque)
    if not can_tell or (toc and toc.fault) or "orphan" in pages.info.silenced:
        return []
    listed = {listing.child for listing in toctrees.listings}
    spoken_for = {pages.root_page, *toctrees.adopted, *listed}
    left = [page for page in pages.all if page not in spoken_for and not _is_marked(pages, page)]
    if not left:
        return []
    included, may_be_left_out = set(_included(pages)), pages.possible_exclusion(toctrees.listings)
    left = [page for page in left if page not in included and not may_be_left_out(page)]
    if toc is None:  # conf.py may name another root for another builder
        named = {*conf.strings("root_doc").possible, *conf.strings("master_doc").possible}
        named |= {"index", "contents"} if conf.is_opaque else set()
        left = [page for page in left if pages.name_of(page) not in named]
    if not pages.is_exclusion_known:
        left = _surely_built(pages, left, listed)
    if not left:
        return []
    folders = toctrees.templated_folders | _folders_with_toctree_templates(pages)
    settings = (pair for known in pages.options.extensions for pair in known.adopts.items())
    is_adopted = any_sphinx_pattern(it for pair in settings for it in conf.strings(*pair).possible)
    left = [
        page
        for page in left
        if not any(paths.is_within(page, folder) for folder in folders)
        and not (is_adopted(pages.name_of(page)) or is_adopted(paths.below(page, pages.source)))
        and not (pages.settings.is_generated(page) or pages.output.is_listed_at_build_time(page))
    ]
    in_code = _names_in_docstrings(pages) if left else set()
    return [page for page in left if paths.name_of(pages.name_of(page)) not in in_code]


def _included(pages: SphinxPages) -> Iterator[str]:
    """The files that a page includes, or that it lists in recommonmark's way."""
    parts = pages.site.parts
    for page in pages.documents.values():
        for holder, ref, include in parts.views_in(page):
            if ref.kind is Kind.INCLUDE:
                yield from (include.file, pages.file_target(ref, holder.page).location() or "")
        folder = paths.folder_of(pages.name_of(page))
        for part in parts.of(page) if pages.options.makes_toctrees_of_lists else ():
            is_listing = pages.parser_of(part.path) == "markdown"
            for link in pages.probes.list_links(part.path) if is_listing else ():
                yield pages.documents.get(document_name(folder, pages.without_suffix(link)), "")


def _surely_built(pages: SphinxPages, left: list[str], listed: set[str]) -> list[str]:
    """Settings from a shared package may exclude folders, but know no single page by name."""
    folders = set(map(paths.folder_of, listed))
    return [
        page
        for page in left
        if paths.folder_of(page) in folders
        and not paths.is_readme(page)
        and paths.name_of(pages.name_of(page)) not in pages.conf.text
    ]


def _is_marked(pages: SphinxPages, page: str) -> bool:
    """The marker may come from a fragment that is included before anything visible."""
    parts = pages.site.parts.of(page)
    if not parts or page in pages.site.parts.unreadable:
        return True  # only the build can read it, or it is reported as unreadable
    pending, seen = pages.probes.opening[pages.parser_of(page)](page)[::-1], {parts[0].path}
    while pending:
        item = pending.pop()
        if isinstance(item, bool):
            return item
        target, options = item
        if options.get("syntax") != "rst":
            return False
        for include in pages.includes(parts[0], Ref(Kind.INCLUDE, target, 1, 1, options=options)):
            if include.part and include.file not in seen:
                seen.add(include.file)
                ask, clip = pages.files.ask_included, include.part.clip
                pending += ask(include.file, probes.rst_opening, "", clip)[::-1]
    return False


def _folders_with_toctree_templates(pages: SphinxPages) -> set[str]:
    theme_folders = pages.conf.strings("templates_path").possible
    is_of_theme = any_sphinx_pattern(f"{folder.strip('./')}/**" for folder in theme_folders)
    return {
        paths.folder_of(path)
        for path in pages.tree.under(pages.source)
        if path.endswith(TEMPLATE_SUFFIXES)
        and not is_of_theme(paths.below(path, pages.source))
        and pages.probes.has_toctree(path)
    }


def _names_in_docstrings(pages: SphinxPages) -> set[str]:
    folder = "" if pages.options.renders_code else paths.folder_of(pages.config)
    code = filter(probes.is_code, pages.tree.under(folder))
    return set().union(*map(pages.probes.toctree_words, code))
