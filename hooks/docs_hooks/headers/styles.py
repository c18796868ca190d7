"""Comment styles: how a header is recognised and written in each, and what must stay above it."""

from typing import NamedTuple


class Style(NamedTuple):
    # The comments that a header may be in, as a pattern.
    comments: bytes
    # How to write one: a type in licenseheaders' table, or our own start, line prefix and end.
    written: str | tuple[str | None, str, str | None]
    suffix: str = ""  # for comments that must close on each line
    # What must stay above the header, besides a shebang, as a pattern.
    first: bytes = b""
    front_matter: bool = False
    marks_blank_lines: bool = True


_LINE = rb"[^\r\n]*+(?:\r\n?|\n|\Z)"
_EOL = rb"(?:[ \t]*+(?:\r\n?|\n))?"


def _either(*patterns: bytes) -> bytes:
    return b"|".join(patterns)


def _lines(marker: bytes) -> bytes:
    return rb"(?:[ \t]*+(?:%s)%s)++" % (marker, _LINE)


def _between(start: bytes, end: bytes) -> bytes:
    return rb"[ \t]*+%s.*?(?:%s|\Z)" % (start, end)


def _lines_or_blocks(marker: bytes, *blocks: tuple[bytes, bytes]) -> bytes:
    """For languages whose block comments open with their line marker, such as `--[[`."""
    openers = _either(*(start for start, _ in blocks))
    return _either(*(_between(*block) for block in blocks), _lines(b"(?!%s)%s" % (openers, marker)))


def _line_starting(*starts: bytes) -> bytes:
    return rb"(?:(?:%s)%s)*+" % (_either(*starts), _LINE)


_CMAKE, _JULIA = (rb"#\[=*\[", rb"\]=*\]"), (rb"#=(?![=#-])", b"=#")
_RUBY, _POD = (b"=begin", b"\n=end"), (b"=(?:head1|pod)", b"\n=cut")
_HASH = _lines_or_blocks(b"#", _CMAKE, _JULIA, _RUBY, _POD)
_STARS, _PARENTHESES = _between(rb"/\*", rb"\*/"), _between(rb"\(\*", rb"\*\)")
_C = _either(_STARS, _lines(b"//"))
_ONE_XML = _between(b"<!--", b"-->")
# Like line comments, a run of them counts as one: a header may have one for each of its lines.
_XML = rb"%s(?:[ \t]*+[\r\n]\s*+%s)*+" % (_ONE_XML, _ONE_XML)
_TEMPLATE = _either(
    _XML,
    _between(rb"\{#", rb"#\}"),
    _between(rb"\{%-? *comment", rb"endcomment *-?%\}"),
    _between(rb"\{\{(?:-? */\*|!)", rb"\}\}"),
    _between(b"<%(?:#|--)", b"%>"),
)
_JSX = _between(rb"\{ */\*", rb"\*/ *\}")
_RST = rb"\.\.(?: [^\r\n]*+)?(?:\r\n?|\n|\Z)(?:[ \t]%s|\r\n?|\n)*+" % _LINE
# Any style at all, since a header in the wrong one is still no reason to add a second.
ANY_COMMENT = _either(
    _TEMPLATE,
    _STARS,
    _PARENTHESES,
    _lines(rb"#|//|--|;|%|\.\.|<!(?![-A-Z\[a-z])|\*|'|::|@?[Rr][Ee][Mm]\b|\[//\]"),
)

_HASH_FIRST = _either(
    # Jekyll's front matter; any other `---` is YAML's own.
    rb"---\r?\n(?:(?:layout|permalink|sitemap):%s(?:\w+:%s)*+)?---%s" % (_LINE, _LINE, _EOL),
    rb"# ---\r?\n(?:#(?! ---)%s)*+# ---%s" % (_LINE, _EOL),  # jupytext
    rb"## *(?i:template): *jinja%s(?:#(?:!|cloud-)%s)?" % (_LINE, _LINE),  # cloud-init
    # Python and Ruby look for the encoding on the first two lines, and editors for their modes.
    rb"(?:#%s)?[ \t]*#[^\r\n]*?(?:coding[:=]|-\*-|\bvim?:)%s" % (_LINE, _LINE),
    _line_starting(
        rb"#(?:cloud-(?:config|boothook)|ps1|compdef|autoload|%|jinja2:)",
        rb"#(?: *@package | Databricks note)",
    ),
)
_C_FIRST = _either(
    rb"(?:[^\r\n]++\r?\n){0,5}?!#%s" % _EOL,  # the shell part of a Scala or Guile script
    rb"/\*\*[\s*]*+@(?:jest|vitest)-environment.*?\*/%s" % _EOL,
    _line_starting(rb"// *swift-tools-version", b"///usr/bin/env"),
)
_MARKDOWN_FIRST = _either(
    rb"(?i:title|authors?|date|summary|slug|tags|template):%s(?:(?:[\w-]+:|    )%s)*+"
    % (_LINE, _LINE),
    rb"\{[ \t]*\r?\n\s*+\".*?\n\}%s" % _EOL,  # Hugo's JSON front matter
    _line_starting(b"% "),  # Pandoc's title block
)
XML_DECLARATION = rb"(?:\s*+<\?xml\s.*?\?>%s)?" % _EOL
_DOCTYPE = rb"(?:\s*+<!(?i:doctype)\s(?:[^\[>]|\[.*?\])*+>%s)?" % _EOL
HASH_FORM = (None, "# ", None)

# The styles that settings can name.
STYLES = {
    "#": Style(_HASH, HASH_FORM, first=_HASH_FIRST),
    "/*": Style(_C, "c", first=_C_FIRST, front_matter=True),
    "//": Style(_either(_C, _PARENTHESES), "proto", front_matter=True),
    "<!--": Style(
        _TEMPLATE, ("<!--\n", "  ", "-->\n"), first=XML_DECLARATION + _DOCTYPE, front_matter=True
    ),
    "..": Style(_RST, ("..\n", "   ", None)),
    "--": Style(
        _either(
            _lines_or_blocks(b"--", (rb"--\[=*\[", rb"\]=*\]")), _STARS, _between(rb"\{-", rb"-\}")
        ),
        (None, "-- ", None),
        first=_line_starting(b"-- stack "),
    ),
    ";": Style(_lines(b"[;#]"), (None, "; ", None)),
    ";;": Style(_lines(b";"), (None, ";; ", None), first=_line_starting(rb";[^\r\n]*-\*-")),
    "%": Style(
        _lines(b"%"), (None, "% ", None), first=_line_starting(b"%&", b"%+ *!", rb"%[^\r\n]*-\*-")
    ),
    "!": Style(_lines(b"!"), (None, "! ", None)),
    "'": Style(_either(_lines(b"'"), _between(b"/'", b"'/")), "vb"),
    "(*": Style(_PARENTHESES, ("(*\n", " * ", " *)\n")),
    "rem": Style(
        _lines(rb"@?(?i:rem)\b|::"), (None, "rem ", None), first=rb"\s*(?i:@echo +off)" + _LINE
    ),
    # These leave a template's output as it was, which matters to XML, JSON and scripts.
    "{#": Style(
        _either(_TEMPLATE, _HASH),
        ("{#\n", "  ", "-#}\n"),
        first=_line_starting(b"#jinja2:", b"## *(?i:template): *jinja"),  # Ansible, cloud-init
        front_matter=True,
    ),
    "{% comment": Style(
        _TEMPLATE, ("{% comment %}\n", "  ", "{% endcomment -%}\n"), front_matter=True
    ),
    "{{/*": Style(_either(_TEMPLATE, _HASH), ("{{/*\n", "  ", "*/ -}}\n")),
    "<%#": Style(_TEMPLATE, ("<%#\n", "  ", "%>")),
    "{/*": Style(
        _either(_JSX, _XML),
        ("{/*\n", "  ", "*/}\n"),
        front_matter=True,
    ),
}
EVERY_STYLE = STYLES | {
    "asciidoc": Style(
        _lines_or_blocks(b"//", (rb"////\r?\n", b"\n////")), "proto", front_matter=True
    ),
    "coffee": Style(_lines_or_blocks(b"#", (rb"###(?!#)", b"###")), HASH_FORM, front_matter=True),
    "css": Style(_C, "c", first=rb'@charset "[^"]*";' + _EOL, front_matter=True),
    "docker": Style(_HASH, HASH_FORM, first=_line_starting(rb"#\s*(?i:syntax|escape|check) *=")),
    "markdown": Style(
        _either(_TEMPLATE, _JSX, _lines(rb"\[//\]:|% ")),
        "markdown",
        first=_MARKDOWN_FIRST,
        front_matter=True,
    ),
    # Mermaid takes a lone `%%` for a part of the diagram.
    "mermaid": Style(
        _lines(rb"%%(?!\{)"), (None, "%% ", None), front_matter=True, marks_blank_lines=False
    ),
    "php": Style(_either(_C, _HASH, _XML), "php", first=rb"<\?(?i:php)" + _EOL),
    "php-page": Style(_either(_C, _XML), ("<?php /*\n", " * ", " */ ?>\n")),
    "powershell": Style(_either(_between(b"<#", b"#>"), _HASH), HASH_FORM),
    # Django's template comments end with their line, and Jinja reads those too.
    "page-template": Style(_TEMPLATE, (None, "{# ", None), suffix=" #}", front_matter=True),
    "silent-batch": Style(STYLES["rem"].comments, "bat"),  # `::` is never echoed
}
