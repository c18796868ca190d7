"""The ids that Sphinx and its Markdown parsers put on a page."""

import re
from typing import TYPE_CHECKING

from docs_hooks.model.link import Verdict, unsure
from docs_hooks.model.statements import AnchorRules

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.pages import SphinxPages


class _Numbered:
    """Ids that docutils, Sphinx or a theme makes up."""

    def __contains__(self, name: object) -> bool:
        pattern = r"id\d+|(?:index|toc-entry|footnote|equation)-.*|(?:table-of-|main-)?contents?"
        return re.fullmatch(pattern, str(name)) is not None


def rules_of(pages: "SphinxPages", page: str) -> AnchorRules:
    dialects = [part.dialect for part in pages.site.parts.of(page)]
    slugs = ["myst"] * any(dialect.myst for dialect in dialects)
    is_jupyter = any(d.syntax != "rst" and not d.myst for d in dialects)
    is_notebook = bool(dialects) and dialects[0].syntax == "notebook"
    slugs += ["jupyter", "docutils"] if is_jupyter and is_notebook else ["docutils"]
    slugs += ["jupyter"] * (is_jupyter and not is_notebook)  # it may be made a notebook first
    return AnchorRules(tuple(slugs), extra=_Numbered(), unsure=_why_unsure(pages, page))


def _why_unsure(pages: "SphinxPages", page: str) -> Verdict | None:
    if "myst_heading_slug_func" in pages.conf.names:
        return unsure("slug-function", "conf.py has its own way to make slugs")
    for part in pages.site.parts.of(page):
        traits = pages.probes.traits(part.path)
        if "makes-anchors" in traits:
            return unsure("directive", "a directive on the page makes anchors of its own")
        if "is-template" in traits and (pages.options.is_extended or part.dialect.myst):
            return unsure("template", "the page is a template")
        if "has-raw-file" in traits:
            return unsure("unseen-text", "the page includes text that we do not see")
    return None
