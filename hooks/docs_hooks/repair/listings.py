"""The unsafe fixes to a table of contents: list a new page, and drop a deleted page's entry."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import chain, groupby

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Edit, Finding
from docs_hooks.model.link import ENTRY, Link
from docs_hooks.model.nav_edits import NavEditor, Slot
from docs_hooks.model.target import FileTarget
from docs_hooks.repair import advice, spelling
from docs_hooks.repair.apply import giving, opener
from docs_hooks.repair.hints import Adviser, Answer
from docs_hooks.repair.parent_finder import ParentFinder
from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.site import Site


def advised(comparison: Comparison, findings: list[Finding]) -> list[Finding]:
    """The findings are taken together, since one edit may serve several, or rule another out."""
    adviser, project = advice.adviser(comparison, "hints"), comparison.now
    by_site: dict[Site, list[Finding]] = {}
    sites = [site for site in project.sites if site.nav]
    owners = {link.path: site for site in sites if site.nav for link in site.nav.contents().links}
    for finding in (f for f in findings if f.rule in ("orphan", ENTRY) and not f.fix):
        page = finding.lookup.page if finding.lookup else finding.path
        near = (site for site in project.index.around(page) if site.nav)
        if site := (finding.lookup and owners.get(finding.path)) or next(near, None):
            by_site.setdefault(site, []).append(finding)
    plans = (_Plan(project.tree, site, adviser).advised(own) for site, own in by_site.items())
    changed = {finding.place: finding for plan in plans for finding in plan}
    return [changed.get(finding.place, finding) for finding in findings]


class _Plan:
    def __init__(self, tree: Tree, site: Site, adviser: Adviser) -> None:
        assert site.nav
        self._site, self._tree, self._answer = site, tree, adviser.answer
        self._nav, self._contents = site.nav, site.nav.contents()
        self._parents = ParentFinder(site.info, self._contents.listings)
        self._lines = opener(tree)
        self._entries = cache(self._sound_entries)

    def advised(self, findings: list[Finding]) -> Iterator[Finding]:
        orphans, gone = [], []
        for finding in findings:
            if not isinstance(finding.lookup, FileTarget):
                if claim := self._claims.get(finding.path):
                    yield self._as_claimed(finding, *claim)
                elif glob := self._moved_glob_for(finding.path):
                    hint = f"{glob.hint} at {glob.path}:{glob.line}"
                    yield finding._replace(
                        hint=hint, cause=glob.cause, fix=list, follows=glob.identity
                    )
                elif finding.rule == "orphan":
                    orphans.append(finding)
            elif (answer := self._answer(finding.lookup)).is_gone:
                gone.append(finding)
            elif finding.unsafe_fix:
                claim = self._claims.get(answer.path or "")
                if not (claim and claim[0].target.ref == finding.lookup.ref):
                    yield finding._replace(unsafe_fix=None)
        if editor := self._nav.editor(self._lines):
            with suppress(Unreadable):  # the check reports it
                yield from self._dropped(editor, gone)
                yield from self._listed(editor, orphans)

    @cached_property
    def _claims(self) -> dict[str, tuple[Link, Answer]]:
        """The unlisted pages that a broken entry will name once it is repaired."""
        contents, claims = self._contents, {}
        listed = {self._site.info.root_page, *(listing.child for listing in contents.listings)}
        broken = (link for link in contents.links if not link.verdict.is_found)
        answers = [(k, self._answer(k.target)) for k in broken if isinstance(k.target, FileTarget)]
        for link, answer in sorted(answers, key=lambda pair: not pair[1].certain):
            will_change = answer.certain or (answer.is_likely and link.verdict.is_missing)
            page = answer.path if will_change else None
            if page and page not in listed and self._parents.claim(link.target.page, page):
                listed.add(page)
                claims[page] = link, answer
        return claims

    def _moved_glob_for(self, page: str) -> Finding | None:
        """The glob that will take the page, once it has followed the move of its folder."""
        for fault in self._contents.faults:
            answer = isinstance(fault.lookup, FileTarget) and self._answer(fault.lookup)
            if answer and answer.certain and answer.path and paths.is_within(page, answer.path):
                hint = f"{answer.reason}; repair the glob '{fault.target}'"
                return fault._replace(hint=hint, cause=answer.cause)
        return None

    def _as_claimed(self, orphan: Finding, entry: Link, answer: Answer) -> Finding:
        target = entry.target
        assert isinstance(target, FileTarget)
        place = f"{entry.path}:{target.ref.line}"
        hint = f"{answer.reason}; repair the entry '{target.ref.target}' at {place}"
        new = spelling.respelled(target, orphan.path)
        is_cured = new and self._tree.is_editable(entry.path) and spelling.edits("", target, new)
        fix = list[Edit] if is_cured else None  # the entry's own fix cures it
        if answer.certain:
            return orphan._replace(hint=hint, cause=answer.cause, fix=fix, follows=entry.identity)
        return orphan._replace(hint=hint, unsafe_fix=fix, follows=entry.identity)

    def _dropped(self, editor: NavEditor, findings: list[Finding]) -> Iterator[Finding]:
        for path, group in groupby(findings, lambda finding: finding.path):
            own = list(group) if self._tree.is_editable(path) else []
            refs = [finding.lookup.ref for finding in own if finding.lookup]
            edits = editor.drop(self._lines(path), refs) if refs else {}
            yield from (
                f._replace(unsafe_fix=giving(edits[f.line])) for f in own if f.line in edits
            )

    def _listed(self, editor: NavEditor, orphans: list[Finding]) -> Iterator[Finding]:
        by_line: dict[tuple[str, int], list[tuple[Finding, Slot, str]]] = {}
        for orphan in orphans:
            page, parent = orphan.path, self._parents.of(orphan.path)
            if not self._tree.is_editable(parent):
                continue
            slot = editor.slot(page, self._lines(parent), self._entries_near(parent, page))
            name = slot and spelling.respelled(slot.like, page)
            if slot and name and self._parents.claim(slot.like.page, page):
                by_line.setdefault((parent, slot.line), []).append((orphan, slot, name))
        for (parent, line), members in by_line.items():
            added = "".join(slot.before + name + slot.after for _, slot, name in members)
            first = members[0][1]
            fix = giving(
                [self._lines(parent).appended(line, first.opening + added + first.closing)]
            )
            yield from (orphan._replace(unsafe_fix=fix) for orphan, _, _ in members)

    def _entries_near(self, parent: str, page: str) -> Iterator[Link]:
        """The last for the page's folder first, then those for the folders above, then the rest."""
        by_folder = self._entries(parent)
        for folder in chain(paths.ancestors(page), reversed(by_folder)):
            yield from reversed(by_folder.get(folder, ()))

    def _sound_entries(self, parent: str) -> dict[str, list[Link]]:
        by_folder: dict[str, list[Link]] = {}
        links = self._contents.links_in(frozenset([parent]))
        for link in sorted(links, key=lambda link: link.target.ref.line):
            if link.verdict.is_found and link.target.ref.certain:
                by_folder.setdefault(paths.folder_of(link.verdict.file), []).append(link)
        return by_folder
