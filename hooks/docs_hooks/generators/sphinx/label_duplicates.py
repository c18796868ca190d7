"""The labels that Sphinx warns of as defined twice."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from docs_hooks.finding import Finding
from docs_hooks.generators.sphinx.label_index import LabelIndex, normalised
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import Kind
from docs_hooks.resolve.anchors import Definition
from docs_hooks.sites.pages import Focus


def duplicates(site: Sources, index: LabelIndex, focus: Focus) -> Iterator[Finding]:
    if focus is None:
        index.read_all()
    labels = (label for page in site.pages_in(focus) for label in index.written_in(page))
    may_be_left_out = site.possible_exclusion(())
    included_twice = cache(partial(_included_twice, site))
    for name in dict.fromkeys(normalised(label.name) for label in labels):
        same = [it for it in index.written(name) if it.ref.certain and it.page in site.pages]
        same += [label for label in same if label.path in included_twice(label.page)]
        if len(same) > 1:
            same = [label for label in same if not may_be_left_out(label.page)]
            yield from _repeats(site, sorted(same, key=lambda label: site.name_of(label.page)))


def _included_twice(site: Sources, page: str) -> set[str]:
    """The page's readings hold each fragment only once."""
    parts = site.parts(page)
    fragments = (
        site.fragment(part, include)
        for part in (parts if len(parts) > 1 else ())
        for include in site.includes_in(part)
        if include.kind is Kind.INCLUDE and include.certain
    )
    counts = Counter(it.path for it in fragments if it and not it.clip)
    return {path for path, count in counts.items() if count > 1}


def _repeats(site: Sources, same: list[Definition]) -> Iterator[Finding]:
    """Across pages, only a label with a title or caption claims its name."""
    claim: Definition | None = None
    first_in: dict[str, Definition] = {}
    for label in same:
        earlier = first_in.get(label.page) or (claim if _is_built(site, label.page) else None)
        first_in.setdefault(label.page, label)
        if earlier:
            yield _finding(label, earlier)
        elif "titled" in label.ref.options and _is_built(site, label.page):
            claim = label


def _is_built(site: Sources, page: str) -> bool:
    """Exclusions that we cannot see are taken to spare the root and the listed pages."""
    if site.is_exclusion_known or page == site.root_page:
        return True
    return any(listing.child == page for listing in site.contents.listings)


def _finding(label: Definition, earlier: Definition) -> Finding:
    ref = label.ref
    where, hint = f"{earlier.path}:{earlier.ref.line}", "rename or remove one of them"
    message = f"label '{ref.target}' is already defined at {where}"
    if earlier == label:
        message = f"label '{ref.target}' is defined twice, as {label.page} includes it twice"
        hint = "move the label out of the included text"
    elif (earlier.path, earlier.ref) == (label.path, ref):
        message = f"label '{ref.target}' is defined in both {earlier.page} and {label.page}"
        hint = "move the label out of the text that both pages read"
    return Finding(label.path, ref.line, ref.column, "label-duplicate", ref.target, message, hint)
