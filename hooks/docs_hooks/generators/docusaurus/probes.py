"""What a site asks about its files, beyond their references and front matter."""

import re

from docs_hooks.facts.files import Files
from docs_hooks.facts.probe import Probe, whole_text
from docs_hooks.generators.docusaurus import mdx
from docs_hooks.markup.mentions import IMAGE_SUFFIXES

CATEGORY_FILES = ("_category_.json", "_category_.yml", "_category_.yaml")
# The theme's components that set no id.
_PLAIN_COMPONENTS = {
    *("Tabs", "TabItem", "CodeBlock", "Admonition", "Details", "DocCardList", "Link", "Head"),
    *("ThemedImage", "TOCInline", "Image", "Mermaid"),
}


class Probes:
    def __init__(self, files: Files) -> None:
        self.data_text = files.declare(Probe(whole_text, _is_data))
        self.has_own_components = files.declare(Probe(_has_own_components, _is_page))
        self.defined_images = files.declare(Probe(_defined_images, _is_page))


def _is_data(path: str) -> bool:
    """There may be many of these, and few runs need them, so they are not read while loading."""
    return path.endswith(("-sidebars.json", *CATEGORY_FILES))


def _is_page(path: str) -> bool:
    return path.endswith((".md", ".mdx"))


def _has_own_components(text: str) -> bool:
    may_have = not _PLAIN_COMPONENTS.issuperset(mdx.COMPONENT.findall(text))
    return may_have and not _PLAIN_COMPONENTS.issuperset(mdx.components(text))


def _defined_images(text: str) -> set[str]:
    """The addresses in definitions such as `[logo]: /img/logo.png`."""
    addresses = re.findall(r"\]:[ \t]*+<?([^\s<>]++)", text)
    return {it for it in addresses if it.partition("?")[0].lower().endswith(IMAGE_SUFFIXES)}
