# Hugo sites that real repositories showed to be misjudged.

# From Hugo's own documentation. Hugo writes no alias there, and the host prefers the page.
- name: alias-of-a-live-page-that-only-the-host-is-told-of
  hook: site-urls
  files:
    hugo.toml: |
      disableAliases = true
    layouts/home.redir: "{{ range site.Pages }}{{ .Aliases }}{{ end }}"
    content/time/_index.md: "Time.\n"
    content/time/now.md: |
      ---
      aliases: [/time]
      ---
  expect: []

# Hugo 0.162.1 gives the heading's id to the hook as one of its attributes.
- name: heading-hook-that-prints-every-attribute
  hook: cross-refs
  files:
    hugo.toml: ""
    layouts/all.html: "{{ .Content }}"
    layouts/_markup/render-heading.html: |
      <h2{{ range $k, $v := .Attributes }}{{ printf " %s=%q" $k $v | safeHTMLAttr }}{{ end }}>{{ .Text }}</h2>
    content/a.md: |
      ## Frames

      [Frames](#frames) and [combs](#combs)
  expect:
    - content/a.md:3 anchor-missing

# From the history of the Hextra theme.
- name: theme-needs-no-content
  hook: docs-hooks
  files:
    hugo.toml: ""
    theme.toml: "name = 'Tea'\n"
    layouts/all.html: "{{ .Content }}"
    content/a.md: "Tea.\n"
    docs/hugo.toml: ""
    docs/content/b.md: "Pots.\n"
  change:
    move: {content/a.md: docs/content/a.md}
  expect: []
