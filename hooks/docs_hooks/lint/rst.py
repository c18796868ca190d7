"""rstcheck on one file, less the messages that come only from reading it without Sphinx."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.base.text import well_formed
from docs_hooks.finding import Finding
from docs_hooks.lint import rst_typos
from docs_hooks.lint.rst_context import RstContext
from docs_hooks.lint.rstcheck_library import Message, Session, is_standard
from docs_hooks.markup.directives import ADMONITIONS, is_known

if TYPE_CHECKING:
    from rstcheck_core.config import RstcheckConfigFile

# These read files and fetch URLs, or are another directive in Sphinx.
_NEVER_RUN = {"include", "raw", "csv-table", "class", "math", "role", "default-role"}
_DIRECTIVE = deferred(r"\.\.[ \t]+(?:\|[^|\n]{1,200}\|[ \t]+)?([^\W_][\w.+:-]{0,60}?) ?::(?!\S)")
_ROLE = deferred(r":([^\W_][\w.+:-]{0,60}):(?=`)|(?<=`):([^\W_][\w.+:-]{0,60}):")
_UNDEFINED = deferred(
    r'(?:Undefined substitution referenced|Unknown target name): "(.*)"|target "(.*)", which'
)
_SPHINX_SUBSTITUTIONS = ("release", "version", "today", "translation progress")
_NEEDS_ALL_TEXT = ("Anonymous hyperlink mismatch", "Too many autonumbered", "Too many symbol")
_MARKDOWN_LINK = deferred(r"(?<![\w\]\\])\[[^\[\]]+\]\([^\s()]*[/.#][^\s()]*\)")


class Task(NamedTuple):
    path: str
    text: str
    own_config: "RstcheckConfigFile | None"
    context: RstContext


def lint(task: Task) -> list[Finding]:
    # docutils also ends a line at these characters, which editors do not.
    text = re.sub("[\x1c-\x1e\x85\u2028\u2029]", " ", well_formed(task.text))
    session = Session(task.own_config)
    typos = _prepare(session, task)
    messages = [m for m in session.check(task.path, text) if not _is_noise(task, m, session.hidden)]
    findings = []
    for line, words in (*messages, *_commented_out(session.comments(), text)):
        unknown = re.match(r'Unknown directive type "(.*)"', words)
        if unknown and (likely := typos.get(unknown[1].lower())):
            words += f" Did you mean '{likely}'?"
        subject = re.sub(r"\d+", "N", words)[:200]  # so that a baseline outlives moved lines
        findings.append(Finding(task.path, line, 1, "rst-syntax", subject, words))
    return findings


def _prepare(session: Session, task: Task) -> dict[str, str]:
    """Stand in for what the file uses and docutils lacks, except the likely typos it returns."""
    used = set(map(str.lower, _DIRECTIVE.findall(task.text)))
    suspects = used - task.context.custom_directives
    typos = {name: likely for name in suspects if (likely := rst_typos.intended(name))}
    unknown = {name for name in used - typos.keys() if not is_standard(name)}
    if task.own_config and not task.context.is_extended:
        unknown = set(filter(is_known, unknown))
    session.stub_directives(unknown | _NEVER_RUN)
    session.stub_roles("".join(pair).lower() for pair in _ROLE.findall(task.text))
    for name in filter(is_standard, used & {*ADMONITIONS, "admonition"}):
        session.allow_option(name, "collapsible")
    return typos


def _is_noise(task: Task, message: Message, hidden: list[str]) -> bool:
    unseen = [task.context.surroundings, *hidden]
    if undefined := _UNDEFINED.search(message.text):
        name = undefined[1] or undefined[2]
        # Sphinx shares citations among all pages.
        is_cited = f"[{name}]_" in task.text.lower() and not name.isdigit()
        is_elsewhere = name in _SPHINX_SUBSTITUTIONS or (is_cited and task.context.has_other_pages)
        return not task.context.sees_all_names or is_elsewhere or _is_defined(name, unseen)
    if message.text.startswith(_NEEDS_ALL_TEXT):
        return any(mark in text for text in unseen for mark in ("__", "[#", "[*]"))
    if message.text.startswith("(rst) Link is formatted"):
        paragraph = task.text.split("\n", message.line - 1)[-1].partition("\n\n")[0]
        return not _MARKDOWN_LINK.search(re.sub(r"(?s)``.*?``|`[^`]*`", "", paragraph))
    return message.text.startswith(("No directive entry for", "No role entry for"))


def _is_defined(name: str, texts: list[str]) -> bool:
    """As a substitution, target, footnote, inline target, named link or section title."""
    words = r"\s+".join(map(re.escape, name.split()))
    explicit = rf"\.\. +(?:\|{words}\||_`?{words}`?:|\[#?{words}\])"
    inline = rf"_`{words}`|`{words}\s+<|:name: +{words}$"
    title = rf"^ *[`*]*{words}[`*]*\n *[^\w\s]{{2}}"
    return re.search(f"(?im){explicit}|{inline}|{title}", "\n".join(texts)) is not None


def _commented_out(comments: set[str], text: str) -> Iterator[Message]:
    suspects = {first: name for first in comments if (name := rst_typos.commented_out(first))}
    for number, line in enumerate(text.split("\n") if suspects else (), 1):
        marker, _, comment = line.strip().partition(" ")
        if marker == ".." and (name := suspects.get(comment.strip())):
            yield Message(number, f"This is a hidden comment. Did you mean '{name}:: '?")
