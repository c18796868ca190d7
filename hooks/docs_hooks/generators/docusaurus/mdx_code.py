"""The JavaScript in an MDX page: where each piece ends, and the files that it names."""

import re
from typing import NamedTuple

from docs_hooks.base.regex import deferred

_TOKEN = deferred(
    r"""(?:\b(?P<word>from|import|require|useBaseUrl)\b\s{0,80}+(?P<call>\(\s{0,80}+)?)?"""
    r"""(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\[\s\S])*+`)"""
    r"|\\.|/\*[\s\S]*?(?:\*/|\Z)|(?<![^\s{;])//.*"
    r"|(?P<open>[{(\[])|(?P<close>[})\]])|(?P<blank>\n(?=[ \t]*+\n))"
)
_ONLY_ARGUMENT = deferred(r"\s{0,80}+,?\s{0,80}+\)")
_ATTRIBUTES = deferred(r"""(?:[\w\s:.=/$-]++|"[^"]{0,20000}+"|'[^']{0,20000}+')*+""")


class Named(NamedTuple):
    """A string in the code, and the word before it."""

    word: str
    start: int
    end: int


class Code:
    """Each method takes the offset at which a piece starts, and gives the one after it."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.named: list[Named] = []
        self._is_broken = False  # a brace is never closed, so looking again would be quadratic

    def statements(self, start: int) -> int:
        """Imports and exports go on to the first blank line outside all brackets."""
        depth = 0
        for token in _TOKEN.finditer(self._text, start):
            depth += bool(token["open"] or token["call"]) - bool(token["close"])
            self._note(token, is_top=depth <= 0)
            if token["blank"] and (depth <= 0 or self._is_broken):
                return token.start()
        if depth <= 0 or self._is_broken:
            return len(self._text)
        self._is_broken = True
        self.named = [named for named in self.named if named.start < start]
        return self.statements(start)

    def expression(self, start: int) -> int | None:
        depth, known = 0, len(self.named)
        for token in () if self._is_broken else _TOKEN.finditer(self._text, start):
            depth += (token["open"] == "{") - (token["close"] == "}")
            self._note(token, is_top=False)
            if not depth:
                return token.end()
        self._is_broken = True
        del self.named[known:]
        return None

    def attributes(self, start: int) -> tuple[int, bool]:
        """The rest of a tag: how far it is sound, and whether it ends there."""
        text, end = self._text, start
        while True:
            plain = _ATTRIBUTES.match(text, end)
            end = plain.end() if plain else end
            after = self.expression(end) if text.startswith("{", end) else None
            if after is None:
                is_closed = text.startswith(">", end)
                return end + is_closed, is_closed
            end = after

    def _note(self, token: re.Match[str], *, is_top: bool) -> None:
        word = token["word"]
        if not word or "${" in token["string"] or "\\" in token["string"]:
            return
        if token["call"]:
            is_whole = word != "from" and _ONLY_ARGUMENT.match(self._text, token.end())
        else:
            is_whole = is_top and word in ("from", "import")
        if is_whole:
            self.named.append(Named(word, token.start("string") + 1, token.end() - 1))
