"""Which comment style a file takes. A new kind of file is one word in `_KINDS`."""

import re
from functools import cache

from identify.extensions import EXTENSIONS, NAMES

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.headers.styles import EVERY_STYLE, Style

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
    "asciidoc": "asciidoc .adoc",
    "//": "go go-mod sass proto zig f# graphviz jsonnet .dot .fbs .thrift",
    "/*": "c c++ c# cuda java javascript jsx ts tsx kotlin scala swift rust dart groovy metal "
    "objective-c objective-c++ solidity verilog system-verilog .cuh .hh .hxx .ipp .cl .gradle "
    ".sbt .dox Jenkinsfile",
    "php": "php",
    "powershell": "powershell",
    "docker": "dockerfile .dockerfile Dockerfile Containerfile",
    "coffee": "coffee",
    "#": "python cython pyi shell bash sh zsh fish ruby perl r julia yaml toml makefile cmake "
    "bazel meson terraform hcl nix elixir graphql awk tcl java-properties pkgconfig "
    "gitattributes gitmodules editorconfig bazelrc rscript .t .cfg .conf .mk .pxi .htaccess .just "
    "Makefile Doxyfile Gemfile Rakefile Brewfile",
    "--": "sql lua haskell elm vhdl",
    ";": "ini",
    ";;": "clojure clojurescript edn scheme .el .lisp",
    "%": "tex erlang .sty .bib",
    "mermaid": ".mmd .mermaid",
    "!": ".f90 .f95 .f03 .f08",
    "'": "vb plantuml .iuml",
    "(*": "ocaml",
    "rem": "batch",
}
_BY_WORD = {word: style for style, words in _KINDS.items() for word in words.split()}
_NAME_STARTS = tuple(word for word in _BY_WORD if word[0].isupper())
# Lists that take `#` comments and that no suffix tells apart.
_LIST = deferred(r"\.[\w.-]*ignore|\.?[Jj]ustfile|CODEOWNERS|MANIFEST\.in")
_REQUIREMENTS = deferred(
    r"(?:^|[/_.-])(?:requirements|constraints)(?:[/_.-][\w.-]{1,60})?\.(?:txt|in)$"
)
_PROSE = deferred(rb"(?m)^(?:[A-Za-z]++ [a-z]++ [a-z]|[=*~-]{3,}+\r?$)")

_START = rb"\A(?:\xef\xbb\xbf)?+\s*+"
# Suffixes that serve several languages: a pattern for the content, and then the style to use.
_BY_CONTENT: list[tuple[str, bytes, str | None]] = [
    (".html .htm", rb"\{%-?\s*(?:extends|block|macro|load|import|from|set)\s", "page-template"),
    (".php", _START + rb"(?!(?:#![^\n]*\n)?<\?(?i:php))|\A\s", "php-page"),
    (".m", rb"(?m)^\s*+(?:#\s*i(?:mport|nclude)|@i(?:nterface|mplementation)|/[*/])", "/*"),
    (".m", _START + rb"\(\*", "(*"),
    (".m", b"", "%"),
    (".pl", _START + rb"(?:%|:-)|(?m:^\w+\(.*\)(?: :-.*|\.)$)", "%"),
    (".cl", _START + rb"[;(]", ";;"),
    (".v", rb"\A(?!(?s:.*)\bmodule\s+\w+\s*[(;#])", None),
    # Helm would join the first line to a `#` comment above it.
    (".yaml .yml", _START + rb"\{\{-", "{{/*"),
    (".yaml .yml", _START + rb"\$ANSIBLE_VAULT", None),
    (".ts .cfg .conf", _START + rb"<(?:\?xml|!DOCTYPE|\w+/?>\s*(?:<|\Z))", "<!--"),
    (".cfg .conf", _START + rb"[\[{][\[{\s]*+[\"\d}\]]", None),  # JSON
    (".cfg .conf", rb"(?m)\A(?!(?s:.*)^[ \t]*+#)(?s:.*)^;", ";"),
    (".mmd", rb"(?m)^#{1,6} (?s:(?!.*^---))", "markdown"),  # MultiMarkdown
    (".tpl", rb"\A(?!(?s:.*)\{\{)", None),
    (".bat .cmd", _START + rb"(?!(?i:@echo +off))", "silent-batch"),
]
# A Go template, such as a Hugo theme's, which no site in the repository need claim.
_DEFINES = _START + rb'\{\{-?\s*+define\s++"'
_IN_LAYOUT = (
    rb'\{\{-?\s*+(?:\.[A-Z]|\$\w*+\s*+:=|(?:define|block|partial|template)\s++"|end\s*+-?\}\})'
)
# The first sign of a configuration's syntax: another language's comment, or else one of ours.
_SHOWN = (
    rb"(?m)^[ \t]*+(?:(%|//|/\*|--\s|\(\*|!)|#(?!include|define|if)|;|\[[\w .:-]+\]\s*$)"
    rb"|\A\s*+<(?:\?xml|!DOCTYPE|\w+/?>\s*(?:<|\Z))"
)


def _by_tags(tags: set[str]) -> str | None:
    return next((style for word, style in _BY_WORD.items() if word in tags), None)


@cache
def _by_suffix(suffix: str) -> str | None:
    return _BY_WORD.get("." + suffix) or _by_tags(EXTENSIONS.get(suffix, set()))


def _by_name(name: str) -> str | None:
    stem, dot, suffix = name.rpartition(".")
    if style := dot and _by_suffix(suffix.lower()):
        return style
    if stem and suffix in ("in", "template", "sample", "example"):
        return _by_name(stem)
    if _LIST.fullmatch(name):
        return "#"
    if name in NAMES:
        return _by_tags(NAMES[name])
    if dot and suffix.lower() in EXTENSIONS:
        return None
    return next((_BY_WORD[start] for start in _NAME_STARTS if name.startswith(start)), None)


def may_have_style(path: str) -> bool:
    """False if the name alone rules comments out, so that the file need not be opened."""
    name = paths.name_of(path)
    is_unknown = name.rpartition(".")[2].lower() not in EXTENSIONS
    return is_unknown or _by_name(name) is not None or _REQUIREMENTS.search(path) is not None


def style_of(path: str, head: bytes) -> Style | None:
    file = paths.name_of(path)
    name = _by_name(file) or (_by_shebang(head) if head.startswith(b"#!") else None)
    if name is None and _REQUIREMENTS.search(path) and not _PROSE.search(head):
        return EVERY_STYLE["#"]
    if name == "<!--" and "/_includes/" in "/" + path:
        return EVERY_STYLE["{% comment"]
    if name == "<!--" and re.search(_IN_LAYOUT if "/layouts/" in "/" + path else _DEFINES, head):
        return EVERY_STYLE["{{/*"]
    rules = _content_rules(file.rpartition(".")[2].lower()) if name else ()
    name = next((style for pattern, style in rules if pattern.search(head)), name)
    return EVERY_STYLE[name] if name else None


def is_guess(path: str, data: bytes) -> bool:
    """Whether neither the file's name nor its own text shows that it takes that style."""
    name = re.sub(r"\.(?:in|template|sample|example)$", "", paths.name_of(path))
    if not name.lower().endswith((".cfg", ".conf")) or name in NAMES:
        return False
    shown = re.search(_SHOWN, data.removeprefix(b"\xef\xbb\xbf"))
    return shown is None or shown[1] is not None


@cache
def _content_rules(suffix: str) -> list[tuple[re.Pattern[bytes], str | None]]:
    rules = (rule for rule in _BY_CONTENT if "." + suffix in rule[0].split())
    return [(re.compile(pattern), style) for _, pattern, style in rules]


def _by_shebang(head: bytes) -> str | None:
    from io import BytesIO

    from identify.identify import parse_shebang, tags_from_interpreter

    command = parse_shebang(BytesIO(head))
    if not command:
        return None
    return _by_tags({*tags_from_interpreter(command[0]), paths.name_of(command[0]).lower()})
