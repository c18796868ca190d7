"""The addresses of a Hugo site: what it serves, and which pages claim the same one."""

from collections.abc import Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo import reasons
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item, Role, kind_of
from docs_hooks.generators.hugo.redirects import Aliases
from docs_hooks.model.link import Verdict
from docs_hooks.model.protocols import Urls
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.model.statements import Base, Duplicate
from docs_hooks.resolve import guesses
from docs_hooks.resolve.redirects.hosting import HostRules
from docs_hooks.resolve.site import Site
from docs_hooks.resolve.urls import built_name

# The later pages of a list, and other formats of a page.
_MADE_BY_HUGO = deferred(r"(?:^|/)(?:page/\d+/?|\w+\.(?:xml|json|txt)|404\.html)$|^_print/")


class HugoUrls(Urls):
    def __init__(self, site: Site, build: Build) -> None:
        self.site, self._build = site, build

    def of(self, path: str) -> list[str]:
        return self._build.addresses.of_file(path)

    def files(self) -> Iterator[str]:
        tree = self.site.tree
        for mount in reversed(self._build.mounts.of["static"]):
            yield from tree.walk(mount.source) or filter(tree.has_file, [mount.source])
        yield from self._build.content.by_path

    def bases(self) -> list[Base]:
        return [Base(self._build.config.base_url, self.site.config)]

    def base_path(self) -> str:
        return self._build.config.base_path

    def redirects(self) -> list[RedirectSource]:
        build, resolver = self._build, self.site.url_resolver
        aliases = Aliases(build, resolver.file_at)
        sources: list[RedirectSource] = [aliases] if aliases.entries else []
        for file in build.templates.redirect_files:
            text = build.probes.template(file)
            rules = HostRules(text, file, resolver.roots[0], resolver.file_at)
            rules.entries.clear()  # a template's lines are not judged, but keep addresses alive
            sources.append(rules)
        return sources

    def serves(self, address: str) -> Verdict | None:
        variants, folders = self._build.variants, address.split("/")
        default, home = variants.default, variants.prefix(variants.default)
        # The root, and the folders that are named after the default variant, lead to its home.
        leads_home = {*default, ""}.issuperset(folders) and (home or len(variants.all) > 1)
        if leads_home and address.rstrip("/") != home.rstrip("/"):
            return self.site.url_resolver.answer(home)
        named = {name for variant in variants.all for name in variant}
        if next((name for name in folders if name not in named), "") in self._build.taxonomies:
            return reasons.TAXONOMY
        return guesses.BUILT_PAGE if _MADE_BY_HUGO.search(address) else None

    def unknown(self) -> Verdict | None:
        if self._build.addresses.are_partly_unknown:
            return reasons.ADDRESSES
        return next((reason for _, reason in self._build.unseen_folders), None)

    def duplicates(self) -> Iterator[Duplicate]:
        """Of two pages, the one whose front matter claims the address is named."""
        build, owners = self._build, dict[str, Item]()
        pages = filter(self._writes_html, build.content.items)
        for page in sorted(pages, key=lambda it: (self._claim(it) > 0, it.role is not Role.BRANCH)):
            if (url := build.addresses.of_page(page)) is None:
                continue
            owner = owners.setdefault(built_name(url), page)
            if owner.path != page.path and not self._is_override(owner, page):
                yield Duplicate(page.path, owner.path, "/" + url, line=self._claim(page) or 1)

    def _writes_html(self, page: Item) -> bool:
        content = self._build.content
        if page.is_theme or not content.is_rendered(page) or content.why_unbuilt(page):
            return False
        disabled = content.config.get("disablekinds", page.language).strings()
        outputs = content.settings(page)["outputs"].strings() or ["html"]
        is_on = kind_of(page) not in map(str.lower, disabled) and "html" in map(str.lower, outputs)
        return is_on and content.tree.is_plain_file(page.path)

    def _claim(self, page: Item) -> int:
        """The line on which a page sets its own address, or 0."""
        own = self._build.content.front_matter(page.path)
        return (own["url"] or own["slug"]).span.line

    def _is_override(self, first: Item, second: Item) -> bool:
        """A file is meant to replace one of the same name in another mount or language."""
        mounts = self._build.mounts.of["content"]
        share_a_mount = any(m.place_of(first.path) and m.place_of(second.path) for m in mounts)
        is_namesake = (first.place, first.role) == (second.place, second.role)
        is_one_page = (first.variant, first.key) == (second.variant, second.key)
        return is_one_page and (is_namesake or not share_a_mount)
