"""Which hooks `check` and the id `docs-hooks` run."""

from collections.abc import Iterable

from docs_hooks.base.errors import Failure, nearest
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS, Hook
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import HEADER_HOOK, Settings

ASF_FILE = ".asf.yaml"


def named(lists: Iterable[str]) -> list[Hook]:
    """The hooks that `--select` names."""
    ids = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    for name in ids or [""]:
        if name not in HOOKS:
            raise Failure(f"--select: no hook '{name}'{nearest(name, list(HOOKS))}")
    return [HOOKS[name] for name in dict.fromkeys(ids)]


def default_hooks(tree: Tree, options: Settings) -> list[Hook]:
    wants_headers = options.has(HEADER_HOOK) or (ASF_FILE in tree.entries and has_headers(tree))
    return [HOOKS[name] for name in (*[HEADER_HOOK] * wants_headers, *REFERENCE_HOOKS)]


def has_headers(tree: Tree) -> bool:
    """ASF policy asks for no headers in a web site's repository, and many have none."""
    from docs_hooks.headers.prevalence import is_mostly_stamped  # it loads `identify`

    return is_mostly_stamped(tree)
