"""The lists of files that need no header, as a project already keeps them for other tools."""

import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher, git_patterns
from docs_hooks.base.regex import deferred
from docs_hooks.headers import eyes, maven, rat
from docs_hooks.headers.maven import RatPlugin
from docs_hooks.markup import values
from docs_hooks.repo.tree import Tree
from docs_hooks.settings import RAT_DIALECTS

_T = TypeVar("_T")
_RAT_NAME = deferred(
    r"(?i)\.?(?:apache[-_]?)?rat[-_.]?(?:excludes?|exclusions|ignores?)"
    r"(?:[-_]?(?:files?|list))?(?:\.txt|\.li?st)?"
)
_SCRIPT = deferred(
    r"(?i)(?:.*\.(?:sh|bash|mk|gradle|kts)|(?:make|just|jenkins)file.*|build\.xml"
    r"|(?:.*[-_])?(?:rat|licen[sc]es?)(?:[-_].*)?(?:\.py|\.ya?ml)?)"
)
_RUNS_RAT = deferred(r"(?i)(?<![a-z])rat(?![a-z])")
_READS_LIST = deferred(
    r"""(?<![\w-])(-E|--(?:input-)?exclude-file|check[-_]rat[-_]report\.py["']?)[ =\n]++(\S+)"""
)
_NEW_RAT = deferred(r"(?i)rat[-_](?:version\W{1,4})?(?:0\.(?:1[7-9]|[2-9]\d)|[1-9]\.\d)")
_EYES = [f"{dot}licenserc.{end}" for dot in (".", "") for end in ("yaml", "yml", "json")]
_HAWKEYE = ["licenserc.toml", ".licenserc.toml"]
_OWN_PROJECT = ("LICENSE", "LICENSE.txt", "LICENSE.md", "NOTICE", "NOTICE.txt")


class ExcludeList(NamedTuple):
    file: str
    folder: str  # where its paths start
    matches: Matcher
    # Whether its tool surely wants a header in a text file that this hook would otherwise skip.
    wants_header: Matcher = lambda _: False
    reach: int | None = None  # within how many characters skywalking-eyes wants a header to start


class ExcludeLists:
    """`dialect` overrides what the readers of a RAT file suggest.

    `only` is the one RAT file to follow, or False for none. It raises Unreadable.
    """

    def __init__(
        self, tree: Tree, dialect: str | None = None, only: str | bool | None = None
    ) -> None:
        self._tree, self._dialect = tree, dialect
        self._plugins: dict[str, RatPlugin] = {}
        self._with_git: set[str] = set()  # the RAT files that are used with its GIT collection
        self._of_module = cache(self._maven)
        self.unreadable: dict[str, str] = {}  # of the lists that were needed so far, with the cause
        if only is not None:
            self._of_module, self._eyes, self._others = cache(lambda _: []), [], []
        if only and isinstance(only, str):
            self._others = [
                ExcludeList(only, "", rat.matcher(tree.config_text(only), dialect or ()))
            ]

    def excluding(self, path: str) -> str | None:
        """The list that excludes the file."""
        lists = self._over(path)
        return next((it.file for it in lists if it.matches(paths.below(path, it.folder))), None)

    def wanting_header(self, path: str) -> str | None:
        """The list whose tool would reject this text file, though it has no comment syntax."""
        lists = self._over(path)
        if any(found.file == path for found in lists):
            return None
        return next((found.file for found in lists if found.wants_header(path)), None)

    def limiting_reach(self, path: str) -> ExcludeList | None:
        return next((found for found in self._eyes if paths.is_within(path, found.folder)), None)

    def names(self) -> list[str]:
        return list(dict.fromkeys(found.file for found in (*self._maven(""), *self._others)))

    def _over(self, path: str) -> list[ExcludeList]:
        modules = (found for folder in paths.ancestors(path) for found in self._of_module(folder))
        return [found for found in (*modules, *self._others) if paths.is_within(path, found.folder)]

    def _parsed(self, path: str, parse: Callable[[str], _T]) -> _T | None:
        try:
            return parse(self._tree.config_text(path))
        except Unreadable as cause:
            self.unreadable[path] = str(cause)
            return None

    def _named(self, written: str, folder: str) -> str | None:
        """The file that a path names, though it may start with a variable or a mount point."""
        parts = re.sub(r"""["';)]""", "", written).split("/")
        files = self._tree.by_name.get(parts[-1], [])
        for start in range(len(parts)):
            ending = "/".join(parts[start:])
            for base in (folder, *paths.ancestors(folder)):
                if (path := paths.join(base, ending)) in files:
                    return path
        return files[0] if len(files) == 1 else None

    def _project_of(self, path: str) -> str:
        """A list in a vendored project, which has a licence of its own, speaks for that alone."""
        entries = self._tree.entries
        folders = paths.ancestors(path)
        return next(
            (f for f in folders if any(paths.child(f, n) in entries for n in _OWN_PROJECT)), ""
        )

    @cached_property
    def _others(self) -> list[ExcludeList]:
        lists = []
        for file, dialects in self._rat_files().items():
            text = (self._parsed(file, str) or "") + "\n**/.gitignore" * (file in self._with_git)
            matches = rat.matcher(text, self._dialect or dialects or RAT_DIALECTS)
            found = ExcludeList(file, self._project_of(file), matches)
            lists.append(found._replace(wants_header=rat.wants_header) if dialects else found)
        for file, folder in self._configurations(_HAWKEYE):
            if skips := self._parsed(file, _hawkeye):
                lists.append(ExcludeList(file, folder, skips))
        return [*lists, *self._eyes]

    @cached_property
    def _eyes(self) -> list[ExcludeList]:
        return [
            ExcludeList(file, folder, config.skips, config.wants_header, config.reach)
            for file, folder in self._configurations(_EYES)
            if (config := self._parsed(file, eyes.Configuration))
        ]

    def _configurations(self, names: list[str]) -> Iterator[tuple[str, str]]:
        """The files with those names, each with the folder in which its tool is run."""
        for file in (file for name in names for file in self._tree.by_name.get(name, ())):
            yield file, "" if file.startswith((".github/", ".config/")) else paths.folder_of(file)

    def _rat_files(self) -> dict[str, set[str]]:
        """Each with the dialects of the scripts that read it. Those that only Maven reads go."""
        usual = self._files_named(_RAT_NAME.fullmatch)
        read: dict[str, set[str]] = {}
        for file, dialect in self._read_by_scripts():
            read.setdefault(file, set()).add(dialect)
        by_maven = {
            found.file
            for file in usual
            for folder in paths.ancestors(file)
            for found in self._of_module(folder)
        }
        return {file: set() for file in usual if file not in by_maven} | read

    def _files_named(self, matches: Callable[[str], object]) -> list[str]:
        return [
            file
            for name in filter(matches, self._tree.by_name)
            for file in self._tree.by_name[name]
        ]

    def _read_by_scripts(self) -> Iterator[tuple[str, str]]:
        scripts = self._files_named(_SCRIPT.fullmatch)
        for script in dict.fromkeys([*scripts, *self._tree.under(".github/workflows")]):
            text = re.sub(r"\\\r?\n", " ", self._tree.peek(script))
            for use in _READS_LIST.finditer(text) if "-E" in text or "exclude" in text else ():
                line = text[text.rfind("\n", 0, use.start()) + 1 : use.end()][-1000:]
                is_rat = use[1] == "--input-exclude-file" or _RUNS_RAT.search(line)
                if is_rat and (file := self._named(use[2], paths.folder_of(script))):
                    if re.search(r"exclude-std\b.{0,200}\b(?:GIT|STANDARD_SCMS|ALL)\b", text):
                        self._with_git.add(file)
                    is_ant = "input" in use[1] or _NEW_RAT.search(text)
                    yield file, "fnmatch" if ".py" in use[1] else "ant" if is_ant else "names"

    def _maven(self, folder: str) -> list[ExcludeList]:
        """A module inherits its parents' patterns, which then start at its own folder."""
        plugin = self._plugin(folder)
        lists = []
        for file in plugin.files:
            matches = plugin.matcher(file)
            if self._dialect and not file.endswith("pom.xml"):
                matches = rat.matcher(self._tree.peek(file), self._dialect)
            lists.append(ExcludeList(file, folder, matches, rat.wants_header))
        return lists

    def _plugin(self, folder: str) -> RatPlugin:
        if folder not in self._plugins:
            plugin = self._plugins[folder] = RatPlugin()
            pom = paths.child(folder, "pom.xml")
            project = self._parsed(pom, maven.parse) if pom in self._tree.entries else None
            if project is not None:
                if (parent := maven.parent_of(project, folder)) is not None:
                    plugin.inherit(self._plugin(parent))
                plugin.read(pom, project, self._listed_in)
        return self._plugins[folder]

    def _listed_in(self, written: str, folder: str) -> tuple[str, str] | None:
        file = self._named(written, folder)
        return (file, self._tree.peek(file)) if file else None


def _hawkeye(text: str) -> Matcher:
    config = values.parse(text, syntax="toml")
    table = config["files"] if config["files"].is_table else config
    takes = git_patterns(table["includes"].strings() or ["**"])
    skips = git_patterns(table["excludes"].strings())
    return lambda path: not takes(path) or skips(path)
