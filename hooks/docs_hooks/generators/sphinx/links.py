"""When an include or a link in a Sphinx site has no target."""

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.generators.sphinx import reasons
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import Link, Verdict, missing
from docs_hooks.model.target import Bounds, FileTarget, has_scheme, names_a_file, url_target
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.site import INCLUDE, LINK

# Without a folder, `Response.json` may as well be a documented object or a label.
_MAY_BE_AN_OBJECT = deferred(r"(?:\w+\.)+(?:json|csv|xml|yaml|toml|js|py|sh|c|h|zip|ini|cfg)")
# What the HTML builder serves besides the pages.
_SERVED = deferred(
    r"(?:genindex|search|py-modindex)\b|(?:_modules|_images|_downloads|_sources)/|objects\.inv"
)
_MORE_PAGES = ("html_additional_pages", "redirects", "rediraffe_redirects")
_LINKS_OFF = ("myst_all_links_external", "myst_commonmark_only", "myst_gfm_only")


def _include(site: Sources, part: Part, ref: Ref) -> list[Link]:
    links = site.link(INCLUDE, part.path, site.file_target(ref, part.page))
    if ref.entries and (file := site.tree.resolve(links[0].verdict.file)):
        from docs_hooks.generators.sphinx.markers import marker_links

        links += marker_links(site, part, ref, file)
    return links


def _file_option(site: Sources, part: Part, ref: Ref) -> list[Link]:
    """Unlike an include, `:file:` starts at the fragment that holds it."""
    target = site.file_target(ref, part.path)
    if ref.kind is Kind.RAW_FILE and target.is_absolute:
        why = "for `raw`, a leading / is the root of the file system"
        return site.link(INCLUDE, part.path, target._replace(accepts=lambda _: False), missing(why))
    return site.link(INCLUDE, part.path, target)


def _doc(site: Sources, part: Part, ref: Ref) -> list[Link]:
    links = site.link(LINK, part.path, site.document_target(ref, part.page, ref.target))
    doubt = None if links[0].verdict.is_found else _doubt_about_doc(site, ref)
    is_overruled = doubt and (doubt.is_final or links[0].verdict.is_missing)
    return [links[0]._replace(verdict=doubt)] if doubt and is_overruled else links


def _doubt_about_doc(site: Sources, ref: Ref) -> Verdict | None:
    options = site.options
    is_ignored = site.conf.may_be_true("nitpicky") and options.ignores_reference("doc", ref.target)
    if is_ignored or options.suppresses("ref.doc"):
        return guesses.SILENCED
    disabled = site.conf.strings("intersphinx_disabled_reftypes", "std:doc").sure
    is_local = {"*", "std:*", "std:doc"} & set(disabled) or ref.target.startswith(("/", "."))
    return None if is_local and ":" not in ref.target else reasons.OTHER_PROJECT


def _download(site: Sources, part: Part, ref: Ref) -> list[Link]:
    if "://" in ref.target or site.options.suppresses("download.not_readable"):
        return []
    target = site.file_target(ref, part.page)._replace(accepts=site.tree.exists)
    return site.link(LINK, part.path, target)


def _address(site: Sources, part: Part, ref: Ref) -> list[Link]:
    """What Sphinx passes on unread."""
    return site.address_link(LINK, part.path, site.address(ref, part.page))


def _url(site: Sources, part: Part, ref: Ref) -> list[Link]:
    """An address that reaches the browser as it is, and so names built files."""
    target = url_target(ref, part.page, site.source, site.tree.exists)
    if target is None or target.is_absolute:
        return _address(site, part, ref)
    target = target._replace(bounds=Bounds.SERVED)
    location = target.location()
    if location is not None and site.tree.has_file(location):
        return site.link(LINK, part.path, target)
    source = None if location is None or _is_served(site, location) else _as_source(site, target)
    return site.link(LINK, part.path, source) or _address(site, part, ref)


def _as_source(site: Sources, target: FileTarget) -> FileTarget | None:
    """The source that a built page's address stands for."""
    if target.tail.startswith("/"):
        return target._replace(endings=(*(f"/index{end}" for end in site.suffixes), *site.suffixes))
    suffix = ".html" if target.stem.endswith(".html") else site.suffix_of(target.stem)
    stem, tail = target.stem.removesuffix(suffix), suffix + target.tail
    as_page = target._replace(stem=stem, tail=tail, endings=site.suffixes)
    # A page may be converted on the way, as from Markdown to a notebook.
    if suffix == ".html" or (suffix and not site.judge(as_page).is_missing):
        return as_page
    return target if suffix or names_a_file(paths.name_of(target.stem)) else None


def _is_served(site: Sources, location: str) -> bool:
    """Whether the built site has this file, though no page makes it."""
    name = paths.below(location, site.source)
    if _SERVED.match(name):
        return True
    more_pages = (page for setting in _MORE_PAGES for page in site.conf.strings(setting).possible)
    if name.removesuffix(".html") in map(site.without_suffix, more_pages):
        return True
    folders = site.conf.strings(
        "html_static_path" if name.startswith("_static/") else "html_extra_path"
    )
    start, name = paths.folder_of(site.config), name.removeprefix("_static/")
    copies = filter(None, (paths.join(start, f"{folder}/{name}") for folder in folders.possible))
    return not folders.complete or any(site.tree.exists(c) or site.why_generated(c) for c in copies)


def _markdown_link(site: Sources, part: Part, ref: Ref) -> list[Link]:
    if not part.dialect.myst:
        return _url(site, part, ref)
    target = _myst_target(site, part, ref)
    if target is None:
        return []
    if any(map(target.accepts, target.candidates())):
        return site.link(LINK, part.path, target)
    if is_myst_silent(site, part, ref):
        return site.link(LINK, part.path, target, guesses.SILENCED)
    # In a plain link, MyST drops a final slash before it looks for a document.
    name = target.stem.rstrip("/")
    tail = target.stem[len(name) :] + target.tail
    as_document = site.document_target(ref, target.page, name, tail)
    verdict = site.judge(as_document)
    may_be_one = verdict.is_found or (not verdict.is_missing and site.judge(target).is_missing)
    if may_be_one and (name == target.stem or not (target.lead or target.tail)):
        return site.link(LINK, part.path, as_document._replace(lead=target.lead))
    file = next(filter(site.tree.has_file, target.candidates()), None)
    why = f"{file} is not a page of this site" if file else ""
    if target.stem.endswith((".html", "/")) or "?" in target.stem:
        why = "MyST links name a source file, not a built page, a folder or a query"
    return site.link(LINK, part.path, target, missing(why))


def _myst_target(site: Sources, part: Part, ref: Ref) -> FileTarget | None:
    lead = next(filter(ref.target.startswith, ("project:", "path:")), "")
    written, mark, fragment = ref.target.removeprefix(lead).partition("#")
    if not written or has_scheme(written) or not (lead or is_a_path(site, written)):
        return None
    prefix, included = part.options.get("relative-docs", ("", part.page))
    page = included if written.startswith(prefix) else part.page
    page_suffixes = (
        () if lead == "path:" else tuple({*site.suffixes} - site.options.doubtful_suffixes)
    )

    def accepts(path: str) -> bool:
        # MyST links by the document's name, which an excluded file may share with a page.
        is_page = path.endswith(page_suffixes)
        is_built = paths.is_within(path, site.source) and site.name_of(path) in site.documents
        return site.tree.has_file(path) and (is_built or not is_page)

    return FileTarget(
        ref, page, site.source, unquoted(written), accepts, lead=lead, tail=mark + fragment
    )


def is_a_path(site: Sources, written: str) -> bool:
    """Anything else may be a label, or the name of an object."""
    if _MAY_BE_AN_OBJECT.fullmatch(written):
        return not (
            site.options.documents_objects or written.count(".") > 1 or written[0].isupper()
        )
    return written.endswith("/") or names_a_file(written.partition("?")[0])


def is_myst_silent(site: Sources, part: Part, ref: Ref) -> bool:
    return (
        any(map(site.conf.may_be_true, _LINKS_OFF))
        or site.options.suppresses("myst.xref_missing")
        or site.options.ignores_reference("myst", ref.target)
        or bool(site.front_matter(part.page).flag("myst", "all_links_external"))
    )


RULES = {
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
