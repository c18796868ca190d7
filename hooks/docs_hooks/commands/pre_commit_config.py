"""Reading pre-commit's or prek's configuration, and adding to it without disturbing the rest."""

import json
import re
from codecs import BOM_UTF8
from typing import NamedTuple

from docs_hooks.base.errors import Failure, Unreadable
from docs_hooks.base.text import decode, page_text
from docs_hooks.checks import HOOKS
from docs_hooks.commands.manifest import ALL_IN_ONE, PREK_FILE, SHARED_IDS, config_file
from docs_hooks.markup import values
from docs_hooks.markup.values import Value
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import HEADER_HOOK, root_file

_INSTALLS = "default_install_hook_types"
_TOML_FIX = ', args = ["--fix"]'
# git runs the second in place of the first for a merge with no conflict.
HOOK_TYPES = ("pre-commit", "pre-merge-commit")


class _Entry(NamedTuple):
    repo: str
    id: str
    command: str
    args: list[str]

    @classmethod
    def of(cls, repo: Value, hook: Value) -> "_Entry":
        address, name, command = (it.string() for it in (repo["repo"], hook["id"], hook["entry"]))
        return cls(address, name, command, hook["args"].strings())

    def runs(self) -> list[str]:
        if self.id != ALL_IN_ONE:
            return [self.id] if self.id in HOOKS else []
        chosen = " ".join([self.command, *self.args]).partition("--select")[2]
        return [name for name in re.split("[=, ]", chosen) if name in HOOKS] or [self.id]


class _Content(NamedTuple):
    repos: list[list[_Entry]]
    installs: list[str] | None


class PreCommitConfig:
    def __init__(self, tree: Tree) -> None:
        self.file = config_file(tree)
        self.is_prek = self.file == PREK_FILE
        self.runner = "prek" if self.is_prek else "pre-commit"
        self.data = root_file(tree, self.file) or b""
        self._repos, self.installs = self._read(self.data)

    def _read(self, data: bytes) -> _Content:
        try:
            top = values.parse(page_text(data), self.file)
        except Unreadable as cause:
            raise Failure(f"{self.file} {cause}") from None
        repos = [[_Entry.of(repo, hook) for hook in repo["hooks"]] for repo in top["repos"]]
        return _Content(repos, top[_INSTALLS].strings() if _INSTALLS in top else None)

    @property
    def hooks(self) -> list[str]:
        """The ids of ours that it runs. ALL_IN_ONE is among them if it stands for the default."""
        ours = (entry for repo in self._repos if _is_ours(repo) for entry in repo)
        return list(dict.fromkeys(name for entry in ours for name in entry.runs()))

    @property
    def other_hooks(self) -> list[str]:
        return [entry.id for repo in self._repos if not _is_ours(repo) for entry in repo]

    def with_entry(self, repo: str, rev: str, hooks: list[str]) -> bytes:
        """With those hooks, and installed for merges too unless it says what to install."""
        text = decode(self.data)
        line_end = "\r\n" if "\r\n" in text else "\n"
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        if lines and not lines[-1].endswith("\n"):
            lines[-1] += line_end
        extend = _extend_toml if self.is_prek else _extend_yaml
        extend(lines, line_end, repo, rev, hooks, adds_installs=self.installs is None)
        mark = BOM_UTF8 if self.data.startswith(BOM_UTF8) else b""
        data = mark + "".join(lines).encode("utf-8", "surrogateescape")
        try:
            is_sound = len(self._read(data).repos) == len(self._repos) + 1
        except Failure:
            is_sound = False
        if not is_sound:
            raise Failure(f"init cannot extend {self.file} safely; add {', '.join(hooks)} by hand")
        return data


def _is_ours(repo: list[_Entry]) -> bool:
    return any(
        (entry.runs() and entry.id not in SHARED_IDS) or "docs-hooks" in entry.repo + entry.command
        for entry in repo
    )


def _extend_toml(
    lines: list[str], line_end: str, repo: str, rev: str, hooks: list[str], *, adds_installs: bool
) -> None:
    lines[:] = (line for line in lines if not re.fullmatch(r"repos *= *\[\s*\]\s*", line))
    if adds_installs:  # a key of the top level must come before the first table
        first = next((i for i, line in enumerate(lines) if not line.startswith("#")), len(lines))
        lines.insert(first, f"{_INSTALLS} = {json.dumps(HOOK_TYPES)}{line_end}")
    address, tag = (json.dumps(text, ensure_ascii=False) for text in (repo, rev))
    entry = ["", "[[repos]]", f"repo = {address}", f"rev = {tag}", "hooks = ["]
    entry += [
        *(f'  {{ id = "{name}"{_TOML_FIX * (name == HEADER_HOOK)} }},' for name in hooks),
        "]",
    ]
    lines += (line + line_end for line in entry)


def _extend_yaml(
    lines: list[str], line_end: str, repo: str, rev: str, hooks: list[str], *, adds_installs: bool
) -> None:
    entry = [f"- repo: {_scalar(repo)}", f"  rev: {_scalar(rev)}", "  hooks:"]
    for name in hooks:
        entry += [f"    - id: {name}", *["      args: [--fix]"] * (name == HEADER_HOOK)]
    index, indent = _place(lines, line_end)
    lines[index:index] = (" " * indent + line + line_end for line in entry)
    if adds_installs:
        lines.insert(index + len(entry), f"{_INSTALLS}: [{', '.join(HOOK_TYPES)}]{line_end}")


def _place(lines: list[str], line_end: str) -> tuple[int, int]:
    """The line index and indent for a new entry; `lines` gets `repos:` if it needs it."""
    repos = values.parse("".join(lines), syntax="yaml")["repos"]
    if not repos:
        lines.append("repos:" + line_end)
        return len(lines), 2
    first = repos.span.line - 1
    if not repos.items():
        lines[first] = re.sub(r"[ \t]*(?:\[[ \t]*\]|~|null)", "", lines[first], count=1)
        return first + 1, 2
    end = min(repos.span.lines[-1], len(lines))
    # Comments and blank lines at the end belong to whatever follows.
    while end > first and (not lines[end - 1].strip() or lines[end - 1].startswith("#")):
        end -= 1
    return end, len(lines[first]) - len(lines[first].lstrip())


def _scalar(text: str) -> str:
    """Quoted unless YAML surely reads it as this string; `1.0` and `1234e56` are numbers."""
    is_plain = re.fullmatch(
        r"(?:v\d|/|https?://|file://|git@)[\w./:@+~-]*[\w/]|v\d|(?=.*[acdf])[0-9a-f]{40}", text
    )
    return text if is_plain else json.dumps(text, ensure_ascii=False)
