"""The plugins of a site, and what those that we do not know may do to it."""

import re
from collections.abc import Callable, Iterator

from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus.javascript.values import alternatives, code_of, module_of
from docs_hooks.markup.values import ABSENT, UNKNOWN, Value

DOCS, BLOG, PAGES, REDIRECTS = "content-docs", "content-blog", "content-pages", "client-redirects"
_IN_PRESET = {"docs": DOCS, "blog": BLOG, "pages": PAGES}
_LATE_PROCESSORS = ("remarkPlugins", "beforeDefaultRehypePlugins", "rehypePlugins")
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

# From what names a plugin, or is it, to its text if the repository itself holds it.
ReadCode = Callable[[Value], str | None]


class Plugin:
    """One of Docusaurus, of remark or of rehype."""

    def __init__(self, name: str, options: Value, code: str | None = None) -> None:
        # An official one's is without its scope and kind; "" for a function or the unknown.
        self.name, self.options, self.code = name, options, code
        # The remark and rehype plugins that run before Docusaurus' own, and after them.
        self.early: list[Plugin] = []
        self.late: list[Plugin] = []

    def affix(self, form: str) -> str:
        """What its `id` adds to the names of its folders."""
        name = self.options["id"].string("default")
        return "" if name == "default" else form.format(name)

    @property
    def kind(self) -> str:
        """A plugin that extends a content plugin reads the same pages, by the same options."""
        base = self.code and _KEEPS_OPTIONS.search(self.code) and _EXTENDS.search(self.code)
        return base[1] if base else self.name

    @property
    def is_harmless(self) -> bool:
        if self.code is not None:
            return not _MAKES_CONTENT.search(self.code)
        return self.name in (DOCS, BLOG, PAGES, REDIRECTS) or bool(_HARMLESS.fullmatch(self.name))

    @property
    def keeps_links(self) -> bool:
        if self.code is not None:
            return not _REWRITES_LINKS.search(self.code)
        return self.name[:1] not in ("", ".") and not _TOUCHES_LINKS.search(self.name)

    @property
    def keeps_headings(self) -> bool:
        if self.code is not None:
            return not _SETS_IDS.search(self.code)
        return bool(_KEEPS_HEADINGS.search(self.name))

    @property
    def may_write(self) -> bool:
        """Whether it may write pages into the docs, as those that describe an API do."""
        if self.code is not None:
            return bool(_WRITES.search(self.code))
        return not self.name or bool(_WRITERS.search(self.name))


def _entries(listed: Value, read: ReadCode) -> Iterator[Plugin]:
    """Each item of a list of plugins, those that depend on a condition included."""
    for whole in alternatives(listed):
        for item in (choice for slot in whole for choice in alternatives(slot)):
            if item.as_list() and item.flag() is not False:
                entry, options, *_ = [*item.as_list(), ABSENT]
                name = _OFFICIAL.sub("", entry.string() or module_of(entry), count=1)
                yield Plugin(name, options, read(entry))
        if whole.is_computed:
            yield Plugin("", UNKNOWN)


def of_site(config: Value, read: ReadCode) -> list[Plugin]:
    found = []
    for preset in _entries(config["presets"], read):
        found.append(preset)
        for key, name in _IN_PRESET.items():
            is_classic = preset.name == "classic" or key in preset.options
            if is_classic and preset.options[key].flag() is not False:
                found.append(Plugin(name, preset.options[key]))
    found += [*_entries(config["plugins"], read), *_entries(config["themes"], read)]
    for plugin in found:
        plugin.early += _entries(plugin.options["beforeDefaultRemarkPlugins"], read)
        plugin.late += [p for key in _LATE_PROCESSORS for p in _entries(plugin.options[key], read)]
    return found


def keeps_text(preprocessor: Value) -> bool:
    """Whether `markdown.preprocessor` is absent, or only looks at each page."""
    code = code_of(preprocessor)
    results = re.findall(r"\breturn\s++(?:\w++\.(?=fileContent))?([^;\n}]*+)", code)
    is_unaltered = not re.search(r"fileContent\s*+\+?=[^=>]", code)
    return not preprocessor or ({*map(str.strip, results)} == {"fileContent"} and is_unaltered)
