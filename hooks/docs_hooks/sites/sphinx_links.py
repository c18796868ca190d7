"""When an include or a link in a Sphinx site has no target."""

import re

from docs_hooks.finding import Finding
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.repo import paths
from docs_hooks.sites.sphinx import Reading, SphinxSite
from docs_hooks.sites.target import Bounds, Target, has_scheme, names_a_file, url_target
from docs_hooks.text import unquoted

_INCLUDE, _LINK = "include-missing", "link-missing"
# Without a folder, `Response.json` may as well be a documented object or a label.
_MAY_BE_AN_OBJECT = re.compile(r"(?:\w+\.)+(?:json|csv|xml|yaml|toml|js|py|sh|c|h|zip|ini|cfg)")
# What the HTML builder serves besides the pages.
_SERVED = re.compile(
    r"(?:genindex|search|py-modindex)\b|(?:_modules|_images|_downloads|_sources)/|objects\.inv"
)
_MORE_PAGES = ("html_additional_pages", "redirects", "rediraffe_redirects")
_LINKS_OFF = ("myst_all_links_external", "myst_commonmark_only", "myst_gfm_only")


def _include(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    return site.missing(_INCLUDE, reading.path, site.file_target(ref, reading.page))


def _file_option(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    """Unlike an include, `:file:` starts at the fragment that holds it."""
    target = site.file_target(ref, reading.path)
    if ref.kind is Kind.RAW_FILE and target.is_absolute:
        why = "for `raw`, a leading / is the root of the file system"
        return site.missing(_INCLUDE, reading.path, target._replace(accepts=lambda _: False), why)
    return site.missing(_INCLUDE, reading.path, target)


def _doc(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    target = site.document_target(ref, reading.page, ref.target)
    if not site.is_missing(target) or ":" in ref.target or site.options.suppresses("ref.doc"):
        return []
    if site.conf.may_be_true("nitpicky") and site.options.ignores_reference("doc", ref.target):
        return []
    disabled = site.conf.strings("intersphinx_disabled_reftypes", "std:doc").sure
    if not ({"*", "std:*", "std:doc"} & set(disabled) or ref.target.startswith(("/", "."))):
        return []  # intersphinx may find it in another project
    return site.missing(_LINK, reading.path, target)


def _download(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    if "://" in ref.target or site.options.suppresses("download.not_readable"):
        return []
    target = site.file_target(ref, reading.page)._replace(accepts=site.tree.exists)
    return site.missing(_LINK, reading.path, target)


def _url(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    """An address that reaches the browser as it is, and so names built files."""
    target = url_target(ref, reading.page, site.source, site.tree.exists)
    if target is None or target.is_absolute:
        return []
    target = target._replace(bounds=Bounds.SERVED)
    location = target.location()
    if location is None or _is_served(site, location):
        return []
    return site.missing(_LINK, reading.path, _as_source(site, target))


def _as_source(site: SphinxSite, target: Target) -> Target | None:
    """The source that a built page's address stands for."""
    if target.tail.startswith("/"):
        return target._replace(endings=(*(f"/index{end}" for end in site.suffixes), *site.suffixes))
    suffix = ".html" if target.stem.endswith(".html") else site.suffix_of(target.stem)
    stem, tail = target.stem.removesuffix(suffix), suffix + target.tail
    as_page = target._replace(stem=stem, tail=tail, endings=site.suffixes)
    # A page may be converted on the way, as from Markdown to a notebook.
    if suffix == ".html" or (suffix and not site.is_missing(as_page)):
        return as_page
    return target if suffix or names_a_file(paths.name_of(target.stem)) else None


def _is_served(site: SphinxSite, location: str) -> bool:
    """Whether the built site has this file, though no page makes it."""
    name = paths.below(location, site.source)
    if site.tree.has_file(location) or _SERVED.match(name):
        return True
    more_pages = (page for setting in _MORE_PAGES for page in site.conf.strings(setting).possible)
    if name.removesuffix(".html") in map(site.without_suffix, more_pages):
        return True
    folders = site.conf.strings(
        "html_static_path" if name.startswith("_static/") else "html_extra_path"
    )
    start, name = paths.folder_of(site.config), name.removeprefix("_static/")
    copies = filter(None, (paths.join(start, f"{folder}/{name}") for folder in folders.possible))
    return not folders.complete or any(site.tree.exists(c) or site.may_be_built(c) for c in copies)


def _markdown_link(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    if not reading.dialect.myst:
        return _url(site, reading, ref)
    target = _myst_target(site, reading, ref)
    if target is None or not site.is_missing(target) or _is_myst_silent(site, reading, ref):
        return []
    as_document = site.document_target(ref, target.page, target.stem)
    if not (target.stem.endswith("/") or site.is_missing(as_document)):
        return []
    file = next(filter(site.tree.has_file, target.candidates()), None)
    why = f"{file} is not a page of this site" if file else ""
    if target.stem.endswith((".html", "/")) or "?" in target.stem:
        why = "MyST links name a source file, not a built page, a folder or a query"
    return site.missing(_LINK, reading.path, target, why)


def _myst_target(site: SphinxSite, reading: Reading, ref: Ref) -> Target | None:
    lead = next(filter(ref.target.startswith, ("project:", "path:")), "")
    written, mark, fragment = ref.target.removeprefix(lead).partition("#")
    if not written or has_scheme(written) or not (lead or _is_a_path(site, written)):
        return None
    prefix, included = reading.options.get("relative-docs", ("", reading.page))
    page = included if written.startswith(prefix) else reading.page
    page_suffixes = (
        () if lead == "path:" else tuple({*site.suffixes} - site.options.doubtful_suffixes)
    )

    def accepts(path: str) -> bool:
        # MyST links by the document's name, which an excluded file may share with a page.
        is_page = path.endswith(page_suffixes)
        is_built = paths.is_within(path, site.source) and site.name_of(path) in site.documents
        return site.tree.has_file(path) and (is_built or not is_page)

    return Target(
        ref, page, site.source, unquoted(written), accepts, lead=lead, tail=mark + fragment
    )


def _is_a_path(site: SphinxSite, written: str) -> bool:
    """Anything else may be a label, or the name of an object."""
    if _MAY_BE_AN_OBJECT.fullmatch(written):
        return not (
            site.options.documents_objects or written.count(".") > 1 or written[0].isupper()
        )
    return written.endswith("/") or names_a_file(written.partition("?")[0])


def _is_myst_silent(site: SphinxSite, reading: Reading, ref: Ref) -> bool:
    front_matter = site.tree.read(site.tree.resolve(reading.page) or reading.path, 4096)
    return (
        any(map(site.conf.may_be_true, _LINKS_OFF))
        or site.options.suppresses("myst.xref_missing")
        or site.options.ignores_reference("myst", ref.target)
        or b" all_links_external: true" in front_matter.lower()
    )


RULES = {
    Kind.INCLUDE: _include,
    Kind.LITERAL_INCLUDE: _include,
    Kind.TABLE_FILE: _file_option,
    Kind.RAW_FILE: _file_option,
    Kind.DOC: _doc,
    Kind.DOWNLOAD: _download,
    Kind.CARD: _url,
    Kind.LINK: _markdown_link,
}
