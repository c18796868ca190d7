"""Why a Sphinx build may supply what the repository seems to lack."""

from docs_hooks.model.link import built, unsure

# Files.
FROM_AN_EXTENSION = built("an extension makes it", is_final=True)
FROM_THE_GALLERY = built("sphinx-gallery makes it from the script beside it", is_final=True)
FROM_APIDOC = built("sphinx-apidoc makes it", is_final=True)
FROM_AUTOSUMMARY = built("autosummary makes it", is_final=True)
STUB = unsure("autosummary may write it, as its names depend on the code")

# Labels.
BUILT_IN = built("Sphinx or an extension defines it", is_final=True)
LISTED = built("the `outside-labels` setting covers it", is_final=True)
INCOMPLETE = unsure("a page that may define it cannot be read", is_final=True)
UNKNOWN_CODE = unsure("an extension, or code in conf.py, may define it")
MADE_TEXT = unsure("text that the build makes may define it")
OBJECT = unsure("it may name a term or a documented object")

# Labels and pages of other projects.
PREFIXED = built("its prefix names another project", is_final=True)
OTHER_PROJECT = unsure("intersphinx may find it in another project")
