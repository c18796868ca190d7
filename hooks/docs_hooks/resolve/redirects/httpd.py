"""The syntax of Apache httpd's configuration files, and of the regular expressions in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base import limits
from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Kind, Positions, Ref, Spelling

_CONTINUED = "\\\n"
_LINE = deferred(r"(?:\\\n|[^\n])++")
_WORD = deferred(
    r"""(?:\\\n|\s)*+(?:"((?:\\.|[^"])*+)"?|'((?:\\.|[^'])*+)'?|((?:\\\n|\S)++)|\Z)""", re.S
)
# Without these modules nothing would be redirected, so a test for one always passes.
_ALWAYS_TRUE = deferred(r"(?i)<IfModule\s++(?:mod_)?(?:alias|rewrite)(?:\.c|_module)\s*+>")

# One piece of a regular expression, and its repetition.
_ATOM = deferred(r"(\\.|\[[^\[\]]*+\]|\([^()]*+\)|.)([?*+{][\d,}]*+[?+]?)?")
_PLAIN_TEXT = deferred(r"(?:[\w/ ~@%=,-]|\\[./-])*+")
_MOST_GLOBS = 64


class Directive(NamedTuple):
    name: Ref
    arguments: list[Ref]
    last_line: int
    conditions: tuple[str, ...]  # the opening lines of the blocks around it, such as `<If ...>`


def directives(text: str) -> Iterator[Directive]:
    positions = Positions(text)
    blocks: list[str] = []
    for line in _LINE.finditer(text):
        content = line[0].replace(_CONTINUED, "").strip()
        if content.startswith("</"):
            del blocks[-1:]
        elif content.startswith("<"):
            blocks.append(content)
        elif content and not content.startswith("#"):
            words = _WORD.finditer(text, *line.span())
            name, *arguments = (_word(word, positions) for word in words if word.lastindex)
            conditions = tuple(block for block in blocks if not _ALWAYS_TRUE.match(block))
            yield Directive(name, arguments, positions.at(line.end())[0], conditions)


def _word(word: re.Match[str], positions: Positions) -> Ref:
    group = word.lastindex or 0
    escaped = {1: r'\\(["\\])', 2: r"\\(['\\])", 3: r"\\(\\)"}[group]
    value = re.sub(escaped, r"\1", word[group].replace(_CONTINUED, ""))
    raw = value if value == word[group] else ""
    return Ref(Kind.TEXT, value, *positions.at(word.start(group)), raw, Spelling.URL)


def as_globs(pattern: str) -> list[str]:
    """Lower-case wildcards for all that a regular expression matches, and perhaps for more.

    The expression itself is never run, since it could take any time.
    """
    if pattern.startswith("!") or len(pattern) > limits.PATH_LENGTH:
        return ["*"]
    branches: list[list[tuple[str, str]]] = [[]]
    for atom, repetition in _ATOM.findall(pattern):
        if atom == "|":
            branches.append([])
        else:
            branches[-1].append((atom, repetition))
    return [re.sub(r"\*+", "*", glob) for atoms in branches for glob in _branch_globs(atoms)]


def _branch_globs(atoms: list[tuple[str, str]]) -> list[str]:
    at_start, at_end = atoms[:1] == [("^", "")], atoms[-1:] == [("$", "")]
    globs = ["" if at_start else "*"]
    for atom, repetition in atoms[at_start : len(atoms) - at_end]:
        if atom == ")":  # it closes a nested group, which may be optional or hold this branch
            return ["*"]
        if atom in "([]":
            return [glob + "*" for glob in globs]
        choices = atom[1:-1].split("|") if atom.startswith("(") else [atom]
        if repetition == "?":
            choices.append("")
        is_plain = repetition in ("", "?") and all(map(_PLAIN_TEXT.fullmatch, choices))
        if not is_plain or len(globs) * len(choices) > _MOST_GLOBS:
            choices = ["*"]
        globs = [glob + choice.replace("\\", "").lower() for glob in globs for choice in choices]
    return globs if at_end else [glob + "*" for glob in globs]
