"""The work tree. No read or write follows a symbolic link, so none leaves the repository."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from docs_hooks.base import limits
from docs_hooks.base.errors import Failure, Unreadable
from docs_hooks.base.paths import ancestors, child, folder_of
from docs_hooks.repo.git import too_large
from docs_hooks.repo.paths import SYMLINK, UNTRACKED, Entries

_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)
_READ = os.O_RDONLY | _NO_FOLLOW | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
_FIRST_READ = 2**16
_JUNCTION = 0xA0000003  # Windows' other kind of link to a folder


def _is_link(full: str) -> bool:
    try:
        status = os.lstat(full)
    except (OSError, ValueError):
        return False
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _JUNCTION


class Disk:
    def __init__(self, root: str) -> None:
        self.root = root
        self._real_folders = {"": True}
        # While fixing: for each file, the size asked for and a hash of what each read gave.
        self._seen: dict[str, set[tuple[int | None, int]]] | None = None

    @property
    def is_fixing(self) -> bool:
        return self._seen is not None

    def locate(self, path: str) -> str:
        return f"{self.root}/{path}"

    def has(self, path: str) -> bool:
        return self._is_real(folder_of(path)) and os.path.lexists(self.locate(path))

    def entry(self, path: str) -> str:
        return SYMLINK + " " if os.path.islink(self.locate(path)) else UNTRACKED

    def _is_real(self, folder: str) -> bool:
        if folder not in self._real_folders:
            for path in reversed([folder, *ancestors(folder)]):
                if path not in self._real_folders:
                    is_real = self._real_folders[folder_of(path)] and not _is_link(
                        self.locate(path)
                    )
                    self._real_folders[path] = is_real
        return self._real_folders[folder]

    def read(self, path: str, head: int | None = None) -> bytes | None:
        """The file's bytes, or only the first `head` of them; None if it is not on disk."""
        data = self._read(path, head)
        if self._seen is not None and data is not None:
            self._seen.setdefault(path, set()).add((head, hash(data)))
        return data

    def _read(self, path: str, head: int | None) -> bytes | None:
        full = self.locate(path)
        if not self._is_real(folder_of(path)) or (not _NO_FOLLOW and os.path.islink(full)):
            return None
        try:
            descriptor = os.open(full, _READ)
            try:
                data = os.read(descriptor, head or _FIRST_READ)
                if head is None and len(data) == _FIRST_READ:
                    if os.fstat(descriptor).st_size > limits.FILE_BYTES:
                        raise too_large(limits.FILE_BYTES)
                    with open(descriptor, "rb", closefd=False) as file:
                        data += file.read()
                return data
            finally:
                os.close(descriptor)
        except OSError as error:
            if os.path.islink(full) or not os.path.isfile(full):
                return None
            raise Unreadable(f"cannot be read: {error.strerror}") from None

    def walk(self) -> Entries:
        """Every file below the root, for a folder that is not in git."""
        entries = {}
        folders = [""]
        while folders:
            folder = folders.pop()
            try:
                found = list(os.scandir(self.locate(folder)))
            except OSError as error:
                raise Failure(f"cannot list {folder or '.'}: {error.strerror}") from None
            if folder and any(item.name == "pyvenv.cfg" for item in found):
                continue
            for item in found:
                path = child(folder, item.name)
                if not item.is_dir(follow_symlinks=False):
                    entries[path] = self.entry(path)
                elif item.name not in (".git", "node_modules"):
                    folders.append(path)
        return entries

    def write(self, path: str, data: bytes) -> None:
        """Replace the file in one step, so that a full disk or a kill leaves the old one whole."""
        if not self._is_real(folder_of(path)):
            raise OSError(0, "its folder is a symbolic link")
        write_atomically(self.locate(path), data, lambda: self._is_as_read(path))
        if self._seen is not None:
            self._seen.pop(path, None)

    def _is_as_read(self, path: str) -> bool:
        if self._seen is None or path not in self._seen:
            return True
        try:
            data = self._read(path, None)
        except Unreadable:
            return False
        return data is not None and all(hash(data[:n]) == seen for n, seen in self._seen[path])

    @contextmanager
    def fixing(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Meanwhile no other run fixes, and a file is written only if it is as it was read."""
        with _locked(self.root, on_wait):
            self._seen = {}
            try:
                yield
            finally:
                self._seen = None

    def link_on_the_way(self, file: str) -> str | None:
        """A symbolic link of the work tree that opening this path would follow."""
        so_far = os.path.join(os.getcwd(), file)
        while (folder := os.path.dirname(so_far)) != so_far:
            if _is_link(so_far) and (os.path.realpath(folder) + os.sep).startswith(
                self.root + os.sep
            ):
                return os.path.relpath(so_far)
            so_far = folder
        return None


@contextmanager
def _locked(folder: str, on_wait: Callable[[], None]) -> Iterator[None]:
    """The lock is on the folder itself, so no file is left behind. Some systems have none."""
    with ExitStack() as stack:
        with suppress(ImportError, OSError):
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                on_wait()
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def write_atomically(file: str, data: bytes, is_unchanged: Callable[[], bool]) -> None:
    old = os.lstat(file) if os.path.lexists(file) else None
    if old and not stat.S_ISREG(old.st_mode):
        raise OSError(0, "it is not a regular file")
    if old and not old.st_mode & stat.S_IWUSR:
        raise OSError(0, "it is read-only")
    draft = os.path.join(os.path.dirname(file), f".docs-hooks-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as output:
            output.write(data)
            output.flush()
            os.fsync(output.fileno())
        if old:
            if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        if not is_unchanged():
            raise OSError(0, "it was edited while it was being checked; run again")
        os.replace(draft, file)
    finally:
        if os.path.lexists(draft):
            os.unlink(draft)
