"""cross-refs: labels and anchors exist, and no label is defined twice."""

from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.checks import anchor_links
from docs_hooks.checks.anchor_links import AnchorLinks
from docs_hooks.checks.check import Check, finding_for
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding, Result
from docs_hooks.markup.reference import DEFINITIONS
from docs_hooks.model.link import Link, Loss
from docs_hooks.model.statements import AnchorRules, Focus
from docs_hooks.model.target import NameTarget
from docs_hooks.project import Project
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_AS_LINTERS_READ = AnchorRules(own_ids=True)
# What a line holds if it makes a renderer add text or anchors: a directive, tag or snippet.
_GENERATES = deferred(r"(?m)\{[{%!a-z]|::|8<|<[A-Z]|<script|^import ")


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from project.problems()
    anchors = AnchorLinks(project)
    users: set[str] = set()  # of names that an unreadable file may hold
    for site in project.renderers:
        yield from site.labels.duplicates(focus) if site.labels else ()
        for link in _links(site, anchors, focus):
            if link.verdict.is_final:
                users.add(link.path)
            yield link
    yield from anchors.of_own_urls(focus, thorough=thorough)
    for site in project.renderers:
        for path, problem in site.parts.unreadable.items():
            if site is not project.github or path in site.pages.all:  # it is asked of any file
                yield problem._replace(affects=problem.affects | users)


def _in_urls(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link]:
    return AnchorLinks(project).of_own_urls(focus, thorough=thorough)


def dead_fragments(project: Project, site: Site, path: str) -> set[str]:
    """The addresses `#name` in a file that name nothing, by its renderer's rules or a linter's."""
    links = _links(site, AnchorLinks(project), frozenset([path]))
    names = (link.target for link in links if link.path == path and link.verdict.is_missing)
    return {
        name.ref.target
        for name in names
        if isinstance(name, NameTarget)
        and (name.file or "." not in name.name)  # in MyST, the name of an object
        and anchors_of(site, name.page, _AS_LINTERS_READ).verdict(name.name).is_missing
    }


def _links(site: Site, anchors: AnchorLinks, focus: Focus) -> Iterator[Link]:
    for part in site.parts.in_focus(focus):
        for ref in site.parts.refs(part):
            if ref.kind in DEFINITIONS:
                continue
            if link := site.labels and site.labels.resolve(part, ref):
                yield link
            elif "#" in ref.target:
                yield from anchors.of(site, part, ref)


def _on_change(comparison: Comparison, losses: list[Loss]) -> Iterator[Finding]:
    return (finding_for(loss.now) for loss in losses if not _is_replaced(comparison, loss))


def _is_replaced(comparison: Comparison, loss: Loss) -> bool:
    """Whether the change that withdrew a name also brought in something that may supply it."""
    name, file, now = loss.now.target, loss.before.file, comparison.now
    assert isinstance(name, NameTarget)
    page = name.file or name.page
    site = now.renderer_of(page)
    for _, project in comparison.before:
        old = site and project.counterpart(site)
        if not (site and old):
            continue
        old_lines = set(project.tree.peek(file).split("\n"))
        added = "\n".join(line for line in now.tree.peek(file).split("\n") if line not in old_lines)
        if site.labels and not name.file and site.labels.has_moved(old, name.name, file, added):
            return True
        is_anchor = name.file or (name.lead and not (old.labels and old.labels.named(name.name)))
        is_unsure = is_anchor and anchors_of(site, page).unsure
        if is_unsure and (_GENERATES.search(added) or not anchors_of(old, page).unsure):
            return True
    return False


CHECK = Check(_run, _on_change, anchor_links.PROBES, run_on_text=_in_urls)
