"""The `aliases` of a page's front matter, which Hugo publishes as redirects to the page."""

import json
import posixpath
import re
from collections.abc import Callable, Sequence

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.generators.hugo.build import Build
from docs_hooks.generators.hugo.content import MARKDOWN, Item
from docs_hooks.generators.hugo.matter import Matter
from docs_hooks.generators.hugo.values import flag, strings
from docs_hooks.markup.reference import Kind, Positions, Ref
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource

_KEY = r"""(?im)^["']?aliases["']?[ \t]*+[:=][ \t]*+"""
_JSON_KEY = r'"aliases"\s*+:\s*+'
_ONE_LINE = deferred(r"\[[^\[\]\n]*?(?=,?[ \t]*+\])")
_ITEMS = deferred(r"""(?:\[?\n([ \t]*+(?:- ++|(?=")))(["']?)[^\n]*+)+""")


class Aliases(RedirectSource):
    name = "aliases"

    def __init__(self, build: Build, has_file: Callable[[str], object]) -> None:
        super().__init__()
        self._build = build
        content = build.content
        # A site may turn Hugo's own redirects off, and have a template list them for its host.
        is_listed = build.templates.redirect_files or build.mounts.absent_themes
        is_off = flag(build.config.get("disablealiases")) and not is_listed
        for page in () if is_off else content.pages.values():
            names = strings(content.matter(page).get("aliases"))
            for url in build.urls.of_item(page)[:1] if names else ():
                ref = Ref(Kind.TEXT, "/" + url, 1, 1)
                for name in names:
                    # A page or file at the same address is written over the redirect.
                    if old := tuple(a for a in self._addresses(name, page, url) if not has_file(a)):
                        self.entries.append(Redirect(old, url, page.path, ref))

    def _addresses(self, name: str, page: Item, url: str) -> list[str]:
        """Newer releases put the language before an alias that starts with `/`."""
        urls = self._build.urls
        starts = [urls.prefix(page.language), ""]
        if not name.startswith("/"):
            starts = [paths.folder_of(url.rstrip("/"))]
        ending = "" if name.endswith(".html") else ".html" if urls.is_ugly(page) else "/"
        places = (posixpath.normpath("/" + f"{start}/{name}".lstrip("/"))[1:] for start in starts)
        endings = dict.fromkeys([ending, ending and "/"])
        return [(place + end).lstrip("/") for place in dict.fromkeys(places) for end in endings]

    def add(self, move: PageMove) -> Sequence[Edit]:
        build = self._build
        page = build.content.by_path[move.page]
        name = "/" + move.old_url
        if build.urls.prefix(page.language):  # only a relative one means the same in every release
            name = paths.relative(name, paths.folder_of(move.url.rstrip("/")))
            name += "/" * move.old_url.endswith("/")
        path = build.tree.resolve(page.path) or page.path
        text = build.tree.peek(path)
        matter = Matter(text)
        if move.old_url not in self._addresses(name, page, move.url) or not name.isprintable():
            return ()
        if not (matter.block or (path.endswith(MARKDOWN) and text)):
            return ()
        offset, new = _insertion(matter, name)
        wanted = {**matter.values, "aliases": [*strings(matter.get("aliases")), name]}
        if Matter(text[:offset] + new + text[offset:]).values != wanted:
            return ()
        end = "\r\n" if b"\r\n" in build.tree.read(path, 4096) else "\n"
        return [Edit(path, *Positions(text).at(offset), "", new.replace("\n", end))]


def _insertion(matter: Matter, name: str) -> tuple[int, str]:
    """Where in the page to write what. The caller checks that it has the intended effect."""
    block, quoted = matter.block, json.dumps(name, ensure_ascii=False)
    plain = name if re.fullmatch(r"/[\w./-]*", name) else quoted
    if not block:
        return 0, f"---\naliases:\n  - {plain}\n---\n"
    key = re.search(_JSON_KEY if matter.format == "json" else _KEY, block)
    if key is None and matter.format == "json":
        first = block.index('"')
        return first, f'"aliases": [{quoted}],{block[block.index("{") + 1 : first]}'
    if key is None and matter.format == "yaml":
        return len(block) - 3, f"aliases:\n  - {plain}\n"
    if key is None:
        table = re.search(r"\n\s*+\[", block)  # what follows a table's name belongs to it
        return table.start() + 1 if table else len(block) - 3, f"aliases = [{quoted}]\n"
    if line := _ONE_LINE.match(block, key.end()):
        is_plain = matter.format == "yaml" and not re.search("[\"']", line[0])
        return line.end(), ", " * (line[0] != "[") + (plain if is_plain else quoted)
    if items := _ITEMS.match(block, key.end()):
        is_flow = items[0].startswith("[")
        item = f"\n{items[1]}{quoted if items[2] or is_flow else plain}"
        return items.end(), (item + "," if items[0].endswith(",") else "," * is_flow + item)
    return key.end(), f"\n  - {plain}"
