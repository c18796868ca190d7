"""From a file to the address that Jekyll writes it at. Addresses have no leading `/`."""

import posixpath
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import partial
from unicodedata import category

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import unquoted
from docs_hooks.generators.jekyll.config import PAGES, POSTS, Config
from docs_hooks.generators.jekyll.entries import DATED, Entry
from docs_hooks.markup.values import Value

_STYLES = {
    "none": "/:categories/:title:output_ext",
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
}
_DATE_PARTS = {
    "year": "%Y",
    "month": "%m",
    "day": "%d",
    "hour": "%H",
    "minute": "%M",
    "second": "%S",
    "short_year": "%y",
    "short_month": "%b",
    "long_month": "%B",
    "y_day": "%j",
    "w_year": "%G",
    "week": "%V",
    "w_day": "%u",
    "short_day": "%a",
    "long_day": "%A",
}
_KEY = deferred(":([a-z_]*[a-z])")
_CONVERTED = {".scss": ".css", ".sass": ".css", ".coffee": ".js"}
_OTHER_MARKUP = (".adoc", ".asciidoc", ".textile", ".rst")
_TIME = deferred(
    r"(\d{2,4})[-/](\d\d?)[-/](\d\d?)(?:[Tt ]+(\d\d?):(\d\d)(?::(\d\d))?[.\d]*+ *+"
    r"(?:(Z|UTC|GMT)|([-+]\d\d?):?(\d\d)?)?)?"
)


class Document:
    """A file that Jekyll renders, with its front matter and the defaults behind that."""

    def __init__(self, config: Config, entry: Entry, matter: Value) -> None:
        self._config, self._entry, self._matter = config, entry, matter
        self._stem, self._suffix = posixpath.splitext(entry.name)
        self._dated = DATED.fullmatch(paths.name_of(entry.name))

    def _default(self, key: str) -> Value:
        return self._config.default(key, self._entry.name, self._entry.collection or PAGES)

    def get(self, key: str) -> Value:
        return self._matter[key] or self._default(key)

    @property
    def is_published(self) -> bool:
        # A page, unlike a collection's document, does not take this key from the defaults.
        value = self.get("published") if self._entry.collection else self._matter["published"]
        return value.flag() is not False or self._config.is_on("unpublished")

    @property
    def is_due(self) -> bool:
        if not self._entry.collection or self._config.is_on("future"):
            return True
        return all(time <= datetime.now(UTC) for time in self.times()[:1])

    @property
    def slug(self) -> str:
        name = self._dated[2] if self._dated else paths.name_of(self._stem)
        return self.get("slug").string() or name.rstrip(".")

    @property
    def title(self) -> str:
        """A collection's document takes one from its name if it has none."""
        from_slug = " ".join(word.capitalize() for word in self.slug.split("-"))
        return self.get("title").string(from_slug if self._entry.collection else "")

    def times(self) -> list[datetime]:
        """Its date as the build sees it, and as written if the build's time zone may differ."""
        parts = _TIME.match(self.get("date").string() or (self._dated[1] if self._dated else ""))
        if parts is None:
            return []
        year, month, day, hour, minute, second = (int(part or 0) for part in parts.groups()[:6])
        year += 0 if year > 99 else 1900 if year > 68 else 2000
        zone = _zone(self._config.string("timezone"))
        minutes = int(parts[8] or 0) * 60 + int((parts[8] or "+")[0] + (parts[9] or "0"))
        try:
            offset = timedelta(minutes=minutes)
            written = datetime(year, month, day, hour, minute, second, tzinfo=timezone(offset))
            if not parts[4]:
                return [written.replace(tzinfo=zone or UTC)]
            converted = written.astimezone(zone or UTC)
            return [converted] if zone and parts[8] else [converted, written]
        except (ValueError, OverflowError):
            return []

    @property
    def _output_suffix(self) -> str:
        if own := suffix_in(self.get("permalink").string()):
            return own
        suffix = self._suffix.lower()
        is_markup = suffix in self._config.markdown or suffix in _OTHER_MARKUP
        return ".html" if is_markup else _CONVERTED.get(suffix, self._suffix)

    def urls(self) -> list[str]:
        """None at all if the permalink holds something that only the build knows."""
        suffix, permalink = self._output_suffix, self.get("permalink").string()
        if not self._entry.collection:
            return [written_at(self._page_url(permalink), suffix)]
        template = permalink or collection_template(self._config, self._entry.collection)
        times: list[datetime | None] = [*self.times()] or [None]
        try:
            urls = [_KEY.sub(partial(self._placeholder, time), template) for time in times]
        except KeyError:
            return []
        return list(dict.fromkeys(written_at(url, suffix, index=".html") for url in urls))

    def _page_url(self, permalink: str) -> str:
        folder, _, name = self._stem.rstrip(".").rpartition("/")
        if permalink:
            template = unquoted(permalink)
        elif self._output_suffix not in (".html", ".htm", ".xhtml"):
            template = "/:path/:basename:output_ext"
        else:
            template = "/:path/" if name == "index" else "/:path/:basename" + _ending(self._config)
        values = {"path": "/" + folder, "basename": name, "output_ext": self._output_suffix}
        return _filled(template, values)

    def _placeholder(self, time: datetime | None, written: re.Match[str]) -> str:
        match key := written[1]:
            case _ if time and key in _DATE_PARTS:
                return time.strftime(_DATE_PARTS[key])
            case "i_day" | "i_month" if time:
                return str(time.day if key == "i_day" else time.month)
            case "collection":
                return self._entry.collection
            case "output_ext":
                return self._output_suffix
            case "path":
                return self._stem.replace("_" + self._entry.collection, "", 1).rstrip(".")
            case "name":
                return _slugified(paths.name_of(self._stem)).lower()
            case "title":
                return _slugified(self.slug, keep="._~!$&'()+,;=@")
            case "slug":
                return _slugified(self.slug).lower()
            case "categories":
                return "/".join(dict.fromkeys(map(str.lower, self._categories())))
            case "slugified_categories":
                return "/".join(dict.fromkeys(_slugified(c).lower() for c in self._categories()))
        raise KeyError(key)

    def _categories(self) -> list[str]:
        names = self._entry.name.partition("_" + self._entry.collection)[0].split("/")
        for value in (self._default("categories"), self._matter["categories"]):
            names += value.strings() if value.is_list else value.string().split()
        return [*filter(None, names), *self.get("category").strings()]


def _ending(config: Config) -> str:
    """What the site's permalink style puts after the name of a page."""
    style = config.permalink
    template = style if style == "weekdate" else _STYLES.get(style, style)
    return next(filter(template.endswith, ("/", ":output_ext")), "")


def collection_template(config: Config, collection: str) -> str:
    if own := config.string("collections", collection, "permalink"):
        return own
    if collection != POSTS:
        return "/:collection/:path" + _ending(config)
    return _STYLES.get(config.permalink, config.permalink)


def static_url(config: Config, entry: Entry) -> str:
    """A file that is copied. In a collection it follows that collection's permalink."""
    if not entry.collection:
        return entry.name
    stem, suffix = posixpath.splitext(entry.name)
    values = {"collection": entry.collection, "path": stem.partition("/")[2], "output_ext": ""}
    values |= {"name": paths.name_of(stem), "title": ""}
    url = _filled(collection_template(config, entry.collection), values)
    return _sanitized(url).removesuffix("/") + suffix


def suffix_in(permalink: str) -> str:
    """It takes the place of `.html`, even in `/v1.2`."""
    return posixpath.splitext(permalink)[1]


def written_at(url: str, suffix: str = ".html", *, index: str = "") -> str:
    """The folder or the file that a permalink stands for."""
    url = _sanitized(url)
    if not url or url.endswith("/"):
        return url if (index or suffix) == ".html" else f"{url}index{suffix}"
    return url if url.endswith(suffix) else url + suffix


def _filled(template: str, values: Mapping[str, str]) -> str:
    return re.sub(f":({'|'.join(values)})", lambda key: values[key[1]], template)


def _sanitized(url: str) -> str:
    return re.sub("//+", "/", f"/{url}".replace("..", "/").replace("./", ""))[1:]


def _slugified(text: str, keep: str = "") -> str:
    def is_kept(char: str) -> bool:
        return char in keep or category(char).startswith(("L", "M", "Nd"))

    return "-".join("".join(char if is_kept(char) else " " for char in text).split())


def _zone(name: str) -> tzinfo | None:
    if not name:
        return None
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None
