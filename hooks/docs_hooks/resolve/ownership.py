"""Files that are in a repository without being its documentation."""

from functools import cache

from docs_hooks.base.regex import deferred

# Fixtures, other people's code, a build's copies, and templates that are shown somewhere else.
_NOT_OURS = deferred(
    r"(?:^|/)(?:tests?|\w+_tests?|__tests__|test_?data|test-\w+|fixtures|node_modules|site-packages"
    r"|_?vendor|third[-_]?party|3rdparty|_sources|_site|_build|site_template|[^/]*\{\{[^/]*)/"
)
# What was true when it was written: release notes, posts, decisions and frozen versions.
_HISTORY = deferred(
    r"(?i)(?:^|/)(?:(?:change[-_]?logs?|changes|news|(?:version)?history|release[-_]?notes"
    r"|what'?s[-_]?new)(?:[._-][\w.-]+)?(?:/|$)"
    r"|(?:_?posts|blog|releases?|adrs?|rfcs?|versioned_docs|v?\d+\.[\d.x]+)/)"
)
_MIGRATION = deferred(r"(?i)(?:^|[/_-])(?:migrat|upgrad)(?:e|ing|ions?)(?![a-z])")


def is_history(path: str) -> bool:
    return _HISTORY.search(path) is not None


def may_name_old_files(path: str) -> bool:
    """A guide to upgrading does so too, though its URLs must still work."""
    return is_history(path) or _MIGRATION.search(path) is not None


def is_not_ours(path: str) -> bool:
    return _is_foreign(path[: path.rfind("/") + 1])


@cache
def _is_foreign(folder: str) -> bool:
    return _NOT_OURS.search(folder) is not None
