"""From a link with a #fragment to the verdict of the page that it leads to."""

import re
from collections.abc import Iterator

from docs_hooks.base import paths
from docs_hooks.base.text import unquoted
from docs_hooks.checks import own_urls, repository_urls
from docs_hooks.facts.part import Part
from docs_hooks.facts.probe import Probe
from docs_hooks.markup.front_matter import block_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.model.link import ANCHOR, PENDING, Link, Verdict, missing, unsure
from docs_hooks.model.statements import IMAGE_KINDS, AnchorRules, Focus
from docs_hooks.model.target import FileTarget, NameTarget
from docs_hooks.project import Project
from docs_hooks.resolve import guesses
from docs_hooks.resolve.anchors import GITHUB, anchors_of
from docs_hooks.resolve.site import Site

_SHOWN_BY_GITHUB = (".md", ".markdown", ".rst")
_READMES = [stem + end for stem in ("README", "Readme", "readme") for end in _SHOWN_BY_GITHUB]
_MAY_STAY_ON_THE_PAGE = (Kind.FRAGMENT, Kind.HYPERLINK, Kind.CARD)
_NO_LINKS = (*IMAGE_KINDS, Kind.LABEL_USE, Kind.MALFORMED_LINK, Kind.INCLUDE, Kind.LITERAL_INCLUDE)
_ANY_TOOL = AnchorRules(("github", "python-markdown", "kramdown", "jupyter"), own_ids=True)
_IN_ANOTHER_PAGE = unsure(
    "fragment", "the file is also included in a page, and is judged as part of that"
)


class AnchorLinks:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._github = project.github

    def of(self, site: Site, part: Part, ref: Ref) -> Iterator[Link]:
        if ref.kind in _MAY_STAY_ON_THE_PAGE and ref.target.startswith("#"):
            name = NameTarget(ref, part.page, unquoted(ref.target[1:]), part.page, "#")
            yield self._link(site, part.path, name, is_on_github=site is self._github)
        elif ref.kind not in _NO_LINKS:
            for link in site.links.resolve(part, ref):
                if link.verdict is PENDING:
                    link = site.url_resolver.looked_up(link)
                is_on_github = site is self._github and isinstance(link.target, FileTarget)
                yield from self._onward(site, link, is_on_github=is_on_github)

    def of_own_urls(self, focus: Focus, *, thorough: bool) -> Iterator[Link]:
        """Only a change is blamed for one, unless the settings give the address."""
        project, settings = self._project, self._project.settings
        if not (thorough or settings.has_addresses):
            return
        for url in own_urls.links(project, focus):
            is_on_github = isinstance(url.target, FileTarget)
            for link in self._onward(self._github, url, is_on_github=is_on_github):
                reason = link.verdict.is_missing and self._why_unsure(url)
                yield link._replace(verdict=reason) if reason else link

    def _why_unsure(self, url: Link) -> Verdict | None:
        """Why a full URL may show another page than the one that we read."""
        if isinstance(url.target, FileTarget):
            return None if self._project.settings.repositories else guesses.DISCOVERED_ADDRESS
        site = self._project.renderer_of(url.verdict.file)
        is_set = site and any(base.is_set for base in site.url_resolver.bases)
        return None if is_set else guesses.DISCOVERED_ADDRESS

    def _onward(self, site: Site, link: Link, *, is_on_github: bool) -> Iterator[Link]:
        target, page = link.target, link.verdict.file
        query, mark, fragment = target.tail.partition("#")
        if not (link.verdict.is_found and page and mark) or isinstance(target, NameTarget):
            return
        if is_on_github:
            page = self._readme_of(page) or page
            is_page = page.endswith(_SHOWN_BY_GITHUB) and "?" not in query
        else:
            is_page = page in site.pages.all or self._project.renderer_of(page) is not self._github
        if is_page:
            lead = target.ref.target.removesuffix(fragment)
            name = NameTarget(target.ref, target.page, unquoted(fragment), page, lead)
            yield self._link(site, link.path, name, is_on_github=is_on_github)

    def _readme_of(self, folder: str) -> str | None:
        """GitHub shows it below the folder's files. Which of several it takes is not settled."""
        tree = self._project.tree
        files = (paths.child(folder, name) for name in _READMES if folder not in tree.entries)
        readmes = [file for file in files if file in tree.entries]
        return readmes[0] if len(readmes) == 1 else None

    def _link(self, site: Site, path: str, name: NameTarget, *, is_on_github: bool) -> Link:
        verdict = self._verdict(site, name, is_on_github=is_on_github)
        if not verdict.is_found and ANCHOR in site.info.silenced:
            verdict = guesses.SILENCED
        elif verdict.is_missing:
            verdict = self._when_absent(site, path, name)
        return Link(ANCHOR, path, name, verdict)

    def _when_absent(self, site: Site, path: str, name: NameTarget) -> Verdict:
        if not name.ref.certain:
            return guesses.SAMPLE
        if re.search(r"[{}$<]", name.name) or name.ref.target in self._project.ask(_CREDITS, path):
            return guesses.PLACEHOLDER
        if path == name.file == name.page and path in site.parts.fragments:
            return _IN_ANOTHER_PAGE
        return missing() if name.file == path else missing(f"looked in {name.file}")

    def _verdict(self, site: Site, name: NameTarget, *, is_on_github: bool) -> Verdict:
        page = name.file
        owner = site if page in site.pages.all else self._project.renderer_of(page)
        if not is_on_github:
            return anchors_of(owner, page).verdict(name.name) if owner else guesses.OUT_OF_SIGHT
        verdict = anchors_of(self._github, page, GITHUB).verdict(name.name)
        if not verdict.is_missing:
            return verdict
        if owner is self._github:
            return guesses.OTHER_RENDERER if self._is_for_another_tool(name) else verdict
        # The author may well have copied it from the site, where the page is mostly read.
        on_site = anchors_of(owner, page).verdict(name.name) if owner else guesses.OTHER_RENDERER
        return verdict if on_site.is_missing else guesses.OTHER_RENDERER

    def _is_for_another_tool(self, name: NameTarget) -> bool:
        page = name.file
        if paths.is_readme(page):
            return False
        has_matter, has_ids = self._project.ask(_SIGNS, page)
        if not (has_matter or has_ids):
            return False
        anchors = anchors_of(self._github, page, _ANY_TOOL)
        # With no heading of its own, it is a piece that some tool pastes into a longer page.
        is_a_piece = has_matter and name.page == page and not anchors.definitions
        return is_a_piece or not anchors.verdict(name.name).is_missing


def _credit_links(text: str) -> set[str]:
    """The table of the all-contributors bot gives each emoji a made-up fragment."""
    table = text.partition("ALL-CONTRIBUTORS-LIST:START")[2].rpartition("ALL-CONTRIBUTORS-LIST:END")
    return set(re.findall(r"""["'(](#[^\s"')]++)""", table[0]))


def _signs_of_a_site(text: str) -> tuple[bool, bool]:
    """Whether a page has front matter, and whether it has ids in braces. GitHub uses neither."""
    return bool(block_of(text)), "{#" in text


_CREDITS, _SIGNS = Probe(_credit_links, bool), Probe(_signs_of_a_site, bool)
PROBES = (_CREDITS, _SIGNS, repository_urls.DECLARED)
