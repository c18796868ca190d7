"""Jupyter Book 1, which is Sphinx with a conf.py that it writes from _config.yml."""

from typing import Any

from yaml import MappingNode, Node, SequenceNode

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.conf_values import UNKNOWN
from docs_hooks.generators.sphinx.config import SphinxConfig
from docs_hooks.generators.sphinx.site import SphinxSite
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.yaml_nodes import string, strings, table
from docs_hooks.settings import SiteSetting
from docs_hooks.sites.pages import Context

_ALWAYS_ON = ("jupyter_book", "sphinx_external_toc", "sphinx.ext.intersphinx")
_MYST_DEFAULTS = ["colon_fence", "dollarmath"]
_DEEPEST_SETTING = 3


def jupyter_book(context: Context, config: str) -> SphinxSite:
    book = table(yaml_nodes.parse(context.tree.config_text(config)))
    sphinx = table(book.get("sphinx"))
    added = [*strings(sphinx.get("extra_extensions")), *table(sphinx.get("local_extensions"))]
    myst_extensions = strings(table(book.get("parse")).get("myst_enable_extensions"))
    values = _Values()
    conf = Conf("")
    conf.names |= {
        "extensions": [*_ALWAYS_ON, *added],
        "myst_enable_extensions": myst_extensions or _MYST_DEFAULTS,
        "exclude_patterns": ["_build", *strings(book.get("exclude_patterns"))],
        "external_toc_exclude_missing": values.of(book.get("only_build_toc_files")),
        "html_static_path": ["_static"],
    }
    conf.names |= {name: values.of(node) for name, node in table(sphinx.get("config")).items()}
    return SphinxSite(context, config, SphinxConfig(conf), SiteSetting(paths.folder_of(config)))


class _Values:
    """YAML nodes as conf.py values. Each is converted once, however many aliases name it."""

    def __init__(self) -> None:
        self._known: dict[Node | None, Any] = {}

    def of(self, node: Node | None, depth: int = 0) -> Any:
        if depth > _DEEPEST_SETTING or yaml_nodes.is_computed(node):
            return UNKNOWN
        if node not in self._known:
            self._known[node] = self._converted(node, depth + 1)
        return self._known[node]

    def _converted(self, node: Node | None, depth: int) -> Any:
        if isinstance(node, MappingNode):
            return {key: self.of(value, depth) for key, value in table(node).items()}
        if isinstance(node, SequenceNode):
            return [self.of(item, depth) for item in yaml_nodes.items(node)]
        if node and node.tag.endswith(":bool"):
            return not yaml_nodes.is_false(node)
        return string(node) or None
