"""What decides whether some markup is a malformed link, beyond the passage that it stands in."""

import re
from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.facts.part import Part
from docs_hooks.lint.rst_context import RstContext, rst_context
from docs_hooks.markup import directives
from docs_hooks.markup.malformed import URL
from docs_hooks.markup.rst import target_names
from docs_hooks.markup.rst.target_names import normalised
from docs_hooks.model.statements import MarkupRules
from docs_hooks.project import Project
from docs_hooks.resolve.anchors import anchors_of
from docs_hooks.resolve.site import Site

_ROLE = deferred(r":([\w.+-]{1,60}+):`")
_DEFINITION = deferred(r"\[([^\[\]]{1,999}+)\]:")
_FOOTNOTE = deferred(r"""(?m)^[ \t>"]*+\[(\^[^\s\[\]]++)\]([: ])""")
_BRINGS_TEXT = deferred(r"[{#%!][-\s]*+include|8<-|\{%-?\s*+for\b|\{!")
# Where tags such as `[lid][wip]` are common.
_CHANGE_LOG = deferred(r"(?i)change[-_]?(?:log|s\b)|(?:^|/)(?:news|history)\b|release")


class PageSurroundings:
    def __init__(self, project: Project, site: Site, part: Part) -> None:
        self._tree, self._index = project.tree, project.index
        self._site, self._page, self._path = site, part.page, part.path
        self._text = project.tree.peek(part.path)
        self.dialect = part.dialect

    @cached_property
    def is_editable(self) -> bool:
        return self._tree.is_editable(self._path) and len(self._index.reading(self._path)) < 2

    @cached_property
    def _rules(self) -> MarkupRules:
        return self._site.pages.markup_rules(self._page)

    # For reStructuredText.

    def has_url_target(self, name: str) -> bool:
        return re.match(URL, self._targets.get(normalised(name), "")) is not None

    def may_have_target(self, name: str) -> bool:
        letters = target_names.letters_of(name)
        if letters in self._titles or normalised(name) in self._targets:
            return True
        return letters in self._other_targets or not self._shows_all_targets

    @cached_property
    def _context(self) -> RstContext:
        return rst_context(self._tree, self._site, self._path)

    @cached_property
    def _whole_text(self) -> str:
        return f"{self._context.surroundings}\n\n{self._text}"

    @cached_property
    def _shows_all_targets(self) -> bool:
        used = re.findall(r"\.\. +([\w:-]{1,80}?) ?::", self._whole_text)
        is_plain = all(name.lower() in directives.KNOWN - {"jinja"} for name in used)
        return is_plain and self.dialect.syntax == "rst" and self._context.sees_all_names

    @cached_property
    def _targets(self) -> dict[str, str]:
        return target_names.explicit(self._whole_text)

    @cached_property
    def _titles(self) -> set[str]:
        return target_names.titles(self._whole_text)

    @cached_property
    def _other_targets(self) -> set[str]:
        return target_names.others(self._whole_text)

    def has_place_named(self, name: str) -> bool:
        labels = self._site.labels
        return normalised(name) in self._own_places or bool(labels and labels.named(name))

    @cached_property
    def _own_places(self) -> set[str]:
        places = anchors_of(self._site, self._page).definitions
        return {normalised(name) for it in places for name in (it.name, it.ref.target)}

    def has_file_beside(self, name: str) -> bool:
        """A page counts without its suffix, as some hosts add `.html`."""
        site = self._site
        starts = {paths.folder_of(self._page), paths.folder_of(self._path)}
        stems = filter(None, (paths.join(start, name.removesuffix(".html")) for start in starts))
        ends = ("", ".html", ".rst", ".md", *site.info.suffixes)
        return any(site.tree.exists(stem + end) for stem in stems for end in ends)

    def publishes_sources(self) -> bool:
        is_also_on_github = self._path != self._page or paths.is_readme(self._path)
        return is_also_on_github or self._rules.follows_links_to_sources

    def uses_role(self, name: str) -> bool:
        return name in self._roles

    @cached_property
    def _roles(self) -> set[str]:
        return set(_ROLE.findall(self._text))

    def needs_blanks_around_markup(self) -> bool:
        return self._rules.needs_blanks_around_markup

    # For Markdown.

    def has_definition(self, name: str) -> bool:
        """Parsed or not, since it may become one only once a template has run."""
        return normalised(name) in self._definitions

    @cached_property
    def _definitions(self) -> set[str]:
        return set(map(normalised, _DEFINITION.findall(self._text)))

    def may_define(self, name: str) -> bool:
        is_a_tag = not name.startswith("^") and _CHANGE_LOG.search(self._path)
        return bool(is_a_tag) or self.has_definition(name) or self._has_unseen_definitions

    @cached_property
    def _has_unseen_definitions(self) -> bool:
        site, page = self._site, self._page
        return bool(
            _BRINGS_TEXT.search(self._text)
            or len(site.parts.of(page)) > 1
            or self._index.including(self._path)
            or self._rules.has_outside_definitions
        )

    def has_footnotes(self, name: str) -> bool:
        """Whether the file defines some footnote, or has this one's text without its colon."""
        return "" in self._footnotes or name in self._footnotes

    @cached_property
    def _footnotes(self) -> set[str]:
        return {name * (mark == " ") for name, mark in _FOOTNOTE.findall(self._text)}
