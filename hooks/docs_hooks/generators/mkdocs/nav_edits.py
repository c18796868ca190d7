"""Adding an entry to a navigation in YAML, TOML or Markdown, and dropping one."""

from collections.abc import Iterable, Iterator

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup import values
from docs_hooks.markup.reference import Ref
from docs_hooks.markup.values import Value
from docs_hooks.model.lines import Lines
from docs_hooks.model.link import Link
from docs_hooks.model.nav_edits import NavEditor, Slot
from docs_hooks.model.target import FileTarget

_YAML_ITEM = deferred(r"( *+- ++)(?![-\[{&*!])")
_TOML_ITEM = deferred(r"""([ \t]*+)(?:\{[^\[\]{}]*+\}|"[^"]*+"|'[^']*+')(,?)\s*+(?:#.*)?""")


class MkDocsNavEditor(NavEditor):
    def slot(self, page: str, parent: Lines, entries: Iterable[Link]) -> Slot | None:
        if parent.path.endswith(".md"):
            return super().slot(page, parent, entries)
        is_beside = paths.folder_of(page) == paths.folder_of(parent.path)
        if paths.name_of(parent.path) == ".pages" and not is_beside:
            return None  # awesome-pages lists only what lies beside the file
        targets = (entry.target for entry in entries if isinstance(entry.target, FileTarget))
        slot_after = _toml_slot if parent.path.endswith(".toml") else _yaml_slot
        return next(filter(None, (slot_after(parent, target) for target in targets)), None)

    def drop(self, file: Lines, entries: Iterable[Ref]) -> dict[int, list[Edit]]:
        if file.path.endswith(".md"):
            return super().drop(file, entries)
        if file.path.endswith(".toml"):
            alone = (ref.line for ref in entries if _TOML_ITEM.fullmatch(file[ref.line]))
            return {line: [file.dropped(line)] for line in alone}
        document = values.parse(file.text)
        edits: dict[int, list[Edit]] = {}
        for item in _items_to_drop(document, {(ref.line, ref.column) for ref in entries}):
            last = max(leaf.span.end_line for _, leaf in item.leaves())
            lines = range(item.span.line, last + 1)
            if _YAML_ITEM.fullmatch(file[lines[0]], 0, item.span.column - 1):
                whole = list(map(file.dropped, lines))
                edits.update((line, whole) for line in lines)
        return edits


def _yaml_slot(parent: Lines, neighbour: FileTarget) -> Slot | None:
    item = _YAML_ITEM.match(parent[neighbour.ref.line])
    is_in_flow = "[" in parent[neighbour.ref.line][: neighbour.ref.column]
    if item is None or is_in_flow:
        return None
    return Slot(neighbour._replace(tail=""), parent.block_end(neighbour.ref.line), "\n" + item[1])


def _toml_slot(parent: Lines, neighbour: FileTarget) -> Slot | None:
    item, line = _TOML_ITEM.fullmatch(parent[neighbour.ref.line]), neighbour.ref.line
    if item is None:
        return None
    # The last item of an array may have no comma, so then the new one goes above it.
    return Slot(neighbour._replace(tail=""), line - (not item[2]), f'\n{item[1]}"', '",')


def _items_to_drop(value: Value, places: set[tuple[int, int]]) -> Iterator[Value]:
    """MkDocs refuses a section without entries, so one goes together with its last entry."""
    for inner in value.items() or value.table().values():
        refs = [leaf.ref() for _, leaf in inner.leaves()]
        if not (refs and places.issuperset((ref.line, ref.column) for ref in refs)):
            yield from _items_to_drop(inner, places)
        elif value.is_list and not value.span.style:
            yield inner
