"""A range is renumbered so that it shows the lines that it showed before."""

import pytest

from docs_hooks.code.line_ranges import LineMap


def lines(letters):
    return "".join(letter + "\n" for letter in letters)


@pytest.mark.parametrize(
    ("new", "old_range", "expected"),
    [
        ("XYabcdef", (3, 4), (5, 6)),
        ("XYabcdef", (6, None), (8, None)),
        ("XYabcdef", (None, 2), (None, 4)),
        ("XYabcdef", (5, 9), (7, 9)),
        ("XYabcdef", (8, 9), (8, 9)),
        ("abXcdef", (1, 99), (1, 99)),
        ("aXbcdef", (2, None), (2, None)),
        ("acdef", (2, None), (2, None)),
        ("aXbcdef", (3, None), (4, None)),
        ("aXbcdef", (None, 1), (None, 1)),
        ("abcdefXY", (2, 6), (2, 6)),
        ("abXcdef", (2, 3), (2, 4)),
        ("abXdef", (2, 3), (2, 3)),
        ("abXYZdef", (2, 3), (2, 3)),
        ("YabXdef", (2, 3), (3, 4)),
        ("cdefab", (1, 2), (5, 6)),
        ("ababcdef", (1, 2), (1, 2)),
        ("abdef", (2, 3), None),
        ("adef", (2, 3), None),
        ("YabXZdef", (2, 3), None),
    ],
)
def test_renumbering(new, old_range, expected):
    assert LineMap(lines("abcdef"), lines(new)).span(*old_range) == expected
