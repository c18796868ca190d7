"""skywalking-eyes: which files it checks, and how near the top it wants their header."""

import re

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import decode
from docs_hooks.headers.rat import path_globs
from docs_hooks.markup import values

_REACH, _HEAD = 80, 2**16
_BRACES, _PATTERNS = 4, 5000
# What it drops before it counts: comment marks that start a line, rules and a common phrase.
_UNCOUNTED = deferred(
    r"(?im)^[ \t]*+(?:[#/;*~%'|\s]|\"\"\"|\(\*|<!--|--+>?|\{[-#*]|[-#*]\}|::|\.\.|@?rem)*+"
    r"(?:all rights reserved\.?$)?|[-=*]{3,}"
)


class Configuration:
    """A file needs a header if some section's `paths` take it and its `paths-ignore` do not."""

    def __init__(self, text: str) -> None:
        header = values.parse(text)["header"]
        sections = header.as_list() or [header]
        self._globs = [
            (_globs(it["paths"].strings() or ["**"]), _globs(it["paths-ignore"].strings()))
            for it in sections
        ]
        limits = (section["license-location-threshold"].string() for section in sections)
        self.reach = max(int(n) if re.fullmatch(r"[1-9][0-9]{0,9}", n) else _REACH for n in limits)
        self._takes_other_text = not header or any("pattern" in it["license"] for it in sections)

    def skips(self, path: str) -> bool:
        return not any(takes(path) and not skips(path) for takes, skips in self._globs)

    def wants_header(self, path: str) -> bool:
        """It checks every text file, but a `pattern` may let one pass without the header."""
        return not self._takes_other_text


def distance(data: bytes, header: str) -> int:
    """How many characters it counts above the header; 0 if that has another opening."""
    text = decode(data[:_HEAD])
    opening = re.search(r"\W++".join(re.findall(r"\w+", header.partition("{")[0])[:5]), text)
    return len(" ".join(_UNCOUNTED.sub("", text[: opening.start() if opening else 0]).split()))


def _globs(patterns: list[str]) -> Matcher:
    """Beside globs from the root, a pattern as it is written names a folder, or a file anywhere."""
    literal = {pattern.rstrip("/") for pattern in patterns} - {""}
    for _ in range(_BRACES):
        forms = ((p, re.search(r"\{([^{}]{0,200})\}", p)) for p in patterns[:_PATTERNS])
        patterns = [
            pattern[: brace.start()] + choice + pattern[brace.end() :] if brace else pattern
            for pattern, brace in forms
            for choice in (brace[1].split(",") if brace else [""])
        ]
    is_globbed = path_globs(pattern.replace("[^", "[!") for pattern in patterns)
    return lambda path: (
        not literal.isdisjoint([paths.name_of(path), *paths.ancestors(path)]) or is_globbed(path)
    )
