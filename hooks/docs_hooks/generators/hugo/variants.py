"""The variants of a site. Hugo builds one for each of its languages, versions and roles."""

import re
from itertools import product
from math import prod
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from docs_hooks.base import paths
from docs_hooks.generators.hugo.syntax import check_count, glob, is_on, signed
from docs_hooks.markup.values import Value

_SIGNS = {">=": ge, "<=": le, ">": gt, "<": lt, "==": eq, "!=": ne}


class Variant(NamedTuple):
    language: str
    version: str
    role: str


class Variants:
    def __init__(self, settings: Value) -> None:
        self._settings = settings
        self._names = {field: self._ordered(field) for field in Variant._fields}
        self.default = Variant(*map(self._default, Variant._fields))
        for field, name in self.default._asdict().items():
            if name not in self._names[field]:
                self._names[field].append(name)
        check_count(prod(map(len, self._names.values())), "languages, versions and roles")
        self.languages = self._names["language"]
        self.all = [Variant(*names) for names in product(*self._names.values())]
        # Whether each language is published on a host of its own.
        urls = {own["baseurl"].string() for own in settings["languages"].table().values()}
        self.is_multihost = len(urls - {""}) > 1
        self._by_prefix = {self.prefix(variant): variant for variant in self.all}

    def _ordered(self, field: str) -> list[str]:
        """By weight, and then by name. Of two versions, the higher comes first."""

        def weight(name: str) -> tuple[bool, int]:
            written = listed[name]["weight"].string()
            number = int(written) if re.fullmatch(r"-?\d{1,18}", written) else 0
            return number == 0, number

        listed = self._settings[field + "s"]
        names = sorted(listed.table())
        if field == "version":
            names.sort(key=lambda name: [-int(part) for part in re.findall(r"\d{1,18}", name)])
        return sorted(names, key=weight)

    def _default(self, field: str) -> str:
        names = self._names[field]
        usual = {"language": "en", "version": "v1.0.0", "role": "guest"}[field]
        is_usual = not names or (field == "language" and usual in names)
        setting = self._settings[f"defaultcontent{field}"]
        return setting.string(usual if is_usual else names[0]).lower()

    def prefix(self, variant: Variant) -> str:
        """A language with a host of its own gets one too, which keeps its addresses apart."""
        prefix = ""
        for field, name, default in zip(Variant._fields, variant, self.default, strict=True):
            has_folder = is_on(self._settings[f"defaultcontent{field}insubdir"])
            if name != default or (has_folder and not (field == "language" and self.is_multihost)):
                prefix = f"{name}/{prefix}"
        return prefix

    def at(self, url: str) -> Variant:
        """The one below whose folder an address lies."""
        folders = (folder + "/" for folder in paths.ancestors(url))
        return next(filter(None, map(self._by_prefix.get, folders)), self.default)

    def split(self, name: str) -> tuple[str, dict[str, str]]:
        """`a` and its language for `a.fr.md` or `a._language_fr_.md`, and so on."""
        stem, marks = name.rpartition(".")[0] or name, {}
        while "." in stem.lstrip("."):
            if marked := re.fullmatch(r"(.+)\._(language|version|role)_([^_]+)_", stem):
                rest, field, value = marked.groups()
            else:
                field, (rest, _, value) = "language", stem.rpartition(".")
            if value.lower() in self._names[field] and field not in marks:
                marks[field] = value.lower()
            elif not marked:
                break
            stem = rest
        return stem, marks

    def chosen(self, matrix: Value, start: Variant) -> list[Variant]:
        """Those that a `sites.matrix` selects. Where it selects nothing, `start` holds."""
        names = (
            self.matching(field, matrix[field + "s"].strings()) or [name]
            for field, name in start._asdict().items()
        )
        return [Variant(*chosen) for chosen in product(*names)]

    def matching(self, field: str, patterns: list[str]) -> list[str]:
        """The names that wildcards and ranges such as `>= v2` select."""
        names = order = self._names[field] if patterns else []
        globs = []
        for pattern in map(str.lower, patterns):
            sign, _, bound = pattern.partition(" ")
            if sign in _SIGNS and bound in order:  # what comes earlier counts as greater
                names = [it for it in names if _SIGNS[sign](order.index(bound), order.index(it))]
            elif sign != "!=":
                globs.append(pattern.replace(".", "/"))  # `*` stops at a dot
        wanted, unwanted = signed(globs)
        is_wanted, is_unwanted = glob(wanted or ["**"]), glob(unwanted)
        parts = {name: name.replace(".", "/") for name in names}
        return [name for name, path in parts.items() if is_wanted(path) and not is_unwanted(path)]
