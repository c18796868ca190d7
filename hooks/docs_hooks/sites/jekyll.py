"""A Jekyll site. Page links follow permalinks, so only files and `.md` links are judged."""

import re
from collections.abc import Collection
from functools import cached_property

from docs_hooks.markup import liquid, masks, yaml_nodes
from docs_hooks.markup.reference import Dialect, Kind, Ref
from docs_hooks.markup.yaml_nodes import string, strings
from docs_hooks.patterns import any_sphinx_pattern
from docs_hooks.repo import paths
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.site import Context, Site, is_readme
from docs_hooks.sites.target import Bounds, Target, url_target

_MARKDOWN = (".md", ".markdown")
_NO_LIQUID = "render_with_liquid: false"
_EXCLUDED = ("node_modules", "vendor", "_site")


class JekyllSite(Site):
    kind = "jekyll"

    def __init__(self, context: Context, config: str, setting: SiteSetting | None = None) -> None:
        has_config = config != context.settings.file
        self._config = (
            yaml_nodes.table(yaml_nodes.parse(context.tree.config_text(config)))
            if has_config
            else {}
        )
        folder = paths.folder_of(config)
        source = paths.join(folder, self._setting("source"))
        super().__init__(
            context, setting.source if setting else folder if source is None else source, config
        )
        self.suffixes = (setting and setting.suffixes) or (*_MARKDOWN, ".html")
        self.excludes = [
            *_EXCLUDED,
            *strings(self._config.get("exclude")),
            *((setting and setting.exclude) or ()),
        ]
        indexes = (paths.child(self.source, "index" + suffix) for suffix in self.suffixes)
        self.root_page = next(filter(self.tree.has_file, indexes), None)
        self._includes = paths.join(self.source, self._setting("includes_dir", "_includes")) or ""
        self._collections = paths.join(self.source, self._setting("collections_dir")) or ""
        self._has_theme = bool(self._setting("theme") or self._setting("remote_theme"))
        if self._has_theme:
            self.assumptions.append("the theme may supply any include that the site lacks")

    def _setting(self, key: str, default: str = "") -> str:
        return string(self._config.get(key), default)

    def _is_special(self, path: str) -> bool:
        """Whether it is a post, a collection's page, a layout or an include."""
        return "/_" in "/" + paths.below(paths.folder_of(path), self.source)

    @cached_property
    def pages(self) -> Collection[str]:
        is_excluded = any_sphinx_pattern(
            p.strip("/").replace("*", "**") + end for p in self.excludes for end in ("", "/**")
        )
        return dict.fromkeys(
            path
            for path in self.tree.walk(self.source)
            if path.endswith(tuple(self.suffixes))
            and "/." not in "/" + (name := paths.below(path, self.source))
            and not is_excluded(name)
            and not any(paths.is_within(path, site.source) for site in self.inner_sites)
            and self._is_rendered(path)
        )

    def _is_rendered(self, path: str) -> bool:
        if self._is_special(path) or self.tree.read(self.tree.resolve(path) or path, 8).lstrip(
            b"\xef\xbb\xbf"
        ).startswith(b"---"):
            return True
        # GitHub Pages also renders Markdown that has no front matter.
        return bool(self.source) and path.endswith(_MARKDOWN) and not is_readme(path)

    def holds(self, path: str) -> bool:
        return path in self.pages

    def dialect(self, page: str) -> Dialect:
        return Dialect("markdown" if page.endswith(_MARKDOWN) else "html", liquid=True)

    def builds(self, path: str) -> bool:
        if self._has_theme and paths.is_within(path, self._includes):
            return True
        if not paths.is_within(path, self.source):
            return False
        # A collection's files are served from a folder without the underscore.
        return self.tree.has_file(
            paths.child(self._collections, "_" + paths.below(path, self.source))
        )

    def target(self, page: str, ref: Ref) -> Target | None:
        if ref.kind is Kind.LIQUID_TAG:
            target = self._tag(page, ref)
            is_shown = target and self.is_missing(target) and _NO_LIQUID in self.tree.peek(page)
            return None if is_shown else target
        if ref.kind is Kind.LINK:
            return self._link(page, ref)
        return None if ref.kind is Kind.HYPERLINK else self._image(page, ref)

    def _address(self, page: str, ref: Ref) -> Target | None:
        rooted = liquid.from_site_root(ref) if "{" in ref.target else ref
        target = url_target(rooted, page, self.source, self.tree.exists) if rooted else None
        if target is None:
            return None
        target = target._replace(bounds=Bounds.SERVED)
        if rooted is not ref:
            return target._replace(start=lambda _: self.source)
        if not target.is_absolute:
            return None if paths.is_within(page, self._includes) or "_layouts/" in page else target
        base = "/" + self._setting("baseurl").strip("/")
        if target.stem.startswith(base + "/"):
            return target._replace(lead=base, stem=target.stem.removeprefix(base))
        # The first folder may be a base URL that is given only when the site is published.
        shorter = target._replace(stem="/" + target.stem[1:].partition("/")[2])
        is_elsewhere = base != "/" or (shorter.stem != "/" and not self.is_missing(shorter))
        return None if is_elsewhere else target

    def _image(self, page: str, ref: Ref) -> Target | None:
        target = self._address(page, ref)
        if target and target.stem.startswith("../") and target.location() is None:
            # The page is served from deeper down than it is kept, and climbs to the root.
            stem = re.sub(r"^(?:\.\./)+", "", target.stem)
            lead = target.stem.removesuffix(stem)
            target = target._replace(lead=lead, stem=stem, start=lambda _: self.source)
        if target is None or target.is_absolute or "{" in ref.target or not self.is_missing(target):
            return target
        # A relative address starts at the page's URL, which we know only roughly.
        permalink = re.search(
            r"(?m)^permalink:\s*[\"']?([^\s\"']+)", masks.front_matter(self.tree.peek(page))
        )
        if self._is_special(page) and not permalink:
            is_somewhere = any(
                path.endswith("/" + target.stem.lstrip("./"))
                for path in self.tree.under(self.source)
            )
            return None if is_somewhere else target
        url = (
            paths.join(self.source, permalink[1])
            if permalink
            else page.removesuffix(paths.suffix_of(page))
        )
        served = (target._replace(page=file) for file in (url, f"{url}/index") if file)
        return target if all(map(self.is_missing, served)) else None

    def _link(self, page: str, ref: Ref) -> Target | None:
        target = self._address(page, ref)
        is_source = target and target.stem.endswith(_MARKDOWN) and not target.tail.startswith("/")
        return target if is_source else None

    @cached_property
    def _posts(self) -> dict[str, str]:
        """The folder of each post, by the name that `post_url` takes."""
        posts = (page for page in self.pages if "_posts/" in page)
        return {paths.name_of(post).rpartition(".")[0]: paths.folder_of(post) for post in posts}

    def _tag(self, page: str, ref: Ref) -> Target | None:
        tag = ref.options["tag"]
        target = Target(ref, page, self.source, ref.target, self.tree.has_file)
        if tag == "include_relative":
            return None if paths.is_within(page, self._includes) else target
        if tag == "include":
            return target._replace(root=self._includes, start=lambda _: self._includes)
        if tag == "link":
            root = self._collections if ref.target.lstrip("/").startswith("_") else self.source
            return target._replace(root=root, start=lambda _: root)
        if paths.name_of(ref.target) in self._posts:
            return None
        posts = paths.child(self._collections, "_posts")
        return target._replace(root=posts, start=lambda _: posts, endings=tuple(self.suffixes))
