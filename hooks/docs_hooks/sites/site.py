"""What every kind of site offers to the checks."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from docs_hooks import limits
from docs_hooks.errors import Unreadable
from docs_hooks.finding import Finding, Problem
from docs_hooks.markup.reference import IMAGES, Dialect, Kind, Ref
from docs_hooks.repo import paths
from docs_hooks.repo.tree import ELSEWHERE, Tree
from docs_hooks.settings import Settings
from docs_hooks.sites.ignored import IgnoredOutput
from docs_hooks.sites.reader import Reader
from docs_hooks.sites.target import Target

# The files whose findings are wanted; None for all. A site may find more, but never less.
Focus = frozenset[str] | None
_NOUNS = {
    "toctree-missing": "document",
    "image-missing": "image",
    "include-missing": "file",
    "link-missing": "page or file",
}


_IMAGE_KINDS = (Kind.IMAGE, Kind.INLINE_IMAGE, Kind.HTML_IMAGE)


def _rule_for(ref: Ref) -> str:
    if ref.kind in _IMAGE_KINDS:
        return "image-missing"
    return "include-missing" if "include" in ref.options.get("tag", "") else "link-missing"


class Context(NamedTuple):
    tree: Tree
    settings: Settings
    reader: Reader


class Listing(NamedTuple):
    """An entry that puts one page below another."""

    parent: str
    child: str
    path: str  # the file that holds the entry
    ref: Ref
    hidden: bool = False


class Contents:
    """A site's table of contents, and what is wrong with it."""

    def __init__(self) -> None:
        self.listings: list[Listing] = []
        self.faults: list[Finding] = []
        self.problems: list[Problem] = []


class Site:
    kind: ClassVar[str]
    is_judged: ClassVar[bool] = True
    # What to tell the author of an orphan; {} is the file whose entries should take it.
    orphan_message: ClassVar[str] = ""
    orphan_cure: ClassVar[str] = ""

    def __init__(self, context: Context, source: str, config: str) -> None:
        self.tree, self.settings, self.reader = context
        self.source = source
        self.config = config
        self.root_page: str | None = None
        self.suffixes: tuple[str, ...] = ()
        self.excludes: Sequence[str] = ()
        self.inputs = {config}  # the files that say how the site is built
        self.assumptions: list[str] = []
        self.problems: list[Problem] = []
        self.others: list[Site] = []  # the repository's other sites

    @cached_property
    def pages(self) -> Collection[str]:
        return ()

    @cached_property
    def fragments(self) -> Mapping[str, set[str]]:
        """Each file that a page includes or links to, with the folders that it is read from."""
        links = ((self.tree.resolve(page), page) for page in self.pages)
        return {real: {paths.folder_of(page)} for real, page in links if real and real != page}

    @cached_property
    def contents(self) -> Contents:
        return Contents()

    def unlisted(self) -> list[str]:
        """The pages that nothing lists or includes, and that are not meant to stand alone."""
        return []

    def broken(self, wanted: int, focus: Focus) -> Iterator[Finding | Problem]:
        """The images or links, as `wanted` says, whose target is missing."""
        for page in self.pages_to_judge(wanted, focus):
            path = self.tree.resolve(page) or page
            if focus is not None and path not in focus:
                continue
            try:
                refs = self.reader.refs(self.tree, path, self.dialect(page), self.sought(wanted))
            except Unreadable as cause:
                yield Problem.reading(path, cause, is_built=self.kind != "plain")
                continue
            for ref in refs:
                if (ref.kind in _IMAGE_KINDS) == (wanted == IMAGES):
                    yield from self.missing(_rule_for(ref), path, self.target(page, ref))

    def pages_to_judge(self, wanted: int, focus: Focus) -> Iterable[str]:
        return self.pages

    def sought(self, wanted: int) -> int:
        """What to ask of the parser."""
        return wanted

    def target(self, page: str, ref: Ref) -> Target | None:
        """What a reference in the page names; None if it is not ours to judge."""
        return None

    def holds(self, path: str) -> bool:
        """Whether the file is the site's business, and so is not judged as GitHub shows it."""
        return path in self.pages or (paths.is_within(path, self.source) and not is_readme(path))

    def unknowns(self) -> list[str]:
        """What could not be known without a build, and what was done about it."""
        return self.assumptions

    def silences(self, rule: str) -> bool:
        return False

    def builds(self, path: str) -> bool:
        """Whether the generator, a plugin or a theme supplies this file at build time."""
        return False

    @cached_property
    def _is_ignored(self) -> IgnoredOutput:
        return IgnoredOutput(self.tree, docs_are_at_root=bool(self.config) and not self.source)

    def may_be_built(self, path: str) -> bool:
        return (
            self.settings.is_generated(path)
            or self.tree.resolve(path) == ELSEWHERE
            or self.builds(path)
            or (path not in self.tree.entries and self._is_ignored(path))
        )

    def is_missing(self, target: Target) -> bool:
        """True only if it is certain."""
        candidates = target.candidates()
        if not candidates or not target.ref.certain or any(map(target.accepts, candidates)):
            return False
        if len(target.stem) > limits.PATH_LENGTH:
            return True
        is_template = "{{" in target.stem or "{%" in target.stem
        return not (is_template or any(map(self.may_be_built, candidates)))

    def missing(self, rule: str, path: str, target: Target | None, why: str = "") -> list[Finding]:
        """A finding in `path` if the target is missing. `why` replaces the place looked in."""
        if target is None or not self.is_missing(target) or self.silences(rule):
            return []
        ref, place = target.ref, target.candidates()[0]
        if len(target.endings) > 1:
            place = place.removesuffix(paths.suffix_of(place)) + ".*"
        if target.page != path and not target.is_absolute:
            place += f", from {target.page}"
        message = f"no {_NOUNS[rule]} '{ref.target}' ({why or 'looked for ' + place})"
        lookup = self._guarded(path, target) if len(target.stem) <= limits.PATH_LENGTH else None
        return [Finding(path, ref.line, ref.column, rule, ref.target, message, lookup=lookup)]

    def _guarded(self, path: str, target: Target) -> Target:
        """The target, made unfit for rewriting if that could break another reader of `path`."""
        folders = set(self.fragments.get(path, ()))
        if path in self.pages or is_readme(path):  # also read where it stands
            folders.add(paths.folder_of(path))
        is_rebased = target.page == path and path not in self.pages
        is_prolog = path == self.config != target.page
        is_shared = is_prolog or (len(folders) > 1 and not is_rebased)
        is_in_other_site = any(path in site.fragments or path in site.pages for site in self.others)
        if is_in_other_site or (is_shared and not target.is_absolute):
            return target._replace(may_rewrite=False)
        return target

    def written_in(self, syntax: str) -> Iterator[str]:
        """The files in that syntax that the site renders."""
        pages = (page for page in self.pages if self.dialect(page).syntax == syntax)
        return (self.tree.resolve(page) or page for page in pages)

    def dialect(self, page: str) -> Dialect:
        return Dialect("markdown")


class BrokenSite(Site):
    """A site whose configuration cannot be read: one problem, and no findings that follow."""

    kind = "unreadable"
    is_judged = False

    def __init__(self, context: Context, source: str, config: str, cause: Unreadable) -> None:
        super().__init__(context, source, config)
        pages = (path for path in self.tree.under(source) if path.endswith(PAGE_SUFFIXES))
        self.problems.append(Problem(config, str(cause), frozenset(pages)))


class UnjudgedFolder(Site):
    """A folder that the settings or another generator take out of our hands."""

    kind = "none"
    is_judged = False


PAGE_SUFFIXES = (".rst", ".md", ".markdown", ".ipynb", ".txt", ".html")


def english_twin(path: str) -> str:
    """`docs/en/a.md` for `docs/pt-BR/a.md`; "" for a path with no language folder."""
    twin = re.sub(r"(?<![^/])[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?=/)", "en", path, count=1)
    return twin if twin != path else ""


def is_readme(path: str) -> bool:
    return paths.name_of(path).lower().startswith("readme.")
