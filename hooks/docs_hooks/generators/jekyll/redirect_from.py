"""jekyll-redirect-from, which keeps each redirect in a page's front matter."""

import json
import re
from collections.abc import Iterator, Sequence

from yaml import Node, ScalarNode, SequenceNode

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.jekyll.files import JekyllFiles
from docs_hooks.generators.jekyll.permalinks import written_at
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import Spelling
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, line_after, on_host
from docs_hooks.sites.publication import built_name

_FROM = "redirect_from"


class RedirectFrom(RedirectSource):
    name = "jekyll-redirect-from"

    def __init__(self, site: JekyllFiles) -> None:
        super().__init__()
        self._site = site
        for page in site.pages:
            if "redirect_" in site.front_matter(page).block:
                url = site.url_of(page)
                self.entries += () if url is None else self._entries(page, url)

    def _entries(self, page: str, url: str) -> Iterator[Redirect]:
        site, matter = self._site, self._site.front_matter(page)
        for ref in map(yaml_nodes.reference, _values(matter.get(_FROM))):
            old = written_at(unquoted(ref.target))
            if not self._is_overwritten(old):
                yield Redirect((old,), url, page, ref)
        for ref in map(yaml_nodes.reference, _values(matter.get("redirect_to"))[:1]):
            written, host = ref._replace(spelling=Spelling.URL), site.roots[0][0]
            address = site.address(written, page, from_site=True) or on_host(written, page, host)
            link = next(iter(site.address_link(RULE, page, address)), None)
            new = address and address.path.removeprefix(site.roots[0][1])
            yield Redirect((url,), new, page, ref, link)

    def _is_overwritten(self, old: str) -> bool:
        """Redirects are written after the pages, but before all other files."""
        site = self._site
        file = site.addresses.get(built_name(old))
        entry = site.entry(file) if file else None
        return bool(file and entry and (entry.collection or not site.has_front_matter(file)))

    def add(self, move: PageMove) -> Sequence[Edit]:
        site, page = self._site, move.page
        matter = site.front_matter(page)
        if not matter.block or re.search("[:%]", move.old_url):  # Jekyll would expand it
            return ()
        old = "/" + move.old_url
        value = old if re.fullmatch(r"[\w./~+-]+", old) else json.dumps(old, ensure_ascii=False)
        lines, node = matter.block.split("\n"), matter.get(_FROM)
        if node is None:
            # A block that does not parse, or is not plain `key: value` lines, cannot take a key.
            is_plain = all(re.match(r"\w|$", line) for line in _first_content(lines[1:-1]))
            if not is_plain or re.search(rf"(?m)^{_FROM}\b", matter.block):
                return ()
            return [line_after(site.tree, page, len(lines) - 1, f"{_FROM}:\n  - {value}")]
        return self._extended(page, lines, node, value)

    def _extended(self, page: str, lines: list[str], node: Node, value: str) -> Sequence[Edit]:
        last = (_values(node) or [node])[-1]
        start, end = last.start_mark, last.end_mark
        before, tree = lines[start.line][: start.column], self._site.tree
        if start.line != end.line or not isinstance(last, ScalarNode) or "&" in lines[start.line]:
            return ()
        if last.style == '"' and not value.startswith('"'):
            value = f'"{value}"'
        if isinstance(node, SequenceNode) and node.flow_style:
            return [Edit(page, end.line + 1, end.column + 1, "", ", " + value)]
        if isinstance(node, SequenceNode):
            return [line_after(tree, page, end.line + 1, before + value)]
        if before.rstrip() != _FROM + ":":
            return ()
        first = [lines[start.line][start.column :]] if last.value else []
        added = line_after(tree, page, end.line + 1, "\n".join(f"  - {v}" for v in (*first, value)))
        rest = lines[start.line][len(_FROM) + 1 :]
        return [added._replace(column=len(_FROM) + 2, old=rest)] if first else [added]


def _values(node: Node | None) -> list[Node]:
    return list(filter(yaml_nodes.string, yaml_nodes.items(node) or [node])) if node else []


def _first_content(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip() and not line.lstrip().startswith("#")][:1]
