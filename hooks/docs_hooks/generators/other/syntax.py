"""The references that other generators add to Markdown, and those of their other markups."""

import re
from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Dialect, Kind, Positions, Ref, Spelling

# In each pattern, the name of the group says what kind of reference it holds.
_KINDS = {"link": Kind.LINK, "image": Kind.HTML_IMAGE, "file": Kind.LITERAL_INCLUDE}
_FENCE = deferred(
    r"(?ms)^[ \t>]*+(?:[-*] |\d+\. )?(`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+\1[`~]*+[ \t]*+$|\Z)"
)
_SPAN_OR_COMMENT = deferred(
    r"(?s)(?<!`)(`{1,2}+)[^`\n][^\n]{0,500}?\1|<!--(?!\s*+@include).*?(?:-->|\Z)|\{/\*.*?(?:\*/|\Z)"
)
_INDENTED_CODE = deferred(r"(?m)(?<=\n\n)(?:(?: {4}|\t).*+\n?)++")
_CELL_OR_LINE = deferred(r"(?ms)(^ *+```++\{.*?(?:^ *+```|\Z))|[^\n]++")
_IN_CELLS = (r"""(?m)^[^#\n]{0,200}?include_graphics\(\s*+["'](?P<image>[^"'\n]++)""",)
_IN_MARKDOWN = (
    r"""(?<=\s)(?:href|link|to|url|src|img|poster)=\{?["'](?P<link>[^"'\n]++)""",
    r"""(?m)^import [^\n]{0,200}?["'](?P<file>[./~@][^"'\n]*\.\w++)["']""",
    r"""(?m)(?:^<<<|<!--\s*+@include:|\{\{< include|\{% include)[ \t]*+["']?"""
    r"""(?P<file>(?:(?!-->)[^\s"'#{])++)""",
)
_ADOC_COMMENT = deferred(r"(?ms)^(/{4,}+)$.*?(?:^\1$|\Z)|^//[^\n]*+")
_ADOC_CODE = deferred(
    r"(?ms)^(-{4,}+|\.{4,}+|\+{4,}+|```)\w*+$.*?(?:^\1$|\Z)|`[^`\n]*+`|^ +[^\s*.-][^\n]*+"
)
_ADOC_INCLUDE = (r"(?m)^include::(?P<file>[^\[\n]++)\[",)
_IN_ADOC = (
    r"(?<![\w\\])(?:xref|link):(?P<link>[^\s\[]{1,500}+)\[",
    r"<<(?P<link>[^\s,<>#]++(?<=\.adoc))",
    r"(?<![\w\\])image::?(?P<image>[^\s\[:][^\[\n]{0,500}+)\[",
)
_APT_CODE = deferred(r"(?ms)^\+?---.*?(?:^\+?---|\Z)|~~[^\n]*+")
_IN_APT = (r"\{\{\{(?P<link>[^{}\s]++)\}", r"(?m)^\[(?P<image>[^\[\]\s]++)\]")
_XML_COMMENT = deferred(r"(?s)<!--.*?(?:-->|\Z)")
_IN_XML = (r"""\shref=["'](?P<link>[^"'\n]++)""",)
_SCRIPT_COMMENT = deferred(r"(?ms)(?:^|(?<=\s))(?://[^\n]*+|/\*.*?(?:\*/|\Z))")
_IN_SCRIPTS = (r"""\b(?:link(?=: *+./)|slug): *+["'](?P<link>[^"'\n]++)["'] *+[,}\n]""",)


def _without(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: blanked(match[0]), text)


def _found(patterns: tuple[str, ...], text: str) -> Iterator[Ref]:
    for pattern in patterns:
        positions = Positions(text)
        for match in re.finditer(pattern, text):
            group = str(match.lastgroup)
            target, place = match[group], positions.at(match.start(group))
            yield Ref(kind_of(target, _KINDS[group]), target, *place, target, Spelling.NO_SPACES)


def kind_of(target: str, otherwise: Kind = Kind.LINK) -> Kind:
    return Kind.HTML_IMAGE if target.lower().endswith(IMAGE_SUFFIXES) else otherwise


def _prose(text: str) -> str:
    return _without(_SPAN_OR_COMMENT, _without(_FENCE, text))


def _markdown(text: str) -> tuple[str, list[Ref]]:
    return text, list(_found(_IN_MARKDOWN, _without(_INDENTED_CODE, _prose(text))))


def _mdx(text: str) -> tuple[str, list[Ref]]:
    """Markdown goes on inside tags, and no indentation makes it code."""
    text = _prose(text)
    return re.sub(r"(?m)^[ \t](?=[ \t]*+\S)|(?<!\]\()<", "x", text), list(
        _found(_IN_MARKDOWN, text)
    )


def _quarto(text: str) -> tuple[str, list[Ref]]:
    cells = _CELL_OR_LINE.sub(lambda match: match[1] or blanked(match[0]), text)
    return text, [*_markdown(text)[1], *_found(_IN_CELLS, cells)]


def _asciidoc(text: str) -> tuple[str, list[Ref]]:
    """An include is read even in a block of code."""
    text = _without(_ADOC_COMMENT, text)
    refs = [*_found(_ADOC_INCLUDE, text), *_found(_IN_ADOC, _without(_ADOC_CODE, text))]
    return "", refs


def _apt(text: str) -> tuple[str, list[Ref]]:
    return "", list(_found(_IN_APT, _without(_APT_CODE, text)))


def entries_in_xml(text: str) -> Iterator[Ref]:
    return _found(_IN_XML, _without(_XML_COMMENT, text))


def entries_in_script(text: str) -> Iterator[Ref]:
    return _found(_IN_SCRIPTS, _without(_SCRIPT_COMMENT, text))


def _each(suffixes: str, dialect: Dialect) -> dict[str, Dialect]:
    return dict.fromkeys(suffixes.split(), dialect._replace(tags=r"\S"))


DIALECTS = {
    **_each(".md .markdown .md.vm .mdoc", Dialect("markdown", math=False, prepare=_markdown)),
    **_each(".mdx", Dialect("markdown", math=False, prepare=_mdx)),
    **_each(".qmd .Rmd", Dialect("markdown", prepare=_quarto)),
    **_each(".adoc .asciidoc", Dialect("html", prepare=_asciidoc)),
    **_each(".apt .apt.vm", Dialect("html", prepare=_apt)),
}
