"""The Markdown and reStructuredText files that only GitHub renders."""

from collections.abc import Collection

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Dialect
from docs_hooks.model.protocols import Pages
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.resolve.selection import Selection
from docs_hooks.resolve.site import Site

SUFFIXES = (".md", ".markdown", ".rst")
_TEMPLATE = deferred(
    r"(?i)(?:^|/)(?:_?templates?|_?themes?|\w+_templates?)/|[-_./]template\.(?:md|rst)$"
)
# What GitHub pastes into a new issue or pull request.
FORM = deferred(r"(?i)(?:\.github/|docs/)?(?:issue|pull_request)_template(?:/[^/]+)?\.md$")
_RST, _MARKDOWN = Dialect("rst", extended=False), Dialect("markdown")


class GitHubPages(Pages):
    def __init__(self, site: Site) -> None:
        self.site, self._all = site, Selection(site.tree.entries, self._is_shown, SUFFIXES)

    @property
    def all(self) -> Collection[str]:
        return self._all

    def _is_shown(self, path: str) -> bool:
        if not self.site.tree.is_plain_file(path):
            return False
        if any(site.pages.owns(path) for site in self.site.context.sites.around(path)):
            return False
        return not (is_not_ours(path) or (_TEMPLATE.search(path) and not FORM.match(path)))

    def dialect(self, page: str) -> Dialect | None:
        return _RST if page.endswith(".rst") else _MARKDOWN if page.endswith(SUFFIXES) else None
