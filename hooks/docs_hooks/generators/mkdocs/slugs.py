"""The slug functions that the toc extension can be given. None of them is imported."""

import re
from collections.abc import Callable
from functools import cache, partial
from unicodedata import normalize

from docs_hooks.markup.slugs import Heading, Style
from docs_hooks.markup.values import Value

_CASES: dict[str, Callable[[str], str]] = {
    "none": str,
    "lower": str.lower,
    "fold": str.casefold,
    "lower-ascii": lambda text: re.sub("[A-Z]+", lambda word: word[0].lower(), text),
}
# Python-Markdown's two, and the case that each of pymdownx's gives by default.
_ASCII, _UNICODE = "markdown.extensions.toc.slugify", "markdown.extensions.toc.slugify_unicode"
_PYMDOWNX = {
    "pymdownx.slugs.slugify": "none",
    "pymdownx.slugs.uslugify": "lower",
    "pymdownx.slugs.uslugify_cased": "none",
    "pymdownx.slugs.gfm": "lower-ascii",
}
# What extensions replace in a heading before it gets its slug, in the order in which they run.
_REPLACEMENTS = {
    "pymdownx.emoji": {r":[a-z0-9_+-]{1,80}:": ""},
    "pymdownx.smartsymbols": {
        r"\([cr]\)": "©",
        r"\(tm\)": "™",
        r"\bc/o\b": "℅",
        **{rf"(?<!\d){n}/{d}(?!\d)": sign for n, d, sign in ("12½", "14¼", "34¾")},
        r"\+/-|<-->|-->|<--": "→",
    },
    "smarty": {"---?": "\N{EN DASH}"},
}


def style(extensions: Value) -> Style | None:
    """None if the site makes its slugs in a way of its own."""
    given, separator = extensions["toc"]["slugify"], extensions["toc"]["separator"]
    if given.is_computed:  # by a YAML tag
        name = given.tag.rpartition(":")[2]
    elif given.is_table:
        name = given["object"].string("pymdownx.slugs.slugify")
    else:
        name = given.string(_ASCII)
    case = given["kwds"]["case"].string(_PYMDOWNX.get(name, "none"))
    is_known = name in (_ASCII, _UNICODE, *_PYMDOWNX) and case in _CASES
    if not is_known or given["kwds"].table().keys() - {"case"} or separator.is_computed:
        return None
    replacing = tuple(extension for extension in _REPLACEMENTS if extension in extensions)
    return _style(name, case, separator.string("-"), replacing)


@cache
def _style(name: str, case: str, separator: str, replacing: tuple[str, ...]) -> Style:
    def slug(extensions: tuple[str, ...], heading: Heading) -> str:
        text = heading.text
        for extension in extensions:
            for pattern, replacement in _REPLACEMENTS[extension].items():
                text = re.sub(pattern, replacement, text)
        text = " ".join(text.split())
        if name in _PYMDOWNX:
            words = _CASES[case](normalize("NFC", text))
            return re.sub(r"[^\w\- ]", "", words).replace(" ", separator)
        if name == _ASCII:
            text = normalize("NFKD", text).encode("ascii", "ignore").decode()
        words = re.sub(r"[^\w\s-]", "", text).strip().lower()
        return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)

    # In a code span, and where a name is no emoji's, the text stays.
    choices = dict.fromkeys([replacing, *((extension,) for extension in replacing), ()])
    return Style(tuple(partial(slug, choice) for choice in choices), "_", is_loose=True)
