# Where the hooks once disagreed with Sphinx or an extension.
# A comment says how a result is known; the rest are model-labelled.

# Sphinx run: the html_extra_path entry does not exist.
- name: conf-names-deleted-file-a
  hook: doc-links
  files:
    docs/conf.py: |
      project = 'kiln'
      html_extra_path = ['robots.txt']
    docs/index.rst: |
      Home
      ====
    docs/robots.txt: |
      User-agent: *
  change:
    delete:
      - docs/robots.txt
  expect:
    - docs/conf.py:2 link-missing

# Sphinx 9.0.4: 'A title or caption not found'; the text is no link. The rule's name is a choice.
- name: ref-to-a-label-without-a-title-a
  hook: cross-refs
  files:
    docs/conf.py: |
      project = 'x'
    docs/index.rst: |
      Tea
      ===

      See :ref:`pot-plan`.

      .. _pot-plan:
      .. figure:: plan.png
    docs/plan.png: |
      png
  expect:
    - docs/index.rst:4 label-missing

# Sphinx 9.0.4: 'duplicate term description'.
- name: glossary-term-a
  hook: cross-refs
  files:
    docs/conf.py: |
      project = 'x'
    docs/index.rst: |
      Tea
      ===

      .. glossary::

         oolong
            Half oxidised.

      .. glossary::

         oolong
            Rolled.
  expect:
    - docs/index.rst:11 label-duplicate

# Real run, rediraffe 0.3.0: the build fails.
- name: redirect-over-a-live-page-d
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ["sphinxext.rediraffe"]
      rediraffe_redirects = {"hive.rst": "index.rst"}
    docs/index.rst: |
      Bees
      ====

      .. toctree::

         hive
    docs/hive.rst: |
      Hive
      ====
  expect:
    - docs/conf.py:2 redirect-broken

# Real run, rediraffe 0.3.0: a comment after a pair stops the build.
- name: rediraffe-file-a
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ["sphinxext.rediraffe"]
      rediraffe_redirects = "moved.txt"
    docs/index.rst: |
      Bees
      ====

      .. toctree::

         hive
    docs/hive.rst: |
      Hive
      ====
    docs/moved.txt: |
      old.rst hive.rst # moved
  expect:
    - docs/moved.txt:1 redirect-broken

# Real run, rediraffe 0.3.0: a name redirected twice stops the build.
- name: rediraffe-file-b
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ["sphinxext.rediraffe"]
      rediraffe_redirects = "moved.txt"
    docs/index.rst: |
      Bees
      ====

      .. toctree::

         hive
    docs/hive.rst: |
      Hive
      ====
    docs/moved.txt: |
      old.rst hive.rst
      old.rst index.rst
  expect:
    - docs/moved.txt:2 redirect-broken

# Real run, rediraffe 0.3.0: a missing file fails the build.
- name: rediraffe-file-c
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ["sphinxext.rediraffe"]
      rediraffe_redirects = "moved.txt"
    docs/index.rst: |
      Bees
      ====

      .. toctree::

         hive
    docs/hive.rst: |
      Hive
      ====
  expect:
    - docs/conf.py:2 redirect-broken

# Real run, rediraffe 0.3.0: the redirect is written.
- name: rediraffe-to-genindex
  hook: site-urls
  files:
    docs/conf.py: |
      extensions = ["sphinxext.rediraffe"]
      rediraffe_redirects = {"old.rst": "genindex"}
    docs/index.rst: |
      Bees
      ====

      .. toctree::

         hive
    docs/hive.rst: |
      Hive
      ====
  expect: []

# MyST drops a trailing slash before it looks for a document. Real run: Sphinx 9.0.4 with myst-parser 5.2.1,
# no warning; the link leads to guides/brew.html.
- name: myst-document-name-with-a-trailing-slash-a
  hook: doc-links
  files:
    docs/conf.py: |
      extensions = ['myst_parser']
    docs/index.md: |
      # Tea

      [Brew a pot](guides/brew/)

      ```{toctree}
      guides/brew
      ```
    docs/guides/brew.md: |
      # Brew
  expect: []

# The build copies the sources to a staging folder, and other repositories' folders beside them. By judgement
# from the recipe; on the real repository every such target was found in the sibling repositories.
- name: sphinx-staging-folder-gets-other-repositories-a
  hook: toctree-refs
  files:
    Makefile: "site:\n\tmkdir _stage\n\tcp -a docs/* _stage\n\tcp -a ../pumps/docs _stage/pumps\n\tsphinx-build _stage _build\n"
    .gitignore: |
      _stage
      _build
    docs/conf.py: |
      project = 'Garden'
    docs/index.rst: |
      Garden
      ======

      .. toctree::

         pumps/index
         ponds/index
  expect:
    - docs/index.rst:7 toctree-missing

- name: sphinx-builds-a-filled-copy-of-the-source-folder
  hook: toctree-refs
  files:
    docs/build.sh: |
      #!/bin/sh
      cp -r source stage
      cp -r ../releases/2.1 stage/2.1
      sphinx-build stage out
    docs/source/conf.py: |
      project = 'x'
    docs/source/index.rst: |
      Home
      ====

      .. toctree::

         2.1/index
  expect: []

- name: sphinx-a-page-that-lists-itself-is-toc-not-readable
  hook: toctree-refs
  files:
    docs/conf.py: |
      project='t'
      suppress_warnings=['toc.not_readable']
    docs/index.rst: |
      T
      =

      .. toctree::

         index
  expect: []

# By judgement: conf.py writes the included file. It was quiet at d69ddb9.
- name: conf-writes-the-included-file
  hook: doc-links
  files:
    README.rst: |
      Loom
      ====
    docs/conf.py: |
      from pathlib import Path
      HERE = Path(__file__).parent

      def copy(app):
          with open(HERE / "readme.rst", "w") as out:
              out.write((HERE.parent / "README.rst").read_text())

      def setup(app):
          app.connect("builder-inited", copy)
    docs/index.rst: |
      .. include:: readme.rst
  expect: []

# Sphinx warns of a label on two titled sections. Settings that come from a package are no reason to hide it.
- name: duplicate-label-under-computed-settings
  hook: cross-refs
  files:
    docs/conf.py: |
      from house_style import settings
      globals().update(settings('loom'))
    docs/index.rst: |
      .. _winding:

      Warp
      ====

      .. toctree::

         weft
    docs/weft.rst: |
      Weft
      ====
  change:
    write:
      docs/weft.rst: |
        .. _winding:

        Weft
        ====
  expect:
    - docs/weft.rst:1 label-duplicate

- name: theme-template-names-a-deleted-page
  hook: doc-links
  files:
    docs/conf.py: |
      templates_path = ['_templates']
    docs/_templates/menu.html: |
      <a href="{{ pathto('warp') }}">Warp</a>
    docs/index.rst: |
      Loom
      ====
    docs/warp.rst: |
      :orphan:

      Warp
      ====
  change:
    delete: [docs/warp.rst]
  expect:
    - docs/_templates/menu.html:1 link-missing

# By judgement: under a condition that only a build knows, the folder is excluded. It was quiet at d69ddb9.
- name: folder-excluded-under-a-condition
  hook: orphan-docs
  files:
    docs/conf.py: |
      import os
      extensions = ['multiproject']
      multiproject_projects = {'weavers': {'use_config_file': False}, 'makers': {'use_config_file': False}}
      exclude_patterns = ['_build']
      if os.environ.get('PROJECT') == 'makers':
          exclude_patterns.append('plans')
    docs/weavers/index.rst: |
      Weavers
      =======
    docs/makers/index.rst: |
      Makers
      ======

      .. toctree::

         plans
    docs/makers/plans.rst: |
      Plans
      =====
    docs/makers/plans/index.rst: |
      Old plans
      =========

      .. toctree::
         :glob:

         *
    docs/makers/plans/reed.rst: |
      Reed
      ====
  expect: []
