"""Settings as Hugo reads them from TOML, YAML or JSON: plain values under keys in lower case."""

from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.markup.reference import check_depth

Table = dict[str, Any]


def parse(text: str, suffix: str) -> Any:
    """The values in a file with that suffix. YAML's scalars stay text."""
    try:
        if suffix == ".toml":
            import tomllib

            return _plain(tomllib.loads(text), 0)
        if suffix == ".json":
            import json

            return _plain(json.JSONDecoder().raw_decode(text.strip() or "{}")[0], 0)
    except ValueError as error:
        raise Unreadable(f"is not valid {suffix[1:].upper()}: {error}") from None
    except RecursionError:
        check_depth(len(text))
        raise
    from docs_hooks.markup import yaml_nodes

    return _from_yaml(yaml_nodes.parse(text), {}, 0)


def _plain(value: Any, depth: int) -> Any:
    check_depth(depth)
    if isinstance(value, dict):
        return {key.lower(): _plain(item, depth + 1) for key, item in value.items()}
    return [_plain(item, depth + 1) for item in value] if isinstance(value, list) else value


def _from_yaml(node: Any, done: dict[int, Any], depth: int) -> Any:
    """An alias shares its anchor's value, so that aliases of aliases cost nothing."""
    if node is None or node.id == "scalar":
        return None if node is None or node.tag.endswith(":null") else node.value
    if id(node) not in done:
        check_depth(depth)
        done[id(node)] = None  # what a node that holds itself sees
        if node.id == "sequence":
            done[id(node)] = [_from_yaml(item, done, depth + 1) for item in node.value]
        else:
            pairs = (pair for pair in node.value if pair[0].id == "scalar")
            own = {key.value.lower(): _from_yaml(item, done, depth + 1) for key, item in pairs}
            inherited = reversed(tables(own.pop("<<", None)))
            done[id(node)] = {key: v for one in (*inherited, own) for key, v in one.items()}
    return done[id(node)]


def table(value: Any, *keys: str) -> Table:
    """The table under those nested keys; an empty one for anything else."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def tables(value: Any) -> list[Table]:
    """The value, or each item if it is a list."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def string(value: Any) -> str:
    return "" if value is None or isinstance(value, dict | list) else str(value)


def strings(value: Any) -> list[str]:
    return list(filter(None, map(string, value if isinstance(value, list) else [value])))


def lower(text: str) -> str:
    """As Go does it: letter by letter, so that `İ` gives `i` and no `Σ` gives a final sigma."""
    return text.lower() if text.isascii() else "".join(char.lower()[0] for char in text)


def flag(value: Any) -> bool:
    return string(value).lower() in ("true", "t", "1")


def merged(under: Table, over: Table, depth: int = 4) -> Table:
    """No setting that matters here lies deeper than `depth`."""
    shared = (key for key in over if depth and table(under, key) and table(over, key))
    return {**under, **over, **{key: merged(under[key], over[key], depth - 1) for key in shared}}
