"""cross-refs: labels and anchors exist, and no label is defined twice."""

from collections.abc import Iterator

from docs_hooks.checks import references
from docs_hooks.checks.anchor_links import AnchorLinks
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.markup.reference import DEFINITIONS, LINKS, NAMES
from docs_hooks.model.link import Link, Loss
from docs_hooks.model.target import NameTarget
from docs_hooks.project import Project
from docs_hooks.sites.anchors import AnchorRules
from docs_hooks.sites.pages import Focus
from docs_hooks.sites.site import Site

_AS_LINTERS_READ = AnchorRules(own_ids=True)


def check(project: Project, focus: Focus) -> Iterator[Result]:
    return references.worded(survey(project, focus, thorough=False))


def survey(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    anchors = AnchorLinks(project)
    users: set[str] = set()  # of names that an unreadable file may hold
    for site in project.renderers:
        yield from site.duplicate_labels(focus)
        for link in _links(site, anchors, focus):
            if link.verdict.is_final:
                users.add(link.path)
            yield link
    yield from anchors.of_own_urls(focus, thorough=thorough)
    for site in project.renderers:
        for path, problem in site.unreadable.items():
            if site in project.sites or path in site.pages:  # GitHub's rules are asked of any file
                yield problem._replace(affects=problem.affects | users)


def dead_fragments(project: Project, site: Site, path: str) -> set[str]:
    """The addresses `#name` in a file that name nothing, by its renderer's rules or a linter's."""
    links = _links(site, AnchorLinks(project), frozenset([path]))
    names = (link.target for link in links if link.path == path and link.verdict.is_missing)
    return {
        name.ref.target
        for name in names
        if isinstance(name, NameTarget)
        and (name.file or "." not in name.name)  # in MyST, the name of an object
        and site.anchors(name.page, _AS_LINTERS_READ).verdict(name.name).is_missing
    }


def _links(site: Site, anchors: AnchorLinks, focus: Focus) -> Iterator[Link]:
    for part in site.parts_in(focus):
        for ref in site.refs(part, LINKS | NAMES):
            if ref.kind in DEFINITIONS:
                continue
            if link := site.label_link(part, ref):
                yield link
            elif "#" in ref.target:
                yield from anchors.of(site, part, ref)


def reach(comparison: Comparison) -> Focus:
    focus = references.reach(comparison)
    if not (focus and comparison.changed):
        return focus
    from docs_hooks.checks.changed_names import changed_names

    users = changed_names(comparison).users()
    return None if users is None else focus | users


def withdraws(comparison: Comparison) -> bool:
    from docs_hooks.checks.changed_names import changed_names

    return changed_names(comparison).withdraws_anchors


def may_be_lost(comparison: Comparison, doubts: list[Link]) -> list[Link]:
    """Spares a look at the old tree for the doubts that the change has nothing to do with."""
    if not comparison.is_local:
        return doubts
    from docs_hooks.checks.changed_names import changed_names

    return list(filter(changed_names(comparison).concerns, doubts))


def compare(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    if losses:
        from docs_hooks.checks.changed_names import has_new_home

        lost = (loss for loss in losses if not has_new_home(comparison, loss))
        yield from (references.finding_for(loss.now) for loss in lost)
