"""Which hooks `check` and the id `docs-hooks` run."""

from collections.abc import Iterable

from docs_hooks.base.errors import Failure, nearest
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS, Hook
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import HEADER_HOOK, Settings


def named(lists: Iterable[str]) -> list[Hook]:
    """The hooks that `--select` names."""
    ids = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    for name in ids or [""]:
        if name not in HOOKS:
            raise Failure(f"--select: no hook '{name}'{nearest(name, list(HOOKS))}")
    return [HOOKS[name] for name in dict.fromkeys(ids)]


def default_hooks(tree: Tree, options: Settings) -> list[Hook]:
    wants_headers = options.has(HEADER_HOOK) or (is_asf_project(tree) and is_mostly_stamped(tree))
    return [HOOKS[name] for name in (*[HEADER_HOOK] * wants_headers, *REFERENCE_HOOKS)]


def is_asf_project(tree: Tree) -> bool:
    return ".asf.yaml" in tree.entries


def is_mostly_stamped(tree: Tree) -> bool:
    return True
