import marshal
import tomllib

import pytest

from docs_hooks.base.errors import Unreadable
from docs_hooks.markup import front_matter
from docs_hooks.markup.values import ABSENT, UNKNOWN, Value, parse

SAME = {
    "a.yml": "Nav:\n  - é.md\n  - Part: ['b.md', \"c\\u002emd\"]\nstrict: true\n",
    "a.toml": "# [x]\nNav = ['é.md', {Part = [ # ]\n'''b.md''', \"c\\u002emd\",]}]\nstrict = true",
    "a.json": '{"Nav": ["é.md",\n\t{"Part": ["b.md", "c\\u002emd"]}], "strict": true}',
}


def stands_in(text, value):
    ref = value.ref()
    return ref.raw and text.split("\n")[ref.line - 1].startswith(ref.raw, ref.column - 1)


@pytest.mark.parametrize(("path", "text"), SAME.items())
def test_every_syntax_gives_the_same_values_with_their_positions(path, text):
    top = Value.from_plain(marshal.loads(marshal.dumps(parse(text, path).to_plain())))
    assert top.bare() == {"Nav": ["é.md", {"Part": ["b.md", "c.md"]}], "strict": "true"}
    first, second, escaped, strict = (leaf for _, leaf in top.leaves())
    assert all(stands_in(text, value) for value in (first, second, strict))
    assert all(stands_in(text, key) for key, _ in top.entries())
    assert (escaped.ref().raw, strict.flag(), strict.tag) == ("", True, "bool")
    assert first.span.path == path
    assert top.with_lower_keys()["nav"].items()[1]["part"].strings() == ["b.md", "c.md"]
    assert top["no"]["such"] is ABSENT


def test_toml_sections_are_those_of_the_library():
    text = (
        'a.b . "c d" = ""\n[t]\nx = """\nq""""\n[[l]]\nk = "1"\n[l.m]\nk = "2"\n'
        '[[l]]\n[ t . u ]\n1 = [["a"], []]\n"" = {}\n'
    )
    top = parse(text, "a.toml")
    assert top.bare() == tomllib.loads(text)
    assert top["t"].span.lines == range(2, 5)


def test_bare_words_keep_their_text():
    top = parse("d = 2020-01-02 03:04:05Z # x\nn = [-1, 1e-3]", "a.toml")
    assert [(leaf.data, leaf.tag) for _, leaf in top.leaves()] == [
        ("2020-01-02 03:04:05Z", "timestamp"),
        ("-1", "int"),
        ("1e-3", "float"),
    ]
    assert parse('{"null": null}', "a.json").bare() == {"null": None}


def test_a_tagged_value_is_computed_and_a_null_is_present():
    top = parse("a: !ENV [A, b]\nc: !!python/name:os.system\nd:\n")
    assert (top["a"].tag, top["a"].strings(), top["a"]["x"]) == ("!ENV", ["A", "b"], UNKNOWN)
    assert (top["c"].tag, top["c"].string("none")) == ("python/name:os.system", "none")
    assert top["d"]
    assert top["d"].as_list() == []


def test_merges_yield_to_own_keys_and_earlier_merges():
    top = parse("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}")
    assert top["c"].bare() == {"x": "3", "y": "1", "z": "2"}
    assert top.over(parse("a: {x: 0, w: 0}"))["a"].bare() == {"x": "1", "y": "1", "w": "0"}


def test_aliases_cannot_make_a_value_endless():
    levels = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(30))
    top = parse("\n".join(["a0: &a0 [x]", "own: &own [*own]", *levels]))
    assert sum(1 for _ in top.leaves()) < 200_000
    assert top["own"].items()[0].is_computed


def test_a_block_ends_with_its_last_value():
    top = parse("a:\n  - x\n  - |\n    y\n# note\nb: '\u2028'\nc: d")
    assert top["a"].span.lines == range(2, 5)
    assert top["c"].span.line == 7


@pytest.mark.parametrize("path", SAME)
@pytest.mark.parametrize("text", ["[: {", "[" * 5000, "[" * 200 + "]" * 200], ids=len)
def test_bad_input_is_unreadable(path, text):
    with pytest.raises(Unreadable):
        parse(f"a = {text}" if path == "a.toml" else text, path)


@pytest.mark.parametrize(
    ("page", "is_usual"),
    [
        ("---\nslug: here\n---\n", True),
        ("\n---\nslug: here\n---\n", False),
        ("+++\nslug = 'here'\n+++\n", False),
        ('\n{\n "slug": "here"\n}\ntext', False),
    ],
)
def test_front_matter_has_the_positions_of_its_page(page, is_usual):
    plain = front_matter.read(page)
    assert stands_in(page, front_matter.value_of(plain, any_format=True)["slug"])
    assert bool(front_matter.value_of(plain)) == is_usual
