"""Where an include's file is looked for, and which part of it the page takes."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.generators.mkdocs import reasons, tags
from docs_hooks.generators.mkdocs.layout import MARKDOWN, glob
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.generators.mkdocs.syntax import Jinja, Syntax, syntax_of
from docs_hooks.markup.reference import Kind, Ref
from docs_hooks.markup.values import Value
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve import guesses
from docs_hooks.sites.pages import Part
from docs_hooks.sites.reader import Clip
from docs_hooks.sites.site import INCLUDE

# The option of a reading whose paths were rewritten, so that they start at the fragment.
REBASED = "rebased"
_SNIPPETS, _PLUGIN = "pymdownx.snippets", "include-markdown"
_BANGS = ("markdown_include.include", "mdx_include")
_READ_AS_MARKDOWN = (*MARKDOWN, ".txt", ".html", ".inc", ".snippet", ".jinja", ".j2", "")
_PLAIN_WILDCARD = deferred(r"[\w*.][\w*./ -]*+")
_SECTION = deferred(r"(?i)(?<![;-])-++8<-++[ \t]++\[[ \t]*+(start|end)[ \t]*+:[ \t]*+([\w-]++)")


class _Search(NamedTuple):
    """The folders that are tried in turn; None for one that only the build knows."""

    folders: list[str | None]
    is_confined: bool = False


class Includes:
    def __init__(self, site: Sources) -> None:
        self._site, self._options, self._tree = site, site.options, site.tree
        self._sections: dict[str, dict[tuple[str, str], int]] = {}

    @cached_property
    def syntax(self) -> Syntax:
        options = self._options
        syntax = Syntax(
            snippets=_SNIPPETS in options.extensions,
            bangs=any(name in options.extensions for name in _BANGS),
            code_links="codeinclude" in options.plugins,
            maths="pymdownx.arithmatex" in options.extensions,
            meta_data=not options.is_zensical,
            takes_whole_files=options.is_zensical,
        )
        if _PLUGIN in options.plugins:
            given = options.plugin(_PLUGIN)["directives"]
            names = [(given[n].string() or n, n) for n in (tags.INCLUDE, tags.INCLUDE_MARKDOWN)]
            marks = self._setting("opening_tag") or "{%", self._setting("closing_tag") or "%}"
            syntax = syntax._replace(include_marks=marks, include_names=tuple(names))
        if "macros" in options.plugins:
            delimiters = (
                options.plugin("macros")[f"j2_{name}_string"].string() or default
                for name, default in Jinja()._asdict().items()
            )
            syntax = syntax._replace(jinja=Jinja(*delimiters))
        return syntax

    def page_syntax(self, page: str) -> Syntax:
        if self.syntax.jinja is None:
            return self.syntax
        is_rendered = self._site.matter(page)["render_macros"].flag()
        if is_rendered is None:
            forced = self._options.plugin("macros")["force_render_paths"].string().splitlines()
            is_rendered = self._options.plugin("macros")["render_by_default"].flag() is not False
            is_rendered = is_rendered or git_patterns(forced)(self._site.name_of(page))
        return self.syntax if is_rendered else self.syntax._replace(jinja=None)

    def _setting(self, key: str) -> str:
        return self._options.plugin(_PLUGIN)[key].string()

    @cached_property
    def appended(self) -> list[tuple[str, Ref]]:
        """The snippets that end every page, each with the file that says so."""
        listed = self._options.extensions[_SNIPPETS]["auto_append"].items()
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
            known = {"$config_dir": self._options.folder, "$docs_dir": self._site.source}
            return [paths.join(known.get(variable, paths.folder_of(page)), rest)]
        if setting.is_computed or setting.string().startswith("/"):
            return [None]
        own = [paths.join(home, setting.string(".")) for home in homes]
        return folders or [folder for folder in own if folder is not None] or [None]

    def _search(self, part: Part, ref: Ref) -> _Search:
        tag, extensions, source = ref.options["tag"], self._options.extensions, self._site.source
        if tag == tags.SNIPPET:
            own = extensions[_SNIPPETS]
            is_confined = own["restrict_base_path"].flag() is not False
            return _Search(self._folders(own["base_path"], part.page), is_confined)
        if tag == tags.BANG:
            own = next(extensions[name] for name in _BANGS if name in extensions)
            folders = self._folders(own["base_path"], part.page)
            return _Search([*folders, paths.folder_of(part.path)])
        if tag == tags.MACRO:
            given = self._options.plugin("macros")["include_dir"]
            return _Search(self._folders(given, part.page) if given else [source])
        return _Search([source])

    def _target(self, part: Part, ref: Ref) -> tuple[FileTarget, Verdict | None]:
        """The file, and why it may be there if we do not see it."""
        tag, has_file = ref.options["tag"], self._tree.has_file
        is_plugins = tag in (tags.INCLUDE, tags.INCLUDE_MARKDOWN)
        if tag == tags.CODE or (is_plugins and ref.target.startswith(("./", "../"))):
            # Without its dot the path would start at `docs_dir`.
            lead = "./" * (is_plugins and ref.target.startswith("../"))
            return FileTarget(ref, part.path, "", lead + ref.target, has_file), None
        folders, is_confined = self._search(part, ref)
        targets = [
            self._target_in(folder, part.path, ref, is_confined=is_confined)
            for folder in folders
            if folder is not None
        ] or [self._target_in("", part.path, ref, is_confined=False)]
        return max(targets, key=self._likelihood), reasons.COMPUTED if None in folders else None

    def _target_in(self, folder: str, path: str, ref: Ref, *, is_confined: bool) -> FileTarget:
        if folder in self._tree.entries:  # a base path may name the one file that it allows
            home = paths.folder_of(folder)
            return FileTarget(ref, path, home, ref.target, folder.__eq__, start=lambda _: home)
        limit = folder if is_confined else ""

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
        is_pattern = re.search(r"[*?\[{]|[!@+]\(", ref.target)
        is_absolute = ref.target.startswith("/") and ref.options["tag"] != tags.MACRO
        return not (has_scheme(ref.target) or is_absolute or is_pattern)

    def file(self, part: Part, ref: Ref) -> str | None:
        target = self._target(part, ref)[0] if self._is_a_path(ref) else None
        file = target and target.location()
        return file if target and file and target.accepts(file) else None

    def matches(self, part: Part, ref: Ref) -> list[str]:
        """The pages that an include takes in, by name or by a wildcard."""
        pattern = self._target(part, ref)[0].location() or ""
        if self._is_a_path(ref):
            return [pattern]
        return list(filter(glob(re.sub(r"[!@+]?[({].*", "**", pattern)), self._site.pages))

    def links(self, part: Part, ref: Ref, doubt: Verdict | None) -> Iterator[Link]:
        if not self._is_a_path(ref):
            yield from self._wildcard(part, ref, doubt)
            return
        target, unknown = self._target(part, ref)
        if ref.options.get("optional"):
            doubt = guesses.SILENCED
        (link,) = self._site.link(INCLUDE, part.path, target, doubt or unknown)
        yield link
        file = self._tree.resolve(link.verdict.file) if link.verdict.is_found else None
        if file and file in self._tree.entries:
            for marker in ref.entries:
                is_there = self._has_marker(file, marker)
                marker = marker._replace(certain=doubt is None)
                yield self._site.marker_link(part, marker, file, is_there=is_there)

    def _wildcard(self, part: Part, ref: Ref, doubt: Verdict | None) -> list[Link]:
        """include-markdown stops the build if a pattern matches no file."""
        is_plugins = ref.options["tag"] in (tags.INCLUDE, tags.INCLUDE_MARKDOWN)
        if not (is_plugins and "*" in ref.target and _PLAIN_WILDCARD.fullmatch(ref.target)):
            return []
        target = self._target(part, ref)[0]._replace(accepts=self._has_match, may_rewrite=False)
        return self._site.link(INCLUDE, part.path, target, doubt)

    def _has_match(self, pattern: str) -> bool:
        files = self._tree.walk(paths.folder_of(pattern.partition("*")[0]))
        return "*" in pattern and any(map(glob(pattern), files))

    def _has_marker(self, file: str, marker: Ref) -> bool:
        if marker.options["of"] == "section":
            return ("start", marker.target) in self._sections_of(file)
        return marker.target in self._tree.peek(file) or "\\" in marker.target

    def _sections_of(self, file: str) -> dict[tuple[str, str], int]:
        """The first line, from 0, of each section's start and end."""
        if file not in self._sections:
            lines = enumerate(self._tree.peek(file).split("\n"))
            marks = [(_SECTION.search(line), number) for number, line in lines if "8<-" in line]
            self._sections[file] = {(m[1], m[2]): number for m, number in reversed(marks) if m}
        return self._sections[file]

    def fragment(self, part: Part, ref: Ref) -> Part | None:
        """None also where the part that is taken is not one run of the text."""
        file = self._tree.resolve(self.file(part, ref) or "\0")
        is_markup = (
            file and file in self._tree.entries and paths.suffix_of(file) in _READ_AS_MARKDOWN
        )
        if not (file and is_markup) or ref.options.get("verb", "include") != "include":
            return None
        clip = self._clip(file, ref)
        if clip is None:
            return None
        tag, syntax = ref.options["tag"], syntax_of(part.dialect)._replace(meta_data=False)
        # What a later step brings in, the earlier ones no longer see.
        if tag in (tags.SNIPPET, tags.BANG):
            syntax = syntax._replace(jinja=None, code_links=False)
        if tag not in (tags.INCLUDE, tags.INCLUDE_MARKDOWN) or self._is_off(ref, "recursive"):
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
        given = ref.options.get(option) or self._setting(option.replace("-", "_"))
        return "" if self._options.is_zensical else given

    def _clip(self, file: str, ref: Ref) -> Clip | None:
        if "lines" in ref.options:
            lines = re.fullmatch(r"(\d{0,9})(?::(\d{0,9}))?", ref.options["lines"])
            if lines is None or lines[2] == "0":
                return None
            return Clip(max(int(lines[1] or 1) - 1, 0), int(lines[2]) if lines[2] else None)
        if ref.options["tag"] == tags.SNIPPET and ref.entries:
            marks, name = self._sections_of(file), ref.entries[0].target
            start = marks.get(("start", name))
            return None if start is None else Clip(start + 1, marks.get(("end", name)))
        if ref.options["tag"] not in (tags.INCLUDE, tags.INCLUDE_MARKDOWN):
            return Clip()
        start_text, end_text = self._option(ref, "start"), self._option(ref, "end")
        text = self._tree.peek(file) if start_text or end_text else ""
        if start_text and (start_text not in text or (end_text and text.count(start_text) > 1)):
            return None
        is_ended = end_text in text[text.find(start_text) + len(start_text) :]
        return Clip(start_after=start_text, end_before=end_text * is_ended)
