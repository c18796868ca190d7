"""What a site of another generator asks about its settings, its contents and its pages."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.other import syntax
from docs_hooks.generators.other.file_names import Layout
from docs_hooks.markup import front_matter, values
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.target import names_a_file
from docs_hooks.resolve.ownership import is_not_ours

_DATA = (".yml", ".yaml", ".json")
_LINK_KEYS = ("href", "link", "destination")
_OLD_KEYS = ("source", "from")
_OWN_ADDRESS_KEYS = ("slug", "permalink", "aliases", "alias", "redirect_from", "redirectFrom")
_MAY_REDIRECT = deferred(
    r"(?i)(?:config|redirect|rewrite|middleware|proxy|vercel|netlify|htaccess|routes)"
    r"[^/]*(?:/[^/]+)?$|(?:^|/)index\.html$"
)
_SETTINGS = (*_DATA, ".toml", ".js", ".mjs", ".cjs", ".ts", ".mts", ".html", ".txt", ".conf", "")
_ADDRESS = r"""[^\s"'`,]{1,300}"""
# The left side of a rule, in the forms that configurations, scripts and servers use.
_OLD_ADDRESSES = (
    rf"""(?:\b(?:source|from|old)\w*+["']?\s*+[:=]|==|\bcase|startsWith\()\s*+["']?({_ADDRESS}+)""",
    rf"""["']({_ADDRESS}+)["']\s*+(?::|=>)\s*+(?:["'`]|\{{\s*+(?:status|destination))""",
    rf"(?m)^[ \t]*+({_ADDRESS}):[ \t]++\S+\.md$",
    rf"(?m)^[ \t]*+(?:Re(?:direct|write)\w*+ ++(?:\w++ ++)?)?([/^]{_ADDRESS}+)[ \t]++\S",
)
_BASE = r"""\bbase(?:Path|Url)?["']?\s*+:\s*+["'](/[\w./-]++)"""


def paths_in(settings: Value, *, with_lists: bool) -> Iterator[Ref]:
    """The values that may name a file."""
    for key, value in settings.leaves():
        is_path = key in _LINK_KEYS or (with_lists and not key) or names_a_file(value.string())
        if is_path and key not in (*_OLD_KEYS, *_OWN_ADDRESS_KEYS, "title"):
            yield value.ref(syntax.kind_of(value.string()))._replace(spelling=Spelling.NO_SPACES)


def _entries(text: str, suffix: str) -> list[tuple[str, int, int, str]]:
    refs: Iterable[Ref] = ()
    if suffix not in _DATA:
        _, refs = syntax.scan(syntax.XML if suffix == ".xml" else syntax.SCRIPT, text)
    else:
        with suppress(Unreadable):
            refs = paths_in(values.parse(text, suffix), with_lists=True)
    return [(ref.target, ref.line, ref.column, ref.raw) for ref in refs]


def _redirected(text: str) -> list[str]:
    found = (address for pattern in _OLD_ADDRESSES for address in re.findall(pattern, text))
    return sorted({address.lstrip("^") for address in found})


def _own_addresses(page: str) -> list[str]:
    """Those that a page asks for, whatever its file is called."""
    listed = " ".join(re.findall(r"(?m)^:page-aliases:(.*)", page)).replace(",", " ").split()
    block = front_matter.block_of(page)
    if not any(key in block for key in _OWN_ADDRESS_KEYS):
        return [name.rpartition(":")[2] for name in listed]
    settings = front_matter.value_of(front_matter.read(page), any_format=True)
    return [address for key in _OWN_ADDRESS_KEYS for address in settings[key].strings()]


def _base_paths(config: str) -> list[str]:
    return [base.rstrip("/") for base in re.findall(_BASE, config)]


class Probes:
    """Each question, as a function of a file's path."""

    def __init__(self, files: Files, layout: Layout, config: str) -> None:
        self._layout, self._config = layout, config
        suffix = paths.suffix_of(next(iter(layout.tool.contents), ""))  # they share a syntax
        self._entries = files.declare(Probe(_entries, self.is_contents, (suffix,)))
        self.redirected = files.declare(Probe(_redirected, self.may_redirect))
        self.own_addresses = files.declare(Probe(_own_addresses, self.is_page))
        self.base_paths = files.declare(
            Probe(_base_paths, lambda path: path == config or self.is_contents(path))
        )

    def is_contents(self, path: str) -> bool:
        is_named = any(f"/{path}".endswith(f"/{name}") for name in self._layout.tool.contents)
        return is_named and paths.is_within(path, self._layout.home) and not is_not_ours(path)

    def is_page(self, path: str) -> bool:
        return path.endswith(tuple(syntax.DIALECTS)) and paths.is_within(path, self._layout.home)

    def may_redirect(self, path: str) -> bool:
        is_near = paths.is_within(path, self._layout.home) or "/" not in path
        is_named = is_near and _MAY_REDIRECT.search(path) and paths.suffix_of(path) in _SETTINGS
        return path == self._config or bool(is_named)

    def entries(self, path: str) -> Iterator[Ref]:
        for target, line, column, raw in self._entries(path):
            yield Ref(syntax.kind_of(target), target, line, column, raw, Spelling.NO_SPACES)
