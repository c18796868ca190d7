"""A question about a file's text, beyond the references that it holds."""

from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Probe(NamedTuple, Generic[T]):
    """An edit that changes the answer has every file judged, so it should hold no line numbers."""

    # From the text and `arguments` to plain data. It is a module's own function, and pure.
    read: Callable[..., T]
    applies: Callable[[str], object]  # to a path; asking about any other is an error
    arguments: tuple[Hashable, ...] = ()
    head: int | None = None  # if given, only so many bytes are read
    is_about_names: bool = False  # if so, only the hooks that use labels and anchors depend on it


def whole_text(text: str) -> str:
    """For a template or a file of settings, in which any edit may matter."""
    return text
