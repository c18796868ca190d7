"""The entries of `@docusaurus/plugin-client-redirects`."""

import re
from collections.abc import Callable, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.javascript.values import all_strings, is_item, is_string
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.markup.values import Value
from docs_hooks.model.entry_edits import Entry
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.link import Link
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource


class ClientRedirects(RedirectSource):
    """Each language is built on its own, and so has every entry below its own root."""

    name = "plugin-client-redirects"

    def __init__(self, config: Config, options: Value, judge: Callable[[str, Ref], Link]) -> None:
        super().__init__()
        self._config = config
        self._items: dict[int, Value] = {}  # the entries that are written in the list itself
        listed, extensions = options["redirects"], options["fromExtensions"]
        self._suffixes = tuple(f".{extension}" for extension in extensions.strings())
        has_rules = options["createRedirects"] or options["toExtensions"]
        self.is_complete = not (has_rules or listed.is_computed or extensions.is_computed)
        for entry in listed:
            self._take(entry, judge)

    def _take(self, entry: Value, judge: Callable[[str, Ref], Link]) -> None:
        olds, to = all_strings(entry["from"]), entry["to"]
        if not (olds and is_string(to)):
            self.is_complete = False
            return
        path, ref = to.span.path, to.ref()._replace(spelling=Spelling.URL_IN_QUOTES)
        is_inside = ref.target.startswith("/") and not ref.target.startswith("//")
        new = unquoted(re.split("[?#]", ref.target)[0])[1:] if is_inside else None
        roots = self._config.locale_roots.values()
        names = [root + unquoted(old).strip("/") for root in roots for old in olds]
        # An entry is written as a folder's index, which answers with or without the slash.
        forms = tuple(form for name in names for form in (name, f"{name}/".lstrip("/")))
        link = judge(path, ref) if is_inside else None
        # A page is served before a redirect at its address, so that is no loop.
        self.entries.append(Redirect(forms, None if new in forms else new, path, ref, link))
        if is_item(entry):
            self._items[id(self.entries[-1])] = entry

    def may_answer(self, address: str) -> bool:
        return not self.is_complete or address.endswith(self._suffixes)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        # A translation that moves alone must not redirect the page in the other languages.
        is_translation = self._config.locale_roots.get(move.url.partition("/")[0])
        if is_translation or re.search("[?#%]", move.old_url + move.url):
            return ()
        for model in reversed(self._items.values()):  # one that names a variable cannot be copied
            entry = Entry(open_lines(model.span.path), model, in_brackets=True)
            paths = {model["from"].span: f"/{move.old_url}", model["to"].span: f"/{move.url}"}
            if edits := entry.followed_by_copy(paths):
                return edits
        return ()

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        """Only one with no other address to keep."""
        item = self._items.get(id(entry))
        if not item or len(item["from"].as_list()) > 1:
            return ()
        return Entry(open_lines(item.span.path), item, in_brackets=True).dropped()
