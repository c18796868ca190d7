"""Link definitions that one file of a page gives and another file of it uses."""

from collections.abc import Iterable

from docs_hooks.markup.reference import Kind, Ref


def normalised(label: str) -> str:
    return " ".join(label.casefold().split())


def as_used(definition: Ref, refs_of_page: Iterable[Ref]) -> Ref | None:
    """A `LINK_DEFINITION` as the link or image that it makes, if the page uses it."""
    for ref in refs_of_page:
        if ref.kind is Kind.LINK_NAME and ref.options["label"] == definition.options["label"]:
            kind = Kind.INLINE_IMAGE if "image" in ref.options else Kind.LINK
            return definition._replace(kind=kind, options={})
    return None
