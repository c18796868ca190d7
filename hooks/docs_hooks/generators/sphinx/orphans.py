"""The pages of a Sphinx site that nothing lists."""

import re
from itertools import filterfalse

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.generators.sphinx.contents import SphinxContents
from docs_hooks.generators.sphinx.output import Output
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Ref
from docs_hooks.resolve.guesses import TEMPLATE_SUFFIXES
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.sites.pages import Part, is_readme


def unlisted(site: Sources, contents: SphinxContents, output: Output) -> list[str]:
    is_toc_known = site.external_toc is None or site.external_toc.is_known
    can_tell = site.root_page and is_toc_known and (site.is_exclusion_known or site.conf.is_opaque)
    if not can_tell or site.silences("orphan"):
        return []
    listed = {listing.child for listing in contents.listings}
    spoken_for = {site.root_page, *contents.adopted, *listed}
    pages = [page for page in site.pages if page not in spoken_for]
    pages = list(filterfalse(site.possible_exclusion(contents.listings), pages)) if pages else []
    if site.external_toc is None:  # conf.py may name another root for another builder
        named = {*site.conf.strings("root_doc").possible, *site.conf.strings("master_doc").possible}
        named |= {"index", "contents"} if site.conf.is_opaque else set()
        pages = [page for page in pages if site.name_of(page) not in named]
    if not site.is_exclusion_known:
        pages = _surely_built(site, pages, listed)
    pages = [page for page in pages if not _is_marked(site, page)]
    if not pages:
        return []
    folders = contents.templated_folders | _folders_with_toctree_templates(site)
    is_adopted = any_sphinx_pattern(
        pattern
        for extension in site.options.extensions
        for setting, default in extension.adopts.items()
        for pattern in site.conf.strings(setting, default).possible
    )
    pages = [
        page
        for page in pages
        if not any(paths.is_within(page, folder) for folder in folders)
        and not (is_adopted(site.name_of(page)) or is_adopted(paths.below(page, site.source)))
        and not (site.settings.is_generated(page) or output.is_listed_at_build_time(page))
    ]
    in_code = _names_in_docstrings(site) if pages else set()
    return [page for page in pages if paths.name_of(site.name_of(page)) not in in_code]


def _surely_built(site: Sources, pages: list[str], listed: set[str]) -> list[str]:
    """Settings from a shared package may exclude folders, but know no single page by name."""
    folders = set(map(paths.folder_of, listed))
    return [
        page
        for page in pages
        if paths.folder_of(page) in folders
        and not is_readme(page)
        and paths.name_of(site.name_of(page)) not in site.conf.text
    ]


def _is_marked(site: Sources, page: str) -> bool:
    if not site.parts(page):
        return True  # its format is one that only the build can read
    part = site.parts(page)[0]
    try:
        text = site.tree.text(part.path)
        markers = (extension.marker for extension in site.options.extensions if extension.marker)
        if any(re.search(marker, text) for marker in markers):
            return True
        if part.dialect.syntax == "notebook":
            from docs_hooks.markup import notebook

            return notebook.is_marked_orphan(text, part.dialect)
        if part.dialect.syntax == "markdown":
            is_marked = site.front_matter(page).get("orphan") is not None
            return is_marked or _has_field(text, is_bare=site.options.enables("fieldlist"))
        return _is_marked_rst(site, part, text)
    except Unreadable:
        return True  # reported as such


def _has_field(text: str, *, is_bare: bool) -> bool:
    """A field list, in the page's first eval-rst fence or, with MyST's `fieldlist`, on its own."""
    start = r"(?:\s|<!--(?:(?!-->).)*+-->|%[^\n]*+|\([^\n]*\)=)*+"
    fence = r"(?:[`~:]{3,}+\{?eval[-_]rst\}?\s++)" + "?" * is_bare
    fields = fence + r"(?::\w++:[^\n]*+\n)*?:orphan:"
    return re.match(start + fields, text[len(block_of(text)) :], re.DOTALL) is not None


def _is_marked_rst(site: Sources, page: Part, text: str) -> bool:
    from docs_hooks.markup.rst.directive import FIELD
    from docs_hooks.markup.rst.opening import Opening, opening

    prolog = site.conf.strings("rst_prolog").sure
    # The prolog goes after fields that start the file, and otherwise on top.
    if prolog and not FIELD.match(text.partition("\n")[0]):
        text = f"{prolog[0]}\n\n{text}"
    stack, seen = [opening(text)], {page.path}
    while stack:
        item = next(stack[-1], None)
        if item is None:
            stack.pop()
        elif not isinstance(item, Ref):
            return item is Opening.MARKED
        elif item.options.get("syntax") != "rst":
            return False
        elif (fragment := site.fragment(page, item)) and fragment.path not in seen:
            seen.add(fragment.path)
            included = site.tree.text(fragment.path)
            stack.append(
                opening(
                    included[slice(*fragment.clip.span(included))] if fragment.clip else included
                )
            )
    return False


def _folders_with_toctree_templates(site: Sources) -> set[str]:
    template_folders = site.conf.strings("templates_path").possible
    is_theme_template = any_sphinx_pattern(
        f"{folder.strip('./')}/**" for folder in template_folders
    )
    return {
        paths.folder_of(path)
        for path in site.tree.under(site.source)
        if path.endswith(TEMPLATE_SUFFIXES)
        and not is_theme_template(paths.below(path, site.source))
        and re.search(r"toctree(?:::|\})", site.tree.peek(path))
    }


def _names_in_docstrings(site: Sources) -> set[str]:
    """The last part of each name that a toctree in Python code may list, as autodoc reads them."""
    names: set[str] = set()
    uses_autodoc = any(
        "autodoc" in name or "autosummary" in name for name in site.options.extension_names
    )
    code = site.tree.paths if uses_autodoc else site.tree.under(paths.folder_of(site.config))
    for path in code:
        if (
            path.endswith(".py")
            and not is_not_ours(path)
            and ".. toctree::" in (text := site.tree.peek(path))
        ):
            for body in re.findall(r"(?m)^( *)\.\. toctree::.*\n((?:\1 .*\n|\n)*)", text):
                names.update(re.findall(r"(?m)(?<![\w.-])([\w.-]+?)(?:\.rst)?>?$", body[1]))
    return names
