"""The redirects that a site leaves to Netlify, Cloudflare Pages or Vercel."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.resolve.context import Context

FILES = ("_redirects", "netlify.toml", "vercel.json")
# The first word of a line in `_redirects`, or `from` in netlify.toml.
_OLD = r"""(?m)^[ \t]*+(?:from[ \t]*+=[ \t]*+["'])?(/[^\s"']*+)"""
_ANY_PATH = r"(?::\w++)?\(\.[*+]\)|:\w++[*+]|\*++"
_ONE_NAME = r"(?::\w++)?\([^()]*+\)|:\w++\??"


class HostRules(RedirectSource):
    """They keep an address from being called dead, but are not judged themselves."""

    def __init__(self, texts: Mapping[str, str], root: str = "/") -> None:
        """`texts` is that of each file of rules, and `root` is the site's path below its host."""
        super().__init__()
        self._root = root
        self._olds = {file: olds for file, text in texts.items() if (olds := _old_addresses(file, text))}
        self.name = ", ".join(map(paths.name_of, self._olds))

    def __bool__(self) -> bool:
        return bool(self._olds)

    @cached_property
    def _matches(self) -> Matcher:
        patterns = (_pattern(old) for olds in self._olds.values() for old in olds)
        # A rule for everything serves the page for errors.
        patterns = (pattern for pattern in patterns if pattern.strip("/*"))
        return any_sphinx_pattern(form for p in patterns for form in (p, p.removesuffix("/**")))

    def may_answer(self, address: str) -> bool:
        return self._matches((self._root + address).removesuffix("index.html").rstrip("/"))


def rules_in(context: Context, folders: Iterable[str], root: str) -> list[RedirectSource]:
    """The rules in those folders and at the repository's root, if there are any."""
    files = (paths.child(f, name) for f in dict.fromkeys(["", *folders]) for name in FILES)
    rules = HostRules({file: context.rule_file(file) for file in files}, root)
    return [rules] if rules else []


def _old_addresses(file: str, text: str) -> list[str]:
    if not file.endswith(".json"):
        return re.findall(_OLD, text)
    try:
        config = json.loads(text)
        rules = [*config.get("redirects", ()), *config.get("rewrites", ())]
        return [str(rule["source"]) for rule in rules]
    except (ValueError, RecursionError, AttributeError, LookupError, TypeError):
        return []  # the host refuses it too


def _pattern(old: str) -> str:
    return re.sub(_ONE_NAME, "*", re.sub(_ANY_PATH, "**", old)).rstrip("/")
