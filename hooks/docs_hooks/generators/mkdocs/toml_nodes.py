"""TOML as the nodes that YAML gives, so that one reader serves both and strings have places."""

import re
from typing import Any

import tomli  # Zensical takes TOML 1.1, which the standard library does not
from yaml import MappingNode, Mark, Node, ScalarNode, SequenceNode

from docs_hooks.base.errors import Unreadable
from docs_hooks.base.regex import deferred
from docs_hooks.markup.reference import Positions, check_depth

_TOKEN = deferred(
    r'''(?P<string>"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]|\\.)*+"'''
    r"""|'''(?:[^']|'(?!''))*+'{3,5}|'[^'\n]*+')(?P<of_key>(?=[ \t]*+[=.]))?"""
    r"|#[^\n]*+|[][{}=\n]",
    re.DOTALL,
)
_TAG = "tag:yaml.org,2002:"
_NOWHERE = Mark("", 0, 0, 0, None, 0)


def parse(text: str) -> Node:
    try:
        tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Unreadable(f"is not valid TOML: {error}") from None
    except RecursionError:
        raise Unreadable("is nested too deep to be read") from None
    numbered, strings = _with_numbered_strings(text)
    return _node(tomli.loads(numbered), strings, 0)


def _with_numbered_strings(text: str) -> tuple[str, list[Node]]:
    """`tomli` gives no places, so each string that is a value becomes its index in a list."""
    strings: list[Node] = []
    positions = Positions(text)
    depth, is_in_value = 0, False

    def mark(offset: int) -> Mark:
        line, column = positions.at(offset)
        return Mark("", offset, line - 1, column - 1, None, 0)

    def replace(token: re.Match[str]) -> str:
        nonlocal depth, is_in_value
        word = token[0]
        if token["string"] and is_in_value and token["of_key"] is None:
            value = tomli.loads(f"a = {word}")["a"]
            start, end = map(mark, token.span())
            strings.append(ScalarNode(_TAG + "str", value, start, end, word[0]))
            return f'"{len(strings) - 1}"'
        depth += (word in "[{") - (word in "]}")
        is_in_value = word == "=" or (is_in_value and (word != "\n" or depth > 0))
        return word

    return _TOKEN.sub(replace, text), strings


def _node(value: Any, strings: list[Node], depth: int) -> Node:
    check_depth(depth)
    if isinstance(value, str):
        return strings[int(value)]
    if isinstance(value, list):
        return SequenceNode(_TAG + "seq", [_node(item, strings, depth + 1) for item in value])
    if isinstance(value, dict):
        pairs = [(_word(key), _node(item, strings, depth + 1)) for key, item in value.items()]
        return MappingNode(_TAG + "map", pairs)
    return _word(str(value))


def _word(text: str) -> Node:
    return ScalarNode(_TAG + "str", text, _NOWHERE, _NOWHERE)
