"""The entries of `@docusaurus/plugin-client-redirects`."""

import json
import re
from collections.abc import Callable, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.javascript.values import all_strings, is_item, is_string
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.markup.values import Span, Value
from docs_hooks.model.lines import Lines, OpenLines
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
        if not self._items or is_translation or re.search("[?#%]", move.old_url + move.url):
            return ()
        model = [*self._items.values()][-1]
        span, to, lines = model.span, model["to"], open_lines(model.span.path)
        mark, quote = to.key_span.style, "'" if to.span.style == "'" else '"'
        values = {"from": _quoted(f"/{move.old_url}", quote), "to": _quoted(f"/{move.url}", quote)}
        pairs = [f"{mark}{key}{mark}: {values[key]}" for key in model.table() if key in values]
        margin, inside, _ = _around(lines, span)
        opening = inside[: -len(inside.lstrip())]
        closing = inside[len(inside.rstrip().removesuffix(",")) :]
        before, between = " " if margin.strip() else "\n" + margin, opening * ("\n" in opening)
        text = f",{before}{{{opening}{(',' + (between or ' ')).join(pairs)}{closing}}}"
        return [Edit(span.path, *span[3:5], "", text.replace("\n", lines.line_end))]

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        """Only one with lines of its own, and with no other address to keep."""
        item = self._items.get(id(entry))
        if not item or len(item["from"].as_list()) > 1:
            return ()
        before, _, after = _around(lines := open_lines(item.span.path), item.span)
        is_last_in_json = item.span.path.endswith(".json") and "," not in after
        is_alone = not (before + after).strip(", \t") and "," not in before and not is_last_in_json
        return [lines.dropped(number) for number in item.span.lines] if is_alone else ()


def _around(lines: Lines, span: Span) -> tuple[str, str, str]:
    """The text of an object's lines: before its braces, between them, and after them."""
    above = "".join(lines[number] + "\n" for number in range(span.line, span.end_line))
    text, end = above + lines[span.end_line], len(above) + span.end_column - 1
    return text[: span.column - 1], text[span.column : end - 1], text[end:]


def _quoted(text: str, quote: str) -> str:
    literal = json.dumps(text, ensure_ascii=not text.isprintable())
    return literal if quote == '"' else "'" + literal[1:-1].replace("'", "\\'") + "'"
