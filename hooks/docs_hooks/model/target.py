"""Where a reference points: the files that would satisfy it, and how to point it at another."""

import posixpath
import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, Protocol

from docs_hooks.base import paths
from docs_hooks.base.text import composed, unquoted
from docs_hooks.facts.files import Files
from docs_hooks.markup.reference import Ref

_FILE_SUFFIXES = (
    *("md", "markdown", "rst", "txt", "ipynb", "html", "htm", "pdf", "docx", "xlsx", "pptx"),
    *("png", "jpg", "jpeg", "gif", "svg", "mp4", "zip", "gz", "tgz", "csv", "tsv", "json", "xml"),
    *("yml", "yaml", "toml", "ini", "cfg", "py", "sh", "js", "c", "h", "cpp", "java", "rs"),
)


class Bounds(Enum):
    """What a path means when it climbs above the site's root."""

    FREE = auto()  # a file elsewhere in the repository
    CLAMPED = auto()  # a document name, whose surplus `..` Sphinx drops
    SERVED = auto()  # a URL, which then leads to something that only the server knows


class PathRule(Protocol):
    """A generator's own way from a stem to files and back, where a stem is not a path."""

    def candidates(self, target: "FileTarget", page: str, before: Files | None) -> list[str]: ...

    def spell(self, target: "FileTarget", path: str) -> str | None: ...


class FileTarget(NamedTuple):
    """A reference reads `lead + stem + tail`, and names the file `stem + ending`."""

    ref: Ref
    page: str  # the file that relative paths start from; for a fragment, the including page
    root: str  # the folder that a leading `/` stands for
    stem: str
    accepts: Callable[[str], bool]
    endings: tuple[str, ...] = ("",)
    lead: str = ""
    tail: str = ""
    bounds: Bounds = Bounds.FREE
    start: Callable[[str], str] = paths.folder_of  # from `page` to the folder to start in
    may_rewrite: bool = True
    path_rule: PathRule | None = None

    @property
    def is_absolute(self) -> bool:
        return self.stem.startswith("/")

    def location(self, page: str | None = None) -> str | None:
        """The path without its ending, or None if it leads where we cannot see."""
        folder = self.root if self.is_absolute else self.start(page or self.page)
        if self.bounds is Bounds.CLAMPED and paths.is_within(folder, self.root):
            name = document_name(paths.below(folder, self.root), self.stem)
            return paths.child(self.root, name)
        path = paths.join(folder, self.stem)
        if (
            path is not None
            and self.bounds is Bounds.SERVED
            and not paths.is_within(path, self.root)
        ):
            return None
        return path

    def candidates(self, page: str | None = None, before: Files | None = None) -> list[str]:
        """`before` is an earlier tree, for a reference whose meaning depends on the other files."""
        if self.path_rule:
            return self.path_rule.candidates(self, page or self.page, before)
        location = self.location(page)
        return [] if location is None else [(location + end).lstrip("/") for end in self.endings]

    def spell(self, path: str) -> str | None:
        """The stem that names `path`, in the form that the author chose."""
        if self.path_rule:
            return self.path_rule.spell(self, path)
        is_folder_form = self.endings[0].startswith("/")
        fitting = (
            e for e in self.endings if path.endswith(e) and e.startswith("/") == is_folder_form
        )
        ending = next(fitting, None)
        if ending is None or not self.accepts(path):
            return None
        location = path.removesuffix(ending)
        if self.is_absolute:
            stem = "/" + paths.relative(location, self.root)
        else:
            folder, name = posixpath.split(location)
            # Going by the folder keeps a document's name apart from a folder of the same name.
            stem = paths.child(paths.relative(folder, self.start(self.page)), name)
            stem = paths.relative(location, self.start(self.page)) if is_folder_form else stem
            stem = stem.removeprefix("./")
            if self.stem.startswith("./") and not stem.startswith("."):
                stem = "./" + stem
        return stem if path in self._replace(stem=stem).candidates() else None


class UrlTarget(NamedTuple):
    """A reference that reads `lead + stem + tail`, and names whatever is published there."""

    ref: Ref
    page: str
    host: str  # a site whose host is unknown has a stand-in of its own
    root: str  # the path from the host that a leading `/` stands for, ending in `/`
    start: str  # likewise, the one that any other stem starts from
    stem: str
    tail: str = ""
    lead: str = ""
    may_rewrite: bool = True

    @property
    def path(self) -> str:
        """From the host, with any final `/`."""
        whole = self.root + self.stem[1:] if self.stem.startswith("/") else self.start + self.stem
        is_folder = whole.rpartition("/")[2] in ("", ".", "..")
        return "/" + (posixpath.normpath(whole).strip("/") + "/" * is_folder).lstrip("/")

    def spell(self, path: str) -> str | None:
        """The stem that leads to a path from the host, in the form that the author chose."""
        if self.stem.startswith("/"):
            return path[len(self.root) - 1 :] if path.startswith(self.root) else None
        folder, name = posixpath.split(path)
        stem = f"{posixpath.relpath(folder, self.start)}/{name}"
        if self.stem.startswith("./") and not stem.startswith("."):
            return "./" + stem
        return stem if self.stem.startswith("./") else stem.removeprefix("./") or "./"


class NameTarget(NamedTuple):
    """A reference that reads `lead + name + tail`, and names a label, an anchor or a marker."""

    ref: Ref
    page: str
    name: str
    file: str = ""  # where it is looked for; "" for a label, which is anywhere in the page's site
    lead: str = ""
    tail: str = ""
    may_rewrite: bool = True


Target = FileTarget | UrlTarget | NameTarget


def document_name(folder: str, written: str) -> str:
    path = written if written.startswith("/") else f"/{paths.child(folder, written)}"
    is_normal = not ("/." in path or "//" in path or path.endswith("/"))
    return composed((path if is_normal else posixpath.normpath(path))[1:])


def has_scheme(address: str) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|//", address) is not None


def names_a_file(path: str) -> bool:
    """False for what may be a label, a built page or a dotted name such as `os.path`."""
    suffix = paths.suffix_of(path)[1:]
    return suffix in _FILE_SUFFIXES or ("/" in path and suffix.isalpha())


def url_target(ref: Ref, page: str, root: str, accepts: Callable[[str], bool]) -> FileTarget | None:
    """The target of an address as a browser reads it, or None if it is not a local path."""
    written = re.split("[?#]", ref.target, maxsplit=1)[0].rstrip("/")
    if not written or has_scheme(ref.target):
        return None
    return FileTarget(ref, page, root, unquoted(written), accepts, tail=ref.target[len(written) :])
