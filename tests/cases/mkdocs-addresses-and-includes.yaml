# Model-labelled. Several are layouts of real projects, in which an earlier rule raised a false alarm.

- name: two-pages-at-one-address
  hook: site-urls
  files:
    mkdocs.yml: "site_name: x\n"
    docs/index.md: "# Home\n"
    docs/tea.md: "# Tea\n"
    docs/tea/index.md: "# More tea\n"
  expect: ["docs/tea/index.md:1 address-duplicate"]

- name: two-pages-at-one-address-of-which-one-shows-the-other
  hook: site-urls
  files:
    mkdocs.yml: "site_name: x\nmarkdown_extensions: [pymdownx.snippets]\n"
    docs/index.md: "# Home\n"
    docs/tea.md: "# Tea\n"
    docs/tea/index.md: "--8<-- \"docs/tea.md\"\n"
  expect: []

- name: empty-page-that-a-redirect-replaces
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: x
      nav: [index.md, jobs.md]
      plugins:
        - redirects:
            redirect_maps:
              jobs.md: https://jobs.example/
    docs/index.md: "# Home\n"
    docs/jobs.md: ""
  expect: []

- name: page-moved-back-loses-its-redirect
  hook: site-urls
  files:
    mkdocs.yml: |
      site_name: x
      plugins:
        - redirects:
            redirect_maps:
              start.md: index.md
              tea.md: brew.md
    docs/index.md: "# Home\n"
    docs/brew.md: "# Tea\n"
  change:
    move: {docs/brew.md: docs/tea.md}
  expect: ["docs/tea.md:1 redirect-missing", "mkdocs.yml:6 redirect-broken"]
  fixed:
    mkdocs.yml: |
      site_name: x
      plugins:
        - redirects:
            redirect_maps:
              start.md: index.md
              brew.md: tea.md

- name: generated-page-has-slots-for-snippets
  hook: doc-links
  files:
    mkdocs.yml: "site_name: x\nmarkdown_extensions: [pymdownx.snippets]\n"
    docs/index.md: "--8<-- \"gone.md\"\n"
    docs/cli.md: |
      ---
      title: Commands
      ---
      <!-- This file is generated. -->

      --8<-- "gone.md"
      --8<-- "more.txt:example"
    more.txt: "Text.\n"
  expect: ["docs/index.md:1 include-missing"]

- name: translation-laid-over-the-site
  hook: doc-links
  files:
    docs/en/mkdocs.yml: "site_name: x\n"
    docs/en/docs/index.md: "[Tea](tea.md)\n"
    docs/en/docs/tea.md: "# Tea\n"
    docs/de/docs/index.md: "[Tee](tea.md)\n"
    docs/de/docs/own.md: "[Weg](gone.md)\n"
    docs/fr/mkdocs.yml: "INHERIT: ../en/mkdocs.yml\n"
    docs/fr/docs/index.md: "[Thé](tea.md)\n\n[Parti](gone.md)\n"
  expect: ["docs/de/docs/own.md:1 link-missing", "docs/fr/docs/index.md:3 link-missing"]

- name: the-edition-with-an-address-is-the-site
  hook: doc-links
  files:
    mkdocs-common.yml: "site_name: x\n"
    mkdocs-offline.yml: "INHERIT: mkdocs-common.yml\nexclude_docs: news.md\n"
    mkdocs-online.yml: "INHERIT: mkdocs-common.yml\nsite_url: https://x.example/\n"
    docs/index.md: "[News](news.md)\n"
    docs/news.md: "[Gone](gone.md)\n"
  expect: ["docs/news.md:1 link-missing"]

- name: text-that-a-template-may-drop
  hook: doc-links
  files:
    mkdocs.yml: "site_name: x\nplugins: [macros]\n"
    docs/index.md: |
      {% if extra %}
      [a](gone.md)
      {% include "gone.txt" %}
      {% endif %}

      [b](gone.md)
  expect: ["docs/index.md:6 link-missing"]

- name: line-ranges-of-every-form-follow-their-lines
  hook: code-refs
  files:
    mkdocs.yml: |
      site_name: x
      plugins: [codeinclude]
      markdown_extensions: [pymdownx.snippets, mdx_include, markdown_include.include]
    docs/index.md: |
      --8<-- "fire.py:1:2,3:4"
      --8<-- "fire.py:3"
      --8<-- "fire.py:-2:-1"
      {!> fire.py [ln:2-3.4,4] !}
      {!fire.py!lines=1 3-4}

      <!--codeinclude-->
      [Fire](../fire.py) lines:2-3
      <!--/codeinclude-->
    fire.py: "wedge()\nthrow()\nheat()\ncool()\n"
  change:
    write: {fire.py: "dig()\nwedge()\nthrow()\nheat()\ncool()\n"}
  expect:
    - docs/index.md:1 lines-shifted
    - docs/index.md:1 lines-shifted
    - docs/index.md:2 lines-shifted
    - docs/index.md:4 lines-shifted
    - docs/index.md:4 lines-shifted
    - docs/index.md:5 lines-shifted
    - docs/index.md:5 lines-shifted
    - docs/index.md:8 lines-shifted
  fixed:
    docs/index.md: |
      --8<-- "fire.py:2:3,4:5"
      --8<-- "fire.py:4"
      --8<-- "fire.py:-2:-1"
      {!> fire.py [ln:3-4.4,5] !}
      {!fire.py!lines=2 4-5}

      <!--codeinclude-->
      [Fire](../fire.py) lines:3-4
      <!--/codeinclude-->

- name: docs-dir-that-only-the-build-knows-is-not-lost
  hook: toctree-refs
  files:
    mkdocs.yml: "site_name: x\ndocs_dir: manual\n"
    manual/index.md: "# Home\n"
  change:
    write: {mkdocs.yml: "site_name: x\ndocs_dir: !ENV SOURCES\n"}
  expect: []

- name: translation-links-to-a-page-that-is-generated-in-the-default-language
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: x
      plugins:
        - i18n:
            docs_structure: folder
            languages: [{locale: en, default: true}, {locale: fr}]
    docs/.gitignore: "/en/api.md\n"
    docs/en/index.md: "# Home\n"
    docs/fr/index.md: "[API](api.md)\n\n[Parti](gone.md)\n"
  expect: ["docs/fr/index.md:3 link-missing"]
