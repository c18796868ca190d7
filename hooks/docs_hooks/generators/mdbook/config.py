"""What book.toml and SUMMARY.md say of a book."""

from functools import cached_property

from docs_hooks.base import paths
from docs_hooks.base.errors import Unreadable
from docs_hooks.finding import Problem
from docs_hooks.generators.mdbook import reasons
from docs_hooks.generators.mdbook.probes import Probes
from docs_hooks.generators.mdbook.summary import Summary, file_name
from docs_hooks.markup.values import Value
from docs_hooks.model.target import FileTarget, has_scheme
from docs_hooks.resolve.context import Context
from docs_hooks.settings import SiteSetting

# Preprocessors that add no page or file and rewrite no link. Any other may do anything.
_HARMLESS = (
    *("admonish", "alerts", "callouts", "emojicodes", "footnote", "graphviz", "index", "katex"),
    *("last-changed", "links", "mermaid", "open-on-gh", "pagetoc", "plantuml", "svgbob", "tabs"),
    "toc",
)


class Book:
    def __init__(self, context: Context, config: str, options: Value, setting: SiteSetting) -> None:
        self._tree = tree = context.tree
        self.config, self.options, self.source = config, options, setting.source
        self.probes = Probes(context.files)
        self.html = html = options.get("output", "html")
        self.added_files = [*html["additional-css"], *html["additional-js"]]
        self.not_found_page = paths.child(self.source, html["input-404"].string() or "404.md")
        self.preprocessors = list(options["preprocessor"].table())
        self.unknown_preprocessors = [name for name in self.preprocessors if name not in _HARMLESS]
        self.unsure = reasons.PREPROCESSOR if self.unknown_preprocessors else None
        self.makes_summary = any("summary" in name for name in self.preprocessors)
        self.summary_file = paths.child(self.source, "SUMMARY.md")
        self.summary_source = tree.resolve(self.summary_file) or self.summary_file
        self.lists_all = self.makes_summary or not tree.has_file(self.summary_file)
        self.summary_problem: Problem | None = None
        try:
            self._summary_text = "" if self.lists_all else context.files.config(self.summary_file)
        except Unreadable as cause:
            self._summary_text = ""
            self.summary_problem = Problem.reading(self.summary_source, cause)

    def runs(self, built_in: str) -> bool:
        """Whether `index` or `links`, the two preprocessors that come with mdBook, is on."""
        is_default = self.options.get("build", "use-default-preprocessors").flag() is not False
        return is_default or built_in in self.preprocessors

    @cached_property
    def summary(self) -> Summary:
        return Summary(self.summary_source, self._summary_text)

    @cached_property
    def entries(self) -> list[FileTarget]:
        return [
            FileTarget(ref, self.summary_file, self.source, file_name(ref), self._tree.has_file)
            for ref in self.summary.entries
        ]

    @cached_property
    def chapters(self) -> list[str]:
        files = filter(None, (entry.location() for entry in self.entries if is_a_path(entry)))
        return [f for f in files if paths.is_within(f, self.source) and self._tree.has_file(f)]

    def is_copied(self, path: str) -> bool:
        is_inside = paths.is_within(path, self.source) and not path.endswith(".md")
        return is_inside and self._tree.has_file(path)


def is_a_path(entry: FileTarget) -> bool:
    return not (has_scheme(entry.stem) or entry.is_absolute)
