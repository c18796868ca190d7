"""A project's own configuration of the linters, read from the judged tree.

The libraries never see these files. They are handed only the values that choose and tune rules.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.errors import Failure, Unreadable
from docs_hooks.base.patterns import Matcher, git_patterns
from docs_hooks.base.text import well_formed
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import PYPROJECT

Table = dict[str, Any]
_MARKDOWN_FILES = (".pymarkdown", ".pymarkdown.yaml", ".pymarkdown.yml")
_RST_FILES = (".rstcheck.cfg", PYPROJECT, "setup.cfg")
_PER_FILE = ("plugins", "per-file-ignores")
_SWITCHES = (("plugins", "selectively_enable_rules"), ("mode", "strict-config"))
_DEEPEST = 3  # as in plugins.md013.line_length


class MarkdownConfig(NamedTuple):
    values: Table  # for the library
    is_excluded: Matcher
    ignores: list[tuple[Matcher, list[str]]]

    @property
    def reads_front_matter(self) -> bool:
        return self.values.get("extensions", {}).get("front-matter", {}).get("enabled") is True

    def ignored_in(self, path: str) -> tuple[str, ...]:
        return tuple(rule for matches, rules in self.ignores if matches(path) for rule in rules)


def for_pymarkdown(tree: Tree) -> MarkdownConfig | None:
    """As PyMarkdown layers them: pyproject.toml, and over it the first own file with content."""
    names = [name for name in (PYPROJECT, *_MARKDOWN_FILES) if tree.exists(name)]
    tables = {n: table for n in names if (table := _section(tree, n, "pymarkdown")) is not None}
    if not tables:
        return None
    flat: dict[tuple[str, ...], Any] = {}
    for name, table in tables.items():
        flat.update(_flattened(table, ()))
        if flat.get(("plugins", "additional_paths")):
            raise Failure(f"{name}: no hook runs a repository's code, as `additional_paths` would")
        if table and name != PYPROJECT:
            break
    return _sorted_out(flat)


def _sorted_out(flat: Mapping[tuple[str, ...], Any]) -> MarkdownConfig:
    values: Table = {}
    ignores = []
    for key, value in flat.items():
        if key[:2] == _PER_FILE and len(key) == _DEEPEST:
            ignores.append((git_patterns([key[2]]), _list(value)))
        elif key in _SWITCHES:
            values.setdefault(key[0], {})[key[1]] = value
        elif (
            len(key) == _DEEPEST
            and key[0] in ("plugins", "extensions")
            and key[:2] not in _SWITCHES
        ):
            values.setdefault(key[0], {}).setdefault(key[1], {})[key[2]] = value
    excluded = (line.removeprefix("./") for line in _list(flat.get(("system", "exclude_path"))))
    return MarkdownConfig(values, git_patterns(excluded), ignores)


def _flattened(
    table: Mapping[Any, Any], above: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each plain value under its keys, which are in lower case unless they are file patterns."""
    for name, value in table.items():
        key = (*above, str(name) if above == _PER_FILE else str(name).lower())
        if isinstance(value, dict) and len(key) < _DEEPEST:
            yield from _flattened(value, key)
        elif all(isinstance(item, str | int | float) for item in _items(value)):
            yield key, value


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _list(value: Any) -> list[str]:
    parts = (part.strip() for item in _items(value or []) for part in str(item).split(","))
    return list(filter(None, parts))


def for_rstcheck(tree: Tree, folder: str) -> tuple[str, Table] | None:
    """The nearest file that configures rstcheck, and its values."""
    for parent in (folder, *paths.ancestors(folder)):
        for path in (paths.child(parent, name) for name in _RST_FILES):
            if tree.exists(path) and (table := _section(tree, path, "rstcheck")) is not None:
                return path, table
    return None


def _section(tree: Tree, path: str, tool: str) -> Table | None:
    is_shared = tool not in paths.name_of(path)
    if is_shared and tool not in tree.peek(path):
        return None
    try:
        table = _parsed(path, well_formed(tree.config_text(path)), tool)
    except Unreadable as cause:
        raise Failure(f"{path} {cause}") from None
    except Exception as error:  # each parser has errors of its own
        raise Failure(f"{path} cannot be parsed: {' '.join(str(error).split())[:200]}") from None
    if table is not None and not isinstance(table, dict):
        raise Failure(f"{path} must hold a table of {tool}'s settings")
    return table


def _parsed(path: str, text: str, tool: str) -> Any:
    if path.endswith(".toml"):
        import tomllib

        return tomllib.loads(text).get("tool", {}).get(tool)
    if path.endswith(".cfg"):
        from configparser import ConfigParser

        parser = ConfigParser()
        parser.read_string(text)
        return dict(parser.items(tool)) if parser.has_section(tool) else None
    if path.endswith((".yaml", ".yml")):
        import yaml

        return yaml.safe_load(text) or {}
    import pyjson5

    return pyjson5.decode(text) if text.strip() else {}
