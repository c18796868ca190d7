"""What a Hugo site asks about the text of its pages, templates and scripts."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.generators.hugo import command, shortcodes
from docs_hooks.generators.hugo.config import Config
from docs_hooks.generators.hugo.mounts import Mounts
from docs_hooks.markup import front_matter
from docs_hooks.markup.mentions import IMAGE_SUFFIXES
from docs_hooks.markup.values import Plain, Value

# The keys of front matter that decide whether, where and how a page is published.
_KEYS = (
    *("draft", "headless", "build", "_build", "outputs", "sites", "cascade", "layout", "type"),
    *("url", "slug", "title", "aliases", "date", "publishdate", "pubdate", "published"),
    *("lastmod", "modified", "expirydate", "unpublishdate"),
)
_MARKDOWN_LINK = r"\]\(([^\s()<>\\\"']++)"
_LINK_KEY = r"href|link|url"
_Place = tuple[
    str, int, int, bool
]  # a target, its line and column, and whether it is a whole value


class Outline(NamedTuple):
    """What a page's text holds, beyond its references."""

    front_matter: str  # its first character, which tells the format; "" if there is none
    has_text: bool
    shortcodes: dict[str, bool]  # each that it calls, and whether it ever does so with `%`
    has_terms: bool  # of a definition list
    has_line_anchors: bool


def _outline(text: str) -> tuple[Any, ...]:
    block = front_matter.block_of(text, any_format=True)
    called: dict[str, bool] = {}
    for call in shortcodes.calls(text):
        if call.name:
            called[call.name] = call.is_markdown or called.get(call.name, False)
    has_text, has_line_anchors = bool(text[len(block) :].strip()), "anchorlinenos" in text.lower()
    return block.lstrip()[:1], has_text, called, "\n: " in text, has_line_anchors


def front_matter_of(text: str) -> Value:
    return front_matter.value_of(front_matter.read(text), any_format=True).with_lower_keys()


def _settings(text: str, *more_keys: str) -> Plain:
    written = front_matter_of(text).table()
    return Value({key: written[key] for key in (*_KEYS, *more_keys) if key in written}).to_plain()


def _front_matter_links(text: str) -> list[_Place]:
    block = front_matter.block_of(text, any_format=True)
    if not re.search(r"\]\(|/|\.[A-Za-z]", block):
        return []
    own = (value for key, value in front_matter_of(text).entries() if key.data not in _KEYS)
    others = Value({str(value.key_span): value for value in own})
    return list(dict.fromkeys(_links_in(others, block.split("\n"))))


def _links_in(settings: Value, lines: list[str]) -> Iterator[_Place]:
    """Markdown links, images, and addresses under a key such as `link`."""
    numbers: set[int] = set()
    for key, value in settings.leaves():
        text, ref = value.string(), value.ref()
        is_address = text.startswith("/") and re.search(_LINK_KEY, key) and key != "permalink"
        if "](" in text:
            numbers.update(value.span.lines)
        elif ref.raw and (is_address or text.lower().endswith(IMAGE_SUFFIXES)):
            yield text, ref.line, ref.column, True
    for number in sorted(numbers):
        for link in re.finditer(_MARKDOWN_LINK, lines[number - 1]):
            yield link[1], number, link.start(1) + 1, False


class Probes:
    """Each question, as a function of a file's path."""

    def __init__(
        self, declare: Callable[[Probe[Any]], Callable[[str], Any]], config: Config, mounts: Mounts
    ) -> None:
        def is_page(path: str) -> bool:
            return path.lower().endswith(config.page_suffixes) and mounts.holds("content", path)

        dates = config.get("frontmatter").leaves()
        date_keys = tuple(sorted({value.string().lower() for _, value in dates}))
        self.is_page = is_page
        self._settings = declare(Probe(_settings, is_page, date_keys))
        self._outline = declare(Probe(_outline, is_page))
        self.front_matter_links: Callable[[str], list[_Place]]
        self.front_matter_links = declare(Probe(_front_matter_links, is_page))
        self.template: Callable[[str], str]
        self.template = declare(Probe(whole_text, lambda path: mounts.holds("layouts", path)))
        self.script = declare(Probe(command.runs_of_hugo, command.is_recipe))
        self.names_sources = declare(Probe(command.names_sources, command.may_be_settings))

    def settings(self, path: str) -> Value:
        return Value.from_plain(self._settings(path)) if self.is_page(path) else Value({})

    def outline(self, path: str) -> Outline:
        return Outline(*(self._outline(path) if self.is_page(path) else _outline("")))
