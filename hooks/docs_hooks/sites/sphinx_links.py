"""Images, includes and links in a Sphinx site, each by the rules of whatever renders it."""

import posixpath
import re
from collections.abc import Callable, Iterator

from docs_hooks.finding import Finding
from docs_hooks.markup.reference import IMAGES, Kind, Positions, Ref, Spelling
from docs_hooks.repo import paths
from docs_hooks.sites.reader import scan
from docs_hooks.sites.site import Focus
from docs_hooks.sites.sphinx import Reading, SphinxSite
from docs_hooks.sites.target import Bounds, Target, has_scheme, names_a_file, unquoted, url_target

_IMAGE_ENDINGS = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".webp")
# Without a folder, `Response.json` may as well be a documented object or a label.
_MAY_BE_AN_OBJECT = re.compile(r"(?:\w+\.)+(?:json|csv|xml|yaml|toml|js|py|sh|c|h|zip|ini|cfg)")
# What the HTML builder serves besides the pages.
_SERVED = re.compile(
    r"(?:genindex|search|py-modindex)\b|(?:_modules|_images|_downloads|_sources)/|objects\.inv"
)
_UNENCODED = re.compile(r"(?:[\w;/?:@&=+$,.!~*'()#-]|%[0-9a-fA-F]{2})*", re.ASCII)


def broken(site: SphinxSite, wanted: int, focus: Focus) -> Iterator[Finding]:
    judges = _IMAGE_JUDGES if wanted == IMAGES else _LINK_JUDGES
    around = [ref for ref in _prolog_and_epilog(site, wanted) if ref.kind in judges]
    for page, readings in site.readings.items():
        if page not in site.pages:
            continue
        if around and readings[0].dialect.syntax == "rst":
            judge = _Judge(site, readings[0]._replace(path=site.config))
            yield from (finding for ref in around for finding in judges[ref.kind](judge, ref))
        # An edit to a page can break the fragments that it reads, and theirs, in any file.
        if focus is None or any(reading.path in focus for reading in readings):
            for reading in readings:
                judge = _Judge(site, reading)
                for ref in site.refs(reading, wanted):
                    if ref.kind in judges and ref.target:
                        yield from judges[ref.kind](judge, ref)


def _prolog_and_epilog(site: SphinxSite, wanted: int) -> Iterator[Ref]:
    """Their references, placed in conf.py."""
    positions = Positions(site.conf.text)
    for name in ("rst_prolog", "rst_epilog"):
        for text in site.conf.strings(name).sure:
            setting = max(site.conf.text.find(name), 0)
            for ref in scan(text, site.options.dialects["rst"], wanted):
                offset = site.conf.text.find(ref.target, setting)
                line, column = positions.at(max(offset, setting))
                raw = ref.raw if offset >= 0 and site.conf.text.count(ref.raw) == 1 else ""
                yield ref._replace(line=line, column=column, raw=raw, spelling=Spelling.NO_SPACES)


class _Judge:
    """Judges the references of one reading."""

    def __init__(self, site: SphinxSite, reading: Reading) -> None:
        self._site, self._reading, self._page = site, reading, reading.page

    def _missing(self, rule: str, target: Target | None, why: str = "") -> list[Finding]:
        return self._site.missing(rule, self._reading.path, target, why)

    def image(self, ref: Ref, page: str | None = None, why: str = "") -> list[Finding]:
        if "://" in ref.target or ref.target.startswith("data:"):
            return []
        target = self._site.file_target(ref, page or self._page)
        if ref.target.endswith(".*"):
            target = target._replace(stem=ref.target[:-2], tail=".*", endings=_IMAGE_ENDINGS)
        if not self._site.is_missing(target) or self._has_variant(target):
            return []
        return self._missing("image-missing", target, why)

    def _has_variant(self, target: Target) -> bool:
        """Whether there is a translated image, or some other file for a wildcard."""
        site = self._site
        location = target.location() or ""
        if target.tail and self._suits_wildcard(location):
            return True
        root, extension = posixpath.splitext(target.ref.target)
        folder, name = posixpath.split(root)
        page_folder = paths.folder_of(site.name_of(self._page))
        fields = {"root": root, "ext": extension, "basename": name}
        fields |= {"path": folder and folder + "/", "docpath": page_folder and page_folder + "/"}
        for form in site.conf.strings(
            "figure_language_filename", "{root}.{language}{ext}"
        ).possible:
            for language in site.conf.strings("language", "en").possible or ["en"]:
                variant = form
                for field, value in {**fields, "language": language}.items():
                    variant = variant.replace(f"{{{field}}}", value)
                if not site.is_missing(target._replace(stem=variant.removesuffix(target.tail))):
                    return True
        return False

    def _suits_wildcard(self, location: str) -> bool:
        """Any file may be a source that the build converts, but HTML cannot show a PDF."""
        site = self._site
        siblings = site.tree.under(paths.folder_of(location))
        suffixes = {paths.suffix_of(path) for path in siblings if path.startswith(location + ".")}
        if not suffixes or suffixes - {".pdf", ".eps"}:
            return bool(suffixes)
        is_converted = "convert" in " ".join(site.options.extension_names)
        return is_converted or bool(re.search(r"only(?:::|\})", site.tree.peek(self._reading.path)))

    def inline_image(self, ref: Ref) -> list[Finding]:
        _, page = self._reading.options.get("relative-images", ("", self._page))
        if not self._reading.dialect.myst:
            return self._missing(
                "image-missing", url_target(ref, page, self._site.source, self._site.tree.has_file)
            )
        ref = ref._replace(spelling=Spelling.MYST_IMAGE)
        decoded = self._site.file_target(ref._replace(target=unquoted(ref.target)), page)
        is_encoded = "%" in ref.target or not _UNENCODED.fullmatch(ref.target)
        if (
            is_encoded
            and not has_scheme(ref.target)
            and any(map(decoded.accepts, decoded.candidates()))
        ):
            if "%" in ref.target and not self._site.is_missing(decoded._replace(stem=ref.target)):
                return []
            why = "MyST percent-encodes this name and never decodes it: rename the file"
            return self._missing(
                "image-missing", decoded._replace(ref=ref, accepts=lambda _: False), why
            )
        return self.image(ref, page)

    def html_image(self, ref: Ref) -> list[Finding]:
        dialect = self._reading.dialect
        if dialect.myst:
            return self.image(ref) if self._site.options.enables("html_image") else []
        return self.inline_image(ref) if dialect.syntax == "notebook" else []

    def include(self, ref: Ref) -> list[Finding]:
        return self._missing("include-missing", self._site.file_target(ref, self._page))

    def table_file(self, ref: Ref) -> list[Finding]:
        return self._missing("include-missing", self._site.file_target(ref, self._reading.path))

    def raw_file(self, ref: Ref) -> list[Finding]:
        if not ref.target.startswith("/"):
            return self.table_file(ref)
        target = self._site.file_target(ref, self._page)._replace(accepts=lambda _: False)
        return self._missing(
            "include-missing", target, "for `raw`, a leading / is the root of the file system"
        )

    def doc(self, ref: Ref) -> list[Finding]:
        site = self._site
        target = site.document_target(ref, self._page, ref.target)
        if not site.is_missing(target) or ":" in ref.target or site.options.suppresses("ref.doc"):
            return []
        if site.conf.may_be_true("nitpicky") and site.options.ignores_reference("doc", ref.target):
            return []
        disabled = site.conf.strings("intersphinx_disabled_reftypes", "std:doc").sure
        if not ({"*", "std:*", "std:doc"} & set(disabled) or ref.target.startswith(("/", "."))):
            return []  # intersphinx may find it in another project
        return self._missing("link-missing", target)

    def download(self, ref: Ref) -> list[Finding]:
        if "://" in ref.target or self._site.options.suppresses("download.not_readable"):
            return []
        target = self._site.file_target(ref, self._page)._replace(accepts=self._site.tree.exists)
        return self._missing("link-missing", target)

    def link(self, ref: Ref) -> list[Finding]:
        return self._myst_link(ref) if self._reading.dialect.myst else self.url(ref)

    def url(self, ref: Ref) -> list[Finding]:
        """An address that reaches the browser as it is, and so names built files."""
        site = self._site
        target = url_target(ref, self._page, site.source, site.tree.exists)
        location = target.location() if target else None
        if not target or target.is_absolute or location is None:
            return []
        suffix = paths.suffix_of(target.stem)
        if target.tail.startswith("/"):
            endings = [f"/index{end}" for end in site.suffixes] + list(site.suffixes)
        elif suffix == ".html" or site.suffix_of(target.stem):
            endings = list(site.suffixes)
            if suffix == ".html" or not site.is_missing(
                target._replace(stem=site.without_suffix(target.stem), endings=tuple(endings))
            ):
                target = target._replace(
                    stem=target.stem[: -len(suffix)], tail=target.stem[-len(suffix) :] + target.tail
                )
            else:
                endings = [""]
        elif names_a_file(paths.name_of(target.stem)):
            endings = [""]
        else:
            return []
        target = target._replace(endings=tuple(endings), bounds=Bounds.SERVED)
        return [] if self._is_served(location) else self._missing("link-missing", target)

    def _is_served(self, location: str) -> bool:
        """Whether the built site has this file, though no page makes it."""
        site = self._site
        if not paths.is_within(location, site.source) or site.tree.has_file(location):
            return True
        name = paths.below(location, site.source)
        if _SERVED.match(name):
            return True
        for setting in ("html_additional_pages", "redirects", "rediraffe_redirects"):
            if name.removesuffix(".html") in map(
                site.without_suffix, site.conf.strings(setting).possible
            ):
                return True
        is_static = name.startswith("_static/")
        folders = site.conf.strings("html_static_path" if is_static else "html_extra_path")
        copies = (
            paths.join(paths.folder_of(site.config), f"{folder}/{name.removeprefix('_static/')}")
            for folder in folders.possible
        )
        return not folders.complete or any(
            copy and (site.tree.exists(copy) or site.may_be_built(copy)) for copy in copies
        )

    def _myst_link(self, ref: Ref) -> list[Finding]:
        site = self._site
        lead = next(
            (scheme for scheme in ("project:", "path:") if ref.target.startswith(scheme)), ""
        )
        written = ref.target[len(lead) :].partition("#")[0]
        if not written or has_scheme(written) or not (lead or self._is_a_path(written)):
            return []
        prefix, fragment = self._reading.options.get("relative-docs", ("", self._page))
        page = fragment if written.startswith(prefix) else self._page
        tail = ref.target[len(lead) + len(written) :]

        def accepts(path: str) -> bool:
            is_page = (
                lead != "path:"
                and site.suffix_of(path)
                and not path.endswith(tuple(site.options.doubtful_suffixes))
            )
            return site.is_document(path) if is_page else site.tree.has_file(path)

        target = Target(ref, page, site.source, unquoted(written), accepts, lead=lead, tail=tail)
        as_document = site.document_target(ref, page, target.stem)
        if not site.is_missing(target) or self._are_myst_links_silenced(ref):
            return []
        if not written.endswith("/") and not site.is_missing(as_document):
            return []
        file = next(filter(site.tree.has_file, target.candidates()), None)
        why = f"{file} is not a page of this site" if file else ""
        if written.endswith((".html", "/")) or "?" in written:
            why = "MyST links name a source file, not a built page, a folder or a query"
        return self._missing("link-missing", target, why)

    def _is_a_path(self, written: str) -> bool:
        """Anything else may be a label, or the name of an object."""
        if _MAY_BE_AN_OBJECT.fullmatch(written):
            has_objects = re.search(
                "auto|intersphinx", " ".join(self._site.options.extension_names)
            )
            return not (has_objects or written.count(".") > 1 or written[0].isupper())
        return written.endswith("/") or names_a_file(written.partition("?")[0])

    def _are_myst_links_silenced(self, ref: Ref) -> bool:
        site = self._site
        switches = ("myst_all_links_external", "myst_commonmark_only", "myst_gfm_only")
        return (
            any(map(site.conf.may_be_true, switches))
            or site.options.suppresses("myst.xref_missing")
            or site.options.ignores_reference("myst", ref.target)
            or re.search(r"(?m)^\s+all_links_external: *[Tt]rue", site.tree.peek(self._page)[:4000])
            is not None
        )


_Judges = dict[Kind, Callable[[_Judge, Ref], list[Finding]]]
_IMAGE_JUDGES: _Judges = {
    Kind.IMAGE: _Judge.image,
    Kind.INLINE_IMAGE: _Judge.inline_image,
    Kind.HTML_IMAGE: _Judge.html_image,
}
_LINK_JUDGES: _Judges = {
    Kind.INCLUDE: _Judge.include,
    Kind.LITERAL_INCLUDE: _Judge.include,
    Kind.TABLE_FILE: _Judge.table_file,
    Kind.RAW_FILE: _Judge.raw_file,
    Kind.DOC: _Judge.doc,
    Kind.DOWNLOAD: _Judge.download,
    Kind.CARD: _Judge.url,
    Kind.LINK: _Judge.link,
}
