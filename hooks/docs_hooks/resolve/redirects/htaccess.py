"""The redirects in an Apache httpd `.htaccess` at a site's root.

A plain `Redirect` is followed. Any other rule only keeps what it may match from being called dead.
"""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from glob import escape

from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup.reference import Ref
from docs_hooks.model.lines import OpenLines
from docs_hooks.model.redirects import PageMove, Redirect, RedirectSource, at_server
from docs_hooks.model.target import has_scheme
from docs_hooks.resolve.redirects.httpd import Directive, as_globs, directives

_REDIRECTS = ("redirect", "redirectpermanent", "redirecttemp", "redirectmatch")
_STATUS = deferred(r"(?i)(?P<moved>3\d\d|permanent|temp|seeother)|gone|\d.*")
_VARIABLE = deferred(r"\$\{|\{[{%]")  # the server's, or a template's

# What a RewriteCond tests, if it is about the address and not about the visitor or connection.
_ADDRESS = deferred(r"REQUEST_URI|_FILENAME|THE_REQUEST|\$\d")
_SAME_PAGE = r"/?(?:\$[01]|%\{REQUEST_(?:URI|FILENAME)\})(?:/|\\?\.html|/index\\?\.html)?"
_OWN_FILE = deferred(r"(?:%\{DOCUMENT_ROOT\})?" + _SAME_PAGE)
_ANYTHING = deferred(r"\^?\(?(?:\.[*+]?)?\)?\$?")


class Htaccess(RedirectSource):
    name = ".htaccess"

    def __init__(
        self, text: str, path: str, root: tuple[str, str], is_in_use: Callable[[str], bool]
    ) -> None:
        """`root` is the site's host and path; `is_in_use` tells if anything lies below a folder."""
        super().__init__()
        self._path, self._is_in_use = path, is_in_use
        self._host, self._root = root
        # For each rule that is not followed, lists of wildcards. One of each list has to match.
        self._rules: list[list[list[str]]] = []
        self._followed: dict[int, Directive] = {}  # by the line of the destination
        conditions: list[list[str]] = []
        for directive in directives(text):
            name, words = directive.name.target.lower(), [it.target for it in directive.arguments]
            if name in _REDIRECTS:
                self._take_redirect(name, directive)
            elif name == "rewritecond" and len(words) > 1:
                conditions.append([*words, ""][:3])
            elif name == "rewriterule" and len(words) > 1:
                self._take_rewrite(words, conditions, bool(directive.conditions))
                conditions = []
        # Another kind of rule may take the next request, and so end what looks like a loop.
        self.entries = [
            it._replace(new=None) if it.new and self.may_answer(it.new) else it
            for it in self.entries
        ]

    def _take_redirect(self, name: str, directive: Directive) -> None:
        words = directive.arguments
        status = _STATUS.fullmatch(words[0].target) if words else None
        rest = words[1:] if status else words
        if any(_VARIABLE.search(word.target) for word in words):
            self.is_complete = False
        elif fault := _fault(name, words, rest, moves=not status or bool(status["moved"])):
            self.is_complete = False
            self._report(directive, fault)
        elif name == "redirectmatch":
            self._rules.append([as_globs(rest[0].target)])
        elif len(rest) < (2 if not status or status["moved"] else 1):
            self._take_for_all(directive, rest)
        elif not directive.conditions:
            self._take_entry(directive, *rest)
        elif not self._root.startswith(rest[0].target):  # that would be for another host
            old = escape(rest[0].target.lower().rstrip("/"))
            self._rules.append([[old, old + "/*"]])

    def _take_for_all(self, directive: Directive, rest: list[Ref]) -> None:
        """With no old address, the rule answers every request."""
        if not directive.conditions:
            self.is_complete = False
            if rest and rest[0].target.startswith(self._root):
                self._report(directive, "has only one address, and so sends every request there")

    def _report(self, directive: Directive, fault: str) -> None:
        name, words = directive.name, " ".join(word.target for word in directive.arguments)
        if not directive.conditions:  # httpd may never read it
            message, hint = f"this {name.target} {fault}", "write it as: Redirect 301 /old /new"
            self.report(self._path, name._replace(target=words), message, hint)

    def _take_entry(self, directive: Directive, old: Ref, new: Ref | None = None) -> None:
        ref = new or directive.name._replace(target="", raw="")
        if entry := at_server(old.target, ref, self._path, (self._host, self._root)):
            self.entries.append(entry._replace(takes_rest=True))
            self._followed |= {new.line: directive} if new else {}

    def _take_rewrite(
        self, words: list[str], conditions: list[list[str]], is_in_block: bool
    ) -> None:
        pattern, new, flags = [*words, ""][:3]
        letters = set(re.findall(r"[\[,](\w+)", flags.upper()))
        if new == "-" and letters.isdisjoint(["G", "GONE"]):
            return
        has_choice = any("OR" in options.upper() for _, _, options in conditions)
        needed = [] if has_choice else [(text, test) for text, test, _ in conditions]
        if any(test in ("-f", "-d", "-s") and _OWN_FILE.fullmatch(text) for text, test in needed):
            return  # it serves only what is there already
        tests = (test for text, test in needed if text == "%{REQUEST_URI}")
        rule = [as_globs(pattern), *(as_globs(it) for it in tests if it[:1] not in "=<>-")]
        if "*" in rule[0]:
            is_for_some = any(not _ADDRESS.search(text) for text, _, _ in conditions)
            is_fixed = not re.search(r"[$%]|://", new) and letters.isdisjoint(["R", "REDIRECT"])
            is_error_page = is_fixed and _ANYTHING.fullmatch(pattern)
            is_unlimited = all("*" in globs for globs in rule)
            if re.fullmatch(_SAME_PAGE, new) and _ANYTHING.fullmatch(pattern):
                return
            if is_unlimited and (is_in_block or is_for_some or is_error_page):
                return  # as when it only changes the scheme or the host
        self._rules.append(rule)

    def may_answer(self, address: str) -> bool:
        # RewriteRule sees the path from the file's folder, and the others that from the host.
        forms = (address.lower(), (self._root + address).lower())
        return not self.is_complete or any(
            all(any(fnmatchcase(form, glob) for glob in globs for form in forms) for globs in rule)
            for rule in self._rules
        )

    def add(self, move: PageMove, open_lines: OpenLines) -> Sequence[Edit]:
        from urllib.parse import quote

        # The old address is matched after decoding, and redirects everything below it too.
        old, new = self._root + move.old_url, quote(self._root + move.url)
        if not self._followed or re.search(r'["\\\x00-\x1f]|\$\{', old):
            return ()
        if any(move.old_url.startswith(it.old[0].removesuffix("/") + "/") for it in self.entries):
            return ()  # an earlier rule would take the request
        if self._is_in_use(move.old_url and move.old_url.removesuffix("/") + "/"):
            return ()
        lines = open_lines(self._path)
        name, words, last_line, _ = self._followed[max(self._followed)]
        is_quoted = lines[words[-2].line][: words[-2].column - 1].endswith(('"', "'"))
        mark = '"' if is_quoted or " " in old else ""
        lead = " ".join(it.target for it in (name, *words[:-2]))
        lead = lines[name.line][: name.column - 1] + lead
        return [lines.line_after(last_line, f"{lead} {mark}{old}{mark} {mark}{new}{mark}")]

    def drop(self, entry: Redirect, open_lines: OpenLines) -> Sequence[Edit]:
        name, _, last_line, _ = self._followed[entry.ref.line]
        return list(map(open_lines(self._path).dropped, range(name.line, last_line + 1)))


def _fault(name: str, words: list[Ref], rest: list[Ref], *, moves: bool) -> str:
    """Why httpd refuses a rule, and with it the file. `rest` is the words after the status."""
    has_status = name in ("redirect", "redirectmatch")
    if len(rest) > 1 + moves or not (has_status or len(words) == 2):
        fault = "has the wrong number of words (a comment needs a line of its own)"
    elif not words or (moves and not rest) or (name == "redirectmatch" and len(rest) <= moves):
        fault = "lacks an address"
    elif moves and name != "redirectmatch" and len(rest) == 2 and not _is_url(rest[1].target):
        fault = "leads to neither a full URL nor a path that starts with /"
    else:
        return ""
    return fault + ", so httpd answers every request with error 500"


def _is_url(text: str) -> bool:
    return text.startswith("/") or has_scheme(text)
