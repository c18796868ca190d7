"""The plugins of a site, and what those that we do not know may do to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus.values import ABSENT, UNKNOWN, Value

DOCS, BLOG, PAGES, REDIRECTS = "content-docs", "content-blog", "content-pages", "client-redirects"
_IN_PRESET = {"docs": DOCS, "blog": BLOG, "pages": PAGES}
_OFFICIAL = deferred(r"(?:@docusaurus/)?(?:plugin-|theme-|preset-)?")
# These write no page, and add no route below the docs.
_HARMLESS = deferred(
    r"classic|debug|sitemap|pwa|svgr|rsdoctor|ideal-image|mermaid|live-codeblock|css-cascade-layers"
    r"|google-[\w-]+|.*(?:search|analytics|sass|-less|tailwind|zoom|matomo|posthog|hotjar|sentry"
    r"|segment|gtag|plausible|umami|clarity|dotenv|polyfill|codeblock|drawio|hubspot|copy-page).*",
    re.DOTALL,
)
# Remark and rehype packages, by the words in their names.
_KEEPS_HEADINGS = deferred(r"math|katex|npm2yarn|admonition|emoji|gfm|breaks|mermaid|tab|code")
_TOUCHES_LINKS = deferred(r"link|url|href|im(?:a?ge?)|path|asset|var|replace|rewrite|template")
_MAKES_CONTENT = deferred(
    r"addRoute|postBuild|plugin-content-|writeFile|copy\w*\(|exec\w*\(|spawn"
    r"""|(?:from\s*|require\()['"]\."""
)
_REWRITES_LINKS = deferred(r"""\burl\b|(?:from\s*|require\()['"]\.""")
_EXTENDS = deferred(r"""['"]@docusaurus/plugin-(content-(?:docs|blog|pages))['"]""")
_KEEPS_OPTIONS = deferred(r"validateOptions|\.\.\.\w*[eE]xports")
_SETS_IDS = deferred(r"""\bid\b|(?i:heading)|readFile|(?:from\s*|require\()['"]\.""")
_WRITES = deferred(r"writeFile|outputFile|copy\w*\(|exec\w*\(|spawn")
_WRITERS = deferred(r"api|doc(?!usaurus)|remote|generat|graphql|proto|schema|includes|sync")


class Plugin(NamedTuple):
    name: str  # an official one's without its scope and kind; "" for a function or the unknown
    entry: Value  # what names it, or is it
    options: Value


def entries(listed: Value) -> Iterator[Plugin]:
    """Each item of a list of plugins, those that depend on a condition included."""
    for whole in listed.alternatives():
        for item in (choice for slot in whole.items for choice in slot.alternatives()):
            if item.is_absent or item.data is False:
                continue
            entry, options, *_ = [*item.items, ABSENT] if item.items else [item, ABSENT]
            name = entry.text or entry.module
            yield Plugin(_OFFICIAL.sub("", name, count=1), entry, options)
        if whole.is_open:
            yield Plugin("", UNKNOWN, UNKNOWN)


def of_site(config: Value) -> Iterator[Plugin]:
    for preset in entries(config.get("presets")):
        yield preset
        for key, name in _IN_PRESET.items():
            options = preset.options.get(key)
            is_classic = preset.name == "classic" or key in preset.options.table
            if is_classic and options.data is not False:
                yield Plugin(name, preset.entry, options)
    yield from entries(config.get("plugins"))
    yield from entries(config.get("themes"))


def is_harmless(plugin: Plugin, code: str | None) -> bool:
    """`code` is that of a plugin that the repository itself holds."""
    if code is not None:
        return not _MAKES_CONTENT.search(code)
    return plugin.name in (DOCS, BLOG, PAGES, REDIRECTS) or bool(_HARMLESS.fullmatch(plugin.name))


def unwrapped(plugin: Plugin, code: str | None) -> Plugin:
    """A plugin that extends a content plugin reads the same pages, by the same options."""
    base = code and _KEEPS_OPTIONS.search(code) and _EXTENDS.search(code)
    return plugin._replace(name=base[1]) if base else plugin


def keeps_text(preprocessor: Value) -> bool:
    """Whether `markdown.preprocessor` is absent, or only looks at each page."""
    code = preprocessor.span.text if preprocessor.span else ""
    results = set(re.findall(r"\breturn\s++(?:\w++\.(?=fileContent))?([^;\n}]*+)", code))
    is_unaltered = not re.search(r"fileContent\s*+\+?=[^=>]", code)
    return preprocessor.is_absent or (
        {*map(str.strip, results)} == {"fileContent"} and is_unaltered
    )


def keeps_links(plugin: Plugin, code: str | None) -> bool:
    """Whether a remark or rehype plugin leaves the addresses in a page as they are."""
    if code is not None:
        return not _REWRITES_LINKS.search(code)
    is_package = plugin.name and not plugin.name.startswith(".")
    return bool(is_package) and not _TOUCHES_LINKS.search(plugin.name)


def keeps_headings(plugin: Plugin, code: str | None) -> bool:
    if code is not None:
        return not _SETS_IDS.search(code)
    return bool(_KEEPS_HEADINGS.search(plugin.name))


def may_write(plugin: Plugin, code: str | None) -> bool:
    """Whether a plugin may write pages into the docs, as those that describe an API do."""
    if code is not None:
        return bool(_WRITES.search(code))
    return not plugin.name or bool(_WRITERS.search(plugin.name))


def strings_in(options: Value, depth: int = 3) -> Iterator[tuple[str, str]]:
    """The strings among a plugin's options, each with its key."""
    for key, value in [*options.table.items(), *(("", item) for item in options.items)]:
        if value.text:
            yield key, value.text
        elif depth:
            yield from strings_in(value, depth - 1)
