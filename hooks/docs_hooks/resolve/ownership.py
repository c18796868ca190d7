"""Files that are in a repository without being its documentation."""

from docs_hooks.base.regex import deferred

# Fixtures, other people's code, a build's copies, and templates that are shown somewhere else.
_NOT_OURS = deferred(
    r"(?:^|/)(?:tests?|\w+_tests?|__tests__|test_?data|test-\w+|fixtures|node_modules|site-packages"
    r"|_?vendor|third[-_]?party|3rdparty|_sources|_site|_build|site_template|[^/]*\{\{[^/]*)/"
)


def is_not_ours(path: str) -> bool:
    return _NOT_OURS.search(path) is not None
