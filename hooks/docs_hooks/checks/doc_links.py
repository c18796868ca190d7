"""doc-links: every include and every link to a local page or file has a target."""

from collections.abc import Iterator

from docs_hooks.checks import references
from docs_hooks.checks.check import Check
from docs_hooks.finding import Finding, Result
from docs_hooks.model.link import MARKER, Link
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.resolve.includes import View


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Link | Result]:
    yield from references.links(project, focus, images=False, thorough=thorough)
    for site in (site for site in project.sites if MARKER not in site.info.silenced):
        for page in site.parts.pages_in(focus) if site.info.include_kinds else ():
            for view in site.parts.views_in(page):
                yield from _ranges_past_the_end(project, view)


def _ranges_past_the_end(project: Project, view: View) -> Iterator[Finding]:
    file = view.include.file
    # Only literalinclude objects to a last line that is not there. Others stop at the end.
    kept = 2 if "lines" in view.ref.options else 1
    numbers = [number for span in view.include.ranges for number in span[:kept] if number]
    if not (numbers and view.ref.certain) or project.settings.is_generated(file):
        return
    count = project.files.ask_included(file, _line_count)
    for ref, line in numbers:
        if 0 < count < line:
            message = f"line {line} is past the end of {file}, which ends at line {count}"
            hint = "correct the line numbers, or select the text by a marker"
            yield Finding(view.holder.path, ref.line, ref.column, MARKER, ref.target, message, hint)
            return


def _line_count(text: str) -> int:
    return len(text.splitlines())


CHECK = Check(_run)
