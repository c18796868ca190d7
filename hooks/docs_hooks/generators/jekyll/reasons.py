"""Why a Jekyll build may pass a reference that no tracked file answers."""

from docs_hooks.model.link import unsure

UNPUBLISHED = unsure("unpublished", "its page is not published", is_final=True)
NOT_RENDERED = unsure("not-rendered", "its page has no front matter, so Jekyll may only copy it")
IN_A_BRANCH = unsure("liquid-branch", "it stands in a Liquid branch, which may never run")
PARTIAL = unsure("partial", "its file is shown only if some page includes it")
VARIABLE = unsure("liquid-variable", "it follows a Liquid variable")
MENTION = unsure("mention", "only a template says what the value means")
ROUGH_ADDRESS = unsure("rough-address", "it may start at another folder than the one we assume")
ID_PREFIX = unsure("id-prefix", "kramdown puts a prefix before each id")
ID_OF_INCLUDER = unsure("id-of-includer", "the page that includes the file may have it")
ID_FROM_TAG = unsure("id-from-tag", "a Liquid tag may add it")
