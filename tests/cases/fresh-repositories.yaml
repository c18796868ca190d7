# Kinds of false alarm that real repositories and their commits showed, each with invented content.

# docutils allows one space before a target's colon.
- name: rst-target-with-a-space-before-its-colon
  hook: link-syntax
  files:
    docs/conf.py: "project = 'Kettle'\n"
    docs/index.rst: |
      Kettle
      ======

      See `spare parts`_, `the shop`_ and `the depot`_.

      .. _`spare parts` : https://example.org/a
      .. _the shop : https://example.org/b
  expect:
  - docs/index.rst:4 link-undefined

- name: rst-label-with-a-space-before-its-colon
  hook: cross-refs
  files:
    docs/conf.py: "project = 'Kettle'\n"
    docs/index.rst: |
      See :ref:`spare parts`.

      .. _`spare parts` :

      Parts
      =====
  expect: []
