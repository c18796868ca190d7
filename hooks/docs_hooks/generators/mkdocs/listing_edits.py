"""Adding an entry to a navigation in YAML, TOML or Markdown, and dropping one."""

from collections.abc import Iterable, Iterator

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from docs_hooks.base import paths
from docs_hooks.base.regex import deferred
from docs_hooks.finding import Edit
from docs_hooks.markup import yaml_nodes
from docs_hooks.markup.reference import Ref
from docs_hooks.model.link import Link
from docs_hooks.model.nav_edits import Lines, ListingEditor, Slot
from docs_hooks.model.target import FileTarget

_YAML_ITEM = deferred(r"( *+- ++)(?![-\[{&*!])")
_TOML_ITEM = deferred(r"""([ \t]*+)(?:\{[^\[\]{}]*+\}|"[^"]*+"|'[^']*+')(,?)\s*+(?:#.*)?""")


class Navigations(ListingEditor):
    def slot(self, page: str, home: Lines, entries: Iterable[Link]) -> Slot | None:
        if home.path.endswith(".md"):
            return super().slot(page, home, entries)
        if paths.name_of(home.path) == ".pages" and paths.folder_of(page) != paths.folder_of(
            home.path
        ):
            return None  # awesome-pages lists only what lies beside the file
        targets = (entry.target for entry in entries if isinstance(entry.target, FileTarget))
        slot_after = _toml_slot if home.path.endswith(".toml") else _yaml_slot
        return next(filter(None, (slot_after(home, target) for target in targets)), None)

    def drop(self, file: Lines, entries: Iterable[Ref]) -> dict[int, list[Edit]]:
        if file.path.endswith(".md"):
            return super().drop(file, entries)
        if file.path.endswith(".toml"):
            alone = (ref.line for ref in entries if _TOML_ITEM.fullmatch(file[ref.line]))
            return {line: [file.dropped(line)] for line in alone}
        document = yaml_nodes.parse(self._tree.text(file.path))
        edits: dict[int, list[Edit]] = {}
        for item in _Pruning(entries).items_to_drop(document):
            last = max(leaf.end_mark.line for _, leaf in yaml_nodes.leaves(item))
            lines = range(item.start_mark.line + 1, last + 2)
            if _YAML_ITEM.fullmatch(file[lines[0]], 0, item.start_mark.column):
                whole = list(map(file.dropped, lines))
                edits.update((line, whole) for line in lines)
        return edits


def _yaml_slot(home: Lines, neighbour: FileTarget) -> Slot | None:
    item = _YAML_ITEM.match(home[neighbour.ref.line])
    is_in_flow = "[" in home[neighbour.ref.line][: neighbour.ref.column]
    if item is None or is_in_flow:
        return None
    return Slot(neighbour._replace(tail=""), home.block_end(neighbour.ref.line), "\n" + item[1])


def _toml_slot(home: Lines, neighbour: FileTarget) -> Slot | None:
    item, line = _TOML_ITEM.fullmatch(home[neighbour.ref.line]), neighbour.ref.line
    if item is None:
        return None
    # The last item of an array may have no comma, so then the new one goes above it.
    return Slot(neighbour._replace(tail=""), line - (not item[2]), f'\n{item[1]}"', '",')


class _Pruning:
    """MkDocs refuses a section without entries, so one goes together with its last entry."""

    def __init__(self, entries: Iterable[Ref]) -> None:
        self._places = {(ref.line, ref.column) for ref in entries}
        self._is_empty: dict[int, bool] = {}  # by node, since aliases may repeat one without end

    def _is_emptied(self, node: Node) -> bool:
        if isinstance(node, ScalarNode):
            ref = yaml_nodes.reference(node)
            return (ref.line, ref.column) in self._places
        if id(node) not in self._is_empty:
            self._is_empty[id(node)] = False
            self._is_empty[id(node)] = bool(node.value) and all(map(self._is_emptied, _inner(node)))
        return self._is_empty[id(node)]

    def items_to_drop(self, document: Node | None) -> Iterator[Node]:
        pending, seen = [document] if document else [], set()
        while pending:
            node = pending.pop()
            if id(node) not in seen and not self._is_emptied(node):
                seen.add(id(node))
                pending += _inner(node)
                if isinstance(node, SequenceNode) and not node.flow_style:
                    yield from filter(self._is_emptied, node.value)


def _inner(node: Node) -> list[Node]:
    is_mapping = isinstance(node, MappingNode)
    return [value for _, value in node.value] if is_mapping else yaml_nodes.items(node)
