"""The MyST extensions that change what is a link."""

import re
from collections.abc import Collection
from functools import cache

from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.reference import Dialect, Ref

_HIDDEN = {
    "amsmath": r"(?ms:^[ \t]*+\\begin\{(?:equation|multline|gather|align(?:at)?|flalign|eqnarray"
    r"|[pbBvV]?matrix)\*?\}(?:(?!\\begin\{e|\n\n|```).)*?\\end\{\w+\*?\}(?=\s*+$))",
    "substitution": r"\{\{[^{}\n]*+\}\}",
}


class _Mask:
    def __init__(self, extensions: frozenset[str]) -> None:
        self.extensions = extensions
        self._pattern = re.compile("|".join(_HIDDEN[name] for name in sorted(extensions)))

    def __call__(self, text: str) -> tuple[str, list[Ref]]:
        return self._pattern.sub(_stand_in, text), []


_mask = cache(_Mask)  # so that two dialects with the same extensions are equal


def _stand_in(hidden: re.Match[str]) -> str:
    # The braces stay, so that an address that holds them is still known for a placeholder.
    is_substitution = hidden[0].startswith("{{")
    return "{{" + "x" * (len(hidden[0]) - 4) + "}}" if is_substitution else blanked(hidden[0])


def with_extensions(dialect: Dialect, names: Collection[str]) -> Dialect:
    """MyST with these of its extensions turned on too."""
    hiding = frozenset(_HIDDEN).intersection(names)
    if isinstance(dialect.prepare, _Mask):
        hiding |= dialect.prepare.extensions
    return dialect._replace(
        colon_fence=dialect.colon_fence or "colon_fence" in names,
        math=dialect.math or "dollarmath" in names,
        prepare=_mask(hiding) if hiding else None,
    )
