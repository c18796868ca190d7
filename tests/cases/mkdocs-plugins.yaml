# Model-labelled, from the plugins' sources.

- name: related-links-of-a-post-follow-a-move
  hook: doc-links
  files:
    mkdocs.yml: "site_name: K\ntheme: {name: material}\nplugins: [blog]\n"
    docs/index.md: "# Home\n"
    docs/setup.md: "# Setup\n\nFill the kettle before you switch it on.\n"
    docs/blog/index.md: "# Blog\n"
    docs/blog/posts/a.md: "---\ndate: 2024-01-02\nlinks:\n  - setup.md\n---\n# A\n"
  change:
    move:
      docs/setup.md: docs/guide/setup.md
  expect:
    - docs/blog/posts/a.md:4 link-missing
  fixed:
    docs/blog/posts/a.md: "---\ndate: 2024-01-02\nlinks:\n  - guide/setup.md\n---\n# A\n"

- name: ignored-notebook-is-no-page
  hook: orphan-docs
  files:
    mkdocs.yml: "site_name: K\nplugins:\n  - mkdocs-jupyter:\n      ignore: [raw/*.ipynb]\nnav: [index.md]\n"
    docs/index.md: "# Home\n"
    docs/raw/a.ipynb: '{"cells": [], "nbformat": 4}'
    docs/b.ipynb: '{"cells": [], "nbformat": 4}'
  expect:
    - docs/b.ipynb:1 orphan

- name: computed-nav-file-leaves-no-orphan
  hook: orphan-docs
  files:
    mkdocs.yml: "site_name: K\nplugins:\n  - literate-nav:\n      nav_file: !ENV NAV\n"
    docs/index.md: "# Home\n"
    docs/SUMMARY.md: "* [Home](index.md)\n"
    docs/other.md: "# Other\n"
  expect: []

- name: starter-in-an-excluded-folder-is-no-site
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: K\nexclude_docs: starter/\n"
    docs/index.md: "# Home\n"
    docs/starter/mkdocs.yml: "site_name: Yours\nnav: [index.md, yours.md]\n"
    docs/starter/docs/index.md: "# Yours\n"
  expect: []

- name: rule-of-the-host-keeps-an-address-alive
  hook: site-urls
  files:
    mkdocs.yml: "site_name: K\nsite_url: https://kiln.example.org/\n"
    README.md: "https://kiln.example.org/setup/\nhttps://kiln.example.org/care/\n"
    docs/index.md: "# Home\n"
    docs/setup.md: "# Setup\n"
    docs/care.md: "# Care\n"
  change:
    delete: [docs/setup.md, docs/care.md]
    write:
      docs/_redirects: "/setup/ /\n"
  expect:
    - README.md:2 url-missing

- name: entry-with-a-stray-byte-is-not-rewritten
  hook: toctree-refs
  files:
    mkdocs.yml: !!binary c2l0ZV9uYW1lOiBLCm5hdjogW2luZGV4Lm1kLCBDYWbpLm1kXQo=
    docs/index.md: "# Home\n"
    "docs/caf\uFFFD.md": "# Cafe\n"
  expect:
    - mkdocs.yml:2 toctree-missing
  fixed: {}
