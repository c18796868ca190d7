"""What every kind of site offers to the checks. A generator's package subclasses `Site`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from docs_hooks.base import limits, paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Finding, Problem
from docs_hooks.markup.reference import ADDRESSES, CONTENTS, IMAGES, LINKS, Kind, Ref
from docs_hooks.model.link import Link, Verdict, found, missing, unsure
from docs_hooks.model.target import FileTarget, NameTarget, UrlTarget
from docs_hooks.resolve import guesses
from docs_hooks.sites.anchors import Anchored
from docs_hooks.sites.pages import Context, Focus, Part, is_readme
from docs_hooks.sites.publication import Published

if TYPE_CHECKING:
    from docs_hooks.model.nav_edits import ListingEditor

ENTRY, IMAGE, INCLUDE, LINK = "toctree-missing", "image-missing", "include-missing", "link-missing"
MARKER = "include-marker-missing"
IMAGE_KINDS = (Kind.IMAGE, Kind.INLINE_IMAGE, Kind.HTML_IMAGE)
PAGE_SUFFIXES = (".rst", ".md", ".markdown", ".mdx", ".ipynb", ".txt", ".html")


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
        self.links: list[Link] = []  # every entry that names a page, sound or not
        self.faults: list[Finding] = []  # whatever else is wrong with an entry
        self.problems: list[Problem] = []

    def links_in(self, focus: Focus) -> Iterable[Link]:
        return (link for link in self.links if focus is None or link.path in focus)


class RstContext(NamedTuple):
    """What a reStructuredText file may use beyond docutils and its own text."""

    surroundings: str = ""  # the text that is read together with the file
    sees_all_names: bool = True  # False if names may be defined in text that we cannot see
    is_extended: bool = False  # whether extensions may add directives
    has_other_pages: bool = False
    custom_directives: frozenset[str] = frozenset()


class HeaderPlace(Enum):
    TOP = auto()  # below only what must stay first in any file of its kind
    BELOW_TITLE = auto()  # a comment above the first heading would cost the page its title
    IN_FRONT_MATTER = auto()  # as `#` lines, in a block that is made if there is none
    GO_TEMPLATE = auto()  # a template comment that prints nothing


class Site(Anchored, Published):
    kind: str
    is_judged: ClassVar[bool] = True
    has_contents: ClassVar[bool] = True  # whether it has a toctree, or the like
    shares_config: ClassVar[bool] = False  # whether one file describes several sites, for good
    # What to tell the author of an orphan; {} is the file whose entries should take it.
    orphan_message: ClassVar[str] = ""
    orphan_cure: ClassVar[str] = ""

    def __init__(self, context: Context, source: str, config: str) -> None:
        super().__init__(context, source, config)
        self.inputs = {config}  # the files that say how the site is built
        self.assumptions: list[str] = []
        self.problems: list[Problem] = []
        self.may_be_a_sample = False  # it is no site if it lies among another's pages
        self._excuses: dict[str, Verdict | None] = {}

    # What a generator says.

    @cached_property
    def contents(self) -> Contents:
        return Contents()

    def unlisted(self) -> list[str]:
        """The pages that nothing lists or includes, and that are not meant to stand alone."""
        return []

    def is_listed_leaf(self, page: str) -> bool:
        """Whether a glance shows that the page is listed, and holds no entry of its own."""
        return False

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        """What a reference in a page names; nothing if it is not ours to judge."""
        return ()

    def config_links(self, wanted: int) -> Iterable[Link]:
        """The images or other files, as `wanted` says, that the configuration names."""
        return ()

    def generated(self, path: str) -> Verdict | None:
        """Why the generator, a plugin or a theme may supply a file that git lacks."""
        return None

    @cached_property
    def code_words(self) -> Mapping[str, set[str]]:
        """For each file of code that the build itself runs, the paths that it may make."""
        return {}

    def silences(self, rule: str) -> bool:
        return False

    def unknowns(self) -> list[str]:
        """What could not be known without a build, and what was done about it."""
        return self.assumptions

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        """Whether editing or adding the file can alter verdicts in pages that do not read it."""
        return path in self.inputs or (is_new and paths.is_within(path, self.source))

    def rules_out(self, inner: "Site") -> bool:
        """Whether what looks like a site inside this one is none."""
        return inner.may_be_a_sample and self.root_page is not None

    def files_to_mention(self) -> Iterable[str]:
        """The files among which an image is unused unless something mentions it."""
        return self.tree.under(self.source)

    def header_place(self, path: str) -> HeaderPlace:
        """Where a licence header leaves the built site as it was."""
        return HeaderPlace.TOP

    def listing_editor(self) -> "ListingEditor | None":
        """How to add an entry to its table of contents, and how to drop one."""
        return None

    def supplies_link_definitions(self, page: str) -> bool:
        """Whether `[text][name]` may be resolved by something outside the page's own text."""
        return False

    def rst_context(self, path: str) -> RstContext:
        text = self.tree.peek(path)
        # A file with no title may be a piece of a changelog or of some other page.
        is_whole = re.search(r"(?m)^\S.*\n[=#*~-]{3}", text) and "include::" not in text
        return RstContext(sees_all_names=bool(is_whole))

    # What follows from that.

    def links(self, wanted: int, focus: Focus) -> Iterator[Link | Problem]:
        """The entries, images or links, as `wanted` says, sound ones included.

        Those that name a published address come only with ADDRESSES.
        """
        for link in self._links(wanted, focus):
            if link.verdict is not guesses.OTHER_PUBLISHER:
                yield link
            elif wanted & ADDRESSES:
                yield self.looked_up(link)
        yield from list(self.unreadable.values())

    def _links(self, wanted: int, focus: Focus) -> Iterator[Link]:
        if wanted & CONTENTS:
            yield from self.contents.links_in(focus)
        if wanted & (IMAGES | LINKS):
            for part in self.parts_in(focus):
                for ref in self.refs(part, wanted):
                    if ref.target and wanted & (IMAGES if ref.kind in IMAGE_KINDS else LINKS):
                        yield from self.links_of(part, ref)
            yield from self.config_links(wanted)

    def looked_up(self, link: Link) -> Link:
        """A link from `address_link`, with the answer of the site that serves its address."""
        address = link.target
        assert isinstance(address, UrlTarget)
        verdict = self.look_up(address)
        if verdict and verdict.is_found:
            return link._replace(verdict=verdict)
        is_relative = not address.stem.startswith("/")
        address = address._replace(may_rewrite=self._may_rewrite(link, is_relative=is_relative))
        verdict = guesses.SILENCED if self.silences(link.rule) else verdict or link.verdict
        return link._replace(target=address, verdict=verdict)

    def as_published(self, link: Link, *, as_prefix: bool = False) -> Link:
        """Likewise, but missing if the settings give the address of the site that should serve it.

        With `as_prefix`, it is enough that something is published below the address.
        """
        address = link.target
        assert isinstance(address, UrlTarget)
        serving = self.neighbours.serving(address.host, address.path)
        if verdict := self.look_up(address):
            return link._replace(verdict=verdict)
        if not (serving and any(base.is_set for base in serving[0][0].bases)):
            return link
        site, rest = serving[0]
        top, is_below, _ = rest.rstrip("/").partition("/")
        is_foreign = paths.suffix_of(rest) not in ("", ".html") or (
            is_below and top not in site.top_folders
        )
        if is_foreign or (as_prefix and site.publishes_below(rest.removesuffix("/") + "/")):
            return link._replace(verdict=guesses.OTHER_PUBLISHER)
        why = f"{site.source or 'the site'} publishes nothing at /{rest}"
        return link._replace(verdict=site.why_generated_address(rest) or missing(why))

    def why_generated_address(self, address: str) -> Verdict | None:
        """Why the site may publish something at an address that no page or file has."""
        stem = paths.child(self.source, address.rstrip("/").removesuffix(".html"))
        stems = [stem, f"{stem}/index", stem.removesuffix("/index")]
        sources = [stem, *(stem + suffix for stem in stems for suffix in self.suffixes)]
        doubt = self._address_doubt or guesses.about_address(address)
        return next(filter(None, map(self.why_generated, sources)), doubt)

    @cached_property
    def _address_doubt(self) -> Verdict | None:
        return unsure(reason) if (reason := self.address_doubt()) else None

    def why_generated(self, path: str) -> Verdict | None:
        """Why a file that does not answer a reference may do so at build time."""
        if path not in self._excuses:
            self._excuses[path] = self._excuse(path)
        return self._excuses[path]

    def _excuse(self, path: str) -> Verdict | None:
        if self.settings.is_generated(path):
            return guesses.GENERATED
        verdict = guesses.out_of_sight(self.tree, path) or self.generated(path)
        if path in self.tree.entries or (verdict and verdict.is_final):
            return verdict
        verdict = self._ignored.verdict(path) or verdict or guesses.from_a_source(self.tree, path)
        if verdict is None:
            scripts, home = self.reader.scripts(self.tree), paths.folder_of(self.config)
            script = scripts.naming(path, self.source, home, self.code_words)
            return guesses.named_by(script) if script else None
        return verdict

    @cached_property
    def _ignored(self) -> guesses.IgnoredOutput:
        at_root = bool(self.config) and not self.source
        return guesses.IgnoredOutput(self.tree, docs_are_at_root=at_root)

    def judge(self, target: FileTarget) -> Verdict:
        candidates = target.candidates()
        for candidate in candidates:
            if target.accepts(candidate):
                return found(candidate)
        if not candidates:
            return guesses.OUT_OF_SIGHT
        if len(target.stem) > limits.PATH_LENGTH:
            return missing() if target.ref.certain else guesses.SAMPLE
        excuses = list(filter(None, map(self.why_generated, candidates)))
        if excuses:
            return max(excuses, key=lambda verdict: verdict.is_final)
        if not target.ref.certain:
            return guesses.SAMPLE
        return guesses.PLACEHOLDER if "{{" in target.stem or "{%" in target.stem else missing()

    def link(
        self, rule: str, path: str, target: FileTarget | None, otherwise: Verdict | None = None
    ) -> list[Link]:
        """The link from `path` to a file. `otherwise` stands in for a plain verdict of missing."""
        if target is None:
            return []
        verdict = self.judge(target)
        link = Link(rule, path, target, otherwise or verdict if verdict.is_missing else verdict)
        if verdict.is_found:
            return [link]
        if self.silences(rule) or otherwise is guesses.SILENCED:
            return [link._replace(verdict=guesses.SILENCED)]
        may_rewrite = self._may_rewrite(link, is_relative=not target.is_absolute)
        return [
            link._replace(target=target._replace(may_rewrite=target.may_rewrite and may_rewrite))
        ]

    def marker_link(self, part: Part, ref: Ref, file: str, *, is_there: bool) -> Link:
        """The link from the name of a marker or section to the included file that must hold it."""
        verdict = found(file) if is_there else missing(f"looked in {file}")
        if not is_there and (self.silences(MARKER) or not ref.certain):
            verdict = guesses.SILENCED
        return Link(MARKER, part.path, NameTarget(ref, part.page, ref.target, file), verdict)

    def _may_rewrite(self, link: Link, *, is_relative: bool) -> bool:
        """False if a new path could break the reference for another reader of the same text."""
        path, page = link.path, link.target.page
        others = [site for site in self.neighbours.around(path) if path in site.pages]
        if any(site is not self for site in (*others, *self.neighbours.including(path))):
            return False
        readers = {*self.fragments.get(path, ()), *self.tree.links_to(path)}
        if path in self.pages or is_readme(path):  # also read where it stands
            readers.add(path)
        is_rebased = page == path and path not in self.pages
        is_prolog = path == self.config != page
        is_shared = is_prolog or (len(set(map(paths.folder_of, readers))) > 1 and not is_rebased)
        return not (is_shared and is_relative)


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
    has_contents = False
