"""Keeping what other pages show of a file, when a header goes into it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

import pyromark

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.finding import Edit, position_after
from docs_hooks.markup.reference import Kind, Positions, Ref
from docs_hooks.model.statements import Include, LineNumber, LineRange
from docs_hooks.project import Project
from docs_hooks.repair import spelling
from docs_hooks.repair.verify import TEMPLATE_COMMENTS
from docs_hooks.resolve.includes import View
from docs_hooks.resolve.site import Site

# An include that pastes text into Markdown before that is parsed.
_PASTES = deferred(r"\{\{[#<%]|\{[%!]|-++8<-")
# Code that webpack's raw-loader or remark-code-import shows, whichever generator runs them.
_IMPORT = deferred(
    r"""(?m)(?:raw-loader!|^[ \t>]*+[`~]{3}.{0,200}?[ \t]file=["']?)(@site/|<rootDir>/)?"""
    r"""([^\s"'#?]++)(?:#L([0-9]{1,9})(-(?:L([0-9]{1,9}))?)?)?"""
)
# Directives whose body is ordinary text, in which a comment goes unnoticed.
_TAKES_TEXT = deferred(
    r"\.\. +(?:note|warning|tip|hint|important|caution|attention|danger|error|admonition|seealso"
    r"|only|ifconfig|container|topic|sidebar|dropdown|tab|tab-item|group-tab)::"
)
_AS_CODE = "be shown as code; give the include a range, or use --unsafe-fixes to show it"
_PRINTED = "be printed or break the text around it; exclude the file"

# For each file, the other files that link to some of its lines by number, with those ranges.
LineLinks = Mapping[str, Sequence[tuple[str, LineRange]]]


class Views:
    def __init__(self, project: Project, links: LineLinks) -> None:
        self._tree, self._links = project.tree, links
        self._views: dict[str, list[View]] = {}
        for site in project.sites:
            for view in chain(*site.parts.views.values(), self._imports(site)):
                self._views.setdefault(view.include.file, []).append(view)
        self._lines = cache(lambda path: project.tree.peek(path).split("\n"))

    def kept(self, header: Edit, *, may_show_as_code: bool) -> Iterator[Edit]:
        """The edits that renumber ranges. Raises, naming the page, where that is not enough."""
        added = position_after(header.new)[0] - position_after(header.old)[0]
        last = header.line + position_after(header.old)[0] - 1
        below = last + bool(header.old or header.column > 1)  # the first line that moves
        ranges = list(self._links.get(header.path, ()))
        for view in self._views.get(header.path, ()):
            if harm := self._harm(view, header, below, may_show_as_code):
                place = f"{view.holder.path}:{view.ref.line}"
                raise Unreadable(f"is included at {place}, where the header would {harm}")
            ranges += ((view.holder.path, span) for span in view.include.ranges)
        for path, span in ranges if added else ():
            for ref in (end.ref for end in span if end and end.line >= below):
                edits = spelling.replacement(path, ref, str(int(ref.target) + added))
                if not (edits and self._tree.is_editable(path)):
                    raise Unreadable(f"has line numbers at {path}:{ref.line} that must change too")
                yield from edits
            if below == 1 and span.last and (column := self._open_start(path, span)):
                yield Edit(path, span.last.ref.line, column, "", str(1 + added))

    def _imports(self, site: Site) -> Iterator[View]:
        for part in site.parts.in_focus(None):
            text = self._tree.peek(part.path)
            at = Positions(text).at
            for use in _IMPORT.finditer(text) if "raw-loader!" in text or "file=" in text else ():
                ref, *digits = (
                    Ref(Kind.TEXT, use[n], *at(use.start(n)), use[n]) for n in (2, 3, 5) if use[n]
                )
                ends = [LineNumber(it, int(it.target)) for it in digits]
                ranges = [LineRange(ends[0], None if use[4] == "-" else ends[-1])] if ends else []
                path = paths.join(paths.folder_of(site.config if use[1] else part.path), use[2])
                yield View(part, ref, Include(self._tree.resolve(path or "") or "", None, ranges))

    def _open_start(self, path: str, span: LineRange) -> int | None:
        """The column at which a range such as `-5` or `::5` can be given a first line."""
        if span.first or not span.last:
            return None
        ref = span.last.ref
        above = self._lines(path)[ref.line - 1][: ref.column - 1]
        return ref.column - 1 if above.endswith(("-", "::", ",:")) else None

    def _harm(self, view: View, header: Edit, below: int, may_show_as_code: bool) -> str | None:
        include = view.include
        if marker := next((m for m in include.markers if m in header.new and not header.old), None):
            return f"be taken for the marker '{marker}'; choose a longer one"
        is_dropped = header.new.startswith(TEMPLATE_COMMENTS)
        if header.old or is_dropped or not self._takes_header(view, header, below):
            return None
        *above, own = self._lines(view.holder.path)[: view.ref.line]
        pastes = [*_PASTES.finditer(own, 0, view.ref.column + 3)][-1:]
        if not include.part or (pastes and _rendered([*above, "?"]).endswith("?</code></pre>")):
            return None if may_show_as_code else _AS_CODE
        if include.part.dialect.syntax == "rst":
            is_unseen = header.new.lstrip().startswith("..") and _is_rst_text([*above, own])
        elif pastes:  # a comment of several paragraphs is one only at the left margin
            lines = self._lines(header.path)
            is_unseen = not pastes[0].start() and _renders_alike(above, lines, header)
        else:  # the file is parsed on its own
            is_unseen = header.new.lstrip().startswith(("<!--", "{/*", "---")) or header.line > 1
        return None if is_unseen else _PRINTED

    def _takes_header(self, view: View, header: Edit, below: int) -> bool:
        include, options, path = view.include, view.ref.options, view.holder.path
        ends = {value for name, value in options.items() if name.startswith("end")}
        above = "\n".join(self._lines(header.path)[: below - 1])
        if "pyobject" in options or any(m not in ends and m not in above for m in include.markers):
            return False
        for span in include.ranges:
            is_open = not span.first and (below > 1 or not self._open_start(path, span))
            starts_above = span.first.line < below if span.first else is_open
            if starts_above and (span.last is None or span.last.line >= below):
                return True
        return not include.ranges


def _is_rst_text(lines: list[str]) -> bool:
    """False if the last is in a directive such as `list-table`, whose body takes no comment."""
    margins = [(len(line) - len(line.lstrip()), line.lstrip()) for line in lines if line.strip()]
    parent = next((text for width, text in reversed(margins) if width < margins[-1][0]), "")
    return not re.match(r"\.\. +[\w:-]+::", parent) or bool(_TAKES_TEXT.match(parent))


def _renders_alike(above: list[str], lines: list[str], header: Edit) -> bool:
    top, rest = lines[: header.line - 1], lines[header.line - 1 :]
    stamped = [*top, header.new + "\n".join(rest)]
    return _rendered([*above, *lines]) == _rendered([*above, *stamped])


def _rendered(lines: list[str]) -> str:
    """As HTML without comments and blanks."""
    html = pyromark.html(well_formed("\n".join(lines)), options=pyromark.Options.ENABLE_TABLES)
    return "".join(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", html).split())
