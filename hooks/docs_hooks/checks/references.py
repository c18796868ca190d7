"""What the checks of references share: their wording, and how far a change reaches."""

from collections.abc import Iterable, Iterator

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.markup.reference import ADDRESSES, CONTENTS, LINKS, Dialect
from docs_hooks.model.link import Link
from docs_hooks.model.target import FileTarget
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus
from docs_hooks.sites.reader import scan

_NOUNS = {
    "toctree-missing": "document",
    "image-missing": "image",
    "include-missing": "file",
    "include-marker-missing": "marker",
    "redirect-broken": "destination",
    "label-missing": "label",
    "anchor-missing": "anchor",
}
_FEW = 20
_INCLUDE = deferred(r"(?im)include(?: ?::|\})|[{#%!][-\s]*include|8<|^import .*\.mdx?\b")


def links(
    project: Project, wanted: int, focus: Focus, *, thorough: bool
) -> Iterator[Link | Result]:
    yield from project.problems()
    for site in project.renderers:
        yield from site.links(wanted | ADDRESSES * thorough, focus)


def worded(results: Iterable[Link | Result]) -> Iterator[Result]:
    """A survey as a check gives it: a finding for each missing target, and no sound links."""
    for result in results:
        if not isinstance(result, Link):
            yield result
        elif result.verdict.is_missing:
            yield finding_for(result)


def finding_for(link: Link) -> Finding:
    target, ref = link.target, link.target.ref
    why = link.verdict.reason or (
        _looked_for(link.path, target) if isinstance(target, FileTarget) else ""
    )
    message = f"no {_NOUNS.get(link.rule, 'page or file')} '{ref.target}'" + (why and f" ({why})")
    lookup = target if len(ref.target) <= limits.PATH_LENGTH else None
    return Finding(link.path, ref.line, ref.column, link.rule, ref.target, message, lookup=lookup)


def _looked_for(path: str, target: FileTarget) -> str:
    place = next(iter(target.candidates()), target.stem)
    if len(target.endings) > 1:
        place = place.removesuffix(paths.suffix_of(place)) + ".*"
    if target.page != path and not target.is_absolute:
        place += f", from {target.page}"
    return f"looked for {place}"


def reach(comparison: Comparison) -> Focus:
    """The files in which a reference to a file may have broken. Too wide is safe."""
    if not comparison.is_local:
        return None
    files = comparison.edited_markup
    old_texts = [text for path in files for text in comparison.old_texts(path)]
    if any("autosummary" in text for text in old_texts):
        return None  # any page may link to the stubs that it listed
    return files | _dropped_fragments(comparison) if any(map(_INCLUDE.search, old_texts)) else files


def _dropped_fragments(comparison: Comparison) -> set[str]:
    """Files that the edited pages no longer include, and that may now be judged on their own."""

    def read_by(project: Project) -> set[str]:
        focus = comparison.edited_markup
        return {part.path for site in project.sites for part in site.parts_in(focus)}

    before = {path for _, project in comparison.before for path in read_by(project)}
    return before - read_by(comparison.now)


def contents_reach(comparison: Comparison) -> Focus:
    """Only the edited files, if each is a page that still lists and links to the same things.

    Not even those, if each is plainly listed and lists nothing.
    """
    if not comparison.is_local:
        return None
    files = comparison.edited_markup
    if not all(_keeps_its_references(comparison, path) for path in files & comparison.changed):
        return None
    around = comparison.now.neighbours.around
    is_leaf = (around(p) and all(site.is_listed_leaf(p) for site in around(p)) for p in files)
    return frozenset() if len(files) <= _FEW and all(is_leaf) else files


def _keeps_its_references(comparison: Comparison, path: str) -> bool:
    now, old_texts = comparison.now, comparison.old_texts(path)
    sites = [site for site in now.neighbours.around(path) if site.has_contents]
    if not sites and not any("toctree" in text for text in old_texts):
        return not now.neighbours.including(path)
    if not old_texts or now.neighbours.including(path):
        return False
    parts = [part for site in sites if path in site.pages for part in site.parts(path)]
    texts = [now.tree.peek(path), *old_texts]
    own = [part.dialect for part in parts if part.path == path]
    return bool(own) and all(len({_outline(text, d) for text in texts}) == 1 for d in own)


def _outline(text: str, dialect: Dialect) -> object:
    """What a text refers to, without the places. A link can list a page, as a toctree does."""
    try:
        refs = scan(text, dialect, CONTENTS if dialect.syntax == "rst" else CONTENTS | LINKS)
    except Unreadable:
        return object()
    return tuple(
        (ref.kind, ref.target, ref.certain, *ref.options.items())
        for whole in refs
        for ref in (whole, *whole.entries)
    )
