"""Why a Hugo build may supply what the repository seems to lack."""

from docs_hooks.model.link import unsure

# Whole parts of a site.
MOUNT = unsure("a mount that is not in the repository may supply files")
ADAPTED = unsure("a content adapter may make pages")
TAXONOMY = unsure("Hugo makes the pages of a taxonomy from front matter", is_final=True)
COMMAND_LINE = unsure("the scripts give Hugo a theme, content or settings of their own")

# Pages.
OWN_SHORTCODE = unsure("the site's own shortcode has rules of its own")
WITHOUT_SUFFIX = unsure("a render hook may make an address of it by dropping the suffix")
OLD_RELEASE = unsure("the release of Hugo that the scripts name finds it in any folder")

# Images.
OWN_TEMPLATE = unsure("a render hook or shortcode may find the file of that name")
FROM_THE_FILE = unsure("it starts at the page's file, which only a render hook makes work")
OTHER_LANGUAGE = unsure("some releases publish the file of another language there")
REDIRECTED = unsure("the server redirects it", is_final=True)

# Menus.
AS_AN_ADDRESS = unsure("the theme may use a `pageRef` as an address")
FALLS_BACK = unsure("the entry's `url` stands in for it")
