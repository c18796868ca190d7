"""Paths and addresses in YAML: the configuration, data files and front matter.

Only a template says what such a value means, so only a change can be blamed for one.
"""

import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.generators.jekyll import probes, reasons
from docs_hooks.generators.jekyll.liquid import IMAGE_NAME
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, LINK, Link, found
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import url_target
from docs_hooks.resolve.site import Site

_RESOURCES = (".css", ".js", ".pdf")
# Options whose values are patterns or the site's own address.
_NOT_PATHS = (
    *("url", "baseurl", "permalink"),
    *("include", "exclude", "keep_files", "collections", "defaults"),
)


def in_data(sources: Sources, focus: Focus) -> Iterator[tuple[str, str, Ref]]:
    """Each value that may be a path, with its file and its key."""
    config, files = sources.config, filter(sources.is_data, sources.tree.under(sources.data_dir))
    options = (it for key, it in config.values.table().items() if key not in _NOT_PATHS)
    groups = [(config.path, probes.mentions_in(option)) for option in options]
    groups += ((it, sources.mentions_in(it)) for it in files if focus is None or it in focus)
    for path, mentions in groups:
        for key, text, line, column, raw in mentions:
            yield path, key, Ref(Kind.TEXT, text, line, column, raw)


def rule_for(path: str) -> str | None:
    """None unless it names an image, a style sheet, a script or a download."""
    if re.fullmatch(IMAGE_NAME, paths.suffix_of(path)):
        return IMAGE
    return LINK if path.endswith(_RESOURCES) else None


def files(sources: Sources, site: Site, focus: Focus) -> Iterator[Link]:
    for path, _, ref in in_data(sources, focus):
        if rule := rule_for(ref.target):
            yield from file_link(sources, site, rule, path, ref)
    # In front matter, and in the defaults for that, most paths but those of images are not links.
    pages = (page for page in site.parts.pages_in(focus) if page in site.tree.entries)
    matters = [(page, sources.front_matter(page)) for page in pages if sources.is_built(page)]
    for path, matter in [(site.config, sources.config.values["defaults"]), *matters]:
        for _, value in matter.leaves():
            if rule_for(value.string()) == IMAGE and "\n" not in value.string():
                yield from file_link(sources, site, IMAGE, path, value.ref())


def file_link(sources: Sources, site: Site, rule: str, path: str, ref: Ref) -> list[Link]:
    """A path from the site's root, or the end of one: a template may add the folder."""
    resolver, base = site.file_resolver, sources.config.baseurl
    target = url_target(ref, path, sources.source, sources.is_built)
    if target is None:
        return []
    target = target._replace(start=lambda _: sources.source)
    if base and target.stem.startswith(base + "/"):
        target = target._replace(lead=base, stem=target.stem.removeprefix(base))
    if not resolver.judge(target).is_found and (file := sources.file_ending_in(target.stem)):
        return [Link(rule, path, target, found(file))]
    return resolver.link(rule, path, target, reasons.MENTION)
