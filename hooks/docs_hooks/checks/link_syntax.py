"""link-syntax: link markup renders as a link."""

from collections.abc import Iterator, Mapping
from functools import cache

from docs_hooks.checks.check import Check
from docs_hooks.comparison import Comparison
from docs_hooks.finding import Edit, Finding, Result
from docs_hooks.markup.malformed import Form
from docs_hooks.markup.reference import SLIPS, Kind, Ref
from docs_hooks.project import Project
from docs_hooks.sites.pages import Focus, Part
from docs_hooks.sites.site import Site

_QUOTED = 120  # characters of a slip, in a message
_MARKDOWN = (".md", ".markdown", ".mdx")


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    for site in project.renderers:
        for part in site.parts.in_focus(focus):
            slips = [
                r for r in site.parts.refs(part) if r.kind is Kind.MALFORMED_LINK and r.certain
            ]
            # Markdown that a page includes as reStructuredText is right where it is written.
            if slips and not (part.dialect.syntax == "rst" and part.path.endswith(_MARKDOWN)):
                yield from _findings(project, site, part, slips)
        yield from site.parts.unreadable.values()


def _findings(project: Project, site: Site, part: Part, slips: list[Ref]) -> Iterator[Finding]:
    from docs_hooks.checks.link_surroundings import PageSurroundings

    page = PageSurroundings(project, site, part)
    taken = set()
    for slip in slips:
        form = _forms()[slip.options["syntax"], slip.options["form"]]
        place = slip.line, slip.column
        if place not in taken and (form.guard is None or form.guard(page, slip.options["name"])):
            taken.add(place)
            edits = _edits(part.path, slip) if page.is_editable else []
            yield _finding(part.path, slip, form, edits)


@cache
def _forms() -> Mapping[tuple[str, str], Form]:
    from docs_hooks.markup.markdown.malformed_links import FORMS as MARKDOWN
    from docs_hooks.markup.rst.malformed_links import FORMS as RST

    tables = {"markdown": MARKDOWN, "rst": RST}
    return {(syntax, form.name): form for syntax, forms in tables.items() for form in forms}


def _finding(path: str, slip: Ref, form: Form, edits: list[Edit]) -> Finding:
    advice = form.repair
    if not isinstance(advice, str):
        advice = f"write {_shortened(slip.options['repaired'])}"
    message = f"{_shortened(slip.target)} {form.shown}"
    fix = (lambda: edits) if edits else None
    return Finding(path, slip.line, slip.column, form.rule, slip.target, message, advice, fix)


def _shortened(text: str) -> str:
    half = _QUOTED // 2
    return f"'{text}'" if len(text) <= _QUOTED else f"'{text[:half]}...{text[-half:]}'"


def _edits(path: str, slip: Ref) -> list[Edit]:
    """None if one would join lines, or change the width of a table's cell or of a title."""
    parts = slip.entries
    if not all(part.raw and "\n" not in part.raw for part in parts):
        return []
    if any(part.edge and len(part.raw) != len(part.target) for part in parts):
        return []
    return [Edit(path, part.line, part.column, part.raw, part.target) for part in parts]


CHECK = Check(_run)
