"""Time hostile input at two sizes. Linear work takes at most four times as long at the larger."""

import argparse
import contextlib
import io
import tempfile
import time
from pathlib import Path

from docs_hooks.cli import main as docs_hooks

HOOKS = "asf-license-header,toctree-refs,orphan-docs,image-paths,doc-links,unused-images"
SITES = {
    "docs/conf.py": "extensions = ['myst_parser']\nmyst_enable_extensions = ['colon_fence']\n",
    "docs/index.rst": "Home\n====\n",
    "docs/spare.png": "",
    "site/_config.yml": "",
}
# What is repeated, and what stands before and after it.
RST = [
    *(("", unit, " :doc:`a`") for unit in ("word ", "`", " `a", " ``a", " *a", ":a", " :a:", "\\")),
    *(
        ("", unit, "\n\n.. image:: a")
        for unit in ("\n", "= ", ".. ", ".. |a", "a::\n\n", "==  ==\n")
    ),
    ("", ":doc:`index` ", ""),
    ("\t", ":doc:`index` ", ""),
    ("", ".. _a:\n", ".. image:: a"),
    ("", ".. _a: :doc:\n", ""),
    ("", "| :doc:`index`\n", ""),
    ("", " a\n\n -- :doc:`index`\n\n", ""),
    ("", "+--+\n", ":doc:`a`"),
    ("", "a\n\n", "\n\n:doc:`a`"),
    (":doc:`", "a<", "`"),
    (".. image:: ", "a/", ""),
    (".. toctree::\n   :glob:\n\n   ", "[", ""),
    (".. toctree::\n\n", "   self\n", ""),
    ("==  ============\n", "a   :doc:`index`\n", "==  ============"),
    ("+--------------+\n", "| :doc:`index` |\n+--------------+\n", ""),
    ("", ".. docs-hooks: ignore a\n", ""),
]
MARKDOWN = [
    *(
        ("", unit, " ![](a)")
        for unit in ("word ", "`", "` ``", "[", "![", "[a](", "<a ", "<img ", "<!--")
    ),
    *(
        ("", unit, "\n![](a)")
        for unit in ("{%", "{{", "{% raw %}", ":::\n", "> ", "- ", "%\n", "é.png ")
    ),
    ("", "é [a](/index.rst) ", ""),
    ("", "{doc}`index` ", ""),
    ("", "```{note}\n![](//a)\n```\n", ""),
    ("```{image} a\n:alt: ", "a ", "\n```"),
    ("<img srcset='", "a,", "'>"),
    ("", "<!-- a -->\n", ""),
    ("", "{{a}}.png ", ""),
]
CASES = [
    *(("docs/a.rst", case) for case in RST),
    *((name, case) for name in ("docs/a.md", "site/a.md") for case in MARKDOWN),
    *(
        ("a.py", ("", unit, ""))
        for unit in ("#", "# a\n", "# p ", "# generated ", "\n", " ", '"""')
    ),
]


def seconds(name: str, text: str) -> float:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path, content in {**SITES, name: text}.items():
            Path(path).parent.mkdir(exist_ok=True)
            Path(path).write_text(content, encoding="utf-8")
        start = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            docs_hooks(["check", "--select", HOOKS])
        return time.process_time() - start


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=5_000_000, help="the larger size")
    size = parser.parse_args().bytes
    for name, (before, unit, after) in CASES:
        counts = (size // 4 // len(unit), size // len(unit))
        small, large = (seconds(name, before + unit * count + after) for count in counts)
        print(f"{large:7.2f} s {large / small:5.1f} x  {name:11}{before!r} {unit!r}", flush=True)
