"""The edits that point a reference at another file, in the author's own form."""

import re

from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.model.target import FileTarget, Target, UrlTarget

# Each of these means something in at least one of the markups, and is rare in a file's name.
_UNSAFE = deferred(r"""[\x00-\x1f\x7f<>`"'\\|{}*?\[\]#:,&\udc80-\udcff]|^[\s!@%-]|\s$|\s\s""")
# What a toctree or YAML would not take for a name.
_KEYWORD = deferred(r"self|[\d.]+|true|false|null|yes|no|on|off")


def respelled(target: FileTarget, path: str) -> str | None:
    """The reference as it would be written to name `path`; None if it cannot be."""
    stem = target.spell(path)
    if not stem or _UNSAFE.search(stem) or stem.endswith(tuple(filter(None, target.endings))):
        return None
    written = _escaped(stem, target.ref)
    if not written or _KEYWORD.fullmatch(written):
        return None
    tail = target.tail
    if tail in target.endings:  # the author wrote the suffix, which may have changed
        tail = next(ending for ending in target.endings if path.endswith(ending))
    return target.lead + written + tail


def respelled_address(address: UrlTarget, stem: str) -> str | None:
    """The reference as it would be written with another stem; None if it cannot be."""
    url = address.ref._replace(spelling=Spelling.URL)
    written = None if _UNSAFE.search(stem) else _escaped(stem, url)
    return written and address.lead + written + address.tail


def _escaped(stem: str, ref: Ref) -> str | None:
    if ref.spelling is Spelling.AS_IS:
        return stem
    if ref.spelling is Spelling.BACKSLASH:
        return stem.replace(" ", "\\ ")
    if ref.spelling is Spelling.NO_SPACES:
        return None if " " in stem else stem
    if ref.spelling is Spelling.MYST_IMAGE:
        return stem if re.fullmatch(r"[\w./@+~=-]+", stem, re.ASCII) else None
    from urllib.parse import quote

    # Some plugins rewrite no path with a blank, so one is written only where the author had one.
    special = "%" if ref.spelling is Spelling.URL_IN_QUOTES and " " in ref.raw else "% ()"
    keeps_accents = not re.search("%[89a-fA-F]", ref.raw)
    return "".join(
        quote(char) if char in special or not (char.isascii() or keeps_accents) else char
        for char in stem
    )


def edits(path: str, target: Target, new: str) -> list[Edit]:
    """No edits where one would break the markup around it, or another page that shares it."""
    is_free = target.may_rewrite and target.ref.raw.endswith(target.tail)
    return replacement(path, target.ref, new) if is_free else []


def replacement(path: str, ref: Ref, new: str) -> list[Edit]:
    """In a table's cell or a title, what follows must stay in its column."""
    if not ref.raw or "\n" in ref.raw:
        return []
    edit = Edit(path, ref.line, ref.column, ref.raw, new)
    if not ref.edge:
        return [edit]
    spare = len(ref.raw) - len(new)
    if spare < 0 or not (new.isascii() and ref.raw.isascii()):
        return []
    return [edit, Edit(path, ref.line, ref.edge, "", " " * spare)] if spare else [edit]
