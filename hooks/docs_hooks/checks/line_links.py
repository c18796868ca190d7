"""Links that select a file's lines by number, as GitHub's `brew.py#L3-L5` does."""

import re
from collections.abc import Iterator

from docs_hooks.checks import own_urls
from docs_hooks.markup.reference import INNER_KINDS, piece
from docs_hooks.model.link import Link
from docs_hooks.model.statements import Focus, LineNumber, LineRange
from docs_hooks.model.target import FileTarget
from docs_hooks.project import Project

_LINES = r"#L([0-9]{1,9})(?:C[0-9]+)?(?:-L?([0-9]{1,9})(?:C[0-9]+)?)?$"


def line_links(project: Project, focus: Focus = None) -> dict[str, list[tuple[str, LineRange]]]:
    """For each file that such links lead to, the files that hold them, with their ranges."""
    found: dict[str, list[tuple[str, LineRange]]] = {}
    for link in _links(project, focus):
        ref = link.target.ref
        ref = ref._replace(target=ref.raw) if ref.raw and "\n" not in ref.raw else ref
        match = re.search(_LINES, ref.target)
        if match and link.verdict.is_found and isinstance(link.target, FileTarget):
            ends = [
                LineNumber(piece(ref, *match.span(n)), int(match[n])) for n in (1, 2) if match[n]
            ]
            found.setdefault(link.verdict.file, []).append(
                (link.path, LineRange(ends[0], ends[-1]))
            )
    return found


def _links(project: Project, focus: Focus) -> Iterator[Link]:
    yield from own_urls.links(project, focus)
    for site in project.renderers:
        for part in site.parts.in_focus(focus):
            for ref in site.parts.refs(part):
                if "#L" in ref.target and ref.kind not in INNER_KINDS:
                    yield from site.links.resolve(part, ref)
