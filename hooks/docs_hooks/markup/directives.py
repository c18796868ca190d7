"""What directives and roles refer to, whether written in reStructuredText or in MyST."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from docs_hooks.markup import code_names, html
from docs_hooks.markup.reference import RAW_HTML, TITLED_LABEL, UNTITLED, Kind, Ref, Spelling, piece


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


ADMONITIONS = _names("attention caution danger error hint important note tip warning seealso todo")
QUOTES = _names("epigraph highlights pull-quote")
_OTHERS_WITHOUT_ARGUMENT = _names(
    "toctree nbgallery autosummary compound glossary hlist acks header footer parsed-literal "
    "line-block replace tabs tab-set meta"
)
# Their text may start on the directive's own line.
WITHOUT_ARGUMENT = ADMONITIONS | QUOTES | _OTHERS_WITHOUT_ARGUMENT
# Their argument is text that may hold roles.
TITLED = _names(
    "admonition topic sidebar rubric table list-table csv-table centered contents versionadded "
    "versionchanged versionremoved deprecated version-added version-changed version-removed "
    "version-deprecated card grid-item-card dropdown tab-item"
)
# Their `:caption:` may.
CAPTIONED = _names("code-block sourcecode literalinclude")
ROLES_ONLY = _names("parsed-literal line-block")
# Their body is not markup.
VERBATIM = _names(
    "code code-block sourcecode code-cell raw math literalinclude include image toctree nbgallery "
    "autosummary meta index productionlist highlight graphviz graph digraph inheritance-diagram "
    "doctest testcode testoutput testsetup testcleanup ipython plot mermaid uml tikz jinja "
    "jupyter-execute prompt code-tab unicode date role"
)
# They put nothing on the page, so `:orphan:` may follow them.
INVISIBLE = _names(
    "meta index raw role default-role default-domain title sectnum section-numbering header footer "
    "currentmodule py:currentmodule module py:module program rst-class cssclass target-notes "
    "sectionauthor moduleauthor codeauthor testsetup testcleanup"
)
_OBJECTS = _names(
    "function class method classmethod staticmethod attribute property data exception decorator "
    "decoratormethod type describe object option cmdoption envvar confval"
)
_OTHERS = _names("figure figure-md container only ifconfig tabularcolumns todolist grid grid-item")
KNOWN = WITHOUT_ARGUMENT | TITLED | VERBATIM | INVISIBLE | _OBJECTS | _OTHERS
_FAMILIES = ("auto", "py:", "c:", "cpp:", "js:", "rst:", "std:")
_SHOWS_SOURCE = (
    "code", "example", "demo", "snippet", "source", "console", "script", "plot", "literal",
    "exec", "diag", "shell", "terminal", "output", "template", "syntax", "comment",
)  # fmt: skip

_MARKERS = ("pyobject", "start-at", "start-after", "end-at", "end-before")
_RANGES = ("lines", "start-line", "end-line")
# Without a caption, they give a label no title.
WITHOUT_TITLE = ADMONITIONS | _names("image figure code code-block literalinclude")


class Body(Enum):
    LIVE = auto()
    UNSURE = auto()
    INERT = auto()


def is_known(name: str) -> bool:
    return name in KNOWN or name.startswith(_FAMILIES)


def body_of(name: str, *, extended: bool) -> Body:
    if is_known(name):
        return Body.INERT if name in VERBATIM else Body.LIVE
    if not extended or "toctree" in name:
        return Body.INERT
    return Body.UNSURE if any(word in name for word in _SHOWS_SOURCE) else Body.LIVE


class Directive(NamedTuple):
    name: str
    line: int
    column: int
    syntax: str
    argument: Ref | None
    options: dict[str, Ref]
    content: Callable[[], list[Ref]]  # its non-blank lines
    lines_of: Callable[[str], list[Ref]]  # those of an option, or with "" of the argument

    @property
    def values(self) -> dict[str, str]:
        return {name: option.target for name, option in self.options.items()}

    def whole(self, kind: Kind, target: str = "", entries: list[Ref] | None = None) -> Ref:
        return Ref(kind, target, self.line, self.column, options=self.values, entries=entries or ())


def _path(text: Ref, kind: Kind) -> Ref:
    return text._replace(kind=kind, target="".join(map(str.strip, text.target.split("\n"))))


def uri(written: str) -> str:
    """reStructuredText drops blanks and backslashes from an address; `\\ ` is a space."""
    parts = ["".join(part.split()) for part in re.split(r"\\[ \n]", written)]
    return " ".join(re.sub(r"\\(.?)", r"\1", part) if "\\" in part else part for part in parts)


def _image(text: Ref) -> Ref:
    return text._replace(kind=Kind.IMAGE, target=uri(text.target), spelling=Spelling.BACKSLASH)


def _entry(line: Ref) -> Ref:
    opening = line.target.rfind("<")
    if opening > 0 and line.target.endswith(">"):
        return piece(line, opening + 1, -1)._replace(options={"title": line.target[:opening]})
    return line


def _toctree(directive: Directive) -> Iterator[Ref]:
    yield directive.whole(Kind.TOCTREE, entries=[_entry(line) for line in directive.content()])


def _custom_toctree(directive: Directive) -> Iterator[Ref]:
    """An extension's own toctree, whose entries may carry a condition such as `:internal:`."""
    lines = [*filter(None, [directive.argument]), *directive.content()]
    names = (line._replace(target=line.target.rpartition(":")[2].strip()) for line in lines)
    entries = [_entry(name._replace(raw="")) for name in names]
    yield directive.whole(Kind.TOCTREE, entries=entries)._replace(
        certain=False, options={"glob": ""}
    )


def _autosummary(directive: Directive) -> Iterator[Ref]:
    if "toctree" in directive.options:
        names = [
            line._replace(target=line.target.split()[0].lstrip("~")) for line in directive.content()
        ]
        yield directive.whole(Kind.AUTOSUMMARY, entries=names)


def _module(directive: Directive) -> Iterator[Ref]:
    if directive.argument:
        yield directive.argument._replace(kind=Kind.MODULE)


def _autodoc(directive: Directive) -> Iterator[Ref]:
    if directive.name == "automodule":
        yield from _module(directive)
    if directive.argument and (name := re.match(r"[^\s(\[]+", directive.argument.target)):
        options = directive.values | {"directive": directive.name}
        yield piece(directive.argument, *name.span())._replace(kind=Kind.AUTODOC, options=options)


def _picture(directive: Directive) -> Iterator[Ref]:
    if directive.argument:
        yield _image(directive.argument)


def _include(directive: Directive) -> Iterator[Ref]:
    if directive.argument and not re.fullmatch("<.*>", directive.argument.target):
        options = directive.values
        parser = options.get("parser", "markdown" if directive.name == "mdinclude" else "")
        if parser:
            is_markdown = re.search("myst|mark", parser, re.IGNORECASE)
            is_rst = re.search("rst|restructured", parser, re.IGNORECASE)
            options["syntax"] = "markdown" if is_markdown else "rst" if is_rst else ""
        elif "literal" not in options and "code" not in options:
            options["syntax"] = directive.syntax
        include = _path(directive.argument, Kind.INCLUDE)
        yield include._replace(options=options, entries=_markers(directive))


def _literal_include(directive: Directive) -> Iterator[Ref]:
    old = directive.options.get("diff")
    if old and old.target:
        yield _path(old, Kind.LITERAL_INCLUDE)
    if directive.argument and directive.argument.target:
        include = _path(directive.argument, Kind.LITERAL_INCLUDE)
        yield include._replace(options=directive.values, entries=() if old else _markers(directive))


def _markers(directive: Directive) -> tuple[Ref, ...]:
    """The options that select a part of the file by its text, in order, and then by its lines."""
    given = ((name, directive.options.get(name)) for name in _MARKERS + _RANGES)
    return tuple(
        ref._replace(options={"option": name}) for name, ref in given if ref and ref.target
    )


def _file_option(directive: Directive) -> Iterator[Ref]:
    if "file" in directive.options:
        kind = Kind.RAW_FILE if directive.name == "raw" else Kind.TABLE_FILE
        yield _path(directive.options["file"], kind)


def _raw(directive: Directive) -> Iterator[Ref]:
    yield from _file_option(directive)
    if directive.argument and "html" in directive.argument.target.lower().split():
        lines = directive.content()
        starts = list(accumulate((len(line.target) + 1 for line in lines), initial=0))
        text = "\n".join(line.target for line in lines)
        for kind, start, end in html.addresses(text, 0, len(text)):
            index = bisect_right(starts, start) - 1
            address = piece(lines[index], start - starts[index], end - starts[index])
            yield address._replace(kind=kind, spelling=Spelling.URL, options=RAW_HTML)
        for line in lines:
            ids = html.ID.finditer(line.target)
            yield from (line._replace(kind=Kind.ANCHOR, target=i[i.lastindex or 1]) for i in ids)


def _card(directive: Directive) -> Iterator[Ref]:
    link = directive.options.get("link")
    link_type = directive.values.get("link-type", "url")
    if link and link.target and link_type == "doc":
        yield _path(link, Kind.DOC)
    elif link and link.target and link_type in ("ref", "any"):
        yield link._replace(kind=Kind.LABEL_USE, options={"role": link_type})
    elif link and link.target and link_type == "url":
        yield _path(link, Kind.CARD)._replace(spelling=Spelling.URL)
    for name in ("img-top", "img-bottom", "img-background"):
        if name in directive.options:
            yield _image(directive.options[name])


_READERS: dict[str, Callable[[Directive], Iterator[Ref]]] = {
    "include": _include,
    "mdinclude": _include,
    "toctree": _toctree,
    "nbgallery": _toctree,
    "autosummary": _autosummary,
    **dict.fromkeys(code_names.AUTODOC, _autodoc),
    "image": _picture,
    "figure": _picture,
    "literalinclude": _literal_include,
    "csv-table": _file_option,
    "raw": _raw,
    "card": _card,
    "grid-item-card": _card,
}
MODULE_SETTERS = ("currentmodule", "module", "automodule", "py:currentmodule", "py:module")


def names_files(name: str) -> bool:
    return name in _READERS or "toctree" in name


def references(directive: Directive) -> Iterator[Ref]:
    if directive.name in _READERS:
        return _READERS[directive.name](directive)
    if directive.name in MODULE_SETTERS:
        return _module(directive)
    return _custom_toctree(directive) if "toctree" in directive.name else iter(())


def names(directive: Directive) -> list[Ref]:
    """The labels, terms and objects that a directive defines or renders."""
    terms = _terms(directive) if directive.name == "glossary" else ()
    return [*_labels(directive), *terms, *code_names.in_directive(directive)]


def _labels(directive: Directive) -> Iterator[Ref]:
    name, options = directive.name, directive.options
    own = directive.argument if name == "figure-md" else None
    has_title = "caption" in options or name in ("rubric", "figure-md")
    has_title |= name.endswith("table") and directive.argument is not None
    for label in (own, options.get("name"), options.get("figname")):
        if label and label.target:
            is_titled = has_title or (name == "figure" and directive.content())
            is_sure = name in KNOWN and name not in INVISIBLE and name not in _OBJECTS
            marks = TITLED_LABEL if is_titled else UNTITLED if name in WITHOUT_TITLE else {}
            yield label._replace(kind=Kind.LABEL, certain=is_sure, options=marks)


def _terms(glossary: Directive) -> Iterator[Ref]:
    for line in glossary.content():
        if not line.target.startswith((" ", "\t", ".. ", ": ")):
            yield term(piece(line, 0, len(line.target.partition(" : ")[0].rstrip())))


def term(written: Ref) -> Ref:
    """It is `computed` if it has more markup than that of code and emphasis."""
    shown = re.sub(r"(``|`|\*\*|\*)(?=\S)([^`*]++)\1", r"\2", written.target)
    is_plain = not re.search(r"[|\\{\[<]|[:}]`|`_", written.target)
    return written._replace(
        kind=Kind.TERM, target=shown, options={} if is_plain else {"computed": ""}
    )


def makes_anchors(name: str) -> bool:
    """Whether the directive may put ids on the page that its text does not spell."""
    return name not in KNOWN or name in _OBJECTS or name in _WITH_IDS


_WITH_IDS = _names("glossary module py:module productionlist autosummary jinja")
_ROLES = {"doc": Kind.DOC, "download": Kind.DOWNLOAD, "term": Kind.TERM_USE}
_ROLES |= dict.fromkeys(("ref", "numref", "any"), Kind.LABEL_USE)
_ROLES |= {f"std:{name}": kind for name, kind in _ROLES.items()}
_ROLES |= {domain + name: Kind.OBJECT for name in code_names.ROLES for domain in ("", "py:")}


def in_role(role: str, content: str, place: Callable[[int, str], Ref]) -> Ref | None:
    """What a role refers to. `place` reads the text at an offset into the content."""
    role = role.lower()
    if role == "file" and code_names.PATH.fullmatch(content):
        return place(0, content).of_kind(Kind.PATH)
    kind, role = _ROLES.get(role), role.rpartition(":")[2]
    if kind is None or content.startswith("!"):
        return None
    opening = re.search(r"<(?<=[^\\]<)", content) if content.endswith(">") else None
    target = place(opening.end(), content[opening.end() : -1]) if opening else place(0, content)
    if kind is Kind.OBJECT:
        return code_names.in_role(target, role)
    options = {"role": role} if opening else {"role": role, **UNTITLED}
    return target.of_kind(kind, options if kind is Kind.LABEL_USE else {})
