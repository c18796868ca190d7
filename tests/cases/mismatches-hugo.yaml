# Where the hooks and Hugo disagreed.
# A comment says how a result is known; the rest are model-labelled.

# Hugo 0.162.1 run: /a/ holds href="b.md", and only /b/index.html is published. No theme, module or render
# hook.
- name: link-to-md-file-that-nothing-rewrites-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = 'https://k.example.org/'
    layouts/_default/single.html: '{{ .Content }}'
    layouts/_default/list.html: '{{ .Content }}'
    content/a.md: |
      ---
      title: A
      ---
      [Soup](b.md)
    content/b.md: |
      ---
      title: B
      ---
      Boil.
  expect:
    - content/a.md:4 link-missing

# Hugo 0.162.1 writes the page and no redirect, without a word: the alias does nothing.
- name: redirect-from-a-live-page-a
  hook: site-urls
  files:
    hugo.toml: |
      baseURL = "https://example.org/"
    layouts/single.html: '{{ .Content }}'
    content/green.md: |
      ---
      title: Green
      ---

      Green tea.
  change:
    write:
      content/black.md: |
        ---
        title: Black
        aliases: [/green/]
        ---
  expect:
    - content/black.md:3 redirect-broken

# Hugo 0.162.1 --printPathWarnings: 'Duplicate target paths'. Which of the two is named is a choice: the new
# one.
- name: alias-claimed-twice-a
  hook: site-urls
  files:
    hugo.toml: |
      baseURL = "https://example.org/"
    layouts/single.html: '{{ .Content }}'
    content/green.md: |
      ---
      title: Green
      aliases: [/old/green/]
      ---
  change:
    write:
      content/black.md: |
        ---
        title: Black
        aliases: [/old/green/]
        ---
  expect:
    - content/black.md:3 redirect-broken

# Real run, Hugo 0.162.1: sites.matrix in front matter puts the page in every language.
- name: hugo-sites-matrix-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      [languages.en]
      weight = 1
      [languages.de]
      weight = 2
    layouts/all.html: |
      {{ .Content }}
    content/a.de.md: |
      ---
      title: T
      ---
      [x]({{< relref "shared" >}})
    content/shared.md: |
      ---
      title: T
      sites:
        matrix:
          languages: ["**"]
      ---
      x
  expect: []

# Real run, Hugo 0.162.1: each version is a site of its own; the anchor exists in v2.
- name: hugo-versions-a
  hook: cross-refs
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      defaultContentVersion = "v2"
      [versions.v1]
      [versions.v2]
      [[module.mounts]]
      source = "one"
      target = "content"
      [module.mounts.sites.matrix]
      versions = ["v1"]
      [[module.mounts]]
      source = "two"
      target = "content"
      [module.mounts.sites.matrix]
      versions = ["v2"]
    layouts/all.html: |
      {{ .Content }}
    one/b.md: |
      ---
      title: T
      ---
      ## Old
    two/b.md: |
      ---
      title: T
      ---
      ## New
    two/c.md: |
      ---
      title: T
      ---
      [x]({{< relref "b#new" >}})
  expect: []

# Real run, Hugo 0.162.1: _language_de_ in a file name gives its language.
- name: hugo-page-language-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      [languages.en]
      weight = 1
      [languages.de]
      weight = 2
    layouts/all.html: |
      {{ .Content }}
    content/a.de.md: |
      ---
      title: T
      ---
      [x]({{< relref "b" >}})
    content/b._language_de_.md: |
      ---
      title: T
      ---
      x
  expect: []

# Real run, Hugo 0.162.1: with no en and no defaultContentLanguage, the lowest weight is the default.
- name: hugo-page-language-b
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      [languages.fr]
      weight = 2
      [languages.de]
      weight = 1
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      [x]({{< relref "b" >}})
    content/b.de.md: |
      ---
      title: T
      ---
      x
  expect: []

# Real run, Hugo 0.162.1: passthrough maths is not Markdown; no link is made.
- name: hugo-passthrough-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      [markup.goldmark.extensions.passthrough]
      enable = true
      [markup.goldmark.extensions.passthrough.delimiters]
      block = [["$$", "$$"]]
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      $$
      E[n](k.md) + n![k](x)
      $$
  expect: []

# Real run, Hugo 0.162.1: lineAnchors gives ex-1.
- name: hugo-made-ids-a
  hook: cross-refs
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      [e](#ex-1)

      ```go {lineNos=inline anchorLineNos=true lineAnchors=ex}
      x
      ```
  expect: []

# Real run, Hugo 0.162.1: the heading hook puts a prefix before .Anchor.
- name: hugo-made-ids-b
  hook: cross-refs
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      ## Frames

      [e](#h-frames)
    layouts/_markup/render-heading.html: |
      <h2 id="h-{{ .Anchor }}">{{ .Text }}</h2>
  expect: []

# Real run, Hugo 0.162.1: mediaTypes makes .mdx a page.
- name: hugo-media-type-suffix
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
      [mediaTypes."text/markdown"]
      suffixes = ["md", "mdx"]
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      [x]({{< relref "b" >}})
    content/b.mdx: |
      ---
      title: T
      ---
      x
  expect: []

# Real run, Hugo 0.162.1: pubdate stands for publishDate; REF_NOT_FOUND.
- name: hugo-date-aliases-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://bees.example.org/"
    layouts/all.html: |
      {{ .Content }}
    content/a.md: |
      ---
      title: T
      ---
      [x]({{< relref "b" >}})
    content/b.md: |
      ---
      title: T
      pubdate: 2099-01-01
      ---
      x
  expect:
    - content/a.md:4 link-missing

# Hugo: a mount into `layouts` that git lacks may bring an image hook, as an absent theme may. Real hugo run,
# with the untracked hook in place: src="/kettle.svg".
- name: hugo-image-hook-from-a-mount-that-git-lacks-a
  hook: image-paths
  files:
    .gitignore: |
      node_modules/
    hugo.toml: |
      baseURL = "https://example.org/"
      [[module.mounts]]
      source = "layouts"
      target = "layouts"
      [[module.mounts]]
      source = "node_modules/pictures/layouts"
      target = "layouts"
    layouts/_default/single.html: |
      {{ .Content }}
    content/guide/boil.md: |
      ---
      title: Boil
      ---

      ![A kettle](kettle.svg)
    static/kettle.svg: |
      <svg/>
  untracked:
    node_modules/pictures/layouts/_default/_markup/render-image.html: <img src="{{ path.Join "/" .Destination }}">
  expect: []

# A miss: Markdown links in Hugo's front matter. By judgement: the link named a page before the change, and
# names none after it.
- name: hugo-link-in-front-matter-loses-its-page-a
  hook: doc-links
  files:
    hugo.toml: |
      baseURL = "https://example.org/"
    layouts/_default/list.html: |
      {{ range .Params.next }}{{ markdownify . }}{{ end }}
    content/tea/_index.md: |
      ---
      title: Tea
      next:
        - "[Green](green/)"
      ---
    content/tea/green.md: |
      ---
      title: Green
      ---

      Mild.
  change:
    delete:
      - content/tea/green.md
  expect:
    - content/tea/_index.md:4 link-missing
