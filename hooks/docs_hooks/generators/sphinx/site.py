"""A Sphinx site, put together from its parts. Each part is imported when a hook needs it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from docs_hooks.base import paths
from docs_hooks.generators.sphinx.labels import Labelled
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import CONTENTS, Kind, Ref
from docs_hooks.model.link import Link, Verdict
from docs_hooks.model.redirects import RedirectSource
from docs_hooks.resolve import scripts
from docs_hooks.sites.pages import Part
from docs_hooks.sites.publication import Base
from docs_hooks.sites.site import RstContext

if TYPE_CHECKING:
    from docs_hooks.generators.sphinx.addresses import Addresses
    from docs_hooks.generators.sphinx.contents import SphinxContents
    from docs_hooks.generators.sphinx.output import Output
    from docs_hooks.model.nav_edits import ListingEditor

_TOCTREES = (Kind.TOCTREE, Kind.VOID_TOCTREE)


class SphinxSite(Labelled):
    has_several_builders = True

    @cached_property
    def output(self) -> "Output":
        from docs_hooks.generators.sphinx.output import Output

        return Output(self)

    def generated(self, path: str) -> Verdict | None:
        return self.output.generated(path)

    @cached_property
    def code_words(self) -> Mapping[str, set[str]]:
        writes = scripts.makes_files(self.conf.text)
        return {self.config: scripts.words_in(self.conf.working_strings)} if writes else {}

    def unknowns(self) -> list[str]:
        writes = ["conf.py writes files, so any that its code names may exist"] * len(
            self.code_words
        )
        return [*self.assumptions, *self.output.described(), *writes]

    @property
    def _example_folders(self) -> list[str]:
        return self.output.example_folders if "sphinx_gallery_conf" in self.conf.names else []

    def folders(self) -> Iterable[str]:
        return [*super().folders(), *self._example_folders, *self._addresses.copied_folders]

    def owns(self, path: str) -> bool:
        return super().owns(path) or bool(self._example_folders and self.output.is_example(path))

    def is_unsettled_by(self, path: str, *, is_new: bool) -> bool:
        is_page = is_new and paths.is_within(path, self.source) and self.suffix_of(path)
        return path in self.inputs or bool(is_page and self.output.depends_on(path))

    @cached_property
    def contents(self) -> "SphinxContents":
        return self._contents_of(self.that_may_hold(self.documents.values(), CONTENTS))

    def _contents_of(self, parents: Iterable[str]) -> "SphinxContents":
        from docs_hooks.generators.sphinx.contents import SphinxContents

        return SphinxContents(self, self.output, parents)

    def listing_editor(self) -> "ListingEditor":
        from docs_hooks.generators.sphinx.listing_edits import Toctrees

        return Toctrees(self)

    def is_listed_leaf(self, page: str) -> bool:
        if page not in self.pages or [part.path for part in self.parts(page)] != [page]:
            return False
        if any(ref.kind in _TOCTREES for ref in self.refs(self.parts(page)[0], CONTENTS)):
            return False
        folder = paths.folder_of(self.name_of(page))
        indexes = (self.documents.get(name, "") for name in (paths.child(folder, "index"), folder))
        parents = [parent for parent in indexes if parent in self.pages]
        is_listed = any(item.child == page for item in self._contents_of(parents).listings)
        return is_listed and not (self.problems or self.unreadable)

    def unlisted(self) -> list[str]:
        from docs_hooks.generators.sphinx.orphans import unlisted

        return unlisted(self, self.contents, self.output)

    @cached_property
    def _rules(self) -> Mapping[Kind, Callable[[Sources, Part, Ref], list[Link]]]:
        from docs_hooks.generators.sphinx import images, links

        return images.RULES | links.RULES

    def links_of(self, part: Part, ref: Ref) -> Iterable[Link]:
        rule = self._rules.get(ref.kind)
        return rule(self, part, ref) if rule else ()

    def config_links(self, wanted: int) -> Iterable[Link]:
        from docs_hooks.generators.sphinx.conf_links import config_links

        return config_links(self, wanted)

    @cached_property
    def _custom_directives(self) -> frozenset[str]:
        from docs_hooks.generators.sphinx.rst_context import custom_directives

        return custom_directives(self)

    def rst_context(self, path: str) -> RstContext:
        from docs_hooks.generators.sphinx.rst_context import context_of

        return context_of(self, path, self._custom_directives)

    @cached_property
    def _addresses(self) -> "Addresses":
        from docs_hooks.generators.sphinx.addresses import Addresses

        return Addresses(self)

    def url_of(self, path: str) -> str | None:
        return next(iter(self.urls_of(path)), None)

    def urls_of(self, path: str) -> list[str]:
        return self._addresses.urls_of(path)

    def published_files(self) -> Iterable[str]:
        return self._addresses.files()

    def own_bases(self) -> list[Base]:
        return [Base(url, self.config) for url in self.conf.strings("html_baseurl").possible]

    def own_redirect_sources(self) -> list[RedirectSource]:
        if not any("redir" in name for name in self.options.extension_names):
            return []
        from docs_hooks.generators.sphinx.redirects import SOURCES

        return [SOURCES[name](self) for name in self.options.extension_names if name in SOURCES]
