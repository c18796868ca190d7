from textwrap import dedent

import pytest

from docs_hooks.markup.markdown import definitions
from docs_hooks.markup.reference import INNER_KINDS, Depth, Dialect, Kind
from docs_hooks.markup.scanning import scan

RST, MYST, MARKDOWN = Dialect("rst"), Dialect("markdown", myst=True), Dialect("markdown")


def found(text, dialect, *kinds):
    """Also checks what holds of any text: exact positions, and the same files at both depths."""
    text = dedent(text)
    refs, lines = scan(text, dialect, Depth.ALL), text.split("\n")
    for ref in (each for whole in refs for each in (whole, *whole.entries)):
        assert lines[ref.line - 1].startswith(ref.raw, ref.column - 1), ref
    others = INNER_KINDS | {Kind.MODULE}
    files = [ref for ref in scan(text, dialect, Depth.FILES) if ref.kind not in others]
    assert files == [ref for ref in refs if ref.kind not in others]
    return [ref for ref in refs if ref.kind in kinds]


def objects(text, dialect):
    keys = "form", "type", "module", "class", "owner"
    return [
        " ".join([ref.raw, *(ref.options[key] for key in keys if key in ref.options)])
        for ref in found(text, dialect, Kind.OBJECT)
    ]


def test_objects_have_their_module_and_class():
    text = """
        :func:`first()` :py:class:`~a.B` :meth:`x <.c>` :obj:`!no` :c:func:`no` :class:`a::b`

        .. automodule:: tea
           :members: pot,
              cup

        .. autoclass:: Pot(size)
           :module: clay

           .. class:: Lid

              .. method:: lift(high)

                 :attr:`knob`

        .. autosummary::

           ~brew  The summary.

        .. currentmodule:: None

        :mod:`last`::

           :mod:`shown`
    """
    assert objects(text, RST) == [
        "first role func",
        "a.B role class",
        ".c role meth",
        "pot auto member tea",
        "cup auto member tea",
        "tea auto module",
        "Pot auto class clay",
        "Lid definition class clay Pot",
        "lift definition method clay Pot.Lid",
        "knob role attr clay Pot.Lid",
        "brew auto summary tea",
        "last role mod",
    ]


def test_what_autodoc_renders_is_known_at_either_depth():
    [ref] = found(".. autoclass:: a.Pot(size)\n   :members:", RST, Kind.AUTODOC)
    assert (ref.raw, ref.options) == ("a.Pot", {"members": "", "directive": "autoclass"})


def test_objects_in_myst():
    text = """
        ```{currentmodule} tea
        ```
        ````{py:class} Pot
        {py:meth}`~pour`
        ````
        ```{eval-rst}
        .. autofunction:: brew
        ```
    """
    assert objects(text, MYST) == [
        "tea context module",
        "Pot definition class tea",
        "pour role meth tea Pot",
        "brew auto function tea",
    ]


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        (RST, "``a/b.py`` ``word`` ``a/b c`` `c/d` :file:`/e/`\n\n::\n\n  ``f/g``"),
        (MYST, "`a/b.py` `word` {samp}`c/d` {file}`/e/`"),
        (MARKDOWN, "`a/b.py` [`c/d`](x) `a//b`\n```py file='/e/'\n`f/g`\n```"),
    ],
)
def test_paths_in_code(dialect, text):
    assert [ref.raw for ref in found(text, dialect, Kind.PATH)] == ["a/b.py", "/e/"]


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        (RST, ".. literalinclude:: a.py\n   :lines: 1-3,7\n   :end-at: x"),
        (MYST, "```{literalinclude} a.py\n:lines: 1-3,7\n:end-at: x\n```"),
    ],
)
def test_a_range_of_lines_follows_the_markers(dialect, text):
    [include] = found(text, dialect, Kind.LITERAL_INCLUDE)
    entries = [(entry.options["option"], entry.raw) for entry in include.entries]
    assert entries == [("end-at", "x"), ("lines", "1-3,7")]


@pytest.mark.parametrize(
    ("dialect", "text"),
    [
        (RST, ".. glossary::\n\n  ``pot`` : p\n  tea cup\n    Text.\n\n:term:`a <Pot>`"),
        (MYST, "```{glossary}\n`pot`\ntea cup\n  Text.\n```\n{term}`Pot`"),
        (MYST, "{.glossary}\n`pot`\n: Text.\n\ntea cup\n: Text.\n\n{term}`Pot`"),
    ],
)
def test_terms(dialect, text):
    assert [ref.target for ref in found(text, dialect, Kind.TERM)] == ["pot", "tea cup"]
    assert [ref.target for ref in found(text, dialect, Kind.TERM_USE)] == ["Pot"]


@pytest.mark.parametrize(
    ("dialect", "text", "marks"),
    [
        (RST, ".. _a:\n\nTitle\n=====", ["titled"]),
        (RST, ".. _a:\n\nterm\n  text", ["titled"]),
        (RST, ".. _a:\n.. figure:: a.png\n\n   Caption", ["titled"]),
        (RST, ".. _a:\n.. figure:: a.png", ["untitled"]),
        (RST, ".. _a:\n\nSome\ntext.", ["untitled"]),
        (RST, ".. note:: Text.\n   :name: a", ["untitled"]),
        (RST, ".. _a:\n\n.. include:: b.rst", []),
        (RST, ".. _a:", []),
        (MYST, "(a)=\n# Title", ["titled"]),
        (MYST, "(a)=\nSome text.\n\nMore.", ["untitled"]),
        (MYST, "(a)=\nterm\n: text", []),
    ],
)
def test_whether_a_label_has_a_title(dialect, text, marks):
    assert [list(ref.options) for ref in found(text, dialect, Kind.LABEL)] == [marks]


def test_levels_of_headings():
    headings = found("Aa\n==\n\n## Bb\n\n<h3>Cc</h3>\n\nDd\n--", MARKDOWN, Kind.HEADING)
    assert [ref.options["level"] for ref in headings] == list("1232")


def test_a_definition_is_a_link_where_another_file_uses_it():
    dialect = Dialect("markdown", shares_definitions=True)
    given = found("[a]: a.md\n[B]: b.png\n[c]: c.md\n[d]: d.md", dialect, Kind.LINK_DEFINITION)
    uses = found("[x][A] ![b][] `[c]` \\[c] [d]\n\n    [c]", dialect, Kind.LINK_NAME)
    used = definitions.as_used(given, definitions.uses(uses))
    assert [(ref.kind, ref.target) for ref in used] == [
        (Kind.LINK, "a.md"),
        (Kind.INLINE_IMAGE, "b.png"),
        (Kind.LINK, "d.md"),
    ]


def test_docstrings():
    text = '''\
        # :ref:`comment`
        r"""See :ref:`module`."""
        TEXT = """:ref:`value`"""
        call(
            """:ref:`argument`""")

        class Pot[T]:
            """A pot.

            .. _pot:

            Shown::

                :ref:`literal`
            """
            #: See :doc:`size`,
            #: and :ref:`sizes`.
            size = 1
            lid: str
            """:ref:`lid`"""

            async def pour(
                self,
                cup: str = "'",
            ) -> None:  # note
                """Größe :ref:`pour`"""
                def inner():
                    """:ref:`local`"""
    '''
    refs = found(text, Dialect("python"), Kind.LABEL_USE, Kind.LABEL, Kind.DOC)
    assert [(ref.raw, ref.options["docstring"]) for ref in refs] == [
        ("module", ""),
        ("pot", "Pot"),
        ("size", "Pot.size"),
        ("sizes", "Pot.size"),
        ("lid", "Pot.lid"),
        ("pour", "Pot.pour"),
    ]


def test_a_docstring_under_a_condition_belongs_to_no_earlier_function():
    text = """
        def brew():
            pass
        if HOT:
            def pour(cup, \\
                     size=1):
                ''':ref:`pour`'''
        LID = "tin"  #: :ref:`lid`
        POT = 1
    """
    refs = found(text, Dialect("python"), Kind.LABEL_USE)
    assert [ref.options["docstring"] for ref in refs] == ["pour", "LID"]


def test_a_gallery_script():
    text = '''\
        """
        .. _top:

        Title
        =====
        """
        # :ref:`comment`
        # %%
        # Part
        # ----
        #
        # :ref:`first`
        def brew():
            """:ref:`docstring`"""

        ########################
        # .. image:: a.png
    '''
    refs = found(text, Dialect("gallery"), *Kind)
    assert [ref.raw for ref in refs] == ["top", "Title", "Part", "first", "a.png"]
