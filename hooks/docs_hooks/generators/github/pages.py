"""The Markdown and reStructuredText files that only GitHub renders."""

from collections.abc import Collection, Iterator
from functools import cached_property

from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Dialect
from docs_hooks.model.protocols import Pages
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.resolve.site import Site

SUFFIXES = (".md", ".markdown", ".rst")
_TEMPLATE = deferred(
    r"(?i)(?:^|/)(?:_?templates?|_?themes?|\w+_templates?)/|[-_./]template\.(?:md|rst)$"
)
# What GitHub pastes into a new issue or pull request.
FORM = deferred(r"(?i)(?:\.github/|docs/)?(?:issue|pull_request)_template(?:/[^/]+)?\.md$")
_RST, _MARKDOWN = Dialect("rst", extended=False), Dialect("markdown")


class _Shown(Collection[str]):
    """Asking about one file does not list them all."""

    def __init__(self, context: Context) -> None:
        self._tree, self._sites = context.tree, context.sites

    def __contains__(self, path: object) -> bool:
        if not (isinstance(path, str) and path.endswith(SUFFIXES)):
            return False
        if any(site.pages.owns(path) for site in self._sites.around(path)):
            return False
        is_elsewhere = is_not_ours(path) or (_TEMPLATE.search(path) and not FORM.match(path))
        return self._tree.is_plain_file(path) and not is_elsewhere

    @cached_property
    def _all(self) -> list[str]:
        return [path for path in self._tree.entries if path.endswith(SUFFIXES) and path in self]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


class GitHubPages(Pages):
    def __init__(self, site: Site) -> None:
        self.site, self._all = site, _Shown(site.context)

    @property
    def all(self) -> Collection[str]:
        return self._all

    def dialect(self, page: str) -> Dialect | None:
        return _RST if page.endswith(".rst") else _MARKDOWN if page.endswith(SUFFIXES) else None
