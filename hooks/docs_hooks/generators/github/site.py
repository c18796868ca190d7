"""Markdown and reStructuredText outside any site, judged as GitHub shows them."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import ADDRESSES, LINKS, Dialect, Kind, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.target import FileTarget, names_a_file, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.ownership import is_not_ours
from docs_hooks.sites.pages import Context, Focus, Part, is_readme
from docs_hooks.sites.site import IMAGE, IMAGE_KINDS, LINK, Site

_SUFFIXES = (".md", ".markdown", ".rst")
# Templates, and a Maven site that has no site.xml to be discovered by.
_FOR_A_BUILD = deferred(
    r"(?i)(?:^|/)(?:(?:_?templates?|_?themes?|\w+_templates?)/|src/site/(?!readme\.))"
    r"|[-_./]template\.(?:md|rst)$"
)
# Placeholders, Julia's @ref, Doxygen's \ref, and addresses that lack only their scheme.
_NOT_A_PATH = deferred(r"[{}$<>*|]|^[@\\~]|^www\.|^\.\.\.|^[\w.+-]+@[\w-]+\.\w+$")
# Such as ../../issues, which GitHub resolves against the page's address.
_GITHUB_ROUTE = deferred(
    r"(?:\.\./)+(?:(?:tree|blob|raw)/|(?:issues|pulls?|wiki|releases|discussions|labels)[^.]*$)"
)
# A generated page is made to be copied into a site, where its paths then start.
_GENERATED = deferred(r"(?i)\s*(?:<!--|\.\. )[^>]{0,200}generated")
_SHOWN = (*IMAGE_KINDS, Kind.LINK, Kind.HYPERLINK)


def _address_of(page: str) -> str:
    """Where a relative path starts once the page is published as a folder."""
    return re.sub(r"(?:(?:^|/)_?index)?\.\w+$", "", page)


class _Shown(Collection[str]):
    """The files that GitHub alone renders. Asking about one does not list them all."""

    def __init__(self, context: Context) -> None:
        self._tree, self._neighbours = context.tree, context.neighbours

    def __contains__(self, path: object) -> bool:
        if not (isinstance(path, str) and path.endswith(_SUFFIXES)):
            return False
        if any(site.owns(path) for site in self._neighbours.around(path)):
            return False
        # A translation is laid over the site that holds its original, and is built with that.
        twin = guesses.english_twin(path)
        if twin and any(twin in site.pages for site in self._neighbours.around(twin)):
            return False
        return self._tree.is_plain_file(path) and not (
            is_not_ours(path) or _FOR_A_BUILD.search(path)
        )

    @cached_property
    def _all(self) -> list[str]:
        return [path for path in self._tree.entries if path.endswith(_SUFFIXES) and path in self]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


class PlainFiles(Site):
    kind = "plain"
    needs_utf8 = False

    def __init__(self, context: Context) -> None:
        super().__init__(context, "", "")

    @cached_property
    def pages(self) -> Collection[str]:
        return _Shown(self.context)

    @cached_property
    def fragments(self) -> dict[str, set[str]]:
        return {}

    def dialect(self, page: str) -> Dialect:
        return Dialect("rst", extended=False) if page.endswith(".rst") else Dialect("markdown")

    def pages_in(self, focus: Focus) -> Iterable[str]:
        """A file that a site includes is judged as part of that site's page."""
        return [page for page in super().pages_in(focus) if not self.neighbours.including(page)]

    def refs(self, part: Part, wanted: int) -> list[Ref]:
        # Here a hyperlink names a file, and so is always judged.
        return super().refs(part, wanted | ADDRESSES if wanted & LINKS else wanted)

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        page = part.page
        target = url_target(ref, page, "", self.tree.exists) if ref.kind in _SHOWN else None
        if target is None or _NOT_A_PATH.search(target.stem) or _GITHUB_ROUTE.match(target.stem):
            return ()
        is_sound = any(map(target.accepts, target.candidates()))
        rule = IMAGE if ref.kind in IMAGE_KINDS else LINK
        if not is_sound and self._is_in_a_section(page):
            served = target._replace(start=_address_of, endings=("", ".md"))
            if self.judge(served).is_found:
                return self.link(rule, page, served)
        return self.link(rule, page, target, None if is_sound else self._doubt(target))

    def _is_in_a_section(self, page: str) -> bool:
        """`_index.md` marks pages that a script or another repository builds into a site."""
        indexes = (paths.child(folder, "_index.md") for folder in paths.ancestors(page))
        return not is_readme(page) and any(index in self.tree.entries for index in indexes)

    def _works_in_a_site(self, target: FileTarget) -> bool:
        """A site may publish the file too, or a script may copy or paste it into one."""
        page, neighbours = target.page, self.neighbours
        for site in neighbours.around(page):
            address = site.url_of(page) is not None and site.address(target.ref, page)
            if address and site.look_up(address):
                return True
        if target.is_absolute:
            roots = (root for _, root in neighbours.by_root if root != "/")
            return f"{target.stem}/".startswith(tuple(roots))
        sources = () if is_readme(page) else (site.source for site in neighbours.sites)
        files = (paths.join(source, target.stem) for source in sources if source)
        return any(file in self.tree.entries for file in files)

    def _doubt(self, target: FileTarget) -> Verdict | None:
        page = target.page
        if "raw" in target.ref.options or self._works_in_a_site(target):
            return guesses.OTHER_RENDERER
        is_a_route = target.is_absolute or not names_a_file(target.stem)
        if is_a_route and (self._is_in_a_section(page) or self.front_matter(page).block):
            return guesses.OTHER_RENDERER
        if is_readme(page):
            return None
        # Other files are often written for a tool that we do not know, or to be pasted together.
        if page.endswith(".rst") and (target.is_absolute or target.stem.endswith(".html")):
            return guesses.OTHER_RENDERER
        if target.is_absolute and not self.tree.exists(target.stem.split("/")[1]):
            return guesses.OTHER_ROOT
        stem = target.stem.removesuffix(".html")
        as_page = self.judge(target._replace(stem=stem, endings=(*_SUFFIXES, ".mdx")))
        is_for_a_site = not as_page.is_missing or _GENERATED.match(self.tree.peek(page))
        return guesses.OTHER_RENDERER if is_for_a_site else None
