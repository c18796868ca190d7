"""What a Hugo site asks about the text of its pages, templates and scripts."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.generators.hugo import command, shortcodes
from docs_hooks.generators.hugo.config import SUFFIXES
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
_Place = tuple[str, int, int, bool]  # a target, its line and column, and whether it is all a value


class Outline(NamedTuple):
    """What a page's text holds, beyond its references."""

    front_matter: str  # its first character, which tells the format; "" if there is none
    has_text: bool
    shortcodes: dict[str, bool]  # each that it calls, and whether it ever does so with `%`
    has_terms: bool  # of a definition list
    has_line_anchors: bool


def _outline(text: str) -> tuple[Any, ...]:
    block = front_matter.block_of(text, any_format=True)
    calls = [call for call in shortcodes.CALL.finditer(text) if call["name"]]
    early = {call["name"] for call in calls if call["form"] == "%"}
    called = {call["name"]: call["name"] in early for call in calls}
    has_text, has_line_anchors = bool(text[len(block) :].strip()), "anchorlinenos" in text.lower()
    return block.lstrip()[:1], has_text, called, "\n: " in text, has_line_anchors


def front_matter_of(text: str) -> Value:
    return front_matter.value_of(front_matter.read(text), any_format=True).with_lower_keys()


def _settings(text: str, *more_keys: str) -> Plain:
    written = front_matter_of(text).table()
    return Value({key: written[key] for key in (*_KEYS, *more_keys) if key in written}).to_plain()


def _front_matter_links(text: str) -> list[_Place]:
    """Markdown links, images, and addresses under a key such as `link`."""
    block = front_matter.block_of(text, any_format=True)
    settings = front_matter_of(text).table() if re.search(r"\]\(|/|\.[A-Za-z]", block) else {}
    lines, numbers, places = block.split("\n"), set[int](), set[_Place]()
    for key, value in Value({k: v for k, v in settings.items() if k not in _KEYS}).leaves():
        ref = value.ref()
        is_address = ref.raw.startswith("/") and re.search("href|(?<!perma)link|url", key)
        if "](" in ref.target:
            numbers.update(value.span.lines)
        elif is_address or ref.raw.lower().endswith(IMAGE_SUFFIXES):
            places.add((ref.raw, ref.line, ref.column, True))
    for number in numbers:
        links = re.finditer(_MARKDOWN_LINK, lines[number - 1])
        places.update((link[1], number, link.start(1) + 1, False) for link in links)
    return sorted(place for place in places if "{{" not in place[0])


class Probes:
    """Each question, as a function of a file's path."""

    def __init__(self, declare: Callable[[Probe[Any]], Callable[[str], Any]], mounts: Mounts):
        self._mounts, dates = mounts, mounts.config.get("frontmatter").leaves()
        date_keys = tuple(sorted({value.string().lower() for _, value in dates}))
        self._settings = declare(Probe(_settings, self.is_page, date_keys))
        self._outline = declare(Probe(_outline, self.is_page))
        self.front_matter_links = declare(Probe(_front_matter_links, self.is_page))
        self.template = declare(Probe(whole_text, lambda path: mounts.holds("layouts", path)))
        self.script = declare(Probe(command.runs_of_hugo, command.is_recipe))
        self.names_sources = declare(Probe(command.names_sources, lambda it: it.endswith(SUFFIXES)))

    def is_page(self, path: str) -> bool:
        mounts = self._mounts
        return path.lower().endswith(mounts.config.page_suffixes) and mounts.holds("content", path)

    def settings(self, path: str) -> Value:
        return Value.from_plain(self._settings(path)) if self.is_page(path) else Value({})

    def outline(self, path: str) -> Outline:
        return Outline(*(self._outline(path) if self.is_page(path) else _outline("")))
