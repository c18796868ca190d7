"""Comment styles, and which kinds of file use them. A new kind is one word in `_KINDS`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from identify import extensions

from docs_hooks.repo import paths


class Style(NamedTuple):
    # The comments that a header may be in, as a pattern.
    comments: bytes
    # How to write one: a type in licenseheaders' table, or our own start, line prefix and end.
    written: str | tuple[str | None, str, str | None]
    suffix: str = ""  # for comments that must close on each line
    # What must stay above the header, besides a shebang, as a pattern.
    first: bytes = b""
    front_matter: bool = False


def _lines(marker: bytes) -> bytes:
    return rb"(?:[ \t]*+(?:%s)[^\r\n]*+(?:\r\n?|\n|\Z))++" % marker


def _between(start: bytes, end: bytes) -> bytes:
    return rb"[ \t]*+%s.*?(?:%s|\Z)" % (start, end)


_LINE = rb"[^\r\n]*+(?:\r\n?|\n|\Z)"
_HASH, _SLASHES, _STARS = _lines(b"#"), _lines(b"//"), _between(rb"/\*", rb"\*/")
_C, _XML = _STARS + b"|" + _SLASHES, _between(b"<!--", b"-->")
_JINJA, _LIQUID = _between(rb"\{#", rb"#\}"), _between(rb"\{%-? *comment", rb"endcomment *-?%\}")
_GO_TEMPLATE = _between(rb"\{\{-? */\*", rb"\*/ *-?\}\}")
_TEMPLATE = b"|".join((_XML, _JINJA, _LIQUID, _GO_TEMPLATE))
_RST = rb"\.\.(?: [^\r\n]*+)?(?:\r\n?|\n|\Z)(?:[ \t]%s|\r\n?|\n)*+" % _LINE
# Any style at all, since a header in the wrong one is still no reason to add a second.
ANY_COMMENT = b"|".join(
    (
        _TEMPLATE,
        _STARS,
        _lines(rb"#|//|--|;|%|\.\.|<!(?![-A-Z\[a-z])|\*|'|::|@?[Rr][Ee][Mm]\b|\[//\]"),
    )
)

# Python and Ruby look for the encoding on the first two lines, and editors for their modes.
_MODE = rb"[ \t]*#[^\r\n]*?(?:coding[:=]|-\*-|\bvim?:)" + _LINE
_HASH_FIRST = rb"(?:(?:#%s)?%s|#(?:cloud-config|compdef|autoload|%%| *@package )%s)?" % (
    _LINE,
    _MODE,
    _LINE,
)
_EOL = rb"(?:[ \t]*+(?:\r\n?|\n))?"
_DECLARATION = rb"(?:\s*+<\?xml\s.*?\?>%s)?(?:\s*+<!(?i:doctype)\s(?:[^\[>]|\[.*?\])*+>%s)?" % (
    _EOL,
    _EOL,
)
_XML_FORM = ("<!--\n", "  ", "-->\n")

STYLES = {
    "#": Style(_HASH, (None, "# ", None), first=_HASH_FIRST),
    "/*": Style(_C, "c", front_matter=True),
    "//": Style(_C, "proto", front_matter=True),
    "<!--": Style(_TEMPLATE, _XML_FORM, first=_DECLARATION, front_matter=True),
    "..": Style(_RST, ("..\n", "   ", None)),
    "--": Style(
        _lines(b"--") + b"|" + _STARS + b"|" + _between(rb"\{-", rb"-\}"), (None, "-- ", None)
    ),
    ";": Style(_lines(b"[;#]"), (None, "; ", None)),
    ";;": Style(_lines(b";"), (None, ";; ", None), first=rb"(?:;[^\r\n]*-\*-%s)?" % _LINE),
    "%": Style(_lines(b"%"), (None, "% ", None), first=rb"(?:%%(?:&| *!)%s)*" % _LINE),
    "!": Style(_lines(b"!"), (None, "! ", None)),
    "'": Style(_lines(b"'"), "vb"),
    "(*": Style(_between(rb"\(\*", rb"\*\)"), ("(*\n", " * ", " *)\n")),
    "rem": Style(
        _lines(rb"@?(?i:rem)\b|::"),
        (None, "rem ", None),
        first=rb"(?:\s*(?i:@echo +off)%s)?" % _LINE,
    ),
    # The dashes keep a template's output as it was, which matters to XML, JSON and scripts.
    "{#": Style(_TEMPLATE + b"|" + _HASH, ("{#\n", "  ", "-#}\n"), front_matter=True),
    "{% comment": Style(
        _TEMPLATE, ("{% comment %}\n", "  ", "{% endcomment -%}\n"), front_matter=True
    ),
    "{{/*": Style(_TEMPLATE + b"|" + _HASH, ("{{/*\n", "  ", "*/ -}}\n")),
    "{/*": Style(
        _between(rb"\{ */\*", rb"\*/ *\}") + b"|" + _XML,
        ("{/*\n", "  ", "*/}\n"),
        front_matter=True,
    ),
    "<%#": Style(_between(b"<%#", b"%>") + b"|" + _XML, ("<%#\n", "  ", "%>\n")),
}
_VARIANTS = {
    "css": Style(_C, "c", first=rb'(?:@charset "[^"]*";%s)?' % _EOL, front_matter=True),
    "markdown": Style(_TEMPLATE + b"|" + _lines(rb"\[//\]:|% "), "markdown", front_matter=True),
    "docker": Style(
        _HASH, (None, "# ", None), first=rb"(?:#[ \t]*(?i:syntax|escape|check)[ \t]*=%s)*" % _LINE
    ),
    "php": Style(_C + b"|" + _HASH + b"|" + _XML, "php", first=rb"<\?php%s" % _EOL),
    "php-page": Style(_C + b"|" + _XML, ("<?php /*\n", " * ", " */ ?>\n")),
    "powershell": Style(_between(b"<#", b"#>") + b"|" + _HASH, (None, "# ", None)),
    # Django's template comments end with their line, and Jinja reads those too.
    "page-template": Style(_TEMPLATE, (None, "{# ", None), suffix=" #}", front_matter=True),
}
EVERY_STYLE = STYLES | _VARIANTS

# By style: suffixes (with a dot), starts of names (with a capital), and identify's tags.
_KINDS = {
    "markdown": "markdown .rmd .qmd",
    "{/*": "mdx",
    "..": "rst .rest",
    "{#": "jinja twig .j2 .jinja .jinja2 .njk",
    "{% comment": "liquid",
    "{{/*": "gotmpl .tpl",
    "<%#": "erb ejs .erb",
    "<!--": "html xml svg xhtml vue svelte xsl xsd .htm .xslt",
    "css": "css scss less",
    "//": "go go-mod sass proto zig asciidoc f# graphviz jsonnet .dot .fbs .thrift .adoc",
    "/*": "c c++ c# cuda java javascript jsx ts tsx kotlin scala swift rust dart groovy metal "
    "objective-c objective-c++ solidity verilog system-verilog .cuh .hh .hxx .ipp .cl .gradle "
    ".sbt .dox Jenkinsfile",
    "php": "php",
    "powershell": "powershell",
    "docker": "dockerfile .dockerfile Dockerfile Containerfile",
    "#": "python cython pyi shell bash sh zsh fish ruby perl r julia yaml toml makefile cmake "
    "bazel meson terraform hcl nix elixir graphql awk tcl coffee java-properties pkgconfig "
    "rscript .t .cfg .conf .mk .pxi .htaccess Makefile Doxyfile Gemfile Rakefile Brewfile",
    "--": "sql lua haskell elm vhdl",
    ";": "ini",
    ";;": "clojure clojurescript edn scheme .el .lisp",
    "%": "tex erlang .sty .bib",
    "!": ".f90 .f95",
    "'": "vb",
    "(*": "ocaml",
    "rem": "batch",
}
_BY_WORD = {word: style for style, words in _KINDS.items() for word in words.split()}
_NAME_STARTS = tuple(word for word in _BY_WORD if word[0].isupper())
_JINJA_TAG = rb"\{%-?\s*(?:extends|block|macro|load|import|from|set)\s"


def _by_tags(tags: set[str]) -> str | None:
    return next((style for word, style in _BY_WORD.items() if word in tags), None)


@cache
def _by_suffix(suffix: str) -> str | None:
    return _BY_WORD.get(suffix) or _by_tags(extensions.EXTENSIONS.get(suffix[1:], set()))


@lru_cache(maxsize=1)  # asked twice in a row for each file
def _by_name(name: str) -> str | None:
    stem, dot, suffix = name.rpartition(".")
    if style := dot and _by_suffix("." + suffix.lower()):
        return style
    if stem and suffix in ("in", "template", "sample", "example"):
        return _by_name(stem)
    if name in extensions.NAMES:
        return _by_tags(extensions.NAMES[name])
    if (dot and "binary" in extensions.EXTENSIONS.get(suffix.lower(), ())) or suffix in (
        "json",
        "txt",
        "patch",
    ):
        return None
    return next((_BY_WORD[start] for start in _NAME_STARTS if name.startswith(start)), None)


def may_have_style(path: str) -> bool:
    """False if the name alone rules comments out, so that the file need not be opened."""
    name = paths.name_of(path)
    return (
        _by_name(name) is not None or name.rpartition(".")[2].lower() not in extensions.EXTENSIONS
    )


def style_of(path: str, head: bytes) -> Style | None:
    name = _by_name(paths.name_of(path))
    if name is None and head.startswith(b"#!"):
        name = _by_shebang(head)
    name = name and _refined(name, path, head)
    return EVERY_STYLE[name] if name else None


def _by_shebang(head: bytes) -> str | None:
    from io import BytesIO

    from identify.identify import parse_shebang, tags_from_interpreter

    command = parse_shebang(BytesIO(head))
    if not command:
        return None
    return _by_tags({*tags_from_interpreter(command[0]), paths.name_of(command[0]).lower()})


def _refined(style: str, path: str, head: bytes) -> str | None:
    """The style for names that serve several languages, going by what the file holds."""
    if style == "<!--":
        if re.search(r"(?:^|/)_includes/", path):
            return "{% comment"
        return "page-template" if b"{%" in head and re.search(_JINJA_TAG, head) else style
    if style == "php":
        return style if re.match(rb"(?:\xef\xbb\xbf)?(?:#![^\n]*\n)?<\?php", head) else "php-page"
    if path.endswith(".m"):
        return (
            style
            if re.search(
                rb"(?m)^\s*(?:#\s*i(?:mport|nclude)|@i(?:nterface|mplementation)|/[*/])", head
            )
            else "%"
        )
    if path.endswith((".yaml", ".yml")) and head.lstrip().startswith(b"{{-"):
        return "{{/*"  # Helm would join the first line to a `#` comment above it
    if path.endswith((".conf", ".cfg")):
        return None if head.lstrip().startswith((b"<?xml", b"{")) else style
    return None if style == "{{/*" and path.endswith(".tpl") and b"{{" not in head else style
