"""The paths that a repository's build scripts, workflows and hooks name."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, partial

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.resolve.ownership import is_not_ours

_HOOKS = ".pre-commit-config.yaml"
_RECIPES = (
    *("Makefile", "makefile", "justfile", "Justfile", "Rakefile", "Taskfile.yml", "Taskfile.yaml"),
    *("tox.ini", "tox.toml", "pyproject.toml", "hatch.toml", "pixi.toml", "package.json"),
    *(".readthedocs.yaml", ".readthedocs.yml", "netlify.toml", ".gitlab-ci.yml"),
    *(".travis.yml", "azure-pipelines.yml", "CMakeLists.txt", "Jenkinsfile", "Dockerfile"),
    *(".sh", ".bash", ".mk", ".bat", ".ps1", ".gradle", ".gradle.kts", _HOOKS),
)
_CODE = (".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".rs", ".go")
# Code counts where such code is kept: at the root, in a folder of tools, or by its name.
_TOOLING = deferred(
    r"^[^/]*$|(?:^|/)(?:\.?ci|_?scripts?|tools?|bin|dev|hack|xtask|docs?|website|site|\w+_dev)/"
    r"|(?:^|/)(?:gen|build|make|update|render)\w*docs?\w*\.\w+$"
)
_WORKFLOW = deferred(r"\.(?:github/(?:workflows|actions)|circleci)/.*\.ya?ml$")
_MAKES_FILES = deferred(
    r"(?:[wW]rite\w*|[cC]opy\w*|symlink\w*|urlretrieve|\.savefig|gen_files\.\w+|File(?:\.\w+)?"
    r"""|subprocess\.\w+|session\.run|os\.system)\(|open\([^\n]{0,200}["']w[bt+]*["']"""
)
# Comments, comparisons and a hook's file filters name files without making them.
_COMMENT = deferred(r"(?m)^[ \t]*+(?:#|//).*")
_COMPARISON = r"(?m)^.*[=!]=.*"
_HOOK_COMMAND = r"(?m)^[ \t-]*+(?:entry|args):(.*)"
_QUOTED = deferred(r""""([^"\n]*)"|'([^'\n]*)'|`([^`\n]*)`""")
_PATH = deferred(r"[\w@+.-]++(?:/[\w@+.-]++)*+")
_NO_PATH = deferred(r"://\S+|\$\{?\w+\}?|\$\(\w+\)")  # URLs, and variables
_SUFFIXES = (*_CODE, *_RECIPES, ".yml", ".yaml")
_COMMON_STEMS = ("index", "readme", "_index")


def is_script(path: str) -> bool:
    if path.endswith(_CODE):
        return bool(_TOOLING.search(path)) and not (path.endswith("conf.py") or is_not_ours(path))
    is_recipe = path.endswith(_RECIPES) or (path.startswith(".") and _WORKFLOW.match(path))
    return bool(is_recipe) and not is_not_ours(path)


def makes_files(code: str) -> bool:
    return _MAKES_FILES.search(code) is not None


def words_in(texts: Iterable[str]) -> set[str]:
    """Those that may be paths."""
    words = set(_PATH.findall(_NO_PATH.sub(" ", "\n".join(texts))))
    return {re.sub(r"^(?:\.+/)+|/\.$", "", word) if "./" in word + "/" else word for word in words}


def words_in_code(text: str) -> set[str]:
    """Only its strings count."""
    code = re.sub(_COMPARISON, "", _COMMENT.sub("", text))
    return words_in(map("".join, _QUOTED.findall(code)))


def _words_in_program(text: str) -> set[str]:
    return words_in_code(text) if makes_files(_COMMENT.sub("", text)) else set()


def _words_in_hooks(text: str) -> set[str]:
    return words_in(re.findall(_HOOK_COMMAND, _COMMENT.sub("", text)))


def _words_in_recipe(text: str) -> set[str]:
    return words_in([_COMMENT.sub("", text)])


def _reader_of(path: str) -> Callable[[str], set[str]] | None:
    if not is_script(path):
        return None
    if path.endswith(_CODE):
        return _words_in_program
    return _words_in_hooks if path.endswith(_HOOKS) else _words_in_recipe


class Scripts:
    """Every tracked script of one tree. None is read until a target is missing."""

    def __init__(self, files: Files) -> None:
        self._tree = files.tree
        self._probes: dict[object, Callable[[str], set[str]]] = {
            read: files.declare(Probe(read, partial(_is_read_by, read)))
            for read in (_words_in_program, _words_in_hooks, _words_in_recipe)
        }

    def words(self, path: str) -> set[str]:
        """The words of a script that may be paths; none for any other file."""
        read = _reader_of(path)
        return self._probes[read](path) if read else set()

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for script in (path for path in self._tree.paths if path.endswith(_SUFFIXES)):
            for word in self.words(script):
                index.setdefault(word, []).append(script)
        return index

    def naming(
        self, path: str, source: str, config_folder: str, own: Mapping[str, Collection[str]]
    ) -> str | None:
        """A script that names the file, or a folder of it that git lacks.

        `source` is the folder of a site's pages, and `own` has the words of the code that the site
        itself runs.
        """
        folders = [folder for folder in paths.ancestors(path) if not self._tree.is_folder(folder)]
        for wanted in (path, *folders):
            for script, own_words in own.items():
                if _has_end_of(wanted, own_words):
                    return script
            ends = (paths.below(wanted, folder) for folder in paths.ancestors(wanted))
            for script in sorted({it for end in ends for it in self._by_word.get(end, ())}):
                words = self.words(script)
                starts = ("", paths.folder_of(script), config_folder)
                whole = {paths.below(wanted, s) for s in starts if paths.is_within(wanted, s)}
                if any("/" in name and name in words for name in whole):
                    return script
                # Less than that counts only in a script that deals with this site.
                is_near = _is_beside(script, source, config_folder)
                is_near |= source in words and (wanted == path or script.endswith(_CODE))
                if is_near and _has_end_of(wanted, words):
                    return script
        return None


def _is_read_by(read: Callable[[str], set[str]], path: str) -> bool:
    return _reader_of(path) is read


def _is_beside(script: str, source: str, config_folder: str) -> bool:
    """Whether it lies in the site's folder or, as with `docs/source`, in the one above."""
    folder = config_folder or source
    is_above = paths.folder_of(script) == paths.folder_of(folder) != ""
    return bool(source) and (is_above or paths.is_within(script, folder))


def _has_end_of(path: str, words: Collection[str]) -> bool:
    name = paths.name_of(path)
    if any(paths.below(path, folder) in words for folder in paths.ancestors(path)[1:]):
        return True
    stem, suffix = name.rpartition(".")[0], paths.suffix_of(name)
    # The name may be whole, or put together as in `name + ".rst"`.
    return not _is_common(name) and (name in words or (stem in words and suffix in words))


def _is_common(name: str) -> bool:
    return name.rpartition(".")[0].lower() in _COMMON_STEMS
