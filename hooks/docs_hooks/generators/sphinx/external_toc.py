"""The `_toc.yml` of sphinx-external-toc and Jupyter Book."""

from collections.abc import Callable

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.facts.files import Files
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.markup import values
from docs_hooks.model.target import document_name


class ExternalToc:
    def __init__(self, files: Files, source: str, conf: Conf) -> None:
        name = [*conf.strings("external_toc_path").possible, "_toc.yml"][0]
        self.path = paths.join(source, name) or name
        try:
            top, self.fault = values.parse(files.config(self.path), syntax="yaml"), ""
        except Unreadable as cause:
            top, self.fault = values.ABSENT, str(cause)
        self.root = top["root"].string()
        self.files = [value.ref() for key, value in top.leaves() if key == "file"]
        self.globs = [value.ref() for key, value in top.leaves() if key == "glob"]
        self._excludes_the_rest = conf.may_be_true("external_toc_exclude_missing")

    def restrict(self, documents: dict[str, str], stem_of: Callable[[str], str]) -> dict[str, str]:
        """The documents that are built, if the settings leave out those that are not listed."""
        if self.fault or not self._excludes_the_rest:
            return documents
        written = [self.root, *(ref.target for ref in self.files)]
        names = {document_name("", stem_of(name)) for name in written}
        is_globbed = any_sphinx_pattern(document_name("", ref.target) for ref in self.globs)
        return {name: page for name, page in documents.items() if name in names or is_globbed(name)}
