"""What a link means in a file that GitHub shows."""

import re
from collections.abc import Callable, Iterable

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.generators.github.pages import FORM, SUFFIXES
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import IMAGE, LINK, Link, Verdict, missing
from docs_hooks.model.protocols import Links
from docs_hooks.model.statements import IMAGE_KINDS
from docs_hooks.model.target import FileTarget, names_a_file, url_target
from docs_hooks.resolve import guesses
from docs_hooks.resolve.site import Site

# Placeholders, Julia's @ref, Doxygen's \ref, and addresses that lack only their scheme.
_NOT_A_PATH = deferred(r"[{}$<>*|]|^[@\\]|^~(?!/.*\.\w+$)|^www\.|^\.\.\.|^[\w.+-]+@[\w-]+\.\w+$")
# Such as ../../issues, which GitHub resolves against the page's address.
_GITHUB_ROUTE = deferred(
    r"(?:\.\./)+(?:(?:tree|blob|raw)/|(?:issues|pulls?|wiki|releases|discussions|labels)[^.]*$)"
)
# A generated page is made to be copied into a site, where its paths then start.
_GENERATED = deferred(r"(?i)\s*(?:<!--|\.\. )[^>]{0,200}generated")
_AT_THE_ISSUE = "GitHub starts it at the address of the issue or pull request; write the full URL"
_SHOWN = (*IMAGE_KINDS, Kind.LINK, Kind.HYPERLINK)


def _address_of(page: str) -> str:
    """Where a relative path starts once the page is published as a folder."""
    return re.sub(r"(?:(?:^|/)_?index)?\.\w+$", "", page)


def signs_of_a_site(text: str) -> tuple[bool, bool]:
    """Whether a page has front matter, and whether it says that it is generated."""
    return bool(block_of(text)), bool(_GENERATED.match(text))


class GitHubLinks(Links):
    def __init__(self, site: Site, signs: Callable[[str], tuple[bool, bool]]) -> None:
        self._tree, self._sites, self._signs = site.tree, site.context.sites, signs
        self._files = site.file_resolver

    def resolve(self, part: Part, ref: Ref) -> Iterable[Link]:
        page, rule = part.page, IMAGE if ref.kind in IMAGE_KINDS else LINK
        target = url_target(ref, page, "", self._tree.exists) if ref.kind in _SHOWN else None
        if target is None or _NOT_A_PATH.search(target.stem) or _GITHUB_ROUTE.match(target.stem):
            return ()
        is_sound = any(map(target.accepts, target.candidates()))
        if FORM.match(page):  # any other path is a blank for the reporter to fill in
            pasted = Link(rule, page, target._replace(may_rewrite=False), missing(_AT_THE_ISSUE))
            return [pasted] if is_sound and names_a_file(target.stem) else []
        if not is_sound and self._is_in_a_section(page):
            served = target._replace(start=_address_of, endings=("", ".md"))
            if self._files.judge(served).is_found:
                return self._files.link(rule, page, served)
        return self._files.link(rule, page, target, None if is_sound else self._why_unsure(target))

    def _is_in_a_section(self, page: str) -> bool:
        """`_index.md` marks pages that a script or another repository builds into a site."""
        indexes = (paths.child(folder, "_index.md") for folder in paths.ancestors(page))
        return not paths.is_readme(page) and any(index in self._tree.entries for index in indexes)

    def _works_in_a_site(self, target: FileTarget) -> bool:
        """A site may publish the file too, or a script may copy or paste it into one."""
        page = target.page
        for site in self._sites.around(page):
            address = site.urls.of(page) and site.urls.target(target.ref, page)
            if address and site.url_resolver.look_up(address):
                return True
        if target.is_absolute:
            roots = (root for _, root in self._sites.by_root if root != "/")
            return f"{target.stem}/".startswith(tuple(roots))
        sources = () if paths.is_readme(page) else (site.source for site in self._sites.sites)
        files = (paths.join(source, target.stem) for source in sources if source)
        return any(file in self._tree.entries for file in files)

    def _why_unsure(self, target: FileTarget) -> Verdict | None:
        page = target.page
        if "raw" in target.ref.options or self._works_in_a_site(target):
            return guesses.OTHER_RENDERER
        has_front_matter, is_generated = self._signs(page)
        is_a_route = target.is_absolute or not names_a_file(target.stem)
        if is_a_route and (self._is_in_a_section(page) or has_front_matter):
            return guesses.OTHER_RENDERER
        if target.stem.startswith("~/"):  # the author's home folder, or else a site's root
            is_for_a_site = has_front_matter or is_generated or "docfx.json" in self._tree.by_name
            return guesses.OTHER_RENDERER if is_for_a_site else None
        if paths.is_readme(page):
            return None
        # Other files are often written for a tool that we do not know, or to be pasted together.
        if page.endswith(".rst") and (target.is_absolute or target.stem.endswith(".html")):
            return guesses.OTHER_RENDERER
        if target.is_absolute and not self._tree.exists(target.stem.split("/")[1]):
            return guesses.OTHER_ROOT
        stem = target.stem.removesuffix(".html")
        as_page = self._files.judge(target._replace(stem=stem, endings=(*SUFFIXES, ".mdx")))
        is_for_a_site = not as_page.is_missing or is_generated
        return guesses.OTHER_RENDERER if is_for_a_site else None
