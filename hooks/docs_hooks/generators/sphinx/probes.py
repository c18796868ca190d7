"""What a Sphinx site asks of files, beyond the references that they hold."""

import re
from collections.abc import Callable
from typing import Any

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.code.definitions import definitions
from docs_hooks.facts.files import Files
from docs_hooks.facts.part import Clip
from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.generators.sphinx.conf_values import HOLE
from docs_hooks.generators.sphinx.config import SphinxConfig
from docs_hooks.markup import directives, front_matter
from docs_hooks.markup.reference import Depth, Dialect, Kind, Positions, Ref
from docs_hooks.markup.scanning import scan
from docs_hooks.markup.values import Value
from docs_hooks.resolve import scripts
from docs_hooks.resolve.guesses import TEMPLATE_SUFFIXES
from docs_hooks.resolve.ownership import is_not_ours

_RECIPES = ("Makefile", "tox.ini", "noxfile.py", ".readthedocs.yaml", ".readthedocs.yml", ".sh")
_NO_TEXT = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf", ".gz", ".zip", ".mo", ".po", ".pot")
# With its name, and the lines of its argument and options.
_DIRECTIVE = deferred(
    r"(?:\.\.[ \t]++([\w:-]{1,80}?) ?::|[`~:]{3}[ \t]*+\{([\w:-]++)\})"
    r"(?=(.{0,300}+(?:\n.{1,300}+){0,9}+))"
)
_EQUATION = deferred(r"(?:label:|\$\$ *+\()(.{1,200}+)")
_LABEL = deferred(r"\.\. _`?([^`\n]{1,200}?)`?:(?=\s|\\n|[\"']|$)|:name: ++(.{1,200}+)")
# Or a definition, whose use is elsewhere.
_ONLY_A_LINK = deferred(r"\s*+(?:(?:[-*+]|\d+[.)])\s++\[.*\)|\[[^\]]*\]:.*)\s*")
_COPY = deferred(r"(?m)\b(?:cp|rsync|ln|mv|git clone) [^\n;&|]*? ([^\s;&|]++)(?= *+(?:$|[;&|]))")


class Probes:
    def __init__(self, files: Files, config: str, options: SphinxConfig, redirects: str) -> None:
        def pages_of(parser: str) -> Callable[[str], bool]:
            return _ending(*(suffix for suffix, its in options.parsers.items() if its == parser))

        declare, conf, has_fields = files.declare, options.conf, options.enables("fieldlist")
        self.docutils_conf = paths.child(paths.folder_of(config), "docutils.conf")
        self._recipe_folders = paths.ancestors(config)
        self.text = declare(Probe(whole_text, {self.docutils_conf, redirects}.__contains__))

        self.traits = declare(Probe(_traits, bool))
        self.described_words = declare(Probe(_described_words, bool, is_about_names=True))
        self.labels = declare(Probe(_labels, may_be_text, is_about_names=True))
        self.has_toctree = declare(Probe(_has_toctree, _ending(*TEMPLATE_SUFFIXES)))

        markers = "|".join(known.marker for known in options.extensions if known.marker)
        # What only the build knows is not taken for text that would come before an `:orphan:`.
        prolog = "".join(conf.strings("rst_prolog").sure[:1]).replace(HOLE, "")
        self.opening = {
            parser: declare(Probe(opening, pages_of(parser), (parser, prolog, markers, has_fields)))
            for parser in options.dialects
        }
        self.myst_settings = declare(Probe(_myst_settings, pages_of("myst")))
        markdown = options.dialects["markdown"]
        self.list_links = declare(Probe(_list_links, pages_of("markdown"), (markdown,)))

        self.toctree_words = declare(Probe(_toctree_words, is_code))
        self.directive_words = declare(Probe(_directive_words, is_code))
        is_module = is_code if options.renders_code else _ending()
        self.definitions = declare(Probe(definitions, is_module))
        self.runs_apidoc = declare(Probe(runs_apidoc, self.is_recipe))
        self.staged_paths = declare(Probe(_staged_paths, self.is_recipe))
        self.template_links = declare(Probe(_template_links, _ending(".html")))

    def is_recipe(self, path: str) -> bool:
        """Whether it is a script that lies where those that build the site do."""
        return path.endswith(_RECIPES) and paths.folder_of(path) in self._recipe_folders


def _ending(*suffixes: str) -> Callable[[str], bool]:
    return lambda path: path.endswith(suffixes)


def may_be_text(path: str) -> bool:
    return not path.endswith(_NO_TEXT)


def is_code(path: str) -> bool:
    return path.endswith(".py") and not is_not_ours(path)


def normalised(label: str) -> str:
    return " ".join(label.lower().split())


# Any text.


def _makes_anchors(name: str) -> bool:
    return name != "eval-rst" and directives.makes_anchors(name)


def _traits(text: str) -> set[str]:
    names = {(rst or myst).lower() for rst, myst, _ in _DIRECTIVE.findall(text)}
    traits = {
        "makes-anchors": any(map(_makes_anchors, names)),
        "documents-code": any(name.startswith("auto") for name in names),
        "has-only": "only" in names,
        "is-template": "{%" in text or "\n{{" in f"\n{text}",
        "has-raw-file": "raw" in names and ":file:" in text,
    }
    return {trait for trait, holds in traits.items() if holds}


def _described_words(text: str) -> set[str]:
    """Among them is the last word of each object and equation that the text describes."""
    found = _DIRECTIVE.findall(text)
    heads = [head for rst, myst, head in found if _makes_anchors((rst or myst).lower())]
    return set(re.findall(r"\w+", " ".join([*heads, *_EQUATION.findall(text)]).lower()))


def _labels(text: str) -> set[str]:
    may_have_any = ".. _" in text or ":name:" in text
    return {normalised("".join(it)) for it in _LABEL.findall(text)} if may_have_any else set()


def _has_toctree(text: str) -> bool:
    return "toctree::" in text or "toctree}" in text


# Pages.


def opening(text: str, parser: str, prolog: str, markers: str, has_fields: bool) -> list[Any]:
    """What `rst_opening` gives, for a page in any format. `markers` are the extensions' own."""
    if markers and re.search(markers, text):
        return [True]
    if parser == "rst":
        return rst_opening(text, prolog)
    if "orphan" not in text:
        return [False]
    if parser in ("myst", "markdown"):
        return [_is_marked_markdown(text, has_fields)]
    from docs_hooks.markup import notebook

    return [notebook.is_marked_orphan(text, Dialect("notebook", myst=parser == "myst-nb"))]


def rst_opening(text: str, prolog: str, clip: Clip | None = None) -> list[Any]:
    """Each leading include's path and options; then, if text follows, whether it is :orphan:."""
    from docs_hooks.markup.rst import opening as rst
    from docs_hooks.markup.rst.directive import FIELD

    text = text[slice(*clip.span(text))] if clip else text
    # The prolog goes after fields that start the file, and otherwise on top.
    if prolog and not FIELD.match(text.partition("\n")[0]):
        text = f"{prolog}\n\n{text}"
    return [
        (item.target, item.options) if isinstance(item, Ref) else item is rst.Opening.MARKED
        for item in rst.opening(text)
    ]


def _matter(text: str, key: str) -> Value:
    has_key = key in front_matter.block_of(text)
    return front_matter.value_of(front_matter.read(text) if has_key else ())[key]


def _myst_settings(text: str) -> tuple[list[str], bool]:
    """The extensions that a page turns on, and whether it takes all links for URLs."""
    myst = _matter(text, "myst")
    return myst["enable_extensions"].strings(), bool(myst["all_links_external"].flag())


def _is_marked_markdown(text: str, has_fields: bool) -> bool:
    """Or by a field list, in the page's first eval-rst fence or, with `fieldlist`, on its own."""
    start = r"(?:\s|<!--(?:(?!-->).)*+-->|%[^\n]*+|\([^\n]*\)=)*+"
    fence = r"(?:[`~:]{3,}+\{?eval[-_]rst\}?\s++)" + "?" * has_fields
    fields = start + fence + r"(?::\w++:[^\n]*+\n)*?:orphan:"
    body = text[len(front_matter.block_of(text)) :]
    return bool(_matter(text, "orphan") or re.match(fields, body, re.DOTALL))


def _list_links(text: str, dialect: Dialect) -> set[str]:
    """recommonmark's AutoStructify makes a toctree of a list whose items are only links."""
    lines = text.split("\n")
    links = (ref for ref in scan(text, dialect, Depth.FILES) if ref.kind is Kind.LINK)
    return {link.target for link in links if _ONLY_A_LINK.fullmatch(lines[link.line - 1])}


# Code, scripts and templates.


def _toctree_words(text: str) -> set[str]:
    """The last part of each name that a toctree in a docstring may list."""
    toctree = r"(?m)^( *+)\.\. toctree::.*\n((?:\1 .*\n|\n)*)"
    bodies = (body for _, body in re.findall(toctree, text)) if _has_toctree(text) else ()
    return set(re.findall(r"(?m)(?<![\w.-])([\w.-]+?)(?:\.rst)?>?$", "\n".join(bodies)))


def _directive_words(text: str) -> set[str]:
    """Among them are the names of the directives that the code adds."""
    adds_any = re.search(r"(?:add|register)_(?:directive|\w+_type)", text)
    return set(re.findall(r"""["']([\w-]+)["']""", text)) if adds_any else set()


def runs_apidoc(text: str) -> bool:
    is_called = re.search(r"sphinx-apidoc|apidoc\.main|apidoc import|import apidoc", text)
    # It cannot run without this option.
    return bool(is_called and re.search(r"(?<![\w-])-(?:[A-Za-z]*o|-output)", text))


def _staged_paths(text: str) -> set[str]:
    """What a script copies into a folder that it then builds, such as a copy of the sources."""
    built = scripts.words_in(re.findall(r"sphinx(?:-build)? (.*)", text))
    copies = scripts.words_in(_COPY.findall(text)) if built else ()
    return {paths.below(it, top) for it in copies for top in paths.ancestors(it) if top in built}


def _template_links(text: str) -> list[tuple[str, int, int]]:
    """The documents that a theme's template links to, each with its line and column."""
    calls = re.finditer(r"""pathto\(\s*+["']([^"'#]++)["']\s*+\)""", text)
    positions = Positions(text)
    return [(call[1], *positions.at(call.start(1))) for call in calls]
