"""The slug functions that the toc extension can be given. None of them is imported."""

import re
from collections.abc import Callable
from functools import cache
from unicodedata import normalize

from docs_hooks.generators.mkdocs.config import Options
from docs_hooks.markup.slugs import Heading, Style
from docs_hooks.markup.yaml_nodes import is_computed, string, table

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
_EMOJI, _DASHES = r":[a-z0-9_+-]{1,80}:", "---?"


def style(toc: Options, extensions: dict[str, Options]) -> Style | None:
    """None if the site makes its slugs in a way of its own."""
    given = toc.get("slugify")
    own = table(given)
    in_yaml = given.tag.rpartition(":")[2] if given else _ASCII
    in_toml = string(own.get("object"), "pymdownx.slugs.slugify") if own else string(given)
    name = in_yaml if is_computed(given) or not given else in_toml
    arguments = table(own.get("kwds"))
    case = string(arguments.get("case"), _PYMDOWNX.get(name, "none"))
    is_known = name in (_ASCII, _UNICODE, *_PYMDOWNX) and case in _CASES
    if not is_known or arguments.keys() - {"case"} or is_computed(toc.get("separator")):
        return None
    replaced = [_EMOJI] * ("pymdownx.emoji" in extensions) + [_DASHES] * ("smarty" in extensions)
    return _style(name, case, string(toc.get("separator"), "-"), "|".join(replaced))


@cache
def _style(name: str, case: str, separator: str, replaced: str) -> Style:
    """`replaced` matches the text that other extensions turn into pictures or punctuation."""

    def slug(text: str) -> str:
        if name in _PYMDOWNX:
            words = _CASES[case](normalize("NFC", text).strip())
            return re.sub(r"[^\w\- ]", "", words).replace(" ", separator)
        if name == _ASCII:
            text = normalize("NFKD", text).encode("ascii", "ignore").decode()
        words = re.sub(r"[^\w\s-]", "", text).strip().lower()
        return re.sub(rf"[{re.escape(separator)}\s]+", lambda _: separator, words)

    def without(pattern: str) -> Callable[[Heading], str]:
        return lambda heading: slug(" ".join(re.sub(pattern, _stand_in, heading.text).split()))

    # In a code span, and where a name is no emoji's, the text stays.
    patterns = dict.fromkeys([replaced, *replaced.split("|"), ""])
    return Style(tuple(without(pattern or "(?!)") for pattern in patterns), "_", is_loose=True)


def _stand_in(part: re.Match[str]) -> str:
    return "\N{EN DASH}" if part[0].startswith("-") else ""
