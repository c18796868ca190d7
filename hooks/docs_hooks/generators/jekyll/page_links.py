"""What an image or a link in a page names. A browser reads it from the page's address."""

import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import reasons
from docs_hooks.generators.jekyll.config import RELATIVE_LINKS
from docs_hooks.generators.jekyll.path_rules import ServedFiles, SourceOrAddress
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.generators.jekyll.written import Written
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import IMAGE, LINK, PENDING, Link, Verdict, found, missing
from docs_hooks.model.statements import IMAGE_KINDS
from docs_hooks.model.target import Bounds, FileTarget, UrlTarget
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site

# One way to read a path, and what to say if nothing answers it.
_Reading = tuple[FileTarget, Verdict | None]


class PageLink:
    def __init__(self, sources: Sources, site: Site, written: Written) -> None:
        self._sources, self._config, self._site = sources, sources.config, site
        self._written, self._page, self._stem = written, written.page, written.stem
        self._other_root = guesses.OTHER_ROOT if sources.config.baseurl else None

    def _address(self) -> UrlTarget | None:
        return self._written.address(self._sources, *self._site.url_resolver.roots[0])

    def links(self, unsure: Verdict | None) -> list[Link]:
        if self._written.ref.kind in IMAGE_KINDS:
            return self._to_file(IMAGE, unsure)
        if self._sources.is_markdown(self._stem):
            return self._to_file(LINK, unsure)
        if self._written.is_relative and self._is_rewritten() is not False:
            target = self._as_source()
            if (verdict := self._site.file_resolver.judge(target)).is_found:
                return [Link(LINK, self._page, target, verdict)]
        address = self._address()
        if address is None or (unsure and unsure.is_final):
            return []
        dead = None if unsure else self._starts_at_the_file(address)
        return [Link(LINK, self._page, address, dead or PENDING)]

    def _starts_at_the_file(self, address: UrlTarget) -> Verdict | None:
        """A dead address that names a page if it is read from the linking page's file."""
        sources, site, page = self._sources, self._site, self._page
        is_shown = self._written.is_relative and sources.is_rendered(page)
        if not is_shown or sources.url_folder(page) is None:
            return None
        stem = self._stem.removesuffix(".html").rstrip("/")
        names = (stem + index + suffix for index in ("", "/index") for suffix in sources.suffixes)
        files = (paths.join(paths.folder_of(page), name) or "" for name in names)
        url = next((url for file in files for url in sources.urls_of(file)), None)
        if url is None or site.url_resolver.look_up(address) or self._has_base_element():
            return None
        rest = address.path.removeprefix(site.url_resolver.roots[0][1])
        generated = site.file_resolver.why_generated(paths.child(sources.source, rest.rstrip("/")))
        return generated or missing(f"it leads to /{rest}, and that page is published at /{url}")

    def _plugin_reads_it(self) -> bool:
        """Whether jekyll-relative-links, where it runs, looks at the reference."""
        sources, written, options = (
            self._sources,
            self._written,
            self._config.values["relative_links"],
        )
        if written.folder is not None or written.ref.kind not in (Kind.LINK, Kind.INLINE_IMAGE):
            return False
        if sources.collection_of(self._page) and not options["collections"].flag():
            return False
        return not (options["enabled"].flag() is False or sources.is_template(self._page))

    def _is_rewritten(self) -> bool | None:
        """Whether jekyll-relative-links turns a path to a source file into its address."""
        if not self._plugin_reads_it():
            return False
        if self._config.collections_dir and self._sources.collection_of(self._page):
            return None  # the plugin starts at the file's path without that folder
        return self._config.runs(RELATIVE_LINKS)

    def _as_source(self) -> FileTarget:
        """The path as it reads from the page's own file, or from where Liquid starts it."""
        sources = self._sources
        page, ref, lead, stem, tail, folder, _ = self._written
        root = sources.source if not folder else paths.child(sources.source, folder)
        accepts = sources.tree.has_file if sources.is_markdown(stem) else sources.is_built
        target = FileTarget(ref, page, root, stem, accepts, lead=lead, tail=tail)
        return target if folder is None else target._replace(start=lambda _: root)

    def _readings(self) -> Iterator[_Reading]:
        """The likeliest first."""
        sources, source = self._sources, self._as_source()
        is_page, is_rewritten = sources.is_markdown(self._stem), self._is_rewritten()
        rule = None if is_page else ServedFiles(sources)
        served = source._replace(bounds=Bounds.SERVED, path_rule=rule)
        if self._written.folder is not None:
            yield served, reasons.VARIABLE if self._written.is_guess else None
        elif source.is_absolute:
            if self._config.baseurl and self._stem.startswith(self._config.baseurl + "/"):
                yield _without(self._config.baseurl, served), None
            yield served, self._other_root
            # The first folder may be a base URL that is given only when the site is published.
            if first := re.match(r"/[\w.-]+(?=/.)", self._stem):
                yield _without(first[0], served), None
        elif sources.url_folder(self._page) is None:
            if not sources.is_template(self._page):
                yield source, reasons.ROUGH_ADDRESS
            yield _from_the_root(served), reasons.ROUGH_ADDRESS
        else:
            address, unsure = served._replace(start=self._served_from), None
            if address.location() is None:  # a browser climbs no higher than the host
                address, unsure = _from_the_root(address), self._other_root
            if is_page or (is_rewritten and source.location() is not None):
                yield source._replace(path_rule=SourceOrAddress(sources, address)), None
            if not (is_page and is_rewritten):
                yield address, unsure
            if is_rewritten is None:
                yield source, None

    def _served_from(self, name: str) -> str:
        folder = self._sources.url_folder(self._page, name) or ""
        return paths.child(self._sources.source, folder).rstrip("/")

    def _to_file(self, rule: str, unsure: Verdict | None) -> list[Link]:
        site, page, readings = self._site, self._page, []
        for target, otherwise in self._readings():
            if file := next(filter(target.accepts, target.candidates()), None):
                why = self._why_not_rewritten(file) if rule == LINK else ""
                return [Link(rule, page, target, unsure or missing(why) if why else found(file))]
            readings.append((target, otherwise))
        target, otherwise = readings[0]
        # A collection's files, among others, are served from wherever a permalink says.
        answer = (address := self._address()) and site.url_resolver.look_up(address)
        if answer and answer.is_found:
            return [Link(rule, page, target, answer)]
        if self._written.is_guess and (file := self._sources.file_ending_in(self._stem)):
            return [Link(rule, page, target, found(file))]
        others = (site.file_resolver.judge(it) for it, _ in readings[1:] if it.lead == target.lead)
        generated = (it for it in others if not (it.is_missing or it is guesses.OUT_OF_SIGHT))
        otherwise = unsure or otherwise or next(generated, None) or self._misplaced()
        return file_link(site, rule, target, otherwise)

    def _why_not_rewritten(self, file: str) -> str:
        """Why a link to a Markdown file is dead in the built site, if it surely is."""
        sources, urls = self._sources, self._sources.urls_of(file)
        if any(map(sources.is_markdown, urls)) or self._site.context.settings.is_generated(file):
            return ""
        is_rendered = sources.is_template(self._page) or sources.is_rendered(self._page)
        if sources.plugins_that("rewrites_links") or not is_rendered:
            return ""
        if not sources.is_built(file):
            return f"Jekyll does not publish {file}"
        if urls and not self._plugin_reads_it():
            return f"Jekyll publishes it at /{urls[0]}, and nothing rewrites this link"
        if urls and self._config.lacks(RELATIVE_LINKS):
            return f"Jekyll publishes it at /{urls[0]}, and jekyll-relative-links is not in use"
        return ""

    def _misplaced(self) -> Verdict | None:
        """Why a relative path may work although it does not from the page's address."""
        files = self._as_source().candidates()
        is_beside = any(map(self._sources.tree.has_file, files))
        may_work = self._written.is_relative and (is_beside or self._has_base_element())
        return reasons.ROUGH_ADDRESS if may_work else None

    def _has_base_element(self) -> bool:
        return any(self._sources.traits(it)["has_base_element"] for it in self._sources.templates)


def _without(lead: str, target: FileTarget) -> FileTarget:
    return target._replace(lead=target.lead + lead, stem=target.stem[len(lead) :])


def _from_the_root(target: FileTarget) -> FileTarget:
    climb = re.match(r"(?:\.\.?/)+", target.stem)
    return _without(climb[0] if climb else "", target)._replace(start=lambda _: target.root)


def file_link(site: Site, rule: str, target: FileTarget, unsure: Verdict | None) -> list[Link]:
    """`unsure` stands in for a verdict of missing and, if it is final, for any other guess."""
    links = site.file_resolver.link(rule, target.page, target, unsure)
    if unsure and unsure.is_final:
        return [link if link.verdict.is_found else link._replace(verdict=unsure) for link in links]
    return links
