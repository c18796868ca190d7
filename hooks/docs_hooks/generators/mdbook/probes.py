"""What a book needs to know of its chapters and its theme, beyond their references."""

import re

from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe
from docs_hooks.generators.mdbook import includes


def _theme_ids(text: str) -> set[str]:
    return set(re.findall(r"""\bid=["']([^"']++)""", text))


def _has_terms(text: str) -> bool:
    return re.search(r"(?m)^[ \t>]*+:[ \t]", text) is not None


def _preprocessor_words(text: str) -> set[str]:
    """The words in the helpers and fences that are meant for a preprocessor."""
    helpers = (helper[0] for helper in includes.helpers(text) if helper[1] not in includes.BUILT_IN)
    fences = ["admonish"] * ("```admonish" in text or "~~~admonish" in text)
    return set(re.findall(r"[\w.-]++", " ".join([*helpers, *fences])))


class Probes:
    def __init__(self, files: Files) -> None:
        self.theme_ids = files.declare(Probe(_theme_ids, lambda path: path.endswith(".hbs")))
        # A chapter, or a file that it includes, may have any name.
        self.has_terms = files.declare(Probe(_has_terms, bool))
        self.preprocessor_words = files.declare(Probe(_preprocessor_words, bool))
