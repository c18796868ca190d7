"""What a mkdocs.yml or zensical.toml says. Its tags are never run."""

from functools import cached_property
from itertools import takewhile

from yaml import MappingNode, Node

from docs_hooks.base import paths
from docs_hooks.generators.mkdocs.plugins import (
    NO_THEME,
    PLUGINS,
    UNKNOWN,
    ZENSICAL_EXTENSIONS,
    Does,
    Plugin,
)
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.yaml_nodes import is_computed, is_false, items, string, strings, table
from docs_hooks.repo.tree import Tree

Options = dict[str, Node]
UNKNOWN_LEVEL = "computed"


def _is_mapping(node: Node) -> bool:
    return isinstance(node, MappingNode)


def fallback(node: Node | None) -> str:
    """A string, or the last resort of `!ENV [NAME, value]`."""
    choices = items(node) if node and node.tag == "!ENV" else []
    return string(choices[-1] if len(choices) > 1 else node)


class MkDocsConfig:
    def __init__(self, tree: Tree, path: str) -> None:
        self._tree, self.path = tree, path
        self.folder = paths.folder_of(path)
        self.is_zensical = path.endswith(".toml") or "zensical" in paths.name_of(path)
        self.is_whole = True  # False if it inherits settings that we cannot see
        self._tops: dict[str, Node | None] = {}  # the file, and then each that it inherits
        file: str | None = path
        while file and file not in self._tops:
            self._tops[file] = top = self._parsed(file)
            parent = table(top).get("INHERIT")
            file = paths.join(paths.folder_of(file), string(parent)) if parent else None
            if parent and not (file and tree.resolve(file) in tree.entries):
                self.is_whole, file = False, None
        self.files = list(self._tops)

    def _parsed(self, file: str) -> Node | None:
        text = self._tree.config_text(file)
        if not file.endswith(".toml"):
            return yaml_nodes.parse(text)
        from docs_hooks.generators.mkdocs import toml_nodes

        top = toml_nodes.parse(text)
        return table(top).get("project", top)

    def _layers(self, *keys: str) -> list[Node]:
        """A key's value in each file, nearest first. Only tables add to what they inherit."""
        nodes = list(filter(None, self._tops.values()))
        for key in keys:
            nodes = [v for node in takewhile(_is_mapping, nodes) if (v := table(node).get(key))]
        return nodes

    def get(self, *keys: str) -> Node | None:
        return next(iter(self._layers(*keys)), None)

    def merged(self, *keys: str) -> Options:
        tables = list(map(table, takewhile(_is_mapping, self._layers(*keys))))
        return {key: value for one in reversed(tables) for key, value in one.items()}

    def file_of(self, leaf: Node) -> str:
        return self._homes.get(id(leaf), self.path) if len(self.files) > 1 else self.path

    @cached_property
    def _homes(self) -> dict[int, str]:
        tops = self._tops.items()
        return {id(leaf): file for file, top in tops for _, leaf in yaml_nodes.leaves(top)}

    def lines(self, key: str) -> list[str]:
        lines = (line for text in strings(self.get(key)) for line in text.split("\n"))
        return list(filter(None, map(str.strip, lines)))

    @cached_property
    def docs_dir(self) -> str | None:
        given = self.get("docs_dir")
        return paths.join(self.folder, fallback(given) or "docs")

    @cached_property
    def is_certain(self) -> bool:
        """Whether we know which files the site is built from, and with which plugins."""
        settings = [self.get(key) for key in ("docs_dir", "plugins", "markdown_extensions")]
        for name, plugin in self.known.items():
            settings += (own.get(key) for own in self.plugins[name] for key in plugin.decisive)
        return self.is_whole and not any(map(is_computed, settings))

    def validation(self, group: str, key: str) -> str:
        """A level, UNKNOWN_LEVEL, or "" for the default."""
        keys = ("validation", group, key), ("validation", key)
        level = self.get(*keys[0]) or self.get(*keys[1])
        if any(map(is_computed, (level, self.get("validation"), self.get("validation", group)))):
            return UNKNOWN_LEVEL
        switch = {"not_found": "invalid_links", "anchors": "invalid_link_anchors"}.get(key, "")
        switches = self.get("validation"), self.get("validation", switch)
        is_off = group == "links" and switch and any(map(is_false, switches))
        return "ignore" if is_off else string(level)

    def _listed(self, key: str) -> list[tuple[str, Options]]:
        """Plugins or extensions with their options, from a list or a table."""
        if names := self.merged(key):
            return [(name, self.merged(key, name)) for name in names]
        return _named(self.get(key))

    @cached_property
    def plugins(self) -> dict[str, list[Options]]:
        """The options of each instance of each plugin that is not turned off."""
        plugins: dict[str, list[Options]] = {}
        listed = self._listed("plugins")
        groups = (options for name, options in listed if name.endswith("group"))
        listed += [pair for options in groups for pair in _named(options.get("plugins"))]
        for name, options in listed:
            if name and not is_false(options.get("enabled")):
                plugins.setdefault(name.rpartition("/")[2], []).append(options)
        for name in list(plugins):
            brought = PLUGINS.get(name, UNKNOWN).brings
            plugins |= {other: [{}] for other in brought if other in PLUGINS.keys() - plugins}
        return plugins

    @cached_property
    def known(self) -> dict[str, Plugin]:
        return {name: PLUGINS.get(name, UNKNOWN) for name in self.plugins}

    def plugin_that(self, does: Does) -> str | None:
        return next((name for name, plugin in self.known.items() if plugin.does & does), None)

    def option(self, plugin: str, key: str) -> Node | None:
        return self.plugins.get(plugin, [{}])[0].get(key)

    @cached_property
    def nav_file(self) -> str:
        """The name of literate-nav's files; "" without that plugin."""
        name = string(self.option("literate-nav", "nav_file"), "SUMMARY.md")
        return name if "literate-nav" in self.plugins else ""

    @cached_property
    def extensions(self) -> dict[str, Options]:
        names = [name for plugin in self.known.values() for name in plugin.brings]
        if self.is_zensical and not self.get("markdown_extensions"):
            names += ZENSICAL_EXTENSIONS
        extensions: dict[str, Options] = {name: {} for name in names}
        for name, options in self._listed("markdown_extensions"):
            if name in ("pymdownx", "markdown_include"):  # TOML's dotted keys nest
                extensions |= {f"{name}.{key}": table(value) for key, value in options.items()}
            extensions[name.removeprefix("markdown.extensions.").partition(":")[0]] = options
        return extensions

    @cached_property
    def theme(self) -> str:
        default = "zensical" if self.is_zensical else "mkdocs"
        name = self.get("theme", "name")
        if name and name.tag.endswith(":null"):
            return NO_THEME
        return string(name) if name else string(self.get("theme"), default)

    @cached_property
    def custom_dir(self) -> str | None:
        folder = string(self.get("theme", "custom_dir"))
        return paths.join(self.folder, folder) if folder else None

    @cached_property
    def scripts(self) -> list[str]:
        """The files of code that the site runs while it builds."""
        names = strings(self.get("hooks"))
        for name, plugin in self.known.items():
            for key in plugin.scripts:
                given = [string(leaf) for _, leaf in yaml_nodes.leaves(self.option(name, key))]
                names += given or (["main"] if key == "module_name" else [])
        modules = (name.partition(":")[0] for name in names if not name.endswith(".py"))
        stems = [module if "/" in module else module.replace(".", "/") for module in modules]
        names += [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
        return [file for n in names if n.endswith(".py") and (file := paths.join(self.folder, n))]


def _named(listed: Node | None) -> list[tuple[str, Options]]:
    return [
        (name, table(table(item).get(name)))
        for item in items(listed) or filter(None, [listed])
        for name in table(item) or [string(item)]
    ]
