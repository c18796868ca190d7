"""The hooks, as data. Each has a module here, which is imported when the hook has work to do.

A check yields what is wrong with one tree. It prints nothing and knows nothing of staging.
"""

from collections.abc import Mapping
from enum import IntEnum
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.markup.reference import Depth

if TYPE_CHECKING:
    from docs_hooks.checks.check import Check


class Reads(IntEnum):
    """What a hook looks at in the file that it judges. An edit that leaves that alone is safe."""

    SUMMARY = 1  # only what other files see too
    REFERENCES = 2
    TEXT = 3


class Hook(NamedTuple):
    id: str
    module: str
    summary: str
    rules: Mapping[str, str]
    # Whether a change to one file can cause a finding in another.
    crosses_files: bool = True
    can_fix: bool = False
    depth: Depth = Depth.FILES
    reads: Reads = Reads.TEXT
    uses_names: bool = False  # the labels and anchors of other files

    def load(self) -> "Check":
        check: Check = import_module(f"docs_hooks.checks.{self.module}").CHECK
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
        reads=Reads.SUMMARY,
        can_fix=True,
    ),
    Hook(
        "orphan-docs",
        "orphan_docs",
        "Check that every page is in a toctree or nav",
        {"orphan": "No toctree or nav lists the page"},
        reads=Reads.SUMMARY,
    ),
    Hook(
        "image-paths",
        "image_paths",
        "Check that images exist",
        {"image-missing": "An image does not exist"},
        reads=Reads.REFERENCES,
        can_fix=True,
    ),
    Hook(
        "doc-links",
        "doc_links",
        "Check that includes and links name pages and files",
        {
            "include-missing": "An included file does not exist",
            "include-marker-missing": "An included file lacks the marker that selects its part",
            "link-missing": "A link names no page or file",
        },
        reads=Reads.REFERENCES,
        can_fix=True,
    ),
    Hook(
        "cross-refs",
        "cross_refs",
        "Check that labels and anchors exist",
        {
            "label-missing": "A reference names no label",
            "label-duplicate": "A label is defined twice",
            "anchor-missing": "A link's #fragment names nothing in its page",
        },
        reads=Reads.REFERENCES,
        uses_names=True,
        depth=Depth.ALL,
        can_fix=True,
    ),
    Hook(
        "link-syntax",
        "link_syntax",
        "Check that link markup renders as a link",
        {
            "link-malformed": "A link or role is shown as text, or leads nowhere",
            "link-undefined": "A reference link or footnote has no definition",
        },
        uses_names=True,
        depth=Depth.ALL,
        can_fix=True,
    ),
    Hook(
        "site-urls",
        "site_urls",
        "Check the project's own URLs and its redirects",
        {
            "url-missing": "A URL into the project's own site or repository names nothing",
            "redirect-missing": "A page has a new address, and nothing answers at its old one",
            "redirect-broken": "A redirect leads nowhere, or in a loop",
            "address-duplicate": "Two pages have one address or id",
        },
        reads=Reads.SUMMARY,
        can_fix=True,
    ),
    Hook(
        "code-refs",
        "code_refs",
        "Check the Python names, paths and line ranges that the docs take from the code",
        {
            "object-missing": "A page names a Python object that the code does not have",
            "path-missing": "A page names a file or folder that this change removed",
            "lines-shifted": "This change moved the lines that a page selects by number",
        },
        can_fix=True,
        depth=Depth.ALL,
        reads=Reads.REFERENCES,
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
        depth=Depth.ALL,
    ),
)
HOOKS = {hook.id: hook for hook in _ALL}
CORE_HOOKS = ("toctree-refs", "orphan-docs", "image-paths", "doc-links")
REFERENCE_HOOKS = (*CORE_HOOKS, "cross-refs", "link-syntax", "site-urls", "code-refs")
# Where two hooks of one run see a defect on one line, the rules that take it from each rule.
MORE_SPECIFIC = {
    "MD051": ("anchor-missing", "label-missing"),
    "MD011": ("link-malformed",),
    "rst-syntax": ("link-malformed", "link-undefined"),
    "link-missing": ("link-malformed", "toctree-missing"),
    "label-missing": ("link-malformed",),
    "include-marker-missing": ("lines-shifted", "object-missing"),
    "url-missing": ("redirect-broken",),
    "address-duplicate": ("toctree-duplicate",),
}
