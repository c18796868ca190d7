"""Why a Jekyll build may pass a reference that no tracked file answers."""

from docs_hooks.model.link import unsure

UNPUBLISHED = unsure("its page is not published", is_final=True)
NOT_RENDERED = unsure("its page has no front matter, so Jekyll may only copy it")
IN_A_BRANCH = unsure("it stands in a Liquid branch, which may never run")
PARTIAL = unsure("its file is shown only if some page includes it")
VARIABLE = unsure("it follows a Liquid variable")
MENTION = unsure("only a template says what the value means")
BASE_ELEMENT = unsure("a layout's <base> may say where it starts")
OWN_TAG = unsure("a plugin of the site's own replaces the tag")
