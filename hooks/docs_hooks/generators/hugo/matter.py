"""Front matter in Hugo's three formats, parsed only if it may hold a key that is asked for."""

import re
from functools import cached_property
from typing import Any

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.generators.hugo import values
from docs_hooks.generators.hugo.values import Table

# Unlike other generators, Hugo lets blank lines come first.
_BLOCK = deferred(
    r"\s*+(?:(?P<yaml>---.*?)^---|\+\+\+(?P<toml>.*?)^\+\+\+"
    r'|(?P<json>\{\s*+"(?:[^\n]*\}[ \t]*+$|.*?^\})))',
    re.DOTALL | re.MULTILINE,
)


class Matter:
    def __init__(self, page: str) -> None:
        match = _BLOCK.match(page)
        self.block = match[0] if match else ""  # all up to its end, fences included
        self.has_text_after = bool(page[len(self.block) :].strip())
        self.format = str(match.lastgroup) if match else ""
        self._body = match[self.format] if match else ""
        self._lower = self._body.lower()

    @cached_property
    def values(self) -> Table:
        try:
            return values.table(values.parse(self._body, "." + self.format)) if self._body else {}
        except Unreadable:
            return {}

    def get(self, key: str) -> Any:
        if key not in self._lower:
            return None
        # Most keys that matter here are also common in titles and descriptions.
        is_key = re.search(rf"""{key}["']?[ \t]*+[:=\].]""", self._lower)
        return self.values.get(key) if is_key else None

    def may_be_dated_after(self, year: int) -> bool:
        return any(int(found) > year for found in re.findall(r"(\d{4})-\d\d-\d\d", self._body))
