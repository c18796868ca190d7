"""The `_toc.yml` of sphinx-external-toc and Jupyter Book."""

from typing import TYPE_CHECKING

from docs_hooks.errors import Unreadable
from docs_hooks.finding import Problem
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import Ref
from docs_hooks.patterns import any_sphinx_pattern
from docs_hooks.repo import paths
from docs_hooks.sites.target import document_name

if TYPE_CHECKING:
    from docs_hooks.sites.sphinx import SphinxSite


class ExternalToc:
    def __init__(self, site: "SphinxSite") -> None:
        self._site = site
        name = [*site.conf.strings("external_toc_path").possible, "_toc.yml"][0]
        self.path = paths.join(site.source, name) or name
        self.root = ""
        self.files: list[Ref] = []
        self.globs: list[Ref] = []
        self.is_known = False
        site.inputs.add(self.path)
        if not site.tree.has_file(self.path) and site.may_be_built(self.path):
            site.assumptions.append(
                f"{self.path} is made at build time, so no page is called an orphan"
            )
            return
        try:
            top = yaml_nodes.parse(site.tree.config_text(self.path))
        except Unreadable as cause:
            pages = (path for path in site.tree.under(site.source) if site.suffix_of(path))
            site.problems.append(Problem(self.path, str(cause), frozenset(pages)))
            return
        self.is_known = True
        self.root = yaml_nodes.string(yaml_nodes.table(top).get("root"))
        for key, node in yaml_nodes.leaves(top):
            if key in ("file", "glob"):
                (self.files if key == "file" else self.globs).append(yaml_nodes.reference(node))

    def restrict(self, documents: dict[str, str]) -> dict[str, str]:
        """The documents that are built, if the settings leave out those that are not listed."""
        site = self._site
        if not (self.is_known and site.conf.may_be_true("external_toc_exclude_missing")):
            return documents
        written = [self.root, *(ref.target for ref in self.files)]
        names = {document_name("", site.without_suffix(name)) for name in written}
        is_globbed = any_sphinx_pattern(document_name("", ref.target) for ref in self.globs)
        return {name: page for name, page in documents.items() if name in names or is_globbed(name)}
