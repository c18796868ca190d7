"""link-syntax: link markup renders as a link."""

from collections.abc import Iterator, Mapping
from functools import cache

from docs_hooks.checks.check import Check
from docs_hooks.facts.part import Part
from docs_hooks.finding import Edit, Finding, Result
from docs_hooks.markup.malformed import Form
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.resolve.site import Site

_QUOTED = 120  # characters of a link, in a message
_MARKDOWN = (".md", ".markdown", ".mdx")


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    yield from project.problems()
    for site in project.renderers:
        for part in site.parts.in_focus(focus):
            refs = site.parts.refs(part)
            links = [ref for ref in refs if ref.kind is Kind.MALFORMED_LINK and ref.certain]
            # Markdown that a page includes as reStructuredText is right where it is written.
            if links and not (part.dialect.syntax == "rst" and part.path.endswith(_MARKDOWN)):
                yield from _findings(project, site, part, links)
        yield from site.parts.unreadable.values()


def _findings(project: Project, site: Site, part: Part, links: list[Ref]) -> Iterator[Finding]:
    from docs_hooks.checks.link_surroundings import PageSurroundings

    page = PageSurroundings(project, site, part)
    taken = set()
    for link in links:
        form = _forms()[link.options["syntax"], link.options["form"]]
        place = link.line, link.column
        if place not in taken and (form.guard is None or form.guard(page, link.options["name"])):
            taken.add(place)
            edits = _edits(part.path, link) if page.is_editable else []
            yield _finding(part.path, link, form, edits)


@cache
def _forms() -> Mapping[tuple[str, str], Form]:
    from docs_hooks.markup.markdown.malformed_links import FORMS as MARKDOWN
    from docs_hooks.markup.rst.malformed_links import FORMS as RST

    tables = {"markdown": MARKDOWN, "rst": RST}
    return {(syntax, form.name): form for syntax, forms in tables.items() for form in forms}


def _finding(path: str, link: Ref, form: Form, edits: list[Edit]) -> Finding:
    advice = form.repair
    if not isinstance(advice, str):
        advice = f"write {_shortened(link.options['repaired'])}"
    message = f"{_shortened(link.target)} {form.shown}"
    fix = (lambda: edits) if edits else None
    return Finding(path, link.line, link.column, form.rule, link.target, message, advice, fix)


def _shortened(text: str) -> str:
    half = _QUOTED // 2
    return f"'{text}'" if len(text) <= _QUOTED else f"'{text[:half]}...{text[-half:]}'"


def _edits(path: str, link: Ref) -> list[Edit]:
    """None if one would join lines, or change the width of a table's cell or of a title."""
    parts = link.entries
    if not all(part.raw and "\n" not in part.raw for part in parts):
        return []
    if any(part.edge and len(part.raw) != len(part.target) for part in parts):
        return []
    return [Edit(path, part.line, part.column, part.raw, part.target) for part in parts]


CHECK = Check(_run)
