"""What the images and links in a page name. A browser reads them from the page's address."""

import re
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import permalinks, reasons
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.generators.jekyll.namings import ServedFiles, SourceOrAddress
from docs_hooks.generators.jekyll.written import Written, taken_apart
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.markup.yaml_nodes import is_false, string, table
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.target import Bounds, FileTarget, UrlTarget
from docs_hooks.resolve import guesses
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, LINK

# One way to read a path, and what to say if nothing answers it.
_Reading = tuple[FileTarget, Verdict | None]


class Links:
    def __init__(self, site: JekyllFiles) -> None:
        self._site, self._baseurl = site, site.options.baseurl
        self._served_files = ServedFiles(site)

    def _written(self, ref: Ref, page: str) -> Written | None:
        def value_of(variable: str) -> str:
            owner, *keys = variable.split(".")
            if owner == "site" and keys:
                return self._site.options.string(*keys)
            document = self._site.document(page) if owner == "page" and len(keys) == 1 else None
            return string(document.get(keys[0])) if document else ""

        return taken_apart(ref, value_of, self._baseurl)

    def of(self, page: str, ref: Ref, doubt: Verdict | None) -> list[Link]:
        written = self._written(ref, page)
        if written is None:
            return []
        if ref.kind in IMAGE_KINDS:
            return self._file(IMAGE, page, written, doubt)
        if self._site.is_markdown(written.stem):
            return self._file(LINK, page, written, doubt)
        if self._is_rewritten(page, written) is not False and not written.stem.startswith("/"):
            target = self._target(page, written)
            if (verdict := self._site.judge(target)).is_found:
                return [Link(LINK, page, target, verdict)]
        address = self._address(page, written)
        if address is None or (doubt and doubt.is_final):
            return []
        if not doubt and (verdict := self._starts_at_the_file(page, written, address)):
            return [Link(LINK, page, address, verdict)]
        return self._site.address_link(LINK, page, address)

    def _starts_at_the_file(
        self, page: str, written: Written, address: UrlTarget
    ) -> Verdict | None:
        """A dead address that names a page if it is read from the linking page's file."""
        site = self._site
        if written.folder is not None or written.stem.startswith("/"):
            return None
        if not site.is_rendered(page) or self._url_folder(page, page) is None:
            return None
        stem = written.stem.removesuffix(".html").rstrip("/")
        names = (stem + index + suffix for index in ("", "/index") for suffix in site.suffixes)
        files = filter(None, (paths.join(paths.folder_of(page), name) for name in names))
        url = next((url for file in files for url in site.urls_of(file)), None)
        if url is None or site.look_up(address) or self._has_base_element:
            return None
        rest = address.path.removeprefix(site.roots[0][1])
        why = f"it leads to /{rest}, and that page is published at /{url}"
        return site.why_generated(paths.child(site.source, rest.rstrip("/"))) or missing(why)

    def address(self, ref: Ref, page: str) -> UrlTarget | None:
        written = self._written(ref, page)
        return written and self._address(page, written)

    def _address(self, page: str, written: Written) -> UrlTarget | None:
        ref, lead, stem, tail, folder, _ = written
        if "{" in stem:
            return None
        host, root = self._site.roots[0]
        if folder is not None:
            root += folder and folder + "/"
            return UrlTarget(ref, page, host, root, root, stem, tail, lead)
        start = "" if stem.startswith("/") else self._url_folder(page, page)
        return UrlTarget(ref, page, host, "/", root + (start or ""), stem, tail, lead)

    def _url_folder(self, page: str, name: str) -> str | None:
        """Where a page's relative addresses start, were its file called `name`."""
        site = self._site
        entry, document = site.entry(name), site.document(page, name)
        if not (entry and document and permalinks.has_output(site.options, entry.collection)):
            return None
        urls = (site.urls_of(page) if name == page else []) or document.urls()
        return urls[0][: urls[0].rfind("/") + 1] if urls else None

    def _plugin_reads(self, page: str, written: Written) -> bool:
        """Whether jekyll-relative-links, where it runs, looks at the reference."""
        site, entry = self._site, self._site.entry(page)
        if written.folder is not None or written.ref.kind not in (Kind.LINK, Kind.INLINE_IMAGE):
            return False
        switch = table(site.options.get("relative_links"))
        is_collected = entry and entry.collection
        is_off = is_collected and not permalinks.is_true(switch.get("collections"))
        return not (is_off or is_false(switch.get("enabled")) or site.is_template(page))

    def _is_rewritten(self, page: str, written: Written) -> bool | None:
        """Whether jekyll-relative-links turns a path to a source file into its address."""
        site, entry = self._site, self._site.entry(page)
        if not self._plugin_reads(page, written):
            return False
        if entry and entry.collection and site.options.collections_dir:
            return None  # the plugin starts at the file's path without that folder
        return site.options.runs("jekyll-relative-links")

    def _target(self, page: str, written: Written) -> FileTarget:
        """The path as it reads from the page's own file, or from where Liquid starts it."""
        site = self._site
        ref, lead, stem, tail, folder, _ = written
        root = site.source if not folder else paths.child(site.source, folder)
        accepts = site.tree.has_file if site.is_markdown(stem) else site.is_built
        target = FileTarget(ref, page, root, stem, accepts, lead=lead, tail=tail)
        return target if folder is None else target._replace(start=lambda _: root)

    def _parts(self, page: str, written: Written) -> Iterator[_Reading]:
        """The likeliest first."""
        site, source = self._site, self._target(page, written)
        is_page, is_rewritten = site.is_markdown(written.stem), self._is_rewritten(page, written)
        served = source._replace(
            bounds=Bounds.SERVED, naming=None if is_page else self._served_files
        )
        if written.folder is not None:
            yield served, reasons.VARIABLE if written.is_guess else None
        elif source.is_absolute:
            yield from self._rooted(served)
        elif self._url_folder(page, page) is None:
            if not site.is_template(page):
                yield source, guesses.ROUGH_ADDRESS
            yield self._from_the_root(served), guesses.ROUGH_ADDRESS
        else:
            address, doubt = self._from_the_address(served)
            if is_page or (is_rewritten and source.location() is not None):
                yield source._replace(naming=SourceOrAddress(site, address)), None
            if not (is_page and is_rewritten):
                yield address, doubt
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
        return target._replace(lead=lead, stem=stem, start=lambda _: self._site.source)

    def _from_the_address(self, target: FileTarget) -> _Reading:
        def start(name: str) -> str:
            folder = self._url_folder(target.page, name) or ""
            return paths.child(self._site.source, folder).rstrip("/")

        target = target._replace(start=start)
        if target.location() is None:  # a browser climbs no higher than the host
            return self._from_the_root(target), guesses.OTHER_ROOT if self._baseurl else None
        return target, None

    def _file(self, rule: str, page: str, written: Written, doubt: Verdict | None) -> list[Link]:
        site, parts = self._site, []
        for target, otherwise in self._parts(page, written):
            if file := next(filter(target.accepts, target.candidates()), None):
                if rule == LINK and (why := self._why_not_rewritten(page, written, file)):
                    return [Link(rule, page, target, doubt or missing(why))]
                return [Link(rule, page, target, found(file))]
            parts.append((target, otherwise))
        target, otherwise = parts[0]
        # A collection's files, among others, are served from wherever a permalink says.
        address = self._address(page, written)
        if (answer := address and site.look_up(address)) and answer.is_found:
            return [Link(rule, page, target, answer)]
        if written.is_guess and (file := site.file_ending_in(written.stem)):
            return [Link(rule, page, target, found(file))]
        others = (site.judge(other) for other, _ in parts[1:] if other.lead == target.lead)
        why_generated = next(
            (v for v in others if not (v.is_missing or v is guesses.OUT_OF_SIGHT)), None
        )
        otherwise = doubt or otherwise or why_generated or self._misplaced(page, written)
        return stated(site, rule, page, target, otherwise)

    def _why_not_rewritten(self, page: str, written: Written, file: str) -> str:
        """Why a link to a Markdown file is dead in the built site, if it surely is."""
        site = self._site
        urls = site.urls_of(file)
        if any(map(site.is_markdown, urls)) or site.settings.is_generated(file):
            return ""
        if not (site.is_template(page) or site.is_rendered(page)) or site.may_rewrite_links:
            return ""
        if not site.is_built(file):
            return f"Jekyll does not publish {file}"
        if urls and not self._plugin_reads(page, written):
            return f"Jekyll publishes it at /{urls[0]}, and nothing rewrites this link"
        if urls and site.options.lacks("jekyll-relative-links"):
            return f"Jekyll publishes it at /{urls[0]}, and jekyll-relative-links is not in use"
        return ""

    def _misplaced(self, page: str, written: Written) -> Verdict | None:
        """Why a relative path may work although it does not from the page's address."""
        if written.folder is not None or written.stem.startswith("/"):
            return None
        if any(map(self._site.tree.has_file, self._target(page, written).candidates())):
            return guesses.ROUGH_ADDRESS
        return reasons.BASE_ELEMENT if self._has_base_element else None

    @cached_property
    def _has_base_element(self) -> bool:
        site = self._site
        templates = (*site.tree.walk(site.layouts_dir), *site.tree.walk(site.includes_dir))
        return any(re.search(r"<base\s+href", site.tree.peek(path)) for path in templates)


def stated(
    site: JekyllFiles, rule: str, page: str, target: FileTarget, doubt: Verdict | None
) -> list[Link]:
    """Like `Site.link`, but a final doubt also stands in for any other guess."""
    links = site.link(rule, page, target, doubt)
    if doubt and doubt.is_final:
        return [link if link.verdict.is_found else link._replace(verdict=doubt) for link in links]
    return links
