"""asf-license-header: every file that can hold a comment starts with the licence header."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from identify.extensions import EXTENSIONS

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import UTF16_MARKS
from docs_hooks.checks.check import Check
from docs_hooks.finding import Finding, Problem, Result, Skip
from docs_hooks.headers import eyes
from docs_hooks.headers.exclude_lists import ExcludeLists
from docs_hooks.headers.kinds import is_guess, may_have_style, style_of
from docs_hooks.headers.recognise import Header, Verdict, words
from docs_hooks.headers.styles import STYLES, Style
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.settings import HEADER_HOOK, RAT_DIALECTS

if TYPE_CHECKING:
    from docs_hooks.repair.stamping import Stamper

_HEAD, _LONGER_HEAD = 2**12, 2**18
_LICENCE_FILE = deferred(
    r"(?:[A-Z\d.]+[-_]|UN)?(?:LICEN[SC]E|NOTICE|COPYING|COPYRIGHT|DISCLAIMER|OFL)(?:[-._].*)?$"
    r"|(?i:(?:licen[sc]e|notice)(?:\.(?:md|rst|txt))?$)"
)
_MADE_BY_A_TOOL = deferred(r"(?:\.lock|-lock\.yaml|\.min\.(?:m?js|css)|-min\.js|\.bundle\.js)$")
_MINIFIABLE = (".js", ".mjs", ".css")
_RESTORE = "restore the wording; --fix alone leaves it as it is"
_NO_SYNTAX, _GENERATED = "no known comment syntax", "generated or minified"
_ADD = "add it, or run the hook with --fix"


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    judge = _Judge(project)
    for path in project.tree.entries if focus is None else focus:
        try:
            result = judge.file(path)
            if isinstance(result, Skip):
                result = judge.wanted_by_an_auditor(result)
        except Unreadable as cause:
            result = Problem.reading(path, cause)
        if isinstance(result, Finding | Problem) and (file := judge.lists.excluding(path)):
            result = Skip(path, f"{file} excludes it")
        if result:
            yield result
    for file, reason in judge.lists.unreadable.items():
        yield Problem(file, f"{reason}, so it excludes nothing", focus or frozenset(), fatal=False)


class _Judge:
    def __init__(self, project: Project) -> None:
        self._tree, self._settings = project.tree, project.settings
        self._project = project
        options = project.settings.of(HEADER_HOOK)
        if "text" in options and not words(options["text"].encode()).strip():
            raise self._settings.error(f"`{HEADER_HOOK}.text` has no words")
        self._header = Header(options["text"]) if "text" in options else Header()
        self._styles = []
        for pattern, name in options.get("styles", {}).items():
            if name not in STYLES:
                raise self._settings.error(
                    f"'{name}' is no comment style; use one of: {'  '.join(STYLES)}"
                )
            self._styles.append((git_patterns([pattern]), STYLES[name]))
        listed, dialect = options.get("rat-excludes"), options.get("rat-dialect")
        if listed and not dialect:
            dialects = ", ".join(RAT_DIALECTS)
            raise self._settings.error(f"`rat-excludes` needs `rat-dialect`, one of {dialects}")
        try:
            self.lists = ExcludeLists(self._tree, dialect, listed)
        except Unreadable as cause:
            raise self._settings.error(f"`rat-excludes` names {listed}, which {cause}") from None

    def file(self, path: str) -> Result | None:
        given = next((style for matches, style in self._styles if matches(path)), None)
        if reason := self._skipped_by_name(path, has_style=given is not None):
            return Skip(path, reason)
        head = self._tree.read(path, _HEAD)
        is_utf16 = head.startswith(UTF16_MARKS)
        if is_utf16:
            head = head[2:].replace(b"\0", b"")
        if b"\0" in head:
            return Skip(path, "binary")
        if len(head) < _HEAD and not head.removeprefix(b"\xef\xbb\xbf").strip():
            return Skip(path, "empty")
        style = given or style_of(path, head)
        if style is None:
            return Skip(path, _NO_SYNTAX)
        verdict = self._header.judge(head, style)
        may_go_on = verdict.looked_to > _HEAD // 2 or b"---" in head[:6] or b"+++" in head[:6]
        needs_more = may_go_on or path.endswith(_MINIFIABLE)
        if verdict.state != "present" and len(head) == _HEAD and needs_more:
            head = self._tree.read(path, _LONGER_HEAD)
            verdict = self._header.judge(head, style)
        if verdict.state == "present":
            return self._if_too_low(path, head)
        if reason := _skipped_by_content(path, head, verdict):
            return Skip(path, reason)
        finding = self._finding(path, style, verdict, is_utf16=is_utf16)
        if finding.fix and not given and is_guess(path, head):
            hint = "add it by hand, or name its comment style in the `styles` setting for --fix"
            return finding._replace(hint=hint, fix=None, unsafe_fix=None)
        return finding

    def _if_too_low(self, path: str, head: bytes) -> Finding | None:
        found = self.lists.limiting_reach(path)
        if not (found and found.reach and eyes.distance(head, self._header.text) >= found.reach):
            return None
        message = f"the licence header starts too far down for skywalking-eyes ({found.file})"
        hint = f"move it into the first {found.reach} characters; front matter takes it as # lines"
        return Finding(path, 1, 1, "header-malformed", "", message, hint)

    def wanted_by_an_auditor(self, skip: Skip) -> Result:
        """The auditors also look at text that takes no comment."""
        path = skip.path
        file = skip.reason in (_NO_SYNTAX, _GENERATED) and self.lists.wanting_header(path)
        head = self._tree.read(path, _HEAD) if file else b""
        if not head.strip() or b"\0" in head or re.search(rb"(?i)licen[sc]e", head):
            return skip
        message = f"no licence header, and {file} does not exclude the file from the audit"
        return Finding(path, 1, 1, "header-missing", "", message, f"add it, or list it in {file}")

    def _skipped_by_name(self, path: str, *, has_style: bool) -> str | None:
        name = paths.name_of(path)
        if not self._tree.is_plain_file(path):
            return "symbolic link or submodule"
        if _MADE_BY_A_TOOL.search(name):
            return _GENERATED
        if _LICENCE_FILE.match(name):
            return "licence or notice file"
        if has_style or may_have_style(path):
            return None
        return "binary" if "binary" in EXTENSIONS.get(paths.suffix_of(name)[1:], ()) else _NO_SYNTAX

    def _finding(self, path: str, style: Style, verdict: Verdict, *, is_utf16: bool) -> Finding:
        if verdict.state == "malformed":
            message = f"the licence header is damaged: {verdict.detail}"
            finding = Finding(path, 1, 1, "header-malformed", "", message, _RESTORE)
            if is_utf16 or not self._tree.is_editable(path):
                return finding
            return finding._replace(unsafe_fix=lambda: self._stamper.restoration(path, style))
        if verdict.state == "foreign":
            message = f"carries another notice in place of the licence header: '{verdict.detail}'"
            hint = "only its owner may change it; exclude the file if it is third-party work"
            return Finding(path, 1, 1, "header-foreign", "", message, hint)
        message = f"no {'ASF ' * self._header.is_asf}licence header in the comments at the top"
        finding = Finding(path, 1, 1, "header-missing", "", message, _ADD)
        if is_utf16:
            return finding._replace(
                hint="the file is UTF-16; save it as UTF-8, and --fix can add it"
            )
        if not self._tree.is_editable(path):
            return finding
        return finding._replace(
            fix=lambda: self._stamper.insertion(path, style, may_show_as_code=False),
            unsafe_fix=lambda: self._stamper.insertion(path, style, may_show_as_code=True),
        )

    @cached_property
    def _stamper(self) -> "Stamper":
        from docs_hooks.checks.line_links import line_links
        from docs_hooks.repair.stamping import Stamper
        from docs_hooks.repair.views import Views

        def is_too_low(path: str, data: bytes) -> bool:
            return self._if_too_low(path, data) is not None

        views = Views(self._project, line_links(self._project))
        return Stamper(self._project, self._header, views, is_too_low)


def _skipped_by_content(path: str, head: bytes, verdict: Verdict) -> str | None:
    if verdict.state == "generated":
        return "generated"
    if head.startswith(b"version https://git-lfs"):
        return "Git LFS pointer"
    if b"\0" in head:
        return "binary"
    is_minified = path.endswith(_MINIFIABLE) and len(head) > 200 * (head.count(b"\n") + 3)
    is_minified |= path.endswith(".svg") and len(head) > 500 and b"\n" not in head.strip()
    return "minified" if is_minified else None


CHECK = Check(_run)
