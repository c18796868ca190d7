"""How Hugo reads the small things in its settings: flags, letter case and wildcards."""

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.markup.values import Value

_MOST = 1000  # mounts or variants, as each file is held against them all


def check_count(count: int, what: str) -> None:
    if count > _MOST:
        raise Unreadable(f"has more {what} than the limit of {_MOST}")


def is_on(value: Value) -> bool:
    return value.string().lower() in ("true", "t", "1")


def lower(text: str) -> str:
    """As Go does it: letter by letter, so that `İ` gives `i` and no `Σ` gives a final sigma."""
    return text.replace("İ", "i").replace("Σ", "\N{GREEK SMALL LETTER SIGMA}").lower()


def signed(patterns: list[str]) -> tuple[list[str], list[str]]:
    """The plain patterns, and those that `! ` negates."""
    plain = [pattern for pattern in patterns if not pattern.startswith("! ")]
    return plain, [pattern[2:] for pattern in patterns if pattern.startswith("! ")]


def glob(patterns: list[str]) -> Matcher:
    """Hugo's wildcards, which ignore case and may hold one list of `{a,b}`."""
    if not patterns:
        return lambda _: False
    plain = []
    for pattern in (pattern.lower().strip("/") for pattern in patterns):
        before, _, rest = pattern.partition("{")
        choices, _, after = rest.partition("}")
        plain += [before + choice + after for choice in choices.split(",")[: limits.NESTING]]
    matches = any_sphinx_pattern([*plain, *(pattern.removeprefix("**/") for pattern in plain)])
    return lambda path: matches(path.lower())
