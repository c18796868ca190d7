"""The part of a Docusaurus site that knows its pages and their addresses."""

from collections.abc import Collection, Iterable
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.docusaurus import plugins, reasons
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.content import MARKDOWN, contents_of
from docs_hooks.generators.docusaurus.library import Library
from docs_hooks.generators.docusaurus.mdx import ROUTE
from docs_hooks.generators.docusaurus.routes import Routes
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link, Verdict, found, missing
from docs_hooks.model.redirects import RULE, RedirectSource
from docs_hooks.model.target import UrlTarget
from docs_hooks.resolve.redirects import hosting
from docs_hooks.sites.pages import Context
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import Site


class PublishedSite(Site):
    def __init__(self, context: Context, config: Config, source: str) -> None:
        super().__init__(context, source, config.file or context.settings.file)
        self.options, self.suffixes = config, MARKDOWN
        contents = list(contents_of(config, None if source == config.home else source))
        self.library = Library(self.tree, self.reader, contents)
        self.routes = Routes(config, self.library)
        # Both grow as more of the configuration is read.
        self.inputs, self.assumptions = config.files, config.assumptions
        self.inputs.update([self.config], filter(None, (c.sidebars_file for c in contents)))

    @cached_property
    def pages(self) -> Collection[str]:
        return self.library

    def url_of(self, path: str) -> str | None:
        return next(iter(self.urls_of(path)), None)

    def urls_of(self, path: str) -> list[str]:
        return self.routes.urls_of(path)

    def published_files(self) -> Iterable[str]:
        static = (path for folder in self.options.static_folders for path in self.tree.walk(folder))
        return [*static, *self.library.files]

    def own_bases(self) -> list[Base]:
        url = self.options.text(self.options.top, "url", "").rstrip("/")
        return [Base(url + self.options.base_url, self.config)] if url else []

    def base_path(self) -> str:
        return self.options.base_url

    def address_doubt(self) -> str:
        if self.options.strangers:
            return reasons.PLUGIN_ROUTE.reason
        is_known = all(
            c.is_route_known and c.are_names_known and c.are_pages_known
            for c in self.routes.contents
        )
        return "" if is_known else reasons.COMPUTED.reason

    def file_at(self, address: str) -> str | None:
        """A browser also reaches a page by the name of its built file."""
        route = f"/{address}".removesuffix(".html").removesuffix("/index")[1:]
        page = self.routes.page(route if address.endswith(".html") else address)
        return page or self.routes.static_file(address) or self.routes.page(address)

    def answer(self, address: str) -> Verdict | None:
        verdict = super().answer(address)
        if verdict and verdict.is_found:
            return verdict
        return self.routes.generated(address) or verdict

    def why_generated_address(self, address: str) -> Verdict | None:
        route = self.routes.split(address)[1]
        sources = [paths.child(folder, route) for folder in self.options.static_folders]
        for content in self.routes.around(route)[:1]:
            stem = paths.child(content.folder, paths.below(route, content.route)).rstrip("/")
            sources += [stem + end + suffix for end in ("", "/index") for suffix in MARKDOWN]
            if content.kind == plugins.DOCS and not content.is_tracked:
                return reasons.UNTRACKED
        if why_generated := next(filter(None, map(self.why_generated, sources)), None):
            return why_generated
        if self.routes.may_be_an_index(address):
            return reasons.COMPUTED
        return reasons.PLUGIN_ROUTE if self.address_doubt() else None

    def own_redirect_sources(self) -> list[RedirectSource]:
        folders = [self.options.home, *self.options.static_folders]
        redirect_sources = hosting.rules_in(self.tree, folders, self.options.base_url)
        for plugin in self.options.plugins:
            if plugin.name == plugins.REDIRECTS:
                from docs_hooks.generators.docusaurus.redirects import ClientRedirects

                redirect_sources.append(
                    ClientRedirects(self.options, plugin.options, self._destination)
                )
        return redirect_sources

    def _destination(self, path: str, ref: Ref) -> Link:
        """The build refuses a redirect to anything but a route, whatever `onBrokenLinks` says."""
        address = self.address(ref, path, from_site=True)
        assert address
        rest = address.path[len(address.root) :]
        verdict = self.routes.at(rest) or self.why_generated_address(rest)
        return Link(RULE, path, address, verdict or missing("no page has that address"))

    @property
    def fails_on_broken_links(self) -> bool:
        policy = self.options.top.get("onBrokenLinks")
        return policy.is_absent or policy.text == "throw"

    def route_address(self, ref: Ref, page: str) -> UrlTarget | None:
        """As `<Link>` reads it: `baseUrl`, with the language, goes before a `/` that lacks it."""
        address = self.address(ref, page)
        if address is None or not address.stem.startswith("/"):
            return address
        place = self.library.place(page)
        locale = place.locale if place else None
        root = self.roots[0][1] + self.options.locale_roots.get(locale or "", "")
        lead = root[:-1] * f"{address.stem}/".startswith(root)
        return address._replace(root=root, stem=address.stem[len(lead) :] or "/", lead=lead)

    def route_link(
        self, rule: str, path: str, address: UrlTarget | None, *, is_sure: bool
    ) -> list[Link]:
        """A link that the build checks against its routes. It is missing only among the docs."""
        root = self.roots[0][1]
        if address is None or not f"{address.path}/".startswith(root):
            return self.address_link(rule, path, address)
        rest = address.path[len(root) :]
        is_strict = is_sure and self.routes.is_among_docs(rest)
        if self.options.top.get("trailingSlash").is_open and not address.stem.startswith("/"):
            is_strict = False
        # Only a verdict or an anchor is worth reading every page's front matter for.
        if is_strict or "#" in address.tail:
            verdict = self.routes.at(rest)
        else:
            verdict = found(page) if (page := self.routes.usual_page(rest)) else None
        if verdict:
            return [Link(rule, path, address, verdict)]
        address = address._replace(ref=address.ref._replace(options=ROUTE))
        if not is_strict:
            return self.address_link(rule, path, address)
        absent = self.why_generated_address(rest) or missing(
            f"no page has the address {address.path}"
        )
        return [self.looked_up(Link(rule, path, address, absent))]

    def look_up(self, address: UrlTarget) -> Verdict | None:
        """A redirect or another site may answer, but the build's check knows of neither."""
        root, policy = self.roots[0][1], self.options.top.get("onBrokenLinks")
        is_ignored = policy.is_open or policy.text == "ignore"
        is_checked = address.ref.options == ROUTE and not is_ignored
        if is_checked and f"{address.path}/".startswith(root):
            return self.routes.at(address.path[len(root) :])
        return super().look_up(address)
