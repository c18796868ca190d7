"""rstcheck on one file. This runs in a worker process, whose docutils it is free to adjust."""

import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import docutils.utils
from docutils import nodes
from docutils.parsers.rst import Directive, directives, languages, roles
from rstcheck_core import _extras

# With Sphinx importable, rstcheck reads includes from disk and swallows crashes.
_extras.SPHINX_INSTALLED = False

from rstcheck_core import _docutils, checker, config, types  # noqa: E402

from docs_hooks import limits  # noqa: E402
from docs_hooks.finding import Finding  # noqa: E402
from docs_hooks.lint import rst_typos  # noqa: E402
from docs_hooks.markup.directives import ADMONITIONS, is_known  # noqa: E402
from docs_hooks.text import well_formed  # noqa: E402

_PARSED = ["python", "json", "yaml", "xml", "rst", "doctest"]
_COMPILED = ["bash", "c", "cpp"]  # rstcheck starts a shell or a compiler for these
_CODE = ["code", "code-block", "sourcecode"]
# These read files and fetch URLs, or are another directive in Sphinx.
_NEVER_RUN = ["include", "raw", "csv-table", "class", "math", "role", "default-role"]
_DIRECTIVE = re.compile(
    r"\.\.[ \t]+(?:\|[^|\n]{1,200}\|[ \t]+)?([^\W_][\w.+:-]{0,60}?) ?::(?=\s|$)"
)
_ROLE = re.compile(r":([^\W_][\w.+:-]{0,60}):(?=`)|(?<=`):([^\W_][\w.+:-]{0,60}):")
_UNDEFINED = re.compile(
    r'(?:Undefined substitution referenced|Unknown target name): "(.*)"|target "(.*)", which'
)
_NEEDS_ALL_TEXT = ("Anonymous hyperlink mismatch", "Too many autonumbered", "Too many symbol")


class Task(NamedTuple):
    path: str
    text: str
    own_config: config.RstcheckConfigFile | None
    # The text of rst_prolog, rst_epilog and the files that share a page with this one.
    surroundings: str = ""
    # False if names may be defined in text that we cannot see.
    sees_all_names: bool = True
    is_extended: bool = True
    has_other_pages: bool = False
    custom_directives: frozenset[str] = frozenset()


class _Stub(Directive):
    """Stands in for a directive that docutils lacks, or must not run."""

    has_content = True
    hidden: list[str]

    def run(self) -> list[nodes.Node]:
        self.hidden.append(self.block_text)
        return [nodes.inline("", self.name)]  # something, or a substitution would be empty


class _AnyOptions(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return directives.unchanged


# rstcheck's code block knows no options, and would take `:caption:` for too many arguments.
_docutils.CodeBlockDirective.option_spec = _AnyOptions(name=directives.unchanged)


def _text_role(name: str, rawtext: str, text: str, *_: Any, **__: Any) -> Any:
    return [nodes.inline(rawtext, text)], []


class _Docutils:
    """Its registries as they were, and what it has reported on the file in hand."""

    directives = tuple(directives._directives.items())  # type: ignore[attr-defined]
    roles = tuple(roles._roles.items())  # type: ignore[attr-defined]
    new_document = docutils.utils.new_document

    def __init__(self) -> None:
        self.messages: list[nodes.system_message] = []
        self.documents: list[nodes.document] = []
        directives._directives = dict(_Docutils.directives)  # type: ignore[attr-defined]
        roles._roles = dict(_Docutils.roles)  # type: ignore[attr-defined]
        os.environ["DOCUTILSCONFIG"] = os.devnull  # a docutils.conf could turn reports off
        logging.getLogger("rstcheck_core").setLevel(logging.ERROR)
        docutils.utils.new_document = self._new_document

    def _new_document(self, source_path: Any, settings: Any = None) -> nodes.document:
        """rstcheck drops messages without a line, and all but a message's first line."""
        document = _Docutils.new_document(source_path, settings)
        document.settings.file_insertion_enabled = False
        document.settings.line_length_limit = limits.LINT_LINE
        if not self.documents:
            document.reporter.attach_observer(self.messages.append)
        self.documents.append(document)
        return document


def lint(task: Task) -> list[Finding]:
    state, text, own = _Docutils(), _one_kind_of_line(well_formed(task.text)), task.own_config
    ignores = types.construct_ignore_dict(languages=_PARSED + _COMPILED)
    level = config.ReportLevel.WARNING
    if own:
        level = own.report_level or config.DEFAULT_REPORT_LEVEL
        skipped = _COMPILED if own.ignore_languages is None else own.ignore_languages
        lists = (skipped, own.ignore_directives, own.ignore_roles, own.ignore_substitutions)
        ignores = types.construct_ignore_dict(
            own.ignore_messages, *(list(names or ()) for names in lists)
        )
    hidden, typos = _stub(task, set(ignores["directives"]))
    errors = list(checker.check_source(text, Path(task.path), ignores, level))
    found = [
        (error["line_number"], error["message"])
        for error in errors
        if re.match(r"\([a-z]+\) ", error["message"])
    ]
    for message in state.messages:
        words = " ".join(message.children[0].astext().split())
        line = message.get("line") or 1
        if typo := re.match(r'Unknown directive type "(.*)"', words):
            likely = typos.get(typo[1].lower())
            words += f" Did you mean '{likely}'?" if likely else ""
        is_ignored = (
            own
            and own.ignore_messages
            and own.ignore_messages.search(f"({message['type']}/{message['level']}) {words}")
        )
        if (
            message["level"] >= level.value
            and not is_ignored
            and not _is_noise(task, words, line, hidden)
        ):
            found.append((line, words))
    found += _commented_out(state.documents[0], text)
    return [
        Finding(task.path, line, 1, "rst-syntax", _subject(words), words) for line, words in found
    ]


def _one_kind_of_line(text: str) -> str:
    """docutils also ends a line at these, which editors do not."""
    return re.sub("[\x1c-\x1e\x85\u2028\u2029]", " ", text)


def _subject(message: str) -> str:
    return re.sub(r"\d+", "N", message)[:200]


def _stub(task: Task, ignored: set[str]) -> tuple[list[str], dict[str, str]]:
    """Register what the file uses and docutils lacks.

    Returns a list that will hold the text of the stubbed directives, and the likely typos.
    """
    stub = type("Stub", (_Stub,), {"hidden": []})
    english = languages.get_language("en")
    typos = {}
    for name in {*map(str.lower, _DIRECTIVE.findall(task.text)), *_NEVER_RUN}:
        likely = None if name in task.custom_directives else rst_typos.intended(name)
        if likely and name not in ignored:
            typos[name] = likely
        elif name in _NEVER_RUN or (name not in english.directives and name not in _CODE):
            if is_known(name) or task.is_extended or not task.own_config:
                directives.register_directive(name, stub)
        elif name in ADMONITIONS or name == "admonition":
            base: Any = directives.directive(name, english, None)[0]  # type: ignore[arg-type]
            options = {**base.option_spec, "collapsible": directives.unchanged}
            directives.register_directive(name, type(name, (base,), {"option_spec": options}))
    for pair in _ROLE.findall(task.text):
        roles.register_local_role("".join(pair).lower(), _text_role)
    return stub.hidden, typos  # type: ignore[attr-defined]


def _is_noise(task: Task, message: str, line: int, hidden: list[str]) -> bool:
    """Whether the message comes only from our reading the file without Sphinx."""
    if undefined := _UNDEFINED.search(message):
        name = undefined[1] or undefined[2]
        if not task.sees_all_names or name in (
            "release",
            "version",
            "today",
            "translation progress",
        ):
            return True
        if task.has_other_pages and f"[{name}]_" in task.text.lower() and not name.isdigit():
            return True  # Sphinx shares citations among all pages
        return _is_defined(name, "\n".join([task.surroundings, *hidden]))
    if message.startswith(_NEEDS_ALL_TEXT):
        return any(
            "__" in text or "[#" in text or "[*]" in text for text in (task.surroundings, *hidden)
        )
    if message.startswith("(rst) Link is formatted"):
        paragraph = "\n".join(task.text.split("\n")[line - 1 :]).split("\n\n")[0]
        prose = re.sub(r"``.*?``|`[^`]*`", "", paragraph, flags=re.DOTALL)
        return re.search(r"(?<![\w\]\\])\[[^\[\]]+\]\([^\s()]*[/.#][^\s()]*\)", prose) is None
    return message.startswith(("No directive entry for", "No role entry for"))


def _is_defined(name: str, text: str) -> bool:
    """As a substitution, target, footnote, inline target, named link or section title."""
    words = r"\s+".join(map(re.escape, name.split()))
    explicit = rf"\.\. +(?:\|{words}\||_`?{words}`?:|\[#?{words}\])"
    forms = rf"{explicit}|_`{words}`|`{words}\s+<|:name: +{words}$"
    title = rf"^ *[`*]*{words}[`*]*\n *[^\w\s]{{2}}"
    return re.search(f"{forms}|{title}", text, re.IGNORECASE | re.MULTILINE) is not None


def _commented_out(document: nodes.document, text: str) -> Iterator[tuple[int, str]]:
    comments = {comment.astext().partition("\n")[0] for comment in document.findall(nodes.comment)}
    suspects = {first: name for first in comments if (name := rst_typos.commented_out(first))}
    for number, line in enumerate(text.split("\n") if suspects else (), 1):
        if (
            name := suspects.get(line.strip().removeprefix("..").strip())
            if line.lstrip().startswith(".. ")
            else None
        ):
            yield (
                number,
                f"This is a hidden comment, not a directive. Did you mean '{name}:: '?",
            )
