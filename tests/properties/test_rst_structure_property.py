"""After moves, renamed labels and --fix, docutils reads every page's tables and titles alike."""

import random
import re

import docutils.core
from docutils import nodes

from support import CONF, page, toctree

SEEDS = range(12)
NAMES = ["tea", "green-tea", "the-long-brewing-guide", "x", "pot_2", "théière"]


def grid_table(rng, rows):
    widths = [max(map(len, column)) + rng.choice([0, 0, 12]) for column in zip(*rows, strict=True)]
    border = "+" + "+".join("-" * (width + 2) for width in widths) + "+"
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    return "\n".join([border, *(f"{line}\n{border}" for line in lines)])


def simple_table(rng, rows):
    widths = [max(map(len, column)) + rng.choice([0, 0, 12]) for column in zip(*rows, strict=True)]
    border = "  ".join("=" * width for width in widths)
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([border, *lines, border])


def title(rng, rows):
    text = rows[0][0]
    line = "-" * (len(text) + rng.choice([0, 0, 20]))
    return "\n".join(rng.choice([[text, line], [line, text, line]]))


def list_table(_, rows):
    return ".. list-table::\n\n" + "\n".join(f"   * - {a}\n     - {b}" for a, b in rows)


def sentence(_, rows):
    return " and ".join(rows[0]) + "."


def indented_table(rng, rows):
    return ".. note::\n\n   " + grid_table(rng, rows).replace("\n", "\n   ")


def random_body(rng, names):
    def cell():
        forms = [":doc:`{}`", ":doc:`it <{}>`", ":ref:`at-{}`", ":ref:`it <at-{}>`", "word"]
        name = rng.choice(names)
        return " or ".join(rng.choice(forms).format(name) for _ in range(rng.randint(1, 2)))

    makers = [grid_table, simple_table, title, list_table, sentence, indented_table]
    rows = ([[cell(), cell()] for _ in range(2)] for _ in range(6))
    return [rng.choice(makers)(rng, own) for own in rows]


def structure(text):
    """The tree of elements and their words, with each role standing as one word."""
    for role in ("doc", "ref"):
        text = text.replace(f":{role}:`", "role `")
    tree = docutils.core.publish_doctree(text, settings_overrides={"report_level": 5})

    def shape(node):
        if isinstance(node, nodes.Text):
            return node.split()
        if isinstance(node, nodes.title_reference):
            return "reference"
        return node.tagname, [shape(child) for child in node.children]

    assert not list(tree.findall(nodes.system_message)), text
    return shape(tree)


def test_tables_and_titles_keep_their_structure(repo, seed):
    rng = random.Random(seed)
    names = rng.sample(NAMES, 3)
    pages = {f"docs/{n}.rst": f".. _at-{n}:\n\n" + page(n, f"All about {n}.") for n in names}
    before = page("Uses", *random_body(rng, names))
    home = page("Home", toctree("uses", *names))
    repo.commit({**CONF, **pages, "docs/index.rst": home, "docs/uses.rst": before})
    for name, new in zip(names, rng.sample(sorted({*NAMES} - {*names}), 3), strict=True):
        path = f"docs/{name}.rst"
        if rng.random() < 0.5:
            repo.move(path, f"docs/{new}.rst")
        else:
            repo.stage({path: pages[path].replace(f"_at-{name}:", f"_at-{new}:")})
    promised = re.search(r"can repair (\d+)", repo.run("check", "--staged").err)
    found = repo.check("--staged").places

    left = repo.check("--staged", "--fix").places

    assert structure(repo.read("docs/uses.rst")) == structure(before)
    assert len(found) - len(left) == (int(promised[1]) if promised else 0)
    repo.stage()
    assert sorted(repo.check().places) == sorted(left)
