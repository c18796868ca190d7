"""The paths that a repository's build scripts, workflows and hooks name."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.repo.tree import Tree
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
_BEFORE_A_VARIABLE = deferred(r"(?<![\w@+.${(-])([\w@+.-]++)/(?:\$|\{|%s)")
_NAME_BYTES = bytes(b if chr(b).isalnum() or b in b"_.-" else 32 for b in range(256))
_COMMON_STEMS = ("index", "readme", "_index")


def is_script(path: str) -> bool:
    if path.endswith(_CODE):
        return bool(_TOOLING.search(path)) and not (path.endswith("conf.py") or is_not_ours(path))
    is_recipe = path.endswith(_RECIPES) or (path.startswith(".") and _WORKFLOW.match(path))
    return bool(is_recipe) and not is_not_ours(path)


def makes_files(code: str) -> bool:
    return _MAKES_FILES.search(code) is not None


def named_in(path: str, text: str, *, is_hook: bool = False) -> set[str]:
    """The words of a script that may be paths. In code, only its strings count."""
    text = _COMMENT.sub("", text)
    if path.endswith(_HOOKS):
        return words_in(re.findall(_HOOK_COMMAND, text))
    if path.endswith(_CODE):
        if not (is_hook or makes_files(text)):
            return set()
        text = "\n".join(map("".join, _QUOTED.findall(re.sub(_COMPARISON, "", text))))
    return words_in([text])


def words_in(texts: Iterable[str]) -> set[str]:
    """A folder in which a name is computed, as in `guide/$version`, also gives `guide/*`."""
    text = "\n".join(texts)
    words = {*_PATH.findall(_NO_PATH.sub(" ", text))}
    words.update(folder + "/*" for folder in _BEFORE_A_VARIABLE.findall(text))
    return {re.sub(r"^(?:\.+/)+|/\.$", "", word) if "./" in word + "/" else word for word in words}


class Scripts:
    """Every tracked script of one tree. None is read until a target is missing."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._words = cache(lambda script: named_in(script, tree.peek(script)))
        self._mentioning = cache(self._scripts_with)

    @cached_property
    def _names(self) -> dict[str, set[bytes]]:
        """Each script cut into pieces, which is far cheaper than reading it for its paths."""
        texts = {path: self._tree.peek(path) for path in self._tree.paths if is_script(path)}
        return {path: set(_pieces(text)) for path, text in texts.items()}

    def _scripts_with(self, name: str) -> list[tuple[str, set[str]]]:
        piece = max(_pieces(name), key=len, default=b"")
        return [(path, self._words(path)) for path, names in self._names.items() if piece in names]

    def naming(self, path: str, source: str, home: str, own: Mapping[str, set[str]]) -> str | None:
        """A script that names the file or a folder of it that git lacks, or that seems to add it.

        `source` and `home` are the folders of a site's pages and of its configuration, and `own`
        has the words of the code that the site itself runs.
        """
        folders = [folder for folder in paths.ancestors(path) if not self._tree.is_folder(folder)]
        for wanted in (path, *folders):
            for script, words in own.items():
                if _has_end_of(wanted, words) or (wanted == path and _fills(path, source, words)):
                    return script
            ends = {paths.below(wanted, folder) for folder in paths.ancestors(wanted)}
            ends.add(paths.name_of(wanted).rpartition(".")[0])
            for script, words in self._mentioning(paths.name_of(wanted)):
                if words.isdisjoint(ends):
                    continue
                starts = ("", paths.folder_of(script), home)
                whole = {paths.below(wanted, s) for s in starts if paths.is_within(wanted, s)}
                if any("/" in name and name in words for name in whole):
                    return script
                # Less than that counts only in a script that deals with this site.
                is_near = _is_beside(script, source, home)
                is_near |= source in words and (wanted == path or script.endswith(_CODE))
                if is_near and _has_end_of(wanted, words):
                    return script
        folder = paths.folder_of(min([path, *folders], key=len))
        if folder in (source, ""):
            return None
        scripts = self._mentioning(paths.name_of(folder))
        near = (pair for pair in scripts if _is_beside(pair[0], source, home))
        return next((script for script, words in near if self._adds(words, folder, path)), None)

    def _adds(self, words: set[str], folder: str, path: str) -> bool:
        """Whether a script puts the file, by no name of its own, below this tracked folder."""
        if paths.folder_of(path) != folder:
            return paths.name_of(folder) + "/*" in words
        name = paths.name_of(path)
        originals = () if _is_common(name) else self._tree.by_name.get(name, ())
        is_copied = any(_has_end_of(paths.folder_of(file), words) for file in originals)
        return is_copied and _has_end_of(folder, words)


def _is_beside(script: str, source: str, home: str) -> bool:
    """Whether it lies in the site's folder or, as with `docs/source`, in the one above."""
    folder = home or source
    is_above = paths.folder_of(script) == paths.folder_of(folder) != ""
    return bool(source) and (is_above or paths.is_within(script, folder))


def _pieces(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_NAME_BYTES).split()


def _fills(path: str, source: str, words: set[str]) -> bool:
    """Whether code names the file's folder and its kind, as when it copies `*.png` to `images`."""
    folder = paths.folder_of(path)
    return folder != source and paths.suffix_of(path) in words and _has_end_of(folder, words)


def _has_end_of(path: str, words: set[str]) -> bool:
    name = paths.name_of(path)
    if any(paths.below(path, folder) in words for folder in paths.ancestors(path)[1:]):
        return True
    stem, suffix = name.rpartition(".")[0], paths.suffix_of(name)
    # The name may be whole, or put together as in `name + ".rst"`.
    return not _is_common(name) and (name in words or {stem, suffix} <= words)


def _is_common(name: str) -> bool:
    return name.rpartition(".")[0].lower() in _COMMON_STEMS
