"""Why a MkDocs site may have a file that git lacks, beyond the general guesses."""

from docs_hooks.model.link import Verdict, built, unsure

COMPUTED = unsure("a setting that decides it is known only at build time")
ORIGINAL = unsure("the English site has it, and a translation may be laid over that")
OTHER_BUILDER = unsure("MkDocs and Zensical start raw HTML's paths in different folders")
AS_SERVED = unsure("MkDocs does not find it, but a browser does, from the page's address")
OTHER_CONFIG = unsure("it stands in a configuration that may not be built")
ADDRESS = unsure("it is written as an address, which another tool may publish")
TOLERATED = unsure("the navigation plugin lets such an entry pass")
INDEX_INSTEAD = unsure("Zensical leads to the index.md beside it")
BLOG_VIEW = built("the blog makes such pages")


def by_plugin(name: str) -> Verdict:
    return unsure(f"the plugin {name} may supply it")
