"""The `_toc.yml` of sphinx-external-toc and Jupyter Book."""

from collections.abc import Callable

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.base.patterns import any_sphinx_pattern
from docs_hooks.finding import Problem
from docs_hooks.generators.sphinx.conf import Conf
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import Ref
from docs_hooks.model.target import document_name
from docs_hooks.sites.site import Site


class ExternalToc:
    def __init__(self, site: Site, conf: Conf) -> None:
        self._conf = conf
        name = [*conf.strings("external_toc_path").possible, "_toc.yml"][0]
        self.path = paths.join(site.source, name) or name
        self.root = ""
        self.files: list[Ref] = []
        self.globs: list[Ref] = []
        self.is_known = False
        site.inputs.add(self.path)
        if not site.tree.has_file(self.path) and site.why_generated(self.path):
            site.assumptions.append(
                f"{self.path} is made at build time, so no page is called an orphan"
            )
            return
        try:
            top = yaml_nodes.parse(site.tree.config_text(self.path))
        except Unreadable as cause:
            pages = (path for path in site.tree.under(site.source) if path.endswith(site.suffixes))
            site.problems.append(Problem(self.path, str(cause), frozenset(pages)))
            return
        self.is_known = True
        self.root = yaml_nodes.string(yaml_nodes.table(top).get("root"))
        for key, node in yaml_nodes.leaves(top):
            if key in ("file", "glob"):
                (self.files if key == "file" else self.globs).append(yaml_nodes.reference(node))

    def restrict(self, documents: dict[str, str], stem_of: Callable[[str], str]) -> dict[str, str]:
        """The documents that are built, if the settings leave out those that are not listed."""
        if not (self.is_known and self._conf.may_be_true("external_toc_exclude_missing")):
            return documents
        written = [self.root, *(ref.target for ref in self.files)]
        names = {document_name("", stem_of(name)) for name in written}
        is_globbed = any_sphinx_pattern(document_name("", ref.target) for ref in self.globs)
        return {name: page for name, page in documents.items() if name in names or is_globbed(name)}
