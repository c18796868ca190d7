# Each generator's conventions, and the repairs that keep them. Model-labelled.

- name: vitepress-move-keeps-each-form
  hook: docs-hooks
  files:
    docs/.vitepress/config.ts: |
      export default { themeConfig: { sidebar: [
        { text: 'Steep', link: '/guide/steep' },
        // { text: 'Old', link: '/guide/steep' },
      ] } }
    docs/guide/boil.md: |
      ---
      next: {link: /guide/steep}
      ---
      [a](steep.md#time) [b](./steep) [c](/guide/steep.html)

      <!--@include: ./steep.md-->
    docs/guide/steep.md: "# Steep\n"
  change:
    move: {docs/guide/steep.md: docs/infuse/index.md}
  expect:
    - docs/.vitepress/config.ts:2 toctree-missing
    - docs/guide/boil.md:2 link-missing
    - docs/guide/boil.md:4 link-missing
    - docs/guide/boil.md:4 link-missing
    - docs/guide/boil.md:4 link-missing
    - docs/guide/boil.md:6 include-missing
  fixed:
    docs/.vitepress/config.ts: |
      export default { themeConfig: { sidebar: [
        { text: 'Steep', link: '/infuse/' },
        // { text: 'Old', link: '/guide/steep' },
      ] } }
    docs/guide/boil.md: |
      ---
      next: {link: /infuse/}
      ---
      [a](../infuse/index.md#time) [b](../infuse/) [c](/infuse/index.html)

      <!--@include: ../infuse/index.md-->

- name: vitepress-index-becomes-a-plain-page
  hook: doc-links
  files:
    .vitepress/config.js: ""
    src/a.md: "[Guide](/guide/)\n"
    src/guide/index.md: "# Guide\n"
  change:
    move: {src/guide/index.md: src/guide/start.md}
  expect: [src/a.md:1 link-missing]
  fixed: {src/a.md: "[Guide](/guide/start)\n"}

- name: starlight-base-path-components-and-public-images
  hook: docs-hooks
  files:
    astro.config.mjs: "export default { base: '/tea/' }\n"
    src/content/docs/guide/boil.mdx: |
      import Pot from '../../../assets/pot.png'

      <Steps>
          1. Then [steep](../steep/).
      </Steps>
      <LinkCard
        href="/tea/guide/steep/" />
      {/* [Old](../steep/) */}
      <Aside>
          ```md
          [Shown](../steep/)
          ```
      </Aside>

      ![A cup](/tea/cup.png)
    src/content/docs/guide/steep.md: "Steep.\n"
    src/assets/pot.png: pot
    public/cup.png: cup
  change:
    move:
      src/content/docs/guide/steep.md: src/content/docs/Infuse.md
      src/assets/pot.png: src/assets/clay/pot.png
      public/cup.png: public/art/cup.png
  expect:
    - src/content/docs/guide/boil.mdx:1 image-missing
    - src/content/docs/guide/boil.mdx:4 link-missing
    - src/content/docs/guide/boil.mdx:7 link-missing
    - src/content/docs/guide/boil.mdx:15 image-missing
  fixed:
    src/content/docs/guide/boil.mdx: |
      import Pot from '../../../assets/clay/pot.png'

      <Steps>
          1. Then [steep](../../infuse/).
      </Steps>
      <LinkCard
        href="/tea/infuse/" />
      {/* [Old](../steep/) */}
      <Aside>
          ```md
          [Shown](../steep/)
          ```
      </Aside>

      ![A cup](/tea/art/cup.png)

- name: starlight-shows-the-original-for-a-lost-translation
  hook: doc-links
  files:
    astro.config.mjs: ""
    src/content/docs/steep.md: "Steep.\n"
    src/content/docs/fr/steep.md: "Infuser.\n"
    src/content/docs/fr/boil.md: "[Infuser](/fr/steep/)\n"
  change:
    delete: [src/content/docs/fr/steep.md]
  expect: []

# Fumadocs' page tree passes over an entry that names nothing.
- name: fumadocs-translation-is-no-original-and-a-stale-entry-is-harmless
  hook: docs-hooks
  files:
    source.config.ts: ""
    content/docs/(basics)/meta.json: '{"title": "steep", "pages": ["---Tea---", "steep"]}'
    content/docs/(basics)/steep.mdx: "Steep.\n"
    content/docs/(basics)/steep.fr.mdx: "Infuser.\n"
    content/docs/boil.mdx: "[Steep](/docs/steep)\n"
    content/docs/boil.fr.mdx: "[Infuser](/docs/steep)\n"
  change:
    delete: [content/docs/(basics)/steep.mdx]
  expect: [content/docs/boil.mdx:1 link-missing]

- name: mintlify-redirect-excuses-the-link-but-the-new-entry-does-not
  hook: doc-links
  files:
    docs.json: '{"navigation": {"pages": ["boil", "tea/steep", "tea/pour"]}}'
    boil.mdx: "[Steep](/tea/steep)\n[Pour](/tea/pour)\n"
    tea/steep.mdx: "Steep.\n"
    tea/pour.mdx: "Pour.\n"
  change:
    delete: [tea/steep.mdx, tea/pour.mdx]
    write:
      docs.json: |
        {"navigation": {"pages": ["boil"]},
         "redirects": [{"source": "/tea/steep", "destination": "/boil"}]}
  expect: [boil.mdx:2 link-missing]

- name: old-wildcard-rule-excuses-nothing
  hook: doc-links
  files:
    next.config.js: "rewrites = [{source: '/docs/:path*.txt', destination: '/text/:path*'}]\n"
    content/docs/boil.mdx: "[Steep](/docs/steep)\n"
    content/docs/steep.mdx: "Steep.\n"
  change:
    delete: [content/docs/steep.mdx]
  expect: [content/docs/boil.mdx:1 link-missing]

- name: moved-page-keeps-its-address
  hook: doc-links
  files:
    astro.config.mjs: ""
    src/content/docs/boil.md: "[Steep](/tea/steep/)\n"
    src/content/docs/tea/steep.md: "Steep.\n"
  change:
    delete: [src/content/docs/tea/steep.md]
    write: {src/content/docs/infuse.md: "---\nslug: tea/steep\n---\nSteep.\n"}
  expect: []

- name: antora-modules-and-families
  hook: docs-hooks
  files:
    docs/antora.yml: "name: tea\n"
    docs/modules/ROOT/nav.adoc: "* xref:ware:pots.adoc[]\n// * xref:ware:pots.adoc[]\n"
    docs/modules/ware/pages/cups.adoc: |
      xref:pots.adoc#lid[Pots]

      ----
      xref:pots.adoc[Shown]
      include::example$brew.py[]
      ----

      image::pot.png[]
    docs/modules/ware/pages/pots.adoc: "= Pots\n"
    docs/modules/ware/examples/brew.py: "brew()\n"
    docs/modules/ware/images/pot.png: pot
  change:
    move:
      docs/modules/ware/pages/pots.adoc: docs/modules/ware/pages/clay/pots.adoc
      docs/modules/ware/examples/brew.py: docs/modules/ware/examples/py/brew.py
      docs/modules/ware/images/pot.png: docs/modules/ware/images/clay/pot.png
  expect:
    - docs/modules/ROOT/nav.adoc:1 link-missing
    - docs/modules/ware/pages/cups.adoc:1 link-missing
    - docs/modules/ware/pages/cups.adoc:5 include-missing
    - docs/modules/ware/pages/cups.adoc:8 image-missing
  fixed:
    docs/modules/ROOT/nav.adoc: "* xref:ware:clay/pots.adoc[]\n// * xref:ware:pots.adoc[]\n"
    docs/modules/ware/pages/cups.adoc: |
      xref:clay/pots.adoc#lid[Pots]

      ----
      xref:pots.adoc[Shown]
      include::example$py/brew.py[]
      ----

      image::clay/pot.png[]

- name: maven-merges-its-folders
  hook: docs-hooks
  files:
    src/site/site.xml: |
      <site><item name="Steep" href="steep.html"/></site>
    src/site/apt/boil.apt.vm: "  {{{./steep.html}Steep}}\n"
    src/site/markdown/index.md: "![A pot](images/pot.png)\n"
    src/site/markdown/steep.md.vm: "# Steep\n"
    src/site/resources/images/pot.png: pot
  change:
    move:
      src/site/markdown/steep.md.vm: src/site/markdown/tea/steep.md.vm
      src/site/resources/images/pot.png: src/site/resources/art/pot.png
  expect:
    - src/site/apt/boil.apt.vm:1 link-missing
    - src/site/markdown/index.md:1 image-missing
    - src/site/site.xml:1 toctree-missing
  fixed:
    src/site/site.xml: |
      <site><item name="Steep" href="tea/steep.html"/></site>
    src/site/apt/boil.apt.vm: "  {{{./tea/steep.html}Steep}}\n"
    src/site/markdown/index.md: "![A pot](art/pot.png)\n"

- name: docsify-link-still-starts-at-the-root
  hook: doc-links
  files:
    docs/_sidebar.md: ""
    docs/guide/README.md: "[Steep](guide/steep) and [prices](prices)\n"
    docs/guide/steep.md: "# Steep\n"
  change:
    move: {docs/guide/steep.md: docs/guide/infuse.md}
  expect: [docs/guide/README.md:1 link-missing]
  fixed: {docs/guide/README.md: "[Steep](guide/infuse) and [prices](prices)\n"}

- name: docfx-contents-and-project-root
  hook: docs-hooks
  files:
    docs/docfx.json: "{}"
    docs/guide/toc.yml: "- name: steep\n  href: steep.md\n"
    docs/guide/boil.md: "[Steep](~/guide/steep.md)\n"
    docs/guide/steep.md: "# Steep\n"
  change:
    move: {docs/guide/steep.md: docs/steep.md}
  expect: [docs/guide/boil.md:1 link-missing, docs/guide/toc.yml:2 toctree-missing]
  fixed:
    docs/guide/toc.yml: "- name: steep\n  href: ../steep.md\n"
    docs/guide/boil.md: "[Steep](~/steep.md)\n"

- name: quarto-code-cell-and-front-matter
  hook: image-paths
  files:
    _quarto.yml: ""
    index.qmd: |
      ---
      image: pot.png
      ---
      ```{r}
      knitr::include_graphics("pot.png")
      # knitr::include_graphics("pot.png")
      ```

      ```r
      knitr::include_graphics("pot.png")
      ```
    pot.png: pot
  change:
    delete: [pot.png]
  expect: [index.qmd:2 image-missing, index.qmd:5 image-missing]

- name: site-that-only-the-settings-describe
  hook: doc-links
  files:
    .docs-hooks.toml: "[[sites]]\ntype = 'other'\nsource = 'manual'\n"
    manual/a.md: "[B](/b) and [shop](shop.md)\n"
    manual/b.md: "# B\n"
  change:
    delete: [manual/b.md]
  expect: [manual/a.md:1 link-missing]

- name: common-names-are-no-markers
  hook: doc-links
  files:
    docs.json: '{"classes": []}'
    site.xml: '<site><feature id="a"/></site>'
    NOTES.md: "[Gone](gone.md)\n"
  expect: [NOTES.md:1 link-missing]

# GitHub's pages.
- name: paths-on-a-machine-and-their-look-alikes
  hook: docs-hooks
  files:
    NOTES.md: |
      ![a](C:\Users\ann\pot.png)
      [b](file:///Users/ann/list.md)
      [c](file:///tmp/build/index.html) [d](/home/guide/)
    for-a-site.md: "---\ntitle: A\n---\n[a](~/guide/a.md) ![b](/home/art/b.png)\n"
  expect: [NOTES.md:1 image-missing, NOTES.md:2 link-missing]

- name: paths-on-a-machine-in-sites
  hook: docs-hooks
  files:
    hugo/hugo.toml: "theme = 'absent'\n"
    hugo/content/a.md: &local |
      ![a](C:\Users\ann\pot.png)
      [b](file:///home/ann/list.pdf)
      ![c](/Users/ann/Desktop/pot.png)
      [d](/home/ann/tea/list.pdf)
      [e](file:///home/you/tea/build/index.html) `![f](/home/ann/pot.png)`
    book/book.toml: ""
    book/src/SUMMARY.md: "- [A](a.md)\n"
    book/src/a.md: *local
    mkdocs/mkdocs.yml: "site_name: Tea\n"
    mkdocs/docs/index.md: *local
    site/docusaurus.config.js: "export default {presets: [['classic', {docs: {}}]]}\n"
    site/docs/a.md: *local
    sphinx/conf.py: ""
    sphinx/index.rst: "Tea\n===\n\n`List <file:///home/ann/list.pdf>`_\n"
  expect:
    - book/src/a.md:1 image-missing
    - book/src/a.md:2 link-missing
    - book/src/a.md:3 image-missing
    - book/src/a.md:4 link-missing
    - hugo/content/a.md:1 image-missing
    - hugo/content/a.md:2 link-missing
    - hugo/content/a.md:3 image-missing
    - hugo/content/a.md:4 link-missing
    - mkdocs/docs/index.md:1 image-missing
    - mkdocs/docs/index.md:2 link-missing
    - mkdocs/docs/index.md:3 image-missing
    - mkdocs/docs/index.md:4 link-missing
    - site/docs/a.md:1 image-missing
    - site/docs/a.md:2 link-missing
    - site/docs/a.md:3 image-missing
    - site/docs/a.md:4 link-missing
    - sphinx/index.rst:4 link-missing

- name: home-is-a-section-of-the-site
  hook: docs-hooks
  files:
    hugo.toml: "theme = 'absent'\n"
    content/home/a.md: "![a](/home/art/pot.png) [b](/home/api/list.pdf)\n"
  expect: []

- name: home-is-the-address-of-the-site
  hook: docs-hooks
  files:
    hugo.toml: "baseURL = 'https://example.org/home/'\n"
    content/a.md: "[b](/home/api/list.pdf)\n"
  expect: []

- name: issue-template-with-blanks-and-routes
  hook: doc-links
  files:
    .github/ISSUE_TEMPLATE/bug.md: |
      [Rules](../blob/main/RULES.md), [your log](log.txt) and [issues](../issues)
      [Rules](../../RULES.md)
    RULES.md: "# Rules\n"
  expect: [.github/ISSUE_TEMPLATE/bug.md:2 link-missing]

# From a real commit: the link starts at the root, wherever its page is.
- name: page-moves-to-another-language
  hook: doc-links
  files:
    next.config.js: ""
    pages/en/boil.mdx: "Boil the water, and then [steep](/steep).\n"
    pages/en/steep.mdx: "Steep.\n"
    pages/es/steep.mdx: "Infusionar.\n"
  change:
    move: {pages/en/boil.mdx: pages/es/boil.mdx}
  expect: []

- name: route-moves-into-a-group-or-a-folder-for-the-language
  hook: doc-links
  files:
    next.config.js: ""
    content/boil.mdx: "[Shop](/shop) and [prices](/prices)\n"
    app/shop/page.tsx: shop
    app/prices/page.tsx: prices
  change:
    move:
      app/shop/page.tsx: app/[lang]/(home)/shop/page.tsx
      app/prices/page.tsx: app/costs/page.tsx
  expect: [content/boil.mdx:1 link-missing]
  fixed: {content/boil.mdx: "[Shop](/shop) and [prices](/costs)\n"}

# VitePress 1.6.4 reports the dead link.
- name: vitepress-namesake-beside-the-page-is-not-at-the-root
  hook: doc-links
  files:
    .vitepress/config.js: ""
    pots.md: "# All pots\n"
    guide/pots.md: "# Choosing a pot\n"
    guide/boil.md: "[Pots](/pots)\n"
  change:
    delete: [pots.md]
  expect: [guide/boil.md:1 link-missing]

- name: vitepress-source-folder-is-set
  hook: doc-links
  files:
    .vitepress/config.js: "export default { srcDir: 'pages' }\n"
    pages/pots.md: "# Pots\n"
    pages/guide/boil.md: "[Pots](/pots)\n"
  change:
    delete: [pages/pots.md]
  expect: [pages/guide/boil.md:1 link-missing]

- name: vitepress-sidebar-with-a-base
  hook: toctree-refs
  files:
    docs/.vitepress/config.js: |
      export default { base: '/tea/', themeConfig: { sidebar: [
        { base: '/recipes/', items: [{ link: 'green' }] },
        { base: '/ware/', items: [{ link: 'pots' }] },
        { base: '/shop/', items: [{ link: 'prices' }] },
      ] } }
    docs/recipes/green.md: "# Green\n"
    docs/ware/pots.md: "# Pots\n"
    docs/shop/prices.md: "# Prices\n"
  change:
    move: {docs/recipes/green.md: docs/teas/green.md, docs/ware/pots.md: docs/ware/kettles.md}
  expect:
    - docs/.vitepress/config.js:2 toctree-missing
    - docs/.vitepress/config.js:3 toctree-missing

- name: vitepress-base-follows-its-folder
  hook: toctree-refs
  files:
    .vitepress/config.js: "sidebar = [{ base: '/recipes/', items: [{ link: 'green' }] }]\n"
    recipes/green.md: "# Green\n"
  change:
    move: {recipes/green.md: teas/green.md}
    write:
      .vitepress/config.js: "sidebar = [{ base: '/teas/', items: [{ link: 'green' }] }]\n"
  expect: []

- name: starlight-sidebar-slug
  hook: toctree-refs
  files:
    astro.config.mjs: "sidebar = [{ slug: 'guide/steep' }]\n"
    src/content/docs/guide/steep.md: "Steep.\n"
  change:
    move: {src/content/docs/guide/steep.md: src/content/docs/infuse.md}
  expect: [astro.config.mjs:1 toctree-missing]
  fixed: {astro.config.mjs: "sidebar = [{ slug: 'infuse' }]\n"}
