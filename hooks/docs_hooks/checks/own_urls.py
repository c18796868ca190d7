"""Full URLs into the project's own sites and repository, in any text file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from docs_hooks import settings
from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.checks import repository_urls
from docs_hooks.checks.written_urls import Url, find_urls, is_asciidoc, url_starts
from docs_hooks.facts.probe import Probe
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.statements import Focus
from docs_hooks.model.target import FileTarget, UrlTarget
from docs_hooks.project import Project
from docs_hooks.resolve import guesses
from docs_hooks.resolve.ownership import is_history, is_not_ours
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import host_and_path

RULE = "url-missing"
_OLD_ON_PURPOSE = ("_redirects", ".patch", ".diff")
_CODE = (".py", ".js", ".jsx", ".ts", ".tsx", ".rb", ".go", ".rs", ".java", ".c", ".cpp", ".h")
_NO_TEXT = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".gz", ".jar", ".mo"),
    *(".woff", ".woff2", ".ttf", ".mp4", ".so"),
)
_LATEST = r"(?:en/|versions/)?(?:latest|dev|main|master)"
_VERSION = deferred(rf"/{_LATEST}(?=/|$)")
_VERSIONED_ROOT = deferred(rf"(?<=/)(?:{_LATEST}|(?:en/)?stable)/$")
_STARTS = Probe(url_starts, bool)
_BRANCH = r"(?:/refs/heads)?/(?:main|master|HEAD)(?=/)"


def is_read(path: str) -> bool:
    if (
        path in (settings.FILE, settings.BASELINE)
        or path.lower().endswith(_NO_TEXT)
        or is_not_ours(path)
    ):
        return False
    return path.endswith(_CODE) or not (is_history(path) or path.endswith(_OLD_ON_PURPOSE))


@lru_cache(maxsize=2)  # two hooks ask
def links(project: Project, focus: Focus) -> list[Link]:
    """Each such URL in these files. One that the settings do not vouch for is never missing."""
    return list(_Finder(project).links(project.tree.paths if focus is None else sorted(focus)))


class _Finder:
    def __init__(self, project: Project) -> None:
        self._project, self._tree = project, project.tree
        # Each host and path that leads into a site, with the root that the site knows it by.
        self._roots: dict[tuple[str, str], tuple[Site, str]] = {}
        published = [(it, root) for it in project.sites for root in it.url_resolver.public_roots]
        for site, (host, path) in published:
            self._roots[host, _VERSIONED_ROOT.sub("", path)] = site, path
        self._roots |= {root: (site, root[1]) for site, root in published}
        known = project.settings.repositories
        self._repositories = [
            place
            for url in dict.fromkeys([*known, *repository_urls.discovered(project)])
            for place in _file_urls(url, missing() if url in known else guesses.DISCOVERED_ADDRESS)
        ]
        places = [*self._roots, *((it.host, it.path) for it in self._repositories)]
        self._hosts = frozenset(host for host, _ in places)
        self._starts = tuple(url_starts(" ".join(f"//{host}{path}" for host, path in places)))

    def links(self, files: Iterable[str]) -> Iterator[Link]:
        for path in files if self._starts else ():
            if not (self._tree.is_plain_file(path) and is_read(path)):
                continue
            # These answers are cached, so that a commit need not read the whole repository.
            if any(start.startswith(self._starts) for start in self._project.ask(_STARTS, path)):
                search = Probe(find_urls, bool, (self._hosts, is_asciidoc(path)))
                for url in map(Url._make, self._project.ask(search, path)):
                    if link := self._into_repository(path, url) or self._into_site(path, url):
                        yield link

    def _into_repository(self, path: str, url: Url) -> Link | None:
        ref, host, start, end = url.ref, url.host, url.start, url.end
        for pattern in self._repositories:
            if host == pattern.host and (lead := pattern.lead.match(ref.target, start, end)):
                stem = ref.target[lead.end() : end].rstrip("/")
                head, tail = ref.target[: lead.end()], ref.target[lead.end() + len(stem) :]
                stem = unquoted(stem) or "/"
                target = FileTarget(ref, path, "", stem, self._tree.exists, lead=head, tail=tail)
                file = next(filter(self._tree.exists, target.candidates()), None)
                return Link(RULE, path, target, pattern.if_absent if file is None else found(file))
        return None

    def _into_site(self, path: str, url: Url) -> Link | None:
        ref, host, start, end = url.ref, url.host, url.start, url.end
        written = ref.target[start:end]
        folders = (folder + "/" for folder in paths.ancestors(written.removesuffix("/") + "/"))
        folder = next((folder for folder in folders if (host, folder) in self._roots), None)
        if folder is None:
            return None
        site, root = self._roots[host, folder]
        cut = len(folder) - 1
        version = _VERSION.match(written, cut)
        if version and not site.url_resolver.publishes_below(version[0][1:] + "/"):
            cut = version.end()
        elif root != folder:
            return None  # another version, or a language
        lead, tail = ref.target[: start + cut], ref.target[end:]
        address = UrlTarget(ref, path, host, root, root, unquoted(written[cut:]) or "/", tail, lead)
        return site.url_resolver.as_published(Link(RULE, path, address, guesses.DISCOVERED_ADDRESS))


class _FileUrl(NamedTuple):
    host: str
    path: str
    lead: re.Pattern[str]  # what stands between the host and a file's path on the default branch
    if_absent: Verdict


def _file_urls(url: str, if_absent: Verdict) -> Iterator[_FileUrl]:
    host, path = host_and_path(url) or ("", "")
    name = f"(?i:{re.escape(path.rstrip('/').removesuffix('.git'))})"
    yield _FileUrl(host, path, re.compile(rf"{name}(?:/-)?/(?:blob|tree|raw){_BRANCH}"), if_absent)
    if host == "github.com":
        yield _FileUrl("raw.githubusercontent.com", path, re.compile(name + _BRANCH), if_absent)
