"""What the images and links in a page name. A browser reads them from the page's address."""

import re
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import reasons
from docs_hooks.generators.jekyll.config import RELATIVE_LINKS
from docs_hooks.generators.jekyll.path_rules import ServedFiles, SourceOrAddress
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.generators.jekyll.written import Written, taken_apart
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, LINK, Link, Verdict, found, missing
from docs_hooks.model.statements import IMAGE_KINDS
from docs_hooks.model.target import Bounds, FileTarget, UrlTarget
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

# One way to read a path, and what to say if nothing answers it.
_Reading = tuple[FileTarget, Verdict | None]


class PageLinks:
    def __init__(self, sources: Sources, site: Site) -> None:
        self._sources, self._config, self._baseurl = sources, sources.config, sources.config.baseurl
        self._site, self._files, self._urls = site, site.file_resolver, site.url_resolver
        self._served_files = ServedFiles(sources)

    def _written(self, ref: Ref, page: str) -> Written | None:
        def value_of(variable: str) -> str:
            owner, *keys = variable.split(".")
            if owner == "site" and keys:
                return self._config.string(*keys)
            document = self._sources.document(page) if owner == "page" and len(keys) == 1 else None
            return document.get(keys[0]).string() if document else ""

        return taken_apart(ref, value_of, self._baseurl)

    def of(self, page: str, ref: Ref, unsure: Verdict | None) -> list[Link]:
        written = self._written(ref, page)
        if written is None:
            return []
        if ref.kind in IMAGE_KINDS:
            return self._file(IMAGE, page, written, unsure)
        if self._sources.is_markdown(written.stem):
            return self._file(LINK, page, written, unsure)
        if self._is_rewritten(page, written) is not False and not written.stem.startswith("/"):
            target = self._target(page, written)
            if (verdict := self._files.judge(target)).is_found:
                return [Link(LINK, page, target, verdict)]
        address = self._address(page, written)
        if address is None or (unsure and unsure.is_final):
            return []
        if not unsure and (dead := self._starts_at_the_file(page, written, address)):
            return [Link(LINK, page, address, dead)]
        return pending_link(LINK, page, address)

    def _starts_at_the_file(
        self, page: str, written: Written, address: UrlTarget
    ) -> Verdict | None:
        """A dead address that names a page if it is read from the linking page's file."""
        sources = self._sources
        if written.folder is not None or written.stem.startswith("/"):
            return None
        if not sources.is_rendered(page) or self._url_folder(page, page) is None:
            return None
        stem = written.stem.removesuffix(".html").rstrip("/")
        names = (stem + index + suffix for index in ("", "/index") for suffix in sources.suffixes)
        files = filter(None, (paths.join(paths.folder_of(page), name) for name in names))
        url = next((url for file in files for url in sources.urls_of(file)), None)
        if url is None or self._urls.look_up(address) or self._has_base_element:
            return None
        rest = address.path.removeprefix(self._urls.roots[0][1])
        why = f"it leads to /{rest}, and that page is published at /{url}"
        return self._files.why_generated(paths.child(sources.source, rest.rstrip("/"))) or missing(
            why
        )

    def url_target(self, ref: Ref, page: str) -> UrlTarget | None:
        written = self._written(ref, page)
        return written and self._address(page, written)

    def _address(self, page: str, written: Written) -> UrlTarget | None:
        ref, lead, stem, tail, folder, _ = written
        if "{" in stem:
            return None
        host, root = self._urls.roots[0]
        if folder is not None:
            root += folder and folder + "/"
            return UrlTarget(ref, page, host, root, root, stem, tail, lead)
        start = "" if stem.startswith("/") else self._url_folder(page, page)
        return UrlTarget(ref, page, host, "/", root + (start or ""), stem, tail, lead)

    def _url_folder(self, page: str, name: str) -> str | None:
        """Where a page's relative addresses start, were its file called `name`."""
        sources = self._sources
        entry, document = sources.entry(name), sources.document(page, name)
        if not (entry and document and self._config.has_output(entry.collection)):
            return None
        urls = (sources.urls_of(page) if name == page else []) or document.urls()
        return urls[0][: urls[0].rfind("/") + 1] if urls else None

    def _plugin_reads(self, page: str, written: Written) -> bool:
        """Whether jekyll-relative-links, where it runs, looks at the reference."""
        sources, entry = self._sources, self._sources.entry(page)
        if written.folder is not None or written.ref.kind not in (Kind.LINK, Kind.INLINE_IMAGE):
            return False
        if entry and entry.collection and not self._config.is_on("relative_links", "collections"):
            return False
        is_off = self._config.values.get("relative_links", "enabled").flag() is False
        return not (is_off or sources.is_template(page))

    def _is_rewritten(self, page: str, written: Written) -> bool | None:
        """Whether jekyll-relative-links turns a path to a source file into its address."""
        entry = self._sources.entry(page)
        if not self._plugin_reads(page, written):
            return False
        if entry and entry.collection and self._config.collections_dir:
            return None  # the plugin starts at the file's path without that folder
        return self._config.runs(RELATIVE_LINKS)

    def _target(self, page: str, written: Written) -> FileTarget:
        """The path as it reads from the page's own file, or from where Liquid starts it."""
        sources = self._sources
        ref, lead, stem, tail, folder, _ = written
        root = sources.source if not folder else paths.child(sources.source, folder)
        accepts = sources.tree.has_file if sources.is_markdown(stem) else sources.is_built
        target = FileTarget(ref, page, root, stem, accepts, lead=lead, tail=tail)
        return target if folder is None else target._replace(start=lambda _: root)

    def _readings(self, page: str, written: Written) -> Iterator[_Reading]:
        """The likeliest first."""
        sources, source = self._sources, self._target(page, written)
        is_page, is_rewritten = sources.is_markdown(written.stem), self._is_rewritten(page, written)
        served = source._replace(
            bounds=Bounds.SERVED, path_rule=None if is_page else self._served_files
        )
        if written.folder is not None:
            yield served, reasons.VARIABLE if written.is_guess else None
        elif source.is_absolute:
            yield from self._rooted(served)
        elif self._url_folder(page, page) is None:
            if not sources.is_template(page):
                yield source, reasons.ROUGH_ADDRESS
            yield self._from_the_root(served), reasons.ROUGH_ADDRESS
        else:
            address, unsure = self._from_the_address(served)
            if is_page or (is_rewritten and source.location() is not None):
                yield source._replace(path_rule=SourceOrAddress(sources, address)), None
            if not (is_page and is_rewritten):
                yield address, unsure
            if is_rewritten is None:
                yield source, None

    def _rooted(self, target: FileTarget) -> Iterator[_Reading]:
        def without(lead: str) -> FileTarget:
            return target._replace(lead=target.lead + lead, stem=target.stem[len(lead) :])

        if self._baseurl and target.stem.startswith(self._baseurl + "/"):
            yield without(self._baseurl), None
        yield target, guesses.OTHER_ROOT if self._baseurl else None
        # The first folder may be a base URL that is given only when the site is published.
        if first := re.match(r"/[\w.-]+(?=/.)", target.stem):
            yield without(first[0]), None

    def _from_the_root(self, target: FileTarget) -> FileTarget:
        stem = re.sub(r"^(?:\.\.?/)+", "", target.stem)
        lead = target.lead + target.stem.removesuffix(stem)
        return target._replace(lead=lead, stem=stem, start=lambda _: self._sources.source)

    def _from_the_address(self, target: FileTarget) -> _Reading:
        def start(name: str) -> str:
            folder = self._url_folder(target.page, name) or ""
            return paths.child(self._sources.source, folder).rstrip("/")

        target = target._replace(start=start)
        if target.location() is None:  # a browser climbs no higher than the host
            return self._from_the_root(target), guesses.OTHER_ROOT if self._baseurl else None
        return target, None

    def _file(self, rule: str, page: str, written: Written, unsure: Verdict | None) -> list[Link]:
        sources, readings = self._sources, []
        for target, otherwise in self._readings(page, written):
            if file := next(filter(target.accepts, target.candidates()), None):
                if rule == LINK and (why := self._why_not_rewritten(page, written, file)):
                    return [Link(rule, page, target, unsure or missing(why))]
                return [Link(rule, page, target, found(file))]
            readings.append((target, otherwise))
        target, otherwise = readings[0]
        # A collection's files, among others, are served from wherever a permalink says.
        address = self._address(page, written)
        if (answer := address and self._urls.look_up(address)) and answer.is_found:
            return [Link(rule, page, target, answer)]
        if written.is_guess and (file := sources.file_ending_in(written.stem)):
            return [Link(rule, page, target, found(file))]
        others = (
            self._files.judge(other) for other, _ in readings[1:] if other.lead == target.lead
        )
        why_generated = next(
            (v for v in others if not (v.is_missing or v is guesses.OUT_OF_SIGHT)), None
        )
        otherwise = unsure or otherwise or why_generated or self._misplaced(page, written)
        return file_link(self._site, rule, target, otherwise)

    def _why_not_rewritten(self, page: str, written: Written, file: str) -> str:
        """Why a link to a Markdown file is dead in the built site, if it surely is."""
        sources = self._sources
        urls = sources.urls_of(file)
        if any(map(sources.is_markdown, urls)) or self._site.context.settings.is_generated(file):
            return ""
        if any(plugin["rewrites_links"] for plugin in sources.own_plugins.values()):
            return ""
        if not (sources.is_template(page) or sources.is_rendered(page)):
            return ""
        if not sources.is_built(file):
            return f"Jekyll does not publish {file}"
        if urls and not self._plugin_reads(page, written):
            return f"Jekyll publishes it at /{urls[0]}, and nothing rewrites this link"
        if urls and self._config.lacks(RELATIVE_LINKS):
            return f"Jekyll publishes it at /{urls[0]}, and jekyll-relative-links is not in use"
        return ""

    def _misplaced(self, page: str, written: Written) -> Verdict | None:
        """Why a relative path may work although it does not from the page's address."""
        if written.folder is not None or written.stem.startswith("/"):
            return None
        if any(map(self._sources.tree.has_file, self._target(page, written).candidates())):
            return reasons.ROUGH_ADDRESS
        return reasons.BASE_ELEMENT if self._has_base_element else None

    @cached_property
    def _has_base_element(self) -> bool:
        return any(map(self._sources.has_base_element, self._sources.templates))


def file_link(site: Site, rule: str, target: FileTarget, unsure: Verdict | None) -> list[Link]:
    """`unsure` stands in for a verdict of missing and, if it is final, for any other guess."""
    links = site.file_resolver.link(rule, target.page, target, unsure)
    if unsure and unsure.is_final:
        return [link if link.verdict.is_found else link._replace(verdict=unsure) for link in links]
    return links
