"""Material's blog plugin: which pages are posts, and where they are published."""

import re
from collections.abc import Callable

from docs_hooks.base import paths
from docs_hooks.base.text import composed
from docs_hooks.markup.values import Value

# A key's value in a post's front matter, or else in a `.meta.yml` above the post.
Meta = Callable[[str], Value]
_VIEWS = {
    "archive_url_format": "archive/{date}",
    "categories_url_format": "category/{slug}",
    "authors_profiles_url_format": "author/{slug}",
    "pagination_url_format": "page/{page}",
}


class Blog:
    def __init__(self, options: Value) -> None:
        self._options = options
        self.folder = paths.join("", self._text("blog_dir", "blog")) or ""
        posts = self._text("post_dir", "{blog}/posts").replace("{blog}", self.folder)
        self.posts = paths.join("", posts) or ""
        self.index = paths.child(self.folder, "index.md")

    def _text(self, key: str, default: str) -> str:
        return self._options[key].string(default)

    def makes(self, name: str) -> bool:
        """Whether the name is that of its entry page, or of a list of posts."""
        starts = (self._text(key, form).partition("{")[0] for key, form in _VIEWS.items())
        views = tuple(paths.child(self.folder, start) for start in starts)
        is_view = name.startswith(views) and not paths.is_within(name, self.posts)
        return name == self.index or (is_view and name.endswith(".md"))

    def is_draft(self, meta: Meta) -> bool:
        return bool(meta("draft").flag()) and not self._options["draft"].flag()

    def media_name(self, name: str) -> str:
        """The plugin publishes the other files of the posts' folder one level up."""
        return paths.child(self.folder, paths.below(name, self.posts))

    def post_name(self, name: str, heading: str, meta: Meta) -> str | None:
        """The name of the page that has the post's address; None if only a build can tell."""
        form = self._text("post_url_format", "{date}/{slug}")
        limit = self._text("post_url_max_categories", "1")
        categories = meta("categories").strings()[: int(limit) if re.fullmatch(r"\d", limit) else 1]
        slugs = [self._slug("categories", category) for category in categories]
        title = meta("title").string() or heading
        parts = {
            "file": paths.name_of(name).rpartition(".")[0],
            "date": self._date(meta("date")),
            "slug": meta("slug").string() or (self._slug("post", title) if title else None),
            "categories": None if None in slugs else "/".join(map(str, slugs)),
        }
        if any(parts.get(key) is None for key in re.findall(r"\{(\w*)", form)):
            return None
        path = paths.join("", re.sub(r"\{(\w*)\}", lambda key: parts[key[1]] or "", form))
        return paths.child(self.folder, path + ".md") if path else None

    def _slug(self, kind: str, text: str) -> str | None:
        if f"{kind}_slugify" in self._options:
            return None
        words = re.sub(r"[^\w\- ]", "", re.sub("</?[^<>]*>", "", composed(text)).strip().lower())
        return words.replace(" ", self._text(f"{kind}_slugify_separator", "-"))

    def _date(self, value: Value) -> str | None:
        day = re.match(r"(\d{4})-(\d\d)-(\d\d)", (value["created"] or value).string())
        form = self._text("post_url_date_format", "yyyy/MM/dd")
        if not day or not re.fullmatch(r"(?:(yyyy|MM|dd)(?!\1)|[/_.-])*+", form):
            return None
        return form.replace("yyyy", day[1]).replace("MM", day[2]).replace("dd", day[3])
