"""The `aliases` of a page's front matter, which Hugo publishes as redirects to the page."""

import json
import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import filterfalse

from docs_hooks.base import paths
from docs_hooks.finding import Edit
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import Item
from docs_hooks.generators.hugo.probes import front_matter_of
from docs_hooks.markup import front_matter
from docs_hooks.markup.reference import Positions
from docs_hooks.model.entry_edits import Entry, quoted
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource


class Aliases(RedirectSource):
    name = "aliases"

    def __init__(self, build: Build, has_file: Callable[[str], object]) -> None:
        super().__init__()
        self._build = build
        content = build.content
        # A site may turn Hugo's own redirects off, and have a template list them for its host.
        is_listed = build.templates.redirect_files or build.lacks_templates
        self.conflicts_with_pages = not build.config.is_on("disablealiases")
        for page in content.pages.values() if self.conflicts_with_pages or is_listed else ():
            for alias in content.front_matter(page.path)["aliases"].as_list():
                for url in build.addresses.of_item(page)[:1] if alias.string() else ():
                    addresses = self._addresses(alias.string(), page, url)
                    # It is dead only if a page has its address in every release.
                    free = tuple(filterfalse(has_file, addresses))
                    if free or page.path not in map(has_file, addresses):
                        path = build.tree.resolve(page.path) or page.path
                        self.entries.append(Redirect(free or addresses, url, path, alias.ref()))
        if self.conflicts_with_pages:
            self.entries.reverse()  # the last one is published
            self.report_shared_addresses()

    def _addresses(self, name: str, page: Item, url: str) -> tuple[str, ...]:
        """Newer releases put the language before an alias that starts with `/`."""
        build = self._build
        starts = [build.variants.prefix(page.variant), ""]
        if not name.startswith("/"):
            starts = [paths.folder_of(url.rstrip("/"))]
        ending = "" if name.endswith(".html") else ".html" if build.addresses.is_ugly(page) else "/"
        places = (posixpath.normpath("/" + f"{start}/{name}".lstrip("/"))[1:] for start in starts)
        endings = dict.fromkeys([ending, ending and "/"])
        return tuple((it + end).lstrip("/") for it in dict.fromkeys(places) for end in endings)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        build = self._build
        page = build.content.by_path[move.page]
        name = "/" + move.old_url
        if build.variants.prefix(page.variant):  # only a relative one is the same in all releases
            name = paths.relative(name, paths.folder_of(move.url.rstrip("/")))
            name += "/" * move.old_url.endswith("/")
        path = build.tree.resolve(page.path) or page.path
        if move.old_url not in self._addresses(name, page, move.url) or not name.isprintable():
            return ()
        if not (build.tree.is_plain_file(path) and build.probes.is_page(page.path)):
            return ()
        lines = open_lines(path)
        text, old = lines.text, front_matter_of(lines.text)
        for last in old["aliases"].items()[-1:]:
            entry = Entry(lines, last, in_brackets=bool(old["aliases"].span.style))
            return entry.followed_by_copy({last.span: name})
        block = front_matter.block_of(text, any_format=True)
        if not (block or (path.endswith(build.config.markdown) and text)):
            return ()
        offset, new = _insertion(block, name)
        wanted = {**(old.bare() or {}), "aliases": [name]}
        result = front_matter_of(text[:offset] + new + text[offset:])
        if old["aliases"].string() or result.bare() != wanted:
            return ()
        return [Edit(path, *Positions(text).at(offset), "", new.replace("\n", lines.line_end))]


def _insertion(block: str, name: str) -> tuple[int, str]:
    """Where to write the page's first alias. The caller checks that it has the intended effect."""
    item, listed = f"  - {quoted(name, '')}", json.dumps([name], ensure_ascii=False)
    if empty := re.search(r"""(?im)^[ "']*+aliases["']? *+[:=](?: *+(\[)(?=\])|(?= *+$))""", block):
        return empty.end(), listed[1:-1] if empty[1] else f"\n{item}"
    if not block:
        return 0, f"---\naliases:\n{item}\n---\n"
    if block.endswith("---"):
        return len(block) - 3, f"aliases:\n{item}\n"
    if block.endswith("+++"):
        table = re.search(r"\n\s*+\[", block)  # what follows a table's name belongs to it
        return table.start() + 1 if table else len(block) - 3, f"aliases = {listed}\n"
    first = block.index('"')
    return first, f'"aliases": {listed},{block[block.index("{") + 1 : first]}'
