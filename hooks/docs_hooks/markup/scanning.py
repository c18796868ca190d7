"""The one way to the scanners."""

from importlib import import_module

from docs_hooks.markup import reference
from docs_hooks.markup.reference import Depth, Dialect, Ref

# Each is imported on first use, as most runs need only one of them.
_SCANNERS = {
    "rst": "rst.scanner",
    "markdown": "markdown.scanner",
    "html": "markdown.scanner",
    "notebook": "notebook",
}
_FILES = reference.CONTENTS | reference.IMAGES | reference.LINKS | reference.ADDRESSES
_ALL = _FILES | reference.NAMES | reference.ANCHORS | reference.SLIPS


def scan(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    scanner = import_module(f"docs_hooks.markup.{_SCANNERS[dialect.syntax]}")
    refs: list[Ref] = scanner.scan(text, dialect, _ALL if depth is Depth.ALL else _FILES)
    if depth is Depth.ALL:
        return refs
    return [ref for ref in refs if ref.kind not in reference.INNER_KINDS]
