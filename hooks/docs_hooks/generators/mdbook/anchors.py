"""The ids that mdBook gives headings, and those that it adds to every chapter."""

import re
from unicodedata import category

from docs_hooks.base import paths
from docs_hooks.generators.mdbook import reasons
from docs_hooks.generators.mdbook.config import Book
from docs_hooks.markup.slugs import Heading, Style
from docs_hooks.model.statements import AnchorRules
from docs_hooks.resolve.site import Site

_THEME_IDS = ("body-container", "content", "menu-bar", "page-wrapper", "searchbar", "sidebar")


def _id(text: str) -> str:
    return re.sub(r"\s", "-", re.sub(r"[^\w\s-]", _if_alphabetic, text.strip())) or "section"


def _if_alphabetic(sign: re.Match[str]) -> str:
    """Rust counts vowel signs as letters, and Python's own tables cannot tell which they are."""
    if category(sign[0]) not in ("Mn", "Mc", "So"):
        return ""
    import regex

    return "".join(regex.findall(r"\p{Alphabetic}", sign[0]))


def _with_smart_dashes(heading: Heading) -> str:
    return _id(re.sub("-{2,}", "\N{EN DASH}", heading.text).lower())


def _with_plain_dashes(heading: Heading) -> str:
    return _id(heading.text.lower())


def _before_0_5(heading: Heading) -> str:
    """Only ASCII letters lost their case, and code lost what looked like a tag."""
    text = re.sub(r"<[^<>]*+>", "", heading.text)
    return re.sub("[A-Z]+", lambda letters: letters[0].lower(), _id(text))


_SLUGS = Style((_with_smart_dashes, _with_plain_dashes, _before_0_5))


def rules(site: Site, book: Book, page: str) -> AnchorRules:
    probes, parts = book.probes, site.parts.of(page)
    folder = (book.html["theme"].string() or "theme").removeprefix("./")
    theme = site.tree.under(paths.child(paths.folder_of(site.config), folder))
    extra = {prefix + name for name in _THEME_IDS for prefix in ("", "mdbook-")}
    extra.update(*(probes.theme_ids(path) for path in theme if path.endswith(".hbs")))
    names = (ref.target for part in parts for ref in site.parts.summary(part))
    extra.update(name[3:] for name in names if name.startswith("fn:"))  # footnotes, before 0.5
    for key in book.html["redirect"].table():
        old, _, name = key.lstrip("/").partition("#")
        extra.update([name] * (old in site.urls.of(page)))
    unsure = reasons.TERMS if any(probes.has_terms(part.path) for part in parts) else None
    if book.unsure or any(probes.preprocessor_words(part.path) for part in parts):
        unsure = reasons.PREPROCESSOR
    return AnchorRules((_SLUGS,), own_ids=True, extra=extra, unsure=unsure)
