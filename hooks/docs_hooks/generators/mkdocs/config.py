"""What a mkdocs.yml or zensical.toml says. Its tags are never run."""

from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.mkdocs import probes, tags
from docs_hooks.generators.mkdocs.plugins import (
    NO_THEME,
    PLUGINS,
    UNKNOWN,
    ZENSICAL_EXTENSIONS,
    Does,
    Plugin,
)
from docs_hooks.generators.mkdocs.syntax import Jinja, Syntax
from docs_hooks.markup.values import ABSENT, Value

UNKNOWN_LEVEL = "computed"
# Zensical's own switch for a `validation` setting of links, and the level that it turns on.
_SWITCHES = {
    "not_found": ("invalid_links", "warn"),
    "anchors": ("invalid_link_anchors", "warn"),
    "absolute_links": ("absolute_links_relative_to_docs", "relative_to_docs"),
}
# TOML reads the dots in an extension's name as nested tables.
_PACKAGES = ("pymdownx", "pymdownx.blocks", "zensical", "zensical.extensions", "markdown_include")
SNIPPETS, BANGS = "pymdownx.snippets", ("markdown_include.include", "mdx_include")
# The plugins that read a YAML file in each folder: the option that names it, and its default.
_FOLDER_FILES = {
    "awesome-pages": ("filename", ".pages"),
    "awesome-nav": ("filename", ".nav.yml"),
    "meta": ("meta_file", ".meta.yml"),
}
_AS_EXTENSION = "zensical.extensions."  # Zensical has some plugins under this name too


def fallback(value: Value) -> str:
    """A string, or the last resort of `!ENV [NAME, value]`."""
    choices = value.items() if value.tag == "!ENV" else []
    return (choices[-1] if len(choices) > 1 else value).string()


class Config:
    def __init__(self, files: Files, path: str) -> None:
        self.path, self.folder = path, paths.folder_of(path)
        self.is_zensical = path.endswith(".toml") or "zensical" in paths.name_of(path)
        self.files: list[str] = []  # this one, and then each that it inherits from
        self._is_whole = True  # False if it inherits settings that we cannot see
        self._values = ABSENT
        file: str | None = path
        while file and file not in self.files:
            self.files.append(file)
            own = _read(files, file)
            own = own["project"] or own if file.endswith(".toml") else own
            self._values, parent = self._values.over(own), own["INHERIT"]
            file = paths.join(paths.folder_of(file), parent.string()) if parent else None
            if parent and not (file and files.tree.resolve(file) in files.tree.entries):
                self._is_whole, file = False, None

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def lines(self, key: str) -> list[str]:
        lines = (line for text in self[key].strings() for line in text.split("\n"))
        return list(filter(None, map(str.strip, lines)))

    @cached_property
    def docs_dir(self) -> str | None:
        return paths.join(self.folder, fallback(self["docs_dir"]) or "docs")

    @cached_property
    def is_certain(self) -> bool:
        """Whether we know which files the site is built from, and with which plugins."""
        settings = [self[key] for key in ("docs_dir", "plugins", "markdown_extensions")]
        for name, plugin in self.known.items():
            settings += (own[key] for own in self.plugins[name] for key in plugin.decisive)
        return self._is_whole and not any(value.is_computed for value in settings)

    def validation(self, group: str, key: str) -> str:
        """A level, UNKNOWN_LEVEL, or "" for the default."""
        settings = self["validation"]
        level = settings[group][key] or settings[key]
        if group == "links" and key in _SWITCHES:
            name, when_on = _SWITCHES[key]
            is_on = (settings[group][name] or settings[name]).flag()
            if is_on is not None or settings.flag() is False:
                return when_on if is_on else "ignore"
        if self.is_zensical and level.string() == "info":
            return ""  # it has no such level, and warns
        return UNKNOWN_LEVEL if level.is_computed else level.string()

    @cached_property
    def plugins(self) -> dict[str, list[Value]]:
        """The options of each instance of each plugin that is not turned off."""
        listed = list(_named(self["plugins"]))
        groups = [options for name, options in listed if name.endswith("group")]
        listed += (pair for options in groups for pair in _named(options["plugins"]))
        for name, options in _named(self["markdown_extensions"]):
            plugin = name.removeprefix(_AS_EXTENSION).replace("_", "-")
            if name.startswith(_AS_EXTENSION) and plugin in PLUGINS:
                listed.append((plugin, options))
        plugins: dict[str, list[Value]] = {}
        for name, options in listed:
            if name and options["enabled"].flag() is not False:
                plugins.setdefault(name.rpartition("/")[2], []).append(options)
        for name in list(plugins):
            brought = PLUGINS.get(name, UNKNOWN).brings
            plugins |= {other: [ABSENT] for other in brought if other in PLUGINS.keys() - plugins}
        return plugins

    @cached_property
    def known(self) -> dict[str, Plugin]:
        return {name: PLUGINS.get(name, UNKNOWN) for name in self.plugins}

    def plugin_that(self, does: Does) -> str | None:
        return next((name for name, plugin in self.known.items() if plugin.does & does), None)

    def plugin(self, name: str) -> Value:
        """The options of its first instance."""
        return self.plugins.get(name, [ABSENT])[0]

    @cached_property
    def nav_file(self) -> str:
        """The name of literate-nav's files; "" without that plugin."""
        name = self.plugin("literate-nav")["nav_file"].string("SUMMARY.md")
        return name if "literate-nav" in self.plugins else ""

    @cached_property
    def extensions(self) -> Value:
        """A table of the Markdown extensions that are on, with their options."""
        names = [name for plugin in self.known.values() for name in plugin.brings]
        if self.is_zensical and not self["markdown_extensions"]:
            names += ZENSICAL_EXTENSIONS
        extensions = dict.fromkeys(names, ABSENT)
        for name, options in _named(self["markdown_extensions"]):
            extensions[name.removeprefix("markdown.extensions.").partition(":")[0]] = options
        if self.is_zensical and "include-markdown" in self.plugins:  # which it builds on snippets
            defaults = {"base_path": self["docs_dir"] or Value("docs")}
            defaults["restrict_base_path"] = Value("false")
            given = extensions.get(SNIPPETS, ABSENT).table()
            extensions[SNIPPETS] = Value(defaults | given)
        return Value(extensions)

    @cached_property
    def folder_files(self) -> dict[str, str]:
        used = ((name, *file) for name, file in _FOLDER_FILES.items() if name in self.plugins)
        return {name: self.plugin(name)[key].string(default) for name, key, default in used}

    @cached_property
    def jinja(self) -> Jinja | None:
        macros, defaults = self.plugin("macros"), Jinja()._asdict().items()
        delimiters = (macros[f"j2_{name}_string"].string() or usual for name, usual in defaults)
        return Jinja(*delimiters) if "macros" in self.plugins else None

    @cached_property
    def syntax(self) -> Syntax:
        own = self.plugin("include-markdown")
        marks = own["opening_tag"].string() or "{%", own["closing_tag"].string() or "%}"
        handler = self.plugin("mkdocstrings")["default_handler"].string()
        return Syntax(
            snippets=SNIPPETS in self.extensions,
            bangs=any(name in self.extensions for name in BANGS),
            code_links="codeinclude" in self.plugins,
            include_marks=marks if "include-markdown" in self.plugins else (),
            include_names=tuple(own["directives"][name].string() or name for name in tags.PLUGINS),
            jinja=self.jinja,
            maths="pymdownx.arithmatex" in self.extensions,
            meta_data=not self.is_zensical,
            autorefs="mkdocstrings" in self.plugins or "autorefs" in self.plugins,
            python_objects="mkdocstrings" in self.plugins and handler in ("", "python"),
            takes_whole_files=self.is_zensical,
        )

    @cached_property
    def url_endings(self) -> list[str]:
        setting, offline = self["use_directory_urls"], self.plugins.get("offline")
        if setting.is_computed or (offline and offline[0]["enabled"].is_computed):
            return ["/", ".html"]
        return [".html"] if offline or setting.flag() is False else ["/"]

    @cached_property
    def theme(self) -> str:
        name = self["theme"]["name"]
        if name:
            return NO_THEME if name.tag == "null" else name.string()
        return self["theme"].string("zensical" if self.is_zensical else "mkdocs")

    @cached_property
    def custom_dir(self) -> str | None:
        folder = self["theme"]["custom_dir"].string()
        return paths.join(self.folder, folder) if folder else None

    @cached_property
    def scripts(self) -> list[str]:
        """The files of code that the site runs while it builds."""
        names = self["hooks"].strings()
        for name, plugin in self.known.items():
            for key in plugin.scripts:
                given = [leaf.string() for _, leaf in self.plugin(name)[key].leaves()]
                names += given or (["main"] if key == "module_name" else [])
        modules = (name.partition(":")[0] for name in names if not name.endswith(".py"))
        stems = [module if "/" in module else module.replace(".", "/") for module in modules]
        names += [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
        return [file for n in names if n.endswith(".py") and (file := paths.join(self.folder, n))]


def _read(files: Files, path: str) -> Value:
    """Through a probe, whose answer is cached: a long nav costs more to parse than any page."""
    files.config(path)
    plain, cause = files.declare(Probe(probes.settings, path.__eq__, (path,)))(path)
    if cause:
        raise Unreadable(cause)
    return Value.from_plain(plain)


def _named(listed: Value, prefix: str = "") -> Iterator[tuple[str, Value]]:
    """Plugins or extensions with their options, from a list or a table."""
    for item in listed.as_list():
        for name, options in item.table().items() or [(item.string(), ABSENT)]:
            if prefix + name in _PACKAGES and options.table():
                yield from _named(options, f"{prefix}{name}.")
            else:
                yield prefix + name, options
