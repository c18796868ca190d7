"""How each release of Hugo turns a heading into an anchor."""

import re
from collections.abc import Callable
from html import unescape
from unicodedata import normalize

from docs_hooks.base.text import well_formed
from docs_hooks.generators.hugo.syntax import lower
from docs_hooks.markup.slugs import Heading, Style

_BARE_URL = r"(?<![^\s(*_~])(?:https?://|www\.)[^\s<]*[\w/]"
_END_OF_A_RUN = r"""(?<=_)|['"]|--|\.\.\."""


def _github(text: str) -> str:
    kept = re.sub(r"[^\w -]", "", text.strip())
    if not kept.isascii():  # `\w` also takes numbers such as a fraction
        kept = "".join(char for char in kept if char.isalpha() or char.isdecimal() or char in "_- ")
    return lower(kept).replace(" ", "-")


def _github_ascii(text: str) -> str:
    return _github(re.sub(r"[^\x00-\x7f]", "!", normalize("NFD", text)))


def _blackfriday(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", lower(text)))


def _without_dashes(text: str) -> str:
    """The typographer makes one character of them, which no slug keeps."""
    return re.sub("---?", "\N{EN DASH}", text)


def _first_runs(heading: Heading) -> str:
    """Recent releases drop URLs, and of emphasis, a link or an image keep only the first run."""
    if not re.search(r"[*_\[<`:]|www\.", heading.source):
        return _without_dashes(heading.text)
    import pyromark

    source = re.sub(r"(?<=\])\[[^\[\]]*+\]|\[\^[^\[\]]*+\]", "", heading.source)
    pieces: list[str] = []
    spans: list[object] = []  # those that are open
    is_taken = False  # whether the outermost has given its run
    events = pyromark.events("# " + well_formed(source).replace("\n", " "))
    for event in list(events)[1:-1]:
        match event:
            case {"Start": {"Link": {"link_type": "Autolink" | "Email"}} as span}:
                spans.append(span)
                is_taken = True
            case {"Start": span}:
                is_taken = is_taken and bool(spans)
                spans.append(span)
            case {"End": _}:
                spans.pop()
            case {"Text": str(text)} if not spans:
                pieces.append(_without_dashes(re.sub(_BARE_URL, "", text)))
            case {"Text": str(text)} if not is_taken:
                end = _END_OF_A_RUN + f"|{_BARE_URL}" * (spans[-1] in ("Emphasis", "Strong"))
                pieces.append(re.split(end, text, maxsplit=1)[0])
                is_taken = True
            case {"Code": str(text)} if not (spans and is_taken):
                pieces.append(unescape(text))
                is_taken = True
    return "".join(pieces)


def _style(slug: Callable[[str], str]) -> Style:
    def of(text: Callable[[Heading], str]) -> Callable[[Heading], str]:
        return lambda heading: slug(text(heading)) or "heading"

    return Style(
        (
            of(_first_runs),
            of(lambda heading: _without_dashes(heading.text)),
            of(lambda heading: heading.text),
            of(lambda heading: heading.source),  # older releases
            of(lambda heading: re.sub(r":[\w+-]{1,80}:", "!", heading.text)),  # with `enableEmoji`
        )
    )


_SLUGS = {"github": _github, "github-ascii": _github_ascii, "blackfriday": _blackfriday}
STYLES = {name: _style(slug) for name, slug in _SLUGS.items()}
