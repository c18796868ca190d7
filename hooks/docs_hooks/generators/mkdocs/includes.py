"""Where an include's file is looked for, and which part of it the page takes."""

import re
from collections.abc import Iterator
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Clip, Part
from docs_hooks.generators.mkdocs import probes, reasons, tags
from docs_hooks.generators.mkdocs.config import BANGS, SNIPPETS
from docs_hooks.generators.mkdocs.layout import MARKDOWN, glob
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import syntax_of
from docs_hooks.markup.reference import Kind, Ref, piece
from docs_hooks.markup.values import Value
from docs_hooks.model.link import INCLUDE, Link, Verdict
from docs_hooks.model.statements import Include, LineNumber, LineRange
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve import guesses

# The option of a part whose paths were rewritten, so that they start at the fragment.
REBASED = "rebased"
_READ_AS_MARKDOWN = (*MARKDOWN, ".txt", ".html", ".inc", ".snippet", ".jinja", ".j2", "")
_PLAIN_WILDCARD = deferred(r"(?=.*\*)[\w*.][\w*./ -]*+")
_WILDCARD = deferred(r"[*?\[{]|[!@+]\(")
# One of the ranges in a list. A snippet's negative numbers count from the end of the file, and
# mdx_include may follow a line with a column.
_SNIPPET_RANGE = deferred(r"(?:^|,)(?:-\d++|0*+(\d{1,9})?)(:)?(?:-\d++|0*+(\d{1,9})?)")
_RANGE = deferred(r"(?:^|[, ]++)(\d{1,9})?(?:\.\d++)?(-)?(\d{1,9})?")


class Includes:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._options, self._tree = sources, sources.options, sources.tree
        self._resolver, self._ask = sources.site.file_resolver, sources.context.files.ask_included

    @cached_property
    def appended(self) -> list[tuple[str, Ref]]:
        """The snippets that end every page, each with the file that says so."""
        listed = self._options.extensions[SNIPPETS]["auto_append"].items()
        refs = ((value.span.path, value.ref()) for value in listed)
        as_include = {"tag": tags.SNIPPET}
        return [(f, r._replace(kind=Kind.INCLUDE, options=as_include)) for f, r in refs if r.target]

    def _folders(self, setting: Value, page: str) -> list[str | None]:
        """A relative one starts where the build is run: at the configuration, or at the root."""
        homes = dict.fromkeys([self._options.folder, *paths.ancestors(self._options.folder)])
        folders: list[str | None] = []
        for value in setting.items() if setting and not setting.is_computed else ():
            folders += self._folders(value, page) if isinstance(value.data, str) else [None]
        if setting.tag == "!relative":
            variable, _, rest = str(setting.data).partition("/")
            known = {"$config_dir": self._options.folder, "$docs_dir": self._sources.source}
            return [paths.join(known.get(variable, paths.folder_of(page)), rest)]
        if setting.is_computed or setting.string().startswith("/"):
            return [None]
        own = [paths.join(home, setting.string(".")) for home in homes]
        return folders or [folder for folder in own if folder is not None] or [None]

    def _search_path(self, part: Part, tag: str) -> list[str | None]:
        """The folders that are tried in turn; None for one that only the build knows."""
        extensions, given = self._options.extensions, self._options.plugin("macros")["include_dir"]
        if tag == tags.SNIPPET:
            return self._folders(extensions[SNIPPETS]["base_path"], part.page)
        if tag == tags.BANG:
            own = next(extensions[name] for name in BANGS if name in extensions)
            return [*self._folders(own["base_path"], part.page), paths.folder_of(part.path)]
        is_given = tag == tags.MACRO and given
        return self._folders(given, part.page) if is_given else [self._sources.source]

    def _target(self, part: Part, ref: Ref) -> tuple[FileTarget, Verdict | None]:
        """The file, and why it may be there if we do not see it."""
        tag, has_file = ref.options["tag"], self._tree.has_file
        is_plugins = tag in tags.PLUGINS
        if tag == tags.CODE or (is_plugins and ref.target.startswith(("./", "../"))):
            # Without its dot the path would start at `docs_dir`.
            lead = "./" * (is_plugins and ref.target.startswith("../"))
            return FileTarget(ref, part.path, "", lead + ref.target, has_file), None
        folders = self._search_path(part, tag)
        known = [folder for folder in folders if folder is not None] or [""]
        targets = [self._target_in(folder, part.path, ref) for folder in known]
        return max(targets, key=self._likelihood), reasons.COMPUTED if None in folders else None

    def _target_in(self, folder: str, path: str, ref: Ref) -> FileTarget:
        if folder in self._tree.entries:  # a base path may name the one file that it allows
            home = paths.folder_of(folder)
            return FileTarget(ref, path, home, ref.target, folder.__eq__, start=lambda _: home)
        is_free = self._options.extensions[SNIPPETS]["restrict_base_path"].flag() is False
        limit = folder if ref.options["tag"] == tags.SNIPPET and not is_free else ""

        def accepts(file: str) -> bool:
            # Many releases of the extension compare letters, so `docs` lets `docs_src` through.
            return file.startswith(limit) and self._tree.has_file(file)

        return FileTarget(ref, path, folder, ref.target, accepts, start=lambda _: folder)

    def _likelihood(self, target: FileTarget) -> tuple[bool, ...]:
        file = target.location()
        if file is None:
            return (False,)
        is_there = target.accepts(file)
        return (is_there, not is_there and self._tree.is_folder(paths.folder_of(file)))

    def _is_a_path(self, ref: Ref) -> bool:
        is_absolute = ref.target.startswith("/") and ref.options["tag"] != tags.MACRO
        return not (has_scheme(ref.target) or is_absolute or _WILDCARD.search(ref.target))

    def of(self, part: Part, ref: Ref) -> Iterator[Include]:
        target = self._target(part, ref)[0]
        path = target.location() or ""
        file = self._tree.resolve(path) if self._is_a_path(ref) and target.accepts(path) else None
        if _WILDCARD.search(ref.target):  # of the files that it takes in, only pages matter
            pages = filter(glob(re.sub(r"[!@+]?[({].*", "**", path)), self._sources.pages)
            yield from (Include(self._tree.resolve(page) or page) for page in pages)
        elif file and file in self._tree.entries:
            fragment = self._fragment(part, ref, file) if ref.kind is Kind.INCLUDE else None
            yield Include(file, fragment, list(_ranges(ref)), self._markers(ref))

    def _markers(self, ref: Ref) -> list[str]:
        if ref.options["tag"] in tags.PLUGINS:
            return list(filter(None, (self._option(ref, key) for key in ("start", "end"))))
        if section := _selector(ref, "section"):
            return [f"[start:{section.target}]"]
        return [block.target] if (block := _selector(ref, "block")) else []

    def links(self, part: Part, ref: Ref) -> Iterator[Link]:
        if not self._is_a_path(ref):
            yield from self._wildcard_links(part, ref)
            return
        target, unknown = self._target(part, ref)
        is_optional = self._is_optional(part, ref)
        otherwise = guesses.SILENCED if is_optional else unknown
        (link,) = self._resolver.link(INCLUDE, part.path, target, otherwise)
        yield link
        file = self._tree.resolve(link.verdict.file) if link.verdict.is_found else None
        if file and file in self._tree.entries:
            for marker in (entry for entry in ref.entries if entry.options["of"] != "lines"):
                is_there = self._has_marker(file, marker)
                marker = marker._replace(certain=ref.certain and not is_optional)
                yield self._resolver.marker_link(part, marker, file, is_there=is_there)

    def _wildcard_links(self, part: Part, ref: Ref) -> list[Link]:
        """include-markdown stops the build if a pattern matches no file."""
        if ref.options["tag"] not in tags.PLUGINS or not _PLAIN_WILDCARD.fullmatch(ref.target):
            return []
        target = self._target(part, ref)[0]._replace(accepts=self._has_match, may_rewrite=False)
        return self._resolver.link(INCLUDE, part.path, target)

    def _has_match(self, pattern: str) -> bool:
        folder = paths.folder_of(pattern.partition("*")[0])
        names = (paths.below(file, folder) for file in self._tree.walk(folder))
        return "*" in pattern and any(map(glob(paths.below(pattern, folder)), names))

    def _is_optional(self, part: Part, ref: Ref) -> bool:
        """Unless told to check paths, the build skips a missing snippet, and tools count on it."""
        if ref.options["tag"] != tags.SNIPPET:
            return bool(ref.options.get("optional"))
        is_checked = self._options.extensions[SNIPPETS]["check_paths"].flag()
        return not is_checked and self._sources.is_generated(part.path)

    def _has_marker(self, file: str, marker: Ref) -> bool:
        if marker.options["of"] == "section":
            return ("start", marker.target) in self._ask(file, probes.sections)
        return "\\" in marker.target or self._ask(file, probes.holds, marker.target)

    def _fragment(self, part: Part, ref: Ref, file: str) -> Part | None:
        """None also where the part that is taken is not one run of the text."""
        is_markup = paths.suffix_of(file) in _READ_AS_MARKDOWN
        if not is_markup or ref.options.get("verb", "include") != "include":
            return None
        clip = self._clip(file, ref)
        if clip is None:
            return None
        tag, syntax = ref.options["tag"], syntax_of(part.dialect)._replace(meta_data=False)
        # What a later step brings in, the earlier ones no longer see.
        if tag in (tags.SNIPPET, tags.BANG):
            syntax = syntax._replace(jinja=None, code_links=False)
        if tag not in tags.PLUGINS or self._is_off(ref, "recursive"):
            syntax = syntax._replace(include_marks=())
        options = dict(part.options)
        if tag == tags.INCLUDE_MARKDOWN and not self._is_off(ref, "rewrite-relative-urls"):
            is_exact = part.path == self._tree.resolve(part.page) or REBASED in options
            options[REBASED] = "exactly" if is_exact else "", file
        if "encoding" in ref.options:
            options["encoding"] = ref.options["encoding"], file
        return Part(part.page, file, syntax.dialect, clip if any(clip) else None, options)

    def _is_off(self, ref: Ref, option: str) -> bool:
        return self._option(ref, option).lower() == "false"

    def _option(self, ref: Ref, option: str) -> str:
        """One of include-markdown's, from the tag or the configuration. Zensical ignores both."""
        usual = self._options.plugin("include-markdown")[option.replace("-", "_")].string()
        return "" if self._options.is_zensical else ref.options.get(option) or usual

    def _clip(self, file: str, ref: Ref) -> Clip | None:
        if ref.options["tag"] in tags.PLUGINS:
            start, end = self._option(ref, "start"), self._option(ref, "end")
            markers = self._ask(file, probes.clip_markers, start, end) if start or end else ("", "")
            return markers and Clip(None, None, *markers)
        if section := _selector(ref, "section"):
            lines = self._ask(file, probes.sections)
            first, last = (lines.get((end, section.target)) for end in ("start", "end"))
            return None if first is None else Clip(first + 1, last)
        if selection := _selector(ref, "lines"):
            span = re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", selection.target)
            if span is None or span[2] == "0" or ref.options["tag"] != tags.SNIPPET:
                return None
            return Clip(max(int(span[1] or 1) - 1, 0), int(span[2]) if span[2] else None)
        return None if "more" in ref.options else Clip()


def _selector(ref: Ref, key: str) -> Ref | None:
    return next((entry for entry in ref.entries if entry.options["of"] == key), None)


def _ranges(ref: Ref) -> Iterator[LineRange]:
    """A lone number is one line, but in a snippet it is the first of all that follow."""
    lines, is_snippet = _selector(ref, "lines"), ref.options["tag"] == tags.SNIPPET
    for span in (_SNIPPET_RANGE if is_snippet else _RANGE).finditer(lines.target) if lines else ():
        first, last = (
            LineNumber(piece(lines, *span.span(n)), int(span[n])) if lines and span[n] else None
            for n in (1, 3)
        )
        if first or last:
            yield LineRange(first, last if span[2] or is_snippet else first)
