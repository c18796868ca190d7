"""What Sphinx adds to a reStructuredText file, which a linter must not take for mistakes."""

import re

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup.reference import INCLUDES, Kind
from docs_hooks.sites.site import RstContext

# Extensions and conf.py code that define substitutions or rewrite the source.
_DEFINES_NAMES = deferred(r"substitution|source-read|jinja|emoji", re.IGNORECASE)


def context_of(site: Sources, path: str, directives: frozenset[str]) -> RstContext:
    around = [site.conf.strings(name) for name in ("rst_prolog", "rst_epilog")]
    parts = site.parts(path) if path in site.pages else []
    includes = [
        (r, ref) for r in parts for ref in site.refs(r, INCLUDES) if ref.kind is Kind.INCLUDE
    ]
    texts = [text for strings in around for text in strings.possible]
    fragments = [site.tree.peek(part.path) for part in parts[1:]]
    all_text = "".join([site.tree.peek(path), *fragments])
    sees_all_names = (
        path not in site.fragments
        and all(strings.complete for strings in around)
        and not any("include::" in text for text in texts)
        and all(site.fragment(r, ref) for r, ref in includes if ref.options.get("syntax"))
        and not _DEFINES_NAMES.search(
            " ".join([*site.options.extension_names, *site.conf.working_strings])
        )
        and not re.search(r"\.\. +(?:auto\w+::|include:: +<)", all_text)
    )
    surroundings = "\n".join([*texts, *fragments])
    return RstContext(surroundings, sees_all_names, site.options.is_extended, True, directives)


def custom_directives(site: Sources) -> frozenset[str]:
    """Words that the site's own code quotes, among them the directives that it adds."""
    code = (path for path in site.tree.under(paths.folder_of(site.config)) if path.endswith(".py"))
    texts = (text for text in map(site.tree.peek, code) if "add_" in text or "register_" in text)
    return frozenset(word for text in texts for word in re.findall(r"""["']([\w-]+)["']""", text))
