"""The ids that mdBook gives headings, and those that it adds to every chapter."""

import re

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mdbook import includes
from docs_hooks.generators.mdbook.chapters import Chapters
from docs_hooks.markup.slugs import Heading, Style
from docs_hooks.sites.anchors import AnchorRules

_THEME_IDS = ("body-container", "content", "menu-bar", "page-wrapper", "searchbar", "sidebar")
_ID = deferred(r"""\bid=["']([^"']++)""")
_FOOTNOTE = deferred(r"\[\^([^\]\[\s]++)\]:")
_TERM = deferred(r"(?m)^[ \t>]*+:[ \t]")


def _id(text: str) -> str:
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", "", text.strip())) or "section"


def _with_smart_dashes(heading: Heading) -> str:
    return _id(re.sub("-{2,}", "\N{EN DASH}", heading.text).lower())


def _with_plain_dashes(heading: Heading) -> str:
    return _id(heading.text.lower())


def _before_0_5(heading: Heading) -> str:
    """Only ASCII letters lost their case, and code lost what looked like a tag."""
    text = re.sub(r"<[^<>]*+>", "", heading.text)
    return re.sub("[A-Z]+", lambda letters: letters[0].lower(), _id(text))


_SLUGS = Style((_with_smart_dashes, _with_plain_dashes, _before_0_5))


def rules(site: Chapters, page: str) -> AnchorRules:
    text = "\n".join(site.tree.peek(part.path) for part in site.parts(page))
    folder = site.options.string("output", "html", "theme") or "theme"
    theme = site.tree.under(paths.child(paths.folder_of(site.config), folder.removeprefix("./")))
    extra = {prefix + name for name in _THEME_IDS for prefix in ("", "mdbook-")}
    extra.update(*(_ID.findall(site.tree.peek(path)) for path in theme if path.endswith(".hbs")))
    for name in _FOOTNOTE.findall(text):
        extra |= {name, f"footnote-{name}", f"fr-{name}-1"}
    for key in site.options.table("output", "html", "redirect"):
        old, _, name = key.lstrip("/").partition("#")
        extra.update([name] * (old == site.url_of(page)))
    return AnchorRules((_SLUGS,), own_ids=True, extra=extra, doubt=_doubt(site, text))


def _doubt(site: Chapters, text: str) -> str:
    has_helper = any(helper[1] not in includes.BUILT_IN for helper in includes.helpers(text))
    if site.doubt or has_helper or "```admonish" in text or "~~~admonish" in text:
        return "a preprocessor may add it"
    return "the terms of a definition list have ids too" if _TERM.search(text) else ""
