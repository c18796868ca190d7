"""A site's `docusaurus.config.js`, read and never run."""

import re
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import plugins
from docs_hooks.generators.docusaurus.modules import WRAPPED, Modules
from docs_hooks.generators.docusaurus.plugins import Plugin
from docs_hooks.generators.docusaurus.values import ROOT, UNKNOWN, Value
from docs_hooks.repo.tree import Tree

_PROCESSORS = (
    *("beforeDefaultRemarkPlugins", "remarkPlugins"),
    *("beforeDefaultRehypePlugins", "rehypePlugins"),
)
_FUNCTION = deferred(r"(?:async\s*)?(?:function\b|\([^()]*\)\s*(?::[^=]*)?=>|\w+\s*=>)")


class Config:
    def __init__(self, tree: Tree, file: str | None, home: str) -> None:
        self.tree, self.file, self.home = tree, file or "", home
        self.files: set[str] = set()  # all that has been read on its behalf
        self.assumptions: list[str] = []
        self.modules = Modules(tree, self.files)
        self.top = self.modules.exported(file) if file else UNKNOWN
        self.plugins = list(plugins.of_site(self.top))
        if self.top.module == WRAPPED:
            self.plugins.append(Plugin("", UNKNOWN, UNKNOWN))
            self.assume("the configuration passes through a call; its argument was read")

    def assume(self, assumption: str) -> None:
        if assumption not in self.assumptions:
            self.assumptions.append(assumption)

    def text(self, options: Value, key: str, default: str) -> str:
        """A setting; if it is computed, the last string that it may be, or else the default."""
        value = options.get(key)
        texts = [choice.text for choice in value.alternatives() if choice.text is not None]
        text = texts[-1] if texts else default
        if value.is_open:
            guess = f"'{text.removeprefix(ROOT)}'" if text else "none"
            self.assume(f"`{key}` is computed; {guess} was assumed")
        return text

    def path(self, written: str, origin: str = "") -> str | None:
        """The file or folder that a setting names; `origin` is as in `Value.module`."""
        if written.startswith(ROOT[0]):
            return paths.join("", written[1:])
        start = paths.folder_of(origin[2:]) if origin.startswith("./") else self.home
        return None if written.startswith("/") else paths.join(start, written)

    def file_of(self, value: Value) -> str | None:
        """The module that a string names."""
        is_resolved = bool(value.span and value.module == f"./{value.span.source.path}")
        path = self.path(value.text, value.module * is_resolved) if value.text else None
        return None if path is None else self.modules.find("", path) or path

    def data(self, path: str) -> Value:
        """A JSON file that is no reason to give up on the site."""
        self.files.add(path)
        try:
            return self.modules.exported(path) if self.tree.exists(path) else Value()
        except Unreadable:
            return UNKNOWN

    def code_of(self, plugin: Plugin) -> str | None:
        """The text of a plugin that the repository itself holds."""
        entry = plugin.entry
        if entry.text is not None:
            path = self.file_of(entry) if entry.text.startswith((".", ROOT[0])) else None
        elif entry.module:
            path = entry.module[2:] if entry.module.startswith("./") else None
        else:
            return entry.span.text if entry.span and _FUNCTION.match(entry.span.text) else None
        self.files.update([path] if path else ())
        return (path and self.tree.peek(path)) or None

    @cached_property
    def strangers(self) -> list[Plugin]:
        """The plugins that may write pages or add routes."""
        return [p for p in self.plugins if not plugins.is_harmless(p, self.code_of(p))]

    @cached_property
    def base_url(self) -> str:
        return f"/{self.text(self.top, 'baseUrl', '/').strip('/')}/".replace("//", "/")

    @cached_property
    def static_folders(self) -> list[str]:
        given = self.top.get("staticDirectories")
        names = [item.text for item in given.items if item.text]
        if given.is_absent or given.strings is None:
            names.append("static")
        return [path for path in map(self.path, dict.fromkeys(names)) if path is not None]

    @cached_property
    def default_locale(self) -> str:
        return self.text(self.top.get("i18n"), "defaultLocale", "en")

    @cached_property
    def locale_folders(self) -> dict[str, str]:
        """Each language that is built, with the folder of its translations."""
        i18n = self.top.get("i18n")
        top = self.path(self.text(i18n, "path", "i18n"))
        if top is None or not self.tree.exists(top):
            return {}
        locales = i18n.get("locales").strings or [self.default_locale]
        if i18n.get("locales").strings is None and not i18n.get("locales").is_absent:
            self.assume(f"`locales` is computed; each folder in {top} was taken for one")
            names = (paths.below(path, top).partition("/") for path in self.tree.walk(top))
            locales = list(dict.fromkeys(name for name, slash, _ in names if slash))
        own = i18n.get("localeConfigs")
        return {name: paths.child(top, own.get(name, "path").text or name) for name in locales}

    @cached_property
    def locale_roots(self) -> dict[str, str]:
        """Where each language is published, from `baseUrl`."""
        locales = [*self.locale_folders, *(self.top.get("i18n", "locales").strings or ())]
        return {self.default_locale: ""} | {
            name: f"{name}/" for name in locales if name != self.default_locale
        }

    @cached_property
    def has_mdx_1(self) -> bool:
        """Docusaurus 2 reads indented code and HTML blocks as CommonMark does."""
        package = paths.child(self.home, "package.json")
        self.files.add(package)
        return bool(re.search(r'"@docusaurus/core"\s*:\s*"[~^=]?2\b', self.tree.peek(package)))

    @cached_property
    def has_math(self) -> bool:
        lists = (plugin.options.get("remarkPlugins") for plugin in self.plugins)
        return any("math" in plugin.name for listed in lists for plugin in plugins.entries(listed))

    def changes_headings(self, options: Value) -> bool:
        found = [plugin for key in _PROCESSORS for plugin in plugins.entries(options.get(key))]
        codes = list(map(self.code_of, found))
        return not all(map(plugins.keeps_headings, found, codes))

    def rewrites(self, options: Value, hook: str) -> bool:
        """Whether code may change addresses before they count. `hook` is for those that fail."""
        markdown = self.top.get("markdown")
        # Images are looked for before `remarkPlugins` run, but a link only fails afterwards.
        used = _PROCESSORS[:1] if hook == "onBrokenMarkdownImages" else _PROCESSORS
        found = (plugin for key in used for plugin in plugins.entries(options.get(key)))
        return (
            not plugins.keeps_text(markdown.get("preprocessor"))
            or any(choice.is_open for choice in markdown.get("hooks", hook).alternatives())
            or not all(plugins.keeps_links(plugin, self.code_of(plugin)) for plugin in found)
        )
