"""asf-license-header: every file that can hold a comment starts with the licence header."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from identify.extensions import EXTENSIONS

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.base.text import UTF16_MARKS
from docs_hooks.checks.check import Check
from docs_hooks.finding import Edit, Finding, Problem, Result, Skip
from docs_hooks.headers.kinds import is_guess, may_have_style, style_of
from docs_hooks.headers.recognise import Header, Verdict, words
from docs_hooks.headers.styles import STYLES, Style
from docs_hooks.model.statements import Focus
from docs_hooks.project import Project
from docs_hooks.settings import HEADER_HOOK, RAT_DIALECTS

if TYPE_CHECKING:
    from docs_hooks.headers.exclude_lists import ExcludeLists

_HEAD, _LONGER_HEAD = 2**12, 2**18
_LICENCE_FILE = deferred(
    r"(?:[A-Z\d.]+[-_]|UN)?(?:LICEN[SC]E|NOTICE|COPYING|COPYRIGHT|DISCLAIMER|OFL)(?:[-._].*)?$"
    r"|(?i:(?:licen[sc]e|notice)(?:\.(?:md|rst|txt))?$)"
)
_MADE_BY_A_TOOL = (
    ".lock",
    "-lock.yaml",
    ".min.js",
    ".min.css",
    ".min.mjs",
    "-min.js",
    ".bundle.js",
)
_MINIFIABLE = (".js", ".mjs", ".css")
_RESTORE = "restore the wording; --fix alone leaves it as it is"
_ADD = "add it, or run the hook with --fix"


def _run(project: Project, focus: Focus, *, thorough: bool) -> Iterator[Result]:
    judge = _Judge(project)
    for path in project.tree.entries if focus is None else focus:
        try:
            result = judge.file(path)
        except Unreadable as cause:
            result = Problem.reading(path, cause)
        if isinstance(result, Finding | Problem) and (file := judge.excluding(path)):
            result = Skip(path, f"{file} excludes it")
        if result:
            yield result


class _Judge:
    def __init__(self, project: Project) -> None:
        self._tree, self._settings = project.tree, project.settings
        self._project = project
        self._options = options = project.settings.of(HEADER_HOOK)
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
        self.excluding = self._exclude_list()

    @cached_property
    def _kept_lists(self) -> "ExcludeLists":
        from docs_hooks.headers.exclude_lists import ExcludeLists

        return ExcludeLists(self._tree, self._options.get("rat-dialect"))

    def _exclude_list(self) -> Callable[[str], str | None]:
        """From a file to the list that excludes it. Only a file with a finding is asked about."""
        file = self._options.get("rat-excludes")
        if file is None:
            return lambda path: self._kept_lists.excluding(path)
        if not file:
            return lambda _: None
        if "rat-dialect" not in self._options:
            raise self._settings.error(
                f"`rat-excludes` needs `rat-dialect`, one of {', '.join(RAT_DIALECTS)}"
            )
        from docs_hooks.headers import rat

        try:
            matches = rat.matcher(self._tree.config_text(file), self._options["rat-dialect"])
        except Unreadable as cause:
            raise self._settings.error(f"`rat-excludes` names {file}, which {cause}") from None
        return lambda path: file if matches(path) else None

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
            return Skip(path, "no known comment syntax")
        verdict = self._header.judge(head, style)
        may_go_on = verdict.looked_to > _HEAD // 2 or b"---" in head[:6] or b"+++" in head[:6]
        needs_more = may_go_on or path.endswith(_MINIFIABLE)
        if verdict.state != "present" and len(head) == _HEAD and needs_more:
            head = self._tree.read(path, _LONGER_HEAD)
            verdict = self._header.judge(head, style)
        if verdict.state == "present":
            return None
        if reason := _skipped_by_content(path, head, verdict):
            return Skip(path, reason)
        finding = self._finding(path, style, verdict, is_utf16=is_utf16)
        if finding.fix and not given and is_guess(path, head):
            hint = "add it by hand, or name its comment style in the `styles` setting for --fix"
            return finding._replace(hint=hint, fix=None)
        return finding

    def _skipped_by_name(self, path: str, *, has_style: bool) -> str | None:
        name = paths.name_of(path)
        if not self._tree.is_plain_file(path):
            return "symbolic link or submodule"
        if name.endswith(_MADE_BY_A_TOOL):
            return "generated or minified"
        if _LICENCE_FILE.match(name):
            return "licence or notice file"
        if has_style or may_have_style(path):
            return None
        return (
            "binary"
            if "binary" in EXTENSIONS.get(paths.suffix_of(name)[1:], ())
            else "no known comment syntax"
        )

    def _finding(self, path: str, style: Style, verdict: Verdict, *, is_utf16: bool) -> Finding:
        if verdict.state == "malformed":
            message = f"the licence header is damaged: {verdict.detail}"
            finding = Finding(path, 1, 1, "header-malformed", "", message, _RESTORE)
            edits = [] if is_utf16 else self._restoration(path, style)
            return finding._replace(unsafe_fix=lambda: edits) if edits else finding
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
        if closer := self._clash(style):
            return finding._replace(
                hint=f"the header text holds '{closer}', which would end this file's comment"
            )
        return (
            finding._replace(fix=lambda: self._insertion(path, style))
            if self._tree.is_editable(path)
            else finding
        )

    def _restoration(self, path: str, style: Style) -> list[Edit]:
        from docs_hooks.headers.insert import is_utf8
        from docs_hooks.headers.restore import restoration
        from docs_hooks.repair.apply import edited

        head, text = self._tree.read(path, _LONGER_HEAD), self._header.text
        may_write = self._tree.is_editable(path) and (text.isascii() or is_utf8(head))
        edit = restoration(path, head, style, text) if may_write else None
        is_cure = edit and self._header.judge(edited(head, [edit]), style).state == "present"
        return [edit] if edit and is_cure else []

    def _clash(self, style: Style) -> str | None:
        if self._header.is_asf:
            return None
        from docs_hooks.headers.insert import clash

        return clash(self._header.text, style)

    def _insertion(self, path: str, style: Style) -> list[Edit]:
        from docs_hooks.headers.insert import NO_PLACE, clash, insertion, is_utf8
        from docs_hooks.model.statements import HeaderPlace
        from docs_hooks.repair.apply import edited

        data, text = self._tree.read(path), self._header.text
        if not text.isascii() and not is_utf8(data):
            raise Unreadable("is not UTF-8, which the header's text needs; add it by hand")
        around = self._project.index.around
        names = (path, *self._tree.links_to(path))
        places = (site.pages.header_place(name) for name in names for site in around(name))
        place = next((place for place in places if place is not HeaderPlace.TOP), HeaderPlace.TOP)
        if place is HeaderPlace.GO_TEMPLATE and clash(text, STYLES["{{/*"]):
            raise Unreadable(NO_PLACE)
        edits = [insertion(path, data, style, text, place)]
        # A header that we would not find again would be added on every run.
        if self._header.judge(edited(data, edits)[:_LONGER_HEAD], style).state != "present":
            raise Unreadable(NO_PLACE)
        return edits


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
