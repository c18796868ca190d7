# Docstrings and gallery scripts as parts of a Sphinx site, and the edits that reach beyond one file.
# Model-labelled; tests/oracles/test_against_sphinx_docstrings.py checks the rules against Sphinx.

- name: docstring-follows-a-renamed-label
  hook: cross-refs
  files: &package
    docs/conf.py: |
      extensions = ['sphinx.ext.autodoc']
    docs/index.rst: |
      .. _firing:

      Firing
      ======

      Heat slowly.

      .. toctree::

         api/ovens
         glazes
    docs/glazes.rst: |
      Glazes
      ======

      Dip once, and let it dry. See :ref:`the limits <limits>`.
    docs/api/ovens.rst: |
      Ovens
      =====

      .. automodule:: kiln
         :members:
    docs/api/plan.png: png
    kiln/__init__.py: |
      """Ovens.

      .. _limits:

      They crack.
      """


      def fire():
          """Read :ref:`firing` and :doc:`../glazes`.

          .. image:: plan.png
          """


      def _vent():
          """No page shows :ref:`firing` or :doc:`gone`."""
  change:
    write:
      docs/index.rst: |
        .. _baking:

        Firing
        ======

        Heat slowly.

        .. toctree::

           api/ovens
           glazes
  expect:
    - kiln/__init__.py:10 label-missing
  fixed:
    kiln/__init__.py: |
      """Ovens.

      .. _limits:

      They crack.
      """


      def fire():
          """Read :ref:`baking` and :doc:`../glazes`.

          .. image:: plan.png
          """


      def _vent():
          """No page shows :ref:`firing` or :doc:`gone`."""

- name: docstring-follows-a-moved-image-from-its-page
  hook: image-paths
  files: *package
  change:
    move:
      docs/api/plan.png: docs/art/plan.png
  expect:
    - kiln/__init__.py:12 image-missing
  fixed:
    kiln/__init__.py: |
      """Ovens.

      .. _limits:

      They crack.
      """


      def fire():
          """Read :ref:`firing` and :doc:`../glazes`.

          .. image:: ../art/plan.png
          """


      def _vent():
          """No page shows :ref:`firing` or :doc:`gone`."""

- name: docstring-names-a-deleted-page
  hook: doc-links
  files: *package
  change:
    delete: [docs/glazes.rst]
  expect:
    - kiln/__init__.py:10 link-missing

- name: docstring-loses-a-label-that-a-page-uses
  hook: cross-refs
  files: *package
  change:
    write:
      kiln/__init__.py: |
        """Ovens."""
  expect:
    - docs/glazes.rst:4 label-missing

- name: new-directive-shows-a-broken-docstring
  hook: doc-links
  files: *package
  change:
    write:
      docs/api/ovens.rst: |
        Ovens
        =====

        .. automodule:: kiln
           :members:
           :private-members:
  expect:
    - kiln/__init__.py:17 link-missing

- name: autoapi-shows-public-docstrings
  hook: doc-links
  files:
    docs/conf.py: |
      extensions = ['autoapi.extension']
      autoapi_dirs = ['../src']
      autoapi_ignore = ['*migrations*']
    docs/index.rst: |
      Kiln
      ====
    src/kiln/__init__.py: |
      """See :doc:`/index` and :doc:`/gone`."""
    src/kiln/migrations.py: |
      """See :doc:`/gone`."""
  expect:
    - src/kiln/__init__.py:1 link-missing

- name: gallery-script-is-deleted-under-its-label
  hook: cross-refs
  files:
    docs/conf.py: |
      from pathlib import Path
      extensions = ['sphinx_gallery.gen_gallery']
      sphinx_gallery_conf = {
          'examples_dirs': [Path(__file__).parent.parent / 'samples'],
          'gallery_dirs': ['gallery'],
      }
    docs/index.rst: |
      Kiln
      ====

      See :ref:`sphx_glr_gallery_plot_heat.py`.
    samples/README.txt: |
      Samples
      =======
    samples/plot_heat.py: |
      """
      Heat
      ====
      """
  change:
    delete: [samples/plot_heat.py]
  expect:
    - docs/index.rst:4 label-missing

- name: glossary-loses-a-term-in-an-open-site
  hook: cross-refs
  files:
    docs/conf.py: |
      intersphinx_mapping = {'python': ('https://docs.python.org/3', None)}
    docs/index.rst: |
      Tea
      ===

      An :term:`Oolong` is no :term:`iterator`.
    docs/words.rst: |
      .. glossary::

         oolong
            Half oxidised.
  change:
    write:
      docs/words.rst: |
        .. glossary::

           sencha
              Steamed.
  expect:
    - docs/index.rst:4 label-missing

- name: fragment-loses-the-orphan-mark
  hook: orphan-docs
  files:
    docs/conf.py: |
      project = 'x'
    docs/index.rst: |
      Tea
      ===
    docs/alone.rst: |
      .. include:: top.inc

      Alone
      =====
    docs/top.inc: |
      :orphan:
  change:
    write:
      docs/top.inc: |
        .. A remark.
  expect:
    - docs/alone.rst:1 orphan

- name: all-pages-move-out-of-reach
  hook: toctree-refs
  files: &site
    docs/conf.py: |
      project = 'x'
    docs/index.rst: |
      Tea
      ===

      .. toctree::

         pots
    docs/pots.rst: |
      Pots
      ====
  change:
    move:
      docs/index.rst: manual/index.rst
      docs/pots.rst: manual/pots.rst
  expect:
    - docs/conf.py:1 toctree-missing

- name: site-moves-with-its-configuration
  hook: toctree-refs
  files: *site
  change:
    move:
      docs/conf.py: manual/conf.py
      docs/index.rst: manual/index.rst
      docs/pots.rst: manual/pots.rst
  expect: []

- name: docstring-with-a-placeholder
  hook: doc-links
  files:
    docs/conf.py: |
      extensions = ['sphinx.ext.autodoc']
    docs/index.rst: |
      Kiln
      ====

      .. autofunction:: kiln.fire
    kiln.py: |
      def fire():
          """See :doc:`{topic}`, :doc:`%(topic)s`
          and :doc:`gone`."""
  expect:
    - kiln.py:3 link-missing

- name: anchor-in-a-page-that-includes-a-drawing
  hook: cross-refs
  files:
    docs/conf.py: |
      project = 'x'
    docs/index.rst: |
      Kiln
      ====

      See `the top <#kiln>`__ and `the plan <#plan>`__.

      .. include:: plan.svg
    docs/plan.svg: |
      <svg/>
  expect:
    - docs/index.rst:4 anchor-missing
