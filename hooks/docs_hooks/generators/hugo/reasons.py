"""Why a Hugo build may supply what the repository seems to lack."""

from docs_hooks.model.link import unsure

# Whole parts of a site.
MOUNT = unsure("hugo-mount", "a mount that is not in the repository may supply files")
ADAPTED = unsure("hugo-adapter", "a content adapter may make pages")
TAXONOMY = unsure("hugo-taxonomy", "Hugo makes the pages of a taxonomy by itself", is_final=True)
COMMAND_LINE = unsure(
    "hugo-flags", "the scripts give Hugo a theme, content or settings of their own"
)
ADDRESSES = unsure("hugo-addresses", "the addresses of some pages depend on the build")

# Pages, images and menus.
OWN_SHORTCODE = unsure("hugo-own-ref", "the site's own shortcode has rules of its own")
OLD_RELEASE = unsure("hugo-old", "the release of Hugo that the scripts name finds it in any folder")
OWN_TEMPLATE = unsure("hugo-template", "a render hook or shortcode may find the file of that name")
FROM_THE_FILE = unsure("hugo-hook", "it starts at the page's file, which a render hook makes work")
OTHER_LANGUAGE = unsure("hugo-language", "some releases publish the file of another language there")
REDIRECTED = unsure("hugo-redirected", "the server redirects it", is_final=True)
AS_AN_ADDRESS = unsure("hugo-page-ref", "the theme may use a `pageRef` as an address")
FALLS_BACK = unsure("hugo-menu-url", "the entry's `url` stands in for it")

# Anchors.
NO_PAGE = unsure("hugo-no-page", "it is shown only as part of another page")
NOT_MARKDOWN = unsure("hugo-not-markdown", "it is not written in Markdown")
LAYOUT = unsure("hugo-layout", "its layout may add anchors")
HEADING_HOOK = unsure("hugo-heading-hook", "a render hook gives the headings their anchors")
SHORTCODE = unsure("hugo-shortcode", "a shortcode may add anchors")
TERMS = unsure("hugo-terms", "the terms of a definition list have anchors too")
