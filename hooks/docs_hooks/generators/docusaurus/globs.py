"""The `include` and `exclude` patterns of a content plugin."""

from collections.abc import Iterable

from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.base.regex import deferred

_BRACES = deferred(r"\{([^{}]*,[^{}]*)\}")
_MAX_FORMS = 256


def matcher(patterns: Iterable[str]) -> Matcher | None:
    """None if a pattern negates or uses groups, which we do not follow."""
    pending = [pattern.removeprefix("./") for pattern in patterns]
    forms: list[str] = []
    while pending:
        pattern = pending.pop()
        if "(" in pattern or pattern.startswith("!") or len(forms) + len(pending) > _MAX_FORMS:
            return None
        if braces := _BRACES.search(pattern):
            before, after = pattern[: braces.start()], pattern[braces.end() :]
            pending += [before + choice + after for choice in braces[1].split(",")]
        elif "**/" in pattern:  # any number of folders, or none
            pending += [pattern.replace("**/", folders, 1) for folders in ("", "\0/")]
        else:
            forms.append(pattern.replace("\0", "**"))
    # A pattern that matches a folder takes all that is in it.
    return any_sphinx_pattern([*forms, *(form.rstrip("/") + "/**" for form in forms)])
