"""The settings at the top of a page."""

import re

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.markup import values
from docs_hooks.markup.values import ABSENT, Plain, Value

_BLOCK = deferred(
    r"---[ \t]*\n.*?^(?:---+|\.\.\.)[ \t]*$|\+\+\+[ \t]*\n.*?^\+\+\+[ \t]*$", re.S | re.M
)
# Hugo also takes JSON, and lets blank lines come first.
_ANY_BLOCK = deferred(
    r"\s*+(?:(?P<yaml>---.*?)^---|\+\+\+(?P<toml>.*?)^\+\+\+"
    r'|(?P<json>\{\s*+"(?:[^\n]*\}[ \t]*+$|.*?^\})))',
    re.S | re.M,
)


def block_of(text: str, *, any_format: bool = False) -> str:
    """The front matter with its fences, or "" if the text has none."""
    match = (_ANY_BLOCK if any_format else _BLOCK).match(text)
    return match[0] if match else ""


def read(text: str) -> Plain:
    """A page's front matter as plain data for `value_of`. Positions are the page's."""
    is_usual = text.startswith("---") and bool(block := block_of(text))
    if is_usual:
        syntax, source = "yaml", block.rpartition("\n")[0] + "\n"
    elif match := _ANY_BLOCK.match(text):
        syntax = str(match.lastgroup)
        source = re.sub(".", " ", text[: match.start(syntax)]) + match[syntax]
    else:
        return ()
    try:
        value = values.parse(source, syntax=syntax)
    except Unreadable:
        return ()  # generators warn of it, and go on without
    return (is_usual, value.to_plain()) if value.is_table else ()


def value_of(plain: Plain, *, any_format: bool = False) -> Value:
    """Most generators take only YAML that starts on the first line. Hugo takes any format."""
    return Value.from_plain(plain[1]) if plain and (plain[0] or any_format) else ABSENT
