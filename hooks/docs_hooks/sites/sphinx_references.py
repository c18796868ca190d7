"""Walking a Sphinx site's images or links, and handing each to the rule for its kind."""

from collections.abc import Iterator

from docs_hooks.finding import Finding
from docs_hooks.markup.reference import IMAGES, Positions, Ref, Spelling
from docs_hooks.sites import sphinx_images, sphinx_links
from docs_hooks.sites.reader import scan
from docs_hooks.sites.site import Focus
from docs_hooks.sites.sphinx import Reading, SphinxSite


def broken(site: SphinxSite, wanted: int, focus: Focus) -> Iterator[Finding]:
    rules = sphinx_images.RULES if wanted == IMAGES else sphinx_links.RULES
    for reading, refs in _readings(site, wanted, focus):
        for ref in refs:
            if ref.kind in rules and ref.target:
                yield from rules[ref.kind](site, reading, ref)


def _readings(site: SphinxSite, wanted: int, focus: Focus) -> Iterator[tuple[Reading, list[Ref]]]:
    around = list(_prolog_and_epilog(site, wanted))
    for page, readings in site.readings.items():
        if page not in site.pages:
            continue
        if around and readings[0].dialect.syntax == "rst":
            yield readings[0]._replace(path=site.config), around
        # An edit to a page can break the fragments that it reads, and theirs, in any file.
        if focus is None or any(reading.path in focus for reading in readings):
            yield from ((reading, site.refs(reading, wanted)) for reading in readings)


def _prolog_and_epilog(site: SphinxSite, wanted: int) -> Iterator[Ref]:
    """Their references, placed in conf.py."""
    code = site.conf.text
    positions = Positions(code)
    for name in ("rst_prolog", "rst_epilog"):
        for text in site.conf.strings(name).sure:
            setting = max(code.find(name), 0)
            for ref in scan(text, site.options.dialects["rst"], wanted):
                offset = code.find(ref.target, setting)
                line, column = positions.at(max(offset, setting))
                raw = ref.raw if offset >= 0 and code.count(ref.raw) == 1 else ""
                yield ref._replace(line=line, column=column, raw=raw, spelling=Spelling.NO_SPACES)
