"""When Sphinx cannot find an image."""

import posixpath
import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.facts.part import Part
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import IMAGE, Link, missing, unsure
from docs_hooks.model.target import FileTarget, has_scheme, url_target
from docs_hooks.resolve.urls import pending_link

_CONVERTED = unsure("converted-image", "the build may convert an image of that name")
_SHOWN_IN_HTML = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
_NEEDS_NO_ENCODING = deferred(r"[\w;/?:@&=+$,.!~*'()#-]*", re.ASCII)


def _directive(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    if "://" in ref.target or ref.target.startswith("data:"):
        return []
    target = pages.file_target(ref, part.page)
    if ref.target.endswith(".*"):
        target = target._replace(stem=ref.target[:-2], tail=".*", endings=_SHOWN_IN_HTML)
    links = pages.resolver.link(IMAGE, part.path, target)
    if links[0].verdict.is_found:
        return links
    for verdict in map(pages.resolver.judge, _translations(pages, target)):
        if verdict.is_found or (links[0].verdict.is_missing and not verdict.is_missing):
            return [links[0]._replace(verdict=verdict)]
    if target.tail and _suits_wildcard(pages, part, target):
        return pages.resolver.link(IMAGE, part.path, target, _CONVERTED)
    return links


def _translations(pages: SphinxPages, target: FileTarget) -> Iterator[FileTarget]:
    root, extension = posixpath.splitext(target.ref.target)
    folder, name = posixpath.split(root)
    page_folder = paths.folder_of(pages.name_of(target.page))
    fields = {"root": root, "ext": extension, "basename": name}
    fields |= {"path": folder and folder + "/", "docpath": page_folder and page_folder + "/"}
    forms = pages.conf.strings("figure_language_filename", "{root}.{language}{ext}").possible
    for language in pages.conf.strings("language", "en").possible or ["en"]:
        for form in forms:
            for field, value in {**fields, "language": language}.items():
                form = form.replace(f"{{{field}}}", value)
            yield target._replace(stem=form.removesuffix(target.tail))


def _suits_wildcard(pages: SphinxPages, part: Part, target: FileTarget) -> bool:
    """Any other file may be a source that the build converts, but HTML cannot show a PDF."""
    location = target.location() or ""
    siblings = pages.tree.under(paths.folder_of(location))
    suffixes = {paths.suffix_of(path) for path in siblings if path.startswith(location + ".")}
    if not suffixes or suffixes - {".pdf", ".eps"}:
        return bool(suffixes)
    is_converted = "convert" in " ".join(pages.options.extension_names)
    return is_converted or "has-only" in pages.probes.traits(part.path)


def _markdown(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    _, page = part.options.get("relative-images", ("", part.page))
    if not part.dialect.myst:
        as_url = url_target(ref, page, pages.source, pages.tree.has_file)
        return pages.resolver.link(IMAGE, part.path, as_url)
    ref = ref._replace(spelling=Spelling.MYST_IMAGE)
    target = pages.file_target(ref, page)
    is_encoded = not (has_scheme(ref.target) or _NEEDS_NO_ENCODING.fullmatch(ref.target))
    is_literal = "%" in ref.target and not pages.resolver.judge(target).is_missing
    decoded = target._replace(stem=unquoted(ref.target))
    if is_encoded and not is_literal and any(map(pages.tree.has_file, decoded.candidates())):
        why = "MyST percent-encodes this name and never decodes it: rename the file"
        unreachable = decoded._replace(accepts=lambda _: False)
        return pages.resolver.link(IMAGE, part.path, unreachable, missing(why))
    return _directive(pages, part._replace(page=page), ref)


def _html(pages: SphinxPages, part: Part, ref: Ref) -> list[Link]:
    if "raw" not in ref.options:
        if part.dialect.myst and pages.options.enables("html_image"):
            return _directive(pages, part, ref)
        if part.dialect.syntax == "notebook" and not part.dialect.myst:
            return _markdown(pages, part, ref)
    return pending_link(IMAGE, part.path, pages.site.urls.target(ref, part.page))


RULES = {Kind.IMAGE: _directive, Kind.INLINE_IMAGE: _markdown, Kind.HTML_IMAGE: _html}
