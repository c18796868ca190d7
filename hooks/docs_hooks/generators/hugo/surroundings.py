"""Whether what stands around a reference may keep it from the reader."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo import shortcodes
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item
from docs_hooks.generators.hugo.values import flag, table
from docs_hooks.markup.reference import Kind, Positions, Ref

_COMMENT = deferred(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_Edges = list[tuple[int, int]]  # the line and column at which each stretch starts, and then ends


class Surroundings:
    def __init__(self, build: Build) -> None:
        self._build = build
        self._edges: dict[tuple[str, str], _Edges] = {}

    def may_hide(self, page: Item, ref: Ref) -> bool:
        if "tag" not in ref.options:
            return self._is_in("blocks", page, ref)
        # Hugo drops HTML that it is not told to keep, with any `{{< >}}` in it. In a comment that
        # it keeps, a figure is not shown either, but a `ref` fails the build.
        renderer = table(self._build.config.get("markup"), "goldmark", "renderer")
        is_live = ref.kind is Kind.TAG and (flag(renderer.get("unsafe")) or "early" in ref.options)
        return not is_live and self.is_in_a_comment(page, ref)

    def is_in_a_comment(self, page: Item, ref: Ref) -> bool:
        """For a shortcode, which is expanded there too."""
        return "tag" in ref.options and self._is_in("comments", page, ref)

    def _is_in(self, what: str, page: Item, ref: Ref) -> bool:
        key = page.path, what
        if key not in self._edges:
            text = self._build.tree.peek(page.path)
            comments = (comment.span() for comment in _COMMENT.finditer(text))
            spans = comments if what == "comments" else self._other_blocks(text)
            self._edges[key] = _edges(text, spans)
        return bisect_right(self._edges[key], (ref.line, ref.column)) % 2 == 1

    def _other_blocks(self, text: str) -> Iterable[tuple[int, int]]:
        """A shortcode may show its text as code, or not at all."""
        shows = self._build.templates.shows_markdown
        return [
            (call.end, end)
            for call, end in shortcodes.blocks(list(shortcodes.calls(text)))
            if not shows(call.name, is_markdown=call.is_markdown)
        ]


def _edges(text: str, spans: Iterable[tuple[int, int]]) -> _Edges:
    offsets: list[int] = []
    for start, end in sorted(spans):
        if offsets and start <= offsets[-1]:
            offsets[-1] = max(offsets[-1], end)
        else:
            offsets += start, end
    return list(map(Positions(text).at, offsets))
