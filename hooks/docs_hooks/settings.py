"""Settings from .docs-hooks.toml, or else from [tool.docs-hooks] in pyproject.toml."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from docs_hooks.base import limits
from docs_hooks.base.errors import Failure, Unreadable, nearest
from docs_hooks.base.paths import join
from docs_hooks.base.patterns import Matcher, git_patterns, too_wild
from docs_hooks.base.text import page_text
from docs_hooks.repo.tree import Tree

FILE, PYPROJECT, BASELINE = ".docs-hooks.toml", "pyproject.toml", ".docs-hooks-baseline.json"
HEADER_HOOK = "asf-license-header"
_HOOKS = (
    *(HEADER_HOOK, "toctree-refs", "orphan-docs", "image-paths", "doc-links", "cross-refs"),
    *("link-syntax", "site-urls", "code-refs", "unused-images", "rstcheck", "pymarkdown"),
)
RAT_DIALECTS = ("names", "fnmatch", "ant")
LONGEST_TIME = 86_400

# A schema is a table of schemas, a list of one schema, a tuple of choices, or one of these words.
TEXT, PATH, PATTERN, SECONDS, ANY_KEY = "text", "path", "pattern", "seconds", "*"
URLS, PATH_OR_OFF, TARGET = "one or more URLs", "a path, or false", "a pattern for a target"
SCHEMA: dict[str, Any] = {
    "exclude": [PATTERN],
    "generated": [PATTERN],
    "disable": [TEXT],
    "ignore-targets": [TARGET],
    "repository": URLS,
    "sites": [
        {
            "type": TEXT,
            "source": PATH,
            "config": PATH,
            "root": TEXT,
            "suffixes": [TEXT],
            "exclude": [TEXT],
            "url": URLS,
        }
    ],
    **{hook: {"exclude": [PATTERN]} for hook in _HOOKS},
}
SCHEMA["rstcheck"]["time-limit"] = SCHEMA["pymarkdown"]["time-limit"] = SECONDS
SCHEMA["cross-refs"]["outside-labels"] = [TEXT]
SCHEMA[HEADER_HOOK] |= {
    "text": TEXT,
    "styles": {ANY_KEY: TEXT},
    "rat-excludes": PATH_OR_OFF,
    "rat-dialect": RAT_DIALECTS,
}


class SiteSetting(NamedTuple):
    source: str
    type: str | None = None
    config: str | None = None
    root: str | None = None
    suffixes: list[str] | None = None
    exclude: list[str] | None = None
    url: list[str] | None = None


class Settings:
    def __init__(self, file: str, values: Mapping[str, Any]) -> None:
        self.file = file
        self._values = values = self._checked(values, SCHEMA, "")
        self.is_empty = not values
        self.is_generated = git_patterns(values.get("generated", ()))
        if any("source" not in site for site in values.get("sites", ())):
            raise self.error("each [[sites]] needs `source`, the folder that holds its pages")
        self.sites = [SiteSetting(**site) for site in values.get("sites", ())]
        self.disabled: list[str] = values.get("disable", [])
        self.repositories: list[str] = values.get("repository", [])
        # Giving an address makes a full run report the URLs into it.
        self.has_addresses = bool(self.repositories or any(site.url for site in self.sites))

    def urls_of(self, source: str) -> list[str]:
        return [url for site in self.sites if site.source == source for url in site.url or ()]

    def has(self, hook: str) -> bool:
        return hook in self._values

    def of(self, hook: str) -> Mapping[str, Any]:
        table: Mapping[str, Any] = self._values.get(hook, {})
        return table

    def excludes(self, hook: str) -> Matcher:
        return git_patterns([*self._values.get("exclude", ()), *self.of(hook).get("exclude", ())])

    def ignores(self, target: str) -> bool:
        patterns = self._values.get("ignore-targets", ()) if target else ()
        return any(fnmatchcase(target, pattern) for pattern in patterns)

    def error(self, message: str) -> Failure:
        return Failure(f"{self.file}: {message}")

    def _checked(self, value: Any, schema: Any, key: str) -> Any:
        if isinstance(schema, dict):
            if not isinstance(value, dict):
                raise self.error(f"`{key}` must be a table")
            return {name: self._member(value, schema, key, name) for name in value}
        if isinstance(schema, list):
            if not isinstance(value, list):
                form = f"[[{key}]]" if isinstance(schema[0], dict) else f'{key} = ["..."]'
                raise self.error(f"`{key}` must be a list, written as {form}")
            return [self._checked(item, schema[0], key) for item in value]
        if schema == URLS:
            urls = [
                self._string(url, TEXT, key)
                for url in (value if isinstance(value, list) else [value])
            ]
            if not all(url.startswith(("https://", "http://")) for url in urls):
                raise self.error(f"`{key}` takes whole URLs, such as https://example.org/docs/")
            return urls
        if schema == PATH_OR_OFF:
            return value if value is False else self._string(value, PATH, key)
        if schema == SECONDS:
            if type(value) not in (int, float) or not 0 < value <= LONGEST_TIME:
                raise self.error(f"`{key}` must be a number of seconds, above 0 and up to a day")
            return value
        return self._string(value, schema, key)

    def _member(self, table: Any, schema: dict[str, Any], parent: str, name: str) -> Any:
        key = f"{parent}.{name}" if parent else name
        if name not in schema and ANY_KEY not in schema:
            raise self.error(f"unknown setting `{key}`{nearest(name, list(schema))}")
        return self._checked(table[name], schema.get(name) or schema[ANY_KEY], key)

    def _string(self, value: Any, schema: Any, key: str) -> str:
        if not isinstance(value, str):
            raise self.error(f"`{key}` takes text in quotes, not {value!r}")
        if isinstance(schema, tuple) and value not in schema:
            raise self.error(f"`{key}` is '{value}', but must be one of {', '.join(schema)}")
        if schema in (PATTERN, TARGET) and too_wild(value):
            raise self.error(f"'{value}' in `{key}` has over {limits.PATTERN_STARS} wildcards")
        if schema == PATTERN:
            return value.removeprefix(".") if value.startswith("./") else value
        if schema == PATH:
            path = join("", value.replace("\\", "/"))
            if path is None:
                raise self.error(f"`{key}` is '{value}', which is outside the repository")
            return path
        return value


def root_file(tree: Tree, name: str) -> bytes | None:
    """One of our own files at the root. It counts as soon as it is written, added or not."""
    if name in tree.removed:
        return None
    real = tree.resolve(name)
    try:
        return tree.read(real) if real and real in tree.entries else tree.disk.read(name)
    except Unreadable as cause:
        raise Failure(f"{name} {cause}") from None


def load(tree: Tree) -> Settings:
    data = root_file(tree, FILE)
    if data is not None:
        return Settings(FILE, parse_toml(FILE, data))
    data = root_file(tree, PYPROJECT) or b""
    if b"tool.docs_hooks" in data:
        raise Failure(f"{PYPROJECT}: write [tool.docs-hooks], with a hyphen")
    if b"docs-hooks" in data:
        return Settings(
            PYPROJECT, parse_toml(PYPROJECT, data).get("tool", {}).get("docs-hooks", {})
        )
    return Settings(FILE, {})


def parse_toml(name: str, data: bytes) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(page_text(data))
    except Unreadable as cause:
        raise Failure(f"{name} {cause}") from None
    except (ValueError, RecursionError) as error:
        raise Failure(f"{name} is not valid TOML: {error}") from None
