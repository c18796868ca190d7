"""Why a reference that no file or route answers may work in a Docusaurus site."""

from docs_hooks.model.link import built, unsure

COMPUTED = unsure("it depends on a part of the configuration that is computed")
CONDITIONAL = unsure("the entry counts only under a condition")
REWRITTEN = unsure("a plugin or a function in the configuration may rewrite it")
PLUGIN_FILE = unsure("a plugin may write it")
PLUGIN_ROUTE = unsure("a plugin may add this route")
UNTRACKED = unsure("git lacks the folder of these pages, so the build must fetch or make it")
LOADER = unsure("a webpack loader decides what it means")
OWN_ROUTE = built("Docusaurus makes this page or file")
