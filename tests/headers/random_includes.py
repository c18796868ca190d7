"""Random sites whose pages show other files: whole, by line range, by marker and inline."""

import random

from support import page

CODE = "".join(f"step_{n} = {n}\n" for n in range(1, 13))
MARKED = "a = 1\n# License check\nb = 2\n# ANCHOR: brew\nc = 3\n# ANCHOR_END: brew\nd = 4\n"
SECTIONS = "a = 1\n# --8<-- [start:brew]\nc = 3\n# --8<-- [end:brew]\nd = 4\n"
PARAGRAPHS = "One.\n\nTwo.\n\nThree.\n\nFour.\n\nFive.\n\nSix.\n"
ROW, TABLE = "| 3 | 4 |\n", "| a | b |\n|---|---|\n| 1 | 2 |\n"

# A form is the suffix and the text of a file, and a block that shows it. In the block, FILE
# stands for the file's name, and FIRST and LAST for two of its line numbers.
SPHINX = [
    (".py", CODE, ".. literalinclude:: FILE"),
    (".py", CODE, ".. literalinclude:: FILE\n   :lines: FIRST-LAST"),
    (".py", CODE, ".. literalinclude:: FILE\n   :lines: 1,FIRST,LAST-"),
    (".py", CODE, ".. literalinclude:: FILE\n   :lines: -LAST"),
    (".py", CODE, ".. literalinclude:: FILE\n   :start-at: step_2\n   :lines: 1-FIRST"),
    (".py", CODE, ".. literalinclude:: FILE\n   :end-before: step_LAST"),
    (".py", CODE, ".. include:: FILE\n   :literal:\n   :start-line: FIRST\n   :end-line: LAST"),
    (".py", MARKED, ".. literalinclude:: FILE\n   :start-after: License"),
    (".py", MARKED, ".. literalinclude:: FILE\n   :start-after: ANCHOR:\n   :end-before: _END"),
    (".py", "def brew():\n    pass\n", ".. literalinclude:: FILE\n   :pyobject: brew"),
    (".rst", PARAGRAPHS, ".. include:: FILE"),
    (".rst", PARAGRAPHS, ".. include:: FILE\n   :start-line: FIRST"),
    (".rst", PARAGRAPHS, ".. include:: FILE\n   :end-line: LAST"),
    (".rst", PARAGRAPHS, ".. include:: FILE\n   :end-before: Three"),
    (".rst", PARAGRAPHS, ".. include:: FILE\n   :code: rst"),
    (".rst", PARAGRAPHS, ".. note::\n\n   .. include:: FILE"),
    (".rst", "* - a\n  - b\n", ".. list-table::\n\n   .. include:: FILE"),
    (".html", "<p>Raw.</p>\n", ".. raw:: html\n   :file: FILE"),
    (".md", PARAGRAPHS, ".. include:: FILE\n   :parser: myst_parser.sphinx_"),
]
MKDOCS = [
    (".py", CODE, '```\n--8<-- "FILE"\n```'),
    (".py", CODE, '```\n--8<-- "FILE:FIRST:LAST"\n```'),
    (".py", CODE, '```\n--8<-- "FILE::LAST"\n```'),
    (".py", CODE, '```\n--8<-- "FILE:1:FIRST,LAST:"\n```'),
    (".py", SECTIONS, '```\n--8<-- "FILE:brew"\n```'),
    (".md", PARAGRAPHS, '--8<-- "FILE"'),
    (".md", PARAGRAPHS, '--8<-- "FILE:FIRST"'),
    (".md", PARAGRAPHS, '```\n--8<-- "FILE"\n```'),
    (".md", PARAGRAPHS, '!!! note\n\n    --8<-- "FILE"'),
    (".md", ROW, TABLE + '--8<-- "FILE"'),
    (".md", "2. Pour.\n", '1. Boil.\n\n--8<-- "FILE"'),
]
MDBOOK = [
    (".py", CODE, "```\n{{#include FILE}}\n```"),
    (".py", CODE, "```\n{{#include FILE:FIRST}}\n```"),
    (".py", CODE, "```\n{{#include FILE:FIRST:LAST}}\n```"),
    (".py", CODE, "```\n{{#include FILE::LAST}}\n```"),
    (".py", CODE, "```\n{{#include FILE:FIRST:}}\n```"),
    (".py", MARKED, "```\n{{#include FILE:brew}}\n```"),
    (".md", PARAGRAPHS, "{{#include FILE}}"),
    (".md", PARAGRAPHS, "{{#include FILE:FIRST:LAST}}"),
    (".md", "1.2", "Version {{#include FILE}} is out."),
    (".md", ROW, TABLE + "{{#include FILE}}"),
    (".md", "Boil.", "- {{#include FILE}}\n- Pour."),
    (".md", "Wise words.", "> {{#include FILE}}"),
]
JEKYLL = [
    (".md", "1.2", "Version {% include FILE %} is out."),
    (".md", ROW, TABLE + "{% include FILE %}"),
    (".md", "  indented\n", "```\n{% include FILE %}```"),
    (".html", "<b>new</b>", "This is {% include FILE %}."),
    (".py", CODE, "```\n{% include FILE %}```"),
    (".md", "1.2", "Version {% include_relative FILE %} is out."),
    (".md", PARAGRAPHS, "{% include_relative FILE %}"),
    (".py", CODE, "```\n{% include_relative FILE %}```"),
]
HUGO = [
    (".html", "1.2", "Version {{< NAME >}} is out."),
    (".html", " x\n", "```\n{{< NAME >}}\n```"),
    (".md", ROW, TABLE + "{{% NAME %}}"),
    (".md", "1.2", 'Version {{% read "FILE" %}} is out.'),
    (".md", PARAGRAPHS, '{{% read "FILE" %}}'),
    (".py", CODE, '```\n{{% read "FILE" %}}\n```'),
]


def blocks(rng, forms, place):
    """Blocks of a page, and the files that they show. `place` gives a file's path and its name."""
    files, shown = {}, []
    for number, (suffix, text, block) in enumerate(rng.choices(forms, k=12)):
        twins = [name for name, other in files.items() if other == text and name.endswith(suffix)]
        # Now and then two blocks show one file.
        stem = twins[0].rpartition("/")[2][: -len(suffix)] if twins and number % 2 else f"f{number}"
        path, written = place(stem + suffix, block)
        files[path] = text
        values = {"FIRST": rng.randint(1, 5), "LAST": rng.randint(6, 11), "NAME": stem}
        for word, value in {**values, "FILE": written}.items():
            block = block.replace(word, str(value))
        shown += [block, f"After block {number}."]
    line_end = rng.choice(["\n", "\n", "\r\n"])
    return "\n\n".join(shown), {path: text.replace("\n", line_end) for path, text in files.items()}


def sphinx(rng):
    body, files = blocks(rng, SPHINX, lambda name, _: (f"parts/{name}", f"../parts/{name}"))
    conf = "extensions = ['myst_parser']\n"
    return {**files, "docs/conf.py": conf, "docs/index.rst": page("Home", body)}


def mkdocs(rng):
    body, files = blocks(rng, MKDOCS, lambda name, _: (f"parts/{name}",) * 2)
    config = "site_name: Kettle\nmarkdown_extensions: [admonition, pymdownx.snippets]\n"
    return {**files, "mkdocs.yml": config, "docs/index.md": f"# Home\n\n{body}\n"}


def mdbook(rng):
    body, files = blocks(rng, MDBOOK, lambda name, _: (f"parts/{name}", f"../parts/{name}"))
    book = {"book.toml": '[book]\ntitle = "Kettle"\n', "src/SUMMARY.md": "- [A](a.md)\n"}
    return {**files, **book, "src/a.md": f"# A\n\n{body}\n"}


def jekyll(rng):
    def place(name, block):
        return (f"_parts/{name}",) * 2 if "_relative" in block else (f"_includes/{name}", name)

    body, files = blocks(rng, JEKYLL, place)
    return files | {
        "_config.yml": "title: Kettle\n",
        "index.md": f"---\ntitle: Home\n---\n{body}\n",
        "search.html": "---\npermalink: /search.json\n---\n[]\n",
        "feed.xml": '---\n---\n<?xml version="1.0"?>\n<feed/>\n',
        "map.html": '---\npermalink: /map.xml\n---\n<?xml version="1.0"?>\n<map/>\n',
    }


def hugo(rng):
    def place(name, block):
        return (f"parts/{name}",) * 2 if "FILE" in block else (f"layouts/shortcodes/{name}", name)

    body, files = blocks(rng, HUGO, place)
    return files | {
        "hugo.toml": 'baseURL = "/"\n[markup.goldmark.renderer]\nunsafe = true\n',
        "layouts/_default/single.html": "<title>{{ .Title }}</title>{{ .Content }}",
        "layouts/_default/list.html": "{{ range .Pages }}{{ .Summary }}{{ end }}",
        "layouts/shortcodes/read.html": "{{ readFile (.Get 0) | safeHTML }}",
        "content/a.md": f"---\ntitle: A\n---\n{body}\n",
        "content/b.md": '{\n  "title": "B"\n}\n\n' + "Words to sum up.\n\n" * 30,
    }


def random_site(generator, seed):
    makers = {maker.__name__: maker for maker in (sphinx, mkdocs, mdbook, jekyll, hugo)}
    return makers[generator](random.Random(seed))
