"""A change is judged on evidence: what was found before it, and is not now, is its doing."""

from collections.abc import Iterable, Mapping

from docs_hooks.checks import Hook
from docs_hooks.comparison import Before, Comparison
from docs_hooks.markup.reference import Kind
from docs_hooks.model.link import Link, Loss, Verdict, found, missing
from docs_hooks.model.target import FileTarget, NameTarget, UrlTarget, has_scheme
from docs_hooks.project import Project
from docs_hooks.run.survey import links_in

# A link's file, rule, kind and written target, and the page that reads it, under today's names;
# and whether a template puts the site's own path before the target.
_Key = tuple[str, str, Kind, str, str, bool]


def lost_links(hook: Hook, comparison: Comparison, unsure: list[Link]) -> list[Loss]:
    """Of the links that are built or unsure now, those that the change has broken."""
    trees = [_OldTree(hook, comparison, before, unsure) for before in comparison.before]
    losses = []
    for link in unsure:
        # In a merge, a parent that already had it broken answers for it.
        verdicts = [(tree, verdict) for tree in trees if (verdict := tree.verdict(link))]
        if verdicts and all(verdict.is_found for _, verdict in verdicts):
            losses.append((link, *verdicts[0]))
    for tree in trees:
        tree.take_away([(link, verdict) for link, owner, verdict in losses if owner is tree])
    return [
        Loss(link._replace(verdict=missing(_reason(link, verdict))), verdict)
        for link, tree, verdict in losses
        if not tree.is_declared_by_the_change(link, verdict.file)
    ]


def _reason(link: Link, before: Verdict) -> str:
    if not before.file:
        return "it was there until this change"
    verb = "was in" if isinstance(link.target, NameTarget) else "named"
    return f"it {verb} {before.file} until this change"


class _OldTree:
    def __init__(
        self, hook: Hook, comparison: Comparison, before: Before, links: list[Link]
    ) -> None:
        self._hook, self._comparison = hook, comparison
        self._parent, self._project = before
        files = (self._parent.old_path(p) for link in links for p in (link.path, link.target.page))
        self._verdicts = self._survey(self._project, files, dict(self._parent.renames))
        self._bare = self._project
        self._bare_verdicts: dict[_Key, Verdict] = {}

    def _survey(
        self, project: Project, files: Iterable[str], new_names: Mapping[str, str]
    ) -> dict[_Key, Verdict]:
        verdicts: dict[_Key, Verdict] = {}
        for link in links_in(self._hook, project, files):
            key = _key(link, new_names)
            if key not in verdicts or not link.verdict.is_found:
                verdicts[key] = link.verdict
        return verdicts

    def verdict(self, link: Link) -> Verdict | None:
        """What the same link was before. An address counts even if the link to it is new."""
        verdict, target = self._verdicts.get(_key(link, {})), link.target
        if verdict is None and isinstance(target, UrlTarget):
            answer = self._project.github.url_resolver.look_up(target)
            return answer if answer and answer.is_found else None
        if verdict is None and isinstance(target, FileTarget) and has_scheme(target.lead):
            return next(map(found, filter(self._project.tree.exists, target.candidates())), None)
        return verdict

    def take_away(self, losses: list[tuple[Link, Verdict]]) -> None:
        """Judge the old tree with only the change's deletions and moves, and none of its edits.

        A file that a link named just goes: it may have been renamed to its own template.
        """
        parent = self._parent
        if not (losses and parent.removed):
            return
        holders = {path for link, _ in losses for path in (link.path, link.target.page)}
        named = {verdict.file for _, verdict in losses}
        entries: dict[str, str | None] = dict.fromkeys(parent.removed)
        for old, new in parent.renames:
            if old not in named or new in holders:
                entries[new] = parent.differences[old]
        self._bare = self._comparison.project_of(parent, parent.tree.with_entries(entries))
        self._bare_verdicts = self._survey(self._bare, holders, {})

    def is_declared_by_the_change(self, link: Link, file: str) -> bool:
        """Whether the reason that covers the link now is one that the change itself gives.

        A guess that the mere absence of the file switches on is no such reason.
        """
        if self._is_built_instead(file):
            return True  # and so are its address, its labels and its anchors
        if isinstance(link.target, UrlTarget) and self._has_lost_sight_of(file):
            return True
        bare = self._bare_verdicts.get(_key(link, {}))
        return bare is not None and not bare.is_found and bare.id != link.verdict.id

    def _has_lost_sight_of(self, page: str) -> bool:
        """Whether the change gives the page an address that only the build can work out."""
        old_site, site = self._project.renderer_of(page), self._comparison.now.renderer_of(page)
        if not (old_site and site and page in site.pages.all) or site.urls.of(page):
            return False
        now, before = site.url_resolver.unknown, old_site.url_resolver.unknown
        return now is not None and (before is None or before.id != now.id)

    def _is_built_instead(self, file: str) -> bool:
        now = self._comparison.now
        if not file or now.tree.exists(file):
            return False
        older = {reason.id for reason in _why_generated(self._bare, file)}
        return any(
            reason.is_final or reason.id not in older for reason in _why_generated(now, file)
        )


def _why_generated(project: Project, file: str) -> Iterable[Verdict]:
    sites = project.index.around(file)
    return filter(None, (site.file_resolver.why_generated(file) for site in sites))


def _key(link: Link, new_names: Mapping[str, str]) -> _Key:
    target = link.target
    path, page = (new_names.get(file, file) for file in (link.path, target.page))
    is_from_site = isinstance(target, UrlTarget) and target.root != "/"
    return path, link.rule, target.ref.kind, target.ref.target, page, is_from_site
