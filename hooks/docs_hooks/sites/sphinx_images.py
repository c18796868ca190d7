"""When Sphinx cannot find an image."""

import posixpath
import re
from collections.abc import Iterator

from docs_hooks.finding import Finding
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.repo import paths
from docs_hooks.sites.sphinx import Reading, SphinxSite
from docs_hooks.sites.target import Target, has_scheme, url_target
from docs_hooks.text import unquoted

_RULE = "image-missing"
_SHOWN_IN_HTML = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
_NEEDS_NO_ENCODING = re.compile(r"[\w;/?:@&=+$,.!~*'()#-]*", re.ASCII)


def _directive(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    if "://" in ref.target or ref.target.startswith("data:"):
        return []
    target = site.file_target(ref, reading.page)
    if ref.target.endswith(".*"):
        target = target._replace(stem=ref.target[:-2], tail=".*", endings=_SHOWN_IN_HTML)
    if not site.is_missing(target) or (target.tail and _suits_wildcard(site, reading, target)):
        return []
    if not all(map(site.is_missing, _translations(site, target))):
        return []
    return site.missing(_RULE, reading.path, target)


def _translations(site: SphinxSite, target: Target) -> Iterator[Target]:
    root, extension = posixpath.splitext(target.ref.target)
    folder, name = posixpath.split(root)
    page_folder = paths.folder_of(site.name_of(target.page))
    fields = {"root": root, "ext": extension, "basename": name}
    fields |= {"path": folder and folder + "/", "docpath": page_folder and page_folder + "/"}
    forms = site.conf.strings("figure_language_filename", "{root}.{language}{ext}").possible
    for language in site.conf.strings("language", "en").possible or ["en"]:
        for form in forms:
            for field, value in {**fields, "language": language}.items():
                form = form.replace(f"{{{field}}}", value)
            yield target._replace(stem=form.removesuffix(target.tail))


def _suits_wildcard(site: SphinxSite, reading: Reading, target: Target) -> bool:
    """Any other file may be a source that the build converts, but HTML cannot show a PDF."""
    location = target.location() or ""
    siblings = site.tree.under(paths.folder_of(location))
    suffixes = {paths.suffix_of(path) for path in siblings if path.startswith(location + ".")}
    if not suffixes or suffixes - {".pdf", ".eps"}:
        return bool(suffixes)
    is_converted = "convert" in " ".join(site.options.extension_names)
    return is_converted or bool(re.search(r"only(?:::|\})", site.tree.peek(reading.path)))


def _markdown(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    _, page = reading.options.get("relative-images", ("", reading.page))
    if not reading.dialect.myst:
        return site.missing(
            _RULE, reading.path, url_target(ref, page, site.source, site.tree.has_file)
        )
    ref = ref._replace(spelling=Spelling.MYST_IMAGE)
    target = site.file_target(ref, page)
    is_encoded = not (has_scheme(ref.target) or _NEEDS_NO_ENCODING.fullmatch(ref.target))
    is_literal = "%" in ref.target and not site.is_missing(target)
    decoded = target._replace(stem=unquoted(ref.target))
    if is_encoded and not is_literal and any(map(site.tree.has_file, decoded.candidates())):
        why = "MyST percent-encodes this name and never decodes it: rename the file"
        return site.missing(_RULE, reading.path, decoded._replace(accepts=lambda _: False), why)
    return _directive(site, reading._replace(page=page), ref)


def _html(site: SphinxSite, reading: Reading, ref: Ref) -> list[Finding]:
    if reading.dialect.myst:
        return _directive(site, reading, ref) if site.options.enables("html_image") else []
    return _markdown(site, reading, ref) if reading.dialect.syntax == "notebook" else []


RULES = {Kind.IMAGE: _directive, Kind.INLINE_IMAGE: _markdown, Kind.HTML_IMAGE: _html}
