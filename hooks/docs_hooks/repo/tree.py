"""One state of the repository: its files, and what they hold."""

import os
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping

from docs_hooks.base import limits
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.text import page_text
from docs_hooks.repo.disk import Disk
from docs_hooks.repo.git import Git, blob_id, object_id, too_large
from docs_hooks.repo.paths import Entries, Paths
from docs_hooks.repo.unstaged import Unstaged

_BYTES_KEPT = 32 * 2**20  # files beyond that are read again
_FEW_READS = 40  # in one folder; after that it is quicker to ask git which files are edited


class _WorkTree:
    """What is known of the files on disk. The trees of one run share it."""

    def __init__(self) -> None:
        self.data: dict[str, bytes] = {}
        self.room = _BYTES_KEPT
        self.written: set[str] = set()  # by this run
        self.reads = Counter[str]()  # these two are by top folder
        self.maybe_edited: dict[str, set[str]] = {}


class Tree(Paths):
    """Existence comes from `entries`; text comes from the disk, or from git if in `stored`."""

    def __init__(
        self, disk: Disk, git: Git | None, entries: Entries, stored: Collection[str] = ()
    ) -> None:
        super().__init__(entries, self._link_target)
        self.disk = disk
        self.git = git
        self.stored = stored
        self.unstaged: Unstaged | None = None  # if given, git supplies the text of these too
        self.removed: Container[str] = ()  # files that it lacks, whatever is on disk
        self._work = _WorkTree()
        self._ids: dict[str, str] = {}  # of the files that were read
        self._likely_ids: dict[str, str] = {}

    def with_entries(self, differences: Mapping[str, str | None]) -> "Tree":
        """The tree that has these entries instead; None means no such file."""
        entries = dict(self.entries)
        for path, entry in differences.items():
            if entry is None:
                entries.pop(path, None)
            else:
                entries[path] = entry
        stored = entries.keys() & {*differences, *self.stored, *self._work.written}
        tree = Tree(self.disk, self.git, entries, stored)
        # The disk may hold later edits, such as a fix by the hook before this one.
        if self.git:
            tree.unstaged = self.unstaged or Unstaged(self.git, self.disk, self.entries)
        tree._work = self._work
        tree.removed = differences.keys() - entries.keys()
        return tree

    def _link_target(self, link: str) -> str | None:
        oid = object_id(self.entries[link])
        # git knows the target on Windows too, where a link may be checked out as a plain file.
        try:
            stored = self.git.blob(oid) if self.git and oid else b""
            return os.fsdecode(stored) or os.readlink(self.disk.locate(link))
        except (Unreadable, OSError):
            return None

    def is_editable(self, path: str) -> bool:
        is_from_disk = path not in self.stored and path not in (self.unstaged or ())
        return self.is_plain_file(path) and is_from_disk and self.disk.has(path)

    def read(self, path: str, head: int | None = None) -> bytes:
        """The bytes of a plain file, or only the first `head` of them."""
        is_staged_text = path in self.stored or path in (self.unstaged or ())
        data = None if is_staged_text else self.disk.read(path, head)
        if data is not None:
            return data
        oid = object_id(self.entries[path])
        if not (self.git and oid):
            raise Unreadable("is not a regular file")
        return self.git.blob(oid)[:head]

    def content(self, path: str) -> tuple[str, bytes]:
        """A plain file's bytes, with the id that git would give exactly those."""
        work, oid = self._work, object_id(self.entries[path])
        if known := oid if path in self.stored else self._ids.get(path):
            data = work.data.get(known)
            if data is not None:
                return known, data
        data = self.read(path)
        if path not in self.stored:
            oid = self._ids[path] = blob_id(data, len(oid))
        if len(data) <= work.room:
            work.room -= len(data)
            work.data[oid] = data
        return oid, data

    def likely_id(self, path: str) -> str:
        """The id of its bytes; or, to spare reading it, the index's if that should be the same."""
        known = self._ids.get(path) or self._likely_ids.get(path)
        if known is None:
            is_staged = path in self.stored or self._is_as_staged(path)
            known = (is_staged and object_id(self.entries[path])) or self.content(path)[0]
            self._likely_ids[path] = known
        return known

    def _is_as_staged(self, path: str) -> bool:
        work = self._work
        # A file that is about to be fixed has to be read, so that a later edit is noticed.
        if self.git is None or self.disk.is_fixing or path in work.written:
            return False
        if self.unstaged is not None:
            return True
        folder = "" if "" in work.maybe_edited else path[: path.find("/") + 1]
        if folder not in work.maybe_edited:
            work.reads[folder] += 1
            if work.reads[folder] <= _FEW_READS:
                return False
            folder = "" if work.maybe_edited else folder  # a second folder is seldom the last
            work.maybe_edited[folder] = self.git.maybe_edited(folder)
        return path not in work.maybe_edited[folder]

    def note_writes(self, files: Iterable[str]) -> None:
        for path in files:
            self._work.written.add(path)
            self._ids.pop(path, None)
            self._likely_ids.pop(path, None)

    def text(self, path: str) -> str:
        return page_text(self.content(path)[1])

    def config_text(self, path: str) -> str:
        """The text of a file for a parser that needs much memory, such as `ast` or YAML."""
        real = self.resolve(path)
        if real is None or real not in self.entries:
            raise Unreadable("is not a file in the repository")
        data = self.content(real)[1]
        if len(data) > limits.CONFIG_BYTES:
            raise too_large(limits.CONFIG_BYTES)
        return page_text(data)

    def peek(self, path: str) -> str:
        """The file's text if it has any, for lookups that can do without it."""
        real = self.resolve(path)
        try:
            return self.text(real) if real and real in self.entries else ""
        except Unreadable:
            return ""
