"""Why a MkDocs site may have a file or an anchor that we do not see, beyond the general guesses."""

from docs_hooks.model.link import Verdict, built, unsure

COMPUTED = unsure("computed", "a setting that decides it is known only at build time")
OTHER_BUILDER = unsure("builder", "MkDocs and Zensical start raw HTML's paths in different folders")
AS_SERVED = unsure("served", "MkDocs does not find it, but a browser does, from the page's address")
ROUGH_ADDRESS = unsure("rough", "it starts at the page's address, which is known only roughly")
POST_ADDRESS = unsure("post-address", "a post's address is computed")
LAID_OVER = unsure("laid-over", "a parallel folder has it, which this one may be laid over")
OTHER_CONFIG = unsure("edition", "it stands in a configuration that may not be built")
ADDRESS = unsure("address", "it is written as an address, which another tool may publish")
TOLERATED = unsure("tolerated", "the navigation plugin lets such an entry pass")
INDEX_INSTEAD = unsure("index-instead", "Zensical leads to the index.md beside it")
OWN_SLUGS = unsure("own-slugs", "the site makes its slugs in a way of its own")
BLOG_VIEW = built("blog-view", "the blog makes such pages")


def by_plugin(name: str) -> Verdict:
    return unsure(f"plugin:{name}", f"the plugin {name} may supply it")
