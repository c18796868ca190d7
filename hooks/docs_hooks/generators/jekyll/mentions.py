"""Paths and addresses in YAML: the configuration, data files and front matter.

Only a template says what such a value means, so only a change can be blamed for one.
"""

import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import probes, reasons
from docs_hooks.generators.jekyll.liquid import IMAGE_NAME
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import ENTRY, IMAGE, LINK, Link, found
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import url_target
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import pending_link

_RESOURCES = (".css", ".js", ".pdf")
# Options whose values are patterns or the site's own address.
_NOT_PATHS = (
    "url",
    "baseurl",
    "permalink",
    "include",
    "exclude",
    "keep_files",
    "collections",
    "defaults",
)


class Mentions:
    def __init__(self, sources: Sources, site: Site) -> None:
        self._site, self._sources, self._baseurl = site, sources, sources.config.baseurl

    def files(self, focus: Focus) -> Iterator[Link]:
        """Images, style sheets, scripts and downloads."""
        site, sources = self._site, self._sources
        for path, _, ref in self._in_data(focus):
            if _is_image(ref):
                yield from self.file(IMAGE, path, ref)
            elif ref.target.endswith(_RESOURCES):
                yield from self.file(LINK, path, ref)
        # In front matter, and in the defaults for that, most other paths are not links.
        pages = (page for page in site.parts.pages_in(focus) if page in site.tree.entries)
        matters = [(page, sources.front_matter(page)) for page in pages if sources.is_built(page)]
        for path, matter in [(site.config, sources.config.values["defaults"]), *matters]:
            for ref in filter(_is_image, (value.ref() for _, value in matter.leaves())):
                yield from () if "\n" in ref.target else self.file(IMAGE, path, ref)

    def entries(self, focus: Focus) -> Iterator[Link]:
        """Pages, by their file or their address."""
        for path, key, ref in self._in_data(focus):
            # By custom, _data/docs.yml lists the pages below /docs/, even by their bare names.
            label, text = paths.name_of(path).partition(".")[0], ref.target
            folder = label + "/" if label in self._sources.config.collections else ""
            if _is_image(ref) or text.endswith(_RESOURCES):
                continue
            if self._sources.is_markdown(text):
                yield from () if key == "path" else self.file(ENTRY, path, ref)
            elif _is_url(key, text) or (folder and probes.is_listed_name(key, text)):
                yield from self._entry(path, ref, folder)

    def _in_data(self, focus: Focus) -> Iterator[tuple[str, str, Ref]]:
        """Each value that may be a path, with its file and its key."""
        site, sources = self._site, self._sources
        options = (it for key, it in sources.config.values.table().items() if key not in _NOT_PATHS)
        groups = [(site.config, probes.mentions_in(option)) for option in options]
        for path in filter(sources.is_data, site.tree.under(sources.data_dir)):
            groups += [(path, sources.mentions_in(path))] if focus is None or path in focus else []
        for path, mentions in groups:
            for key, text, line, column, raw in mentions:
                yield path, key, Ref(Kind.TEXT, text, line, column, raw)

    def _entry(self, path: str, ref: Ref, folder: str) -> list[Link]:
        resolver = self._site.url_resolver
        has_base = bool(self._baseurl) and ref.target.startswith(self._baseurl + "/")
        ref = ref._replace(spelling=Spelling.URL)
        if "{" in ref.target:
            target = self._site.urls.target(ref, path)
        else:
            target = resolver.target(ref, path, from_site=not has_base)
        if target and folder and not target.stem.startswith(folder):
            below = target._replace(start=target.start + folder)
            target = below if resolver.look_up(below) or not resolver.look_up(target) else target
        return pending_link(ENTRY, path, target)

    def file(self, rule: str, path: str, ref: Ref) -> list[Link]:
        """A path from the site's root, or the end of one: a template may add the folder."""
        sources, resolver, base = self._sources, self._site.file_resolver, self._baseurl
        target = url_target(ref, path, sources.source, sources.is_built)
        if target is None:
            return []
        target = target._replace(start=lambda _: sources.source)
        if base and target.stem.startswith(base + "/"):
            target = target._replace(lead=base, stem=target.stem.removeprefix(base))
        if not resolver.judge(target).is_found and (file := sources.file_ending_in(target.stem)):
            return [Link(rule, path, target, found(file))]
        return resolver.link(rule, path, target, reasons.MENTION)


def _is_image(ref: Ref) -> bool:
    return re.fullmatch(IMAGE_NAME, paths.suffix_of(ref.target)) is not None


def _is_url(key: str, text: str) -> bool:
    return key in probes.ADDRESS_KEYS or text.startswith("/") or text.endswith(".html")
