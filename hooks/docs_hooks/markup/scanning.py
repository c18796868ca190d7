"""The one way to the scanners."""

from importlib import import_module

from docs_hooks.markup.code_names import with_modules
from docs_hooks.markup.reference import INNER_KINDS, Depth, Dialect, Ref

# Each is imported on first use, as most runs need only one of them.
_SCANNERS = {
    "rst": "rst.scanner",
    "markdown": "markdown.scanner",
    "html": "markdown.scanner",
    "notebook": "notebook",
    "python": "docstrings",
    "gallery": "docstrings",
    "docstring-links": "docstrings",
}


def scan(text: str, dialect: Dialect, depth: Depth) -> list[Ref]:
    scanner = import_module(f"docs_hooks.markup.{_SCANNERS[dialect.syntax]}")
    refs: list[Ref] = scanner.scan(text, dialect, depth)
    if depth is Depth.FILES:
        return [ref for ref in refs if ref.kind not in INNER_KINDS]
    return list(with_modules(refs))
