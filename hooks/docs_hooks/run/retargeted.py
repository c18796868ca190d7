"""A moved page's relative references that now name another file, and so break in silence."""

from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.checks import Hook
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Finding
from docs_hooks.model.link import Link
from docs_hooks.model.target import NameTarget, Target, UrlTarget
from docs_hooks.project import Project
from docs_hooks.repair.renames import Renames
from docs_hooks.repo.git import object_id
from docs_hooks.run.survey import links_in


def retargeted(hook: Hook, comparison: Comparison, pages: frozenset[str]) -> Iterator[Finding]:
    """`pages` are those that a change with one parent has moved to another folder."""
    now, [(parent, before)] = comparison.now, comparison.before
    renames = Renames(now.tree, parent)
    links = _found(hook, now, pages)
    named = {(link.target.page, link.verdict.file) for link in links}
    suspects = []
    for link in links:
        meant = _meant(link.target, before, renames)
        # If the page names that file too, the author, or a fix, has already seen to it.
        if meant and (link.target.page, meant) not in named and not _is_copy(now, meant, link):
            suspects.append((link, renames.origin(link.target.page).path, meant))
    old_links = _found(hook, before, frozenset(page for _, page, _ in suspects))
    written = {(old.target.page, old.target.ref.target) for old in old_links}
    for link, old_page, meant in suspects:
        if (old_page, link.target.ref.target) in written:
            yield _finding(now, link, meant)


def _found(hook: Hook, project: Project, pages: frozenset[str]) -> list[Link]:
    links = (link for link in links_in(hook, project, pages) if link.verdict.is_found)
    return [link for link in links if link.target.page in pages and link.verdict.file]


def _meant(target: Target, before: Project, renames: Renames) -> str | None:
    """Where the file that it named from the page's old place is now."""
    origin = renames.origin(target.page)
    if isinstance(target, NameTarget) or not origin.certain:
        return None
    if isinstance(target, UrlTarget):
        site = before.renderer_of(origin.path)
        address = site and target.stem[:1] != "/" and site.urls.target(target.ref, origin.path)
        answer = site.url_resolver.look_up(address) if site and address else None
        move = renames.destination(answer.file) if answer and answer.file else None
        return move.path if move and move.certain else None
    if target.is_absolute:
        return None
    old = filter(renames.before.has_file, target.candidates(origin.path, before.files))
    move = next(map(renames.destination, old), None)
    is_sure = move and move.certain and target.accepts(move.path)
    return move.path if move and is_sure and move.path not in target.candidates() else None


def _is_copy(project: Project, meant: str, link: Link) -> bool:
    tree = project.tree
    entries = [tree.entries.get(tree.resolve(path) or "") for path in (meant, link.verdict.file)]
    return len({entry and object_id(entry) for entry in entries}) == 1


def _finding(project: Project, link: Link, meant: str) -> Finding:
    target, path = link.target, link.path
    readers = {
        page for site in project.index.including(path) for page in site.parts.fragments[path]
    }
    places = map(paths.folder_of, {target.page, *readers, *project.tree.links_to(path)})
    target = target._replace(may_rewrite=target.may_rewrite and len(set(places)) == 1)
    ref = target.ref
    message = (
        f"'{ref.target}' named {meant} until its page moved, and now names {link.verdict.file}"
    )
    return Finding(path, ref.line, ref.column, link.rule, ref.target, message, lookup=target)
