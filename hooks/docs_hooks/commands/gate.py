"""Which hooks a repository's gate runs. An upgrade must never add one to it."""

from collections.abc import Iterable

from docs_hooks.base.errors import Failure, nearest
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import decode
from docs_hooks.checks import HOOKS, REFERENCE_HOOKS, Hook
from docs_hooks.commands.manifest import ALL_IN_ONE, SHARED_IDS, config_file
from docs_hooks.repo.tree import Tree
from docs_hooks.run import baseline
from docs_hooks.settings import HEADER_HOOK, Settings, root_file

_COMMENT = deferred(r"(?m)(?:^|[ \t])#.*")
_ID = deferred(r"""\bid["']?[ \t]*+[:=]\s*+["']?([\w-]++)""")


def named(lists: Iterable[str]) -> list[Hook]:
    """The hooks that `--select` names."""
    ids = [name.strip() for text in lists for name in text.split(",") if name.strip()]
    for name in ids or [""]:
        if name not in HOOKS:
            raise Failure(f"--select: no hook '{name}'{nearest(name, list(HOOKS))}")
    return [HOOKS[name] for name in dict.fromkeys(ids)]


def default_hooks(tree: Tree, options: Settings) -> list[Hook]:
    """The hooks of `check`."""
    wants_headers = ".asf.yaml" in tree.entries or options.has(HEADER_HOOK)
    covered = baseline.covered_hooks(tree)
    newer = [name for name in NEWER_HOOKS if covered is None or name in covered]
    if newer:
        newer = _wanted_by_config(tree, newer)
    return [HOOKS[name] for name in (*[HEADER_HOOK] * wants_headers, *REFERENCE_HOOKS, *newer)]


def _wanted_by_config(tree: Tree, newer: list[str]) -> list[str]:
    """The text alone nearly always settles it, which saves loading a parser on every run."""
    text = _COMMENT.sub("", decode(root_file(tree, config_file(tree)) or b""))
    ids = {name for name in _ID.findall(text) if name in HOOKS or name == ALL_IN_ONE}
    may_select = ALL_IN_ONE in ids and "--select" in text
    if may_select or (ids <= set(SHARED_IDS) and ids and "docs-hooks" in text):
        from docs_hooks.commands.pre_commit_config import PreCommitConfig

        ids = set(PreCommitConfig(tree).hooks)
    else:
        ids -= set(SHARED_IDS)
    return newer if not ids or ALL_IN_ONE in ids else [name for name in newer if name in ids]
