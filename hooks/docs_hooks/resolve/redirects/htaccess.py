"""The `Redirect` lines of an Apache httpd `.htaccess` at a site's root."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from docs_hooks.base import limits
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Kind, Ref, Spelling
from docs_hooks.model.link import PENDING, Link
from docs_hooks.model.redirects import RULE, PageMove, Redirect, RedirectSource, on_host
from docs_hooks.model.lines import OpenLines
from docs_hooks.resolve import guesses

_WORD = r"""(?:"([^"]*)"|(\S+))"""
_REDIRECT = deferred(
    rf"(?i)([ \t]*+Redirect(?:Permanent|Temp)?[ \t]++(?:(?:\d+|[a-z]+)[ \t]++)?){_WORD}"
    rf"(?:[ \t]++{_WORD})?"
)
_PATTERN = deferred(rf"(?i)\s*+(?:RedirectMatch\s++(?:(?:\d+|[a-z]+)\s++)?|RewriteRule\s++){_WORD}")
# One piece of a regular expression, and its repetition.
_ATOM = deferred(r"(\\.|\[[^\[\]]*+\]|\([^()]*+\)|.)([?*+{][\d,}]*+[?+]?)?")
_PLAIN_TEXT = deferred(r"(?:[\w/ ~@%=,-]|\\[./-])*+")
_MOST_GLOBS = 64


class Htaccess(RedirectSource):
    name = ".htaccess"

    def __init__(
        self, text: str, path: str, root: tuple[str, str], is_in_use: Callable[[str], bool]
    ) -> None:
        """`root` is the site's host and path; `is_in_use` tells if anything lies below a folder."""
        super().__init__()
        self._path, self._is_in_use = path, is_in_use
        self._host, self._root = root
        self._globs: list[str] = []
        self._last: tuple[int, re.Match[str]] | None = None
        is_conditional = False
        for number, line in enumerate(text.split("\n"), 1):
            if entry := _REDIRECT.match(line):
                self._take(number, entry)
            elif line.lstrip().lower().startswith("rewritecond"):
                is_conditional = True
            elif rule := _PATTERN.match(line):
                self._globs += [] if is_conditional else _as_globs(rule[1] or rule[2] or "")
                is_conditional = False

    def _take(self, number: int, entry: re.Match[str]) -> None:
        old, group = entry[2] or entry[3] or "", 4 if entry[4] is not None else 5
        new = entry[group] or ""
        if not (old + "/").startswith(self._root):
            return
        column = entry.start(group) + 1 if new else 1
        ref = Ref(Kind.TEXT, new, number, column, new, Spelling.URL)
        link = inside = None
        if address := on_host(ref, self._path, self._host):
            link = Link(RULE, self._path, address, PENDING)
            is_inside = (address.stem + "/").startswith(self._root)
            inside = address.stem[len(self._root) :] if is_inside else None
        olds = (old[len(self._root) :],)
        self.entries.append(Redirect(olds, inside, self._path, ref, link, takes_rest=True))
        if new:
            self._last = number, entry

    def may_answer(self, address: str) -> bool:
        # RewriteRule sees the path from the file's folder, and RedirectMatch that from the host.
        forms = (address.lower(), (self._root + address).lower())
        return any(fnmatchcase(form, glob) for glob in self._globs for form in forms)

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        from urllib.parse import quote

        # The old address is matched after decoding, and redirects everything below it too.
        old, new = self._root + move.old_url, quote(self._root + move.url)
        if self._last is None or re.search(r'["\\\x00-\x1f]|\$\{', old):
            return ()
        if self._is_in_use(move.old_url and move.old_url.removesuffix("/") + "/"):
            return ()
        number, last = self._last
        mark = '"' if last[2] is not None or " " in old else ""
        line = f"{last[1]}{mark}{old}{mark} {mark}{new}{mark}"
        return [open_lines(self._path).line_after(number, line)]


def _as_globs(pattern: str) -> list[str]:
    """Wildcards for all that a regular expression matches, and more. It is not ours to run."""
    atoms = _ATOM.findall(pattern.removeprefix("^").removesuffix("$"))
    if (
        pattern.startswith("!")
        or len(pattern) > limits.PATH_LENGTH
        or any(atom == "|" for atom, _ in atoms)
    ):
        return ["*"]
    globs = ["" if pattern.startswith("^") else "*"]
    for atom, repetition in atoms:
        if atom in "()[]":  # nested, so what follows may be part of it
            return [glob + "*" for glob in globs]
        choices = atom[1:-1].split("|") if atom.startswith("(") else [atom]
        choices += [""] * (repetition == "?")
        is_plain = repetition in ("", "?") and all(map(_PLAIN_TEXT.fullmatch, choices))
        if not is_plain or len(globs) * len(choices) > _MOST_GLOBS:
            choices = ["*"]
        globs = [glob + choice.replace("\\", "").lower() for glob in globs for choice in choices]
    return [glob + "*" * (not pattern.endswith("$")) for glob in globs]
