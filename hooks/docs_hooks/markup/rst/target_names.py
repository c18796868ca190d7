"""The names that a reference such as `` `name`_ `` may find in a text, taken generously."""

import re

from docs_hooks.base.regex import deferred

_TARGET = deferred(r"\.\. +_(?:`([^`]++)`|((?:[^:\\]|\\.|:(?!\s|$)){1,500}+)) ?:(?=\s*+(\S*+))")
_UNDERLINE = deferred(r"\n[ \t]*+[!-/:-@\[-`{-~]++[ \t]*+(?![^\n])")
_OTHERS = (
    r"_`(?<!\.\. _`)([^`]++)`",
    r"`([^`<]++)<[^`<>]*+>`_(?!_)",
    r"`<([^`<>]++)>`_(?!_)",
    r"\[#?([\w.-]++)\]",
    r"(?:::|name:) +(.+)",
)


def normalised(name: str) -> str:
    return " ".join(name.replace("\\", "").lower().split())


def explicit(text: str) -> dict[str, str]:
    """Each `.. _name:`, with the word that follows it."""
    return {normalised(quoted or bare): link for quoted, bare, link in _TARGET.findall(text)}


def letters_of(name: str) -> str:
    """What is left of a title or a name, whatever markup it holds."""
    return re.sub(r":[\w:.+-]{1,60}:(?=`)|<[^<>]*+>`|[\W_]", "", name.lower())


def titles(text: str) -> set[str]:
    """The `letters_of` each."""
    ends = (underline.start() for underline in _UNDERLINE.finditer(text))
    return {letters_of(text[text.rfind("\n", 0, end) + 1 : end]) for end in ends}


def others(text: str) -> set[str]:
    """The `letters_of` each named link, inline target, citation and directive's name."""
    return {letters_of(name) for pattern in _OTHERS for name in re.findall(pattern, text)}
