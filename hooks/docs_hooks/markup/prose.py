"""A page's text without its samples of code."""

import json

from docs_hooks.base.regex import deferred
from docs_hooks.markup.markdown.scanner import elements

# An inline literal; or a line that opens a literal block, and all that is indented below it.
_RST_CODE = deferred(
    r"(?m)``[^`]++``|^(?P<indent> *+)"
    r"(?:\.\. (?:code|code-block|sourcecode)::.*+|(?!\.\. )(?P<text>.*)::)"
    r"[ \t]*+$(?:\n(?:(?P=indent)[ \t].*+|[ \t]*+$))*+"
)
_DIRECTIVE = deferred(r"[`~]++[ \t]*+\{(?!code)")


def without_code(text: str, syntax: str) -> str:
    if syntax in ("rst", "gallery"):
        return _RST_CODE.sub(lambda code: without_code(code["text"] or " ", "rst"), text)
    if syntax == "notebook":
        return _markdown_cells(text)
    return _markdown(text) if syntax == "markdown" else text


def _markdown_cells(text: str) -> str:
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "markdown"]
        return "\n\n".join(without_code("".join(cell["source"]), "markdown") for cell in cells)
    except (ValueError, RecursionError, LookupError, TypeError):
        return ""  # the checks report it


def _markdown(text: str) -> str:
    """An indented block stays, and so does a directive's fence: both often hold an admonition."""
    pieces, done = [], 0
    for name, start, end in elements(text):
        if name == "Code" or (name == "Fence" and not _DIRECTIVE.match(text, start)):
            pieces.append(text[done:start])
            done = end
    return " ".join([*pieces, text[done:]])
