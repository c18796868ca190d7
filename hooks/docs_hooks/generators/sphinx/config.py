"""What a conf.py says about which files are documents, and how they are read."""

import re
from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import NamedTuple

from docs_hooks.base.patterns import Matcher, any_sphinx_pattern
from docs_hooks.base.regex import deferred
from docs_hooks.generators.sphinx import conf_values
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.generators.sphinx.extensions import EXTENSIONS, Extension
from docs_hooks.markup.markdown.masks import blanked
from docs_hooks.markup.reference import Dialect, Ref

_OPTION = deferred(
    r"project|extensions|master_doc|root_doc|source_suffix|exclude_patterns|templates_path"
    r"|pygments_style|rst_prolog|rst_epilog|intersphinx_mapping|suppress_warnings|html_\w+"
)
_ALWAYS_EXCLUDED = ("**/_sources", ".#*", "**/.#*", "*.lproj/**")
_PATTERN_SETTINGS = ("exclude_patterns", "templates_path", "html_static_path", "html_extra_path")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".Rmd")
_GUESSES = {".md": "myst", ".ipynb": "nbsphinx"}
# Sphinx's name for the warning behind each rule, as `suppress_warnings` takes it.
_WARNINGS = {
    "toctree-missing": "toc.not_readable",
    "toctree-excluded": "toc.excluded",
    "toctree-duplicate": "toc.duplicate_entry",
    "toctree-cycle": "toc.circular",
    "toctree-malformed": "docutils",
    "include-missing": "docutils",
    "include-marker-missing": "docutils",
    "orphan": "toc.not_included",
    "image-missing": "image.not_readable",
    "object-missing": "autodoc.import_object",
}
# What MyST's extensions keep from being read as Markdown.
_HIDDEN = {
    "amsmath": r"(?ms:^[ \t]*+\\begin\{(?:equation|multline|gather|align(?:at)?|flalign|eqnarray"
    r"|[pbBvV]?matrix)\*?\}(?:(?!\\begin\{e|\n\n|```).)*?\\end\{\w+\*?\}(?=\s*+$))",
    "substitution": r"\{\{[^{}\n]*+\}\}",
}


def sets_sphinx_options(conf: Conf) -> bool:
    return any(map(_OPTION.fullmatch, conf.names))


def _is_always_set(conf: Conf, name: str) -> bool:
    return conf_values.ABSENT not in conf_values.options_of(conf.get(name))


class SphinxConfig:
    def __init__(self, conf: Conf, suffixes: list[str] | None = None) -> None:
        self.conf = conf
        listed = conf.strings("extensions")
        self.extension_names = listed.possible
        self.extensions = [EXTENSIONS[name] for name in listed.possible if name in EXTENSIONS]
        outside = [name for name in listed.possible if not name.startswith("sphinx.ext.")]
        has_own_code = "setup" in conf.text and re.search(r"\bsetup\b\s*[(=]", conf.text)
        self.is_extended = bool(
            any(EXTENSIONS.get(name, Extension()).adds_directives for name in outside)
            or has_own_code
            or not listed.complete
            or "html_theme" in conf.names
        )
        self.myst_extensions = conf.strings("myst_enable_extensions")
        # Each suffix with its parser; "" for a format that we cannot read.
        self.parsers = self._parsers(suffixes)
        # Suffixes that may or may not be documents: they satisfy a reference, but are no orphans.
        self.doubtful_suffixes = {
            suffix
            for suffix, parser in self.parsers.items()
            if not parser and suffix in _MARKDOWN_SUFFIXES
        }
        declared = conf_values.strings(conf_values.merged_lists(conf.get("source_suffix", ".rst")))
        if declared.sure and not suffixes:
            self.doubtful_suffixes |= {*declared.possible} - {*declared.sure, *self._added}
        is_open = not listed.complete or not conf.strings("source_suffix").complete
        if is_open or any(name not in EXTENSIONS for name in outside):
            self.doubtful_suffixes |= _GUESSES.keys() - self.parsers.keys()
        for suffix in sorted(self.doubtful_suffixes):
            self.parsers[suffix] = self.parsers.get(suffix) or _GUESSES.get(suffix, "myst")

    def reading(self, suffix: str) -> "SphinxConfig":
        """The same settings, where the root page proves that files with this suffix are pages."""
        proven = copy(self)
        proven.doubtful_suffixes = self.doubtful_suffixes - {suffix}
        return proven

    @cached_property
    def _added(self) -> dict[str, str]:
        """The suffixes that extensions add, each with its parser."""
        added = dict.fromkeys(self.conf.strings("source_parsers").possible, "markdown")
        for known in self.extensions:
            added |= known.suffixes
            added |= dict.fromkeys(self.conf.strings(known.formats).possible, "")
        return added

    def _parsers(self, setting: list[str] | None) -> dict[str, str]:
        conf, added = self.conf, self._added
        markdown = added.get(".md", "markdown" if "CommonMarkParser" in conf.text else "")
        declared = conf.get("source_suffix", ".rst")
        listed = setting or conf_values.strings(declared).possible or [".rst"]
        parsers = {}
        for suffix in [*listed, *conf.strings("added_source_suffixes").possible]:
            kinds = conf_values.strings(conf_values.member(declared, suffix)).possible
            if "restructuredtext" in kinds:
                parsers[suffix] = "rst"
            elif suffix in added:
                parsers[suffix] = added[suffix]
            elif suffix in _MARKDOWN_SUFFIXES or {"markdown", "myst-nb"} & set(kinds):
                parsers[suffix] = markdown or ("myst" if setting else "")
            else:
                parsers[suffix] = "" if kinds or suffix == ".ipynb" else "rst"
        return parsers | {
            suffix: parser for suffix, parser in added.items() if suffix not in parsers
        }

    @cached_property
    def renders_code(self) -> bool:
        """Whether autodoc or the like may be on. Other extensions often turn it on."""
        return not self.conf.strings("extensions").complete or any(
            re.search("auto(?:doc|summary|api)|napoleon|numpydoc", name)
            for name in self.extension_names
        )

    @property
    def documents_objects(self) -> bool:
        """Whether a link may name an object from the code, or from another project."""
        return any("auto" in name or "intersphinx" in name for name in self.extension_names)

    @cached_property
    def makes_toctrees_of_lists(self) -> bool:
        """Whether recommonmark's AutoStructify may be on, if only through unseen code."""
        if re.search(r"enable_auto_toc_tree\W{1,9}False", self.conf.text):
            return False
        is_open = self.conf.is_opaque or not self.conf.strings("extensions").complete
        outside = (name for name in self.extension_names if not name.startswith("sphinx.ext."))
        return is_open or "AutoStructify" in self.conf.text or not set(outside) <= EXTENSIONS.keys()

    def has(self, extension: str) -> bool:
        return extension in self.extension_names

    def enables(self, myst_extension: str) -> bool:
        return myst_extension in self.myst_extensions.possible

    @cached_property
    def dialects(self) -> dict[str, Dialect]:
        """How to read each parser's files."""
        rst = Dialect("rst", extended=self.is_extended)
        is_open = not self.myst_extensions.complete
        fences = self.conf.strings("myst_fence_as_directive").possible
        myst = rst._replace(syntax="markdown", myst=True, colon_fence=is_open, math=False)
        myst = with_extensions(myst._replace(fences=tuple(fences)), self.myst_extensions.possible)
        if any(self.conf.get(name) is True for name in ("myst_gfm_only", "myst_commonmark_only")):
            myst = myst._replace(myst=False, colon_fence=False, fences=())
        return {
            "rst": rst,
            "myst": myst,
            "markdown": rst._replace(syntax="markdown", eval_rst=True),
            "myst-nb": myst._replace(syntax="notebook"),
            "nbsphinx": rst._replace(syntax="notebook"),
        }

    @cached_property
    def root_names(self) -> list[str]:
        """The documents that may be the root, the likeliest first."""
        conf = self.conf
        settings = [conf.strings(name) for name in ("root_doc", "master_doc")]
        named = [name for setting in settings for name in setting.possible]
        is_always_set = any(_is_always_set(conf, name) for name in ("root_doc", "master_doc"))
        names = named if named and is_always_set else ["index", *named]
        return [*names, "contents"] if names == ["index"] else names

    @property
    def is_root_known(self) -> bool:
        return all(self.conf.strings(name).complete for name in ("root_doc", "master_doc"))

    @cached_property
    def excludes(self) -> conf_values.Strings:
        settings = [self.conf.strings(name) for name in _PATTERN_SETTINGS]
        always = [*_ALWAYS_EXCLUDED, *(p for known in self.extensions for p in known.excludes)]
        # A computed static or template folder almost always has the usual name.
        usual = ["_static", "_templates"] * (not all(setting.complete for setting in settings))
        return conf_values.Strings(
            sure=[*(p for setting in settings for p in setting.sure), *always],
            possible=[*(p for s in settings for p in s.possible if p not in s.sure), *usual],
            complete=settings[0].complete and self.conf.strings("include_patterns").complete,
        )

    def may_be_left_out(self, name: str) -> bool:
        """Whether `include_patterns` takes the file on only some paths through conf.py."""
        patterns = self.conf.strings("include_patterns")
        return bool(patterns.possible) and not any_sphinx_pattern(patterns.sure)(name)

    def is_included(self, name: str) -> bool:
        return self._includes is None or self._includes(name)

    @cached_property
    def _includes(self) -> Matcher | None:
        patterns = self.conf.strings("include_patterns", ["**"])
        is_open = not patterns.complete or "**" in patterns.possible
        return None if is_open else any_sphinx_pattern(patterns.possible)

    @cached_property
    def _suppressed(self) -> list[str]:
        return self.conf.strings("suppress_warnings").possible

    def suppresses(self, warning: str) -> bool:
        family = warning.partition(".")[0]
        return any(name in (warning, family, family + ".*") for name in self._suppressed)

    @property
    def silenced_rules(self) -> set[str]:
        return {rule for rule, warning in _WARNINGS.items() if self.suppresses(warning)}

    def silences_role(self, role: str, target: str) -> bool:
        is_ignored = self.conf.may_be_true("nitpicky") and self.ignores_reference(role, target)
        return is_ignored or self.suppresses(f"ref.{role}")

    def ignores_reference(self, kind: str, target: str) -> bool:
        """Whether `nitpick_ignore` names it. Its regular expressions are not ours to run."""
        pairs = map(conf_values.strings, conf_values.as_list(self.conf.get("nitpick_ignore")))
        if any(pair.possible in ([kind, target], [f"std:{kind}", target]) for pair in pairs):
            return True
        for pair in conf_values.as_list(self.conf.get("nitpick_ignore_regex")):
            kinds, pattern, *_ = *conf_values.strings(pair).sure, "", ""
            fixed_start = re.match(r"\^?([\w/-]*)(?![*?{])", pattern)
            may_match = not fixed_start or "|" in pattern or target.startswith(fixed_start[1])
            if may_match and (kind in kinds or kinds in (".*", "std:.*")):
                return True
        return False


class _Mask(NamedTuple):
    extensions: frozenset[str]

    def __call__(self, text: str) -> tuple[str, list[Ref]]:
        return re.sub("|".join(_HIDDEN[name] for name in sorted(self.extensions)), _blank, text), []


def _blank(hidden: re.Match[str]) -> str:
    # The braces stay, so that an address that holds them is still known for a placeholder.
    is_substitution = hidden[0].startswith("{{")
    return "{{" + "x" * (len(hidden[0]) - 4) + "}}" if is_substitution else blanked(hidden[0])


def with_extensions(dialect: Dialect, names: Collection[str]) -> Dialect:
    """MyST with these of its extensions turned on too."""
    hiding = frozenset(_HIDDEN).intersection(names)
    if isinstance(dialect.prepare, _Mask):
        hiding |= dialect.prepare.extensions
    return dialect._replace(
        colon_fence=dialect.colon_fence or "colon_fence" in names,
        math=dialect.math or "dollarmath" in names,
        prepare=_Mask(hiding) if hiding else None,  # type: ignore[arg-type]  # it is callable
    )
