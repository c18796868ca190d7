"""Which files RAT's Maven plugin leaves out, by what a pom.xml and its parents tell it."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import Matcher
from docs_hooks.headers import rat

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The patterns that the plugin adds, by the option that turns them off.
_DEFAULTS = {
    "useDefaultExcludes": "**/.gitignore **/.hgignore **/.cvsignore **/.bzrignore",
    "useMavenDefaultExcludes": "target/ .mvn/ **/MANIFEST.MF release.properties",
    "useEclipseDefaultExcludes": ".checkstyle .classpath .factorypath .project .settings/",
    "useIdeaDefaultExcludes": "*.iml *.ipr *.iws .idea/",
}
_PATTERNS = ("exclude", "inputExclude", "include", "inputInclude")
_FILES = {
    "excludesFile": "exclude",
    "inputExcludeFile": "exclude",
    "includesFile": "include",
    "inputIncludeFile": "inputInclude",
}
_REWRITTEN_IN = 17  # version 0.17 changed what the patterns mean


def parse(text: str) -> "Element":
    from xml.etree import ElementTree

    try:
        return ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise Unreadable(f"is not valid XML: {error}") from None


def parent_of(project: "Element", folder: str) -> str | None:
    parent = project.findtext("{*}parent/{*}relativePath", "..").strip()
    return paths.join(folder, parent.removesuffix("pom.xml")) if parent else None


class RatPlugin:
    def __init__(self) -> None:
        self._patterns: list[tuple[str, str, str]] = []  # the file, the tag and the pattern
        self._options: dict[str, str] = {}
        self._properties: dict[str, str] = {}
        self.files: dict[str, None] = {}  # those that configure it, in order

    def inherit(self, parent: "RatPlugin") -> None:
        self._patterns += parent._patterns
        self._options |= parent._options
        self._properties |= parent._properties
        self.files |= parent.files

    def read(
        self, pom: str, project: "Element", listed_in: Callable[[str, str], tuple[str, str] | None]
    ) -> None:
        """`listed_in` gives the name and text of a list, from its written path and a folder."""
        self._properties |= {_tag(it): it.text or "" for it in project.iterfind("{*}properties/*")}
        for plugin in project.iterfind(".//{*}plugin"):
            if plugin.findtext("{*}artifactId", "").strip() != "apache-rat-plugin":
                continue
            if version := plugin.findtext("{*}version"):
                self._options["version"] = self._filled(version)
            for element in plugin.iter():
                tag, text = _tag(element), self._filled(element.text or "")
                if tag in _PATTERNS and text:
                    self._patterns.append((pom, tag, re.sub(r"^\$\{[\w.]*basedir\}/", "", text)))
                elif tag in _FILES and (listed := listed_in(text, paths.folder_of(pom))):
                    file, lines = listed[0], rat.patterns_in(listed[1])
                    self._patterns += [(file, _FILES[tag], line) for line in lines]
                    self.files[file] = None
                elif tag in _DEFAULTS:
                    self._options[tag] = text
            self.files[pom] = None

    def matcher(self, file: str) -> Matcher:
        """Whether that one of its files leaves out a path below the module."""
        version = re.match(r"0\.(\d\d?)\b", self._options.get("version", ""))
        is_old = bool(version and int(version[1]) < _REWRITTEN_IN)
        excludes = [p for f, tag, p in self._patterns if f == file and tag.endswith("xclude")]
        taken_back = [p for _, tag, p in self._patterns if tag == "inputInclude"]
        only = [p for _, tag, p in self._patterns if tag == "include"]
        if version and not is_old:
            taken_back, only = taken_back + only, []
        if file.endswith("pom.xml"):
            used = (
                words for name, words in _DEFAULTS.items() if self._options.get(name) != "false"
            )
            excludes += " ".join(used).split()
        if is_old:
            is_excluded = rat.ant_paths(excludes, prunes=False)
        else:
            is_excluded = rat.ant([*excludes, *(f"!{pattern}" for pattern in taken_back)])
        is_taken = rat.ant_paths(only or ["**"])
        return lambda path: is_excluded(path) or not is_taken(path)

    def _filled(self, text: str) -> str:
        known = self._properties
        return re.sub(r"\$\{([\w.-]++)\}", lambda use: known.get(use[1], use[0]), text).strip()


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]
