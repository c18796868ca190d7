"""What a reStructuredText file may use beyond docutils and its own text."""

import re
from typing import NamedTuple

from docs_hooks.repo.tree import Tree
from docs_hooks.resolve.site import Site


class RstContext(NamedTuple):
    surroundings: str  # the text that is read together with the file
    sees_all_names: bool  # False if names may be defined in text that we cannot see
    is_extended: bool  # whether extensions may add directives
    has_other_pages: bool
    custom_directives: frozenset[str]


def rst_context(tree: Tree, site: Site, path: str) -> RstContext:
    rules, text = site.pages.markup_rules(path), tree.peek(path)
    parts = site.parts.of(path) if path in site.pages.all else []
    fragments = [tree.peek(part.path) for part in parts[1:]]
    if rules.sees_all_names is None:
        # A file with no title may be a piece of a changelog or of some other page.
        sees_all = bool(re.search(r"(?m)^\S.*\n[=#*~-]{3}", text)) and "include::" not in text
    else:
        brings_names = re.compile(r"\.\. +(?:auto\w+::|include:: +<)").search
        sees_all = rules.sees_all_names and not any(map(brings_names, [text, *fragments]))
    surroundings = "\n".join([rules.added_text, *fragments])
    return RstContext(
        surroundings, sees_all, rules.is_extended, rules.has_other_pages, rules.custom_directives
    )
