"""The values of a conf.py that is read and not run: known, unknown, or one of several."""

from functools import reduce
from typing import Any, NamedTuple

UNKNOWN = object()
ABSENT = object()  # not set, or not in the list, on some path through the file
HERE = "{{here}}"  # stands for the absolute path of the folder that holds conf.py
HOLE = "{{computed}}"  # stands for a piece of rst_prolog or rst_epilog that only the build knows
_MOST_OPTIONS = 16


class Either:
    def __init__(self, options: list[Any]) -> None:
        self.options = options


def options_of(value: Any) -> list[Any]:
    return value.options if isinstance(value, Either) else [value]


def either(*values: Any) -> Any:
    options: list[Any] = []
    for option in (option for value in values for option in options_of(value)):
        if not any(
            option is known or (isinstance(option, str) and option == known) for known in options
        ):
            options.append(option)
    if len(options) > _MOST_OPTIONS:
        return UNKNOWN
    return options[0] if len(options) == 1 else Either(options)


def as_list(value: Any) -> list[Any]:
    """The items of a list, the keys of a dict, or a lone value; doubtful ones as Either."""
    if isinstance(value, Either):
        return [either(item, ABSENT) for option in value.options for item in as_list(option)]
    if isinstance(value, list | dict):
        return list(value)
    return [] if value is ABSENT or value is None else [value]


def merged(first: Any, second: Any) -> Any:
    """The value after one of two branches has run."""
    if first is second:
        return first
    if isinstance(first, list) and isinstance(second, list):
        both = {_identity(item) for item in first} & {_identity(item) for item in second}
        items = {_identity(item): item for item in (*first, *second)}
        return [item if key in both else either(item, ABSENT) for key, item in items.items()]
    if isinstance(first, dict) and isinstance(second, dict):
        return {
            key: either(first.get(key, ABSENT), second.get(key, ABSENT)) for key in first | second
        }
    return either(first, second)


def merged_lists(value: Any) -> Any:
    """One list for a setting that is a different string, list or dict on each path."""
    return reduce(merged, map(as_list, options_of(value)))


def _identity(item: Any) -> object:
    return item if isinstance(item, str) else id(item)


class Strings(NamedTuple):
    sure: list[str]  # there on every path through the file
    possible: list[str]  # there on some path
    complete: bool  # False if the setting may hold strings that we could not work out


def strings(value: Any) -> Strings:
    items = as_list(value)
    options = [option for item in items for option in options_of(item)]
    texts = [it for it in options if isinstance(it, str)]
    return Strings(
        sure=[it for it in items if isinstance(it, str) and not it.startswith(HERE)],
        possible=list(dict.fromkeys(it for it in texts if not it.startswith(HERE))),
        complete=UNKNOWN not in options and not any(it.startswith(HERE) for it in texts),
    )


def member(value: Any, key: str) -> Any:
    """`value[key]`, for a dict or for each dict of a list."""
    tables = [option for option in options_of(value) if option is not ABSENT]
    if len(tables) == 1 and isinstance(tables[0], list):
        return [member(item, key) for item in tables[0] if not isinstance(item, list)]
    found = (t.get(key, t.get(UNKNOWN, ABSENT)) if isinstance(t, dict) else UNKNOWN for t in tables)
    return either(*found) if tables else ABSENT
