# Model-labelled. The files that conf.py names.

- name: epilog-as-an-f-string
  hook: orphan-docs
  files:
    docs/conf.py: |
      project = 'K'
      import k
      rst_epilog = f"""
      .. |v| replace:: {k.v}
      .. include:: /names.rst
      """
    docs/index.rst: |+
      Home
      ====

    docs/names.rst: |
      The n page tells how n works.
      Read about n before you change it.
  expect: []

- name: epilog-with-format
  hook: orphan-docs
  files:
    docs/conf.py: |
      project = 'K'
      import k
      rst_epilog = """
      .. |v| replace:: {}
      .. include:: /names.rst
      """.format(k.v)
    docs/index.rst: |+
      Home
      ====

    docs/names.rst: |
      The n page tells how n works.
      Read about n before you change it.
  expect: []

- name: epilog-with-percent
  hook: orphan-docs
  files:
    docs/conf.py: |
      project = 'K'
      import k
      rst_epilog = """
      .. |v| replace:: %s
      .. include:: /names.rst
      """ % k.v
    docs/index.rst: |+
      Home
      ====

    docs/names.rst: |
      The n page tells how n works.
      Read about n before you change it.
  expect: []

- name: epilog-joined-from-lines
  hook: orphan-docs
  files:
    docs/conf.py: |
      project = 'K'
      rst_epilog = "\n".join([".. include:: /names.rst", ""])
    docs/index.rst: |+
      Home
      ====

    docs/names.rst: |
      The n page tells how n works.
      Read about n before you change it.
  expect: []

- name: epilog-follows-a-moved-include
  hook: doc-links
  files:
    docs/conf.py: |
      project = 'K'
      rst_epilog = """
      .. include:: /names.rst
      """
    docs/index.rst: |
      Home
      ====

      .. toctree::

         a
    docs/a.rst: |
      a
      =

      The a page tells how a works.
      Read about a before you change it.
    docs/names.rst: |
      The n page tells how n works.
      Read about n before you change it.
  change:
    move:
      docs/names.rst: docs/inc/names.rst
  expect:
    - docs/conf.py:3 include-missing
  fixed:
    docs/conf.py: |
      project = 'K'
      rst_epilog = """
      .. include:: /inc/names.rst
      """

- name: logo-and-favicon-share-a-file
  hook: image-paths
  files:
    docs/conf.py: |
      project = 'K'
      html_logo = 'a/logo.svg'
      html_favicon = "a/logo.svg"
    docs/index.rst: |+
      Home
      ====

    docs/a/logo.svg: "<svg/>\n"
  change:
    move:
      docs/a/logo.svg: docs/b/logo.svg
  expect:
    - docs/conf.py:2 image-missing
    - docs/conf.py:3 image-missing
  fixed:
    docs/conf.py: |
      project = 'K'
      html_logo = 'b/logo.svg'
      html_favicon = "b/logo.svg"

- name: logo-as-a-joined-path
  hook: image-paths
  files:
    docs/conf.py: |
      project = 'K'
      import os
      html_logo = os.path.join('art', 'a.png')
    docs/index.rst: |+
      Home
      ====

    docs/art/a.png: p
  change:
    delete:
      - docs/art/a.png
  expect:
    - docs/conf.py:3 image-missing

- name: latex-logo-deleted
  hook: image-paths
  files:
    docs/conf.py: |
      project = 'K'
      latex_logo = 'art/a.png'
    docs/index.rst: |+
      Home
      ====

    docs/art/a.png: p
  change:
    delete:
      - docs/art/a.png
  expect:
    - docs/conf.py:2 image-missing

- name: theme-logos-deleted
  hook: image-paths
  files:
    docs/conf.py: |
      project = 'K'
      html_static_path = ['_static']
      html_theme_options = {'light_logo': 'a.png',
       'logo': {'image_dark': '_static/a.png'}}
    docs/index.rst: |+
      Home
      ====

    docs/_static/a.png: p
    docs/_static/b.css: p
  change:
    delete:
      - docs/_static/a.png
  expect:
    - docs/conf.py:3 image-missing
    - docs/conf.py:4 image-missing

- name: style-sheets-deleted
  hook: doc-links
  files:
    docs/conf.py: |
      project = 'K'
      html_static_path = ['_static']
      html_css_files = ['a.css', ('p.css', {'media': 'print'})]
      def setup(app):
          app.add_css_file('c.css')
    docs/index.rst: |+
      Home
      ====

    docs/_static/a.css: a
    docs/_static/p.css: p
    docs/_static/c.css: c
    docs/_static/k.css: k
  change:
    delete:
      - docs/_static/a.css
      - docs/_static/p.css
      - docs/_static/c.css
  expect:
    - docs/conf.py:3 link-missing
    - docs/conf.py:3 link-missing
    - docs/conf.py:5 link-missing

- name: epilog-joined-from-lines-that-end-in-computed-text
  hook: image-paths
  files:
    docs/conf.py: |
      from kiln import logo
      rst_epilog = "\n".join([".. image:: /gone.png", f".. image:: /art/{logo}"])
    docs/index.rst: |
      Kiln
      ====
  expect:
    - docs/conf.py:2 image-missing
