"""The pages that no reader can reach."""

import re
from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs.entries import Entries
from docs_hooks.generators.mkdocs.includes import Includes
from docs_hooks.generators.mkdocs.links import related_links
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.reference import LINKS, Kind, Ref
from docs_hooks.model.target import UrlTarget
from docs_hooks.sites.pages import Part, is_readme

_WORD = deferred(r"[A-Za-z0-9_-]+")
_PATH = deferred(r"[\w%./-]++")
_DEFINITION = deferred(r"(?m)^ {0,3}\[[^\[\]\n]++\]:[ \t]*+<?([^\s>]++)")
_REFRESH = deferred(r"""(?im)^[ \t]*+<meta\s++http-equiv=["']?refresh""")
_FEW = 100


def doubt(site: Sources) -> str:
    """Why no page can be called an orphan."""
    options = site.options
    if plugin := options.plugin_that(Does.SHAPE_NAV):
        return f"the plugin {plugin} may lead to any page"
    if options.plugin("exclude")["regex"]:
        return "the plugin exclude may drop any page"
    keys = ("not_in_nav", "exclude_docs", "draft_docs")
    if not options.is_certain or any(options[key].is_computed for key in keys):
        return "a computed setting may exempt any page"
    hooks = (site.tree.peek(path) for path in options.scripts)
    is_rewritten = any(re.search(r"""def on_nav\b|config(?:\.nav|\[.nav.\])""", t) for t in hooks)
    return "a hook may change the nav" if is_rewritten else ""


def find(site: Sources, entries: Entries, includes: Includes) -> list[str]:
    languages = site.layout.languages
    listed = {languages.split(name)[1] for name in entries.listed}
    pages = [page for page in site.pages if languages.split(site.name_of(page))[1] not in listed]
    if not (pages and entries.is_complete) or site.silences("orphan") or doubt(site):
        return []
    pages = _not_exempt(site, pages, listed)
    if site.options.validation("nav", "omitted_files") == "warn":
        return pages
    pages = [page for page in pages if _needs_a_link(site, page)]
    return _Search(site, includes, pages).unreached() if pages else []


def _not_exempt(site: Sources, pages: list[str], listed: set[str]) -> list[str]:
    is_exempt = git_patterns(site.options.lines("not_in_nav"))
    if site.source == site.options.folder or paths.is_within(site.config, site.source):
        # The site is a whole project, and most Markdown there is not written for it.
        folders = set(map(paths.folder_of, listed)) - {""}
        pages = [page for page in pages if paths.folder_of(site.name_of(page)) in folders]
    # MkDocs sees one name for a file and for a symbolic link to it.
    files = {site.tree.resolve(site.layout.path_of(name)) for name in listed} - {None}
    return [
        page
        for page in pages
        if not (is_exempt(site.name_of(page)) or site.blog_of(page))
        and not any(blog.makes(site.name_of(page)) for blog in site.blogs)
        and not (site.tree.resolve(page) in files or site.settings.is_generated(page))
    ]


def _needs_a_link(site: Sources, page: str) -> bool:
    """False for home, error, tagged and empty pages, for redirects and for notes to authors."""
    name, text = site.layout.languages.split(site.name_of(page))[1], site.tree.peek(page)
    if page == site.root_page or name.lower() in ("index.md", "readme.md", "404.md"):
        return False
    if is_readme(page) and site.layout.has(paths.child(paths.folder_of(page), "index.md")):
        return False
    is_tagged = "tags" in site.options.plugins and site.meta(page, "tags")
    is_redirect = "redirect" in site.meta(page, "template").string() or _REFRESH.search(text)
    return bool(text.strip()) and not (is_tagged or is_redirect)


class _Search:
    """From the pages that can be reached, along their links and includes."""

    def __init__(self, site: Sources, includes: Includes, pages: list[str]) -> None:
        self._site, self._includes = site, includes
        self._lost = dict.fromkeys(pages)
        self._pending = [page for page in site.pages if page not in self._lost]
        self._by_file = paths.grouped(pages, lambda page: site.tree.resolve(page) or page)
        self._twins = paths.grouped(pages, self._shared_name)
        self._clues = set(map(self._clue, pages))

    def _shared_name(self, page: str) -> str:
        return self._site.layout.languages.split(self._site.name_of(page))[1]

    def _clue(self, page: str) -> str:
        """Some text that a link to the page must hold, so that most pages need not be parsed."""
        stem = self._shared_name(page).rpartition(".")[0]
        is_index = paths.name_of(stem) in ("index", "README")
        return "" if is_index else max(_WORD.findall(paths.name_of(stem)), key=len, default="")

    def unreached(self) -> list[str]:
        site = self._site
        while self._pending and self._lost:
            page = self._pending.pop()
            self._reach(link.verdict.file for link in related_links(site, page))
            for part in site.parts(page):
                self._reach([part.path])
                self._reach(self._led_to(part))
            if not self._pending:
                self._reach(self._named_by_the_theme())
        return list(self._lost)

    def _reach(self, files: Iterable[str]) -> None:
        for file in files:
            twins = self._twins.get(self._shared_name(file), ())
            for page in (*self._by_file.get(file, ()), *twins):
                if page in self._lost:
                    del self._lost[page]
                    self._pending.append(page)

    def _led_to(self, part: Part) -> Iterator[str]:
        site, text = self._site, self._site.tree.peek(part.path)
        is_promising = len(self._clues) > _FEW or any(clue in text for clue in self._clues)
        if not (is_promising or "include" in text):
            return
        refs = site.refs(part, LINKS)
        if part.path != part.page:  # the page may use what its fragment defines
            refs = [*refs, *(Ref(Kind.LINK, path, 1, 1) for path in _DEFINITION.findall(text))]
        for ref in refs:
            if ref.kind in (Kind.INCLUDE, Kind.LITERAL_INCLUDE):
                yield from self._includes.matches(part, ref)
            elif ref.kind in (Kind.LINK, Kind.HYPERLINK):
                for link in site.links_of(part, ref):
                    is_address = isinstance(link.target, UrlTarget)
                    yield (site.looked_up(link) if is_address else link).verdict.file
        yield from self._named_by_url(text)

    def _named_by_url(self, text: str) -> Iterator[str]:
        for host, root in self._site.roots:
            for rest in re.findall(re.escape(host + root) + r"([\w%./-]*+)", text):
                unversioned = rest.partition("/")[2] if re.match("latest/|stable/", rest) else rest
                yield self._site.file_at(unversioned.rstrip(".")) or ""

    def _named_by_the_theme(self) -> Iterator[str]:
        """A footer, a banner, a script or a hook may lead to a page, or take it in."""
        site, options = self._site, self._site.options
        keys = ("extra", "copyright", "plugins", "markdown_extensions", "theme")
        texts = [leaf.string() for key in keys for _, leaf in options[key].leaves()]
        templates = site.tree.under(options.custom_dir) if options.custom_dir else []
        texts += (site.tree.peek(path) for path in templates if path.endswith(".html"))
        scripts = (leaf.string() for _, leaf in options["extra_javascript"].leaves())
        texts += (site.tree.peek(site.layout.path_of(s)) for s in scripts if ".min." not in s)
        texts += (word for words in site.code_words.values() for word in words)
        words = {word.strip("./") for text in texts for word in _PATH.findall(text) if "/" in word}
        words.update(word for text in texts for word in _PATH.findall(text) if "." in word)
        ends = {word[len(f) :].lstrip("/") for word in words for f in paths.ancestors(word[:500])}
        for page in list(self._lost):
            if site.name_of(page) in ends or (site.url_of(page) or "").rstrip("/") in ends:
                yield page
