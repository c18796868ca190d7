"""The files of a Jekyll site: which are rendered, which are copied, and at what address."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, TypeVar

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.jekyll import permalinks, probes
from docs_hooks.generators.jekyll.config import POSTS, Config
from docs_hooks.generators.jekyll.entries import Entries, Entry
from docs_hooks.generators.jekyll.permalinks import Document
from docs_hooks.markup import front_matter
from docs_hooks.markup.values import Value
from docs_hooks.resolve.context import Context
from docs_hooks.settings import SiteSetting

T = TypeVar("T")
HTML = (".html", ".htm", ".xhtml", ".liquid")
# At the top of a site, these need front matter even where other Markdown does not.
_FOR_GITHUB = deferred(
    r"(?i)(?:readme|licen[cs]e|copying|code_of_conduct|contributing|\w+_template)\.\w+"
)
_BINARY = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".pdf", ".mp4", ".webm", ".mp3"),
    *(".woff", ".woff2", ".ttf", ".otf", ".eot", ".zip", ".gz", ".jar", ".pptx", ".docx", ".xlsx"),
)


class Sources:
    def __init__(self, context: Context, config: Config, setting: SiteSetting) -> None:
        self.tree, self.config, self.source = context.tree, config, setting.source
        self.suffixes = tuple(setting.suffixes or (*config.markdown, ".html"))
        self._markdown = tuple(suffix for suffix in self.suffixes if suffix not in HTML)
        self.includes_dir = self._folder("includes_dir", "_includes")
        self.layouts_dir = self._folder("layouts_dir", "_layouts")
        self.collections_dir = self._folder("collections_dir", "")
        self.data_dir = self._folder("data_dir", "_data")
        self._plugins_dir = self._folder("plugins_dir", "_plugins")
        destination = paths.join(config.folder, config.string("destination") or "_site")
        output = paths.relative(destination or "", self.source)
        self.entries = Entries(config, output, setting.exclude or ())

        def ask(read: Callable[[str], T], applies: Callable[[str], bool]) -> Callable[[str], T]:
            return context.files.declare(Probe(read, applies))

        opening = Probe(probes.opens_with_front_matter, self._may_be_text, head=80)
        self._opens = context.files.declare(opening)
        self._front_matter = ask(front_matter.read, self._may_be_text)
        self.first_heading = ask(probes.first_heading, self._may_lend_its_heading)
        self.traits = ask(probes.traits, self._may_be_text)
        self.ids_in = ask(probes.ids, self.is_template)
        self.mentions_in = ask(probes.mentions, self.is_data)
        self._plugin = ask(probes.plugin, self._is_plugin)

        self.entry, self.document = cache(self._entry), cache(self._document)
        self.has_front_matter = cache(self._has_front_matter)
        self.front_matter = cache(self._read_front_matter)
        self.urls_of = cache(self._urls_of)

    def _folder(self, option: str, default: str) -> str:
        given = paths.join(self.source, self.config.string(option) or default)
        return paths.child(self.source, default) if given is None else given

    def _may_be_text(self, path: str) -> bool:
        return paths.is_within(path, self.source) and not path.lower().endswith(_BINARY)

    def _may_lend_its_heading(self, path: str) -> bool:
        return self.config.has_parent_titles and self._may_be_text(path)

    def _is_plugin(self, path: str) -> bool:
        return path.endswith(".rb") and paths.is_within(path, self._plugins_dir)

    def is_data(self, path: str) -> bool:
        return path.endswith((".yml", ".yaml", ".json")) and paths.is_within(path, self.data_dir)

    def is_markdown(self, path: str) -> bool:
        return path.lower().endswith(self._markdown)

    def is_template(self, path: str) -> bool:
        folders = (self.includes_dir, self.layouts_dir)
        return any(paths.is_within(path, folder) for folder in folders if folder != self.source)

    def is_partial(self, path: str) -> bool:
        """Markdown that an underscore hides from the build, for `include_relative` or a plugin."""
        name = "/" + paths.below(path, self.source)
        is_hidden = "/_" in name and not re.search("/_(?:site|drafts)/", name)
        if not (is_hidden and self.is_markdown(path)) or paths.is_readme(path) or self.entry(path):
            return False
        return not (self.is_template(path) or self.has_front_matter(path))

    @cached_property
    def templates(self) -> list[str]:
        files = (*self.tree.walk(self.layouts_dir), *self.tree.walk(self.includes_dir))
        return [path for path in files if self.is_template(path) and self._may_be_text(path)]

    @cached_property
    def own_plugins(self) -> dict[str, dict[str, Any]]:
        files = filter(self._is_plugin, self.tree.walk(self._plugins_dir))
        return {path: self._plugin(path) for path in files}

    def plugins_that(self, trait: str) -> list[str]:
        return [path for path, plugin in self.own_plugins.items() if plugin[trait]]

    def _entry(self, path: str) -> Entry | None:
        """What Jekyll takes a file of that name for; None if it does not read it."""
        is_inside = paths.is_within(path, self.source)
        return self.entries.of(paths.below(path, self.source)) if is_inside else None

    def _has_front_matter(self, path: str) -> bool:
        return self._may_be_text(path) and self._opens(path)

    def _read_front_matter(self, path: str) -> Value:
        return front_matter.value_of(
            self._front_matter(path) if self.has_front_matter(path) else ()
        )

    def is_rendered(self, path: str) -> bool | None:
        """None for Markdown without front matter, if GitHub Pages may be what builds the site."""
        entry = self.entry(path)
        if entry is None or entry.collection == POSTS or self.has_front_matter(path):
            return entry is not None
        is_plain_page = not entry.collection and self.is_markdown(path)
        if _FOR_GITHUB.fullmatch(entry.name) and entry.name not in self.entries.included:
            return is_plain_page and paths.is_readme(path) and self._is_index(path)
        return is_plain_page and self.config.runs("jekyll-optional-front-matter")

    def _is_index(self, readme: str) -> bool | None:
        indexes = (paths.child(paths.folder_of(readme), "index" + s) for s in self.suffixes)
        folder = paths.below(readme, self.source).removesuffix(paths.name_of(readme))
        urls = (url for index in indexes for url in self.urls_of(index)[:1])
        has_index = any(url in (folder, folder + "index.html") for url in urls)
        return not has_index and self.config.runs("jekyll-readme-index")

    def _document(self, page: str, name: str | None = None) -> Document | None:
        """The page, or what it would be under another name. None for a layout or an include."""
        entry = self.entry(name or page)
        return entry and Document(self.config, entry, self.front_matter(page))

    def collection_of(self, path: str) -> str:
        entry = self.entry(path)
        return entry.collection if entry else ""

    def runs_liquid(self, page: str) -> bool:
        document = self.document(page)
        return not document or document.get("render_with_liquid").flag() is not False

    def is_built(self, path: str) -> bool:
        """Whether Jekyll writes the file, or will when its date comes."""
        entry = self.entry(path) if self.tree.has_file(path) else None
        if entry is None or not self.config.has_output(entry.collection):
            return False
        document = self.document(path) if self.is_rendered(path) else None
        if document:
            return document.is_published
        url = permalinks.static_url(self.config, entry)  # by which its defaults are chosen
        return self.config.default("published", url, entry.collection).flag() is not False

    def file_ending_in(self, stem: str) -> str | None:
        """For a path whose first folders a template adds."""
        ending = "/" + stem.lstrip("./")
        namesakes = self.tree.by_name.get(paths.name_of(ending), ())
        return next(
            (it for it in namesakes if f"/{it}".endswith(ending) and self.is_built(it)), None
        )

    def url_folder(self, page: str, name: str | None = None) -> str | None:
        """Where a page's relative addresses start, or would if its file had that name."""
        name = name or page
        entry, document = self.entry(name), self.document(page, name)
        if not (entry and document and self.config.has_output(entry.collection)):
            return None
        urls = (self.urls_of(page) if name == page else []) or document.urls()
        return urls[0][: urls[0].rfind("/") + 1] if urls else None

    def _urls_of(self, path: str) -> list[str]:
        entry = self.entry(path)
        if entry is None:
            return [paths.below(path, self.source)] if self._is_added_later(path) else []
        if not self.is_built(path):
            return []
        is_rendered = self.is_rendered(path)
        if is_rendered is False:
            return [permalinks.static_url(self.config, entry)]
        document = Document(self.config, entry, self.front_matter(path))
        urls = document.urls() if document.is_due else []
        if entry.collection or self.has_front_matter(path):
            return urls
        if paths.is_readme(path) and self._is_index(path) is not False:
            urls.insert(0, entry.name.removesuffix(paths.name_of(path)))
        return [*urls, entry.name] if is_rendered else [entry.name, *urls]

    def _is_added_later(self, path: str) -> bool:
        """Large folders are often kept out of the build, and then copied into its output."""
        if not (paths.is_within(path, self.source) and self.tree.has_file(path)):
            return False
        folders = paths.ancestors(paths.below(path, self.source))[:-1]
        excluded = filter(self.entries.leaves_out, folders)
        return any(folder in self.config.copied_by_others for folder in excluded)
