"""A `_category_.yml` as the values that its JSON twin would have."""

from yaml import Node, ScalarNode

from docs_hooks.generators.docusaurus.values import Source, Span, Value
from docs_hooks.markup import yaml_nodes


def value_of(path: str, text: str) -> Value:
    source = Source(path, text)

    def scalar(node: Node) -> Value:
        if not isinstance(node, ScalarNode):
            return Value()
        marks = node.start_mark.index, node.end_mark.index
        start, end = (len(text[:index].encode("utf-8", "replace")) for index in marks)
        return Value(yaml_nodes.string(node), span=Span(source, start, end))

    def picked(node: Node | None, *keys: str) -> dict[str, Value]:
        return {key: scalar(value) for key, value in yaml_nodes.table(node).items() if key in keys}

    top = yaml_nodes.parse(text)
    link = picked(yaml_nodes.table(top).get("link"), "type", "id", "slug")
    return Value({**picked(top, "label"), "link": Value(link)})
