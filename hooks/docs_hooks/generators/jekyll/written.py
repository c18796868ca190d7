"""An address as its author wrote it, with the Liquid before and around its path taken apart."""

import re
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.generators.jekyll.sources import Sources
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import UrlTarget, has_scheme

_OUTPUT = deferred(
    r"""(/?)\{\{-?\s*+(?:["']([^"'{}]*+)["']|([\w.]++))\s*+"""
    r"(\|\s*+(?:relative_url|absolute_url|prepend:\s*+site\.(?:baseurl|url|github\.url))\s*+)*+"
    r"-?\}\}"
)
_ROOTS = ("site.baseurl", "site.github.url")
# The options of a reference that has been narrowed to its path: where the Liquid started it.
_FOLDER = "folder"


class Written(NamedTuple):
    """It reads `lead + stem + tail`."""

    page: str
    ref: Ref
    lead: str
    stem: str
    tail: str
    folder: str | None = None  # below the site's root, if Liquid starts the path there
    is_guess: bool = False  # whether that depends on a variable of the site's own

    @property
    def is_relative(self) -> bool:
        return self.folder is None and not self.stem.startswith("/")

    def address(self, sources: Sources, host: str, root: str) -> UrlTarget | None:
        page, ref, lead, stem, tail, folder, _ = self
        if "{" in stem:
            return None
        if folder is not None:
            root += folder and folder + "/"
            return UrlTarget(ref, page, host, root, root, stem, tail, lead)
        start = sources.url_folder(page) if self.is_relative else ""
        return UrlTarget(ref, page, host, "/", root + (start or ""), stem, tail, lead)


def taken_apart(sources: Sources, page: str, ref: Ref) -> Written | None:
    """None if it leads to another host, or if Liquid makes all of it."""
    text, folder, baseurl = ref.target, ref.options.get(_FOLDER), sources.config.baseurl
    start, end, prefix, is_guess = 0, len(text), "", False
    while output := _OUTPUT.match(text, start):
        slash, literal, variable, has_filter = output.groups()
        start = output.end()
        if slash or has_filter or variable in _ROOTS or (variable == "site.url" and not baseurl):
            folder = ""
        if literal is not None and text[start : start + 1] in "#?":
            start, end = output.span(2)
            break
        if variable and variable not in (*_ROOTS, "site.url"):
            folder, is_guess = "", True
            literal = _value_of(sources, page, variable)
        prefix += (prefix and slash) + (literal or "")
    path = re.split("[?#]", text[start:end], maxsplit=1)[0]
    if not path or path.startswith("{") or has_scheme(prefix + path):
        return None
    if prefix:
        if folder is None or not (prefix.endswith("/") or path.startswith("/")):
            return None
        folder = f"/{prefix.strip('/')}/".removeprefix(baseurl + "/").strip("/")
    lead, tail = text[:start], text[start + len(path) :]
    # The path alone is the reference, unless a variable or a later fragment adds to its meaning.
    if start and not is_guess and "#" not in text[end:] and ref.raw in ("", text):
        options = {**ref.options, _FOLDER: folder} if folder is not None else ref.options
        lead, tail, text = "", text[start + len(path) : end], text[start:end]
        ref = ref._replace(
            target=text, raw=ref.raw and text, column=ref.column + start, options=options
        )
    return Written(page, ref, lead, unquoted(path), tail, folder, is_guess)


def _value_of(sources: Sources, page: str, variable: str) -> str:
    owner, *keys = variable.split(".")
    document = sources.document(page) if owner == "page" and len(keys) == 1 else None
    if document:
        return document.get(keys[0]).string()
    return sources.config.string(*keys) if owner == "site" else ""
