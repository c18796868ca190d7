"""The mkdocs-redirects plugin: a table from old pages' names to pages or URLs."""

import json
import re
from collections.abc import Sequence

from yaml import MappingNode, Node, ScalarNode

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.generators.mkdocs.layout import MARKDOWN
from docs_hooks.generators.mkdocs.sources import Sources
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.yaml_nodes import is_computed, table
from docs_hooks.model.link import missing
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, line_after
from docs_hooks.model.target import FileTarget

# What stands before a value that has its line to itself: the margin, the key and the separator.
_LEAD = deferred(r"""([ \t]*+)(?:(["']).*\2|[^\s"'{\[#-][^{\[]*?)([ \t]*+[:=][ \t]*+)""")
_AFTER = deferred(r"(,?)[ \t]*+(?:#.*)?")


class RedirectMaps(RedirectSource):
    name = "mkdocs-redirects"

    def __init__(self, site: Sources) -> None:
        super().__init__()
        self._site = site
        self._maps = maps = site.options.option("redirects", "redirect_maps")
        hooks = map(site.tree.peek, site.options.scripts)
        self.is_complete = not (is_computed(maps) or any("redirect_maps" in t for t in hooks))
        self._table = table(maps)
        self._last = max(self._table.values(), key=lambda node: node.start_mark.index, default=None)
        self.entries = [self._entry(old, node) for old, node in self._table.items()]

    def _entry(self, old: str, node: Node) -> Redirect:
        site, ref = self._site, yaml_nodes.reference(node)
        file, olds = site.options.file_of(node), tuple(site.page_urls(paths.join("", old) or old))
        if not ref.target or ref.target.lower().startswith(("http://", "https://")):
            return Redirect(olds, None, file, ref)
        stem = ref.target.partition("#")[0]
        target = FileTarget(
            ref, file, site.source, stem, self._is_page, start=lambda _: site.source
        )
        target = target._replace(tail=ref.target[len(stem) :])
        page = site.file_for(target, "")
        if page and self._is_page(page):
            (link,) = site.file_link(RULE, file, target, "")
            return Redirect(olds, site.url_of(page), file, ref, link)
        (link,) = site.link(RULE, file, target)
        if link.verdict.is_missing and stem != old and stem in self._table:
            link = link._replace(verdict=missing("the plugin follows no second redirect"))
        return Redirect(olds, None, file, ref, link)

    def _is_page(self, path: str) -> bool:
        return self._site.layout.has(path) and path.endswith((*self._site.suffixes, ".py"))

    def add(self, move: PageMove) -> Sequence[Edit]:
        site, last = self._site, self._last
        old, new = site.name_of(move.old_page), site.name_of(move.page)
        if site.layout.languages.default:  # the plugin knows nothing of languages
            return ()
        if move.old_url not in site.page_urls(old):  # as for a post
            old = move.old_url.removesuffix("/").removesuffix(".html") + ".md"
        is_sound = old.endswith(MARKDOWN) and move.old_url in site.page_urls(old) and "#" not in new
        if not (is_sound and isinstance(last, ScalarNode) and (old + new).isprintable()):
            return ()
        file = site.options.file_of(last)
        if old in self._table or not site.tree.is_editable(file):
            return ()
        line = self._line_like(file, last, old, new)
        return [line_after(site.tree, file, last.end_mark.line + 1, line)] if line else ()

    def _line_like(self, file: str, last: ScalarNode, old: str, new: str) -> str | None:
        start, end = last.start_mark, last.end_mark
        text = self._site.tree.text(file).split("\n")[start.line][:5000]
        lead, after = _LEAD.fullmatch(text[: start.column]), _AFTER.fullmatch(text[end.column :])
        if not (lead and after and start.line == end.line):
            return None
        is_toml = file.endswith(".toml")
        is_in_braces = isinstance(self._maps, MappingNode) and self._maps.flow_style
        if (is_in_braces and not after[1]) or (is_toml and not lead[2]):
            return None
        key, value = _quoted(old, lead[2] or ""), _quoted(new, last.style or "")
        return f"{lead[1]}{key}{lead[3]}{value}{after[1]}"


def _quoted(name: str, mark: str) -> str:
    """In the neighbour's quotes if they will do. A JSON string is good YAML and good TOML."""
    if not mark and re.fullmatch(r"\w[\w./-]*\.\w+", name):
        return name
    return f"'{name}'" if mark == "'" and "'" not in name else json.dumps(name, ensure_ascii=False)
