"""The table of routes. Addresses start at `baseUrl`, and a final `/` does not tell two apart."""

from collections.abc import Iterable
from functools import cache

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import composed, unquoted
from docs_hooks.generators.docusaurus import reasons
from docs_hooks.generators.docusaurus.content import MARKDOWN, Content
from docs_hooks.generators.docusaurus.library import Library, Page
from docs_hooks.generators.docusaurus.plugins import BLOG, DOCS, REDIRECTS
from docs_hooks.generators.docusaurus.redirects import ClientRedirects
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import Value
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RULE, RedirectSource
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.resolve.site import Site

_OWN_FILES = deferred(r"404\.html|search|sitemap\.xml|opensearch\.xml")
_OWN_IN_BLOG = deferred(r"|archive|(?:page|authors)(?:/.*)?|(?:rss|atom)\.\w+|feed\.json")


def _key(address: str) -> str:
    return composed(address.strip("/"))


class DocusaurusUrls(Urls):
    def __init__(self, library: Library, site: Site) -> None:
        self.site, self._library, self._config = site, library, library.config
        self._slash = library.config.top["trailingSlash"].flag()
        self._route, self._by_route = cache(self._route_of), cache(self._files_by_route)
        self.at = cache(self._at)

    def of(self, path: str) -> list[str]:
        """In the file's own language first, and then in each that has no other for it."""
        library, roots = self._library, self._config.locale_roots
        if place := library.places.get(path):
            route = self._route(place.content, place.name, library.matter(path))
            own = place.locale or self._config.default_locale
            others = (n for n in roots if n != own and library.file_of(*place[:2], n) == path)
            return [] if library.is_draft(path) else [roots[it] + route for it in (own, *others)]
        folders = (f for f in self._config.static_folders if paths.is_within(path, f))
        return [root + paths.below(path, folder) for folder in folders for root in roots.values()]

    def _route_of(self, content: Content, name: str, matter: Value) -> str:
        route = unquoted(content.route_of(name, matter))
        return route if self._slash is None or not route else route.rstrip("/") + "/" * self._slash

    def files(self) -> Iterable[str]:
        folders = self._config.static_folders
        return [*(p for f in folders for p in self.site.tree.walk(f)), *self._library.places]

    def bases(self) -> list[Base]:
        url = self._config.text(self._config.top, "url", "").rstrip("/")
        return [Base(url + self._config.base_url, self.site.config)] if url else []

    def base_path(self) -> str:
        return self._config.base_url

    def redirects(self) -> list[RedirectSource]:
        found = (plugin.options for plugin in self._config.plugins if plugin.name == REDIRECTS)
        return [ClientRedirects(self._config, options, self._destination) for options in found]

    def _destination(self, path: str, ref: Ref) -> Link:
        """The build refuses a redirect to anything but a route, whatever `onBrokenLinks` says."""
        target = self.site.url_resolver.target(ref, path, from_site=True)
        assert target
        rest = target.path[len(target.root) :]
        verdict = self.at(rest) or self.generated(rest) or missing("no page has that address")
        return Link(RULE, path, target, verdict)

    def _split(self, address: str) -> tuple[str, str]:
        """An address's language, and the rest of it."""
        first, _, rest = address.partition("/")
        if self._config.locale_roots.get(first):
            return first, _key(rest)
        return self._config.default_locale, _key(address)

    def _around(self, route: str) -> list[Content]:
        """The contents whose pages may lie at a route, the innermost first."""
        near = (content for content in self._library.built if paths.is_within(route, content.route))
        return sorted(near, key=lambda content: -len(content.route))

    def _published(self, content: Content, locale: str) -> list[Page]:
        library = self._library
        return [page for page in library.shown(content, locale) if not library.is_draft(page.file)]

    def _files_by_route(self, content: Content, locale: str) -> dict[str, str]:
        pages, matter = self._published(content, locale), self._library.matter
        return {_key(self._route(content, name, matter(file))): file for _, name, file in pages}

    def _at(self, address: str) -> Verdict | None:
        """What the build's own check of links finds there."""
        (locale, route), tree = self._split(address), self.site.tree
        near = self._around(route)
        for file in filter(None, (self._by_route(content, locale).get(route) for content in near)):
            return found(file)
        names = (route, paths.child(route, "index.html"), route + ".html")
        for file in (paths.child(f, name) for f in self._config.static_folders for name in names):
            if tree.resolve(file) in tree.entries:
                return found(file)
        for content in near:
            rest = paths.below(route, content.route)
            if paths.is_within(rest, content.options["tagsBasePath"].string() or "tags"):
                return reasons.OWN_ROUTE
            if content.kind == BLOG and content.is_tracked and _OWN_IN_BLOG.fullmatch(rest):
                return reasons.OWN_ROUTE
            if content.kind == DOCS and self._library.sidebars[content].has_index(rest):
                return found("", "a category has its page there")
        return reasons.OWN_ROUTE if _OWN_FILES.fullmatch(route) else None

    def serves(self, address: str) -> Verdict | None:
        """A browser also reaches a page by the name of its built file."""
        route = f"/{address}".removesuffix(".html").removesuffix("/index")[1:]
        return self.at(address) or (self.at(route) if address.endswith(".html") else None)

    def is_among_docs(self, address: str) -> bool:
        """Whether the address lies where only Docusaurus publishes, and we know all its routes."""
        route = self._split(address)[1]
        versions = [c for c in self._library.docs if c.base and paths.is_within(route, c.base)]
        is_known = all(content.are_addresses_known for content in versions)
        return bool(versions) and is_known and not self._config.strangers

    def generated(self, address: str) -> Verdict | None:
        route = self._split(address)[1]
        near = self._around(route)
        docs = [content for content in near if content.kind == DOCS]
        if any(content.route == near[0].route and not content.is_tracked for content in docs):
            return reasons.UNTRACKED
        sources = [paths.child(folder, route) for folder in self._config.static_folders]
        for content in near[:1]:
            stem = paths.child(content.folder, paths.below(route, content.route)).rstrip("/")
            sources += [stem + end + suffix for end in ("", "/index") for suffix in MARKDOWN]
        for reason in filter(None, map(self.site.file_resolver.why_generated, sources)):
            return reason
        for content in docs:  # a sidebar that is computed may give a category a page at any slug
            is_complete = self._library.sidebars[content].items.is_complete
            if content.options["sidebarItemsGenerator"] or not is_complete:
                return reasons.COMPUTED
        return self.unknown()

    def unknown(self) -> Verdict | None:
        if self._config.strangers:
            return reasons.PLUGIN_ROUTE
        return None if all(c.are_addresses_known for c in self._library.built) else reasons.COMPUTED

    def duplicates(self) -> Iterable[Duplicate]:
        library, policy = self._library, self._config.top["onDuplicateRoutes"]
        by_page = {duplicate.page: duplicate for duplicate in library.duplicate_ids}
        is_checked = not (policy.is_computed or policy.string() == "ignore")
        known = [content for content in library.built if content.are_addresses_known and is_checked]
        for locale in dict.fromkeys([self._config.default_locale, *self._config.locale_folders]):
            pages = (page for content in known for page in self._published(content, locale))
            for duplicate in library.duplicates(pages, self._route, "address"):
                by_page.setdefault(duplicate.page, duplicate._replace(name=f"/{duplicate.name}"))
        return by_page.values()
