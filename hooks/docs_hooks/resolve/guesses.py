"""Why a target that no tracked file answers may be there when the site is published.

A full run keeps quiet about whatever a guess covers. A change is still blamed for taking away
a file that a reference named.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.patterns import Matcher, git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.model.link import Verdict, built, unsure
from docs_hooks.repo.paths import ELSEWHERE, Paths

GENERATED = built("setting", "the `generated` setting covers it", is_final=True)
SILENCED = unsure("silenced", "the site's configuration turns this check off", is_final=True)
OUT_OF_SIGHT = unsure("elsewhere", "it lies in a submodule, or outside the repository or the site")
SAMPLE = unsure("sample", "it stands in text that may be only a sample, or may not be built")
PLACEHOLDER = unsure("placeholder", "part of it is filled in at build time")
OTHER_PUBLISHER = unsure("other-publisher", "another tool may publish this address")
DISCOVERED_ADDRESS = unsure(
    "discovered-address", "the settings do not say that this address is the project's own"
)
BUILT_PAGE = unsure("built-page", "the generator may make a page of that name by itself")
OTHER_VERSION = unsure("other-version", "it may lead to another version or language of the site")
OTHER_ROOT = unsure(
    "other-root", "its first folder is not in the site, so `/` may stand for another root"
)
THEME = unsure("theme", "the theme may supply it")
OTHER_RENDERER = unsure("other-renderer", "the file may be written for a tool other than GitHub")

METADATA = ("pyproject.toml", ".asf.yaml")  # they may say where the documentation is published
TEMPLATE_SUFFIXES = (".template", ".tmpl", ".tpl", ".jinja", ".jinja2", ".j2", ".in", "_t")
_DRAWINGS = (".dot", ".gv", ".puml", ".plantuml", ".mmd", ".drawio", ".d2", ".tex", ".py", ".tape")
# For each suffix, those of the sources that builds commonly convert to it.
_CONVERTED_FROM = {
    ".md": (".qmd", ".Rmd", ".ipynb"),
    ".css": (".scss", ".sass", ".less"),
    **dict.fromkeys((".png", ".svg", ".pdf", ".gif"), _DRAWINGS),
}
_ONLY_AN_EXTENSION = r"\*\.[^/]*"
_NAMES_OUTPUT = (
    r"(?i).*(generated|auto_|autogen|autosummary|autoapi|apidoc).*|_build/?|[\w.-]+\.(rst|md)"
)
_BUILT_PAGES = deferred(
    r"(?:genindex|py-modindex|search|404|print|tags|categories|blog|objects\.inv)(?:[/.]|$)"
    r"|_(?:modules|images|downloads|sources|static)/"
)
_LANGUAGE = (
    "(?:ar|az|bg|bn|ca|cn|cs|da|de|el|en|es|et|eu|fa|fi|fr|gl|he|hi|hr|hu|hy|id|it|ja|jp|ka|kk|ko"
    "|kr|lt|lv|ms|nb|nl|no|pl|pt|ro|ru|sk|sl|sq|sr|sv|sw|ta|te|th|tr|tw|uk|ur|uz|vi|zh)"
    "(?:[-_][A-Za-z]{2,4})?"
)
_VERSION_OR_LANGUAGE = rf"(?:v?\d[\w.-]*|versions|stable|next|{_LANGUAGE})(?:/|$)"
_HOME_PAGE = (
    r"""(?im)(?:^|[{,.])[ \t]*+["']?(?:documentation|docs|homepage)["']?[ \t]*+[=:]\s*+"""
    r"""["']?(https?://[^\s"']+)"""
)
_CODE_HOSTS = r"//(?:www\.)?(?:github\.com|gitlab\.com|pypi\.org|bitbucket\.org|codeberg\.org)/"


def computed_redirects(source: str) -> Verdict:
    return unsure("redirect-rules", f"{source} has rules that may redirect it", is_final=True)


def named_by(script: str) -> Verdict:
    return unsure(f"script:{script}", f"{script} names it or its folder")


def about_address(address: str) -> Verdict | None:
    """For an address from a site's root that no page or file of it has."""
    if _BUILT_PAGES.match(address):
        return BUILT_PAGE
    return OTHER_VERSION if re.match(_VERSION_OR_LANGUAGE, address) else None


def out_of_sight(tree: Paths, path: str) -> Verdict | None:
    return OUT_OF_SIGHT if tree.resolve(path) == ELSEWHERE else None


def from_a_source(tree: Paths, path: str) -> Verdict | None:
    """A template, notebook or drawing of the same name lies beside it."""
    suffix = paths.suffix_of(path)
    stem = path[: len(path) - len(suffix)]
    sources = [
        *(path + ending for ending in TEMPLATE_SUFFIXES),
        *(stem + ending for ending in _CONVERTED_FROM.get(suffix, ())),
    ]
    source = next((source for source in sources if source in tree.entries), None)
    kind = source and paths.suffix_of(source)
    return unsure(f"source:{kind}", f"it may be made from the {kind} beside it") if source else None


def home_pages(metadata: str) -> list[str]:
    """Where a project says that its documentation is."""
    urls = (url.removesuffix("index.html") for url in re.findall(_HOME_PAGE, metadata))
    return [url for url in dict.fromkeys(urls) if not re.search(_CODE_HOSTS, url)]


class IgnoredOutput:
    """A missing file that git ignores is build output, if the pattern is narrow enough."""

    def __init__(self, text_of: Callable[[str], str], *, docs_are_at_root: bool) -> None:
        self._text_of = text_of
        self._docs_are_at_root = docs_are_at_root
        self._matchers: dict[str, Matcher] = {}

    def verdict(self, path: str) -> Verdict | None:
        for folder in paths.ancestors(path):
            if self._matcher(folder)(paths.below(path, folder)):
                file = paths.child(folder, ".gitignore")
                return built(f"ignored:{file}", f"{file} ignores it")
        return None

    def _matcher(self, folder: str) -> Matcher:
        if folder not in self._matchers:
            lines = self._text_of(paths.child(folder, ".gitignore")).split("\n")
            is_near = bool(folder) or self._docs_are_at_root
            self._matchers[folder] = git_patterns(_trusted(lines, is_near=is_near))
        return self._matchers[folder]


def _trusted(lines: Iterable[str], *, is_near: bool) -> Iterator[str]:
    """A far-off `data` or any `*.jpg` was not written with the docs in mind, and hides defects."""
    for line in map(str.rstrip, lines):
        pattern = line.removeprefix("**/")
        if not pattern or pattern.startswith("#") or re.fullmatch(_ONLY_AN_EXTENSION, pattern):
            continue
        is_narrow = pattern.startswith("!") or "/" in pattern.rstrip("/")
        if is_near or is_narrow or re.fullmatch(_NAMES_OUTPUT, pattern):
            yield line
