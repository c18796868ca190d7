"""The baseline: findings that a repository has accepted for now."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from docs_hooks.base.errors import Failure
from docs_hooks.base.text import decode
from docs_hooks.checks import CORE_HOOKS, HOOKS
from docs_hooks.finding import Identity
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import BASELINE, HEADER_HOOK, root_file

FILE = BASELINE
VERSION = 1
_FIELDS = ("path", "rule", "target")
# What a baseline covers if it names no hooks.
_FIRST_HOOKS = (HEADER_HOOK, *CORE_HOOKS, "unused-images", "rstcheck", "pymarkdown")
_CURE = "repair it, or delete it and run `docs-hooks baseline`"


def load(tree: Tree) -> Counter[Identity]:
    data = root_file(tree, FILE)
    entries = () if data is None else _parsed(data)["findings"]
    return Counter((entry["path"], entry["rule"], entry["target"]) for entry in entries)


def covered_hooks(tree: Tree) -> list[str] | None:
    """The hooks whose findings it holds; None if there is no baseline."""
    data = root_file(tree, FILE)
    return None if data is None else list(_parsed(data).get("hooks", _FIRST_HOOKS))


def renamed(entries: Counter[Identity], names: Mapping[str, str]) -> Counter[Identity]:
    return Counter((names.get(p, p), rule, target) for p, rule, target in entries.elements())


def hook_of(rule: str) -> str:
    # PyMarkdown's rules are as many as its configuration enables.
    return next((hook.id for hook in HOOKS.values() if rule in hook.rules), "pymarkdown")


@lru_cache(1)
def _parsed(data: bytes) -> dict[str, Any]:
    import json

    try:
        stored = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        cause = "it holds merge conflict markers" if b"<<<<<<<" in data else error
        raise Failure(f"{FILE} is damaged ({cause}); {_CURE}") from None
    version = stored.get("version") if isinstance(stored, dict) else None
    if type(version) is int and version > VERSION:
        raise Failure(f"{FILE} has the newer format version {version}; upgrade docs-hooks")
    if version != VERSION or not isinstance(stored.get("findings"), list):
        raise Failure(f"{FILE} is damaged (it needs `version` and a list of `findings`); {_CURE}")
    for entry in stored["findings"]:
        if not isinstance(entry, dict) or not all(
            isinstance(entry.get(key), str) for key in _FIELDS
        ):
            raise Failure(f"{FILE} is damaged (each entry needs {', '.join(_FIELDS)}); {_CURE}")
    hooks = stored.get("hooks", [])
    if not isinstance(hooks, list) or not all(isinstance(name, str) for name in hooks):
        raise Failure(f"{FILE} is damaged (`hooks` must be a list of ids); {_CURE}")
    return dict(stored)


def render(entries: Counter[Identity], hooks: Collection[str]) -> bytes:
    """One sorted line for each finding, so that two branches' edits merge."""
    import json

    lines = (
        json.dumps(dict(zip(_FIELDS, entry, strict=True))) for entry in sorted(entries.elements())
    )
    body = ",".join(f"\n    {line}" for line in lines)
    named = json.dumps([name for name in HOOKS if name in hooks])
    covers = f'  "hooks": {named},\n' if set(hooks) - set(_FIRST_HOOKS) else ""
    return f'{{\n  "version": {VERSION},\n{covers}  "findings": [{body}\n  ]\n}}\n'.encode()
