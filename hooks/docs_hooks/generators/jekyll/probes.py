"""What a Jekyll site asks of its files' text, beyond their references."""

import re
from typing import Any

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll import liquid
from docs_hooks.markup import front_matter, values
from docs_hooks.markup.values import Value
from docs_hooks.model.target import has_scheme
from docs_hooks.resolve import scripts

_OPENING = deferred(r"\ufeff?---[ \t\r]*\n")
_ID = deferred(r"""\b(?:id|name)\s*+=\s*+["']?+([^\s"'<>]++)""")
_TITLE = deferred(r"\s*+(?:#{1,3} ++(.*)|(.*)\n[-=]+$)", re.M)
_GEM = deferred(r"""(?m)^[ \t]*+gem[ \t(]++["']([\w-]+)""")
_BARE_NAME = deferred(r"[\w./-]+")
ADDRESS_KEYS = ("url", "link", "href")

# A value in YAML that may be a path: its key, text, line and column, and its text as written.
Mention = tuple[str, str, int, int, str]


def opens_with_front_matter(text: str) -> bool:
    return _OPENING.match(text) is not None


def traits(text: str) -> dict[str, bool]:
    """What a page or a template may do beyond what its references show."""
    tags = {token.name for token in liquid.tokens(text)} - liquid.PLAIN_TAGS
    return {
        "makes_anchors": bool(tags),
        "defines_links": bool(tags - liquid.SILENT_TAGS),
        "has_markdown_in_html": "markdown=" in text or "parse_block_html" in text,
        "has_base_element": re.search(r"<base\s+href", text) is not None,
    }


def first_heading(text: str) -> str:
    """The title that jekyll-titles-from-headings gives the page."""
    heading = _TITLE.match(text, len(front_matter.block_of(text)))
    return re.sub("[*`]", "", heading[1] or heading[2] or "").strip("# ") if heading else ""


def ids(template: str) -> list[str]:
    return sorted(set(_ID.findall(template)))


def gems(gemfile: str) -> list[str] | None:
    """None for a Gemfile that has nothing to do with Jekyll."""
    return _GEM.findall(gemfile) if re.search("jekyll|github-pages", gemfile) else None


def plugin(code: str) -> dict[str, Any]:
    return {
        "words": sorted(scripts.words_in_code(code) if scripts.makes_files(code) else ()),
        "makes_pages": "Generator" in code,
        "rewrites_links": ".md" in code,
    }


def address_options(config: str) -> dict[str, str]:
    options = _yaml(config)
    return {key: options[key].string() for key in ("url", "baseurl") if key in options}


def mentions(data: str) -> list[Mention]:
    return mentions_in(_yaml(data))


def mentions_in(top: Value) -> list[Mention]:
    refs = (
        (key, value.ref()) for key, value in top.leaves() if _may_be_a_path(key, value.string())
    )
    return [(key, ref.target, ref.line, ref.column, ref.raw) for key, ref in refs]


def is_listed_name(key: str, text: str) -> bool:
    return not key and _BARE_NAME.fullmatch(text) is not None


def _may_be_a_path(key: str, text: str) -> bool:
    if "\n" in text or has_scheme(text):
        return False
    has_suffix = paths.suffix_of(text)[1:].isalnum()
    return key in ADDRESS_KEYS or text.startswith("/") or has_suffix or is_listed_name(key, text)


def _yaml(text: str) -> Value:
    try:
        return values.parse(text) if len(text) <= limits.CONFIG_BYTES else values.ABSENT
    except Unreadable:
        return values.ABSENT
