"""orphan-docs: every page is listed somewhere."""

from collections.abc import Iterator

from docs_hooks.checks import references
from docs_hooks.finding import Finding, Result
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus

reach = references.contents_reach


def check(project: Project, focus: Focus) -> Iterator[Result]:
    yield from project.problems()
    is_excluded = project.settings.excludes("orphan-docs")
    for site in project.sites:
        if focus is not None and not any(p in site.pages or p in site.fragments for p in focus):
            continue
        pages = site.unlisted()
        files = [
            page if page in site.tree.entries else site.tree.resolve(page) or page for page in pages
        ]
        if unreadable := [p for p in site.contents.problems if not is_excluded(p.path)]:
            # A page that cannot be read may be the one that lists them.
            yield from (problem._replace(affects=frozenset(files)) for problem in unreadable)
        elif wanted := [
            p for p in zip(pages, files, strict=True) if focus is None or p[1] in focus
        ]:
            from docs_hooks.repair.parent_finder import ParentFinder

            homes, editor = ParentFinder(site), site.listing_editor()
            for page, file in wanted:
                home = homes.of(page)
                hint = (editor and editor.cure(page, home)) or site.orphan_cure.format(home)
                yield Finding(file, 1, 1, "orphan", "", site.orphan_message, hint)
