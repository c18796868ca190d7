"""All that a generator implements. A member that has a body here is optional.

Each part is made on first use, and is given its `Site`, through which it reaches the other parts
and the rules that hold for every generator.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from docs_hooks.base import paths
from docs_hooks.facts.part import Part
from docs_hooks.finding import Finding, Problem
from docs_hooks.markup.reference import Dialect, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.statements import (
    AnchorRules,
    Base,
    Contents,
    Definition,
    Duplicate,
    Focus,
    HeaderPlace,
    Include,
    MarkupRules,
)
from docs_hooks.model.target import UrlTarget

if TYPE_CHECKING:
    from docs_hooks.model.lines import OpenLines
    from docs_hooks.model.nav_edits import NavEditor
    from docs_hooks.model.redirects import RedirectSource
    from docs_hooks.resolve.site import Site


class Pages(Protocol):
    """Which files the generator renders, and how it reads them."""

    site: "Site"

    @property
    def all(self) -> Collection[str]:
        """The pages, under the names that the generator sees them by. It is asked often."""

    def dialect(self, page: str) -> Dialect | None:
        """How to read a page; None for one that only the build can read."""
        return Dialect("markdown")

    def folders(self) -> Iterable[str]:
        """The folders in which it may own a file."""
        source = self.site.source
        return {source, self.site.tree.resolve(source) or source}

    def owns(self, path: str) -> bool:
        """Whether the file is the site's business, and so is not judged as GitHub shows it."""
        is_inside = paths.is_within(path, self.site.source)
        return path in self.all or (is_inside and not paths.is_readme(path))

    def rules_out(self, inner: "Site") -> bool:
        """Whether what looks like a site inside this one is none."""
        return inner.info.may_be_a_sample and self.site.info.root_page is not None

    def includes(self, part: Part, ref: Ref) -> Iterable[Include]:
        """The tracked files that a reference of the site's `include_kinds` reads."""
        return ()

    def common_includes(self, page: Part) -> Iterable[tuple[str, Ref]]:
        """The includes that the configuration adds to the page, each with the file that has it."""
        return ()

    def other_parts(self, focus: Focus) -> Iterable[Part]:
        """Rendered text that no include leads to, such as docstrings. Only probes share it."""
        return ()

    def adjusted(self, part: Part, refs: list[Ref]) -> list[Ref]:
        """A part's references, corrected for what only the site knows of their surroundings."""
        return refs

    def anchor_rules(self, page: str) -> AnchorRules:
        """How the page's headings become anchors."""
        return AnchorRules(is_github=True)

    def markup_rules(self, page: str) -> MarkupRules:
        """What its link markup may rely on, for `link-syntax` and the linters."""
        return MarkupRules()

    def header_place(self, path: str) -> HeaderPlace:
        """Where a licence header leaves the built site as it was. Raises Unreadable if nowhere."""
        return HeaderPlace.TOP

    def assets(self) -> Iterable[str]:
        """The files among which an image is unused unless something mentions it."""
        return self.site.tree.under(self.site.source)

    def problems(self) -> Iterable[Problem]:
        """What is wrong with the configuration, so that the site cannot be judged."""
        return ()

    def notes(self) -> Iterable[str]:
        """What could not be known without a build, and what was done about it."""
        return ()


class Links(Protocol):
    """What a reference to a file or an address names."""

    def resolve(self, part: Part, ref: Ref) -> Iterable[Link]:
        """Nothing, if the reference is not ours to judge."""
        return ()

    def in_settings(self, focus: Focus, *, thorough: bool) -> Iterable[Link]:
        """The images and files that the configuration, or the front matter in focus, names.

        Those that only a change can be blamed for are needed only with `thorough`.
        """
        return ()

    def generated(self, path: str) -> Verdict | None:
        """Why the generator, a plugin or a theme may supply a file that git lacks."""
        return None

    def code_words(self) -> Mapping[str, Collection[str]]:
        """For each file of code that the build itself runs, the paths that it may make."""
        return {}

    def looked_up(self, link: Link) -> Link:
        """A link to an address, once it has its verdict, for a generator that rewrites links."""
        return link


class Urls(Protocol):
    """Where things are published. An address starts at the site's root, as in `guide/a.html`."""

    site: "Site"

    def of(self, path: str) -> list[str]:
        """A page's or file's address, and then any other at which it may be served."""
        return []

    def files(self) -> Iterable[str]:
        """The files that may have an address. Of two at one address, the later is served."""
        return self.site.tree.walk(self.site.source)

    def bases(self) -> list[Base]:
        """The URLs that the site's own configuration gives it."""
        return []

    def base_path(self) -> str:
        """The path below the host, for a site that knows no more of its URL."""
        return "/"

    def redirects(self) -> "list[RedirectSource]":
        """Those that the generator keeps. The files of web servers and hosts are read anyway."""
        return []

    def target(self, ref: Ref, page: str) -> UrlTarget | None:
        """A reference as a browser reads it from that page."""
        return self.site.url_resolver.target(ref, page)

    def serves(self, address: str) -> Verdict | None:
        """What answers at an address that no file or redirect has, such as a front page."""
        return None

    def generated(self, address: str) -> Verdict | None:
        """Why the build may publish something at an address that nothing answers."""
        return None

    def unknown(self) -> Verdict | None:
        """Why the site may have pages whose addresses cannot be worked out."""
        return None

    def duplicates(self) -> Iterable[Duplicate]:
        """The pages whose address or id another page has too."""
        return ()


class Nav(Protocol):
    """The table of contents. It may use summaries and probes, but no page's local references."""

    def contents(self) -> Contents:
        """It is asked often."""

    def unlisted(self) -> list[str]:
        """The pages that nothing lists or includes, and that are not meant to stand alone."""
        return []

    def orphan_words(self, page: str, parent: str) -> tuple[str, str]:
        """The message and the hint for an orphan whose entry belongs in the file `parent`."""
        return "no table of contents lists this page", f"list it in {parent}"

    def editor(self, open_lines: "OpenLines") -> "NavEditor | None":
        """How to add an entry, and how to drop one."""
        return None


class Labels(Protocol):
    """Names that are known in the whole site."""

    def resolve(self, part: Part, ref: Ref) -> Link | None:
        """The link from a reference that may name a label."""

    def in_page(self, page: str) -> Sequence[Definition]:
        """The labels that a page defines, in order."""

    def named(self, name: str) -> Sequence[Definition]:
        """Each place that defines a name."""

    def names(self) -> Iterable[str]:
        """All of them, for a hint at a similar one."""

    def duplicates(self, focus: Focus) -> Iterable[Finding]:
        """The labels in those files that are defined twice."""
        return ()

    def has_moved(self, old: "Site", name: str, file: str, added_text: str) -> bool:
        """Whether a change that took a label from a file also put it outside the pages."""
        return False
