"""Running git. Only plumbing commands are used, so the user's git settings change nothing."""

import hashlib
import os
import re
import subprocess
from collections.abc import Callable, Collection, Iterable
from functools import cached_property, partial
from typing import NamedTuple

from docs_hooks.base import limits
from docs_hooks.base.errors import Absent, Failure, Unreadable
from docs_hooks.repo.paths import Entries

# git pairs renamed files that were also edited only if no more than this many went and came.
EDITED_RENAMES = 5000
# How many commits are searched for what became of a file: for a hint, and when asked to repair.
RECENT_COMMITS, MANY_COMMITS = 100, 10_000


def object_id(entry: str) -> str:
    return entry.split(" ")[1]


def blob_id(data: bytes, digits: int) -> str:
    """The id that git would give these bytes, in a repository whose ids have so many digits."""
    name = "sha256" if digits == 64 else "sha1"
    return hashlib.new(name, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()


def _call(
    folder: str, args: tuple[str, ...], env: dict[str, str], feed: str = ""
) -> tuple[int, str, str]:
    try:
        done = subprocess.run(
            ["git", *args], cwd=folder, env=env, input=feed.encode(), capture_output=True
        )
    except OSError as error:
        raise Failure(f"cannot run git: {error.strerror}") from None
    complaint = " ".join(done.stderr.decode(errors="replace").split())  # an error is one line
    return done.returncode, os.fsdecode(done.stdout), complaint


class Rename(NamedTuple):
    old: str
    new: str


class Removal(NamedTuple):
    """A commit that deleted or renamed files."""

    commit: str
    removed: list[str]
    added: list[str]


class Git:
    def __init__(self, root: str, git_dir: str, head: str | None) -> None:
        self.root = root
        self.git_dir = git_dir
        self.head = head
        self.unmerged: list[str] = []  # known once the index has been read
        self.depth = RECENT_COMMITS  # of `removals`
        # From a question whose answer never changes, and a way to get that, to the answer.
        self.remembered: Callable[[str, Callable[[], str]], str] = lambda _, ask: ask()
        self._objects: subprocess.Popen[bytes] | None = None

    @classmethod
    def find(cls, folder: str) -> "Git | None":
        """The repository that holds `folder`, or None outside git."""
        env = {**os.environ, "LC_ALL": "C"}
        if "GIT_WORK_TREE" not in env:
            # Hooks of a linked worktree get GIT_DIR, with which any folder passes for the top.
            env.pop("GIT_DIR", None)
        args = ("rev-parse", "--show-toplevel", "--absolute-git-dir", "--verify", "-q", "HEAD")
        status, output, error = _call(folder, args, env)
        if status > 1:
            if "not a git repository" in error:
                return None
            raise Failure(f"git: {error}")
        root, git_dir, head, *_ = output.split("\n")
        return cls(os.path.realpath(root), git_dir, head or None)

    def run(self, *args: str, may_fail: bool = False, feed: str = "") -> str:
        env = {**os.environ, "GIT_OPTIONAL_LOCKS": "0"}
        status, output, error = _call(self.root, args, env, feed)
        if status and not may_fail:
            raise Failure(f"git {args[0]}: {error}")
        return output

    def _diff_tree(self, *args: str, feed: str = "") -> list[str]:
        """For commits that are given by their ids."""
        ask = partial(self.run, "diff-tree", "-r", "-z", *args, feed=feed)
        return self.remembered(repr((args, feed)), ask).split("\0")[:-1]

    def commit(self, ref: str) -> str | None:
        args = ("rev-parse", "--verify", "-q", "--end-of-options", f"{ref}^{{commit}}")
        return self.run(*args, may_fail=True).strip() or None

    def merge_base(self, one: str, other: str) -> str | None:
        return self.run("merge-base", one, other, may_fail=True).strip() or None

    def index(self) -> Entries:
        """What a commit would hold, which leaves out the files that `git add -N` announced."""
        listing = self.run("ls-files", "--stage", "-z")
        records = listing.split("\0")[:-1]
        width = records[0].index("\t") + 1 if records else 0
        entries = {record[width:]: record for record in records}
        if listing.count(" 0\t") != len(records):
            self.unmerged = [path for path, entry in entries.items() if entry[width - 2] != "0"]
        if records and self._may_hold_intents():
            empty = self.run("hash-object", "-t", "tree", "--stdin").strip()
            real = set(self._diff(empty, None, "--name-only", "--ignore-submodules=none"))
            return {path: entry for path, entry in entries.items() if path in real}
        return entries

    def _may_hold_intents(self) -> bool:
        """The usual version 2 of the index has no room for that flag, which saves asking git."""
        file = os.environ.get("GIT_INDEX_FILE") or os.path.join(self.git_dir, "index")
        try:
            with open(os.path.join(self.root, file), "rb") as index:
                return index.read(8) != b"DIRC\0\0\0\2"
        except OSError:
            return True

    def tree(self, commit: str) -> Entries:
        entries = {}
        for record in self.run("ls-tree", "-r", "-z", commit).split("\0")[:-1]:
            details, _, path = record.partition("\t")
            mode, _, oid = details.split(" ")
            entries[path] = f"{mode} {oid}"
        return entries

    def _diff(self, base: str, commit: str | None, *options: str) -> list[str]:
        if commit:
            return self._diff_tree(*options, base, commit, "--")
        options += ("--cached", "--ita-invisible-in-index")
        return self.run("diff-index", "-z", *options, base, "--").split("\0")[:-1]

    def differences(self, base: str, commit: str | None) -> dict[str, str | None]:
        """Each path where `commit` (or the index) differs from `base`, with its entry there."""
        fields = self._diff(base, commit)
        old: dict[str, str | None] = {}
        for details, path in zip(fields[::2], fields[1::2], strict=True):
            mode, _, oid, *_ = details[1:].split(" ")
            old[path] = None if mode == "000000" else f"{mode} {oid}"
        return old

    def renames(self, base: str, commit: str | None) -> list[Rename]:
        fields = self._diff(
            base, commit, "--find-renames", f"-l{EDITED_RENAMES}", "--diff-filter=R"
        )
        return [Rename(*pair) for pair in zip(fields[1::3], fields[2::3], strict=True)]

    @cached_property
    def removals(self) -> list[Removal]:
        """Newest first. A partial clone has none, since git would fetch its past to compare it."""
        if self.head is None or self._is_partial():
            return []
        commits = self.run("rev-list", "--no-merges", f"-n{self.depth}", self.head, "--")
        fields = iter(self._diff_tree("--stdin", "--name-status", "--diff-filter=AD", feed=commits))
        found: list[Removal] = []
        for field in fields:
            if field in ("A", "D"):
                (found[-1].added if field == "A" else found[-1].removed).append(next(fields))
            else:
                found.append(Removal(field, [], []))
        return [removal for removal in found if removal.removed]

    def removed_by_ancestors(self, commit: str, files: Collection[str]) -> set[str]:
        if not files or self._is_partial():
            return set()
        commits = self.run("rev-list", "--no-merges", f"-n{MANY_COMMITS}", commit, "--")
        options = ("--stdin", "--no-commit-id", "--name-only", "--diff-filter=D")
        # Naming them is much quicker, but a command line has room for only so many.
        patterns = [f":(literal){file}" for file in files] if len(files) <= 100 else []
        return set(self._diff_tree(*options, "--", *patterns, feed=commits)).intersection(files)

    def _is_partial(self) -> bool:
        keys = r"^(remote\..*\.promisor|extensions\.partialclone)$"
        return bool(self.run("config", "--get-regexp", keys, may_fail=True))

    def strays(self, folders: Iterable[str]) -> tuple[list[str], list[str]]:
        """The untracked files, and those no longer on disk: in these folders, or else anywhere."""
        patterns = (f":(literal){folder or '.'}" for folder in folders)
        options = ("-z", "-t", "--others", "--deleted", "--exclude-standard")
        records = self.run("ls-files", *options, "--", *patterns).split("\0")
        return [r[2:] for r in records if r[:1] == "?"], [r[2:] for r in records if r[:1] == "R"]

    def unstaged(self) -> set[str]:
        # Unlike diff-files, diff looks past a changed timestamp at the content.
        names = self.run("diff", "--name-only", "--no-renames", "--no-relative", "-z")
        return set(names.split("\0")[:-1])

    def maybe_edited(self, folder: str) -> set[str]:
        """The files that differ from the index, and those that git was told not to look at."""
        listing = self.run(
            "ls-files", "-z", "-v", "--cached", "--modified", f":(literal){folder or '.'}"
        )
        return set(re.findall(r"\0[^H] ([^\0]++)", "\0" + listing))

    def merge_heads(self) -> list[str]:
        try:
            with open(os.path.join(self.git_dir, "MERGE_HEAD"), encoding="ascii") as file:
                return file.read().split()
        except FileNotFoundError:
            # A pre-merge-commit hook runs before that file is written, but with these variables.
            names = [name[8:].lower() for name in os.environ if name.startswith("GITHEAD_")]
            return [name for name in names if name != self.head and self.commit(name)]

    def blob(self, oid: str) -> bytes:
        if self._objects is None:
            pipe = subprocess.PIPE
            self._objects = subprocess.Popen(
                ["git", "cat-file", "--batch"], cwd=self.root, stdin=pipe, stdout=pipe
            )
        ask, answer = self._objects.stdin, self._objects.stdout
        assert ask and answer
        ask.write(oid.encode() + b"\n")
        ask.flush()
        header = answer.readline().split()
        if len(header) != 3:
            self.close()
            raise Absent("is neither in the work tree nor among git's objects")
        size = int(header[2])
        if size > limits.FILE_BYTES:
            self.close()
            raise too_large(limits.FILE_BYTES)
        return answer.read(size + 1)[:size]

    def close(self) -> None:
        if self._objects is not None:
            with self._objects:
                self._objects.kill()
            self._objects = None


def too_large(limit: int) -> Unreadable:
    return Unreadable(f"is over the size limit of {limit // 2**20} MiB; split or exclude it")
