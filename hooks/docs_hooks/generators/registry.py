"""The generators. A new one is a package beside this file, and a row in the table."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from docs_hooks.generators.other.table import MARKERS as OTHER_MARKERS
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site
from docs_hooks.settings import Settings, SiteSetting

# A package's `load`: the sites that a configuration describes, if any. It may raise Unreadable.
# Given a `[[sites]]` setting, it gives exactly that site, and the file may be "".
Load = Callable[[Context, str, SiteSetting | None], list[Site]]


class Generator(NamedTuple):
    name: str  # of its package, and its `type` in the settings
    markers: tuple[str, ...]  # how the paths of its configuration end; `*` is part of a name
    source: str = "."  # where its pages usually are, from there
    aliases: tuple[str, ...] = ()  # its successors' names
    is_fallback: bool = False  # it gets only the markers that no earlier one has claimed

    def load(self) -> Load:
        load: Load = import_module(f"docs_hooks.generators.{self.name}").load
        return load


def _each(stems: str, suffixes: str) -> tuple[str, ...]:
    return tuple(f"{stem}.{suffix}" for stem in stems.split() for suffix in suffixes.split())


# Where two claim one folder, the earlier has it. Jekyll's marker is so common that it comes last.
GENERATORS = (
    Generator("sphinx", ("conf.py", "_toc.yml")),
    Generator(
        "mkdocs",
        _each("*mkdocs* *properdocs* *zensical*", "yml yaml toml"),
        "docs",
        aliases=("zensical", "properdocs"),
    ),
    Generator("docusaurus", _each("docusaurus.config", "js ts mjs cjs mts cts"), "docs"),
    Generator("hugo", _each("hugo config", "toml yaml yml json"), "content"),
    Generator("mdbook", ("book.toml",), "src"),
    Generator("other", OTHER_MARKERS, is_fallback=True),
    Generator("jekyll", _each("_config", "yml yaml")),
)
NO_GENERATOR = "none"
BY_TYPE = {name: known for known in GENERATORS for name in (known.name, *known.aliases)}
SITE_TYPES = (*BY_TYPE, NO_GENERATOR)


def check_types(settings: Settings) -> None:
    for name in (site.type for site in settings.sites):
        if name and name not in SITE_TYPES:
            raise settings.error(
                f"`sites.type` is '{name}', but must be one of {', '.join(SITE_TYPES)}"
            )
