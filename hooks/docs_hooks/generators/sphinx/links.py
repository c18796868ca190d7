"""When an include or a link in a Sphinx site has no target."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.facts.part import Part
from docs_hooks.generators.sphinx import conf_links, excerpts, images
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import INCLUDE, LINK, Link, Verdict, missing, unsure
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import Bounds, FileTarget, has_scheme, names_a_file, url_target
from docs_hooks.resolve import guesses, scripts
from docs_hooks.resolve.urls import pending_link

OTHER_PROJECT = unsure("intersphinx", "intersphinx may find it in another project")
_NO_TEXT = unsure("no-text", "the included file has no text that we can read")
# Without a folder, `Response.json` may as well be a documented object or a label.
_MAY_BE_AN_OBJECT = deferred(r"(?:\w+\.)+(?:json|csv|xml|yaml|toml|js|py|sh|c|h|zip|ini|cfg)")
# What the HTML builder serves besides the pages.
_SERVED = deferred(
    r"(?:genindex|search|py-modindex)\b|(?:_modules|_images|_downloads|_sources)/|objects\.inv"
)
_MORE_PAGES = ("html_additional_pages", "redirects", "rediraffe_redirects")
_LINKS_OFF = ("myst_all_links_external", "myst_commonmark_only", "myst_gfm_only")


class SphinxLinks(Links):
    def __init__(self, pages: SphinxPages) -> None:
        self._pages = pages

    def resolve(self, part: Part, ref: Ref) -> Iterable[Link]:
        rule = _RULES.get(ref.kind)
        return rule(self._pages, part, ref) if rule else ()

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        pages, parts = self._pages, self._pages.site.parts
        if around := [ref for ref in pages.prolog_and_epilog if ref.target and ref.kind in _RULES]:
            readers = parts.pages_in(None if focus is None or pages.config in focus else focus)
            own = (part for page in readers for part in parts.of(page)[:1])
            by_folder = {paths.folder_of(it.page): it for it in own if it.dialect.syntax == "rst"}
            for part in by_folder.values():
                for ref in around:
                    yield from self.resolve(part._replace(path=pages.config), ref)
        yield from conf_links.links(pages, focus, thorough=thorough)

    def generated(self, path: str) -> Verdict | None:
        return self._pages.output.generated(path)

    def code_words(self) -> dict[str, set[str]]:
        return self._code_words

    @cached_property
    def _code_words(self) -> dict[str, set[str]]:
        pages, here = self._pages, paths.folder_of(self._pages.config)
        writes = scripts.makes_files(pages.conf.text)
        words = scripts.words_in(pages.conf.working_strings if writes else ())
        words |= {paths.child(here, word) for word in words}
        staged = {path: pages.probes.staged_paths(path) for path in pages.output.recipes}
        return {pages.config: words, **staged}


def _include(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    links = pages.resolver.link(INCLUDE, part.path, pages.file_target(ref, part.page))
    file = links[0].verdict.file and pages.tree.resolve(links[0].verdict.file)
    # No index leads from a file to a docstring or a gallery's script that includes it.
    is_in_a_page = part.dialect.syntax != "python" and part.page in pages.all
    if file and ref.entries and is_in_a_page and "encoding" not in ref.options:
        links += _marker_links(pages, part, ref, file)
    return links


def _marker_links(pages: SphinxPages, part: Part, include: Ref, file: str) -> Iterator[Link]:
    """Each marker is sought in what the last one left, so the first that fails is the last."""
    markers, option = excerpts.markers(include), include.options.get
    sought = tuple((marker.options["option"], marker.target) for marker in markers)
    if not sought:
        return
    if include.kind is Kind.INCLUDE:
        bounds = option("start-line", ""), option("end-line", "")
        outcomes = pages.files.ask_included(file, excerpts.found_in_text, sought, *bounds)
    else:
        tab_width = option("tab-width", "")
        outcomes = pages.files.ask_included(file, excerpts.found_in_lines, sought, tab_width)
    for marker, is_there in zip(markers, [False] if outcomes is None else outcomes, strict=False):
        marker = marker._replace(certain=include.certain and "{{" not in marker.target)
        link = pages.resolver.marker_link(part, marker, file, is_there=is_there)
        is_unread = outcomes is None and link.verdict.is_missing
        yield link._replace(verdict=_NO_TEXT) if is_unread else link
        if not is_there:
            return


def _file_option(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    """Unlike an include, `:file:` starts at the fragment that holds it."""
    target = pages.file_target(ref, part.path)
    if ref.kind is Kind.RAW_FILE and target.is_absolute:
        why = "for `raw`, a leading / is the root of the file system"
        return pages.resolver.link(
            INCLUDE, part.path, target._replace(accepts=lambda _: False), missing(why)
        )
    return pages.resolver.link(INCLUDE, part.path, target)


def _doc(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    links = pages.resolver.link(LINK, part.path, pages.document_target(ref, part.page, ref.target))
    doubt = None if links[0].verdict.is_found else _doubt_about_doc(pages, ref)
    is_overruled = doubt and (doubt.is_final or links[0].verdict.is_missing)
    return [links[0]._replace(verdict=doubt)] if doubt and is_overruled else links


def _doubt_about_doc(pages: SphinxPages, ref: Ref) -> Verdict | None:
    if pages.options.silences_role("doc", ref.target):
        return guesses.SILENCED
    disabled = pages.conf.strings("intersphinx_disabled_reftypes", "std:doc").sure
    is_local = {"*", "std:*", "std:doc"} & set(disabled) or ref.target.startswith(("/", "."))
    return None if is_local and ":" not in ref.target else OTHER_PROJECT


def _download(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    if "://" in ref.target or pages.options.suppresses("download.not_readable"):
        return []
    target = pages.file_target(ref, part.page)._replace(accepts=pages.tree.exists)
    return pages.resolver.link(LINK, part.path, target)


def _address(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    """What Sphinx passes on unread."""
    return pending_link(LINK, part.path, pages.site.urls.target(ref, part.page))


def _url(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    """An address that reaches the browser as it is, and so names built files."""
    target = url_target(ref, part.page, pages.source, pages.tree.exists)
    if target is None or target.is_absolute:
        return _address(pages, part, ref)
    target = target._replace(bounds=Bounds.SERVED)
    location = target.location()
    if location is not None and pages.tree.has_file(location):
        return pages.resolver.link(LINK, part.path, target)
    source = None if location is None or _is_served(pages, location) else _as_source(pages, target)
    return pages.resolver.link(LINK, part.path, source) or _address(pages, part, ref)


def _as_source(pages: SphinxPages, target: FileTarget) -> FileTarget | None:
    """The source that a built page's address stands for."""
    if target.tail.startswith("/"):
        return target._replace(
            endings=(*(f"/index{end}" for end in pages.suffixes), *pages.suffixes)
        )
    suffix = ".html" if target.stem.endswith(".html") else pages.suffix_of(target.stem)
    stem, tail = target.stem.removesuffix(suffix), suffix + target.tail
    as_page = target._replace(stem=stem, tail=tail, endings=pages.suffixes)
    # A page may be converted on the way, as from Markdown to a notebook.
    if suffix == ".html" or (suffix and not pages.resolver.judge(as_page).is_missing):
        return as_page
    return target if suffix or names_a_file(paths.name_of(target.stem)) else None


def _is_served(pages: SphinxPages, location: str) -> bool:
    """Whether the built site has this file, though no page makes it."""
    name = paths.below(location, pages.source)
    if _SERVED.match(name):
        return True
    more_pages = (page for setting in _MORE_PAGES for page in pages.conf.strings(setting).possible)
    if name.removesuffix(".html") in map(pages.without_suffix, more_pages):
        return True
    folders = pages.conf.strings(
        "html_static_path" if name.startswith("_static/") else "html_extra_path"
    )
    start, name = paths.folder_of(pages.config), name.removeprefix("_static/")
    copies = filter(None, (paths.join(start, f"{folder}/{name}") for folder in folders.possible))
    return not folders.complete or any(
        pages.tree.exists(c) or pages.resolver.why_generated(c) for c in copies
    )


def _markdown_link(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    if not part.dialect.myst:
        return _url(pages, part, ref)
    target = _myst_target(pages, part, ref)
    if target is None:
        return []
    if any(map(target.accepts, target.candidates())):
        return pages.resolver.link(LINK, part.path, target)
    if is_myst_silent(pages, part, ref):
        return pages.resolver.link(LINK, part.path, target, guesses.SILENCED)
    # In a plain link, MyST drops a final slash before it looks for a document.
    name = target.stem.rstrip("/")
    tail = target.stem[len(name) :] + target.tail
    as_document = pages.document_target(ref, target.page, name, tail)
    verdict = pages.resolver.judge(as_document)
    may_be_one = verdict.is_found or (
        not verdict.is_missing and pages.resolver.judge(target).is_missing
    )
    if may_be_one and (name == target.stem or not (target.lead or target.tail)):
        return pages.resolver.link(LINK, part.path, as_document._replace(lead=target.lead))
    file = next(filter(pages.tree.has_file, target.candidates()), None)
    why = f"{file} is not a page of this site" if file else ""
    if target.stem.endswith((".html", "/")) or "?" in target.stem:
        why = "MyST links name a source file, not a built page, a folder or a query"
    return pages.resolver.link(LINK, part.path, target, missing(why))


def _myst_target(pages: SphinxPages, part: Part, ref: Ref) -> FileTarget | None:
    lead = next(filter(ref.target.startswith, ("project:", "path:")), "")
    written, mark, fragment = ref.target.removeprefix(lead).partition("#")
    if not written or has_scheme(written) or not (lead or is_a_path(pages, written)):
        return None
    prefix, included = part.options.get("relative-docs", ("", part.page))
    page = included if written.startswith(prefix) else part.page
    page_suffixes = (
        () if lead == "path:" else tuple({*pages.suffixes} - pages.options.doubtful_suffixes)
    )

    def accepts(path: str) -> bool:
        # MyST links by the document's name, which an excluded file may share with a page.
        is_page = path.endswith(page_suffixes)
        is_built = paths.is_within(path, pages.source) and pages.name_of(path) in pages.documents
        return pages.tree.has_file(path) and (is_built or not is_page)

    return FileTarget(
        ref, page, pages.source, unquoted(written), accepts, lead=lead, tail=mark + fragment
    )


def is_a_path(pages: SphinxPages, written: str) -> bool:
    """Anything else may be a label, or the name of an object."""
    if _MAY_BE_AN_OBJECT.fullmatch(written):
        return not (
            pages.options.documents_objects or written.count(".") > 1 or written[0].isupper()
        )
    return written.endswith("/") or names_a_file(written.partition("?")[0])


def is_myst_silent(pages: SphinxPages, part: Part, ref: Ref) -> bool:
    return (
        any(map(pages.conf.may_be_true, _LINKS_OFF))
        or pages.options.suppresses("myst.xref_missing")
        or pages.options.ignores_reference("myst", ref.target)
        or (pages.parser_of(part.page) == "myst" and pages.probes.myst_settings(part.page)[1])
    )


_RULES = {
    **images.RULES,
    Kind.INCLUDE: _include,
    Kind.LITERAL_INCLUDE: _include,
    Kind.TABLE_FILE: _file_option,
    Kind.RAW_FILE: _file_option,
    Kind.DOC: _doc,
    Kind.DOWNLOAD: _download,
    Kind.CARD: _url,
    Kind.HYPERLINK: _address,
    Kind.LINK: _markdown_link,
}
