"""Adding an entry to a toctree, and dropping one."""

import re
from collections.abc import Iterable

from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.generators.sphinx.pages import SphinxPages
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.lines import Lines, OpenLines
from docs_hooks.model.link import Link
from docs_hooks.model.nav_edits import NavEditor, Slot
from docs_hooks.model.target import FileTarget

_TITLES = {
    "rst": r"(?m)^\S.*\n([!-/:-@\[-`{-~])\1*+ *+$|^\.\. include::",
    "markdown": r"(?m)^#{1,6} |^\S.*\n[=-]++ *+$|^[`:]{3,}+\{include\}",
    "notebook": r'"#{1,6} |\\n#{1,6} ',
}
_MARGIN = deferred(r"[ \t>]*+")


class ToctreeEditor(NavEditor):
    def __init__(self, pages: SphinxPages, open_lines: OpenLines) -> None:
        super().__init__(open_lines)
        self._pages, self._parts = pages, pages.site.parts

    def slot(self, page: str, parent: Lines, entries: Iterable[Link]) -> Slot | None:
        text, dialect = self._open(page).text, self._pages.dialect(page)
        # Sphinx warns of a listed page that has no title.
        has_title = dialect and re.search(_TITLES[dialect.syntax], text[len(block_of(text)) :])
        readers = list(self._parts.pages_in(frozenset([parent.path])))
        if self._pages.external_toc or not has_title or len(readers) != 1:
            return None
        for entry in entries:
            target, margin = entry.target, _margin(parent, entry.target.ref)
            if margin is not None and isinstance(target, FileTarget):
                return Slot(target, target.ref.line, "\n" + margin)
        return self._first_slot(parent, readers[0])

    def _first_slot(self, parent: Lines, reader: str) -> Slot | None:
        """In a toctree that names no page yet, or else in a new one at the page's end."""
        part = next((r for r in self._parts.of(reader) if r.path == parent.path), None)
        is_rst = part and part.dialect.syntax == "rst"
        if part is None or part.dialect.syntax == "notebook" or not (is_rst or part.dialect.myst):
            return None
        like = self._pages.document_target(Ref(Kind.TEXT, "", 1, 1), reader, "")
        refs = self._parts.summary(part)
        for toctree in (ref for ref in refs if ref.kind is Kind.TOCTREE and ref.certain):
            if toctree.entries and (margin := _margin(parent, toctree.entries[-1])) is not None:
                return Slot(like, toctree.entries[-1].line, "\n" + margin)
            if not toctree.entries and (slot := _in_empty_toctree(parent, toctree.line, like)):
                return slot
        if reader != parent.path:
            return None
        last = max((n for n in range(1, len(parent) + 1) if parent[n].strip()), default=1)
        if is_rst:
            return Slot(like, last, "\n   ", opening="\n\n.. toctree::\n")
        return Slot(like, last, "\n", opening="\n\n```{toctree}", closing="\n```")

    def drop(self, file: Lines, entries: Iterable[Ref]) -> dict[int, list[Edit]]:
        alone = (ref.line for ref in entries if _margin(file, ref) is not None)
        return {line: [file.dropped(line)] for line in alone}


def _margin(file: Lines, entry: Ref) -> str | None:
    """What precedes an entry that has its line to itself, which one in a table does not."""
    line, title = file[entry.line].rstrip(), entry.options.get("title")
    written = f"{title}<{entry.target}>" if title else entry.target
    margin = line.removesuffix(written)
    return margin if margin != line and _MARGIN.fullmatch(margin) and not entry.edge else None


def _in_empty_toctree(parent: Lines, start: int, like: FileTarget) -> Slot | None:
    margin = parent[start][: parent.indent(start)]
    if parent[start].strip() == ".. toctree::":
        last = parent.block_end(start)
        inner = parent[last][: parent.indent(last)] if last > start else margin + "   "
        return Slot(like, last, "\n" + inner, opening="\n")
    if fence := re.fullmatch(r"([`~:]{3,}+)\{toctree\}", parent[start].strip()):
        ends = (n for n in range(start + 1, len(parent) + 1) if parent[n].strip() == fence[1])
        if end := next(ends, 0):
            is_below_options = end > start + 1 and parent[end - 1].strip() != ""
            return Slot(like, end - 1, "\n" + margin, opening="\n" * is_below_options)
    return None
