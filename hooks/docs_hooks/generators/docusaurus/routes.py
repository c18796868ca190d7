"""The table of routes. Addresses start at `baseUrl`, and a final `/` does not tell two apart."""

from functools import cache, cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import composed, unquoted
from docs_hooks.generators.docusaurus import reasons
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.content import Content, no_matter
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.plugins import BLOG, DOCS
from docs_hooks.generators.docusaurus.sidebars import Sidebars
from docs_hooks.model.link import Verdict, found

_OWN_FILES = deferred(r"404\.html|search|sitemap\.xml|opensearch\.xml")
_OWN_IN_BLOG = deferred(r"|archive|(?:page|authors)(?:/.*)?|(?:rss|atom)\.\w+|feed\.json")


def _key(address: str) -> str:
    return composed(address.strip("/"))


class Routes:
    def __init__(self, config: Config, library: Library) -> None:
        self._config, self._library, self._tree = config, library, config.tree
        self.contents = [content for content in library.contents if content.is_built]
        self.sidebars = cache(Sidebars)
        self._by_name = cache(self._names_by_usual_route)
        self._by_route = cache(self._files_by_route)

    def urls_of(self, path: str) -> list[str]:
        """In the file's own language first, and then in each that has no other for it."""
        library, roots = self._library, self._config.locale_roots
        if place := library.page_place(path):
            if library.is_draft(path):
                return []
            route = self._slashed(place.content.route_of(place.name, library.matter(path)))
            own = place.locale or self._config.default_locale
            others = (n for n in roots if n != own and library.file_of(*place[:2], n) == path)
            return [roots[locale] + route for locale in (own, *others)]
        folders = (f for f in self._config.static_folders if paths.is_within(path, f))
        return [root + paths.below(path, folder) for folder in folders for root in roots.values()]

    def _slashed(self, route: str) -> str:
        wanted = self._config.top.get("trailingSlash").data
        route = unquoted(route)
        return route.rstrip("/") + "/" * wanted if route and isinstance(wanted, bool) else route

    def split(self, address: str) -> tuple[str, str]:
        """An address's language, and the rest of it."""
        first, _, rest = address.partition("/")
        if self._config.locale_roots.get(first):
            return first, _key(rest)
        return self._config.default_locale, _key(address)

    def around(self, route: str) -> list[Content]:
        """The contents whose pages may lie at a route, the innermost first."""
        near = (content for content in self.contents if paths.is_within(route, content.route))
        return sorted(near, key=lambda content: -len(content.route))

    def _names_by_usual_route(self, content: Content) -> dict[str, str]:
        return {_key(content.route_of(name, no_matter)): name for name in content.names()}

    def _files_by_route(self, content: Content, locale: str) -> dict[str, str]:
        library = self._library
        files = ((name, library.file_of(content, name, locale)) for name in content.names())
        return {
            _key(unquoted(content.route_of(name, library.matter(file)))): file
            for name, file in files
            if not library.is_draft(file)
        }

    def usual_page(self, address: str) -> str | None:
        """The page at an address, if its name alone leads there. That reads no other page."""
        (locale, route), library = self.split(address), self._library
        for content in self.around(route):
            if name := self._by_name(content).get(route):
                file = library.file_of(content, name, locale)
                is_there = _key(content.route_of(name, library.matter(file))) == route
                if is_there and not library.is_draft(file):
                    return file
        return None

    def page(self, address: str) -> str | None:
        locale, route = self.split(address)
        files = (self._by_route(content, locale).get(route) for content in self.around(route))
        return self.usual_page(address) or next(filter(None, files), None)

    def static_file(self, address: str) -> str | None:
        route = self.split(address)[1]
        names = (route, paths.child(route, "index.html"), route + ".html")
        files = (paths.child(f, name) for f in self._config.static_folders for name in names)
        return next(
            (file for file in files if self._tree.resolve(file) in self._tree.entries), None
        )

    def generated(self, address: str) -> Verdict | None:
        """What Docusaurus makes with no file of its own: lists of tags, posts and categories."""
        route = self.split(address)[1]
        for content in self.around(route):
            rest = paths.below(route, content.route)
            if paths.is_within(rest, content.options.get("tagsBasePath").text or "tags"):
                return reasons.OWN_ROUTE
            if content.kind == BLOG and content.is_tracked and _OWN_IN_BLOG.fullmatch(rest):
                return reasons.OWN_ROUTE
            if content.kind == DOCS and self.sidebars(content).has_index(rest):
                return found("", "a category has its page there")
        return reasons.OWN_ROUTE if _OWN_FILES.fullmatch(route) else None

    def at(self, address: str) -> Verdict | None:
        file = self.page(address) or self.static_file(address)
        return found(file) if file else self.generated(address)

    @cached_property
    def _docs_by_base(self) -> dict[str, list[Content]]:
        groups: dict[str, list[Content]] = {}
        for content in self.contents:
            if content.kind == DOCS:
                base = self._config.text(content.options, "routeBasePath", "docs").strip("/")
                groups.setdefault(base, []).append(content)
        return groups

    def is_among_docs(self, address: str) -> bool:
        """Whether the address lies where only Docusaurus publishes, and we know all its routes."""
        route = self.split(address)[1]
        bases = [base for base in self._docs_by_base if base and paths.is_within(route, base)]
        versions = [content for base in bases for content in self._docs_by_base[base]]
        near = self.around(route)
        return (
            bool(bases)
            and not self._config.strangers
            and all(c.is_route_known and c.are_names_known and c.are_pages_known for c in versions)
            and all(c.is_tracked for c in near if c.kind == DOCS and c.route == near[0].route)
        )

    def may_be_an_index(self, address: str) -> bool:
        """A sidebar that is computed may give a category a page at any slug."""
        near = (content for content in self.around(self.split(address)[1]) if content.kind == DOCS)
        return any(
            not self.sidebars(content).is_complete
            or not content.options.get("sidebarItemsGenerator").is_absent
            for content in near
        )
