"""The files of a Jekyll site: which are rendered, which are copied, and at what address."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.jekyll import permalinks
from docs_hooks.generators.jekyll.config import POSTS, Config
from docs_hooks.generators.jekyll.entries import Entries, Entry
from docs_hooks.generators.jekyll.permalinks import Document
from docs_hooks.markup.yaml_nodes import is_false
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context, is_readme
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import Site

HTML = (".html", ".htm", ".xhtml", ".liquid")
_OPENING = deferred(rb"(?:\xef\xbb\xbf)?---[ \t\r]*\n")
# At the top of a site, these need front matter even where other Markdown does not.
_FOR_GITHUB = deferred(
    r"(?i)(?:readme|licen[cs]e|copying|code_of_conduct|contributing|\w+_template)\.\w+"
)
_BINARY = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico", ".pdf", ".mp4", ".webm", ".mp3"),
    *(".woff", ".woff2", ".ttf", ".otf", ".eot", ".zip", ".gz", ".jar", ".pptx", ".docx", ".xlsx"),
)


class _Selection(Collection[str]):
    """The files that pass a test. Asking about one does not open them all."""

    def __init__(self, files: Iterable[str], test: Callable[[str], bool]) -> None:
        self._known: dict[str, bool | None] = dict.fromkeys(files)
        self._test = test

    def __contains__(self, path: object) -> bool:
        if not isinstance(path, str) or path not in self._known:
            return False
        if self._known[path] is None:
            self._known[path] = self._test(path)
        return bool(self._known[path])

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self._known)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class JekyllFiles(Site):
    kind = "jekyll"

    def __init__(self, context: Context, options: Config, setting: SiteSetting) -> None:
        super().__init__(context, setting.source, options.path or context.settings.file)
        self.options = options
        self.suffixes = tuple(setting.suffixes or (*options.markdown, ".html"))
        self._markdown = tuple(suffix for suffix in self.suffixes if suffix not in HTML)
        indexes = (paths.child(self.source, "index" + suffix) for suffix in self.suffixes)
        self.root_page = next(filter(self.tree.has_file, indexes), None)
        self.includes_dir = self.folder("includes_dir", "_includes")
        self.layouts_dir = self.folder("layouts_dir", "_layouts")
        self.collections_dir = self.folder("collections_dir", "")
        destination = paths.join(options.folder, options.string("destination") or "_site")
        output = paths.relative(destination or "", self.source)
        self.entries = Entries(options, output, setting.exclude or ())
        self.excludes = self.entries.excludes
        self._has_front_matter: dict[str, bool] = {}
        self._urls: dict[str, list[str]] = {}

    def folder(self, option: str, default: str) -> str:
        given = paths.join(self.source, self.options.string(option) or default)
        return paths.child(self.source, default) if given is None else given

    def is_template(self, path: str) -> bool:
        folders = (self.includes_dir, self.layouts_dir)
        return any(paths.is_within(path, folder) for folder in folders if folder != self.source)

    def is_partial(self, path: str) -> bool:
        """Markdown that an underscore hides from the build, for `include_relative` or a plugin."""
        name = "/" + paths.below(path, self.source)
        is_hidden = "/_" in name and not re.search("/_(?:site|drafts)/", name)
        if not (is_hidden and self.is_markdown(path)) or is_readme(path) or self.entry(path):
            return False
        return not (self.is_template(path) or self.has_front_matter(path))

    def is_markdown(self, path: str) -> bool:
        return path.lower().endswith(self._markdown)

    def entry(self, path: str) -> Entry | None:
        """What Jekyll takes a file of that name for; None if it does not read it."""
        is_inside = paths.is_within(path, self.source)
        return self.entries.of(paths.below(path, self.source)) if is_inside else None

    def has_front_matter(self, path: str) -> bool:
        if path not in self._has_front_matter:
            real = None if path.lower().endswith(_BINARY) else self.tree.resolve(path)
            try:
                head = self.tree.read(real, 80) if real and real in self.tree.entries else b""
                self._has_front_matter[path] = _OPENING.match(head) is not None
            except Unreadable:  # as a page, it is reported
                self._has_front_matter[path] = path.endswith(self.suffixes)
        return self._has_front_matter[path]

    def is_rendered(self, path: str) -> bool | None:
        """None for Markdown without front matter, if GitHub Pages may be what builds the site."""
        entry = self.entry(path)
        if entry is None or entry.collection == POSTS or self.has_front_matter(path):
            return entry is not None
        is_plain_page = not entry.collection and self.is_markdown(path)
        if _FOR_GITHUB.fullmatch(entry.name) and entry.name not in self.entries.included:
            return is_plain_page and is_readme(path) and self._is_index(path)
        return is_plain_page and self.options.runs("jekyll-optional-front-matter")

    def _is_index(self, readme: str) -> bool | None:
        indexes = (paths.child(paths.folder_of(readme), "index" + s) for s in self.suffixes)
        folder = paths.below(readme, self.source).removesuffix(paths.name_of(readme))
        has_index = any(url in (folder, folder + "index.html") for url in map(self.url_of, indexes))
        return not has_index and self.options.runs("jekyll-readme-index")

    @cached_property
    def _inner_sites(self) -> tuple[str, ...]:
        sources = (site.source for site in self.neighbours.sites if site.source != self.source)
        return tuple(source + "/" for source in sources if paths.is_within(source, self.source))

    @cached_property
    def pages(self) -> Collection[str]:
        """Layouts and includes count too: each is judged once, whoever uses it."""
        return _Selection(self.tree.walk(self.source), self._is_page)

    def _is_page(self, path: str) -> bool:
        if path.startswith(self._inner_sites):
            return False
        if self.is_template(path):
            return path.lower().endswith((*self.suffixes, *HTML))
        entry = self.entry(path)
        if entry is None:
            return self.is_partial(path)
        if entry.collection == POSTS or self.has_front_matter(path):
            return True
        # At the top of a repository, such a file is more likely to be written for GitHub.
        is_for_github = not self.source and self.tree.resolve(path) == path
        is_markdown = self.is_markdown(path) and not is_for_github
        return is_markdown and (not is_readme(path) or bool(self.is_rendered(path)))

    def owns(self, path: str) -> bool:
        if path in self.pages or "/_drafts/" in "/" + path:
            return True
        is_set_aside = not (
            "/." in "/" + path or is_readme(path) or path.startswith(self._inner_sites)
        )
        return is_set_aside and self.has_front_matter(path)

    def document(self, page: str, name: str | None = None) -> Document | None:
        """The page, or what it would be under another name. None for a layout or an include."""
        entry = self.entry(name or page)
        return entry and Document(self.options, entry, self.front_matter(page))

    def is_built(self, path: str) -> bool:
        """Whether Jekyll writes the file, or will when its date comes."""
        entry = self.entry(path) if self.tree.has_file(path) else None
        if entry is None or not permalinks.has_output(self.options, entry.collection):
            return False
        document = self.document(path) if self.is_rendered(path) else None
        if document:
            return document.is_published
        url = permalinks.static_url(self.options, entry)  # by which its defaults are chosen
        return not is_false(self.options.default("published", url, entry.collection))

    def file_ending_in(self, stem: str) -> str | None:
        """For a path whose first folders a template adds."""
        ending = "/" + stem.lstrip("./")
        namesakes = self._by_name.get(paths.name_of(ending), ())
        files = [path for path in namesakes[:100] if ("/" + path).endswith(ending)]
        return next(filter(self.is_built, files), None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        return paths.grouped(self.tree.walk(self.source), paths.name_of)

    def url_of(self, path: str) -> str | None:
        return next(iter(self.urls_of(path)), None)

    def urls_of(self, path: str) -> list[str]:
        if path not in self._urls:
            entry = self.entry(path)
            if entry and self.is_built(path):
                self._urls[path] = self._urls_of(path, entry)
            else:
                is_added = not entry and self._is_added_later(path) and self.tree.has_file(path)
                self._urls[path] = [paths.below(path, self.source)] * is_added
        return self._urls[path]

    def _is_added_later(self, path: str) -> bool:
        """Large folders are often kept out of the build, and then copied into its output."""
        if not paths.is_within(path, self.source):
            return False
        folders = paths.ancestors(paths.below(path, self.source))[:-1]
        excluded = filter(self.entries.leaves_out, folders)
        return any(folder in self.options.copied_by_others for folder in excluded)

    def _urls_of(self, path: str, entry: Entry) -> list[str]:
        is_rendered = self.is_rendered(path)
        if is_rendered is False:
            return [permalinks.static_url(self.options, entry)]
        document = Document(self.options, entry, self.front_matter(path))
        urls = document.urls() if document.is_due else []
        if entry.collection or self.has_front_matter(path):
            return urls
        if is_readme(path) and self._is_index(path) is not False:
            urls.insert(0, entry.name.removesuffix(paths.name_of(path)))
        return [*urls, entry.name] if is_rendered else [entry.name, *urls]

    def own_bases(self) -> list[Base]:
        return self.options.bases(self.source)

    def base_path(self) -> str:
        return self.options.baseurl + "/"
