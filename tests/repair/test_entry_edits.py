"""An entry is added in the style of its neighbour, or dropped, whatever the syntax."""

import pytest

from docs_hooks.markup import values
from docs_hooks.model.entry_edits import Entry
from docs_hooks.model.lines import Lines
from docs_hooks.repair.apply import edited


def changed(syntax, text, change):
    """The text after a change to the entry `m.a`; None if there is no safe one."""
    lines = Lines(f"file.{syntax}", text.encode())
    table = values.parse(lines.text, lines.path)["m"]
    edits = change(Entry(lines, table["a"], in_brackets=bool(table.span.style)), table["a"])
    return edited(text.encode(), edits).decode() if edits else None


@pytest.mark.parametrize(
    ("syntax", "before", "after"),
    [
        ("yml", "m:\r\n  a:  'b' # why\r\n", "m:\r\n  a:  'b' # why\r\n  c.md:  \"it's\"\r\n"),
        ("yml", "m:\n  a: &x b", 'm:\n  a: &x b\n  c.md: "it\'s"'),
        ("yml", "m: {a: b}", 'm: {a: b, c.md: "it\'s"}'),
        ("yml", "x: &x b\nm:\n  a: *x\n", None),
        ("yml", "m:\n  a: >\n    b\n", None),
        ("yml", "m:\n  a:\n", None),
        ("toml", "[m]\na = 'b'\n", '[m]\na = \'b\'\n"c.md" = "it\'s"\n'),
        ("toml", "m.a = 'b'\n", None),
        ("json", '{"m": {\n "a": "b"\n}}', '{"m": {\n "a": "b",\n "c.md": "it\'s"\n}}'),
    ],
)
def test_copy(syntax, before, after):
    def add(entry, value):
        return entry.followed_by_copy({value.key_span: "c.md", value.span: "it's"})

    assert changed(syntax, before, add) == after


@pytest.mark.parametrize(
    ("syntax", "before", "after"),
    [
        ("yml", "m:\r\n  a: b # why\r\n  c: d\r\n", "m:\r\n  c: d\r\n"),
        ("yml", "m: {a: b, c: d}", "m: {c: d}"),
        ("yml", "m: {c: d, a: b}", "m: {c: d}"),
        ("yml", "m:\n  a: &x b\n  c: *x\n", None),
        ("json", '{"m": {\n"a": "b",\n"c": "d"\n}}', '{"m": {\n"c": "d"\n}}'),
        ("json", '{"m": {\n"c": "d",\n"a": "b"\n}}', None),
    ],
)
def test_drop(syntax, before, after):
    assert changed(syntax, before, lambda entry, _: entry.dropped()) == after
