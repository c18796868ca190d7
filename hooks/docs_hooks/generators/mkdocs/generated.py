"""Why the build, a plugin or the theme may supply a file that git lacks."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.mkdocs import reasons
from docs_hooks.generators.mkdocs.plugins import PLUGINS, THEME_FILES, Does
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup.values import Value
from docs_hooks.model.link import Verdict
from docs_hooks.resolve import guesses


class Generated:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._tree = sources, sources.tree
        self._options, self._layout = sources.options, sources.layout

    def verdict(self, path: str) -> Verdict | None:
        options, name = self._options, self._layout.name_of(path)
        if not options.is_certain:
            return reasons.COMPUTED
        if plugin := self._plugin_for(path):
            return reasons.by_plugin(plugin)
        if name is None:
            return None
        if path in self._tree.entries:
            is_index = options.is_zensical and self._layout.is_hidden_by_index(name)
            return reasons.INDEX_INSTEAD if is_index else None
        if plugin := self._named_by_options.get(name.removesuffix(".md")):
            return reasons.by_plugin(plugin)
        if self._sources.is_blog_view(path):
            return reasons.BLOG_VIEW
        originals = (paths.child(folder, name) for folder in self._layout.parallel_folders)
        if len(options.files) > 1 and any(map(self._tree.has_file, originals)):
            return reasons.LAID_OVER
        if name.endswith(self._sources.suffixes):
            return None
        if options["theme"]["custom_dir"].is_computed:
            return reasons.COMPUTED
        if options.theme in THEME_FILES:
            return guesses.THEME if name.startswith(THEME_FILES[options.theme]) else None
        return None if self._tree.is_folder(paths.folder_of(path)) else guesses.THEME

    def _plugin_for(self, path: str) -> str | None:
        does = Does.ADD_ANYWHERE
        folder = paths.folder_of(path) if paths.suffix_of(path) else path
        if self._layout.mount_of(path) and not self._tree.is_folder(folder):
            does |= Does.ADD_FOLDERS
        if self._options.plugin_that(Does.FIND_BY_NAME):
            namesakes = self._tree.by_name.get(paths.name_of(path), ())
            does |= Does.FIND_BY_NAME if any(map(self._layout.has, namesakes)) else Does.NOTHING
        return self._options.plugin_that(does)

    @cached_property
    def _named_by_options(self) -> dict[str, str]:
        """An unknown plugin may make a page that its options name, or one of its own name."""
        names = {}
        for plugin in sorted(self._options.plugins.keys() - PLUGINS.keys()):
            leaves = Value(self._options.plugins[plugin]).leaves()
            for text in (plugin, *(leaf.string() for _, leaf in leaves)):
                path = paths.join(self._options.folder, text) or ""
                for name in (paths.join("", text), self._layout.name_of(path)):
                    names[(name or "").removesuffix(".md")] = plugin
        return names
