"""book.toml."""

import tomllib
from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.markup.reference import check_depth

# Preprocessors that add no page or file and rewrite no link. Any other may do anything.
_HARMLESS = (
    *("admonish", "alerts", "callouts", "emojicodes", "footnote", "graphviz", "index", "katex"),
    *("last-changed", "links", "mermaid", "open-on-gh", "pagetoc", "plantuml", "svgbob", "tabs"),
    "toc",
)


class Config:
    def __init__(self, text: str) -> None:
        try:
            self._values = tomllib.loads(text)
        except ValueError as error:
            raise Unreadable(f"is not valid TOML: {error}") from None
        except RecursionError:
            check_depth(len(text))
            raise
        self.text = text
        self.preprocessors = list(self.table("preprocessor"))
        self.not_found_page = self.string("output", "html", "input-404") or "404.md"
        self.added_files = [
            *self.strings("output", "html", "additional-css"),
            *self.strings("output", "html", "additional-js"),
        ]
        self.unknown_preprocessors = [p for p in self.preprocessors if p not in _HARMLESS]

    def get(self, *keys: str) -> object:
        value: object = self._values
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    def table(self, *keys: str) -> dict[str, Any]:
        value = self.get(*keys)
        return value if isinstance(value, dict) else {}

    def string(self, *keys: str) -> str:
        value = self.get(*keys)
        return value if isinstance(value, str) else ""

    def strings(self, *keys: str) -> list[str]:
        value = self.get(*keys)
        return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []

    def runs(self, built_in: str) -> bool:
        """Whether `index` or `links`, the two preprocessors that come with mdBook, is on."""
        is_default = self.get("build", "use-default-preprocessors") is not False
        return is_default or built_in in self.preprocessors
