"""What the parts of a MkDocs site share: its settings, its files and its questions about them."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property, partial
from pathlib import PurePosixPath

from docs_hooks.base import paths
from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.generators.mkdocs import probes
from docs_hooks.generators.mkdocs.blog import Blog
from docs_hooks.generators.mkdocs.config import Config, fallback
from docs_hooks.generators.mkdocs.layout import MARKDOWN, Layout
from docs_hooks.generators.mkdocs.names import SiteNames
from docs_hooks.generators.mkdocs.plugins import Does
from docs_hooks.markup import front_matter
from docs_hooks.markup.values import Value
from docs_hooks.model.link import Link, Verdict, found
from docs_hooks.model.target import FileTarget
from docs_hooks.resolve import guesses, scripts
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import SiteSetting


class Sources:
    """`editions` are further configurations that build the same folder."""

    site: Site  # set as soon as it is made

    def __init__(
        self, context: Context, options: Config, setting: SiteSetting, editions: Sequence[Config]
    ) -> None:
        self.context, self.tree, self.options = context, context.tree, options
        self.setting, self.source, self.editions = setting, setting.source, editions
        self.layout = Layout(context.files, options, self.source, setting.exclude or ())
        by_plugins = (suffix for plugin in options.known.values() for suffix in plugin.suffixes)
        markdown = (".md",) if options.is_zensical else MARKDOWN
        self.suffixes = tuple(setting.suffixes or dict.fromkeys([*markdown, *by_plugins]))
        # An edition with more plugins may be the one that is published.
        configs = [options, *editions]
        blogs = (config.plugins["blog"] for config in configs if "blog" in config.plugins)
        self.blogs = list(map(Blog, next(blogs, [])))
        self._folder_files = tuple(name for it in configs for name in it.folder_files.values())
        self._matter: dict[str, Value] = {}
        self._declare_probes()

    def _declare_probes(self) -> None:
        declare, options = self.context.files.declare, self.options
        is_script = options.scripts.__contains__
        self.script_words = declare(Probe(scripts.words_in_code, is_script))
        self._hook_habits = declare(Probe(probes.hook_habits, is_script))
        self.paths_in = declare(Probe(probes.paths_in, lambda path: path in self.theme_files))
        self._folder_settings = declare(Probe(probes.settings, self._is_a_folders_settings))
        self.nav_text = declare(Probe(whole_text, self._is_a_nav_file))
        self.first_heading = declare(Probe(probes.first_heading, self.blog_of))
        self.is_blank_or_redirect = declare(Probe(probes.is_blank_or_redirect, self.name_of))
        # Any file may be a fragment.
        self.anchor_makers = declare(Probe(probes.anchor_makers, bool, options.jinja or ()))
        self.is_generated = declare(Probe(probes.says_it_is_generated, bool))
        self.own_urls = declare(Probe(probes.urls_to, bool, self._hosts()))

    def _hosts(self) -> tuple[str, ...]:
        """Those at which the site may be published."""
        context, site_url = self.context, fallback(self.options["site_url"])
        text = " ".join([*context.settings.urls_of(self.source), site_url])
        if "//" not in text:
            pages = (url for file in guesses.METADATA for url in context.home_pages(file))
            text = " ".join(["//" + context.rule_file(paths.child(self.source, "CNAME")), *pages])
        return tuple(re.findall(r"//(?:www\.)?([^/?#\s]+)", text.lower()))

    @cached_property
    def theme_files(self) -> set[str]:
        """The site's own templates, and the scripts that it gives the browser."""
        theme, listed = self.options.custom_dir or "\0", self.options["extra_javascript"].leaves()
        templates = (path for path in self.tree.under(theme) if path.endswith(".html"))
        names = (leaf.string() for _, leaf in listed if ".min." not in leaf.string())
        return {*templates, *map(self.layout.path_of, names)}

    def _is_a_folders_settings(self, path: str) -> bool:
        return path.endswith(self._folder_files)

    def _is_a_nav_file(self, path: str) -> bool:
        """In any language."""
        stem = self.options.nav_file.rpartition(".")[0] or self.options.nav_file
        return bool(stem) and stem in path

    def folder_settings(self, file: str) -> tuple[Value, str]:
        """The value of a folder's own YAML file, and why it has none."""
        plain, cause = self._folder_settings(file)
        return Value.from_plain(plain), cause

    def has_hook_that(self, habit: str) -> bool:
        return any(habit in self._hook_habits(path) for path in self.options.scripts)

    def why_no_orphans(self) -> str:
        options = self.options
        if plugin := options.plugin_that(Does.SHAPE_NAV):
            return f"the plugin {plugin} may lead to any page"
        if options.plugin("exclude")["regex"]:
            return "the plugin exclude may drop any page"
        keys = ("not_in_nav", "exclude_docs", "draft_docs")
        if not options.is_certain or any(options[key].is_computed for key in keys):
            return "a computed setting may exempt any page"
        return "a hook may change the nav" if self.has_hook_that("edits-nav") else ""

    @cached_property
    def pages(self) -> Collection[str]:
        files = (path for path, name in self.layout.files if self.is_rendered(name))
        return dict.fromkeys(filter(self._is_built, files))

    def is_rendered(self, name: str) -> bool:
        """mkdocs-jupyter copies the notebooks that its patterns leave out."""
        if not (name.endswith(".ipynb") and "mkdocs-jupyter" in self.options.plugins):
            return name.endswith(self.suffixes)
        own = self.options.plugin("mkdocs-jupyter")
        matches = PurePosixPath("/", self.source, name).match
        include, ignore = (
            [pattern for pattern in own[key].strings() if pattern.strip("./")]
            for key in ("include", "ignore")
        )
        return any(map(matches, include or ["*"])) and not any(map(matches, ignore))

    def _is_built(self, page: str) -> bool:
        blog = self.blog_of(page)
        is_draft = blog is not None and blog.is_draft(partial(self.meta, page))
        return not (is_draft or self.language_of(page) in self.layout.languages.unbuilt)

    def name_of(self, path: str) -> str:
        return self.layout.name_of(path) or ""

    def shared_name(self, path: str) -> str:
        """The name that all the translations of a file have in common."""
        return self.layout.languages.split(self.name_of(path))[1]

    def language_of(self, path: str) -> str:
        languages = self.layout.languages
        return languages.default and languages.split(self.name_of(path))[0]

    def blog_of(self, path: str) -> Blog | None:
        """The blog in whose folder of posts the file lies."""
        names = (self.name_of(path), self.shared_name(path)) if self.blogs else ()
        return next((b for b in self.blogs for n in names if paths.is_within(n, b.posts)), None)

    def is_blog_view(self, path: str) -> bool:
        return any(blog.makes(self.shared_name(path)) for blog in self.blogs)

    def matter(self, page: str) -> Value:
        if page not in self._matter:
            plain = self.context.front_matter(page) if page.endswith(MARKDOWN) else ()
            self._matter[page] = front_matter.value_of(plain)
        return self._matter[page]

    def meta(self, page: str, key: str) -> Value:
        """A value from the page's front matter, or else from the nearest meta file."""
        value, name = self.matter(page)[key], self.options.folder_files.get("meta", "")
        for file in (paths.child(folder, name) for folder in paths.ancestors(page) if name):
            if not value and file in self.tree.entries:
                value = self.folder_settings(file)[0][key]
        return value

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
        resolver, languages = self.site.file_resolver, self.layout.languages
        name = self.name_of(target.location() or "\0")
        if name and language not in ("", languages.default):  # its original may be generated
            originals = map(self.layout.path_of, languages.choices(name, language))
            reasons = filter(None, map(resolver.why_generated, originals))
            otherwise = otherwise or next(reasons, None)
        (link,) = resolver.link(rule, path, target, otherwise)
        # Only now, or a guess about a translation that never existed would cover the link.
        return [link._replace(target=SiteNames(self.layout, language).applied_to(link.target))]

    def page_urls(self, name: str) -> list[str]:
        """The address of a page of that name; two, if the setting for them is computed."""
        stem = name.rpartition(".")[0] or name
        if paths.name_of(stem) in ("index", "README"):
            return [stem[: stem.rfind("/") + 1]]
        return [stem + ending for ending in self.options.url_endings]
