"""The ids that Sphinx and its Markdown parsers put on a page."""

import re
from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup import directives
from docs_hooks.sites.anchors import AnchorRules

_DIRECTIVE = deferred(r"\.\.[ \t]++([\w:-]{1,80}?) ?::|[`~:]{3}[ \t]*+\{([\w:-]++)\}")


class _Numbered:
    """Ids that docutils, Sphinx or a theme makes up."""

    def __contains__(self, name: object) -> bool:
        pattern = r"id\d+|(?:index|toc-entry|footnote|equation)-.*|(?:table-of-|main-)?contents?"
        return re.fullmatch(pattern, str(name)) is not None


def directive_names(text: str) -> set[str]:
    return {"".join(names).lower() for names in _DIRECTIVE.findall(text)}


def rules_of(site: Sources, page: str) -> AnchorRules:
    dialects = [part.dialect for part in site.parts(page)]
    slugs = ["myst"] * any(dialect.myst for dialect in dialects)
    is_jupyter = any(d.syntax != "rst" and not d.myst for d in dialects)
    is_notebook = bool(dialects) and dialects[0].syntax == "notebook"
    slugs += ["jupyter", "docutils"] if is_jupyter and is_notebook else ["docutils"]
    slugs += ["jupyter"] * (is_jupyter and not is_notebook)  # it may be made a notebook first
    return AnchorRules(tuple(slugs), extra=_Numbered(), doubt=next(_doubts(site, page), ""))


def _doubts(site: Sources, page: str) -> Iterator[str]:
    if "myst_heading_slug_func" in site.conf.names:
        yield "conf.py has its own way to make slugs"
    for part in site.parts(page):
        text = site.tree.peek(part.path)
        if any(map(directives.makes_anchors, directive_names(text) - {"eval-rst"})):
            yield "a directive on the page makes anchors of its own"
        if re.search(r"\{%|(?m:^\{\{)", text) and (site.options.is_extended or part.dialect.myst):
            yield "the page is a template"
        if ":file:" in text and "raw" in text:
            yield "the page includes text that we do not see"
