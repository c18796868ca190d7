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
        self._model: Value | None = None  # the last entry that a new one can follow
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
        self.entries.append(
            Redirect(forms, new, path, ref, judge(path, ref) if is_inside else None)
        )
        if is_item(entry):
            self._model = entry

    def may_answer(self, address: str) -> bool:
        return not self.is_complete or address.endswith(self._suffixes)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        # A translation that moves alone must not redirect the page in the other languages.
        is_translation = move.url.startswith(
            tuple(filter(None, self._config.locale_roots.values()))
        )
        if self._model is None or is_translation or re.search("[?#%]", move.old_url + move.url):
            return ()
        span, to = self._model.span, self._model["to"]
        lines, values = open_lines(span.path), {"from": f"/{move.old_url}", "to": f"/{move.url}"}
        mark, quote = to.key_span.style, "'" if to.span.style == "'" else '"'
        keys = [key for key in self._model.table() if key in values]
        pairs = [f"{mark}{key}{mark}: {_quoted(values[key], quote)}" for key in keys]
        margin, text = lines[span.line][: span.column - 1], _text_at(lines, span)
        before = " " if margin.strip() else "\n" + margin
        opening, closing = (
            re.findall(r"^\{(\s*)", text)[0],
            re.findall(r"(?<!\s)(,?\s*)\}$", text)[0],
        )
        between = "," + (opening if "\n" in opening else " ")
        entry = f",{before}{{{opening}{between.join(pairs)}{closing}}}".replace(
            "\n", lines.line_end
        )
        return [Edit(span.path, span.end_line, span.end_column, "", entry)]


def _text_at(lines: Lines, span: Span) -> str:
    whole = [lines[number] for number in range(span.line, span.end_line)]
    return "\n".join([*whole, lines[span.end_line][: span.end_column - 1]])[span.column - 1 :]


def _quoted(text: str, quote: str) -> str:
    literal = json.dumps(text, ensure_ascii=not text.isprintable())
    return literal if quote == '"' else "'" + literal[1:-1].replace("'", "\\'") + "'"
