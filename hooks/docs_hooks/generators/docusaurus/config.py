"""A site's `docusaurus.config.js`, read and never run."""

import re
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.docusaurus import plugins
from docs_hooks.generators.docusaurus.javascript import values as js
from docs_hooks.generators.docusaurus.javascript.modules import WRAPPED, Modules
from docs_hooks.generators.docusaurus.javascript.values import ROOT
from docs_hooks.generators.docusaurus.plugins import Plugin
from docs_hooks.markup.values import ABSENT, UNKNOWN, Value
from docs_hooks.resolve.context import Context

_FUNCTION = deferred(r"(?:async\s*)?(?:function\b|\([^()]*\)\s*(?::[^=]*)?=>|\w+\s*=>)")


class Config:
    def __init__(self, context: Context, file: str, home: str) -> None:
        self.context, self.tree, self.file, self.home = context, context.tree, file, home
        self.assumptions: list[str] = []
        self.modules = Modules(self.tree.has_file, context.files.config)
        self.top = self.modules.exported(file) if file else UNKNOWN
        self.plugins = plugins.of_site(self.top, self._code_of)
        if js.module_of(self.top) == WRAPPED:
            self.plugins.append(Plugin("", UNKNOWN))
            self.assumptions.append("the configuration is wrapped in a call; its argument was read")
        # The plugins that may write pages or add routes.
        self.strangers = [plugin for plugin in self.plugins if not plugin.is_harmless]
        self.has_math = any("math" in it.name for plugin in self.plugins for it in plugin.late)
        self.keeps_text = plugins.keeps_text(self.top.get("markdown", "preprocessor"))
        package = self._text_of(paths.child(home, "package.json"))
        self.is_version_2 = bool(re.search(r'"@docusaurus/core"\s*:\s*"[~^=]?2\b', package))
        self.base_url = f"/{self.text(self.top, 'baseUrl', '/').strip('/')}/".replace("//", "/")
        self.default_locale = self.text(self.top["i18n"], "defaultLocale", "en")

    def text(self, options: Value, key: str, default: str) -> str:
        """A setting; if it is computed, the last string that it may be, or else the default."""
        texts = [it.string() for it in js.alternatives(options[key]) if js.is_string(it)]
        text = texts[-1] if texts else default
        if options[key].is_computed:
            guess = f"'{text.removeprefix(ROOT)}'" if text else "none"
            self.assumptions.append(f"`{key}` is computed; {guess} was assumed")
        return text

    def path(self, written: str, start: str | None = None) -> str | None:
        """The file or folder that a setting names."""
        if written.startswith(ROOT[0]):
            return paths.join("", written[1:])
        start = self.home if start is None else start
        return None if written.startswith("/") else paths.join(start, written)

    def file_of(self, value: Value) -> str | None:
        """The module that a string names. One in `require.resolve` starts at its own file."""
        is_resolved = js.module_of(value) == f"./{value.span.path}"
        start = paths.folder_of(value.span.path) if is_resolved else None
        path = self.path(value.string(), start) if js.is_string(value) else None
        return (self.modules.find("", path) or path) if path else None

    def data(self, path: str) -> Value:
        """A JSON file that is no reason to give up on the site."""
        try:
            return self.modules.exported(path) if self.tree.exists(path) else ABSENT
        except Unreadable:
            return UNKNOWN

    def _text_of(self, path: str) -> str:
        try:
            return self.context.files.config(path)
        except Unreadable:
            return ""

    def _code_of(self, entry: Value) -> str | None:
        if js.is_string(entry):
            path = self.file_of(entry) if entry.string().startswith((".", ROOT[0])) else None
        elif module := js.module_of(entry):
            path = module[2:] if module.startswith("./") else None
        else:
            return js.code_of(entry) if _FUNCTION.match(js.code_of(entry)) else None
        return (path and self._text_of(path)) or None

    @property
    def are_static_folders_known(self) -> bool:
        given = self.top["staticDirectories"]
        return not given or js.all_strings(given) is not None

    @cached_property
    def static_folders(self) -> list[str]:
        given = self.top["staticDirectories"]
        names = given.strings() + ["static"] * (not given or not self.are_static_folders_known)
        return [path for path in map(self.path, dict.fromkeys(names)) if path is not None]

    @cached_property
    def _locales(self) -> list[str]:
        given, top = self.top.get("i18n", "locales"), self._translations
        if given and js.all_strings(given) is None and top is not None and self.tree.exists(top):
            self.assumptions.append(f"`locales` is computed; the folders in {top} were assumed")
            names = (paths.below(path, top).partition("/") for path in self.tree.walk(top))
            return list(dict.fromkeys(name for name, slash, _ in names if slash))
        return js.all_strings(given) or [self.default_locale]

    @cached_property
    def _translations(self) -> str | None:
        return self.path(self.text(self.top["i18n"], "path", "i18n"))

    @cached_property
    def locale_folders(self) -> dict[str, str]:
        """Each language that is translated, with the folder of its translations."""
        top, own = self._translations, self.top.get("i18n", "localeConfigs")
        names = (name for name in self._locales if own.get(name, "translate").flag() is not False)
        if top is None or not self.tree.exists(top):
            return {}
        return {name: paths.child(top, own.get(name, "path").string(name)) for name in names}

    @cached_property
    def locale_roots(self) -> dict[str, str]:
        """Where each language is published, from `baseUrl`."""
        others = {name: f"{name}/" for name in self._locales if name != self.default_locale}
        return {self.default_locale: ""} | others

    def rewrites(self, plugin: Plugin, noun: str) -> bool:
        """Whether code may change the `Images` or `Links` in a plugin's pages before they count."""
        # Images are looked for before `remarkPlugins` run, but a link only fails afterwards.
        processors = plugin.early + plugin.late * (noun == "Links")
        hook = self.top.get("markdown", "hooks", f"onBrokenMarkdown{noun}")
        has_hook = any(choice.is_computed for choice in js.alternatives(hook))
        return has_hook or not (self.keeps_text and all(it.keeps_links for it in processors))
