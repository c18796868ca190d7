"""Paths and addresses in YAML: the configuration, data files and front matter.

Only a template says what such a value means, so only a change can be blamed for one.
"""

from collections.abc import Iterator
from contextlib import suppress

from yaml import Node

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll import reasons
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.generators.jekyll.liquid import IMAGE_NAME
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import CONTENTS, IMAGES, LINKS, Ref, Spelling
from docs_hooks.model.link import Link, found
from docs_hooks.model.target import has_scheme, url_target
from docs_hooks.sites.pages import Focus
from docs_hooks.sites.site import ENTRY, IMAGE, LINK

_IMAGE = deferred(IMAGE_NAME + r"\b")
_NAME = deferred(r"[\w./-]+")
_RESOURCES = (".css", ".js", ".pdf")
_ADDRESS_KEYS = ("url", "link", "href")
# Options whose values are patterns or the site's own address.
_NOT_PATHS = ("url", "baseurl", "permalink", "include", "exclude", "keep_files", "collections")
_WANTED = {ENTRY: CONTENTS, IMAGE: IMAGES, LINK: LINKS}


class Mentions:
    def __init__(self, site: JekyllFiles) -> None:
        self._site = site

    def links(self, wanted: int, focus: Focus) -> Iterator[Link]:
        site = self._site
        for key, node in site.options.values.items():
            kinds = wanted & IMAGES if key == "defaults" else wanted  # the rest are scopes
            yield from () if key in _NOT_PATHS else self._in(site.config, node, kinds)
        for path in site.tree.under(site.folder("data_dir", "_data")):
            if path.endswith((".yml", ".yaml", ".json")) and (focus is None or path in focus):
                with suppress(Unreadable):  # it may be data of any size
                    yield from self._in(path, yaml_nodes.parse(site.tree.config_text(path)), wanted)
        for page in site.pages_in(focus) if wanted & IMAGES else ():
            block = site.front_matter(page).block
            if _IMAGE.search(block) and page in site.tree.entries and site.is_built(page):
                with suppress(Unreadable):
                    yield from self._in(page, yaml_nodes.parse(block.rpartition("\n")[0]), IMAGES)

    def _in(self, path: str, top: Node | None, wanted: int) -> Iterator[Link]:
        # By custom, _data/docs.yml lists the pages below /docs/, even by their bare names.
        label = paths.name_of(path).partition(".")[0]
        folder = label + "/" if label in self._site.options.collections else ""
        for key, node in yaml_nodes.leaves(top):
            value = yaml_nodes.string(node)
            rule = None if "\n" in value or has_scheme(value) else self._rule(key, value)
            rule = rule or (ENTRY if folder and not key and _NAME.fullmatch(value) else None)
            if rule and wanted & _WANTED[rule]:
                ref = yaml_nodes.reference(node)
                is_file = rule != ENTRY or self._site.is_markdown(value)
                yield from self.file(rule, path, ref) if is_file else self._entry(path, ref, folder)

    def _rule(self, key: str, value: str) -> str | None:
        if _IMAGE.fullmatch(paths.suffix_of(value)):
            return IMAGE
        if value.endswith(_RESOURCES):
            return LINK
        is_address = key in _ADDRESS_KEYS or value.startswith("/") or value.endswith(".html")
        is_listed_page = key != "path" and self._site.is_markdown(value)
        return ENTRY if is_address or is_listed_page else None

    def _entry(self, path: str, ref: Ref, folder: str) -> Iterator[Link]:
        site = self._site
        has_base = bool(site.options.baseurl) and ref.target.startswith(site.base_path())
        address = site.address(ref._replace(spelling=Spelling.URL), path, from_site=not has_base)
        if address and not address.stem.startswith(folder):
            below = address._replace(start=address.start + folder)
            address = below if site.look_up(below) or not site.look_up(address) else address
        yield from map(site.looked_up, site.address_link(ENTRY, path, address))

    def file(self, rule: str, path: str, ref: Ref) -> list[Link]:
        """A path from the site's root, or the end of one: a template may add the folder."""
        site = self._site
        target = url_target(ref, path, site.source, site.is_built)
        if target is None:
            return []
        target = target._replace(start=lambda _: site.source)
        if site.options.baseurl and target.stem.startswith(site.base_path()):
            base = site.options.baseurl
            target = target._replace(lead=base, stem=target.stem.removeprefix(base))
        if not site.judge(target).is_found and (file := site.file_ending_in(target.stem)):
            return [Link(rule, path, target, found(file))]
        return site.link(rule, path, target, reasons.MENTION)
