"""Where a Sphinx site's pages define each label. A page is parsed once it may hold one wanted."""

from collections.abc import Callable, Iterator
from functools import cached_property

from docs_hooks.generators.sphinx.sources import Sources
from docs_hooks.markup import name_search
from docs_hooks.markup.name_search import label_lines, rst_label_lines, title_lines
from docs_hooks.markup.reference import ANCHORS, LINKS, NAMES, Kind
from docs_hooks.resolve.anchors import Definition

Sketch = Callable[[str], str]  # from a text to the lines that may define a name
_SEARCHES = 100  # after so many, parsing every page is cheaper than searching on
_LIKE = 200  # the pages to parse for a hint


def normalised(name: str) -> str:
    return " ".join(name.lower().split())


def twin_key(name: str) -> str:
    """What two names share if one is the other with the commonest slips."""
    return normalised(name).removeprefix("_").replace("_", "-")


class _Shelf:
    """Definitions by `twin_key`, from pages that are picked by a search of their `lines`."""

    def __init__(
        self, site: Sources, read: Callable[[str], list[Definition]], lines: Sketch, in_rst: Sketch
    ) -> None:
        self._site, self._read, self._lines, self._rst_lines = site, read, lines, in_rst
        self._searched: set[str] = set()
        self._done: set[str] = set()
        self._is_whole = False
        self.found: dict[str, list[Definition]] = {}

    @cached_property
    def _sketches(self) -> list[tuple[str, str]]:
        site = self._site
        derived, tree, rst = site.reader.derived, site.tree, site.rst_suffixes
        own = [
            (derived(tree, page, self._rst_lines if page.endswith(rst) else self._lines), page)
            for page in site.documents.values()
        ]
        included = (
            (derived(tree, path, self._lines), page)
            for path, pages in site.fragments.items()
            for page in sorted(pages)
        )
        return [sketch for sketch in (*own, *included) if sketch[0]]

    def _take(self, page: str) -> None:
        if page not in self._done:
            self._done.add(page)
            for definition in self._read(page):
                self.found.setdefault(twin_key(definition.name), []).append(definition)

    def take_all(self) -> None:
        if not self._is_whole:
            self._is_whole = True
            for page in self._site.documents.values():
                self._take(page)

    def take_some(self, part: str) -> None:
        """Of the pages that hold a part of a name."""
        pages = [page for lines, page in self._sketches if part in lines]
        for page in pages[:_LIKE]:
            self._take(page)

    def get(self, name: str, word: str) -> list[Definition]:
        if len(self._searched) > _SEARCHES:
            self.take_all()
        elif not self._is_whole and word not in self._searched:
            self._searched.add(word)
            for lines, page in self._sketches:
                if word in lines and name_search.holds(lines, word):
                    self._take(page)
        return self.found.get(twin_key(name), [])


class LabelIndex:
    def __init__(self, site: Sources) -> None:
        self._site = site
        self._written = _Shelf(site, self.written_in, label_lines, rst_label_lines)
        self._titles = _Shelf(site, self.titles_in, title_lines, title_lines)
        self._has_titles = "sphinx.ext.autosectionlabel" in site.options.extension_names

    def read_all(self) -> None:
        """For a run that parses every page anyway."""
        self._written.take_all()

    def written_in(self, page: str) -> list[Definition]:
        site = self._site
        return [
            Definition(ref.target, page, part.path, ref)
            for part in site.parts(page)
            for ref in site.refs(part, LINKS | NAMES)
            if ref.kind is Kind.LABEL
        ]

    def titles_in(self, page: str) -> list[Definition]:
        """The labels that `autosectionlabel` makes."""
        site = self._site
        return [
            Definition(prefix + ref.target, page, part.path, ref)
            for part in (site.parts(page) if self._has_titles else ())
            for ref in site.refs(part, ANCHORS)
            if ref.kind is Kind.HEADING
            for prefix in self._prefixes(page)
        ]

    def _prefixes(self, page: str) -> list[str]:
        conf, setting = self._site.conf, "autosectionlabel_prefix_document"
        prefix, value = self._site.name_of(page) + ":", conf.get(setting, False)
        return [prefix] if value is True else [prefix, ""] if value else [""]

    def twins(self, name: str) -> list[Definition]:
        """The written labels that have this name, or nearly so."""
        return self._written.get(name, name_search.word_of(name))

    def written(self, name: str) -> list[Definition]:
        name = normalised(name)
        return [label for label in self.twins(name) if normalised(label.name) == name]

    def named(self, name: str) -> list[Definition]:
        name = normalised(name)
        labels = self.written(name) or [it for it in self._around if normalised(it.name) == name]
        if labels or not self._has_titles:
            return labels
        titles = self._titles.get(name, name_search.word_of(name.rpartition(":")[2]))
        return [title for title in titles if normalised(title.name) == name]

    @cached_property
    def _around(self) -> list[Definition]:
        """Those of `rst_prolog` and `rst_epilog`."""
        site = self._site
        refs = (ref for ref in site.prolog_and_epilog(NAMES) if ref.kind is Kind.LABEL)
        return [Definition(ref.target, site.config, site.config, ref) for ref in refs]

    def like(self, name: str) -> Iterator[str]:
        """A slip leaves the start or the end of a name intact."""
        word = name_search.word_of(name)
        half = len(word) // 2
        for shelf in (self._written, self._titles)[: 1 + self._has_titles]:
            shelf.take_some(word[:half])
            shelf.take_some(word[half:])
            yield from (labels[0].name for labels in shelf.found.values())
