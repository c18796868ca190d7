"""The references that other generators add to Markdown, and those of their other markups."""

import re

from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.reference import Dialect, Kind, Positions, Ref, Spelling

_KINDS = {"link": Kind.LINK, "image": Kind.HTML_IMAGE, "file": Kind.LITERAL_INCLUDE}

# A markup is a list of patterns, which are tried in order. One with a group from `_KINDS` finds
# references of that kind. Any other hides what it matches, which is code or a comment.
_CODE = (
    r"(?ms)^[ \t>]*+(?:[-*] |\d+\. )?(`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t>]*+\1[`~]*+[ \t]*+$|\Z)",
    r"(?s)(?<!`)(`{1,2}+)[^`\n][^\n]{0,500}?\1|<!--(?!\s*+@include).*?(?:-->|\Z)|\{/\*.*?(?:\*/|\Z)",
)
_COMPONENTS = (
    r"""(?<=\s)(?:href|link|to|url|src|img|poster)=\{?["'](?P<link>[^"'\n]++)""",
    r"""(?m)^import [^\n]{0,200}?["'](?P<file>[./~@][^"'\n]*\.\w++)["']""",
    r"""(?m)(?:^<<<|<!--\s*+@include:|\{\{< include|\{% include)[ \t]*+["']?"""
    r"""(?P<file>(?:(?!-->)[^\s"'#{])++)""",
)
_MARKDOWN = (*_CODE, r"(?m)(?<=\n\n)(?:(?: {4}|\t).*+\n?)++", *_COMPONENTS)
_CELL = r"(?ms)(^ *+```++\{.*?(?:^ *+```|\Z))|[^\n]++"
_IN_CELLS = (r"""(?m)^[^#\n]{0,200}?include_graphics\(\s*+["'](?P<image>[^"'\n]++)""",)
_ASCIIDOC = (
    r"(?ms)^(/{4,}+)$.*?(?:^\1$|\Z)|^//[^\n]*+",
    r"(?m)^include::(?P<file>[^\[\n]++)\[",  # even in a block of code
    r"(?ms)^(-{4,}+|\.{4,}+|\+{4,}+|```)\w*+$.*?(?:^\1$|\Z)|`[^`\n]*+`|^ +[^\s*.-][^\n]*+",
    r"(?<![\w\\])(?:xref|link):(?P<link>[^\s\[]{1,500}+)\[",
    r"<<(?P<link>[^\s,<>#]++(?<=\.adoc))",
    r"(?<![\w\\])image::?(?P<image>[^\s\[:][^\[\n]{0,500}+)\[",
)
_APT = (
    r"(?ms)^\+?---.*?(?:^\+?---|\Z)|~~[^\n]*+",
    r"\{\{\{(?P<link>[^{}\s]++)\}",
    r"(?m)^\[(?P<image>[^\[\]\s]++)\]",
)
XML = (r"(?s)<!--.*?(?:-->|\Z)", r"""\shref=["'](?P<link>[^"'\n]++)""")
SCRIPT = (
    r"(?ms)(?:^|(?<=\s))(?://[^\n]*+|/\*.*?(?:\*/|\Z))",
    r"""\b(?:link|slug): *+["'](?P<link>[^"'\n]++)["'] *+[,}\n]""",
)


def kind_of(target: str, otherwise: Kind = Kind.LINK) -> Kind:
    return Kind.HTML_IMAGE if target.lower().endswith(IMAGE_SUFFIXES) else otherwise


def scan(markup: tuple[str, ...], text: str) -> tuple[str, list[Ref]]:
    """The text without its code and comments, and the references."""
    refs = []
    for pattern in map(re.compile, markup):
        if not pattern.groupindex:
            text = pattern.sub(lambda match: blanked(match[0]), text)
        for group in pattern.groupindex:
            positions = Positions(text)
            for match in pattern.finditer(text):
                target, place = match[group], positions.at(match.start(group))
                kind = kind_of(target, _KINDS[group])
                refs.append(Ref(kind, target, *place, target, Spelling.NO_SPACES))
    return text, refs


def _markdown(text: str) -> tuple[str, list[Ref]]:
    return text, scan(_MARKDOWN, text)[1]


def _mdx(text: str) -> tuple[str, list[Ref]]:
    """Markdown goes on inside tags, and no indentation makes it code."""
    prose, refs = scan((*_CODE, *_COMPONENTS), text)
    return re.sub(r"(?m)^[ \t](?=[ \t]*+\S)|(?<!\]\()<", "x", prose), refs


def _quarto(text: str) -> tuple[str, list[Ref]]:
    cells = re.sub(_CELL, lambda match: match[1] or blanked(match[0]), text)
    return text, scan(_MARKDOWN, text)[1] + scan(_IN_CELLS, cells)[1]


def _asciidoc(text: str) -> tuple[str, list[Ref]]:
    return "", scan(_ASCIIDOC, text)[1]


def _apt(text: str) -> tuple[str, list[Ref]]:
    return "", scan(_APT, text)[1]


DIALECTS = {
    suffix: Dialect("markdown", math=prepare is _quarto, prepare=prepare, tags=r"\S")
    for prepare, suffixes in (
        (_markdown, (".md", ".markdown", ".md.vm", ".mdoc")),
        (_mdx, (".mdx",)),
        (_quarto, (".qmd", ".Rmd")),
        (_asciidoc, (".adoc", ".asciidoc")),
        (_apt, (".apt", ".apt.vm")),
    )
    for suffix in suffixes
}
