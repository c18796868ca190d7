"""Jupyter Book 1, which is Sphinx with a conf.py that it writes from _config.yml."""

from typing import Any

from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.conf_values import UNKNOWN
from docs_hooks.markup import values

_ALWAYS_ON = ("jupyter_book", "sphinx_external_toc", "sphinx.ext.intersphinx")
_MYST_DEFAULTS = ["colon_fence", "dollarmath"]
_DEEPEST_SETTING = 3


def conf_of_book(text: str) -> Conf:
    book = values.parse(text, syntax="yaml")
    sphinx, myst_extensions = book["sphinx"], book["parse"]["myst_enable_extensions"].strings()
    added = [*sphinx["extra_extensions"].strings(), *sphinx["local_extensions"].table()]
    conf = Conf("")
    conf.names |= {
        "extensions": [*_ALWAYS_ON, *added],
        "myst_enable_extensions": myst_extensions or _MYST_DEFAULTS,
        "exclude_patterns": ["_build", *book["exclude_patterns"].strings()],
        "external_toc_exclude_missing": _converted(book["only_build_toc_files"]),
        "html_static_path": ["_static"],
    }
    conf.names |= {name: _converted(value) for name, value in sphinx["config"].table().items()}
    return conf


def _converted(value: values.Value, depth: int = 0) -> Any:
    if depth > _DEEPEST_SETTING or value.is_computed:
        return UNKNOWN
    if value.is_table:
        return {key: _converted(item, depth + 1) for key, item in value.table().items()}
    if value.is_list:
        return [_converted(item, depth + 1) for item in value]
    return value.flag() if value.tag == "bool" else value.string() or None
