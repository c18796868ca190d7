"""The files that no site holds, as GitHub shows them."""

from docs_hooks.facts.probe import Probe
from docs_hooks.generators.github import links
from docs_hooks.generators.github.pages import SUFFIXES, GitHubPages
from docs_hooks.model.statements import SiteInfo
from docs_hooks.resolve.context import Context
from docs_hooks.resolve.site import Site


def load(context: Context) -> Site:
    signs = context.files.declare(
        Probe(links.signs_of_a_site, lambda path: path.endswith(SUFFIXES))
    )
    info = SiteInfo("plain", "", "", needs_utf8=False)
    return Site(context, info, GitHubPages, lambda site: links.GitHubLinks(site, signs))
