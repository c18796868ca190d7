"""Markdown and reStructuredText outside any site, judged as GitHub shows them."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property

from docs_hooks.markup.reference import HYPERLINKS, IMAGES, Dialect, Kind, Ref
from docs_hooks.sites.site import Context, Focus, Site, english_twin, is_readme
from docs_hooks.sites.target import Target, url_target

_SUFFIXES = (".md", ".markdown", ".rst")
# Fixtures, other people's code, and templates that are shown somewhere else.
_NOT_OURS = re.compile(
    r"(?:^|/)(?:tests?|\w+_tests?|__tests__|test_?data|test-\w+|fixtures|node_modules|site-packages"
    r"|_?vendor|third[-_]?party|3rdparty|site_template|[^/]*\{\{[^/]*)/"
)
_TEMPLATE = re.compile(
    r"(?i)(?:^|/)(?:_?templates?|_?themes?|\w+_templates?)/|[-_./]template\.(?:md|rst)$"
)
# Placeholders, Julia's @ref, Doxygen's \ref, and addresses that lack only their scheme.
_NOT_A_PATH = re.compile(r"[{}$<>*|]|^[@\\~]|^www\.|^\.\.\.|^[\w.+-]+@[\w-]+\.\w+$")
# Such as ../../issues, which GitHub resolves against the page's address.
_GITHUB_ROUTE = re.compile(
    r"(?:\.\./)+(?:(?:tree|blob|raw)/|(?:issues|pulls?|wiki|releases|discussions|labels)[^.]*$)"
)
# A generated page is made to be copied into a site, where its paths then start.
_GENERATED = re.compile(r"(?i)\s*(?:<!--|\.\. )[^>]{0,200}generated")
_SHOWN = (Kind.IMAGE, Kind.INLINE_IMAGE, Kind.HTML_IMAGE, Kind.LINK, Kind.HYPERLINK)


def is_not_ours(path: str) -> bool:
    return _NOT_OURS.search(path) is not None


class PlainFiles(Site):
    kind = "plain"

    def __init__(self, context: Context, sites: Sequence[Site]) -> None:
        super().__init__(context, "", "")
        self._sites = sites
        self._is_generated = cache(lambda page: bool(_GENERATED.match(self.tree.peek(page))))

    @cached_property
    def pages(self) -> Collection[str]:
        files = [path for path in self.tree.entries if path.endswith(_SUFFIXES)]
        for site in self._sites:
            files = [path for path in files if not site.holds(path)]
        # A translation is laid over the site that holds its original, and is built with that.
        for site in self._sites:
            files = [path for path in files if english_twin(path) not in site.pages]
        return [
            p
            for p in files
            if self.tree.is_plain_file(p) and not is_not_ours(p) and not _TEMPLATE.search(p)
        ]

    def dialect(self, page: str) -> Dialect:
        return Dialect("rst", extended=False) if page.endswith(".rst") else Dialect("markdown")

    def pages_to_judge(self, wanted: int, focus: Focus) -> Iterable[str]:
        pages = self.pages if focus is None else [page for page in self.pages if page in focus]
        for site in self._sites:
            pages = [page for page in pages if page not in site.fragments]
        return pages

    def sought(self, wanted: int) -> int:
        return wanted if wanted == IMAGES else wanted | HYPERLINKS

    def target(self, page: str, ref: Ref) -> Target | None:
        if ref.kind not in _SHOWN:
            return None
        target = url_target(ref, page, "", self.tree.exists)
        if target is None or _NOT_A_PATH.search(target.stem) or _GITHUB_ROUTE.match(target.stem):
            return None
        if is_readme(page):
            return target
        # Other files are often written for a tool that we do not know, or to be pasted together.
        if page.endswith(".rst") and (target.is_absolute or target.stem.endswith(".html")):
            return None
        if target.is_absolute and not self.tree.exists(target.stem.split("/")[1]):
            return None
        as_page = target._replace(
            stem=target.stem.removesuffix(".html"), endings=(*_SUFFIXES, ".mdx")
        )
        is_broken = self.is_missing(target) and self.is_missing(as_page)
        return target if is_broken and not self._is_generated(page) else None
