"""What a site's layouts, and those of its themes in the repository, may do to its pages."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.generators.hugo.mounts import Mounts
from docs_hooks.markup.reference import Ref
from docs_hooks.repo.paths import Paths

_SHORTCODE = r"(?:^|/)_?shortcodes/([^.]+)"
_BUILT_IN = ("ref", "relref", "figure", "highlight", "param", "youtube", "vimeo", "gist", "details")
# By convention, these show their text as Markdown.
_NOTES = "alert|callout|details|hint|note|notice|tip|warning|info|caution|admonition"
_READERS = "include|read|import|embed|snippet"  # likewise, these read a file
_READS = r"[rR]eadFile|GetPage|[rR]esources\.Get|\b(?:rel)?ref[ \t]+[.$]"
_EDITS_LINKS = r"(?i)replace[^\n]{0,200}?\.md\b"
_RENDERS_MARKDOWN = r"markdownify|RenderString"
_SHOWS_CODE = r"(?i)highlight|<pre|<code|```"
_COMPUTED_ID = r"""\b(?:id|name)=[^\s>]{0,80}\{\{"""
_MAY_ADD_ANCHORS = (
    _COMPUTED_ID + r"|<h[1-6]|(?m:^)[ \t]*+#+ |[rR]eadFile|\.(?:Raw)?Content\b"
    r"|RenderShortcodes|partial|<script"
)
_KEEPS_THE_ANCHOR = (
    r"""\b(?:id|name)=["']?\{\{[- ]*+\$?\.Anchor[^{}]*+\}\}["'\s>]"""
    r"|range [^{}]{0,40}\.Attributes"  # the id is one of them
)
_ID_PREFIX = r"""\bid=["']?([\w-]++)\{\{"""
_ID = r"""\b(?:id|name)=["']?([^\s"'<>{]+)"""


class Templates:
    def __init__(self, tree: Paths, mounts: Mounts, text_of: Callable[[str], str]) -> None:
        self._tree, self._mounts, self._text_of = tree, mounts, text_of

    @cached_property
    def _files(self) -> dict[str, str]:
        """Each under its place among the layouts, those that win first."""
        files: dict[str, str] = {}
        for mount in self._mounts.of["layouts"]:
            for path in self._tree.walk(mount.source):
                files.setdefault(mount.place_of(path) or "", path)
        return files

    @cached_property
    def shortcodes(self) -> dict[str, str]:
        """The file of each that the repository has."""
        named = ((re.search(_SHORTCODE, place), path) for place, path in self._files.items())
        return {name[1]: path for name, path in reversed(list(named)) if name}

    def _shortcode(self, name: str) -> str | None:
        return self._text_of(self.shortcodes[name]) if name in self.shortcodes else None

    @cached_property
    def hooks(self) -> dict[str, str]:
        """The text of the repository's templates for each `link`, `image`, `heading` and so on."""
        hooks: dict[str, str] = {}
        for place, path in self._files.items():
            if element := re.search(r"_markup/render-([^./]+)", place):
                hooks[element[1]] = hooks.get(element[1], "") + self._text_of(path)
        return hooks

    def renders(self, body: Ref) -> bool:
        """Whether we know that the text inside a shortcode is shown as Markdown."""
        text = self._shortcode(body.target)
        if text is None:
            return re.fullmatch(_NOTES, body.target) is not None
        is_rendered = "early" in body.options or re.search(_RENDERS_MARKDOWN, text)
        return bool(is_rendered and ".Inner" in text and not re.search(_SHOWS_CODE, text))

    def may_add_anchors(self, name: str) -> bool:
        text = self._shortcode(name)
        if text is None:
            return name not in _BUILT_IN and not re.fullmatch(_NOTES, name)
        return re.search(_MAY_ADD_ANCHORS, text) is not None

    def reads(self, name: str) -> bool:
        """Whether a shortcode looks up the file or page that it is given."""
        text = self._shortcode(name)
        return bool(re.search(_READERS, name) if text is None else re.search(_READS, text))

    def mention(self, *words: str) -> bool:
        return any(word in self._all_text for word in words)

    @cached_property
    def _all_text(self) -> str:
        return "\n".join(map(self._text_of, self._files.values()))

    @cached_property
    def layouts(self) -> dict[str, list[str]]:
        """The places of the templates, under their names less any suffix."""
        return paths.grouped(self._files, lambda place: paths.name_of(place).partition(".")[0])

    def computes_ids(self, folder: str, names: Iterable[str]) -> bool:
        """Whether a layout for one section or type makes ids, as from a file of data."""
        places = (place for name in names for place in self.layouts.get(name, ()))
        own = (place for place in places if paths.folder_of(place) in (folder, "section"))
        return any(re.search(_COMPUTED_ID, self._text_of(self._files[place])) for place in own)

    @cached_property
    def ids(self) -> set[str]:
        return set(re.findall(_ID, self._all_text))

    @cached_property
    def id_prefixes(self) -> tuple[str, ...]:
        """Such as `code-`, if a render hook numbers each block of code."""
        hooks = (text for element, text in self.hooks.items() if element != "heading")
        return tuple(prefix for text in hooks for prefix in re.findall(_ID_PREFIX, text))

    @cached_property
    def renames_headings(self) -> bool:
        """Whether a render hook may give a heading any id but Hugo's own."""
        hook = self.hooks.get("heading")
        others, kept = re.subn(_KEEPS_THE_ANCHOR, "", hook or "")
        return hook is not None and (not kept or re.search(_COMPUTED_ID, others) is not None)

    @cached_property
    def may_rewrite_file_links(self) -> bool:
        """A layout may edit a page's HTML. If there is none, the site is built somewhere else."""
        return not self._files or re.search(_EDITS_LINKS, self._all_text) is not None

    @cached_property
    def redirect_files(self) -> list[str]:
        """Those from which a site makes its host's list of redirects."""
        return [path for place, path in self._files.items() if "redir" in paths.name_of(place)]
