"""The entries of `@docusaurus/plugin-client-redirects`."""

import json
import re
from collections.abc import Callable, Sequence

from docs_hooks.base.text import unquoted
from docs_hooks.finding import Edit
from docs_hooks.generators.docusaurus.config import Config
from docs_hooks.generators.docusaurus.values import Span, Value
from docs_hooks.markup.reference import Ref, Spelling
from docs_hooks.model.link import Link
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource


class ClientRedirects(RedirectSource):
    """Each language is built on its own, and so has every entry below its own root."""

    name = "plugin-client-redirects"

    def __init__(self, config: Config, options: Value, judge: Callable[[str, Ref], Link]) -> None:
        super().__init__()
        self._config = config
        self._model: Value | None = None  # the last entry that a new one can follow
        listed, extensions = options.get("redirects"), options.get("fromExtensions")
        self._suffixes = tuple(f".{extension}" for extension in extensions.strings or ())
        is_computed = listed.is_open or extensions.is_open
        others = (options.get(key) for key in ("createRedirects", "toExtensions"))
        self.is_complete = not is_computed and all(value.is_absent for value in others)
        for entry in listed.items:
            self._take(entry, judge)

    def _take(self, entry: Value, judge: Callable[[str, Ref], Link]) -> None:
        olds, found = entry.get("from").strings, entry.get("to").located()
        if not (olds and found):
            self.is_complete = False
            return
        path, ref = found[0], found[1]._replace(spelling=Spelling.URL_IN_QUOTES)
        is_inside = ref.target.startswith("/") and not ref.target.startswith("//")
        new = unquoted(re.split("[?#]", ref.target)[0])[1:] if is_inside else None
        roots = self._config.locale_roots.values()
        names = [root + unquoted(old).strip("/") for root in roots for old in olds]
        # An entry is written as a folder's index, which answers with or without the slash.
        forms = tuple(form for name in names for form in (name, f"{name}/".lstrip("/")))
        self.entries.append(
            Redirect(forms, new, path, ref, judge(path, ref) if is_inside else None)
        )
        if entry.span and _is_an_item(entry.span):
            self._model = entry

    def may_answer(self, address: str) -> bool:
        return not self.is_complete or address.endswith(self._suffixes)

    def add(self, move: PageMove) -> Sequence[Edit]:
        if self._model is None or self._model.span is None:
            return ()
        (source, start, end), roots = self._model.span, self._config.locale_roots.values()
        root = max((root for root in roots if move.url.startswith(root)), key=len)
        old, new = ("/" + url.removeprefix(root) for url in (move.old_url, move.url))
        # A translation that moves alone must not redirect the page in the other languages.
        if root or re.search("[?#%]", old + new):
            return ()
        model = self._model.span.text
        quote = "'" if re.search(r"""\bto['"]?\s*:\s*'""", model) else '"'
        mark = next(iter(re.findall(r"""(['"])to\1\s*:""", model)), "")
        values = {"from": old, "to": new}
        pairs = [
            f"{mark}{key}{mark}: {_quoted(values[key], quote)}"
            for key in self._model.table
            if key in values
        ]
        line, column = source.at(start)
        margin = source.text.split("\n", line)[line - 1][: column - 1]
        before = " " if margin.strip() else "\n" + margin
        opening, closing = (
            _edge(pattern, model) for pattern in (r"^\{(\s*)", r"(?<!\s)(,?\s*)\}$")
        )
        between = "," + (opening if "\n" in opening else " ")
        text = f",{before}{{{opening}{between.join(pairs)}{closing}}}"
        if b"\r\n" in self._config.tree.read(self._config.tree.resolve(source.path) or "", 4096):
            text = text.replace("\n", "\r\n")
        return [Edit(source.path, *source.at(end), "", text)]


def _is_an_item(span: Span) -> bool:
    """Whether the object is written in the list itself, and not in a variable."""
    before = span.source.data[max(span.start - 2000, 0) : span.start]
    before = re.sub(rb"(?m)(?:^|(?<=\s))//.*|/\*(?:[^*]|\*(?!/))*+\*/", b"", before)
    return before.rstrip().endswith((b"[", b","))


def _edge(pattern: str, model: str) -> str:
    found = re.search(pattern, model)
    return found[1] if found else ""


def _quoted(text: str, quote: str) -> str:
    literal = json.dumps(text, ensure_ascii=not text.isprintable())
    return literal if quote == '"' else "'" + literal[1:-1].replace("'", "\\'") + "'"
