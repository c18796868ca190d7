"""Link definitions that one file of a page gives and another file of it uses."""

from collections.abc import Iterable, Iterator, Mapping

from docs_hooks.markup.reference import Kind, Ref


def normalised(label: str) -> str:
    return " ".join(label.casefold().split())


def uses(refs_of_page: Iterable[Ref]) -> dict[str, Kind]:
    """Each label that a file uses and does not define, with what that makes of its definition."""
    names = (ref for ref in refs_of_page if ref.kind is Kind.LINK_NAME)
    return {it.target: Kind.INLINE_IMAGE if "image" in it.options else Kind.LINK for it in names}


def as_used(refs: Iterable[Ref], uses: Mapping[str, Kind]) -> Iterator[Ref]:
    """Each `LINK_DEFINITION` becomes the link or image that it makes, or is dropped."""
    for ref in refs:
        if ref.kind is Kind.LINK_DEFINITION and ref.options["label"] in uses:
            yield ref.of_kind(uses[ref.options["label"]])
        elif ref.kind not in (Kind.LINK_DEFINITION, Kind.LINK_NAME):
            yield ref
