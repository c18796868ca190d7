"""A MkDocs site: `nav` is its toctree."""

import re
from collections.abc import Collection
from functools import cached_property

from yaml import Node

from docs_hooks.finding import Finding
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import Dialect, Kind, Ref
from docs_hooks.markup.yaml_nodes import string, strings, table
from docs_hooks.patterns import Matcher, git_patterns
from docs_hooks.repo import paths
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.site import Contents, Context, Listing, Site, english_twin
from docs_hooks.sites.target import Bounds, Target, url_target

_MARKDOWN = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
_THEME_FILES = ("img/favicon.ico", "assets/images/favicon.png", "sitemap.xml", "404.html")
# What plugins do that only a build can show.
_MAKE_PAGES = {
    "gen-files",
    "monorepo",
    "multirepo",
    "api-autonav",
    "mkapi",
    "autoapi",
    "mkdocs-autoapi",
    "gallery",
    "simple",
    "mkdoxy",
}
_MAKE_NAV = {"awesome-pages", "awesome-nav", "file-filter"}
_FIND_BY_NAME = {"autolinks", "ezlinks", "roamlinks"}
_MAKES_FILES = r"\bFile[(.]|gen_files|write|copy"
_INDEXES = {"index.md", "README.md"}
_SNIPPET = (
    r"""(?:-8<-+|\{%-?\s*include(?:-markdown)?|\{!+>?)\s*["']?([^\s"'!:]+)|^\s*([\w./-]+\.md)$"""
)


def read_config(context: Context, config: str) -> dict[str, tuple[str, Node]]:
    """Each top-level setting with the file that holds it, `INHERIT` followed."""
    settings: dict[str, tuple[str, Node]] = {}
    files = [config]
    for file in files:  # grows as it goes
        top = table(yaml_nodes.parse(context.tree.config_text(file)))
        settings = {key: (file, node) for key, node in top.items()} | settings
        parent = paths.join(paths.folder_of(file), string(top.get("INHERIT")))
        if parent and parent not in files and context.tree.is_plain_file(parent):
            files.append(parent)
    return settings


class MkDocsSite(Site):
    kind = "mkdocs"
    orphan_message = "page is not in the nav"
    orphan_cure = "add it to `nav` in {}, or to `not_in_nav`"

    def __init__(self, context: Context, config: str, setting: SiteSetting | None = None) -> None:
        self._settings = read_config(context, config)
        folder = paths.folder_of(config)
        docs_dir = paths.join(folder, string(self._get("docs_dir"), "docs"))
        super().__init__(
            context, setting.source if setting else folder if docs_dir is None else docs_dir, config
        )
        self.is_tracked = setting is not None or (
            docs_dir is not None and self.tree.exists(docs_dir)
        )
        self.inputs |= {file for file, _ in self._settings.values()}
        self.suffixes = (setting and setting.suffixes) or _MARKDOWN
        self.excludes = [
            ".*",
            "/templates/",
            *self._lines("exclude_docs"),
            *((setting and setting.exclude) or ()),
        ]
        roots = [setting.root] if setting and setting.root else ["index.md", "README.md"]
        self.root_page = next(
            filter(self.tree.has_file, (paths.child(self.source, name) for name in roots)), None
        )
        self._plugins = self._read_plugins()
        self._makers = sorted(_MAKE_PAGES & self._plugins.keys())
        if self._makers:
            self.assumptions.append(
                f"{', '.join(self._makers)} may make pages in folders that hold none"
            )
        if _MAKE_NAV & self._plugins.keys():
            self.assumptions.append("a plugin shapes the nav, so no page is called an orphan")

    def _get(self, key: str) -> Node | None:
        return self._settings[key][1] if key in self._settings else None

    def _lines(self, key: str) -> list[str]:
        return [
            line.strip()
            for text in strings(self._get(key))
            for line in text.split("\n")
            if line.strip()
        ]

    def _read_plugins(self) -> dict[str, Node | None]:
        plugins: dict[str, Node | None] = {**table(self._get("plugins"))}
        for item in yaml_nodes.items(self._get("plugins")):
            plugins.update(table(item) or dict.fromkeys([string(item)]))
        return {name.rpartition("/")[2]: options for name, options in plugins.items()}

    def _validation(self, group: str, key: str) -> str:
        validation = table(self._get("validation"))
        return string(table(validation.get(group)).get(key) or validation.get(key))

    @cached_property
    def _is_excluded(self) -> Matcher:
        if len(self.excludes) == 2:  # only the defaults, which need no library
            return lambda name: name.startswith((".", "templates/")) or "/." in name
        return git_patterns(self.excludes)

    @cached_property
    def pages(self) -> Collection[str]:
        files = (
            path for path in self.tree.walk(self.source) if path.endswith(tuple(self.suffixes))
        )
        return dict.fromkeys(
            path for path in files if not self._is_excluded(paths.below(path, self.source))
        )

    @cached_property
    def fragments(self) -> Collection[str]:
        return {real for page in self.pages if (real := self.tree.resolve(page)) and real != page}

    def dialect(self, page: str) -> Dialect:
        return Dialect("markdown", admonitions=True)

    @cached_property
    def _made_by_scripts(self) -> set[str]:
        """The file names in those of the site's hooks and scripts that make files."""
        names = [
            *strings(self._get("hooks")),
            *strings(table(self._plugins.get("gen-files")).get("scripts")),
        ]
        names += (
            string(node).partition(":")[0].replace(".", "/") + ".py"
            for _, node in yaml_nodes.leaves(self._plugins.get("mkdocs-simple-hooks"))
        )
        files = [paths.join(paths.folder_of(self.config), name) or "" for name in names]
        makers = (text for text in map(self.tree.peek, files) if re.search(_MAKES_FILES, text))
        lines = (
            line for text in makers for line in text.split("\n") if not re.search("[=!]=", line)
        )
        return {name for line in lines for name in re.findall(r"""["']([\w./-]+\.\w+)["']""", line)}

    def builds(self, path: str) -> bool:
        if not paths.is_within(path, self.source):
            return False
        if "INHERIT" in self._settings and english_twin(path) in self.tree.entries:
            return True  # a translation falls back on the original
        name = paths.below(path, self.source)
        custom_dir = string(table(self._get("theme")).get("custom_dir"))
        override = (
            paths.join(paths.folder_of(self.config), f"{custom_dir}/{name}") if custom_dir else None
        )
        if name in _THEME_FILES or (override and self.tree.exists(override)):
            return True
        if name in self._made_by_scripts or paths.name_of(name) in self._made_by_scripts - _INDEXES:
            return True
        if name in table(table(self._plugins.get("redirects")).get("redirect_maps")):
            return True
        if self._makers and path.endswith(".md") and not self.tree.is_folder(paths.folder_of(path)):
            return True
        if _FIND_BY_NAME & self._plugins.keys() and paths.name_of(name) in self._file_names:
            return True
        return "i18n" in self._plugins and name in self._translated

    @cached_property
    def _file_names(self) -> set[str]:
        return set(map(paths.name_of, self.tree.under(self.source)))

    @cached_property
    def _translated(self) -> set[str]:
        """Each name without its language, which the i18n plugin takes as a folder or a suffix."""
        names = [paths.below(path, self.source) for path in self.tree.under(self.source)]
        plain = {
            re.sub(r"^[a-z]{2}(?:[-_]\w+)?/|\.[a-z]{2}(?:[-_]\w+)?(?=\.\w+$)", "", name)
            for name in names
        }
        languages = {
            name.partition("/")[0] for name in names if re.match(r"[a-z]{2}(?:[-_]\w+)?/", name)
        }
        return plain | {f"{language}/{name}" for language in languages for name in plain}

    @cached_property
    def contents(self) -> Contents:
        contents = Contents()
        file, nav = self._settings.get("nav") or self._settings.get("pages") or (self.config, None)
        for _, node in yaml_nodes.leaves(nav):
            ref = yaml_nodes.reference(node)
            target = url_target(ref, file, self.source, self.tree.exists)
            if target is None or (
                target.is_absolute
                and self._validation("nav", "absolute_links") != "relative_to_docs"
            ):
                continue
            target = target._replace(start=lambda _: self.source, bounds=Bounds.SERVED)
            page = target.location() or ""
            contents.listings.append(Listing(file, self.tree.resolve(page) or page, file, ref))
            if (
                not page.endswith((*self.suffixes, ".ipynb"))
                or "*" in page
                or ref.target.startswith("...")
            ):
                continue
            if self.tree.has_file(page) and self._is_excluded(paths.below(page, self.source)):
                message = f"'{ref.target}' is excluded from the site"
                hint = "remove the entry, or the pattern in `exclude_docs`"
                contents.faults.append(
                    Finding(
                        file, ref.line, ref.column, "toctree-excluded", ref.target, message, hint
                    )
                )
            else:
                contents.faults += self.missing("toctree-missing", file, target)
        return contents

    def unlisted(self) -> list[str]:
        listed = {listing.child for listing in self.contents.listings}
        if (
            not listed
            or _MAKE_NAV & self._plugins.keys()
            or self._validation("nav", "omitted_files") == "ignore"
        ):
            return []
        patterns = [*self._lines("not_in_nav"), *self._lines("draft_docs")]
        unbuilt = strings(table(self._plugins.get("exclude")).get("glob"))
        # Plugins fill in an entry that names a folder or has a wildcard.
        entries = (listing.ref.target for listing in self.contents.listings)
        patterns += (
            f"/{entry}"
            for entry in (*unbuilt, *entries)
            if not entry.endswith(".md") or "*" in entry
        )
        if "blog" in self._plugins:
            patterns.append(
                f"/{string(table(self._plugins['blog']).get('blog_dir'), 'blog')}/".replace(
                    "/./", "/posts/"
                )
            )
        is_exempt = git_patterns(patterns)
        pages = [
            page
            for page in self.pages
            if self.tree.resolve(page) not in listed and page != self.root_page
        ]
        pages = [
            p
            for p in pages
            if not is_exempt(paths.below(p, self.source)) and not self.settings.is_generated(p)
        ]
        if "i18n" in self._plugins:
            names = set(map(paths.name_of, listed))
            pages = [
                page
                for page in pages
                if re.sub(r"\.[\w-]+(?=\.md$)", "", paths.name_of(page)) not in names
            ]
        included = self._snippet_names() if pages else set()
        return [page for page in pages if paths.name_of(page) not in included]

    def _snippet_names(self) -> set[str]:
        """The names of the files that pages or extensions pull in."""
        leaves = yaml_nodes.leaves(self._get("markdown_extensions"))
        names = {paths.name_of(string(node)) for _, node in leaves}
        for text in map(self.tree.peek, self.pages):
            if "8<" in text or "{%" in text or "{!" in text:
                names.update(
                    paths.name_of(a or b) for a, b in re.findall(_SNIPPET, text, re.MULTILINE)
                )
        return names

    def _url_folder(self, page: str) -> str:
        """The folder that the built page is served from, which raw HTML starts in."""
        stem = page.removesuffix(paths.suffix_of(page))
        is_flat = yaml_nodes.is_false(self._get("use_directory_urls"))
        return (
            paths.folder_of(page) if is_flat or paths.name_of(stem) in ("index", "README") else stem
        )

    def silences(self, rule: str) -> bool:
        group = {"toctree-missing": "nav", "link-missing": "links"}.get(rule)
        return group is not None and self._validation(group, "not_found") == "ignore"

    def target(self, page: str, ref: Ref) -> Target | None:
        if ref.kind is Kind.HYPERLINK:
            return None
        target = url_target(ref, page, self.source, self.tree.exists)
        if target is None:
            return None
        suffix = paths.suffix_of(target.stem)
        if ref.kind is Kind.LINK and (
            target.tail.startswith("/") or not suffix[1:].isalpha() or suffix == ".html"
        ):
            return None  # a URL of the built site
        if target.is_absolute and self._validation("links", "absolute_links") != "relative_to_docs":
            top = paths.child(self.source, target.stem.split("/")[1])
            if ref.kind is Kind.LINK or not self.tree.is_folder(top):
                return None
        as_served = target._replace(start=self._url_folder, bounds=Bounds.SERVED)
        if ref.kind is Kind.HTML_IMAGE:
            return as_served
        # MkDocs leaves a path that it cannot find as it is, and a browser may still reach it.
        is_reachable = suffix not in self.suffixes and any(
            map(self.tree.exists, as_served.candidates())
        )
        return None if is_reachable else target
