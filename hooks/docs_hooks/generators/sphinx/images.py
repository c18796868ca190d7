"""When Sphinx cannot find an image."""

import posixpath
import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import Link, missing
from docs_hooks.model.target import FileTarget, has_scheme, url_target
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.site import IMAGE

_SHOWN_IN_HTML = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
_NEEDS_NO_ENCODING = deferred(r"[\w;/?:@&=+$,.!~*'()#-]*", re.ASCII)


def _directive(site: Sources, part: Part, ref: Ref) -> list[Link]:
    if "://" in ref.target or ref.target.startswith("data:"):
        return []
    target = site.file_target(ref, part.page)
    if ref.target.endswith(".*"):
        target = target._replace(stem=ref.target[:-2], tail=".*", endings=_SHOWN_IN_HTML)
    links = site.link(IMAGE, part.path, target)
    if links[0].verdict.is_found:
        return links
    for verdict in map(site.judge, _translations(site, target)):
        if verdict.is_found or (links[0].verdict.is_missing and not verdict.is_missing):
            return [links[0]._replace(verdict=verdict)]
    if target.tail and _suits_wildcard(site, part, target):
        return site.link(IMAGE, part.path, target, guesses.CONVERTED_IMAGE)
    return links


def _translations(site: Sources, target: FileTarget) -> Iterator[FileTarget]:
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


def _suits_wildcard(site: Sources, part: Part, target: FileTarget) -> bool:
    """Any other file may be a source that the build converts, but HTML cannot show a PDF."""
    location = target.location() or ""
    siblings = site.tree.under(paths.folder_of(location))
    suffixes = {paths.suffix_of(path) for path in siblings if path.startswith(location + ".")}
    if not suffixes or suffixes - {".pdf", ".eps"}:
        return bool(suffixes)
    is_converted = "convert" in " ".join(site.options.extension_names)
    return is_converted or bool(re.search(r"only(?:::|\})", site.tree.peek(part.path)))


def _markdown(site: Sources, part: Part, ref: Ref) -> list[Link]:
    _, page = part.options.get("relative-images", ("", part.page))
    if not part.dialect.myst:
        return site.link(IMAGE, part.path, url_target(ref, page, site.source, site.tree.has_file))
    ref = ref._replace(spelling=Spelling.MYST_IMAGE)
    target = site.file_target(ref, page)
    is_encoded = not (has_scheme(ref.target) or _NEEDS_NO_ENCODING.fullmatch(ref.target))
    is_literal = "%" in ref.target and not site.judge(target).is_missing
    decoded = target._replace(stem=unquoted(ref.target))
    if is_encoded and not is_literal and any(map(site.tree.has_file, decoded.candidates())):
        why = "MyST percent-encodes this name and never decodes it: rename the file"
        return site.link(IMAGE, part.path, decoded._replace(accepts=lambda _: False), missing(why))
    return _directive(site, part._replace(page=page), ref)


def _html(site: Sources, part: Part, ref: Ref) -> list[Link]:
    if "raw" not in ref.options:
        if part.dialect.myst and site.options.enables("html_image"):
            return _directive(site, part, ref)
        if part.dialect.syntax == "notebook" and not part.dialect.myst:
            return _markdown(site, part, ref)
    return site.address_link(IMAGE, part.path, site.address(ref, part.page))


RULES = {Kind.IMAGE: _directive, Kind.INLINE_IMAGE: _markdown, Kind.HTML_IMAGE: _html}
