"""A range is renumbered so that it shows the lines that it showed before."""

import pytest

from docs_hooks.repair.line_ranges import LineMap, renumbered


def lines(letters):
    return "".join(letter + "\n" for letter in letters)


@pytest.mark.parametrize(
    ("new", "style", "written", "expected"),
    [
        ("XYabcdef", "lines", "1,3-4, 6-", "3,5-6, 8-"),
        ("XYabcdef", "lines", "-2", "-4"),
        ("XYabcdef", "lines", "5-9", "7-11"),
        ("XYabcdef", "lines", "8-9", "8-9"),
        ("XYabcdef", "range", "1:2,4:5", "3:4,6:7"),
        ("XYabcdef", "range", ":2", ":4"),
        ("XYabcdef", "range", "-2:-1", "-2:-1"),
        ("XYabcdef", "fragment", "L2C3-L4C1", "L4C3-L6C1"),
        ("XYabcdef", "fragment", "L2-4", "L4-6"),
        ("aXbcdef", "start-line", "1", "2"),
        ("aXbcdef", "end-line", "1", "1"),
        ("XYabcdef", "end-line", "-1", "-1"),
        ("abcdefXY", "lines", "2-6", "2-6"),
        ("abXcdef", "lines", "2-3", "2-4"),
        ("abXdef", "lines", "2-3", "2-3"),
        ("abXYZdef", "lines", "2-3", "2-3"),
        ("YabXdef", "lines", "2-3", "3-4"),
        ("cdefab", "lines", "1-2", "5-6"),
        ("abdef", "lines", "2-3", None),
        ("adef", "lines", "2-3", None),
        ("YabXZdef", "lines", "2-3", None),
    ],
)
def test_renumbering(new, style, written, expected):
    assert renumbered(written, style, LineMap(lines("abcdef"), lines(new))) == expected


def test_a_range_that_still_shows_the_same_text_is_left_alone():
    assert renumbered("1-2", "lines", LineMap(lines("abc"), lines("ababc"))) == "1-2"
