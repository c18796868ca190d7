"""The hooks. Each has a module here with a function `check(project, focus)`.

A check yields what is wrong with one tree. It prints nothing and knows nothing of staging.
"""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.finding import Result
from docs_hooks.markup.reference import CONTENTS, IMAGES, INCLUDES, LINKS

if TYPE_CHECKING:
    from docs_hooks.project import Project

Check = Callable[["Project", frozenset[str] | None], Iterator[Result]]


class Hook(NamedTuple):
    id: str
    module: str
    summary: str
    rules: Mapping[str, str]
    # Whether a change to one file can cause a finding in another.
    crosses_files: bool = True
    can_fix: bool = False
    reads: int = INCLUDES  # what it asks of the parsers

    def load(self) -> Check:
        check: Check = import_module(f"{__name__}.{self.module}").check
        return check


_ALL = (
    Hook(
        "asf-license-header",
        "license_header",
        "Check, or insert, the ASF licence header",
        {
            "header-missing": "The file has no licence header",
            "header-malformed": "The licence header is cut short or altered",
            "header-foreign": "The file carries someone else's notice",
        },
        crosses_files=False,
        can_fix=True,
    ),
    Hook(
        "toctree-refs",
        "toctree_refs",
        "Check that toctree and nav entries name pages",
        {
            "toctree-missing": "An entry names no document",
            "toctree-excluded": "An entry names a document that is excluded from the build",
            "toctree-empty-glob": "A glob matches no document",
            "toctree-duplicate": "A toctree lists a document twice",
            "toctree-cycle": "Toctrees lead back to the page that they start from",
            "toctree-malformed": "Sphinx discards the whole toctree",
        },
        reads=CONTENTS,
        can_fix=True,
    ),
    Hook(
        "orphan-docs",
        "orphan_docs",
        "Check that every page is in a toctree or nav",
        {"orphan": "No toctree or nav lists the page"},
        reads=CONTENTS,
    ),
    Hook(
        "image-paths",
        "image_paths",
        "Check that images exist",
        {"image-missing": "An image does not exist"},
        reads=IMAGES,
        can_fix=True,
    ),
    Hook(
        "doc-links",
        "doc_links",
        "Check that includes and links name pages and files",
        {
            "include-missing": "An included file does not exist",
            "link-missing": "A link names no page or file",
        },
        reads=LINKS,
        can_fix=True,
    ),
    Hook(
        "unused-images",
        "unused_images",
        "Check that something mentions every image of a site",
        {"image-unused": "Nothing mentions the image"},
    ),
    Hook(
        "rstcheck",
        "rstcheck",
        "Check reStructuredText syntax with rstcheck",
        {"rst-syntax": "The reStructuredText does not parse as it was meant to"},
        crosses_files=False,
    ),
    Hook(
        "pymarkdown",
        "pymarkdown",
        "Check Markdown with PyMarkdown",
        {
            "MD011": "A link has its brackets and parentheses reversed",
            "MD018": "A heading has no space after its #",
            "MD020": "A closed heading has no space inside its #",
            "MD039": "A link's text starts or ends with a space",
            "MD042": "A link leads nowhere",
            "MD051": "A link's #fragment matches no heading or anchor",
        },
        crosses_files=False,
    ),
)
HOOKS = {hook.id: hook for hook in _ALL}
REFERENCE_HOOKS = ("toctree-refs", "orphan-docs", "image-paths", "doc-links")
HEADER_HOOK = "asf-license-header"
