"""Why a reference that no file, route or heading answers may work in a Docusaurus site."""

from docs_hooks.model.link import built, unsure

COMPUTED = unsure("computed", "it depends on a part of the configuration that is computed")
CONDITIONAL = unsure("conditional", "the entry counts only under a condition")
REWRITTEN = unsure("rewritten", "a plugin or a function in the configuration may rewrite it")
PLUGIN_FILE = unsure("plugin-file", "a plugin may write it")
PLUGIN_ROUTE = unsure("plugin-route", "a plugin may add this route")
UNTRACKED = unsure("untracked", "git lacks the folder of these pages, so the build must supply it")
LOADER = unsure("loader", "a webpack loader decides what it means")
OWN_ROUTE = built("own-route", "Docusaurus makes this page or file")
OWN_SLUGS = unsure("own-slugs", "the configuration changes how anchors are made")
PLUGIN_HEADING = unsure("plugin-heading", "a plugin may add headings or change their ids")
COMPONENT = unsure("component", "a component may add anchors")
