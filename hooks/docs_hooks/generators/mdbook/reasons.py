"""Why a book may have something that no tracked file answers."""

from docs_hooks.model.link import built, unsure

PREPROCESSOR = unsure("preprocessor", "a preprocessor may supply it")
OTHER_TOOL = unsure(
    "other-tool", "its first folder is not in the book, so another tool may write it"
)
OWN_OUTPUT = built(
    "own-output", "mdBook writes it, or copies it from the theme or the configuration"
)
IN_CONFIG = unsure("installer", "an installer may write the files that book.toml adds to the theme")
TERMS = unsure("terms", "the terms of a definition list have ids too")
