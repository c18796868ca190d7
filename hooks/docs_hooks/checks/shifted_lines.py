"""lines-shifted: a range of line numbers that selects other lines than it did before a change."""

import re
from collections.abc import Collection, Iterator

from docs_hooks.base import paths
from docs_hooks.base.text import unquoted
from docs_hooks.checks.earlier import Earlier
from docs_hooks.facts.probe import Probe
from docs_hooks.finding import Finding
from docs_hooks.model.statements import LineRange
from docs_hooks.project import Project
from docs_hooks.resolve.ownership import is_history

_RENDERED = (".md", ".markdown", ".mdx", ".rst", ".ipynb")  # GitHub shows no lines of these
_Numbers = tuple[int | None, int | None]


def _files_linked_by_line(text: str) -> list[str]:
    ends = (link.start() for link in re.finditer(r"#L[0-9]", text))
    names = (re.split(r"""[\s/(<"']""", text[max(end - 300, 0) : end])[-1] for end in ends)
    return sorted({unquoted(name.partition("?")[0]) for name in names})


_LINKED_BY_LINE = Probe(_files_linked_by_line, bool)


def findings(now: Project, earlier: Earlier) -> Iterator[Finding]:
    differences = earlier.parent.differences
    edited = [
        p
        for p in differences
        if p in now.tree.entries and differences.get(earlier.parent.old_path(p))
    ]
    ranges = _ranges(now, edited)
    if not ranges:
        return
    from docs_hooks.code.line_ranges import LineMap

    files = {file: earlier.parent.old_path(file) for _, file in ranges}
    old_ranges = _ranges(earlier.project, files.values())
    old_text = earlier.parent.changed.peek
    maps = {new: LineMap(old_text(old), now.tree.peek(new)) for new, old in files.items()}
    for (path, file), spans in ranges.items():
        olds = list(map(_numbers, old_ranges.get((earlier.parent.old_path(path), files[file]), ())))
        moves = {old: maps[file].span(*old) for old in olds}
        news = list(map(_numbers, spans))
        # A range that has been renumbered may now read as another one did.
        if len(news) != len(olds):
            kept = {old for old in olds if old not in moves.values() and moves[old] not in news}
            olds = [new if new in kept else (None, None) for new in news]
        for span, new, old in zip(spans, news, olds, strict=True):
            if new == old and moves[old] != old:
                yield _finding(now, path, file, span, moves[old])


def _ranges(project: Project, files: Collection[str]) -> dict[tuple[str, str], list[LineRange]]:
    """By the file that holds them and the one that they select from, in the order of the text."""
    found = [
        (view.holder.path, file, span)
        for site in project.sites
        for file in files
        for view in site.parts.views.get(file, ())
        for span in view.include.ranges
        if view.ref.certain
    ]
    found += _in_links(project, {file for file in files if not file.endswith(_RENDERED)})
    ranges: dict[tuple[str, str], dict[tuple[int, int], LineRange]] = {}
    for path, file, span in found:
        if end := span.first or span.last:
            ranges.setdefault((path, file), {})[end.ref.line, end.ref.column] = span
    return {key: [spans[place] for place in sorted(spans)] for key, spans in ranges.items()}


def _in_links(project: Project, files: set[str]) -> Iterator[tuple[str, str, LineRange]]:
    names = set(map(paths.name_of, files))
    sites = project.renderers if names else []
    pages = (page for site in sites for page in (*site.pages.all, *site.parts.fragments))
    holders = (page for page in pages if names.intersection(project.ask(_LINKED_BY_LINE, page)))
    if focus := frozenset(page for page in holders if not is_history(page)):
        from docs_hooks.checks.line_links import line_links

        links = line_links(project, focus)
        yield from ((path, file, span) for file in files for path, span in links.get(file, ()))


def _numbers(span: LineRange) -> _Numbers:
    return span.first.line if span.first else None, span.last.line if span.last else None


def _finding(now: Project, path: str, file: str, span: LineRange, new: _Numbers | None) -> Finding:
    from docs_hooks.repair import spelling

    ref, old = next(filter(None, span)).ref, _in_words(_numbers(span))
    message = f"this change moved {old} of {file}"
    hint = "an end of the range was removed; correct the numbers, or select the text by a marker"
    finding = Finding(path, ref.line, ref.column, "lines-shifted", file, message, hint)
    if new is None:
        return finding
    # The digits need not be the line's number: `:start-line:` counts from 0.
    changes = [
        spelling.replacement(path, end.ref, str(int(end.ref.target) + line - end.line))
        for end, line in zip(span, new, strict=True)
        if end and line and line != end.line
    ]
    edits = list(dict.fromkeys(edit for change in changes for edit in change))
    can_fix = all(changes) and now.tree.is_editable(path)
    hint = f"the same text is now at {_in_words(new)}"
    return finding._replace(hint=hint, fix=(lambda: edits) if can_fix else None)


def _in_words(numbers: _Numbers) -> str:
    first, last = numbers
    return f"line {first}" if first == last else f"lines {first or 1} to {last or 'the end'}"
