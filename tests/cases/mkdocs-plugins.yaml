# Model-labelled, from the plugins' sources.

- name: rest-entry-leaves-a-folder-to-its-pages-file
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: K\nplugins: [awesome-pages]\nnav:\n  - index.md\n  - ...\n"
    docs/index.md: "# Home\n"
    docs/guide/use.md: "# Use\n"
    docs/guide/.pages: "nav:\n  - use.md\n  - gone.md\n"
  expect:
    - docs/guide/.pages:3 toctree-missing

- name: flat-rest-entry-reads-no-pages-file
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: K\nplugins: [awesome-pages]\nnav:\n  - index.md\n  - ... | flat\n"
    docs/index.md: "# Home\n"
    docs/guide/use.md: "# Use\n"
    docs/guide/.pages: "nav:\n  - use.md\n  - gone.md\n"
  expect: []

- name: wildcard-include-must-match
  hook: doc-links
  files:
    mkdocs.yml: "site_name: K\nplugins: [include-markdown]\n"
    docs/index.md: "# Home\n\n{% include \"./parts/*.txt\" %}\n\n{% include \"./parts/*.csv\" %}\n"
    docs/parts/a.txt: "Text.\n"
  expect:
    - docs/index.md:5 include-missing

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

- name: link-without-a-language-follows-moved-translations
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: K
      plugins:
        - i18n:
            languages:
              - {locale: en, name: English, default: true}
              - {locale: fr, name: French}
    docs/index.en.md: "# Home\n\n[Setup](setup.md)\n"
    docs/setup.en.md: "# Setup\n\nFill the kettle before you switch it on.\n"
  change:
    move:
      docs/setup.en.md: docs/guide/setup.en.md
  expect:
    - docs/index.en.md:3 link-missing
  fixed:
    docs/index.en.md: "# Home\n\n[Setup](guide/setup.md)\n"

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

- name: rest-entry-reads-no-pages-file-of-a-folder-that-it-does-not-take
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: K\nplugins: [awesome-pages]\nnav:\n  - ...\n  - guide/use.md\n"
    docs/index.md: "# Home\n"
    docs/guide/use.md: "# Use\n"
    docs/guide/.pages: "nav:\n  - use.md\n  - gone.md\n"
  expect: []

- name: rest-entry-lists-what-its-pattern-and-the-pages-files-leave
  hook: orphan-docs
  files:
    mkdocs.yml: "site_name: K\nplugins: [awesome-pages]\nnav:\n  - index.md\n  - ... | guide/**\n"
    docs/index.md: "# Home\n"
    docs/guide/use.md: "# Use\n"
    docs/guide/more.md: "# More\n"
    docs/guide/.pages: "nav:\n  - use.md\n"
    docs/notes/old.md: "# Old\n"
  expect:
    - docs/guide/more.md:1 orphan
    - docs/notes/old.md:1 orphan

- name: wildcard-include-in-a-folder-with-brackets
  hook: doc-links
  files:
    mkdocs.yml: "site_name: K\nplugins: [include-markdown]\n"
    docs/index.md: "# Home\n"
    docs/[v1]/use.md: "# Use\n\n{% include \"./*.txt\" %}\n"
    docs/[v1]/a.txt: "Text.\n"
  expect: []

- name: renamed-include-directive
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: K
      plugins:
        - include-markdown:
            directives: {include-markdown: embed}
    docs/index.md: |
      # Home

      {% embed "./gone.md" %}

      {% include-markdown "./sample.md" %}

      {% include "./gone.txt" %}
  expect:
    - docs/index.md:3 include-missing
    - docs/index.md:7 include-missing

- name: entry-follows-moved-translations-in-their-folders
  hook: toctree-refs
  files:
    mkdocs.yml: |
      site_name: K
      plugins:
        - i18n:
            docs_structure: folder
            languages:
              - {locale: en, name: English, default: true}
              - {locale: fr, name: French}
      nav:
        - index.md
        - setup.md
    docs/en/index.md: "# Home\n"
    docs/en/setup.md: "# Setup\n\nFill the kettle before you switch it on.\n"
    docs/fr/setup.md: "# Installation\n\nRemplissez la bouilloire.\n"
  change:
    move:
      docs/en/setup.md: docs/en/guide/setup.md
      docs/fr/setup.md: docs/fr/guide/setup.md
  expect:
    - mkdocs.yml:10 toctree-missing
  fixed:
    mkdocs.yml: |
      site_name: K
      plugins:
        - i18n:
            docs_structure: folder
            languages:
              - {locale: en, name: English, default: true}
              - {locale: fr, name: French}
      nav:
        - index.md
        - guide/setup.md

- name: link-to-an-untranslated-page-follows-its-move
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: K
      plugins:
        - i18n:
            docs_structure: folder
            languages:
              - {locale: en, name: English, default: true}
              - {locale: fr, name: French}
    docs/en/index.md: "# Home\n"
    docs/en/setup.md: "# Setup\n\nFill the kettle before you switch it on.\n"
    docs/fr/index.md: "# Accueil\n\n[Installation](setup.md)\n"
  change:
    move:
      docs/en/setup.md: docs/en/guide/setup.md
  expect:
    - docs/fr/index.md:3 link-missing
  fixed:
    docs/fr/index.md: "# Accueil\n\n[Installation](guide/setup.md)\n"

- name: macros-run-only-in-forced-paths
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: K
      plugins:
        - macros:
            render_by_default: false
            force_render_paths: made/
    docs/index.md: "# Home\n\n```jinja\n{% include \"sample.md\" %}\n```\n"
    docs/made/use.md: "# Use\n\n{% include \"gone.md\" %}\n"
  expect:
    - docs/made/use.md:3 include-missing

- name: pages-file-of-a-hidden-folder-is-not-applied
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: K\nplugins: [awesome-pages]\n"
    docs/index.md: "# Home\n"
    docs/drafts/use.md: "# Use\n"
    docs/drafts/.pages: "hide: true\nnav:\n  - use.md\n  - gone.md\n"
  expect: []

- name: each-globstar-may-stand-for-no-folder
  hook: doc-links
  files:
    mkdocs.yml: "site_name: K\nplugins: [include-markdown]\n"
    docs/index.md: "# Home\n\n{% include \"./**/parts/**/*.txt\" %}\n"
    docs/guide/parts/a.txt: "Text.\n"
  expect: []

- name: post-address-drops-the-whole-suffix
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: K
      theme: material
      validation: {unrecognized_links: warn}
      plugins:
        - blog: {post_url_format: "{file}"}
    docs/index.md: "# Home\n\n[Tea](blog/tea/)\n\n[Gone](blog/gone/)\n"
    docs/blog/posts/tea.markdown: "---\ndate: 2024-01-02\n---\n# Tea\n"
  expect:
    - docs/index.md:5 link-missing
