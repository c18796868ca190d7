# Where the hooks once disagreed with MkDocs or Zensical.
# A comment says how a result is known; the rest are model-labelled.

# MkDocs 1.6.1 is silent, and every page links a style sheet that is not in the output. The hooks say 'the
# theme may supply it' of the built-in theme.
- name: mkdocs-asset-never-added-a
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: x
    docs/index.md: |
      # Tea
  change:
    write:
      mkdocs.yml: |
        site_name: x
        extra_css:
          - styles/tea.css
  expect:
    - mkdocs.yml:3 link-missing

# Real run, Zensical 0.1.6: it rewrites and checks <a href="x.md">; "page does not exist".
- name: zensical-raw-link-a
  hook: doc-links
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
    docs/index.md: |
      # Bees

      <a href="gone.md">Wax</a>
  expect:
    - docs/index.md:3 link-missing

# Real run, Zensical 0.1.6: pymdownx.smartsymbols is on by default; the id is wax-ltd.
- name: smartsymbols-slug-a
  hook: cross-refs
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
    docs/index.md: |
      # Bees

      [a](hive.md#wax-ltd)
    docs/hive.md: |
      # Hive

      ## Wax (c) Ltd
  expect: []

# Real run, Zensical 0.1.6: the tab has the id spring. pymdownx.blocks.tab nests three deep in TOML.
- name: zensical-three-part-extension-a
  hook: cross-refs
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.markdown_extensions.pymdownx.blocks.tab]
      alternate_style = true
      slugify = { object = "pymdownx.slugs.slugify", kwds = { case = "lower" } }
    docs/index.md: |
      # Bees

      [a](hive.md#spring)
    docs/hive.md: |
      # Hive

      /// tab | Spring
      text
      ///
  expect: []

# Real run, Zensical 0.1.6: zensical.extensions.macros is the macros plugin; the included heading gives the
# anchor.
- name: zensical-three-part-extension-b
  hook: cross-refs
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.markdown_extensions.zensical.extensions.macros]
    docs/index.md: |
      # Bees

      [a](hive.md#wax)
    docs/hive.md: |
      # Hive

      {% include "part.txt" %}
    docs/part.txt: |
      ## Wax
  expect: []

# Real run, Zensical 0.1.6: it follows chains; older/ leads to hive/.
- name: zensical-redirect-forms-a
  hook: site-urls
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.plugins.redirects.redirect_maps]
      "old.md" = "hive.md"
      "older.md" = "old.md"
    docs/index.md: |
      # Bees
    docs/hive.md: |
      # Hive

      ## Frames
  expect: []

# Real run, Zensical 0.1.6: an anchor may be redirected (redirect.json); this is no loop.
- name: zensical-redirect-forms-b
  hook: site-urls
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.plugins.redirects.redirect_maps]
      "hive.md#lid" = "hive.md#frames"
    docs/index.md: |
      # Bees
    docs/hive.md: |
      # Hive

      ## Frames
  expect: []

# Real run, Zensical 0.1.6: only "ignore" turns the rule off; "info" still warns.
- name: zensical-validation-a
  hook: doc-links
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.validation]
      not_found = "info"
    docs/index.md: |
      # Bees

      [a](gone.md)
  expect:
    - docs/index.md:3 link-missing

# Real run, Zensical 0.1.6: switches below validation.links count too; no warning.
- name: zensical-validation-b
  hook: doc-links
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.validation.links]
      invalid_links = false
    docs/index.md: |
      # Bees

      [a](gone.md)
  expect: []

# Real run, Zensical 0.1.6: its own name for relative_to_docs; it warns.
- name: zensical-validation-c
  hook: doc-links
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.validation]
      absolute_links_relative_to_docs = true
    docs/index.md: |
      # Bees

      [a](/gone.md)
  expect:
    - docs/index.md:3 link-missing

# Real run, Zensical 0.1.6: paths in a fragment are not rebased, so they start at the page; this one works.
- name: zensical-include-markdown-a
  hook: doc-links
  files:
    zensical.toml: |
      [project]
      site_name = "Bees"
      [project.plugins.include-markdown]
    docs/index.md: |
      # Bees
    docs/sub/p.md: |
      # P

      {% include-markdown "../parts/a.txt" %}
    docs/sub/b.md: |
      # Hive

      ## Frames
    docs/parts/a.txt: |
      [x](b.md)
  expect: []

# Real run, mkdocs-redirects 1.2.3: the target does not exist, and no redirect is written.
- name: redirect-target-spelling-a
  hook: site-urls
  files:
    t/main.html: |
      <article>{{ page.content }}</article>
    docs/index.md: |
      # Bees
    docs/hive.md: |
      # Hive

      ## Frames
    properdocs.yml: |
      site_name: Bees
      theme: {name: null, custom_dir: t}
      plugins:
        - redirects:
            redirect_maps:
              old.md: ./hive.md
  expect:
    - properdocs.yml:6 redirect-broken

# A plugin's option names the page that the plugin makes, in a folder that git has. Real run: MkDocs 1.6.1
# with mkdocs-coverage builds the page, with no warning about the nav.
- name: mkdocs-plugin-option-names-its-page-a
  hook: toctree-refs
  files:
    mkdocs.yml: |
      site_name: Loom
      plugins:
        - coverage:
            page_path: workshop/tested
      nav:
        - index.md
        - workshop/tools.md
        - workshop/tested.md
    docs/index.md: |
      # Loom
    docs/workshop/tools.md: |
      # Tools
  expect: []

# A dead mkdocs.yml claims the folder of a live Jekyll site. Real run: MkDocs 1.6.1 refuses a configuration
# with `pages`. That Jekyll owns the folder is by judgement.
- name: dead-mkdocs-configuration-over-a-jekyll-site-a
  hook: orphan-docs
  files:
    mkdocs.yml: |
      site_name: Apiary
      pages:
        - Home: index.md
    docs/_config.yml: |
      title: Apiary
      remote_theme: just-the-docs/just-the-docs
      plugins:
        - jekyll-remote-theme
    docs/Gemfile: |
      gem 'jekyll'
    docs/index.md: |
      ---
      nav_order: 1
      ---
      # Apiary
    docs/hives.md: |
      ---
      nav_order: 2
      ---
      # Hives
  expect: []

# MkDocs orphans that are no pages for readers. By judgement: an empty file has nothing that a reader could
# miss, and MkDocs only logs it at INFO.
- name: mkdocs-orphan-that-is-no-page-a
  hook: orphan-docs
  files:
    mkdocs.yml: |
      site_name: Oven
      nav:
        - index.md
        - bread/rye.md
    docs/index.md: |
      # Oven
    docs/bread/index.md: ''
    docs/bread/rye.md: |
      # Rye
  expect: []

# By judgement: a lower-case readme beside index.md is a note for contributors, as README.md is.
- name: mkdocs-orphan-that-is-no-page-b
  hook: orphan-docs
  files:
    mkdocs.yml: |
      site_name: Oven
      nav:
        - index.md
    docs/index.md: |
      # Oven
    docs/readme.md: |
      # Previewing these pages

      Run `mkdocs serve`.
  expect: []

- name: mkdocs-multimarkdown-meta-data-is-not-page-text
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: T
    docs/index.md: |
      Title: x
      Summary: [a](gone.md)

      # H
  expect: []

- name: mkdocs-an-image-may-not-leave-docs-dir-and-come-back
  hook: image-paths
  files:
    mkdocs.yml: |
      site_name: T
    docs/index.md: |
      [a](../docs/a.md)

      ![i](../docs/i.png)
    docs/a.md: |
      # P
    docs/i.png: ''
  expect:
    - docs/index.md:3 image-missing

- name: mkdocs-absolute-link-to-a-source-file
  hook: doc-links
  files:
    mkdocs.yml: |
      site_name: x
    docs/index.md: |
      # Loom

      See [the warp](/parts/warp.md).
    docs/parts/warp.md: |
      # Warp
  expect:
    - docs/index.md:3 link-missing
