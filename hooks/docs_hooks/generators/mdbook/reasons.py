"""Why a book may have something that no tracked file answers."""

from docs_hooks.model.link import built, unsure

PREPROCESSOR = unsure("a preprocessor may supply it")
OTHER_TOOL = unsure("its first folder is not in the book, so another tool may write it")
OWN_OUTPUT = built("mdBook writes it, or copies it from the theme or the configuration")
IN_CONFIG = unsure("an installer may write the files that book.toml adds to the theme")
