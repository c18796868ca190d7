"""Facts from earlier runs. Whatever is wrong with the cache only costs time.

A table holds the answers to one question, by the id of the bytes that were read. Each table is one
file, in a folder for this build of the product.
"""

import hashlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property

_MOST_BUILDS, _MOST_TABLES = 2, 200
_SPARE_ROWS = 500  # for other versions of the files
_BYTES_WRITTEN_PER_PARSED = 20  # so many cost as much to write as one does to parse


class Table:
    def __init__(self, file: str | None) -> None:
        self.file = file
        self.added: set[str] = set()
        self.spare_rows = _SPARE_ROWS
        self._size = self._parsed = 0

    @cached_property
    def rows(self) -> dict[str, bytes]:
        if self.file:
            with suppress(OSError, zlib.error, ValueError, EOFError, TypeError):
                with open(self.file, "rb") as stream:
                    data = zlib.decompress(stream.read())  # which also checks a checksum
                rows, self._size = dict(marshal.loads(data)), len(data)
                return rows
        return {}

    def add(self, key: str, row: bytes, parsed: int) -> None:
        self.rows[key] = row
        self.added.add(key)
        self._parsed += parsed + 1

    @property
    def is_worth_saving(self) -> bool:
        """A large table is not rewritten for the sake of one edited page."""
        return self._parsed * _BYTES_WRITTEN_PER_PARSED > self._size


class Cache:
    def __init__(self, git_dir: str | None) -> None:
        self._home = git_dir and os.path.join(git_dir, "docs-hooks")
        self._tables: dict[str, Table] = {}

    @cached_property
    def _folder(self) -> str | None:
        return self._home and os.path.join(self._home, _short_hash(repr(_build())))

    def table(self, question: str) -> Table:
        if question not in self._tables:
            file = self._folder and os.path.join(self._folder, _short_hash(question))
            self._tables[question] = Table(file)
        return self._tables[question]

    def save(self, ids_in_use: Callable[[], Collection[str]]) -> None:
        tables = [table for table in self._tables.values() if table.is_worth_saving]
        if not (tables and self._home and self._folder):
            return
        with suppress(OSError):
            os.makedirs(self._folder, exist_ok=True)
            for table in tables:
                _drop_old_rows(table, ids_in_use)
                _write(table)
            _keep_newest(self._folder, _MOST_TABLES)
            _keep_newest(self._home, _MOST_BUILDS)


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "backslashreplace")).hexdigest()[:20]


def _build() -> list[object]:
    """What changes with Python, with our own code and with any installed library."""
    package = os.path.dirname(os.path.dirname(__file__))
    libraries = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return [sys.version, *map(os.path.getmtime, libraries), *_modules_in(package)]


def _modules_in(folder: str) -> Iterator[tuple[int, int]]:
    for item in os.scandir(folder):
        if item.name.endswith(".py"):
            status = item.stat()
            yield status.st_mtime_ns, status.st_size
        elif item.name != "__pycache__" and item.is_dir():
            yield from _modules_in(item.path)


def _drop_old_rows(table: Table, ids_in_use: Callable[[], Collection[str]]) -> None:
    if len(table.rows) > table.spare_rows:
        ids = ids_in_use()
        spare = [key for key in table.rows if key.partition(":")[0] not in ids]
        spare = [key for key in spare if key not in table.added]
        for key in spare[: -table.spare_rows]:
            del table.rows[key]


def _write(table: Table) -> None:
    """Another run sees the old table or the new one, and never a part of either."""
    assert table.file
    draft = f"{table.file}.{os.urandom(6).hex()}"
    try:
        with open(draft, "xb") as stream:
            stream.write(zlib.compress(marshal.dumps(table.rows), 1))
        os.replace(draft, table.file)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _keep_newest(folder: str, count: int) -> None:
    items = list(os.scandir(folder))
    if len(items) > count:
        items.sort(key=lambda item: item.stat(follow_symlinks=False).st_mtime)
        for item in items[:-count]:
            if item.is_dir(follow_symlinks=False):
                for file in os.scandir(item.path):
                    os.unlink(file.path)
                os.rmdir(item.path)
            else:
                os.unlink(item.path)
