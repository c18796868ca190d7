"""A MkDocs site's pages and files, their addresses, and what its build may add to them."""

from collections.abc import Collection, Iterable
from functools import cached_property, partial
from pathlib import PurePosixPath

from docs_hooks.base import paths
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.blog import Blog
from docs_hooks.generators.mkdocs.config import UNKNOWN_LEVEL, Config, fallback
from docs_hooks.generators.mkdocs.layout import INDEXES, MARKDOWN, Layout
from docs_hooks.generators.mkdocs.names import SiteNames
from docs_hooks.generators.mkdocs.plugins import PLUGINS, THEME_FILES, Does
from docs_hooks.markup import front_matter
from docs_hooks.markup.values import Value
from docs_hooks.model.link import Link, Verdict, found
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve import guesses, scripts
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context, is_readme
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import ENTRY, IMAGE, LINK, Site

# The `validation` setting for each rule, and the levels at which a strict build lets it pass.
# Two are at `info` by default, so for them that level says nothing.
_LEVELS = {
    **dict.fromkeys(
        (ENTRY, "toctree-excluded", "toctree-empty-glob"), ("nav", "not_found", "info")
    ),
    **dict.fromkeys((LINK, IMAGE), ("links", "not_found", "info")),
    "orphan": ("nav", "omitted_files", "ignore"),
    "anchor-missing": ("links", "anchors", "ignore"),
}


class Sources(Site):
    def __init__(self, context: Context, options: Config, setting: SiteSetting) -> None:
        super().__init__(context, setting.source, options.path)
        self.options = options
        self.layout = layout = Layout(self.tree, options, self.source, setting.exclude or ())
        self.inputs.update(options.scripts, *(mount.options.files for mount in layout.mounts))
        by_plugins = (suffix for plugin in options.known.values() for suffix in plugin.suffixes)
        markdown = (".md",) if options.is_zensical else MARKDOWN
        self.suffixes = tuple(setting.suffixes or dict.fromkeys([*markdown, *by_plugins]))
        self.excludes = layout.excludes
        roots = [setting.root] if setting.root else INDEXES
        self.root_page = next(filter(None, (layout.file(name, "") for name in roots)), None)
        self.blogs = list(map(Blog, options.plugins.get("blog", ())))
        self._meta_files: dict[str, Value] = {}

    @cached_property
    def pages(self) -> Collection[str]:
        files = (path for path, name in self.layout.files() if self._is_rendered(name))
        return dict.fromkeys(path for path in files if not self._is_unbuilt(path))

    def _is_rendered(self, name: str) -> bool:
        """mkdocs-jupyter copies the notebooks that its patterns leave out."""
        if not (name.endswith(".ipynb") and "mkdocs-jupyter" in self.options.plugins):
            return name.endswith(self.suffixes)
        matches = PurePosixPath("/", self.source, name).match
        include, ignore = (
            [
                pattern
                for pattern in self.options.plugin("mkdocs-jupyter")[key].strings()
                if pattern.strip("./")
            ]
            for key in ("include", "ignore")
        )
        return any(map(matches, include or ["*"])) and not any(map(matches, ignore))

    def _is_unbuilt(self, page: str) -> bool:
        blog = self.blog_of(page)
        is_draft = blog is not None and blog.is_draft(partial(self.meta, page))
        return is_draft or self.language_of(page) in self.layout.languages.unbuilt

    def name_of(self, path: str) -> str:
        return self.layout.name_of(path) or ""

    def language_of(self, path: str) -> str:
        languages = self.layout.languages
        return languages.default and languages.split(self.name_of(path))[0]

    def folders(self) -> Iterable[str]:
        return {*super().folders(), *(mount.source for mount in self.layout.mounts)}

    def owns(self, path: str) -> bool:
        return path in self.pages or bool(self.layout.mount_of(path) and not is_readme(path))

    def blog_of(self, path: str) -> Blog | None:
        """The blog in whose folder of posts the file lies."""
        name = self.name_of(path) if self.blogs else ""
        names = name, self.layout.languages.split(name)[1]
        return next((b for b in self.blogs for n in names if paths.is_within(n, b.posts)), None)

    @cached_property
    def meta_file(self) -> str:
        given = self.options.plugin("meta")["meta_file"].string(".meta.yml")
        return given if "meta" in self.options.plugins else ""

    def matter(self, page: str) -> Value:
        return front_matter.value_of(self.reader.derived(self.tree, page, front_matter.read))

    def meta(self, page: str, key: str) -> Value:
        """A value from the page's front matter, or else from the nearest meta file."""
        value = self.matter(page)[key]
        for folder in paths.ancestors(page) if self.meta_file else ():
            if folder not in self._meta_files:
                text = self.tree.peek(paths.child(folder, self.meta_file))
                plain = front_matter.read(f"---\n{text.removeprefix('---')}\n---\n")
                self._meta_files[folder] = front_matter.value_of(plain)
            value = value or self._meta_files[folder][key]
        return value

    def silences(self, rule: str) -> bool:
        if rule not in _LEVELS:
            return rule == "toctree-cycle"  # a nav file may list itself
        return rule in self._silenced

    @cached_property
    def _silenced(self) -> set[str]:
        return {
            rule
            for rule, (group, key, level) in _LEVELS.items()
            if self.options.validation(group, key) in (level, "ignore", UNKNOWN_LEVEL)
        }

    # What the build may add.

    @cached_property
    def code_words(self) -> dict[str, set[str]]:
        texts = {path: self.tree.peek(path) for path in self.options.scripts}
        return {path: scripts.named_in(path, text, is_hook=True) for path, text in texts.items()}

    def generated(self, path: str) -> Verdict | None:
        options, name = self.options, self.layout.name_of(path)
        if not options.is_certain:
            return reasons.COMPUTED
        if plugin := self._plugin_for(path):
            return reasons.by_plugin(plugin)
        if name is None:
            return None
        if path in self.tree.entries:
            is_index = options.is_zensical and self.layout.is_hidden_by_index(name)
            return reasons.INDEX_INSTEAD if is_index else None
        if plugin := self._named_by_options.get(name.removesuffix(".md")):
            return reasons.by_plugin(plugin)
        if any(blog.makes(self.layout.languages.split(name)[1]) for blog in self.blogs):
            return reasons.BLOG_VIEW
        if len(options.files) > 1 and guesses.english_twin(path) in self.tree.entries:
            return reasons.ORIGINAL
        if name.endswith(self.suffixes):
            return None
        if options["theme"]["custom_dir"].is_computed:
            return reasons.COMPUTED
        if options.theme in THEME_FILES:
            return guesses.THEME if name.startswith(THEME_FILES[options.theme]) else None
        return None if self.tree.is_folder(paths.folder_of(path)) else guesses.THEME

    def _plugin_for(self, path: str) -> str | None:
        does = Does.ADD_ANYWHERE
        folder = paths.folder_of(path) if paths.suffix_of(path) else path
        if self.layout.mount_of(path) and not self.tree.is_folder(folder):
            does |= Does.ADD_FOLDERS
        if self.options.plugin_that(Does.FIND_BY_NAME) and paths.name_of(path) in self._file_names:
            does |= Does.FIND_BY_NAME
        return self.options.plugin_that(does)

    @cached_property
    def _named_by_options(self) -> dict[str, str]:
        """An unknown plugin may make a page that its options name, or one of its own name."""
        names = {}
        for plugin in self.options.plugins.keys() - PLUGINS.keys():
            leaves = Value(self.options.plugins[plugin]).leaves()
            for text in (plugin, *(leaf.string() for _, leaf in leaves)):
                path = paths.join(self.options.folder, text) or ""
                for name in (paths.join("", text), self.layout.name_of(path)):
                    names[(name or "").removesuffix(".md")] = plugin
        return names

    @cached_property
    def _file_names(self) -> set[str]:
        return {paths.name_of(path) for path, _ in self.layout.files()}

    def file_for(self, target: FileTarget, language: str) -> str | None:
        name = self.layout.name_of(target.location() or "\0")
        return self.layout.file(name, language) if name else None

    def file_link(
        self,
        rule: str,
        path: str,
        target: FileTarget,
        language: str,
        otherwise: Verdict | None = None,
    ) -> list[Link]:
        """The link to whichever file MkDocs would take for the target."""
        if file := self.file_for(target, language):
            return [Link(rule, path, target, found(file))]
        return self.link(rule, path, SiteNames(self.layout, language).applied_to(target), otherwise)

    # Addresses.

    def published_files(self) -> Iterable[str]:
        # A translation comes last, as it takes the address from the page that it stands in for.
        files = [path for path, _ in self.layout.files()]
        default = self.layout.languages.default
        return sorted(files, key=lambda path: self.language_of(path) != default)

    def url_of(self, path: str) -> str | None:
        return next(iter(self.urls_of(path)), None)

    def urls_of(self, path: str) -> list[str]:
        is_page, languages = self._is_rendered(self.name_of(path)), self.layout.languages
        if not (path in self.pages if is_page else self.layout.has(path)):
            return []
        language, shared = languages.split(self.name_of(path))
        name: str | None = shared
        if blog := self.blog_of(path):
            text, meta = self.tree.peek(path) if is_page else "", partial(self.meta, path)
            name = blog.post_name(shared, text, meta) if is_page else blog.media_name(shared)
        if name is None:
            return []
        folders = [language * (language != languages.default)]
        if is_page and language == languages.default and languages.falls_back:
            others = (x for x in languages.all[1:] if x not in languages.unbuilt)
            folders += [x for x in others if self.layout.file(shared, x) == path]
        urls = self.page_urls(name) if is_page else [name]
        return [paths.child(folder, url) for folder in folders for url in urls]

    def page_urls(self, name: str) -> list[str]:
        """The address of a page of that name; two, if the setting for them is computed."""
        stem = name.rpartition(".")[0] or name
        if paths.name_of(stem) in ("index", "README"):
            return [stem[: stem.rfind("/") + 1]]
        return [stem + ending for ending in self._url_endings]

    @cached_property
    def _url_endings(self) -> list[str]:
        setting = self.options["use_directory_urls"]
        offline = self.options.plugins.get("offline")
        if setting.is_computed or (offline and offline[0]["enabled"].is_computed):
            return ["/", ".html"]
        return [".html"] if offline or setting.flag() is False else ["/"]

    def own_bases(self) -> list[Base]:
        value = self.options["site_url"]
        return [Base(fallback(value), value.span.path)] if value else []

    def address_doubt(self) -> str:
        if plugin := self.options.plugin_that(Does.MOVE_PAGES | Does.ADD_ANYWHERE):
            return f"the plugin {plugin} publishes pages by rules of its own"
        if not self.options.is_certain:
            return reasons.COMPUTED.reason
        posts = filter(self.blog_of, self.pages)
        return "" if all(map(self.urls_of, posts)) else "a post's address is computed"
