"""What a MkDocs site needs to know of its files' text, beyond their references."""

import re

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs.syntax import Jinja, has_odd_fence
from docs_hooks.markup import values
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.values import ABSENT, Plain

_PATH = deferred(r"[\w%./-]++")
_REFRESH = deferred(r"""(?im)^[ \t]*+<meta\s++http-equiv=["']?refresh""")
_BY_A_TOOL = deferred(r"(?i)\s*+<!--[^>]{0,200}generated")
_SECTION = deferred(r"(?i)(?<![;-])-++8<-++[ \t]++\[[ \t]*+(start|end)[ \t]*+:[ \t]*+([\w-]++)")
# What makes anchors that a page's text does not show.
_ANCHOR_MAKERS = {
    "plugin": r"(?m)^[ \t]*+(?::::[ \t]*+\S|```.*\bexec=)|!!swagger|<swagger-ui"
    r"|<!--\s*+material/tags|\[TAGS\]",
    "tabs": r'===[!+]? ++"|/// *+tab\b',
    "blocks": r"(?m)^[ \t]*+(?:attrs:.*\bid:|/{3,}+ *+[\w-]++ *+\|.*#\w)",
}
_HOOK_HABITS = {
    "edits-pages": r"def on_(?:page_(?:markdown|content|read_source)|post_page|p\w+_page_macros)\b",
    "edits-nav": r"def on_nav\b|config(?:\.nav|\[.nav.\])",
    "redirects": "redirect_maps",
    "markdown": "markdown",
}


def anchor_makers(text: str, *delimiters: str) -> list[str]:
    """The delimiters are Jinja's, if the site has macros."""
    names = [name for name, pattern in _ANCHOR_MAKERS.items() if re.search(pattern, text)]
    jinja = Jinja(*delimiters)
    if delimiters and (jinja.variable_start in text or jinja.branches(text)):
        names.append("macro")
    return [*names, "odd-fence"] if has_odd_fence(text) else names


def holds(text: str, marker: str) -> bool:
    return marker in text


def hook_habits(code: str) -> list[str]:
    return [habit for habit, pattern in _HOOK_HABITS.items() if re.search(pattern, code)]


def is_blank_or_redirect(page: str) -> bool:
    return not page.strip() or ("<" in page and _REFRESH.search(page) is not None)


def says_it_is_generated(page: str) -> bool:
    return _BY_A_TOOL.match(page, len(block_of(page))) is not None


def first_heading(page: str) -> str:
    first = page[len(block_of(page)) :].lstrip().partition("\n")[0].strip()
    return first.lstrip("# ") if first.startswith("# ") else ""


def urls_to(text: str, *hosts: str) -> set[str]:
    """Each without its scheme."""
    return {url for host in hosts for url in re.findall(re.escape(host) + r"/[\w%./-]*+", text)}


def paths_in(text: str) -> set[str]:
    """The words of a template, a script or a setting that may name a page."""
    return {word.strip("./") for word in _PATH.findall(text) if "/" in word or "." in word}


def settings(text: str, path: str = "") -> tuple[Plain, str]:
    """The value of a file of settings, and why it has none. Without a path, it is YAML."""
    try:
        if len(text) > limits.CONFIG_BYTES:
            raise Unreadable(f"is over the size limit of {limits.CONFIG_BYTES // 2**20} MiB")
        return (values.parse(text, path) if text else ABSENT).to_plain(), ""
    except Unreadable as cause:
        return ABSENT.to_plain(), str(cause)


def sections(text: str) -> dict[tuple[str, str], int]:
    """The first line, from 0, of the start and of the end of each of a snippet's sections."""
    marks = [(_SECTION.search(line), n) for n, line in enumerate(text.split("\n")) if "8<-" in line]
    return {(mark[1], mark[2]): number for mark, number in reversed(marks) if mark}


def clip_markers(text: str, start: str, end: str) -> tuple[str, str] | None:
    """Those of include-markdown's that take effect; None if it takes no single run of the text."""
    if start and (start not in text or (end and text.count(start) > 1)):
        return None
    return start, end if end in text[text.find(start) + len(start) :] else ""
