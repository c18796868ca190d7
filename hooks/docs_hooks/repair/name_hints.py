"""What became of a label, an anchor or a marker, and the cure where it is certain."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from docs_hooks.comparison import Before, Comparison
from docs_hooks.finding import Finding
from docs_hooks.model.link import MARKER
from docs_hooks.model.target import NameTarget
from docs_hooks.repair import spelling
from docs_hooks.repair.apply import Fix, giving
from docs_hooks.repair.moved_sections import MovedSections
from docs_hooks.repair.renamed_anchors import NewName, Sections, successors
from docs_hooks.repair.renames import Move, renames_of
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_ALIKE = 0.7
_COMPARED = 5  # names, for one hint
_PIECES = 8
_GAINED_LINES = 2000
_SEARCHES = 300  # for a similar name, in one run
_SEARCHED_NAMES = 500_000  # by all of those together
_NEEDS_NO_ESCAPE = r"[^\s!-,/;-@\[-^`{-~]+"  # of ASCII's punctuation, only `-.:_`


class _Answer(NamedTuple):
    reason: str
    name: str | None = None
    certain: bool = False
    cause: str = ""  # what the change did, if this is its doing


class Adviser:
    def __init__(self, comparison: Comparison) -> None:
        self._comparison, self._now = comparison, comparison.now
        self._answer = cache(self._first_answer)
        self._successors = cache(self._successors_in)
        self._moved_sections = cache(lambda site: MovedSections(comparison, site))
        self._old_texts = cache(comparison.old_texts)
        self._gained_lines = cache(self._lines_gained_by)
        self._searches = self._searched_names = 0

    def advised(self, finding: Finding) -> Finding:
        target = finding.lookup
        assert isinstance(target, NameTarget)
        if finding.rule == MARKER:
            return finding._replace(hint=self._about_marker(target))
        site = self._now.renderer_of(target.page)
        # A label's fate is the same for every page that uses it.
        page = target.file or (target.page if target.lead else "")
        is_url = "://" in target.lead and not re.search("/(?:blob|tree)/", target.lead)
        is_on_github = site in (None, self._now.github) and not is_url
        owner = self._now.github if is_on_github else self._now.renderer_of(page) or site
        reason, name, certain, cause = self._answer(owner, page, target.name, not target.file)
        if owner and target.file and not certain and (moved := self._moved(finding, target, owner)):
            return moved
        finding = finding._replace(cause=cause)
        if name is None:
            return finding._replace(hint=reason)
        written = _respelled(target, name) if certain or cause else None
        fix = self._fix(finding.path, target, written)
        name = target.lead + name
        advice = f"write '{name}'" if certain else f"did you mean '{name}'?"
        finding = finding._replace(hint=f"{reason}; {advice}" if reason else advice)
        return finding._replace(fix=fix) if certain else finding._replace(unsafe_fix=fix)

    def _moved(self, finding: Finding, target: NameTarget, site: Site) -> Finding | None:
        sections = self._moved_sections(site) if self._comparison.changed else None
        page = sections and sections.page_with(target)
        if not (sections and page):
            return None
        cause = f"this change left the section '#{target.name}' in {page}"
        new = sections.respelled(target, page)
        hint = f"{cause}; " + (f"write '{new}'" if new else "link to that page")
        return finding._replace(hint=hint, cause=cause, fix=self._fix(finding.path, target, new))

    def _fix(self, path: str, target: NameTarget, new: str | None) -> Fix | None:
        """None where other readers of the same text may mean something else by it."""
        if not (new and self._now.tree.is_editable(path)):
            return None
        sites = self._now.index.reading(path)
        pages = [page for site in sites for page in site.parts.pages_in(frozenset([path]))]
        is_shared = len(sites) > 1 or (len(pages) > 1 and bool(target.lead))
        return None if is_shared else giving(spelling.edits(path, target, new))

    def _first_answer(self, site: Site | None, page: str, name: str, is_label: bool) -> _Answer:
        answers = self._answers(site, page, name, is_label=is_label) if site else iter(())
        what = "label" if is_label and not page else "heading"
        return next(answers, _Answer(f"correct the name, or add the {what}"))

    def _answers(self, site: Site, page: str, name: str, *, is_label: bool) -> Iterator[_Answer]:
        if is_label and name.startswith("_") and site.labels and site.labels.named(name[1:]):
            yield _Answer("the `_` belongs only to the definition", name[1:], certain=True)
        for before in self._comparison.before if self._comparison.changed else ():
            yield from self._from_history(before, site, page, name, is_label=is_label)
        known = (it.name for it in anchors_of(site, page).definitions) if page else ()
        labels = site.labels.names() if site.labels and is_label else ()
        if similar := self._similar(name, known, labels):
            yield _Answer("", similar)

    def _similar(self, name: str, *known: Iterable[str]) -> str | None:
        self._searches += 1
        if self._searches > _SEARCHES or self._searched_names > _SEARCHED_NAMES or len(name) > 200:
            return None
        names = {it.lower(): it for some in known for it in some if len(it) <= 200}
        self._searched_names += len(names)
        # A slip leaves most of a name's pieces intact, and counting them is far cheaper.
        step = max(len(name) // _PIECES, 2)
        pieces = [name[start : start + step].lower() for start in range(0, len(name), step)]
        likely = nlargest(_COMPARED, names, key=lambda it: sum(map(it.__contains__, pieces)))
        close = get_close_matches(name.lower(), likely, 1, _ALIKE)
        return names[close[0]] if close and names[close[0]] != name else None

    def _from_history(
        self, before: Before, site: Site, page: str, name: str, *, is_label: bool
    ) -> Iterator[_Answer]:
        old = before.project.counterpart(site)
        if old is None:
            return
        renames = renames_of(self._comparison)[self._comparison.before.index(before)]
        if page:
            fates = self._successors(before, old, renames.origin(page).path, site, page, False)
            yield from _fate(fates, name, f"the anchor '#{name}' of {page}", "")
        for label in old.labels.named(name)[:1] if old.labels and is_label else ():
            new_page = (renames.destination(label.page) or Move(label.page, False)).path
            fates = self._successors(before, old, label.page, site, new_page, True)
            moved = f" (if it has moved to another project, to 'PROJECT:{name}')"
            yield from _fate(fates, label.name, f"the label '{label.name}'", moved)

    def _successors_in(
        self, before: Before, old: Site, old_page: str, site: Site, page: str, of_labels: bool
    ) -> dict[str, NewName | None]:
        was = Sections(old, old_page, before.project.tree, of_labels)
        return successors(was, Sections(site, page, self._now.tree, of_labels))

    def _about_marker(self, target: NameTarget) -> str:
        name, file = target.name, target.file
        is_text = target.ref.options.get("option", "").startswith(("start", "end"))
        if is_text and name in self._now.tree.peek(file):
            return "it is in the file, but not in the part that the other options leave"
        old = next((text for text in self._old_texts(file) if name.rpartition(".")[2] in text), "")
        cure = "restore it, or correct the name" if old else "correct it, or add it to the file"
        if similar := self._similar(name, self._gained_lines(file, old)):
            cure = f"did you mean '{similar}'?"
        return f"this change took it out of {file}; {cure}" if old else cure

    def _lines_gained_by(self, file: str, old_text: str) -> list[str]:
        old = {*old_text.split("\n")}
        gained = (line.strip() for line in self._now.tree.peek(file).split("\n") if line not in old)
        return list(islice(dict.fromkeys(gained), _GAINED_LINES))


def _fate(
    fates: dict[str, NewName | None], name: str, subject: str, otherwise: str
) -> Iterator[_Answer]:
    if new_name := fates.get(name.lower()):
        was = "was" if new_name.is_certain else "may have been"
        renamed = f"{was} renamed to '{new_name.name}' in this change"
        yield _Answer(f"it {renamed}", new_name.name, new_name.is_certain, f"{subject} {renamed}")
    elif name.lower() in fates:
        hint = f"this change removed it; restore it, or correct this link{otherwise}"
        yield _Answer(hint, cause=f"{subject} was removed in this change")


def _respelled(target: NameTarget, name: str) -> str | None:
    """The reference as it would be written with another name; None if it cannot be."""
    raw = target.ref.raw
    if not target.lead:
        is_link = "role" not in target.ref.options
        return name if re.fullmatch(r"[\w-]+" if is_link else r"\w[\w .:/,'?&-]*", name) else None
    head, mark, _ = raw.rpartition("#")
    is_whole = raw.endswith(target.ref.target.rpartition("#")[2])
    return (
        head + mark + name if mark and is_whole and re.fullmatch(_NEEDS_NO_ESCAPE, name) else None
    )
